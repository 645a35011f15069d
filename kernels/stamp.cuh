// stamp.cuh: the smallest primes, several at a time.
//
// The marks of a few primes repeat every product-of-the-primes words. A thread works out one word
// of that pattern, then stamps it on every word where it recurs: one pass over the tile, which is
// cheaper than striking those primes one by one as long as they are below about 60.
#pragma once

#include "kernels/tile.cuh"

// The first hits of the stamped primes, which the lanes of a warp find side by side.
class StampHits
{
  public:
    __device__ StampHits(const gs_tiles &tiles, const Tile &tile)
    {
        const uint32_t index = lane() % GS_STAMP_PRIMES, key = __ldg(tiles.keys + index);
        hit = first_hit(tile.start, __ldg(tiles.primes + index), key);
        striking = __ballot_sync(ALL_LANES, key != 0); // a prime of the wheel strikes nothing
    }

    template <uint32_t P> __device__ bool strikes() const
    {
        constexpr uint32_t index = index_of(P);
        return (striking >> index & 1) != 0;
    }

    template <uint32_t P> __device__ uint32_t first_of() const
    {
        constexpr int index = index_of(P);
        return __shfl_sync(ALL_LANES, hit, index);
    }

  private:
    uint32_t hit, striking;

    __device__ static constexpr uint32_t index_of(uint32_t p)
    {
        uint32_t index = 0;
        for (uint32_t n = 2; n < p; n++) {
            uint32_t factor = 2;
            while (n % factor != 0)
                factor++;
            index += factor == n;
        }
        return index;
    }
};

// The columns that P strikes in each word of one tile.
template <uint32_t P> class Comb
{
  public:
    __device__ explicit Comb(const StampHits &hits)
        : teeth(hits.strikes<P>() ? all_teeth() : 0),
          phase((hits.first_of<P>() + GS_WORD_BITS * GS_SKEW) * over_32())
    {
    }

    __device__ uint32_t columns(uint32_t word) const
    {
        constexpr uint32_t drift = P - GS_WORD_BITS * over_32() % P;
        const uint32_t column = phase + drift * word; // small enough for a short division
        return __funnelshift_lc(0, teeth, column - P * __umulhi(column, UINT32_MAX / P + 1));
    }

  private:
    uint32_t teeth, phase;

    __device__ static constexpr uint32_t all_teeth()
    {
        uint32_t teeth = 0;
        for (uint32_t column = 0; column < GS_WORD_BITS; column += P)
            teeth |= 1U << column;
        return teeth;
    }

    __device__ static constexpr uint32_t over_32()
    {
        uint32_t inverse = 1;
        while (32 * inverse % P != 1)
            inverse++;
        return inverse;
    }
};

template <uint32_t... P> struct Pattern : Comb<P>... {
    static constexpr uint32_t period = (P * ...);
    static constexpr uint32_t stride = period < MAX_BLOCK ? MAX_BLOCK / period * period : period;
    static constexpr uint32_t burst = 7; // words a turn of the loop

    __device__ explicit Pattern(const StampHits &hits) : Comb<P>(hits)...
    {
    }

    template <class Apply>
    __device__ void for_each_word(const Tile &tile, uint32_t words, Apply apply) const
    {
#pragma unroll 1
        for (uint32_t word = threadIdx.x; word < min(stride, words); word += blockDim.x) {
            const uint32_t mask = (Comb<P>::columns(word) | ...);
            uint32_t address = tile.sink - 4 * (words - word);
#pragma unroll 1
            for (; address + 4 * (burst - 1) * stride < tile.sink; address += 4 * burst * stride)
#pragma unroll
                for (uint32_t i = 0; i < burst; i++)
                    apply(address + 4 * i * stride, mask);
#pragma unroll 1
            for (; address < tile.sink; address += 4 * stride)
                apply(address, mask);
        }
    }
};

template <uint32_t... P>
__device__ inline void stamp(const gs_tiles &tiles, const Tile &tile, const StampHits &hits)
{
    if ((hits.strikes<P>() || ...))
        Pattern<P...>(hits).for_each_word(tile, tiles.words, strike);
}

// Overwrites the whole tile with plain stores, so a barrier must follow, and a quick pattern suits.
// The multiples of 31 fill one column, the same in every word, and come free.
__device__ inline void stamp_first(const gs_tiles &tiles, const Tile &tile, const StampHits &hits)
{
    const uint32_t always = 1U << GS_WORD_BITS | Comb<31>(hits).columns(0);
    const auto store = [=](uint32_t address, uint32_t mask) { *word_at(address) = mask | always; };
    Pattern<41, 43>(hits).for_each_word(tile, tiles.words, store);
}

__device__ inline void stamp_rest(const gs_tiles &tiles, const Tile &tile, const StampHits &hits)
{
    stamp<3, 5, 7>(tiles, tile, hits);
    stamp<11, 13>(tiles, tile, hits);
    stamp<29, 53>(tiles, tile, hits);
    stamp<37, 47>(tiles, tile, hits);
    stamp<17, 19, 23>(tiles, tile, hits);
    static_assert(GS_STAMP_LIMIT > 53 && GS_STAMP_LIMIT <= 59, "the patterns and the limit agree");
}

// For tuplets, the masks come from one of the tables of core/stamp.h.
template <class Apply>
__device__ inline void for_each_stamped_word(const gs_tiles &tiles, const Tile &tile,
                                             uint32_t index, uint64_t distance, Apply apply)
{
    const gs_stamp stamp = tiles.stamps.all[index];
    const uint32_t *table =
        reinterpret_cast<const uint32_t *>(tiles.stamps.all) + gs_stamp_start(stamp);
    const uint32_t period = gs_stamp_modulus(stamp), per_period = UINT32_MAX / period + 1;
    const uint32_t stride = max(__umulhi(MAX_BLOCK, per_period), 1U) * period;
    const uint32_t place = gs_stamp_place(stamp, distance);
#pragma unroll 1
    for (uint32_t word = threadIdx.x; word < min(stride, tiles.words); word += blockDim.x) {
        const uint32_t mask =
            __ldg(table + (place + word - period * __umulhi(place + word, per_period)));
#pragma unroll 4
        for (uint32_t address = tile.sink - 4 * (tiles.words - word); address < tile.sink;
             address += 4 * stride)
            apply(address, mask);
    }
}

// As stamp_first(). Column j stands for an index that is j modulo 31.
__device__ inline void stamp_first_table(const gs_tiles &tiles, const Tile &tile, uint64_t distance)
{
    const uint32_t residue =
        ((uint32_t)(distance % 31) + (uint32_t)(tiles.turns.step % 31) * lane()) % 31;
    const uint32_t always =
        1U << GS_WORD_BITS | __ballot_sync(ALL_LANES, (tiles.stamps.struck_31 >> residue & 1) != 0);
    for_each_stamped_word(tiles, tile, 0, distance, [=](uint32_t address, uint32_t mask) {
        *word_at(address) = mask | always;
    });
}

__device__ inline void stamp_other_tables(const gs_tiles &tiles, const Tile &tile,
                                          uint64_t distance)
{
#pragma unroll 1
    for (uint32_t index = 1; index < tiles.stamps.count; index++)
        for_each_stamped_word(tiles, tile, index, distance, strike);
}
