/* queue.h: a task whose survivors go to a list on the device, and are tested there. Those that pass
 * are added up there too, or else come back. */
#pragma once

#include "gpu/task.h"

/* Set task->survivors, with at least this much room, and whatever the plan expects to need. */
gpusieve_status gs_gpu_queue_open(gs_gpu_task *task, uint32_t room, gs_error *error);

gs_tiles_launcher gs_gpu_queue_tiles;

/* Once the survivors are on their way. */
gpusieve_status gs_gpu_queue_test(const gs_gpu_task *task, cudaStream_t stream, gs_error *error);

/* Once the kernels are done, add what has passed to the result. If the list was too short, nothing
 * is added, and *needed is the room for another try; otherwise it is 0. */
gpusieve_status gs_gpu_queue_close(gs_gpu_task *task, uint32_t *needed, gs_error *error);
