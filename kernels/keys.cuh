// keys.cuh: each base prime's key for the wheel in use. See core/first_hit.h.
#pragma once

#include "core/first_hit.h"
#include "kernels/launch.cuh"

__global__ void make_keys(const uint32_t *primes, uint32_t *keys, uint32_t count, uint64_t step)
{
    uint32_t i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        keys[i] = gs_hit_key(primes[i], step);
}

cudaError_t gs_launch_keys(const uint32_t *primes, uint32_t *keys, uint32_t count, uint64_t step,
                           cudaStream_t stream)
{
    constexpr uint32_t threads = 256;
    return launch_kernel(make_keys, {(count + threads - 1) / threads, threads, stream, 1}, 0,
                         primes, keys, count, step);
}
