/* list.c: a READ task of the list reducer. */
#include "gpu/engine.h"
#include "gpu/read.h"
#include "gpu/window.h"
#include "io/text.h"

static gpusieve_status queue(gs_gpu_task *task, const gs_listing *listing, cudaStream_t stream,
                             gs_error *error)
{
    GS_TRY(gs_lane_begin(task->lane, stream, error));
    GS_CUDA(gs_launch_list(&task->window->planes, listing, stream), "listing", error);
    return gs_lane_end(task->lane, stream, error);
}

static gpusieve_status list_to_host(gs_gpu_task *task, gs_listing listing, gs_error *error)
{
    const gs_list *list = task->job->query->answer;
    listing.digits = list->as_text ? gs_digits(task->dealt->piece.lo) : 0;
    size_t size = listing.most_primes * (list->as_text ? listing.digits + 1 : sizeof(uint64_t));

    /* Pinning is slow, so a buffer that has to grow goes straight to the size of a full piece. */
    if (size > task->pinned->capacity)
        GS_TRY(gs_pinned_reserve(task->pinned, gs_max(size + size / 8, task->job->plan.piece_bytes),
                                 error));
    GS_TRY(gs_device_reserve(&task->lane->scratch, size, error));
    listing.output = task->lane->scratch.data;
    GS_TRY(queue(task, &listing, task->lane->stream, error));
    GS_TRY(gs_lane_copy(task->lane, task->pinned->data, listing.output, size, error));
    task->result->elsewhere = task->pinned->data;
    task->result->size = size;
    return gs_lane_tally(task->lane, error);
}

/* There is one worker, so the pieces come in order. */
static gpusieve_status list_on_device(gs_gpu_task *task, gs_listing listing, gs_error *error)
{
    gs_device_list *list = task->job->query->answer;
    uint32_t offered = listing.most_primes;
    listing.most_primes = (uint32_t)gs_min(offered, list->capacity - list->count);
    if (listing.most_primes > 0) {
        listing.output = list->values + list->count;
        GS_TRY(queue(task, &listing, list->stream, error));
        GS_CUDA(cudaStreamSynchronize(list->stream), "listing", error);
        list->count += listing.most_primes;
        GS_TRY(gs_lane_tally(task->lane, error));
    }
    return listing.most_primes < offered ? GS_BUFFER_FULL(error) : GPUSIEVE_OK;
}

gpusieve_status gs_gpu_read_list(gs_gpu_task *task, gs_error *error)
{
    gs_segments segments = gs_device_window_segments(task->window, task->dealt->piece);
    const uint32_t *ranks = (const uint32_t *)task->window->ranks.data + segments.first;
    gs_listing listing = {.first_segment = segments.first,
                          .segments = segments.count,
                          .ranks = task->window->device_ranks.data,
                          .most_primes = ranks[segments.count] - ranks[0]};
    if (listing.most_primes == 0)
        return GPUSIEVE_OK;
    return task->job->query->stays_on_device ? list_on_device(task, listing, error)
                                             : list_to_host(task, listing, error);
}
