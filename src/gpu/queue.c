#include "gpu/queue.h"

#include <string.h>

enum {
    COUNTERS = GS_MOST_MEMBERS + 4, /* one for each pass, and for what goes into the first */
    LEAST_ROOM = 64
};

static bool is_added_on_device(const gs_gpu_task *task)
{
    return !task->run->plan.collects && gs_gpu_question_of(task->run->query).launch_on_queue;
}

/* The worker's scratch has any result, then the counters, and two lists that the passes take turns
 * with. */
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
    const size_t result_bytes = is_added_on_device(task) ? task->result->bytes.size : 0;
    GS_TRY(gs_device_reserve(
        &worker->scratch,
        result_bytes + COUNTERS * sizeof(uint32_t) + (size_t)room * GS_QUEUED_BYTES, error));
    GS_TRY(gs_gpu_worker_copy(worker, worker->scratch.data, task->result->bytes.memory.data,
                              result_bytes, error));
    uint32_t *counters = (uint32_t *)((char *)worker->scratch.data + result_bytes);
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
    gs_queued_tuplets tuplets = {.high = (uint64_t)(task->dealt->piece.lo >> 64),
                                 .partners = query->selector.partners,
                                 .proves = task->run->plan.proves};
    memcpy(tuplets.forms, gs_pattern_of(&query->selector, task->place.pattern)->forms,
           sizeof tuplets.forms);
    const uint64_t threads = gs_min(task->survivors.room, (uint64_t)GS_TESTERS_PER_MULTIPROCESSOR *
                                                              task->multiprocessors);
    const gs_launch launch = {(uint32_t)gs_divide_up(threads, GS_QUEUE_BLOCK), GS_QUEUE_BLOCK,
                              stream, 1};
    const uint32_t passes = passes_of(task);
    for (uint32_t pass = 0; pass < passes; pass++)
        GS_CUDA(gs_launch_queue_test(&tuplets, launch, pass, list_after(task, pass),
                                     list_after(task, pass + 1)),
                "testing", error);
    if (is_added_on_device(task))
        GS_CUDA(gs_gpu_question_of(query).launch_on_queue(task, &tuplets, list_after(task, passes),
                                                          launch),
                "adding up", error);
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
    if (is_added_on_device(task))
        return gs_gpu_worker_copy(task->worker, task->result->bytes.memory.data,
                                  task->worker->scratch.data, task->result->bytes.size, error);
    if (bytes > task->pinned->capacity) /* pinning is slow */
        GS_TRY(gs_device_reserve(task->pinned, 2 * bytes, error));
    GS_TRY(gs_gpu_worker_copy(task->worker, task->pinned->data,
                              list_after(task, passes_of(task)).places, bytes, error));
    const gs_query *query = task->run->query;
    return task->run->plan.collects
               ? gs_write(&task->result->bytes, task->pinned->data, bytes, error)
               : query->question->add_primes(query, task->pinned->data, count, task->result, error);
}
