/* reducer.h: the device's side of a gs_reducer, in the three stages of a task. */
#ifndef GS_GPU_REDUCER_H
#define GS_GPU_REDUCER_H

#include "gpu/lane.h"
#include "kernels/kernels.h"
#include "query/query.h"

typedef struct {
    const gs_query *query;
    gs_result *result; /* begun */
    gs_lane *lane;
    gs_tiles tiles;
    gs_launch launch;
} gs_gpu_task;

typedef struct {
    /* Make the lane's buffers ready. */
    gpusieve_status (*stage)(gs_gpu_task *task, gs_error *error);
    /* Queue the kernels, without waiting: the other workers are held up meanwhile. */
    cudaError_t (*launch)(gs_gpu_task *task);
    /* The kernels are done: fill the result. */
    gpusieve_status (*collect)(gs_gpu_task *task, gs_error *error);
} gs_gpu_reducer;

extern const gs_gpu_reducer gs_gpu_count_reducer;

#endif
