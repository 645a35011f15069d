/* wheel.h: the residue classes that can hold primes. */
#ifndef GS_PLAN_WHEEL_H
#define GS_PLAN_WHEEL_H

#include "core/buffer.h"
#include "core/error.h"

typedef struct {
    uint32_t modulus;
    uint32_t class_count;
    uint32_t largest_prime; /* the modulus is the product of the primes up to this one */
} gs_wheel_size;

enum {
    GS_WHEEL_SIZES = 8
};

/* The wheels on offer, ascending. */
extern const gs_wheel_size gs_wheel_sizes[GS_WHEEL_SIZES];

/* The entry for this modulus, or NULL. */
const gs_wheel_size *gs_wheel_find(uint64_t modulus);

/* All zeros is a wheel not yet built. */
typedef struct {
    gs_wheel_size size;
    const uint32_t *classes; /* ascending */
    gs_buffer memory;
} gs_wheel;

/* Make `wheel` hold the classes of `modulus`, one of gs_wheel_sizes; free if it does already. */
gpusieve_status gs_wheel_build(gs_wheel *wheel, uint32_t modulus, gs_error *error);

void gs_wheel_free(gs_wheel *wheel);

#endif
