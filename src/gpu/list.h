/* list.h: the device's side of the list reducer. */
#ifndef GS_GPU_LIST_H
#define GS_GPU_LIST_H

#include "gpu/stages.h"

/* Do a READ task. Its piece starts and ends with a segment, or with its window. */
gpusieve_status gs_gpu_read_list(gs_gpu_task *task, gs_error *error);

#endif
