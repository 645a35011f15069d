/* count.c: counting on the device. The lane's scratch holds the piece's counts, then its cuts. */
#include "query/count.h"

#include "gpu/stages.h"

static gpusieve_status stage(gs_gpu_task *task, gs_error *error)
{
    gs_bins bins = gs_bins_within(task->job->query->answer, task->result->piece);
    GS_TRY(gs_device_reserve(&task->lane->scratch, 2 * task->result->size, error));
    uint64_t *counts = task->lane->scratch.data;
    GS_TRY(gs_lane_copy(task->lane, counts, task->result->memory.data, task->result->size, error));
    return gs_lane_copy(task->lane, counts + bins.cut_count + 1, bins.cuts,
                        bins.cut_count * sizeof *bins.cuts, error);
}

static cudaError_t launch(gs_gpu_task *task, uint32_t first_class)
{
    (void)first_class;
    uint64_t *counts = task->lane->scratch.data;
    size_t bins = task->result->size / sizeof *counts;
    return gs_launch_count(&task->tiles, task->launch, counts + bins, bins - 1, counts);
}

static gpusieve_status collect(gs_gpu_task *task, gs_error *error)
{
    return gs_lane_copy(task->lane, task->result->memory.data, task->lane->scratch.data,
                        task->result->size, error);
}

const gs_gpu_stages gs_gpu_count_stages = {stage, launch, collect};
