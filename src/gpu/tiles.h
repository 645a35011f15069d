/* tiles.h: a task, as the tiles of one launch. */
#pragma once

#include "gpu/task.h"

/* Fill in all of task->tiles but its device pointers, buckets and pattern, for as many of the
 * task's classes as one launch takes. The task needs the device's first `prime_count` primes. */
void gs_tiles_describe(gs_gpu_task *task, uint32_t prime_count);

/* Whether those tiles may take their sparse primes from the packed table. */
bool gs_tiles_suit_packing(const gs_gpu_task *task);
