// dense.cuh: a warp on a prime.
//
// Lane l takes hits l, l + 31, l + 62, ... Its mask never changes, its word grows by p, and no two
// lanes are ever in one bank (layout.h), so a mark is one addition and one atomic at the full rate
// of shared memory. After k rounds a prime is done for the first (31 k + 1) p numbers.
#pragma once

#include "kernels/tile.cuh"

// A whole warp reads one prime at a time here, which is what constant memory is good at.
__constant__ Quad constant_primes[GS_CONSTANT_PRIMES / GS_QUAD + 1];

constexpr uint32_t DENSE_BURST = 4, FEWEST_BURSTS = 4;

// An atomic can add a uniform register to its address, so only one round of a burst needs
// additions. Yields the reach of the next round.
__device__ inline uint32_t strike_bursts(const Tile &tile, Quad primes, Cell cells[GS_QUAD])
{
    Quad offsets[DENSE_BURST] = {};
#pragma unroll
    for (uint32_t round = 1; round < DENSE_BURST; round++)
        for_quad([&](int i) { offsets[round].at[i] = uniform(4 * round * primes.at[i]); });
    uint32_t reach = GS_WARP;
#pragma unroll 1
    do {
#pragma unroll
        for (const Quad &offset : offsets)
            for_quad([&](int i) { strike(cells[i].address + offset.at[i], cells[i].mask); });
        for_quad([&](int i) { cells[i].address += 4 * DENSE_BURST * primes.at[i]; });
        reach += DENSE_BURST * GS_WORD_BITS;
    } while ((reach + (DENSE_BURST - 1) * GS_WORD_BITS) * primes.at[GS_QUAD - 1] <= tile.bits);
    return reach;
}

// Neighbouring primes have nearly the same number of rounds, so they share the loops.
__device__ inline void strike_dense(const Tile &tile, Quad primes, const uint32_t hit_pairs[2],
                                    uint32_t skipped)
{
    static_assert(SPACING <= UINT8_MAX, "it is a byte of the dot product");
    Cell cells[GS_QUAD];
    for_quad([&](int i) {
        const uint32_t position = tile.origin + SPACING * lane() * primes.at[i];
        cells[i] = cell_at(__dp2a_lo(hit_pairs[i / 2], SPACING << 8 * (i % 2), position));
    });
    if (skipped != 0)
        for_quad([&](int i) { cells[i].mask &= (skipped >> i & 1) - 1; });
    const auto strike_round = [&] {
        for_quad([&](int i) {
            strike(cells[i].address, cells[i].mask);
            cells[i].address += 4 * primes.at[i];
        });
    };

    const uint32_t smallest = primes.at[0], largest = primes.at[GS_QUAD - 1];
    uint32_t reach = GS_WARP; // of the next round, in hits
    if (reach * largest <= tile.bits) {
        if (FEWEST_BURSTS * DENSE_BURST * GS_WORD_BITS * largest <= tile.bits)
            reach = strike_bursts(tile, primes, cells);
#pragma unroll 1
        for (; reach * largest <= tile.bits; reach += GS_WORD_BITS)
            strike_round();
    }

    // A lane that has run past the tile strikes the sink, in the bank that it would have had.
    const auto strike_last_round = [&] {
        for_quad([&](int i) {
            const uint32_t address = cells[i].address;
            strike(min(address, tile.sink | address % (4 * GS_WARP)), cells[i].mask);
        });
    };
    strike_last_round();
#pragma unroll 1
    for (; reach * smallest < tile.bits; reach += GS_WORD_BITS) {
        for_quad([&](int i) { cells[i].address += 4 * primes.at[i]; });
        strike_last_round();
    }
}

// Called by a whole warp. The lanes first find the primes' first hits side by side. Those fit in 16
// bits, and travel in pairs because a shuffle takes as long as a round of marks.
__device__ inline void strike_ticket(const gs_tiles &tiles, const Tile &tile, uint32_t from,
                                     uint32_t count)
{
    const uint32_t mine = from + min(lane(), count - 1);
    const uint32_t key = __ldg(tile.start.keys + mine);
    const uint32_t hit = first_hit(tile.start, __ldg(tiles.primes + mine), key);
    const uint32_t skipped = __ballot_sync(ALL_LANES, key == 0);
    const uint32_t pair = hit | __shfl_xor_sync(ALL_LANES, hit, 1) << 16;
    const Quad *primes = constant_primes + from / GS_QUAD;
#pragma unroll 1
    for (int source = 0; source < (int)count; source += GS_QUAD) {
        const uint32_t hit_pairs[] = {__shfl_sync(ALL_LANES, pair, source),
                                      __shfl_sync(ALL_LANES, pair, source + 2)};
        strike_dense(tile, *primes++, hit_pairs, skipped >> source);
    }
}
