/*
 * tier_keyless.h: primes too large to be worth a stored key.
 *
 * One division, in vectors of doubles, shows whether any odd multiple falls among the numbers. That
 * needs no memory, and serves all eight planes of a stretch at once. In a lone progression of any
 * step but 2, a prime that passes must also pay for a key.
 */
#ifndef GS_CPU_TIER_KEYLESS_H
#define GS_CPU_TIER_KEYLESS_H

#include <string.h>

#include "core/first_hit.h"
#include "cpu/planes.h"
#include "cpu/tier_rare.h"

/* Those primes of a batch that strike some odd numbers. */
typedef struct {
    uint32_t hits[GS_BATCH_PRIMES];                /* of each prime, counting odd numbers */
    uint32_t strikers[GS_BATCH_PRIMES + GS_LANES]; /* their places in the batch */
    size_t count;
} odd_hits;

/* The least i for which p divides odd + 2 i. With odd / p below 2^48, the rounded quotient is
 * within 9/8 of the true one in any rounding mode, and integers do the rest. */
GS_TIER_INLINE uint32_t first_odd_hit(uint64_t odd, uint32_t p)
{
    double shifted = (double)odd / p + 0x1p52; /* leaves a whole number in the mantissa */
    uint64_t bits;
    memcpy(&bits, &shifted, sizeof bits);
    uint64_t odd_factor = (bits & ((UINT64_C(1) << 52) - 1)) | 1;
    uint64_t twice = 2 * (uint64_t)p, distance = odd_factor * p - odd;
    distance += -(distance >> 63) & twice;
    distance -= ~-((distance - twice) >> 63) & twice;
    return (uint32_t)(distance / 2);
}

/* Of up to a batch of `count` primes, in the `length` odd numbers from `odd` on. */
GS_TIER void find_odd_hits(const uint32_t *restrict primes, size_t count, uint64_t odd,
                           uint64_t length, odd_hits *restrict found)
{
    uint32_t padded[GS_BATCH_PRIMES];
    count = gs_min(count, GS_BATCH_PRIMES);
    if (count < GS_BATCH_PRIMES) {
        for (size_t i = 0; i < GS_BATCH_PRIMES; i++)
            padded[i] = primes[gs_min(i, count - 1)];
        primes = padded;
    }
    uint32_t last = (uint32_t)gs_min(length - 1, UINT32_MAX), places[GS_BATCH_PRIMES];
    for (uint32_t i = 0; i < GS_BATCH_PRIMES; i++) { /* compilers turn this loop into vectors */
        found->hits[i] = first_odd_hit(odd, primes[i]);
        places[i] = found->hits[i] <= last ? i : GS_BATCH_PRIMES;
    }
    uint32_t *end = found->strikers;
    for (size_t i = 0; i < count; i += GS_LANES)
        end = append_below(end, load(places + i), (uint32_t)count);
    found->count = (size_t)(end - found->strikers);
}

/* The primes are above GS_KEY_LIMIT. */
GS_TIER void strike_keyless(gs_bits bits, const uint32_t *primes, size_t count)
{
    gs_progression members = bits.members;
    uint64_t odd_numbers = members.step / 2 * (members.length - 1) + 1;
    for (size_t done = 0; done < count; done += GS_BATCH_PRIMES) {
        odd_hits found;
        find_odd_hits(primes + done, count - done, members.first, odd_numbers, &found);
        for (size_t i = 0; i < found.count; i++) {
            uint32_t p = primes[done + found.strikers[i]];
            uint64_t bit = found.hits[found.strikers[i]];
            if (members.step != 2) {
                uint32_t key = gs_hit_key(p, members.step);
                bit = key != 0 ? gs_first_hit(members.first, p, key) : members.length;
            }
            for (; bit < members.length; bit += p)
                strike_bit(bits.bytes, bit);
        }
    }
}

/* Strike all planes up to the number `last`, which is above their base. The primes are above
 * last / 2^48. */
GS_TIER_INLINE void strike_planes(gs_planes planes, uint64_t last, const uint32_t *primes,
                                  size_t count)
{
    /* For each odd number in a turn of the wheel. One that has no plane marks nothing. */
    enum {
        ODD_IN_TURN = GS_PLANE_STEP / 2
    };
    size_t starts[ODD_IN_TURN] = {0};
    uint8_t marks[ODD_IN_TURN] = {0};
    for (size_t plane = 0; plane < GS_PLANES; plane++) {
        starts[GS_PLANE_CLASSES[plane] / 2] = plane * planes.stride;
        marks[GS_PLANE_CLASSES[plane] / 2] = 1;
    }

    uint64_t odd_numbers = (last - planes.base + 1) / 2;
    for (size_t done = 0; done < count; done += GS_BATCH_PRIMES) {
        odd_hits found;
        find_odd_hits(primes + done, count - done, planes.base + 1, odd_numbers, &found);
        for (size_t i = 0; i < found.count; i++) {
            uint32_t p = primes[done + found.strikers[i]];
            for (uint64_t hit = found.hits[found.strikers[i]]; hit < odd_numbers; hit += p) {
                uint64_t turn = hit / ODD_IN_TURN, odd = hit % ODD_IN_TURN;
                planes.bytes[starts[odd] + turn / 8] |= (uint8_t)(marks[odd] << turn % 8);
            }
        }
    }
}

#endif
