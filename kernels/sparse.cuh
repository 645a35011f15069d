// sparse.cuh: a thread on a prime.
//
// Here a prime has too few hits to repay a warp. Taken in order, the lanes' hits fall in random
// banks, so a mark costs about 3.5 times what a dense one does. But any 32 successive hits fall in
// 32 different banks, so primes that have a good part of that many take them bank by bank instead.
#pragma once

#include "kernels/tile.cuh"

constexpr uint32_t FAR = 1 << 22;                     // past every tile
constexpr uint32_t BANK_BURST = 8, ORDERED_BURST = 3; // rounds a turn of a loop

// An index past the tile's last word goes to this lane's word of the sink.
__device__ inline void strike_or_sink(const Tile &tile, uint32_t position)
{
    const Cell cell = cell_at(position);
    strike(min(cell.address, tile.sink + 4 * lane()), cell.mask);
}

// Below, `hits` are SPACING times the first hits of a whole warp's primes, and all lanes take as
// many rounds as the smallest of those needs.

// In round j, lane l strikes a hit whose index is l + j modulo 32, so no two lanes share a bank. A
// prime's hits are taken as a ring, of a power of two, and an odd stride visits them all.
__device__ inline void strike_by_banks(const Tile &tile, const Quad &primes, Quad hits,
                                       uint32_t smallest)
{
    uint32_t rounds = GS_WARP;
#pragma unroll 1
    while (rounds * smallest < tile.bits)
        rounds *= 2;
    Quad strides, laps;
    for_quad([&](int i) { // modulo 32, `inverse` is 1 / p, and hits / 4 the first hit's index
        const uint32_t step = SPACING * primes.at[i], inverse = (3 * primes.at[i] ^ 2) % GS_WARP;
        strides.at[i] = inverse * step;
        laps.at[i] = rounds * step;
        hits.at[i] += (lane() - hits.at[i] / 4) * inverse % GS_WARP * step + BIAS;
    });
    const uint32_t sink = tile.sink - tile.corner, first = 4 * (GS_SKEW - lane());
#pragma unroll BANK_BURST
    for (uint32_t round = 0; round < rounds / BANK_BURST * BANK_BURST; round++) {
        const int32_t own_sink = (int32_t)(sink + (first - 4 * round) % (4 * GS_WARP));
        for_quad([&](int i) {
            const Cell cell = cell_at(hits.at[i]);
            strike(tile.corner + (uint32_t)min((int32_t)cell.address, own_sink), cell.mask);
            const uint32_t next = hits.at[i] + strides.at[i];
            hits.at[i] = min(next, next - laps.at[i]);
        });
    }
}

// Until the largest prime may have run out, no mark needs the sink.
__device__ inline void strike_in_order(const Tile &tile, const Quad &primes, Quad positions,
                                       uint32_t smallest, bool may_miss)
{
    for_quad([&](int i) { positions.at[i] += tile.origin; });
    uint32_t left = tile.bits; // for the smallest
    if (smallest < tile.bits && !may_miss) {
        const uint32_t burst = ORDERED_BURST * highest(primes.at[GS_QUAD - 1]);
#pragma unroll 1
        for (uint32_t reach = burst; reach < tile.bits; reach += burst) {
#pragma unroll
            for (uint32_t round = 0; round < ORDERED_BURST; round++)
                for_quad([&](int i) {
                    const Cell cell = cell_at(positions.at[i]);
                    strike(cell.address, cell.mask);
                    positions.at[i] += SPACING * primes.at[i];
                });
            left -= ORDERED_BURST * smallest;
        }
    }
#pragma unroll 1
    for (;; left -= smallest) {
        for_quad([&](int i) { strike_or_sink(tile, positions.at[i]); });
        if (left <= smallest)
            return;
        for_quad([&](int i) { positions.at[i] += SPACING * primes.at[i]; });
    }
}

// `may_miss` if a hit may be FAR though its prime is small.
__device__ inline void strike_sparse(const gs_tiles &tiles, const Tile &tile, const Quad &primes,
                                     const Quad &hits, bool may_miss)
{
    const uint32_t smallest = lowest(primes.at[0]);
    if (smallest < tiles.bank_limit && !may_miss)
        strike_by_banks(tile, primes, hits, smallest);
    else
        strike_in_order(tile, primes, hits, smallest, may_miss);
}

// The quad of primes from `index` on. Called by a whole warp.
__device__ inline void strike_keyed(const gs_tiles &tiles, const Tile &tile, uint32_t index)
{
    const Quad primes = quad_at(tiles.primes + index);
    const Quad keys = quad_at(tile.start.keys + index);
    Quad hits = first_hits(tile.start, primes, keys);
    const bool skips =
        tiles.skips_primes && __ballot_sync(ALL_LANES, min(min(keys.at[0], keys.at[1]),
                                                           min(keys.at[2], keys.at[3])) == 0) != 0;
    if (skips)
        for_quad([&](int i) { hits.at[i] = keys.at[i] == 0 ? FAR : hits.at[i]; });
    for_quad([&](int i) { hits.at[i] = SPACING * min(hits.at[i], FAR); });
    strike_sparse(tiles, tile, primes, hits, skips);
}

// For the few primes that do not make up a quad for every lane of a warp.
__device__ inline void strike_single(const gs_tiles &tiles, const Tile &tile, uint32_t index)
{
    const uint32_t p = __ldg(tiles.primes + index), key = __ldg(tile.start.keys + index);
    for (uint64_t hit = first_hit(tile.start, p, key); key != 0 && hit < tile.bits; hit += p)
        strike_or_sink(tile, tile.origin + SPACING * (uint32_t)hit);
}
