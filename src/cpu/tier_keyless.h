/*
 * tier_keyless.h: primes too large to be worth a stored key.
 *
 * They pay for one first hit in a tile that may be far larger than the cache, and keep no state.
 * Their hits are packed into a list, a vector of primes at a time. The list is filtered, and goes
 * to buckets.
 */
#pragma once

#include "cpu/buckets.h"
#include "cpu/hit_filter.h"
#include "cpu/keyless_hits.h"

GS_TIER_INLINE void hand_over(const gs_pass *pass, const hit_filter *filter, buckets *marks,
                              uint32_t *list, uint32_t *end)
{
    _Alignas(GS_VECTOR_BYTES) uint32_t kept[LIST_ROOM];
    end = filter_hits(*filter, list, end, kept);
    if (pass->split)
        place_hits(pass->split, kept, end);
    add_hits(marks, kept, end);
}

/* There are at most 2^30 numbers, so no lane overflows. */
GS_TIER_INLINE void list_hits(const gs_pass *pass, gs_primes primes, uint64_t block,
                              const hit_filter *filter, buckets *marks)
{
    const uint32_t length = (uint32_t)pass->numbers.length;
    _Alignas(GS_VECTOR_BYTES) uint32_t hits[GS_BATCH_PRIMES], padded[GS_BATCH_PRIMES];
    _Alignas(GS_VECTOR_BYTES) uint32_t list[LIST_ROOM];
    uint32_t *end = list;
    for (size_t done = 0; done < primes.count; done += GS_BATCH_PRIMES) {
        const uint32_t *batch = primes.values + done;
        size_t count = gs_min(primes.count - done, GS_BATCH_PRIMES);
        if (count < GS_BATCH_PRIMES) { /* a prime may strike twice */
            for (size_t i = 0; i < GS_BATCH_PRIMES; i++)
                padded[i] = batch[gs_min(i, count - 1)];
            batch = padded;
        }
        find_keyless_hits(pass->numbers, pass->inverses, batch, block, hits);
        for (size_t i = 0; i < count; i += GS_LANES) {
            gs_vector p = load(batch + i), next = load(hits + i);
            p ^= (p ^ length) & (gs_vector)(p > length);
            __builtin_prefetch(primes.values +
                               gs_min(done + i + 2 * (size_t)GS_BATCH_PRIMES, primes.count));
            for (uint64_t covered = 0, least = block + batch[i]; covered < length;
                 covered += least, next += p) {
                end = append_below(end, next, length);
                if (end >= list + LISTED_HITS) {
                    hand_over(pass, filter, marks, list, end);
                    end = list;
                }
            }
        }
    }
    hand_over(pass, filter, marks, list, end);
}

GS_TIER void strike_keyless(const gs_pass *pass)
{
    const hit_filter filter = filter_for(pass->numbers);
    const gs_split *split = pass->split;
    buckets marks;
    open_buckets(&marks, pass->bytes,
                 split ? 8 * split->stride * split->count : pass->numbers.length,
                 pass->bucket_room);
    for (uint64_t i = 0; i <= (pass->large ? pass->large->count : 0); i++)
        list_hits(pass, i == 0 ? pass->primes : pass->large->blocks[i - 1], i << 32, &filter,
                  &marks);
    close_buckets(&marks);
}
