// large.cuh: the base primes past 2^32. Their keys have 64 bits, and none strikes a class twice.
#pragma once

#include "kernels/product.cuh"
#include "kernels/sparse.cuh"

// The first hit of the prime high * 2^32 + low, up to `most`. Three Montgomery steps of 32 bits
// take first * key, with first below 2^72, to less than 2^14 above p.
__device__ inline uint32_t large_hit(uint32_t high, uint32_t low, uint64_t key, gs_u128 first,
                                     uint32_t most)
{
    const uint32_t minus_inverse = 0 - gs_inverse_2_32(low);
    const auto reduce = [&](uint64_t upper, uint32_t lower) {
        const uint32_t multiple = lower * minus_inverse;
        return gs_product(multiple, high) + upper + ((gs_product(multiple, low) + lower) >> 32);
    };
    const uint64_t rest = reduce((uint64_t)(first >> 32), (uint32_t)first);
    const uint64_t bottom = gs_product(rest, key);
    const uint64_t middle = (bottom >> 32) + gs_product(rest >> 32, key) +
                            gs_product(rest, key >> 32) +
                            ((uint64_t)((uint32_t)(rest >> 32) * (uint32_t)(key >> 32)) << 32);
    const uint64_t twice = reduce(middle, (uint32_t)bottom);
    const uint64_t hit = reduce(twice >> 32, (uint32_t)twice);
    const uint64_t least = gs_min(hit, hit - ((uint64_t)high << 32 | low));
    return key == 0 ? most : (uint32_t)gs_min(least, most);
}

__device__ inline uint32_t large_hit(const gs_large_table &large, uint32_t block, uint32_t index,
                                     gs_u128 first, uint32_t most)
{
    return large_hit(block + 1, __ldg(large.lows + index), __ldg(large.keys + index), first, most);
}

// For a tile that has no bucket to go by.
__device__ __noinline__ void strike_large(const gs_tiles &tiles, Tile tile, gs_u128 first)
{
    const gs_large_table &large = tiles.large;
    for (uint32_t member = 0; member <= tiles.partners; member++)
        for (uint32_t block = 0; block < large.blocks; block++)
            for (uint32_t index = large.starts[block] + threadIdx.x;
                 index < large.starts[block + 1]; index += blockDim.x)
                if (const uint32_t hit = large_hit(large, block, index,
                                                   gs_member_of(tiles.forms[member], first), FAR);
                    hit < tile.bits)
                    strike_or_sink(tile, tile.origin + SPACING * hit);
}
