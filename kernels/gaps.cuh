// gaps.cuh: the gaps of a window.
//
// A warp walks down a share of its own, and each lane down its 31 turns, always knowing the place
// of the next prime above. Gaps are tallied by each block, in shared memory, and merged
// once; wider ones go to the far tally, in device memory. The host joins the shares by their lowest
// and highest primes, so a gap that spans lanes, warps or empty shares is counted once.
#pragma once

#include "kernels/segment.cuh"

constexpr uint32_t NOWHERE = UINT32_MAX;
__shared__ uint32_t common_tally[GS_TALLIED_GAPS + 1], rare_tally[GS_TALLIED_GAPS];
__shared__ uint32_t byte_tally[256];
static_assert(GS_SEGMENT_WORDS == 256, "a thread for each value of a byte");

// Places are counted in units from `origin`, the number of place 0 of the warp's share.
struct Places {
    uint32_t step, classes[2];

    __device__ explicit Places(const gs_gap_search &search)
        : step(uniform(search.step_units)), classes{uniform(search.class_units[0]),
                                                    uniform(search.class_units[1])}
    {
    }

    __device__ uint32_t of_class(uint32_t c) const // rubbish unless c < CLASSES
    {
        return __byte_perm(classes[0], classes[1], c);
    }

    __device__ uint32_t of(uint32_t bit) const // 8 * turn + class
    {
        return bit / CLASSES * step + of_class(bit % CLASSES);
    }
};

__device__ inline void lower(uint64_t *least, uint64_t value)
{
    if (value < *least) // it only falls, so a stale value does no harm
        atomicMin(reinterpret_cast<unsigned long long *>(least), value);
}

// A gap that may be the first of its size, is far, or is to be listed; or the share's highest
// prime.
__device__ __noinline__ void note_rare(const gs_gap_search &search, uint64_t origin, uint32_t place,
                                       uint32_t above)
{
    const uint64_t start = origin + place * search.unit, units = above - place;
    if (above == NOWHERE) {
        search.ends[2 * (blockIdx.x * SEGMENT_WARPS + threadIdx.x / GS_WARP) + 1] = start;
    } else if (units < search.listed_from) {
        if (units < GS_TALLIED_GAPS) {
            atomicAdd(rare_tally + units, 1);
            lower(search.starts + units, start);
        } else if (const uint64_t far = units - GS_TALLIED_GAPS; far < search.far_sizes) {
            atomicAdd(reinterpret_cast<unsigned long long *>(search.far_counts + far), 1);
            lower(search.far_starts + far, start);
        }
    } else if (const uint32_t slot = atomicAdd(search.listed_count, 1); slot < search.listed_room) {
        search.listed[2 * (size_t)slot] = start;
        search.listed[2 * (size_t)slot + 1] = units * search.unit;
    }
}

// The walks go down the turns, which start at place `base`. The next prime above them is at
// `above`.

// Prime by prime, for the rare gaps.
__device__ inline void walk_primes(const gs_gap_search &search, const Places &places,
                                   const Turns &turns, uint64_t origin, uint32_t base,
                                   uint32_t above)
{
#pragma unroll
    for (uint32_t i = CLASSES; i-- > 0; __syncwarp())
        for (uint32_t word = turns.words[i]; word != 0;) {
            const uint32_t bit = 31 - __clz(word), place = base + places.of(32 * i + bit);
            word ^= 1U << bit;
            if (above - place >= search.rare_from)
                note_rare(search, origin, place, above);
            above = place;
        }
}

