/*
 * selector.h: which numbers a query means. All zeros means every prime.
 *
 * A number is selected if it lies in the progression, and all members of some pattern are prime at
 * it. It is called the tuplet's first member, though with multipliers it need not be a member, and
 * is any number from 1 on.
 */
#pragma once

#include "core/primes.h"
#include "query/pattern.h"

enum {
    GS_MOST_EXCEPTIONS = GPUSIEVE_MOST_PATTERNS * GPUSIEVE_MOST_MEMBERS
};

typedef struct {
    uint64_t modulus, residue; /* a modulus of 0: no progression */

    uint32_t partners;         /* members beside the first */
    const gs_pattern_set *set; /* NULL if there are none */
    gs_form bound;             /* no member is above this form */
    uint64_t least_first;      /* nothing below it is selected */
    uint64_t safe_first;       /* from it on, every member is at least 2 */

    /* Without multipliers a tuplet must end by `last_member`, and these are the least and the
     * greatest distance to its end. With them, they are 0. */
    gs_u128 last_member;
    uint32_t width, most_width;

    uint8_t second_classes; /* gs_second_classes() */
    /* Past the lowest numbers, what the admissible patterns match one by one may hold repeats, or
     * lack an exception. A run at the end of a range may also hold tuplets that end too late. */
    bool needs_sorting;

    /* If not 0, no pattern is admissible. Without tuplets, it divides the whole progression. */
    uint64_t common_factor;

    double log_abundance; /* near x, one number in ln(x)^members / abundance is selected */
} gs_selector;

/* Check the range and the selector of a job. If it has tuplets, `set` must last as long. */
gpusieve_status gs_selector_make(const gpusieve_job *job, gs_pattern_set *set,
                                 gs_selector *selector, gs_error *error);

static inline bool gs_has_tuplets(const gpusieve_job *job)
{
    return job->tuplet || job->offsets || job->forms || job->patterns;
}

/* Two patterns may keep to different classes modulo 6 from GS_SIEVE_FLOOR on, as those of triplets
 * do, or the two kinds of Cunningham chains. Then bit r is set if class r is the second's. */
uint8_t gs_second_classes(const gs_pattern_set *set, uint32_t members);

static inline bool gs_selects_all(const gs_selector *selector)
{
    return selector->modulus == 0 && selector->partners == 0;
}

static inline bool gs_has_multipliers(const gs_selector *selector)
{
    return selector->bound.multiplier > 1;
}

/* Without tuplets there is one pattern, of one member. */
static inline uint32_t gs_pattern_count(const gs_selector *selector)
{
    return selector->set ? selector->set->count : 1;
}

const gs_pattern *gs_pattern_of(const gs_selector *selector, uint32_t number);

/* Whether there are two patterns, and the first member's class modulo 6 tells them apart. */
static inline bool gs_parts_by_six(const gs_selector *selector)
{
    return selector->second_classes != 0;
}

/* Whether the first member's class tells its pattern; and if so, which. */
static inline bool gs_has_plain_patterns(const gs_selector *selector)
{
    return gs_pattern_count(selector) == 1 || gs_parts_by_six(selector);
}

static inline uint32_t gs_plain_pattern_at(const gs_selector *selector, gs_u128 n)
{
    return gs_parts_by_six(selector) ? selector->second_classes >> gs_remainder(n, 6) & 1U : 0;
}

/* Private: the slow path of the function below. */
const gs_pattern *gs_find_pattern(const gs_selector *selector, gs_u128 n);

/* The first pattern that a selected number matches. */
static inline const gs_pattern *gs_pattern_at(const gs_selector *selector, gs_u128 n)
{
    if (!selector->set)
        return gs_pattern_of(selector, 0);
    return selector->set->count == 1 || (gs_parts_by_six(selector) && n >= GS_SIEVE_FLOOR)
               ? &selector->set->each[gs_plain_pattern_at(selector, n)]
               : gs_find_pattern(selector, n);
}

/* Whether all members are prime. Those that can be are also proved. */
bool gs_matches(const gs_selector *selector, const gs_pattern *pattern, gs_u128 n);

bool gs_is_selected(const gs_selector *selector, gs_u128 n);

/* Store what the inadmissible patterns select, in any order and perhaps with repeats, and yield how
 * many that is. */
size_t gs_find_exceptions(const gs_selector *selector, gs_u128 found[GS_MOST_EXCEPTIONS]);

/* No member at n is higher. */
static inline gs_u128 gs_highest_member(const gs_selector *selector, gs_u128 n)
{
    if (gs_has_multipliers(selector) && __builtin_mul_overflow(n, selector->bound.multiplier, &n))
        return GS_U128_MAX;
    return n + gs_min128((uint64_t)selector->bound.addend, GS_U128_MAX - n);
}

/* The last number whose members are surely all at most `limit`; 0 if there is none. */
gs_u128 gs_last_first(const gs_selector *selector, gs_u128 limit);

/* Whether primes can strike the members one by one. Otherwise only stamps and tests can serve. */
bool gs_can_mark(const gs_selector *selector);
