/* reduce.c: counts and sums on the device. The lane's scratch holds the result, which starts as the
 * host's zeros, and then any cuts. */
#include "gpu/stages.h"
#include "query/count.h"

static gpusieve_status stage_result(gs_gpu_task *task, gs_error *error)
{
    const gs_result *result = task->result;
    GS_TRY(gs_device_reserve(&task->lane->scratch, 2 * result->size, error));
    return gs_lane_copy(task->lane, task->lane->scratch.data, result->memory.data, result->size,
                        error);
}

static gpusieve_status collect(gs_gpu_task *task, gs_error *error)
{
    return gs_lane_copy(task->lane, task->result->memory.data, task->lane->scratch.data,
                        task->result->size, error);
}

static gs_counting counting_of(const gs_gpu_task *task)
{
    uint64_t *counts = task->lane->scratch.data;
    uint32_t classes = gs_classes_of(task->job->query);
    size_t cells = task->result->size / sizeof *counts;
    return (gs_counting){counts + cells, cells / classes - 1, classes, counts};
}

static gpusieve_status stage_count(gs_gpu_task *task, gs_error *error)
{
    GS_TRY(stage_result(task, error));
    gs_bins bins = gs_bins_within(task->job->query->answer, task->result->piece);
    return gs_lane_copy(task->lane, (char *)task->lane->scratch.data + task->result->size,
                        bins.cuts, bins.cut_count * sizeof *bins.cuts, error);
}

static cudaError_t launch_count(gs_gpu_task *task, uint32_t first_class)
{
    (void)first_class;
    return gs_launch_count(&task->tiles, task->launch, counting_of(task));
}

static cudaError_t launch_sum(gs_gpu_task *task, uint32_t first_class)
{
    (void)first_class;
    return gs_launch_sum(&task->tiles, task->launch, task->lane->scratch.data);
}

const gs_gpu_stages gs_gpu_count_stages = {stage_count, launch_count, collect};
const gs_gpu_stages gs_gpu_sum_stages = {stage_result, launch_sum, collect};
