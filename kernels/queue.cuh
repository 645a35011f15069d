// queue.cuh: tuplets as a list of numbers, which is tested one member a pass.
//
// A pass keeps what passes in another list, so every lane of the next has work.
#pragma once

#include "kernels/launch.cuh"
#include "kernels/places.cuh"
#include "kernels/sieve.cuh"

template <bool plain>
__global__ void __launch_bounds__(MAX_BLOCK, 1)
    queue_survivors(const __grid_constant__ gs_tiles tiles, const gs_places survivors)
{
    for_each_tile<plain>(tiles, [&](gs_progression numbers, uint32_t, uint32_t) {
        for_each_clear_index(0, (uint32_t)numbers.length, [&](uint32_t index) {
            append(survivors, gs_low_at(numbers, index));
            return true;
        });
    });
}

cudaError_t gs_launch_queue(const gs_tiles *tiles, gs_launch launch, gs_places survivors)
{
    return launch_kernel(is_plain(tiles) ? queue_survivors<true> : queue_survivors<false>, launch,
                         gs_tile_bytes(tiles->bits), *tiles, survivors);
}

// The base-2 test of one member; or, past the last, the other tests of all, which nearly always
// agree.
__global__ void __launch_bounds__(GS_QUEUE_BLOCK, GS_TESTERS_PER_MULTIPROCESSOR / GS_QUEUE_BLOCK)
    test_queue(const __grid_constant__ gs_queued_tuplets tuplets, uint32_t member,
               const gs_places from, const gs_places to)
{
    for_each_place(from, [&](uint64_t low) {
        const gs_u128 n = (gs_u128)tuplets.high << 64 | low;
        bool is_kept =
            member > tuplets.partners || passes(GS_BASE_2, gs_member_of(tuplets.forms[member], n));
        if (member > tuplets.partners)
            for (uint32_t test = GS_LUCAS; test <= (tuplets.proves ? GS_PROOF : GS_LUCAS); test++)
                for (uint32_t each = 0; each <= tuplets.partners && is_kept; each++)
                    is_kept = passes((gs_test)test, gs_member_of(tuplets.forms[each], n));
        if (is_kept)
            append(to, low);
    });
}

cudaError_t gs_launch_queue_test(const gs_queued_tuplets *tuplets, gs_launch launch,
                                 uint32_t member, gs_places from, gs_places to)
{
    return launch_kernel(test_queue, launch, 0, *tuplets, member, from, to);
}
