#include "gpu/worker.h"

#include "core/clock.h"

gpusieve_status gs_gpu_worker_open(gs_gpu_worker *worker, gs_error *error)
{
    const int urgent = -1;
    worker->last_spot_check = gs_now();
    GS_CUDA(cudaStreamCreateWithPriority(&worker->stream, cudaStreamNonBlocking, urgent),
            "starting", error);
    GS_CUDA(cudaEventCreateWithFlags(&worker->began, cudaEventDefault), "starting", error);
    GS_CUDA(cudaEventCreateWithFlags(&worker->ended, cudaEventBlockingSync), "starting", error);
    return GPUSIEVE_OK;
}

void gs_gpu_worker_close(gs_gpu_worker *worker)
{
    gs_device_free(&worker->scratch);
    gs_device_free(&worker->device_chunk_starts);
    gs_buffer_free(&worker->chunk_starts);
    gs_device_free(&worker->device_spot_tile);
    gs_buffer_free(&worker->spot_tile);
    gs_buffer_free(&worker->spare);
    gs_buffer_free(&worker->classes);
    gs_device_free(&worker->device_classes);
    if (worker->ended)
        (void)cudaEventDestroy(worker->ended);
    if (worker->began)
        (void)cudaEventDestroy(worker->began);
    if (worker->stream)
        (void)cudaStreamDestroy(worker->stream);
    *worker = (gs_gpu_worker){0};
}

gpusieve_status gs_gpu_worker_copy(gs_gpu_worker *worker, void *to, const void *from, size_t bytes,
                                   gs_error *error)
{
    if (bytes == 0)
        return GPUSIEVE_OK;
    double began = gs_now();
    GS_CUDA(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, worker->stream), "copying", error);
    GS_CUDA(cudaStreamSynchronize(worker->stream), "copying", error);
    worker->transfer_seconds += gs_now() - began;
    return GPUSIEVE_OK;
}

gpusieve_status gs_gpu_worker_begin(gs_gpu_worker *worker, cudaStream_t stream, gs_error *error)
{
    return gs_cuda_status(cudaEventRecord(worker->began, stream), "timing", error);
}

gpusieve_status gs_gpu_worker_end(gs_gpu_worker *worker, cudaStream_t stream, gs_error *error)
{
    return gs_cuda_status(cudaEventRecord(worker->ended, stream), "timing", error);
}

gpusieve_status gs_gpu_worker_wait(gs_gpu_worker *worker, gs_error *error)
{
    GS_CUDA(cudaEventSynchronize(worker->ended), "sieving", error);
    return gs_gpu_worker_tally(worker, error);
}

gpusieve_status gs_gpu_worker_tally(gs_gpu_worker *worker, gs_error *error)
{
    float milliseconds = 0;
    GS_CUDA(cudaEventElapsedTime(&milliseconds, worker->began, worker->ended), "timing", error);
    worker->kernel_seconds += 1e-3 * milliseconds;
    return GPUSIEVE_OK;
}
