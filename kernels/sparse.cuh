// sparse.cuh: a thread on a prime.
//
// Here a prime has too few hits to fill a warp. The lanes' banks are random, so a mark costs about
// 3.5 times what a dense one does, and that hides the arithmetic.
#pragma once

#include "kernels/tile.cuh"

constexpr uint32_t FAR = 1 << 22; // past every tile

// An index past the tile's last word goes to this lane's word of the sink.
__device__ inline void strike_or_sink(const Tile &tile, uint32_t position)
{
    const Cell cell = cell_at(position);
    strike(min(cell.address, tile.sink + 4 * lane()), cell.mask);
}

// A whole warp's primes, from their first positions on. All take as many rounds as the smallest.
// Until the largest may have run out, no mark needs the sink.
__device__ inline void strike_rounds(const Tile &tile, const Quad &primes, Quad positions,
                                     bool may_miss)
{
    const uint32_t smallest = lowest(primes.at[0]);
    uint32_t left = tile.bits; // for the smallest
    if (smallest < tile.bits && !may_miss) {
        const uint32_t largest = highest(primes.at[GS_QUAD - 1]);
#pragma unroll 1
        for (uint32_t reach = largest; reach < tile.bits; reach += largest, left -= smallest)
            for_quad([&](int i) {
                const Cell cell = cell_at(positions.at[i]);
                strike(cell.address, cell.mask);
                positions.at[i] += SPACING * primes.at[i];
            });
    }
#pragma unroll 1
    for (;; left -= smallest) {
        for_quad([&](int i) { strike_or_sink(tile, positions.at[i]); });
        if (left <= smallest)
            return;
        for_quad([&](int i) { positions.at[i] += SPACING * primes.at[i]; });
    }
}

// The quad of primes from `index` on. Called by a whole warp.
__device__ inline void strike_sparse(const gs_tiles &tiles, const Tile &tile, uint32_t index)
{
    const Quad primes = quad_at(tiles.primes + index);
    const Quad keys = quad_at(tile.start.keys + index);
    Quad positions = first_hits(tile.start, primes, keys);
    if (tiles.skips_primes)
        for_quad([&](int i) { positions.at[i] = keys.at[i] == 0 ? FAR : positions.at[i]; });
    for_quad([&](int i) { positions.at[i] = tile.origin + SPACING * min(positions.at[i], FAR); });
    strike_rounds(tile, primes, positions, tiles.skips_primes);
}

// For the few primes that do not make up a quad for every lane of a warp.
__device__ inline void strike_single(const gs_tiles &tiles, const Tile &tile, uint32_t index)
{
    const uint32_t p = __ldg(tiles.primes + index), key = __ldg(tile.start.keys + index);
    for (uint64_t hit = first_hit(tile.start, p, key); key != 0 && hit < tile.bits; hit += p)
        strike_or_sink(tile, tile.origin + SPACING * (uint32_t)hit);
}
