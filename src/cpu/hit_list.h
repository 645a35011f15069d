/* hit_list.h: pack hits into a list with no branch on which, and mark the list. */
#pragma once

#include "cpu/tier.h"

enum {
    LISTED_HITS = 1024,
    LIST_ROOM = LISTED_HITS + 2 * GS_LANES,
    LOOKED_HITS = 256 /* their cache lines all stay in the L1 cache */
};

/* Append the hits in whose lanes `low` is below `high`; yield the new end. May write a whole
 * vector. The two are within 2^31 of each other. */
GS_TIER_INLINE uint32_t *append_where(uint32_t *end, gs_vector hits, gs_vector low, gs_vector high)
{
#if GS_VECTOR_BYTES == 64
    __mmask16 kept = _mm512_cmplt_epu32_mask((__m512i)low, (__m512i)high);
    store(end, (gs_vector)_mm512_mask_compress_epi32((__m512i)hits, kept, (__m512i)hits));
    return end + __builtin_popcount(kept);
#elif GS_VECTOR_BYTES == 32
    /* For each choice of four lanes, their numbers, a byte each. */
    static const uint32_t chosen[16] = {0,      0,        0x01,     0x0100,    0x02,   0x0200,
                                        0x0201, 0x020100, 0x03,     0x0300,    0x0301, 0x030100,
                                        0x0302, 0x030200, 0x030201, 0x03020100};
    unsigned kept = (unsigned)_mm256_movemask_ps((__m256)(low - high));
    uint64_t lower = chosen[kept % 16], upper = chosen[kept / 16] + 0x04040404;
    uint64_t lanes = lower | upper << 8 * __builtin_popcount(kept % 16);
    __m256i order = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128((long long)lanes));
    store(end, (gs_vector)_mm256_permutevar8x32_epi32((__m256i)hits, order));
    return end + __builtin_popcount(kept);
#else
#pragma GCC unroll 4
    for (size_t lane = 0; lane < GS_LANES; lane++) {
        *end = hits[lane];
        end += low[lane] < high[lane];
    }
    return end;
#endif
}

GS_TIER_INLINE uint32_t *append_below(uint32_t *end, gs_vector hits, uint32_t length)
{
    return append_where(end, hits, hits, (gs_vector){0} + length);
}

GS_TIER_INLINE void strike_listed(uint8_t *bytes, const uint32_t *bit, const uint32_t *end)
{
#pragma GCC unroll 4
    for (; bit < end; bit++)
        strike_bit(bytes, *bit);
}

/* The same. Most of the bits are struck already, so to look first leaves most cache lines clean. */
GS_TIER void strike_if_clear(uint8_t *bytes, const uint32_t *list, const uint32_t *end)
{
    uint32_t words[LOOKED_HITS], clear[LOOKED_HITS + GS_LANES];
    while (end - list >= GS_LANES) {
        const size_t count = gs_min((size_t)(end - list) / GS_LANES * GS_LANES, LOOKED_HITS);
        for (size_t i = 0; i < count; i += GS_LANES) {
#pragma GCC unroll 16
            for (size_t k = i; k < i + GS_LANES; k++) /* volatile, as a gather may be far slower */
                words[k] = ((volatile gs_word *)bytes)[list[k] / 32];
        }
        uint32_t *kept = clear;
        for (size_t i = 0; i < count; i += GS_LANES, list += GS_LANES) {
            const gs_vector hits = load(list);
            kept = append_where(kept, hits, load(words + i) >> hits % 32 & 1, (gs_vector){0} + 1);
        }
        strike_listed(bytes, clear, kept);
    }
    strike_listed(bytes, list, end);
}
