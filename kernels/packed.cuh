// packed.cuh: the sparse tier's first hits from floats, where the numbers are low enough.
//
// Multiplications and the L2 cache both bound the usual way. Here a prime takes 4 bytes instead of
// 8, and three integer products instead of thirteen.
//
// With t = 1 / p (mod step), the multiples of p in class c are (c t + step q) p. A float finds the
// q that is nearest the tile's start, and wrapping integers the exact distance. The float errs by
// under 0.2, since the quotient is below 2^18 and c t / step below 2^17.
#pragma once

#include "kernels/floats.cuh"
#include "kernels/launch.cuh"
#include "kernels/sparse.cuh"

// Of the residues of least size.
__device__ inline int32_t centered(uint32_t residue, uint32_t step)
{
    return (int32_t)(residue > step / 2 ? residue - step : residue);
}

constexpr uint32_t DISTANCE_BITS = 12; // no group of packed primes spans 800

// One thread a prime.
__global__ void pack_primes(const uint32_t *primes, gs_packed_primes packed, uint32_t from,
                            uint32_t step)
{
    const uint32_t index = from + blockIdx.x * blockDim.x + threadIdx.x;
    if (index >= packed.count)
        return;
    const uint32_t p = primes[index], first = primes[index - index % GS_PACKED_GROUP];
    if (p == first)
        packed.firsts[index / GS_PACKED_GROUP] = p;
    packed.words[index] =
        (uint32_t)centered(gs_inverse_mod(p % step, step), step) << DISTANCE_BITS | (p - first);
}

cudaError_t gs_launch_packing(const uint32_t *primes, gs_packed_primes packed, uint32_t from,
                              uint32_t step, cudaStream_t stream)
{
    constexpr uint32_t threads = 256;
    return launch_kernel(pack_primes,
                         {(packed.count - from + threads - 1) / threads, threads, stream, 1}, 0,
                         primes, packed, from, step);
}

static_assert(UINT64_C(2) * SPACING * GS_LAST_PACKED_PRIME <= UINT32_MAX, "positions fit a word");

class PackedStart
{
  public:
    __device__ PackedStart(const gs_tiles &tiles, uint64_t first, uint32_t residue)
    {
        const uint32_t step = (uint32_t)tiles.turns.step;
        const uint32_t scale = gs_inverse_2_32(step / 2) * (SPACING / 2); // SPACING / step
        const int32_t near = centered(residue, step);
        turns = quotient((float)first, (float)step);
        class_share = quotient((float)-near, (float)step);
        scaled_class = (uint32_t)near * scale;
        scaled_first = (uint32_t)first * scale;
    }

    // The quad of primes from `index` on. Called by a whole warp.
    __device__ void strike(const gs_tiles &tiles, const Tile &tile, uint32_t index) const
    {
        const Quad words = quad_at(tiles.packed.words + index);
        const uint32_t first = __ldg(tiles.packed.firsts + index / GS_PACKED_GROUP);
        Quad primes, hits;
        for_quad([&](int i) {
            const uint32_t p = primes.at[i] = first + words.at[i] % (1U << DISTANCE_BITS);
            const int32_t t = (int32_t)words.at[i] >> DISTANCE_BITS;
            const float q = fmaf((float)t, class_share, turns * reciprocal((float)p)) + ROUNDER;
            const uint32_t multiple = SPACING * __float_as_uint(q) +
                                      (scaled_class * (uint32_t)t - SPACING * ROUNDER_BITS);
            const uint32_t hit = multiple * p - scaled_first; // less than p off, on either side
            hits.at[i] = min(hit, hit + SPACING * p);
        });
        strike_sparse(tiles, tile, primes, hits, false);
    }

  private:
    float turns, class_share;
    uint32_t scaled_class, scaled_first;
};
