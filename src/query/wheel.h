/*
 * wheel.h: the residue classes that can hold what a query selects.
 *
 * Their step is a multiple of the wheel's modulus, and of the query's if it has one. A class is
 * kept if it lies in the query's progression, and no prime of the step divides any member of a
 * tuplet. Each pattern has its own classes.
 */
#pragma once

#include "core/classes.h"
#include "query/query.h"

enum {
    GS_MOST_WHEEL_CHOICES = 2 * GS_WHEEL_SIZES,
    GS_WINDOW_CLASSES = 8,
    GS_LARGEST_LISTED_PRIME = 19, /* only tuplets have larger wheels */
    GS_LARGEST_WALKING_PRIME = 13
};

typedef struct {
    uint32_t prime;
    uint64_t product; /* of the primes up to that one */
} gs_primorial;

/* The moduli on offer, ascending; and the entry for this one, or NULL. */
extern const gs_primorial gs_primorials[GS_WHEEL_SIZES];
const gs_primorial *gs_primorial_find(uint64_t modulus);

typedef struct {
    uint64_t modulus;
    uint32_t class_count;   /* of all patterns */
    uint32_t largest_prime; /* of the modulus */
    uint64_t step;
    uint32_t
        one_modulo; /* if not 0, it is for a walk, and has only classes that are 1 modulo this */
} gs_wheel_size;

static const gs_wheel_size GS_WHEEL_OF_30 = {30, GS_WINDOW_CLASSES, 5, 30, 0};
static const uint64_t GS_CLASSES_OF_30[GS_WINDOW_CLASSES] = {1, 7, 11, 13, 17, 19, 23, 29};

/* The wheels that a planner may choose from for tiles, as close to `demanded` as the
 * query allows unless that is 0. There is at least one, unless windows meet the demand. */
size_t gs_wheel_choices(const gs_query *query, uint64_t demanded,
                        gs_wheel_size choices[GS_MOST_WHEEL_CHOICES]);

/* Those for windows: none if the selector is not fit for them or is of tuplets with a larger wheel
 * demanded, or else gs_window_wheel(). A search for gaps may also have wheels to walk on, of which
 * the largest prime of `demanded` picks one. */
size_t gs_window_wheels(const gs_query *query, uint64_t demanded, gpusieve_method method,
                        gs_wheel_size choices[GS_MOST_WHEEL_CHOICES]);

/* The selector's abundance, counted among the numbers of the wheel's classes. */
static inline double gs_abundance_in(const gs_selector *selector, gs_wheel_size size)
{
    return exp(selector->log_abundance) * (double)size.step / size.class_count /
           fmax(size.one_modulo - 1.0, 1);
}

/* What a caller would demand to get this one. */
uint64_t gs_wheel_setting(gs_wheel_size size);

/* The largest wheel with at most GS_WINDOW_CLASSES classes, and under 256 units a step. */
gs_wheel_size gs_window_wheel(const gs_selector *selector);

/* A divisor of the step and of the distance between any two classes. */
uint64_t gs_wheel_unit(const gs_selector *selector, gs_wheel_size size);

/* All zeros is a wheel not yet built. Tuplets have their classes listed only for a window. */
typedef struct {
    gs_wheel_size size;
    const uint64_t *classes;       /* ascending; or NULL, */
    const gs_class_digits *digits; /* and then these, for each pattern */
    uint32_t patterns;
    uint64_t generation; /* changes whenever the classes do */
    bool is_for_all;     /* primes, so that it can be used again */
    gs_buffer memory;
} gs_wheel;

/* Make `wheel` hold the classes of one of the selector's choices. */
gpusieve_status gs_wheel_build(gs_wheel *wheel, const gs_selector *selector, gs_wheel_size size,
                               bool is_for_window, gs_error *error);

/* Where the class with some index is. */
typedef struct {
    uint32_t pattern;
    uint32_t number; /* in the list, or among the pattern's */
    uint32_t alike;  /* this many classes from it on have its pattern */
} gs_class_place;

gs_class_place gs_wheel_place(const gs_wheel *wheel, const gs_selector *selector, uint32_t index);

/* The residue of the class that is `later` after that one, and like it. */
static inline uint64_t gs_wheel_class(const gs_wheel *wheel, gs_class_place place, uint32_t later)
{
    return wheel->classes ? wheel->classes[place.number + later]
                          : gs_class_of(&wheel->digits[place.pattern], place.number + later);
}

/* For all primes. It needs no memory. */
static inline gs_wheel gs_wheel_of_30(void)
{
    return (gs_wheel){GS_WHEEL_OF_30, GS_CLASSES_OF_30, .generation = UINT64_MAX};
}

void gs_wheel_free(gs_wheel *wheel);
