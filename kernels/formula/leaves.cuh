// leaves.cuh: exact quotients of an 87-bit number, from floats and wrapping integers.
//
// A float finds a small quotient to within one, and the sign of the remainder, which is small too,
// settles it. So nothing needs a wide division, or `double`, of which most cards have little.
#pragma once

#include "kernels/floats.cuh"
#include "kernels/formula.h"
#include "kernels/reading.cuh"

__device__ inline gs_dividend dividend_of(gs_u128 n, uint32_t p)
{
    return {(uint64_t)n, fmaf((float)(uint64_t)(n >> 64), 0x1p64F, (float)(uint64_t)n), p};
}

struct Divisor {
    uint64_t value;
    float inverse;

    __device__ explicit Divisor(uint64_t d) : value(d), inverse(reciprocal((float)d))
    {
    }

    // min(n / d, most), and `most` if d is 0. The first guess is off by less than n / 2^21, which
    // fits 63 bits for any n below 2^84.
    __device__ uint32_t divide(gs_dividend n, uint32_t most) const
    {
        const float rough = n.value * inverse;
        if (!(rough < 4e9F))
            return most;
        const uint32_t guess = (uint32_t)rough;
        const int64_t rest = (int64_t)(n.low - guess * value);
        const int32_t step = __float2int_rn((float)rest * inverse);
        return min(guess + (uint32_t)step - (rest < step * (int64_t)value), most);
    }
};

// What a row's leaves need in order to find their places from one origin.
struct Remainder {
    uint32_t low; // of the dividend
    uint32_t top; // no less than any m, and no more than dividend / origin
    float rest;   // dividend - top * origin

    __device__ static Remainder of(gs_dividend n, uint64_t origin, uint32_t top)
    {
        return {(uint32_t)n.low, top, (float)(n.low - origin * top)};
    }

    __device__ Remainder in_lane(uint32_t source) const
    {
        return {__shfl_sync(ALL_LANES, low, (int)source), __shfl_sync(ALL_LANES, top, (int)source),
                __shfl_sync(ALL_LANES, rest, (int)source)};
    }
};

// A leaf's place is dividend / m - origin + offset. The guess errs by 7 / 2^24 of the place at
// most, so by 0.16 in the widest segment, and by 0.66 once rounded. The remainder is that share of
// m, and so fits 31 bits up to GS_LARGEST_Y.
class Origin
{
  public:
    __device__ Origin(uint64_t origin, uint32_t offset)
        : value((float)origin), rounder(ROUNDER + (float)offset), low((uint32_t)origin - offset)
    {
    }

    __device__ uint32_t place(const Remainder &row, uint32_t m) const
    {
        const float rest = fmaf((float)(row.top - m), value, row.rest);
        const uint32_t guess =
            __float_as_uint(fmaf(rest, reciprocal((float)m), rounder)) - ROUNDER_BITS;
        return guess + (uint32_t)((int32_t)(row.low - low * m - guess * m) >> 31);
    }

  private:
    float value, rounder;
    uint32_t low;
};

__device__ inline uint32_t clamp(uint32_t value, uint32_t least, uint32_t most)
{
    return min(max(value, least), most);
}

// Share a range of indexes out among the lanes, and call add() with sums of up to four of a lane's
// term(index). Four loads are then under way at once.
template <class Term, class Add>
__device__ inline void for_each_index(uint32_t from, uint32_t to, Term term, Add add)
{
    uint32_t index = from + lane();
#pragma unroll 1
    for (uint32_t rounds = (to - from) / (4 * GS_WARP); rounds > 0; rounds--, index += 4 * GS_WARP)
        add(term(index) + term(index + GS_WARP) + term(index + 2 * GS_WARP) +
            term(index + 3 * GS_WARP));
#pragma unroll 1
    for (; index < to; index += GS_WARP)
        add(term(index));
}

// Called by a whole warp, with each lane's own share.
__device__ inline void add_lanes(gs_partial_sum *sum, gs_u128 value, uint64_t count)
{
    const gs_u128 low = warp_sum<uint64_t>((uint32_t)value),
                  middle = warp_sum<uint64_t>((uint32_t)(value >> 32)),
                  high = warp_sum((uint64_t)(value >> 64));
    add_to_sum(sum, low + (middle << 32) + (high << 64), 0, warp_sum(count));
}

__device__ inline void add_to(uint64_t *total, uint64_t value)
{
    atomicAdd(reinterpret_cast<unsigned long long *>(total), value);
}