// Turn by turn, with no branch. The gaps within a turn follow from its byte, so bytes are tallied
// instead. An empty turn counts as a gap of 0, and rare gaps pile up at `rare_from`: is there one?
__device__ inline bool walk_turns(const Places &places, const Turns &turns, uint32_t rare_from,
                                  uint32_t base, uint32_t above)
{
    uint32_t largest = 0,
             distance = above - base - GS_WORD_BITS * places.step; // from the turn's start
#pragma unroll
    for (uint32_t turn = GS_WORD_BITS; turn-- > 0;) {
        const uint32_t byte = __byte_perm(turns.words[turn / 4], 0, 0x4440 + turn % 4);
        const uint32_t highest = places.of_class(31 - __clz(byte)),
                       lowest = places.of_class(31 - __clz(byte & (0 - byte)));
        distance += places.step;
        const uint32_t units = byte == 0 ? 0 : min(distance - highest, rare_from);
        distance = byte == 0 ? distance : lowest;
        largest = max(largest, units);
        atomicAdd(common_tally + units, 1);
        atomicAdd(byte_tally + byte, 1);
    }
    return largest == rare_from;
}

// Called by the whole block, between barriers.
__device__ inline void tally_within_turns(const Places &places)
{
    const uint32_t count = byte_tally[threadIdx.x];
    for (uint32_t byte = threadIdx.x; count != 0 && (byte & (byte - 1)) != 0; byte &= byte - 1)
        atomicAdd(common_tally + places.of(__ffs((int)(byte & (byte - 1))) - 1) -
                      places.of(__ffs((int)byte) - 1),
                  count);
}

__global__ void __launch_bounds__(GS_SEGMENT_WORDS)
    find_gaps(const __grid_constant__ gs_device_planes planes,
              const __grid_constant__ gs_gap_search search)
{
    for (uint32_t units = threadIdx.x; units < GS_TALLIED_GAPS; units += GS_SEGMENT_WORDS)
        common_tally[units] = rare_tally[units] = 0;
    byte_tally[threadIdx.x] = 0;
    __syncthreads();

    const uint32_t share = blockIdx.x * SEGMENT_WARPS + threadIdx.x / GS_WARP;
    const uint32_t skipped = min(share * search.share_rows, search.rows);
    const uint32_t first_word = search.first_segment * GS_SEGMENT_WORDS + skipped * GS_WARP;
    const uint64_t origin =
        planes.base + planes.classes[0] + (uint64_t)first_word * GS_WORD_BITS * planes.step;
    const uint32_t rare_from = uniform(search.rare_from);
    const Places places(search);
    uint32_t lowest_above = NOWHERE;
    for (uint32_t row = min(search.share_rows, search.rows - skipped); row-- > 0;) {
        const uint32_t word = row * GS_WARP + lane(),
                       base = word * GS_WORD_BITS * search.step_units;
        Turns turns(planes, first_word + word);
        turns.put_in_order();
        const uint32_t bit = turns.lowest_bit();
        const uint32_t lowest = bit == Turns::NONE ? NOWHERE : base + places.of(bit);

        const uint32_t holders = __ballot_sync(ALL_LANES, lowest != NOWHERE),
                       higher = holders & ~1U << lane();
        const uint32_t next = __shfl_sync(ALL_LANES, lowest, __ffs((int)higher) - 1);
        const uint32_t above = higher != 0 ? next : lowest_above;

        const bool has_rare = walk_turns(places, turns, rare_from, base, above);
        if (__ballot_sync(ALL_LANES, has_rare || rare_from < places.step) != 0)
            walk_primes(search, places, turns, origin, base, above);
        if (holders != 0)
            lowest_above = __shfl_sync(ALL_LANES, lowest, __ffs((int)holders) - 1);
    }
    if (lane() == 0 && lowest_above != NOWHERE)
        search.ends[2 * (size_t)share] = origin + lowest_above * search.unit;

    __syncthreads();
    tally_within_turns(places);
    __syncthreads();
    for (uint32_t units = threadIdx.x + 1; units < GS_TALLIED_GAPS; units += GS_SEGMENT_WORDS)
        if (const uint32_t count = (units < search.rare_from ? common_tally : rare_tally)[units])
            atomicAdd(reinterpret_cast<unsigned long long *>(search.counts + units), count);
}

cudaError_t gs_launch_gaps(const gs_device_planes *planes, const gs_gap_search *search,
                           cudaStream_t stream)
{
    return launch_kernel(find_gaps, {search->shares / SEGMENT_WARPS, GS_SEGMENT_WORDS, stream, 1},
                         0, *planes, *search);
}
