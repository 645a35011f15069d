#include "gpu/lane.h"

#include "core/clock.h"

gpusieve_status gs_lane_open(gs_lane *lane, gs_error *error)
{
    const int urgent = -1;
    lane->last_spot_check = gs_now();
    GS_CUDA(cudaStreamCreateWithPriority(&lane->stream, cudaStreamNonBlocking, urgent), "starting",
            error);
    GS_CUDA(cudaEventCreateWithFlags(&lane->began, cudaEventDefault), "starting", error);
    GS_CUDA(cudaEventCreateWithFlags(&lane->ended, cudaEventBlockingSync), "starting", error);
    return GPUSIEVE_OK;
}

void gs_lane_close(gs_lane *lane)
{
    gs_device_free(&lane->scratch);
    gs_device_free(&lane->device_chunk_starts);
    gs_buffer_free(&lane->chunk_starts);
    gs_device_free(&lane->device_spot_tile);
    gs_buffer_free(&lane->spot_tile);
    if (lane->ended)
        (void)cudaEventDestroy(lane->ended);
    if (lane->began)
        (void)cudaEventDestroy(lane->began);
    if (lane->stream)
        (void)cudaStreamDestroy(lane->stream);
    *lane = (gs_lane){0};
}

gpusieve_status gs_lane_copy(gs_lane *lane, void *to, const void *from, size_t bytes,
                             gs_error *error)
{
    if (bytes == 0)
        return GPUSIEVE_OK;
    double began = gs_now();
    GS_CUDA(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, lane->stream), "copying", error);
    GS_CUDA(cudaStreamSynchronize(lane->stream), "copying", error);
    lane->transfer_seconds += gs_now() - began;
    return GPUSIEVE_OK;
}

gpusieve_status gs_lane_begin(gs_lane *lane, cudaStream_t stream, gs_error *error)
{
    return gs_cuda_status(cudaEventRecord(lane->began, stream), "timing", error);
}

gpusieve_status gs_lane_end(gs_lane *lane, cudaStream_t stream, gs_error *error)
{
    return gs_cuda_status(cudaEventRecord(lane->ended, stream), "timing", error);
}

gpusieve_status gs_lane_wait(gs_lane *lane, gs_error *error)
{
    GS_CUDA(cudaEventSynchronize(lane->ended), "sieving", error);
    return gs_lane_tally(lane, error);
}

gpusieve_status gs_lane_tally(gs_lane *lane, gs_error *error)
{
    float milliseconds = 0;
    GS_CUDA(cudaEventElapsedTime(&milliseconds, lane->began, lane->ended), "timing", error);
    lane->kernel_seconds += 1e-3 * milliseconds;
    return GPUSIEVE_OK;
}
