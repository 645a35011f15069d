/*
 * tier.h: what the tiers share.
 *
 * Tiers live in headers because each target_*.c compiles them for its own instruction set, which it
 * names in GS_TARGET and GS_VECTOR_BYTES.
 */
#pragma once

#include "core/progression.h"

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "The tiers mark one bitmap by bytes and by words, which needs a little-endian processor."
#endif

#ifndef GS_TARGET
#define GS_TARGET
#define GS_VECTOR_BYTES 16
#endif

#if GS_VECTOR_BYTES > 16
#include <immintrin.h>
#endif

/* A tier stays out of line, so that it has every register and its own row in a profile. */
#define GS_TIER static GS_TARGET __attribute__((noinline, unused))
#define GS_TIER_INLINE static inline GS_TARGET __attribute__((always_inline))

/* May be read from any address, and from memory of any type. */
typedef uint32_t gs_vector __attribute__((vector_size(GS_VECTOR_BYTES), aligned(1), may_alias));
typedef uint32_t gs_word __attribute__((may_alias));

enum {
    GS_LANES = GS_VECTOR_BYTES / sizeof(uint32_t),
    GS_BATCH_PRIMES = 256
};

/* Some bits of a tile. A tier may also write to the GS_PRESIEVE_BYTES after them. */
typedef struct {
    uint8_t *bytes;
    gs_progression numbers;
} gs_bits;

/* Ascending primes, and the first bit that each strikes. */
typedef struct {
    const uint32_t *primes, *hits;
    size_t count;
} gs_batch;

GS_TIER_INLINE gs_vector load(const void *address)
{
    return *(const gs_vector *)address;
}

GS_TIER_INLINE void store(void *address, gs_vector vector)
{
    *(gs_vector *)address = vector;
}

GS_TIER_INLINE gs_vector lesser(gs_vector a, gs_vector b)
{
#if GS_VECTOR_BYTES == 64
    return (gs_vector)_mm512_min_epu32((__m512i)a, (__m512i)b);
#elif GS_VECTOR_BYTES == 32
    return (gs_vector)_mm256_min_epu32((__m256i)a, (__m256i)b);
#else
    return a ^ ((a ^ b) & (gs_vector)(b < a));
#endif
}

GS_TIER_INLINE void strike_bit(uint8_t *bytes, uint64_t bit)
{
    /* A 32-bit shift takes its count modulo 32 for free. */
    ((gs_word *)bytes)[bit / 32] |= 1U << bit % 32;
}
