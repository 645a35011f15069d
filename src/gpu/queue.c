#include "gpu/queue.h"

#include <string.h>

enum {
    COUNTERS = GS_MOST_MEMBERS + 4, /* one for each pass, and for what goes into the first */
    LEAST_ROOM = 64
};

/* The counters come first in the worker's scratch, and the passes take turns with two lists. */
static gs_places list_after(const gs_gpu_task *task, uint32_t passes)
{
    const gs_places first = task->survivors;
    return (gs_places){first.places + (size_t)(passes % 2) * first.room, first.count + passes,
                       first.room};
}

static uint32_t passes_of(const gs_gpu_task *task)
{
    const gs_run *run = task->run;
    return gs_leaves_composites(&run->plan, run->query, task->dealt->piece.hi)
               ? run->query->selector.partners + 2
               : 0;
}

gpusieve_status gs_gpu_queue_open(gs_gpu_task *task, uint32_t room, gs_error *error)
{
    uint32_t percent = task->run->settings->bin_percent ? task->run->settings->bin_percent : 100;
    room = (uint32_t)gs_max(
        room, gs_max(task->plan->piece_bytes / GS_QUEUED_BYTES * percent / 100, LEAST_ROOM));
    gs_gpu_worker *worker = task->worker;
    GS_TRY(gs_device_reserve(&worker->scratch,
                             COUNTERS * sizeof(uint32_t) + (size_t)room * GS_QUEUED_BYTES, error));
    uint32_t *counters = worker->scratch.data;
    task->survivors = (gs_places){(uint64_t *)(counters + COUNTERS), counters, room};
    return gs_gpu_worker_copy(worker, counters, (uint32_t[COUNTERS]){0},
                              COUNTERS * sizeof *counters, error);
}

cudaError_t gs_gpu_queue_tiles(gs_gpu_task *task, uint32_t first_class)
{
    (void)first_class;
    return gs_launch_queue(&task->tiles, task->launch, task->survivors);
}

gpusieve_status gs_gpu_queue_test(const gs_gpu_task *task, cudaStream_t stream, gs_error *error)
{
    const gs_query *query = task->run->query;
    gs_queue_tests tests = {
        .high = (uint64_t)(task->dealt->piece.lo >> 64),
        .partners = query->selector.partners,
        .threads = (uint32_t)gs_min(task->survivors.room, (uint64_t)GS_TESTERS_PER_MULTIPROCESSOR *
                                                              task->multiprocessors),
        .proves = query->proves || task->run->plan.proves};
    memcpy(tests.forms, gs_pattern_of(&query->selector, task->place.pattern)->forms,
           sizeof tests.forms);
    for (uint32_t pass = 0; pass < passes_of(task); pass++)
        GS_CUDA(gs_launch_queue_test(&tests, pass, list_after(task, pass),
                                     list_after(task, pass + 1), stream),
                "testing", error);
    return GPUSIEVE_OK;
}

gpusieve_status gs_gpu_queue_close(gs_gpu_task *task, uint32_t *needed, gs_error *error)
{
    uint32_t counters[COUNTERS];
    GS_TRY(
        gs_gpu_worker_copy(task->worker, counters, task->survivors.count, sizeof counters, error));
    *needed = counters[0] > task->survivors.room ? counters[0] : 0;
    const size_t count = counters[passes_of(task)], bytes = count * sizeof(uint64_t);
    if (*needed > 0 || count == 0)
        return GPUSIEVE_OK;
    if (bytes > task->pinned->capacity) /* pinning is slow */
        GS_TRY(gs_device_reserve(task->pinned, 2 * bytes, error));
    GS_TRY(gs_gpu_worker_copy(task->worker, task->pinned->data,
                              list_after(task, passes_of(task)).places, bytes, error));
    const gs_query *query = task->run->query;
    return task->run->plan.collects
               ? gs_write(&task->result->bytes, task->pinned->data, bytes, error)
               : query->question->add_primes(query, task->pinned->data, count, task->result, error);
}
