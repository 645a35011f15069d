// tile.cuh: a block's tile in shared memory, and how one member is struck. See layout.h.
#pragma once

#include <cuda_runtime.h>

#include "kernels/kernels.h"

constexpr uint32_t ALL_LANES = 0xffffffff;
constexpr uint32_t MAX_BLOCK = 1024;

// A set bit is a struck member. Bit 31 belongs to no plane and is always set.
extern __shared__ __align__(4 * GS_WARP) uint32_t tile_words[];

__device__ inline uint32_t lane()
{
    return threadIdx.x % GS_WARP;
}

struct Cell {
    uint32_t address; // in shared memory
    uint32_t mask;
};

// Atomic, because other threads strike the same word: a lost mark would be a false prime.
__device__ inline void strike(uint32_t address, uint32_t mask)
{
    atomicOr(static_cast<uint32_t *>(__cvta_shared_to_generic(address)), mask);
}

// An atomic cannot be predicated, and a branch around one costs more than it does. So a mark that
// may lie past the tile is clamped to the sink, a row of words that nothing reads.
struct Tile {
    uint64_t first; // member 0
    uint32_t bits;
    uint32_t origin, sink; // the addresses of member 0 and of the sink

    // The shuffle hides the address from the compiler, which would work it out anew in every loop.
    __device__ explicit Tile(const gs_tiles &tiles) : first(0), bits(tiles.bits)
    {
        uint32_t base = __shfl_sync(ALL_LANES, (uint32_t)__cvta_generic_to_shared(tile_words), 0);
        origin = __shfl_sync(ALL_LANES, base + 4 * GS_SKEW, 0);
        sink = __shfl_sync(ALL_LANES, base + 4 * tiles.words, 0);
    }

    // Exact below 2^27; past that the address is still above the sink.
    __device__ Cell cell_of(uint32_t member) const
    {
        uint32_t quotient = __umulhi(member, UINT32_MAX / GS_PLANES + 1);
        uint32_t plane = member - GS_PLANES * quotient;
        return {origin + 4 * (quotient - plane), __funnelshift_l(0, 1, plane)};
    }
};

// One value for each of a few neighbouring primes.
struct alignas(4 * GS_HANDFUL) Handful {
    uint32_t at[GS_HANDFUL];
};

template <class Visit> __device__ inline void for_handful(Visit visit)
{
#pragma unroll
    for (int i = 0; i < GS_HANDFUL; i++)
        visit(i);
}
