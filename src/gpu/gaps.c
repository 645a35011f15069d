/* gaps.c: a READ task of the gaps reducer. The device tallies the common gaps and lists the rest;
 * the host adds those, and the gaps between the warps' stretches, in order. */
#include "query/gaps.h"

#include <stdlib.h>
#include <string.h>

#include "gpu/read.h"
#include "gpu/window.h"

enum {
    STRETCHES_PER_MULTIPROCESSOR = 48,
    LONGEST_STRETCH_ROWS = 8192, /* so that places stay below 2^31 */
    SEGMENT_ROWS = GS_SEGMENT_WORDS / GS_WARP
};

/* In the lane's scratch, and then in the task's pinned memory. The listed gaps follow `ends`. */
typedef struct {
    uint64_t starts[GS_TALLIED_GAPS];
    uint64_t counts[GS_TALLIED_GAPS];
    uint32_t listed_count, padding;
    uint64_t ends[];
} findings;

static gs_gap_search search_for(const gs_gpu_task *task)
{
    const gs_gaps *gaps = task->job->query->answer;
    const gs_wheel *wheel = task->job->wheel;
    gs_segments segments = gs_device_window_segments(task->window, task->dealt->piece);
    gs_gap_search search = {
        .first_segment = segments.first,
        .rows = segments.count * SEGMENT_ROWS,
        .unit = gaps->unit,
        .step_units = (uint32_t)(wheel->size.step / gaps->unit),
        .listed_from = (uint32_t)gs_min(gs_divide_up(gaps->min_gap, gaps->unit), GS_TALLIED_GAPS)};
    search.rare_from = (uint32_t)gs_min(gaps->seen_below, search.listed_from);
    search.stretch_rows = (uint32_t)gs_min(
        gs_divide_up(search.rows, (uint64_t)STRETCHES_PER_MULTIPROCESSOR * task->multiprocessors),
        LONGEST_STRETCH_ROWS);
    search.stretches = (uint32_t)gs_divide_up(segments.count, search.stretch_rows) * SEGMENT_ROWS;
    for (size_t c = 0; c < wheel->size.class_count; c++)
        search.class_units[c / 4] |=
            (uint32_t)((wheel->classes[c] - wheel->classes[0]) / gaps->unit) << 8 * (c % 4);
    return search;
}

/* Run the kernel with room for `room` listed gaps, and fetch all but those. */
static gpusieve_status search_with(gs_gpu_task *task, gs_gap_search *search, size_t fixed_bytes,
                                   uint32_t room, gs_error *error)
{
    gs_lane *lane = task->lane;
    size_t bytes = fixed_bytes + room * sizeof(gpusieve_gap);
    if (bytes > task->pinned->capacity)
        GS_TRY(gs_pinned_reserve(task->pinned, gs_max(bytes, task->job->plan.piece_bytes), error));
    GS_TRY(gs_device_reserve(&lane->scratch, bytes, error));

    findings *device = lane->scratch.data;
    search->starts = device->starts;
    search->counts = device->counts;
    search->listed_count = &device->listed_count;
    search->ends = device->ends;
    search->listed = device->ends + 2 * (size_t)search->stretches;
    search->listed_room = room;
    GS_CUDA(cudaMemsetAsync(device->starts, 0xff, sizeof device->starts, lane->stream), "clearing",
            error);
    GS_CUDA(cudaMemsetAsync(device->counts, 0, fixed_bytes - sizeof device->starts, lane->stream),
            "clearing", error);
    GS_TRY(gs_lane_begin(lane, lane->stream, error));
    GS_CUDA(gs_launch_gaps(&task->window->planes, search, lane->stream), "finding gaps", error);
    GS_TRY(gs_lane_end(lane, lane->stream, error));
    GS_TRY(gs_lane_copy(lane, task->pinned->data, device, fixed_bytes, error));
    return gs_lane_tally(lane, error);
}

static int by_start(const void *left, const void *right)
{
    const gpusieve_gap *a = left, *b = right;
    return (a->start > b->start) - (a->start < b->start);
}

static gpusieve_status add_findings(const gs_gaps *gaps, findings *found, uint32_t stretches,
                                    gs_result *result, gs_error *error)
{
    gs_gap_tally *tally = result->memory.data;
    memcpy(tally->counts, found->counts, sizeof tally->counts);
    memcpy(tally->starts, found->starts, sizeof tally->starts);
    gpusieve_gap *listed = (gpusieve_gap *)(found->ends + 2 * (size_t)stretches),
                 *end = listed + found->listed_count;
    qsort(listed, found->listed_count, sizeof *listed, by_start);

    uint64_t first = 0, last = 0;
    for (const uint64_t *ends = found->ends; ends < found->ends + 2 * (size_t)stretches;
         ends += 2) {
        if (ends[0] == 0)
            continue;
        if (first == 0)
            first = ends[0];
        else
            GS_TRY(gs_gaps_add(gaps, (gpusieve_gap){last, ends[0] - last}, result, error));
        last = ends[1];
        for (; listed < end && listed->start < last; listed++)
            GS_TRY(gs_gaps_add(gaps, *listed, result, error));
    }
    tally = result->memory.data; /* listing may have moved it */
    tally->first = first;
    tally->last = last;
    return GPUSIEVE_OK;
}

gpusieve_status gs_gpu_read_gaps(gs_gpu_task *task, gs_error *error)
{
    gs_gap_search search = search_for(task);
    size_t fixed_bytes = sizeof(findings) + 2 * sizeof(uint64_t) * search.stretches;
    size_t planned = gs_max(task->job->plan.piece_bytes, fixed_bytes) - fixed_bytes;
    GS_TRY(
        search_with(task, &search, fixed_bytes, (uint32_t)(planned / sizeof(gpusieve_gap)), error));
    uint32_t listed_count = ((const findings *)task->pinned->data)->listed_count;
    if (listed_count > search.listed_room)
        GS_TRY(search_with(task, &search, fixed_bytes, listed_count, error));
    GS_TRY(gs_lane_copy(task->lane, (char *)task->pinned->data + fixed_bytes, search.listed,
                        listed_count * sizeof(gpusieve_gap), error));
    return add_findings(task->job->query->answer, task->pinned->data, search.stretches,
                        task->result, error);
}
