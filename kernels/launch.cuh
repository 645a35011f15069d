// launch.cuh: the one way that a kernel is queued.
#pragma once

#include <cuda_runtime.h>

#include "kernels/kernels.h"

template <class... Parameters, class... Arguments>
cudaError_t launch_kernel(void (*kernel)(Parameters...), gs_launch launch, size_t shared_bytes,
                          const Arguments &...arguments)
{
    if (launch.blocks == 0)
        return cudaSuccess; // CUDA rejects an empty grid
    if (launch.threads % GS_WARP != 0)
        return cudaErrorInvalidValue; // the kernels need whole warps

    cudaLaunchConfig_t config{};
    config.gridDim.x = launch.blocks;
    config.blockDim.x = launch.threads;
    config.gridDim.y = launch.layers;
    config.gridDim.z = config.blockDim.y = config.blockDim.z = 1;
    config.dynamicSmemBytes = shared_bytes;
    config.stream = launch.stream;
    return cudaLaunchKernelEx(&config, kernel, arguments...);
}
