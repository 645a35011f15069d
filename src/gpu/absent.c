/* absent.c: stands in for the GPU engine in a build without nvcc. */
#include "gpu/engine.h"

static gpusieve_status absent(gs_error *error)
{
    return GS_FAIL(error, GPUSIEVE_ERR_NO_GPU,
                   "this build has no GPU engine: install the CUDA Toolkit and build again");
}

gpusieve_status gs_gpu_engine_create(uint32_t device, gs_engine **engine, gs_error *error)
{
    (void)device, (void)engine;
    return absent(error);
}

gpusieve_status gs_gpu_engine_shape(gs_engine *engine, uint64_t memory_cap, gs_gpu_shape *shape,
                                    gs_error *error)
{
    (void)engine, (void)memory_cap, (void)shape;
    return absent(error);
}

gpusieve_status gs_gpu_list(gs_buffer *gpus, uint32_t *count, gs_error *error)
{
    (void)gpus;
    *count = 0;
    return absent(error);
}

gpusieve_status gs_device_list_begin(gs_device_list *list, gs_query *query, gs_error *error)
{
    (void)list, (void)query;
    return absent(error);
}

gpusieve_status gs_device_array_create(uint32_t device, size_t length, uint64_t **values,
                                       gs_error *error)
{
    (void)device, (void)length, (void)values;
    return absent(error);
}

void gs_device_array_free(uint32_t device,
                          uint64_t *values) /* NOLINT(readability-non-const-parameter) */
{
    (void)device, (void)values;
}
