#include "gpu/cuda.h"

#include <pthread.h>
#include <string.h>

gpusieve_status gs_cuda_status(cudaError_t result, const char *doing, gs_error *error)
{
    if (result == cudaSuccess)
        return GPUSIEVE_OK;
    if (result == cudaErrorMemoryAllocation)
        return GS_FAIL(error, GPUSIEVE_ERR_MEMORY, "the GPU ran out of memory while %s", doing);
    return GS_FAIL(error, GPUSIEVE_ERR_DEVICE, "the GPU failed while %s: %s", doing,
                   cudaGetErrorString(result));
}

typedef struct {
    gpusieve_status (*function)(void *argument, gs_error *error);
    void *argument;
    gs_error *error;
    gpusieve_status status;
} call;

static void *make_call(void *argument)
{
    call *self = argument;
    self->status = self->function(self->argument, self->error);
    return NULL;
}

gpusieve_status gs_call_aside(gpusieve_status (*function)(void *argument, gs_error *error),
                              void *argument, gs_error *error)
{
    call aside = {function, argument, error, GPUSIEVE_OK};
    pthread_t thread;
    int refusal = pthread_create(&thread, NULL, make_call, &aside);
    if (refusal)
        return GS_FAIL(error, GPUSIEVE_ERR_SYSTEM, "cannot start a thread: %s", strerror(refusal));
    pthread_join(thread, NULL);
    return aside.status;
}

gpusieve_status gs_device_reserve(gs_device_buffer *buffer, size_t bytes, gs_error *error)
{
    if (bytes <= buffer->capacity)
        return GPUSIEVE_OK;
    gs_device_free(buffer);
    void *data = NULL;
    cudaError_t result = cudaMalloc(&data, bytes);
    if (result == cudaErrorMemoryAllocation)
        return GS_FAIL(error, GPUSIEVE_ERR_MEMORY,
                       "the GPU is out of memory: it has no room for %zu MiB more",
                       (bytes >> 20) + 1);
    GS_CUDA(result, "allocating memory", error);
    *buffer = (gs_device_buffer){data, bytes};
    return GPUSIEVE_OK;
}

void gs_device_free(gs_device_buffer *buffer)
{
    if (buffer->data)
        (void)cudaFree(buffer->data); /* fails only on a dead device, which the next call reports */
    *buffer = (gs_device_buffer){0};
}

gpusieve_status gs_pinned_reserve(gs_device_buffer *buffer, size_t bytes, gs_error *error)
{
    if (bytes <= buffer->capacity)
        return GPUSIEVE_OK;
    gs_pinned_free(buffer);
    void *data = NULL;
    cudaError_t result = cudaMallocHost(&data, bytes);
    if (result == cudaErrorMemoryAllocation)
        return GS_OUT_OF_MEMORY(error, "pinned host buffers");
    GS_CUDA(result, "pinning host memory", error);
    *buffer = (gs_device_buffer){data, bytes};
    return GPUSIEVE_OK;
}

void gs_pinned_free(gs_device_buffer *buffer)
{
    if (buffer->data)
        (void)cudaFreeHost(buffer->data);
    *buffer = (gs_device_buffer){0};
}
