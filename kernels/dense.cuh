// dense.cuh: a warp on a prime.
//
// Lane l takes hits l, l + 31, l + 62, ... Its mask never changes, its word grows by p, and no two
// lanes are ever in one bank (layout.h), so a mark is one addition and one atomic at the full rate
// of shared memory. After k rounds a prime is done for the first (31 k + 1) p members.
#pragma once

#include "core/first_hit.h"
#include "kernels/tile.cuh"

// A whole warp reads one prime at a time here, which is what constant memory is good at.
__constant__ Handful constant_primes[GS_CONSTANT_PRIMES / GS_HANDFUL + 1];

// Neighbouring primes have nearly the same number of rounds, so they share the loops.
__device__ inline void strike_dense(const Tile &tile, Handful primes, Handful hits)
{
    Cell cells[GS_HANDFUL];
    for_handful([&](int i) { cells[i] = tile.cell_of(hits.at[i] + lane() * primes.at[i]); });

    const uint32_t smallest = primes.at[0], largest = primes.at[GS_HANDFUL - 1];
    uint32_t reach = GS_WARP; // of the next round, in hits
#pragma unroll 1
    for (; reach * largest <= tile.bits; reach += GS_PLANES)
        for_handful([&](int i) {
            strike(cells[i].address, cells[i].mask);
            cells[i].address += 4 * primes.at[i];
        });

        // A lane that has run past the tile strikes the sink, in the bank that it would have had.
#pragma unroll 1
    do {
        for_handful([&](int i) {
            strike(min(cells[i].address, tile.sink | cells[i].address % (4 * GS_WARP)),
                   cells[i].mask);
            cells[i].address += 4 * primes.at[i];
        });
        reach += GS_PLANES;
    } while ((reach - GS_PLANES) * smallest < tile.bits);
}

// Called by a whole warp. The lanes first find the run's first hits side by side. Those fit in 16
// bits, and travel in pairs because a shuffle takes as long as a round of marks.
__device__ inline void strike_run(const gs_tiles &tiles, const Tile &tile, uint32_t from,
                                  uint32_t to)
{
    const uint32_t mine = min(from + lane(), to - 1);
    const uint32_t hit =
        gs_first_hit(tile.first, __ldg(tiles.primes + mine), __ldg(tiles.keys + mine));
    const uint32_t pair = hit | __shfl_xor_sync(ALL_LANES, hit, 1) << 16;
#pragma unroll 1
    for (uint32_t index = from; index < to; index += GS_HANDFUL) {
        const uint32_t low = __shfl_sync(ALL_LANES, pair, (int)(index - from));
        const uint32_t high = __shfl_sync(ALL_LANES, pair, (int)(index - from + 2));
        strike_dense(tile, constant_primes[index / GS_HANDFUL],
                     {{low & 0xffff, low >> 16, high & 0xffff, high >> 16}});
    }
}
