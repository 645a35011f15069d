// count.cuh: counts. Each warp counts its share of the tile, bin by bin, and adds whole
// numbers to global memory, so the result depends on no order and no shape of block or grid.
#pragma once

#include "kernels/classes.cuh"

// All of a word below this one lies before `index`; only the next GS_SKEW + 4 words straddle it.
__device__ inline uint32_t word_before(uint32_t index)
{
    return index / GS_WORD_BITS & ~3U;
}

// This lane's part of the clear cells before `index`, among the words that straddle it.
__device__ inline uint32_t clear_in_edge(uint32_t index, uint32_t words)
{
    uint32_t clear = 0;
    const uint32_t end = min(word_before(index) + GS_SKEW + 4, words);
#pragma unroll 1
    for (uint32_t word = word_before(index) + lane(); word < end; word += GS_WARP)
        clear += __popc(~tile_words[word] & columns_before(index, word));
    return clear;
}

// This lane's part of the clear bits in some whole words. Carry-save adders halve the number of
// population counts, which would be slower than the loads.
__device__ inline uint32_t clear_in_words(uint32_t from, uint32_t to)
{
    uint32_t ones = 0, twos = 0;
#pragma unroll 2
    for (uint32_t word = from + 4 * lane(); word < to; word += 4 * GS_WARP) {
        const uint4 four = *reinterpret_cast<const uint4 *>(tile_words + word);
        twos += __popc(carry_save(ones, ~four.x, ~four.y));
        twos += __popc(carry_save(ones, ~four.z, ~four.w));
    }
    return 2 * twos + __popc(ones);
}

// The primes among the numbers from <= b < to. Called by a whole warp.
__device__ inline uint32_t count_clear(uint32_t from, uint32_t to, uint32_t words)
{
    return warp_sum(clear_in_words(word_before(from), word_before(to)) + clear_in_edge(to, words) -
                    clear_in_edge(from, words));
}

// The classes divide the step, so a tile is all in one.
template <bool plain>
__global__ void __launch_bounds__(MAX_BLOCK, 1)
    count_tiles(const __grid_constant__ gs_tiles tiles, const gs_counting counting)
{
    const uint32_t warps = blockDim.x / GS_WARP, share = (tiles.bits + warps - 1) / warps;
    for_each_tile<plain>(tiles, [&](gs_progression numbers, uint32_t, uint32_t) {
        const uint32_t residue =
            counting.classes == 1 ? 0 : gs_remainder(numbers.first, counting.classes);
        uint32_t from = threadIdx.x / GS_WARP * share;
        const uint32_t end = min(from + share, (uint32_t)numbers.length);
        for (size_t bin = gs_rank(counting.cuts, counting.cut_count, gs_low_at(numbers, from));
             from < end; bin++) {
            uint32_t to = bin < counting.cut_count
                              ? min((uint32_t)gs_count_below(
                                        numbers, gs_widen(numbers.first, counting.cuts[bin])),
                                    end)
                              : end;
            uint32_t count = count_clear(from, to, tiles.words);
            if (lane() == 0 && count != 0)
                add_count(counting, bin, residue, count);
            from = to;
        }
    });
}

cudaError_t gs_launch_count(const gs_tiles *tiles, gs_launch launch, gs_counting counting)
{
    const auto whole = is_plain(tiles) ? count_tiles<true> : count_tiles<false>;
    const auto singly = is_plain(tiles) ? count_one_by_one<true> : count_one_by_one<false>;
    return launch_kernel(tiles->turns.step % counting.classes == 0 ? whole : singly, launch,
                         gs_tile_bytes(tiles->bits), *tiles, counting);
}
