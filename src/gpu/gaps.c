/* gaps.c: a READ task for gaps. The device tallies the common gaps and lists the rest;
 * the host adds those, and the gaps between the warps' shares, in order. */
#include "query/gaps.h"

#include "core/radix.h"
#include "gpu/window.h"

enum {
    SHARES_PER_MULTIPROCESSOR = 48,
    LONGEST_SHARE_ROWS = 8192, /* so that places stay below 2^31 */
    SEGMENT_ROWS = GS_SEGMENT_WORDS / GS_WARP
};

/* In the worker's scratch, and then in the task's pinned memory. */
typedef struct {
    gs_gap_tally tally;
    uint32_t listed_count, padding;
    uint64_t rest[]; /* the far starts, the far counts, the shares' ends, and the listed gaps */
} findings;

static uint64_t *ends_in(findings *found, const gs_gap_search *search)
{
    return found->rest + 2 * (size_t)search->far_sizes;
}

static gs_gap_search search_for(const gs_gpu_task *task)
{
    const gs_gap_limits *gaps = gs_gap_limits_of(task->run->query);
    const gs_wheel *wheel = task->run->wheel;
    gs_segments segments = gs_device_window_segments(task->window, task->dealt->piece);
    gs_gap_search search = {.first_segment = segments.first,
                            .rows = segments.count * SEGMENT_ROWS,
                            .unit = gaps->unit,
                            .step_units = (uint32_t)(wheel->size.step / gaps->unit),
                            .far_sizes = gs_gpu_far_sizes(task->run->query, task->dealt->piece)};
    search.listed_from =
        (uint32_t)gs_min(gs_divide_up(task->run->query->listed_from, gaps->unit),
                         gaps->table_length ? GS_TALLIED_GAPS + search.far_sizes : UINT32_MAX);
    search.rare_from = (uint32_t)gs_min(gaps->seen_below, search.listed_from);
    search.share_rows = (uint32_t)gs_min(
        gs_divide_up(search.rows, (uint64_t)SHARES_PER_MULTIPROCESSOR * task->multiprocessors),
        LONGEST_SHARE_ROWS);
    search.shares = (uint32_t)gs_divide_up(segments.count, search.share_rows) * SEGMENT_ROWS;
    for (size_t c = 0; c < wheel->size.class_count; c++)
        search.class_units[c / 4] |=
            (uint32_t)((wheel->classes[c] - wheel->classes[0]) / gaps->unit) << 8 * (c % 4);
    return search;
}

/* Run the kernel with room for `room` listed gaps, and fetch all but those. */
static gpusieve_status search_with(gs_gpu_task *task, gs_gap_search *search, size_t fixed_bytes,
                                   uint32_t room, gs_error *error)
{
    gs_gpu_worker *worker = task->worker;
    GS_TRY(gs_gpu_reserve_result(task, fixed_bytes + room * sizeof(gpusieve_gap), error));

    findings *device = worker->scratch.data;
    search->starts = device->tally.starts;
    search->counts = device->tally.counts;
    search->listed_count = &device->listed_count;
    search->far_starts = device->rest;
    search->far_counts = device->rest + search->far_sizes;
    search->ends = ends_in(device, search);
    search->listed = search->ends + 2 * (size_t)search->shares;
    search->listed_room = room;
    GS_CUDA(cudaMemsetAsync(device, 0, fixed_bytes, worker->stream), "clearing", error);
    GS_CUDA(cudaMemsetAsync(search->starts, 0xff, sizeof device->tally.starts, worker->stream),
            "clearing", error);
    if (search->far_sizes > 0)
        GS_CUDA(cudaMemsetAsync(search->far_starts, 0xff, search->far_sizes * sizeof(uint64_t),
                                worker->stream),
                "clearing", error);
    GS_TRY(gs_gpu_worker_begin(worker, worker->stream, error));
    GS_CUDA(gs_launch_gaps(&task->window->planes, search, worker->stream), "finding gaps", error);
    GS_TRY(gs_gpu_worker_end(worker, worker->stream, error));
    GS_TRY(gs_gpu_worker_copy(worker, task->pinned->data, device, fixed_bytes, error));
    return gs_gpu_worker_tally(worker, error);
}

static gpusieve_status add_findings(gs_gpu_task *task, const gs_gap_search *search, gs_error *error)
{
    const gs_query *query = task->run->query;
    const gs_range piece = task->dealt->piece;
    findings *found = task->pinned->data;
    gs_result *result = task->result;
    gs_gap_result *whole = result->bytes.memory.data;
    whole->tally = found->tally;
    whole->far_sizes = search->far_sizes;
    GS_TRY(
        gs_write(&result->bytes, found->rest, 2 * sizeof *found->rest * search->far_sizes, error));
    uint64_t *ends = ends_in(found, search), *past_ends = ends + 2 * (size_t)search->shares;
    gpusieve_gap *listed = (gpusieve_gap *)past_ends, *end = listed + found->listed_count;
    if (!gs_buffer_reserve(&task->worker->spare, found->listed_count * sizeof *listed))
        return GS_OUT_OF_MEMORY(error, "the gaps");
    gs_sort_spread((uint64_t *)listed, found->listed_count, sizeof *listed / sizeof listed->start,
                   (uint64_t)piece.lo, (uint64_t)(piece.hi - piece.lo), task->worker->spare.data);

    uint64_t first = 0, last = 0;
    for (; ends < past_ends; ends += 2) {
        if (ends[0] == 0)
            continue;
        if (first == 0)
            first = ends[0];
        else
            GS_TRY(gs_gaps_add(query, (gpusieve_gap){last, ends[0] - last}, result, error));
        last = ends[1];
        for (; listed < end && listed->start < last; listed++)
            GS_TRY(gs_gaps_add(query, *listed, result, error));
    }
    whole = result->bytes.memory.data; /* listing may have moved it */
    whole->has_any = first != 0;
    whole->first = first;
    whole->last = last;
    return GPUSIEVE_OK;
}

gpusieve_status gs_gpu_read_gaps(gs_gpu_task *task, gs_error *error)
{
    gs_gap_search search = search_for(task);
    size_t fixed_bytes =
        sizeof(findings) + 2 * sizeof(uint64_t) * ((size_t)search.far_sizes + search.shares);
    size_t planned = gs_max(task->plan->piece_bytes, fixed_bytes) - fixed_bytes;
    GS_TRY(
        search_with(task, &search, fixed_bytes, (uint32_t)(planned / sizeof(gpusieve_gap)), error));
    uint32_t listed_count = ((const findings *)task->pinned->data)->listed_count;
    if (listed_count > search.listed_room)
        GS_TRY(search_with(task, &search, fixed_bytes, listed_count, error));
    GS_TRY(gs_gpu_worker_copy(task->worker, (char *)task->pinned->data + fixed_bytes, search.listed,
                              listed_count * sizeof(gpusieve_gap), error));
    return add_findings(task, &search, error);
}
