// survivors.cuh: finishes a tile that was sieved with small primes only, by testing what is left.
#pragma once

#include "core/primality.h"
#include "kernels/tile.cuh"

// Not inlined, so that its registers are no concern of the sieve's.
__device__ __noinline__ void strike_composites(gs_progression members, uint32_t words)
{
    for (uint32_t word = threadIdx.x; word < words; word += blockDim.x)
        for (uint32_t left = ~tile_words[word]; left != 0;) {
            const uint32_t plane = 31 - __clz(left);
            const uint32_t member = GS_PLANES * (word - GS_SKEW) + 32 * plane; // may wrap
            left ^= 1U << plane;
            if (member < members.length &&
                !gs_survivor_is_prime(members.first + member * members.step))
                tile_words[word] |= 1U << plane;
        }
}
