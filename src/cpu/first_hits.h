/* first_hits.h: gs_first_hit (core/first_hit.h) for a vector of primes at a time. */
#pragma once

#include "core/first_hit.h"
#include "cpu/cursor.h"
#include "cpu/tier.h"

/* The high halves of the products. Compilers do not find these instructions unaided. */
GS_TIER_INLINE gs_vector multiply_high(gs_vector a, gs_vector b)
{
#if GS_VECTOR_BYTES == 64
    __m512i even = _mm512_mul_epu32((__m512i)a, (__m512i)b);
    __m512i odd = _mm512_mul_epu32(_mm512_shuffle_epi32((__m512i)a, _MM_PERM_DDBB),
                                   _mm512_shuffle_epi32((__m512i)b, _MM_PERM_DDBB));
    return (gs_vector)_mm512_mask_shuffle_epi32(odd, 0x5555, even, _MM_PERM_DDBB);
#elif GS_VECTOR_BYTES == 32
    __m256i even = _mm256_mul_epu32((__m256i)a, (__m256i)b);
    __m256i odd = _mm256_mul_epu32(_mm256_shuffle_epi32((__m256i)a, 0xF5),
                                   _mm256_shuffle_epi32((__m256i)b, 0xF5));
    return (gs_vector)_mm256_blend_epi32(odd, _mm256_shuffle_epi32(even, 0xF5), 0x55);
#else
    for (size_t lane = 0; lane < GS_LANES; lane++)
        a[lane] = gs_high_product(a[lane], b[lane]);
    return a;
#endif
}

/* gs_reduce of high * 2^32 + low. */
GS_TIER_INLINE gs_vector reduce(gs_vector high, gs_vector low, gs_vector p, gs_vector inverse)
{
    gs_vector multiple = multiply_high(low * inverse, p);
    return high - multiple + ((gs_vector)(high < multiple) & p);
}

/* The batch of `count` primes from index `from` on, which have keys, for numbers that start at
 * `first`. Its hits are written to `hits`. */
GS_TIER gs_batch find_first_hits(const gs_sieve *sieve, size_t from, size_t count, gs_u128 first,
                                 uint32_t *hits)
{
    const uint32_t *primes = sieve->primes.values + from;
    const uint32_t *keys = (const uint32_t *)sieve->keys->values.data + from;
    const uint32_t *inverses = (const uint32_t *)sieve->keys->inverses.data + from;
    const uint32_t extra_limbs = sieve->keys->extra_limbs;
    size_t i = 0;
#if GS_VECTOR_BYTES > 16
    gs_vector high = (gs_vector){0} + (uint32_t)(first >> 32),
              low = (gs_vector){0} + (uint32_t)first;
    for (; i + GS_LANES <= count; i += GS_LANES) {
        gs_vector p = load(primes + i), key = load(keys + i), inverse = load(inverses + i);
        gs_vector rest = reduce(high, low, p, inverse);
        for (uint32_t limb = 0; __builtin_expect(limb < extra_limbs, 0); limb++)
            rest = reduce((gs_vector){0} + (uint32_t)(first >> 32 * (2 + limb)), rest, p, inverse);
        store(hits + i, reduce(multiply_high(rest, key), rest * key, p, inverse));
    }
#endif
    for (; i < count; i++)
        hits[i] = gs_first_hit_by(first, extra_limbs, primes[i], inverses[i], keys[i]);
    return (gs_batch){primes, hits, count};
}
