// reading.cuh: what the reducers share for reading a sieved tile.
#pragma once

#include "kernels/tile.cuh"

template <class T> __device__ inline T warp_sum(T value)
{
    for (int distance = GS_WARP / 2; distance > 0; distance /= 2)
        value += __shfl_xor_sync(ALL_LANES, value, distance);
    return value;
}

// Adds two words to `sums`, bit by bit, and yields the carries.
__device__ inline uint32_t carry_save(uint32_t &sums, uint32_t a, uint32_t b)
{
    const uint32_t carries = (sums & (a | b)) | (a & b);
    sums ^= a ^ b;
    return carries;
}

// The bits of a word that lie before `member`.
__device__ inline uint32_t planes_before(uint32_t member, uint32_t word)
{
    const int room = (int)(member + GS_PLANES * GS_SKEW) - (int)(GS_PLANES * word);
    return __funnelshift_lc(UINT32_MAX, 0, (uint32_t)max(room + 31, 0) / 32);
}

// Strikes the cells before the first member and after the last. Has a barrier.
__device__ inline void strike_non_members(uint32_t length, uint32_t words)
{
    for (uint32_t word = threadIdx.x; word < GS_SKEW; word += blockDim.x)
        atomicOr(tile_words + word, planes_before(0, word));
    for (uint32_t word = length / GS_PLANES + threadIdx.x; word < words; word += blockDim.x)
        atomicOr(tile_words + word, ~planes_before(length, word));
    __syncthreads();
}

// Calls keep(member) for each member that is not struck, and strikes it if that yields false. Each
// lane first looks for its next member, so that the calls are made side by side however rare they
// are.
template <class Keep>
__device__ inline void for_each_clear_member(gs_progression members, uint32_t words, Keep keep)
{
    uint32_t word = threadIdx.x, left = word < words ? ~tile_words[word] : 0;
    for (;;) {
        while (left == 0 && word + blockDim.x < words)
            left = ~tile_words[word += blockDim.x];
        if (__ballot_sync(ALL_LANES, left != 0) == 0)
            return;
        if (left == 0)
            continue;
        const uint32_t plane = 31 - __clz(left);
        const uint32_t member = gs_member_at(word, plane);
        left ^= 1U << plane;
        if (member < members.length && !keep(member))
            tile_words[word] |= 1U << plane;
    }
}

__device__ inline void add_count(const gs_counting &counting, size_t bin, uint32_t residue,
                                 uint32_t count)
{
    atomicAdd(reinterpret_cast<unsigned long long *>(counting.counts) + bin * counting.classes +
                  residue,
              count);
}
