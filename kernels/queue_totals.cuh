// queue_totals.cuh: counts and sums of the tuplets that are left in a queue.
#pragma once

#include "core/terms.h"
#include "kernels/launch.cuh"
#include "kernels/places.cuh"
#include "kernels/reading.cuh"

// With few bins, an addition for each tuplet would wait for the others.
__global__ void __launch_bounds__(GS_QUEUE_BLOCK)
    count_queue(const gs_places queue, const gs_counting counting)
{
    size_t bin = 0;
    uint32_t count = 0;
    for_each_place(queue, [&](uint64_t low) {
        const size_t own = gs_rank(counting.cuts, counting.cut_count, low);
        if (own != bin && count > 0)
            add_count(counting, bin, 0, count);
        count = own == bin ? count + 1 : 1;
        bin = own;
    });
    if (count > 0)
        add_count(counting, bin, 0, count);
}

cudaError_t gs_launch_queue_count(gs_places queue, gs_launch launch, gs_counting counting)
{
    return launch_kernel(count_queue, launch, 0, queue, counting);
}

// add(own, n) adds a tuplet to the thread's own sum.
template <class Add>
__device__ inline void add_up(const gs_places &queue, uint64_t high, gs_partial_sum *sum, Add add)
{
    gs_partial_sum own = {};
    for_each_place(queue, [&](uint64_t low) {
        add(&own, (gs_u128)high << 64 | low);
        own.count++;
    });
    const uint64_t count = warp_sum(own.count);
    if (count == 0)
        return;
#pragma unroll
    for (uint32_t limb = 0; limb < GS_LIMBS; limb++)
        add_to_sum(sum, warp_sum(own.limbs[limb]), 32 * limb, limb == 0 ? count : 0);
}

__global__ void __launch_bounds__(GS_QUEUE_BLOCK)
    sum_queue(const gs_places queue, uint64_t high, gs_partial_sum *sum)
{
    add_up(queue, high, sum, [](gs_partial_sum *own, gs_u128 n) { gs_partial_sum_add(own, n, 0); });
}

cudaError_t gs_launch_queue_sum(const gs_queued_tuplets *tuplets, gs_places queue, gs_launch launch,
                                gs_partial_sum *sum)
{
    return launch_kernel(sum_queue, launch, 0, queue, tuplets->high, sum);
}

__global__ void __launch_bounds__(GS_QUEUE_BLOCK)
    sum_queue_terms(const __grid_constant__ gs_queued_tuplets tuplets, const gs_places queue,
                    bool is_log, gs_partial_sum *sum)
{
    add_up(queue, tuplets.high, sum, [&](gs_partial_sum *own, gs_u128 n) {
        for (uint32_t member = 0; member <= tuplets.partners; member++) {
            const gs_u128 p = gs_member_of(tuplets.forms[member], n);
            const uint32_t e = gs_binade_of(p);
            const gs_term term = gs_term_of(is_log, gs_mantissa_of(p, e));
            gs_partial_sum_add(own, gs_terms_value(is_log, term.coarse, term.fine, 1, e),
                               gs_terms_shift(is_log, e));
        }
    });
}

cudaError_t gs_launch_queue_real_sum(const gs_queued_tuplets *tuplets, gs_places queue,
                                     gs_launch launch, bool is_log, gs_partial_sum *sum)
{
    return launch_kernel(sum_queue_terms, launch, 0, *tuplets, queue, is_log, sum);
}
