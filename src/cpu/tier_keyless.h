/*
 * tier_keyless.h: primes too large to be worth a stored key.
 *
 * One division a tile shows whether any multiple falls among the tile's numbers. That needs no
 * memory, and is quick for a narrow window or for odd numbers; other steps pay for a key each time.
 */
#ifndef GS_CPU_TIER_KEYLESS_H
#define GS_CPU_TIER_KEYLESS_H

#include "core/first_hit.h"
#include "cpu/tier.h"

GS_TIER void strike_keyless(gs_bits bits, const uint32_t *primes, size_t count)
{
    gs_progression members = bits.members;
    uint64_t width = members.step * (members.length - 1);
    for (size_t i = 0; i < count; i++) {
        uint32_t p = primes[i];
        uint64_t distance = p - 1 - (members.first - 1) % p;
        distance += distance % 2 * p; /* steps are even */
        if (distance > width)
            continue;
        uint64_t bit = distance / 2;
        if (members.step != 2) {
            uint32_t key = gs_hit_key(p, members.step);
            bit = key != 0 ? gs_first_hit(members.first, p, key) : members.length;
        }
        for (; bit < members.length; bit += p)
            strike_bit(bits.bytes, bit);
    }
}

#endif
