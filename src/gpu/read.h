/* read.h: READ tasks on the device. A piece starts and ends with a segment, or with its window. */
#ifndef GS_GPU_READ_H
#define GS_GPU_READ_H

#include "gpu/stages.h"

gpusieve_status gs_gpu_read_list(gs_gpu_task *task, gs_error *error);
gpusieve_status gs_gpu_read_gaps(gs_gpu_task *task, gs_error *error);

#endif
