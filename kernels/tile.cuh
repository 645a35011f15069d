// tile.cuh: a block's tile in shared memory, and how one number is struck. See layout.h.
#pragma once

#include <cuda_runtime.h>

#include "core/first_hit.h"
#include "kernels/kernels.h"

constexpr uint32_t ALL_LANES = 0xffffffff;
constexpr uint32_t MAX_BLOCK = 1024;

// A set bit is a struck number. Bit 31 belongs to no column and is always set.
extern __shared__ __align__(4 * GS_WARP) uint32_t tile_words[];

__device__ inline uint32_t lane()
{
    return threadIdx.x % GS_WARP;
}

struct Cell {
    uint32_t address; // in shared memory
    uint32_t mask;
};

__device__ inline uint32_t *word_at(uint32_t address)
{
    return static_cast<uint32_t *>(__cvta_shared_to_generic(address));
}

// Atomic, because other threads strike the same word: a lost mark would be a false prime.
__device__ inline void strike(uint32_t address, uint32_t mask)
{
    atomicOr(word_at(address), mask);
}

// Of values that ascend with the lane.
__device__ inline uint32_t lowest(uint32_t value)
{
#if __CUDA_ARCH__ >= 800
    return __reduce_min_sync(ALL_LANES, value);
#else
    return __shfl_sync(ALL_LANES, value, 0);
#endif
}

__device__ inline uint32_t highest(uint32_t value)
{
#if __CUDA_ARCH__ >= 800
    return __reduce_max_sync(ALL_LANES, value);
#else
    return __shfl_sync(ALL_LANES, value, GS_WARP - 1);
#endif
}

// The same value, which all lanes have. It tells the compiler so, and hides where it came from.
__device__ inline uint32_t uniform(uint32_t value)
{
    return highest(value);
}

// A number's "position" is SPACING * index + BIAS. One product then gives index * 32 / 31, whose
// low bits are the column, and one more the address from Tile::corner. The bias makes up for the
// reciprocal, which is rounded down, so that this is exact for every 32-bit position. With
// Tile::origin in its place, the address is that in shared memory.
constexpr uint32_t SPACING = 4 * (GS_WARP + 1), BIAS = 4;

__device__ inline Cell cell_at(uint32_t position)
{
    const uint32_t spread = __umulhi(position, (UINT64_C(1) << 37) / (SPACING * GS_WORD_BITS));
    return {4 * GS_WARP * spread - position, __funnelshift_l(0, 1, spread)};
}

// One member of the tuplets in a class: its first number, and the keys for its step.
struct Start {
    gs_u128 first;
    const uint32_t *keys;
    uint32_t extra_limbs;

    __device__ void aim(const gs_tiles &tiles, gs_u128 tuplet, uint32_t member)
    {
        first = gs_member_of(tiles.forms[member], tuplet);
        keys = tiles.keys + tiles.forms[member].key_table * tiles.key_stride;
    }
};

// An atomic cannot be predicated, and a branch around one costs more than it does. So a mark that
// may lie past the tile is clamped to the sink, a row of words that nothing reads.
struct Tile {
    Start start; // of the member in hand
    uint32_t bits;
    uint32_t origin;
    uint32_t corner, sink; // addresses

    __device__ Tile(const gs_tiles &tiles, uint32_t limbs)
        : start{0, nullptr, limbs}, bits(tiles.bits)
    {
        uint32_t base = (uint32_t)__cvta_generic_to_shared(tile_words);
        corner = uniform(base + 4 * GS_SKEW + BIAS);
        origin = uniform(SPACING / 4 * GS_WORD_BITS * corner + BIAS);
        sink = uniform(base + 4 * tiles.words);
    }
};

// One value for each of a few neighbouring primes.
struct alignas(4 * GS_QUAD) Quad {
    uint32_t at[GS_QUAD];
};

template <class Visit> __device__ inline void for_quad(Visit visit)
{
#pragma unroll
    for (int i = 0; i < GS_QUAD; i++)
        visit(i);
}

__device__ inline Quad &quad_at(uint32_t *values)
{
    return *reinterpret_cast<Quad *>(values);
}

__device__ inline const Quad &quad_at(const uint32_t *values)
{
    return *reinterpret_cast<const Quad *>(values);
}

// With a constant 0 for the extra limbs, the high bits cost nothing.
template <int count>
__device__ inline void find_first_hits(const Start &start, const uint32_t *primes,
                                       const uint32_t *keys, uint32_t *hits)
{
    uint32_t inverses[count];
#pragma unroll
    for (int i = 0; i < count; i++)
        hits[i] =
            gs_reduce((uint64_t)start.first, primes[i], inverses[i] = gs_inverse_2_32(primes[i]));
#pragma unroll 1
    for (uint32_t limb = 0; limb < start.extra_limbs; limb++) {
        const uint64_t high = (uint64_t)(start.first >> 64) >> 32 * limb << 32;
#pragma unroll
        for (int i = 0; i < count; i++)
            hits[i] = gs_reduce(high | hits[i], primes[i], inverses[i]);
    }
#pragma unroll
    for (int i = 0; i < count; i++)
        hits[i] = gs_reduce((uint64_t)hits[i] * keys[i], primes[i], inverses[i]);
}

__device__ inline Quad first_hits(const Start &start, const Quad &primes, const Quad &keys)
{
    Quad hits;
    find_first_hits<GS_QUAD>(start, primes.at, keys.at, hits.at);
    return hits;
}

__device__ inline uint32_t first_hit(const Start &start, uint32_t p, uint32_t key)
{
    uint32_t hit = 0;
    find_first_hits<1>(start, &p, &key, &hit);
    return hit;
}
