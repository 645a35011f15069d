/*
 * tier_presieve.h: the smallest primes, a vector at a time.
 *
 * A prime that strikes every vector is cheaper to read from its pattern than to mark. Each pass
 * over the bits ORs in several patterns, with one load a vector for each.
 */
#pragma once

#include "cpu/first_hits.h"
#include "cpu/patterns.h"
#include "cpu/tuning.h"

enum {
    PRESIEVE_PRIMES = GS_VECTOR_BYTES == 64   ? GS_PRESIEVE_PRIMES_512
                      : GS_VECTOR_BYTES == 32 ? GS_PRESIEVE_PRIMES_256
                                              : GS_PRESIEVE_PRIMES_128,
    PASS_PATTERNS = 8 /* their addresses stay in registers */
};

typedef struct {
    const uint8_t *next, *period_end;
    size_t period;
    size_t advance; /* a stride, modulo the period */
} pattern_reader;

GS_TIER_INLINE pattern_reader start_reader(const uint8_t *pattern, uint32_t p, uint32_t hit)
{
    /* The byte at which 8 * phase + hit = 0 (mod p). Modulo 8, p is its own inverse. */
    uint32_t multiple = hit * p % 8 * p;
    uint32_t phase = (multiple + (multiple < hit ? 8 * p : 0) - hit) / 8;
    return (pattern_reader){pattern + phase, pattern + p, p, GS_PRESIEVE_BYTES % p};
}

GS_TIER_INLINE void apply_patterns(uint8_t *bytes, size_t size, const pattern_reader *readers)
{
    const uint8_t *next[PASS_PATTERNS];
#pragma GCC unroll 8
    for (size_t k = 0; k < PASS_PATTERNS; k++)
        next[k] = readers[k].next;

    for (uint8_t *stride = bytes; stride < bytes + size; stride += GS_PRESIEVE_BYTES) {
#pragma GCC unroll 16
        for (size_t at = 0; at < GS_PRESIEVE_BYTES; at += GS_VECTOR_BYTES) {
            gs_vector struck = load(stride + at);
#pragma GCC unroll 8
            for (size_t k = 0; k < PASS_PATTERNS; k++)
                struck |= load(next[k] + at);
            store(stride + at, struck);
        }
#pragma GCC unroll 8
        for (size_t k = 0; k < PASS_PATTERNS; k++) {
            next[k] += readers[k].advance;
            next[k] = next[k] < readers[k].period_end ? next[k] : next[k] - readers[k].period;
        }
    }
}

GS_TIER_INLINE size_t presieved_bytes(gs_bits bits)
{
    return gs_divide_up(bits.numbers.length, 8 * (uint64_t)GS_PRESIEVE_BYTES) * GS_PRESIEVE_BYTES;
}

/* Strike with as many of the first primes as fill whole passes; yield how many. */
GS_TIER size_t presieve(const gs_sieve *sieve, gs_bits bits)
{
    size_t size = presieved_bytes(bits);
    uint32_t hits[PRESIEVE_PRIMES];
    gs_batch batch = find_first_hits(sieve, 0, PRESIEVE_PRIMES, bits.numbers.first, hits);

    const uint32_t *keys = sieve->keys->values.data;
    const uint8_t *patterns = sieve->patterns->memory.data;
    pattern_reader readers[PASS_PATTERNS];
    size_t waiting = 0, done = 0;
    for (size_t i = 0; i < batch.count; i++) {
        if (keys[i] == 0) /* it divides the step */
            continue;
        readers[waiting++] =
            start_reader(patterns + sieve->patterns->starts[i], batch.primes[i], hits[i]);
        if (waiting == PASS_PATTERNS) {
            apply_patterns(bits.bytes, size, readers);
            waiting = 0;
            done = i + 1;
        }
    }
    return done;
}

/* The same with stamps. A pass that is short of them reads the last again. */
GS_TIER size_t stamp(const gs_sieve *sieve, gs_bits bits)
{
    const gs_stamps *stamps = sieve->tuplet.stamps;
    const uint64_t distance = (uint64_t)bits.numbers.first - stamps->base;
    for (uint32_t done = 0; done < stamps->count; done += PASS_PATTERNS) {
        pattern_reader readers[PASS_PATTERNS];
        for (uint32_t k = 0; k < PASS_PATTERNS; k++) {
            const gs_stamp one = stamps->all[gs_min(done + k, stamps->count - 1)];
            const uint8_t *table =
                (const uint8_t *)stamps->all + sizeof(uint32_t) * gs_stamp_start(one);
            const uint32_t period = gs_stamp_modulus(one);
            readers[k] = (pattern_reader){
                table + gs_stamp_place(one, distance), table + period, period,
                period > GS_PRESIEVE_BYTES ? GS_PRESIEVE_BYTES : GS_PRESIEVE_BYTES % period};
        }
        apply_patterns(bits.bytes, presieved_bytes(bits), readers);
    }
    return gs_primes_up_to(sieve->primes, stamps->limit).count;
}
