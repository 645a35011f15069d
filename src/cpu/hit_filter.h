/*
 * hit_filter.h: drop the hits that small primes make anyway, and place the others.
 *
 * A mark far from the cache costs several cycles, and a vector tells in a fraction of one whether a
 * small prime divides its number. With wheel 30 that saves three marks in seven.
 */
#pragma once

#include "cpu/first_hits.h"
#include "cpu/hit_list.h"
#include "cpu/split.h"

enum {
    GROUP_PRIMES = 4, /* their product fits 32 bits */
    FILTER_PRIMES = 2 * GROUP_PRIMES,
    LOWERED_PRIMES = 2
};

/*
 * A multiple of q, times 1 / q (mod 2^32), is its quotient, and any other number gives more than
 * 2^32 / q. So one bound, that of the largest q, never drops a hit wrongly. The two smallest, which
 * a split relies on, have their products shifted down so that no quotient of theirs passes it.
 */
typedef struct {
    uint32_t
        offsets[FILTER_PRIMES / GROUP_PRIMES]; /* make the hits of a group's primes multiples */
    uint32_t inverses[FILTER_PRIMES], shifts[LOWERED_PRIMES];
    uint32_t most_dropped;
} hit_filter;

GS_TIER_INLINE hit_filter filter_for(gs_progression numbers)
{
    hit_filter filter;
    uint32_t primes[FILTER_PRIMES], q = 2;
    for (uint32_t i = 0, product = 1; i < FILTER_PRIMES; i++) {
        primes[i] = q = gs_next_free_prime(numbers.step, q);
        filter.inverses[i] = gs_inverse_2_32(q);
        product = i % GROUP_PRIMES ? product * q : q;
        if ((i + 1) % GROUP_PRIMES == 0)
            filter.offsets[i / GROUP_PRIMES] =
                product - (uint32_t)gs_slow_first_hit(numbers.first, numbers.step, product);
    }
    for (uint32_t i = 0; i < LOWERED_PRIMES; i++)
        filter.shifts[i] = (uint32_t)gs_highest_bit(q / primes[i]);
    filter.most_dropped = UINT32_MAX / q;
    return filter;
}

/* Copy those of the hits that no prime of the filter strikes; yield their end. Both lists have a
 * vector to spare. */
GS_TIER uint32_t *filter_hits(hit_filter filter, const uint32_t *list, uint32_t *end,
                              uint32_t *kept)
{
    const gs_vector bound = (gs_vector){0} + filter.most_dropped;
    store(end, (gs_vector){0} + (0 - filter.offsets[0])); /* which is dropped */
    for (; list < end; list += GS_LANES) {
        const gs_vector hits = load(list);
        gs_vector least[FILTER_PRIMES];
#pragma GCC unroll 8
        for (size_t i = 0; i < FILTER_PRIMES; i++) {
            least[i] = (hits + filter.offsets[i / GROUP_PRIMES]) * filter.inverses[i];
            least[i] >>= i < LOWERED_PRIMES ? filter.shifts[i] : 0;
        }
#pragma GCC unroll 8
        for (size_t i = FILTER_PRIMES - 1; i > 0; i--) /* as a tree, to keep the chain short */
            least[(i - 1) / 2] = lesser(least[(i - 1) / 2], least[i]);
        kept = append_where(kept, hits, bound, lesser(least[0], bound + 1));
    }
    return kept;
}

GS_TIER_INLINE gs_vector planes_of(const gs_split *split, gs_vector ways)
{
#if GS_VECTOR_BYTES == 64
    const __m512i four = _mm512_permutex2var_epi32(
        (__m512i)load(split->planes), (__m512i)(ways / 4), (__m512i)load(split->planes + 64));
    return (gs_vector)four >> ways % 4 * 8 & UINT8_MAX;
#else
    for (size_t lane = 0; lane < GS_LANES; lane++)
        ways[lane] = split->planes[ways[lane]];
    return ways;
#endif
}

/* Turn filtered hits into bits of the planes. Whole vectors are rewritten. */
GS_TIER void place_hits(const gs_split *split, uint32_t *list, uint32_t *end)
{
    /* Rounded up, this reciprocal is exact for hits below 2^31. */
    const int shift = gs_highest_bit(split->ways);
    const gs_vector reciprocal =
        (gs_vector){0} + (uint32_t)((UINT64_C(1) << (32 + shift)) / split->ways + 1);
    const uint32_t ways = split->ways, stride_bits = (uint32_t)(8 * split->stride);
    store(end, (gs_vector){0});
    for (; list < end; list += GS_LANES) {
        const gs_vector hits = load(list), turns = multiply_high(hits, reciprocal) >> shift;
        store(list, planes_of(split, hits - turns * ways) * stride_bits + turns);
    }
}
