/* device.h: finding a GPU, and saying why there is none. */
#ifndef GS_GPU_DEVICE_H
#define GS_GPU_DEVICE_H

#include "gpu/cuda.h"
#include "gpu/engine.h"

/* Make `device` the calling thread's, and check that the kernels run on it. */
gpusieve_status gs_device_open(uint32_t device, gpusieve_gpu *gpu, gs_gpu_shape *shape,
                               gs_error *error);

#endif
