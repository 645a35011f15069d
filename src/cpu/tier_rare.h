/*
 * tier_rare.h: primes that often miss, and those that strike beyond the L1 cache.
 *
 * Marking a miss costs as much as marking a hit, and a branch on it cannot be predicted. So hits
 * are packed into a list, a vector of primes at a time, and one flat loop marks the list.
 */
#pragma once

#include "cpu/hit_list.h"

GS_TIER_INLINE void mark_list(uint8_t *bytes, const uint32_t *list, const uint32_t *end,
                              bool looks_first)
{
    if (looks_first)
        strike_if_clear(bytes, list, end);
    else
        strike_listed(bytes, list, end);
}

/* The batch is whole vectors. */
GS_TIER void strike_rare(gs_bits bits, gs_batch batch, bool looks_first)
{
    const uint32_t length = (uint32_t)bits.numbers.length;
    uint32_t list[LIST_ROOM], *end = list;
    for (size_t i = 0; i < batch.count; i += GS_LANES) {
        gs_vector p = load(batch.primes + i), hits = load(batch.hits + i);
        for (uint32_t covered = 0; covered < length; covered += batch.primes[i], hits += p) {
            end = append_below(end, hits, length);
            if (end >= list + LISTED_HITS) {
                mark_list(bits.bytes, list, end, looks_first);
                end = list;
            }
        }
    }
    mark_list(bits.bytes, list, end, looks_first);
}
