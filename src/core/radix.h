/* radix.h: radix sorts of records that are `words` words long, by their first word. They are
 * inline, so that the length is a constant. qsort() would take longer than the sieve. */
#pragma once

#include <string.h>

#include "core/wide.h"

enum {
    GS_RADIX_BITS = 11,
    GS_RADIX = 1 << GS_RADIX_BITS,
    GS_FEW_TO_SORT = 64
};

/* By the digit at `shift` of the distance from `least`. Equal digits keep their order. */
static inline void gs_sort_by_digit(const uint64_t *from, size_t count, size_t words,
                                    uint64_t least, int shift, uint64_t *to)
{
    size_t places[GS_RADIX] = {0};
    for (size_t i = 0; i < count; i++)
        places[((from[i * words] - least) >> shift) % GS_RADIX]++;
    for (size_t digit = 0, start = 0; digit < GS_RADIX; digit++) {
        const size_t size = places[digit];
        places[digit] = start;
        start += size;
    }
    for (size_t i = 0; i < count; i++, from += words)
        memcpy(to + places[((*from - least) >> shift) % GS_RADIX]++ * words, from,
               words * sizeof *to);
}

/* For keys that are spread evenly from `least` to `least + span`, as primes are: the top two digits
 * leave hardly any for insertion to move. `spare` has room for as many records. */
static inline void gs_sort_spread(uint64_t *records, size_t count, size_t words, uint64_t least,
                                  uint64_t span, uint64_t *spare)
{
    if (count > GS_FEW_TO_SORT) {
        const int bits = gs_highest_bit(span | 1) + 1;
        const int shift = bits > 2 * GS_RADIX_BITS ? bits - 2 * GS_RADIX_BITS : 0;
        gs_sort_by_digit(records, count, words, least, shift, spare);
        gs_sort_by_digit(spare, count, words, least, shift + GS_RADIX_BITS, records);
    }
    const size_t bytes = words * sizeof *records;
    for (size_t i = 1; i < count; i++) {
        uint64_t *place = records + i * words;
        if (*(place - words) <= *place)
            continue;
        memcpy(spare, place, bytes);
        for (; place > records && *(place - words) > *spare; place -= words)
            memcpy(place, place - words, bytes);
        memcpy(place, spare, bytes);
    }
}
