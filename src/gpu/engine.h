/* engine.h: the GPU engine. No function here changes the calling thread's CUDA device. */
#ifndef GS_GPU_ENGINE_H
#define GS_GPU_ENGINE_H

#include "run/engine.h"

/* Open a device, and tell its shape. ERR_NO_GPU says why it cannot be used. */
gpusieve_status gs_gpu_engine_create(uint32_t device, gs_engine **engine, gs_gpu_shape *shape,
                                     gs_error *error);

/* Fill `gpus` with one gpusieve_gpu a device. ERR_NO_GPU says why there is none. */
gpusieve_status gs_gpu_list(gs_buffer *gpus, uint32_t *count, gs_error *error);

#endif
