#include "gpu/lane.h"

#include "core/clock.h"

gpusieve_status gs_lane_open(gs_lane *lane, gs_error *error)
{
    GS_CUDA(cudaStreamCreateWithFlags(&lane->copies, cudaStreamNonBlocking), "starting", error);
    GS_CUDA(cudaEventCreateWithFlags(&lane->began, cudaEventDefault), "starting", error);
    GS_CUDA(cudaEventCreateWithFlags(&lane->ended, cudaEventBlockingSync), "starting", error);
    return GPUSIEVE_OK;
}

void gs_lane_close(gs_lane *lane)
{
    gs_device_free(&lane->scratch);
    if (lane->ended)
        (void)cudaEventDestroy(lane->ended);
    if (lane->began)
        (void)cudaEventDestroy(lane->began);
    if (lane->copies)
        (void)cudaStreamDestroy(lane->copies);
    *lane = (gs_lane){0};
}

gpusieve_status gs_lane_copy(gs_lane *lane, void *to, const void *from, size_t bytes,
                             gs_error *error)
{
    if (bytes == 0)
        return GPUSIEVE_OK;
    double began = gs_now();
    GS_CUDA(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, lane->copies), "copying", error);
    GS_CUDA(cudaStreamSynchronize(lane->copies), "copying", error);
    lane->transfer_seconds += gs_now() - began;
    return GPUSIEVE_OK;
}

gpusieve_status gs_lane_wait(gs_lane *lane, gs_error *error)
{
    float milliseconds = 0;
    GS_CUDA(cudaEventSynchronize(lane->ended), "sieving", error);
    GS_CUDA(cudaEventElapsedTime(&milliseconds, lane->began, lane->ended), "timing", error);
    lane->kernel_seconds += 1e-3 * milliseconds;
    return GPUSIEVE_OK;
}
