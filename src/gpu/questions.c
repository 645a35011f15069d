/* questions.c: the kernels of each question. One that has none is right all the same. */
#include "gpu/task.h"
#include "query/count.h"

static gs_counting counting_of(const gs_gpu_task *task)
{
    gs_bins bins =
        gs_bins_at(task->worker->scratch.data, task->result->bytes.size, task->run->query->classes);
    return (gs_counting){bins.cuts, bins.cut_count, bins.classes, bins.counts};
}

static cudaError_t count_tiles(gs_gpu_task *task, uint32_t first_class)
{
    (void)first_class;
    return gs_launch_count(&task->tiles, task->launch, counting_of(task));
}

static cudaError_t count_queue(const gs_gpu_task *task, const gs_queued_tuplets *tuplets,
                               gs_places queue, gs_launch launch)
{
    (void)tuplets;
    return gs_launch_queue_count(queue, launch, counting_of(task));
}

static cudaError_t sum_tiles(gs_gpu_task *task, uint32_t first_class)
{
    (void)first_class;
    return gs_launch_sum(&task->tiles, task->launch, task->worker->scratch.data);
}

static cudaError_t sum_queue(const gs_gpu_task *task, const gs_queued_tuplets *tuplets,
                             gs_places queue, gs_launch launch)
{
    return gs_launch_queue_sum(tuplets, queue, launch, task->worker->scratch.data);
}

static bool is_log(const gs_gpu_task *task)
{
    return task->run->query->job.question == GPUSIEVE_SUM_OF_LOGS;
}

static cudaError_t sum_tile_terms(gs_gpu_task *task, uint32_t first_class)
{
    (void)first_class;
    return gs_launch_real_sum(&task->tiles, task->launch, is_log(task), task->worker->scratch.data);
}

static cudaError_t sum_queue_terms(const gs_gpu_task *task, const gs_queued_tuplets *tuplets,
                                   gs_places queue, gs_launch launch)
{
    return gs_launch_queue_real_sum(tuplets, queue, launch, is_log(task),
                                    task->worker->scratch.data);
}

gs_gpu_question gs_gpu_question_of(const gs_query *query)
{
    switch (query->question->kind) {
    case GPUSIEVE_COUNT:
    case GPUSIEVE_STEPS:
        return (gs_gpu_question){.launch = count_tiles, .launch_on_queue = count_queue};
    case GPUSIEVE_SUM:
        return (gs_gpu_question){.launch = sum_tiles, .launch_on_queue = sum_queue};
    case GPUSIEVE_SUM_OF_RECIPROCALS:
    case GPUSIEVE_SUM_OF_LOGS:
        return (gs_gpu_question){.launch = sum_tile_terms, .launch_on_queue = sum_queue_terms};
    case GPUSIEVE_LIST:
        return (gs_gpu_question){.read = gs_gpu_read_list, .needs_ranks = true};
    case GPUSIEVE_GAPS:
    case GPUSIEVE_GAP_SEARCH:
        return (gs_gpu_question){.read = gs_gpu_read_gaps};
    default:
        return (gs_gpu_question){
            .read = gs_gpu_read_for_host, .needs_ranks = true, .lists_for_host = true};
    }
}
