/*
 * tier_dense.h: primes with many hits, at one instruction a mark.
 *
 * In any p bytes an odd prime strikes each of the eight bit positions once. Taken by position and
 * not by address, a round of eight marks has the same constant masks for every prime, so there is
 * no branch on p modulo 8. The last round is cut short by the end of the bits, so its hits are
 * packed into a list for each position.
 */
#pragma once

#include "cpu/hit_list.h"

/* Exact, for a size below 2^23. No cache is taken to be as large. */
GS_TIER_INLINE gs_vector whole_rounds(uint32_t size, gs_vector p)
{
    typedef int32_t whole __attribute__((vector_size(GS_VECTOR_BYTES)));
    typedef float real __attribute__((vector_size(GS_VECTOR_BYTES)));
    return (gs_vector) __builtin_convertvector(
        (float)size / __builtin_convertvector((whole)p, real), whole);
}

GS_TIER_INLINE void strike_rounds(uint8_t *bytes, size_t p, uint32_t rounds,
                                  const uint32_t *offsets)
{
    size_t at[8];
#pragma GCC unroll 8
    for (size_t position = 0; position < 8; position++)
        at[position] = offsets[position * GS_LANES];
    for (; rounds > 0; rounds--, bytes += p) {
#pragma GCC unroll 8
        for (size_t position = 0; position < 8; position++)
            bytes[at[position]] |= (uint8_t)(1U << position);
    }
}

/* The batch is whole vectors. */
GS_TIER void strike_dense(gs_bits bits, gs_batch batch)
{
    const uint32_t size = (uint32_t)gs_divide_up(bits.numbers.length, 8);
    uint32_t lists[8][GS_BATCH_PRIMES + GS_LANES], *ends[8];
#pragma GCC unroll 8
    for (size_t position = 0; position < 8; position++)
        ends[position] = lists[position];

    for (size_t i = 0; i < batch.count; i += GS_LANES) {
        _Alignas(GS_VECTOR_BYTES) uint32_t offsets[8 * GS_LANES], rounds[GS_LANES];
        const gs_vector p = load(batch.primes + i), first = load(batch.hits + i);
        store(rounds, whole_rounds(size, p));
        /* Modulo 8, p is its own inverse. */
        const gs_vector last_round = load(rounds) * p, to_next_position = p % 8 * p;
        gs_vector hit = first + -first * p % 8 * p;
#pragma GCC unroll 8
        for (size_t position = 0; position < 8; position++) {
            store(offsets + position * GS_LANES, hit / 8);
            ends[position] = append_below(ends[position], hit / 8 + last_round, size);
            hit += to_next_position;
            hit = lesser(hit, hit - 8 * p);
        }
        for (size_t lane = 0; lane < GS_LANES; lane++)
            strike_rounds(bits.bytes, batch.primes[i + lane], rounds[lane], offsets + lane);
    }

#pragma GCC unroll 8
    for (size_t position = 0; position < 8; position++) {
#pragma GCC unroll 4
        for (const uint32_t *offset = lists[position]; offset < ends[position]; offset++)
            bits.bytes[*offset] |= (uint8_t)(1U << position);
    }
}
