/*
 * tuplet.h: one bit for a whole tuplet.
 *
 * Each member of the tuplets in a progression is a progression too, so the same bits are sieved
 * once for each member, and a bit stays clear only if all are prime. The smallest primes strike all
 * members at once, as stamps.
 */
#pragma once

#include "query/stamps.h"

/* All zeros is a lone prime. */
typedef struct {
    const gs_form *forms;
    uint32_t partners;
    const gs_stamps *stamps;
} gs_tuplet;

/* `stamps` may be NULL if the selector has no tuplets, and the presieve then takes their place. */
static inline gs_tuplet gs_tuplet_of(const gs_selector *selector, const gs_stamp_set *stamps,
                                     uint32_t pattern)
{
    if (!selector)
        return (gs_tuplet){0};
    return (gs_tuplet){gs_pattern_of(selector, pattern)->forms, selector->partners,
                       stamps ? &stamps->of_pattern[pattern] : NULL};
}

static inline gs_form gs_form_of(gs_tuplet tuplet, uint32_t member)
{
    return tuplet.forms ? tuplet.forms[member] : (gs_form){1, 0, 0};
}
