// stamp.cuh: the smallest primes, several at a time.
//
// The marks of a few primes repeat every product-of-the-primes words. A thread works out one word
// of that pattern, then stamps it on every word where it recurs: one pass over the tile, which is
// cheaper than striking those primes one by one as long as they are below about 60.
#pragma once

#include "core/first_hit.h"
#include "kernels/tile.cuh"

// The planes that P strikes in each word of one tile.
template <uint32_t P> class Comb
{
  public:
    __device__ Comb(const gs_tiles &tiles, uint64_t first)
    {
        uint32_t key = tiles.stamp_keys[P / 2];
        teeth = key == 0 ? 0 : all_teeth(); // a prime of the wheel strikes nothing
        phase = (gs_first_hit(first, P, key) + GS_PLANES * GS_SKEW) * over_32();
    }

    __device__ uint32_t planes(uint32_t word) const
    {
        constexpr uint32_t drift = P - GS_PLANES * over_32() % P;
        return __funnelshift_lc(0, teeth, (phase + drift * word) % P);
    }

  private:
    uint32_t teeth, phase;

    __device__ static constexpr uint32_t all_teeth()
    {
        uint32_t teeth = 0;
        for (uint32_t plane = 0; plane < GS_PLANES; plane += P)
            teeth |= 1U << plane;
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

    __device__ Pattern(const gs_tiles &tiles, uint64_t first) : Comb<P>(tiles, first)...
    {
    }

    template <class Apply> __device__ void for_each_word(uint32_t words, Apply apply) const
    {
        for (uint32_t start = threadIdx.x; start < min(stride, words); start += blockDim.x) {
            uint32_t mask = (Comb<P>::planes(start) | ...);
#pragma unroll 4
            for (uint32_t word = start; word < words; word += stride)
                apply(word, mask);
        }
    }
};

template <uint32_t... P> __device__ inline void stamp(const gs_tiles &tiles, uint64_t first)
{
    if ((tiles.stamp_keys[P / 2] | ...) != 0)
        Pattern<P...>(tiles, first).for_each_word(tiles.words, [](uint32_t word, uint32_t mask) {
            atomicOr(tile_words + word, mask);
        });
}

// Overwrites the whole tile with plain stores, so a barrier must follow. The multiples of 31 fill
// one plane, the same in every word, and come free.
__device__ inline void stamp_first(const gs_tiles &tiles, uint64_t first)
{
    uint32_t always = 1U << GS_PLANES | Comb<31>(tiles, first).planes(0);
    Pattern<19, 23>(tiles, first).for_each_word(tiles.words, [=](uint32_t word, uint32_t mask) {
        tile_words[word] = mask | always;
    });
}

__device__ inline void stamp_rest(const gs_tiles &tiles, uint64_t first)
{
    stamp<3, 5, 7>(tiles, first);
    stamp<11, 13>(tiles, first);
    stamp<17, 29, 37>(tiles, first);
    stamp<41, 43>(tiles, first);
    stamp<47, 53>(tiles, first);
    static_assert(GS_STAMP_LIMIT > 53 && GS_STAMP_LIMIT <= 59, "the patterns and the limit agree");
}
