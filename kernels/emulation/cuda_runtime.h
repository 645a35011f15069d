// cuda_runtime.h: the CUDA C++ that the kernels use, for a host compiler. Only the tests use it;
// tests/emulation has the rest.
#pragma once

#include <cuda_runtime_api.h>

#include <algorithm>
#include <cstring>

#include "tests/emulation/block.h"

// One block runs at a time, and the kernels declare their shared memory outside functions.
#define __device__
#define __global__
#define __noinline__
#define __shared__
#define __constant__
#define __grid_constant__
#define __launch_bounds__(...)
#define __align__(bytes)

using std::max;
using std::min;

struct alignas(16) uint4 {
    uint32_t x, y, z, w;
};

template <class T> T __ldg(const T *address)
{
    return *address;
}

template <class T> T __ldcs(const T *address)
{
    return *address;
}

inline uint32_t __popc(uint32_t x)
{
    return (uint32_t)__builtin_popcount(x);
}

inline int __ffs(int x)
{
    return __builtin_ffs(x);
}

inline uint32_t __clz(uint32_t x)
{
    return x == 0 ? 32 : (uint32_t)__builtin_clz(x);
}

inline int __clzll(long long x)
{
    return x == 0 ? 64 : __builtin_clzll((uint64_t)x);
}

inline uint32_t __byte_perm(uint32_t low, uint32_t high, uint32_t selectors)
{
    uint32_t result = 0;
    for (uint32_t i = 0; i < 4; i++)
        result |= (uint32_t)(((uint64_t)high << 32 | low) >> 8 * (selectors >> 4 * i & 7) & 0xff)
                  << 8 * i;
    return result;
}

inline uint32_t __umulhi(uint32_t a, uint32_t b)
{
    return (uint32_t)((uint64_t)a * b >> 32);
}

inline uint32_t __funnelshift_lc(uint32_t low, uint32_t high, uint32_t shift)
{
    return (uint32_t)(((uint64_t)high << 32 | low) << min(shift, 32U) >> 32);
}

inline uint32_t __funnelshift_l(uint32_t low, uint32_t high, uint32_t shift)
{
    return __funnelshift_lc(low, high, shift % 32);
}

inline uint32_t __funnelshift_r(uint32_t low, uint32_t high, uint32_t shift)
{
    return (uint32_t)(((uint64_t)high << 32 | low) >> shift % 32);
}

inline uint32_t __float_as_uint(float x)
{
    uint32_t bits = 0;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

inline int __float2int_rn(float x)
{
    return (int)lrintf(x);
}

inline uint32_t __dp2a_lo(uint32_t halves, uint32_t bytes, uint32_t sum)
{
    return sum + (halves & 0xffff) * (bytes & 0xff) + (halves >> 16) * (bytes >> 8 & 0xff);
}

constexpr size_t EMULATED_TILE_ADDRESS = 1152;

inline size_t __cvta_generic_to_shared(const void *pointer)
{
    return ((uintptr_t)pointer - (uintptr_t)tile_words) + EMULATED_TILE_ADDRESS;
}

inline void *__cvta_shared_to_generic(size_t address)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr): other shared arrays lie on either side of the tile
    return (char *)((uintptr_t)tile_words + (uintptr_t)(int32_t)(address - EMULATED_TILE_ADDRESS));
}

template <class T, class Value> T atomicOr(T *address, Value value)
{
    T old = *address;
    *address = old | value;
    return old;
}

template <class T, class Value> T atomicAnd(T *address, Value value)
{
    T old = *address;
    *address = old & value;
    return old;
}

template <class T, class Value> T atomicAdd(T *address, Value value)
{
    T old = *address;
    *address = old + value;
    return old;
}

template <class T, class Value> T atomicMin(T *address, Value value)
{
    T old = *address;
    *address = min<T>(old, value);
    return old;
}

inline uint32_t atomicInc(uint32_t *address, uint32_t limit)
{
    uint32_t old = *address;
    *address = old >= limit ? 0 : old + 1;
    return old;
}

inline void __syncthreads()
{
    emulated_sync_threads();
}

template <class T> T __shfl_sync(uint32_t, T value, int lane)
{
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof value);
    memcpy(&value, emulated_exchange(bits) + (lane & 31), sizeof value);
    return value;
}

template <class T> T __shfl_xor_sync(uint32_t lanes, T value, int distance)
{
    return __shfl_sync(lanes, value, (int)threadIdx.x ^ distance);
}

template <class T> T __shfl_up_sync(uint32_t lanes, T value, uint32_t distance)
{
    const uint32_t lane = threadIdx.x % 32;
    return __shfl_sync(lanes, value, (int)(lane < distance ? lane : lane - distance));
}

inline uint32_t __ballot_sync(uint32_t, bool vote)
{
    const uint64_t *votes = emulated_exchange(vote);
    uint32_t ballot = 0;
    for (uint32_t lane = 0; lane < 32; lane++)
        ballot |= (uint32_t)votes[lane] << lane;
    return ballot;
}

inline void __syncwarp()
{
    emulated_exchange(0);
}

struct cudaLaunchConfig_t {
    dim3 gridDim, blockDim;
    size_t dynamicSmemBytes;
    cudaStream_t stream;
};

template <class Kernel, class... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config, Kernel kernel,
                               const Arguments &...arguments)
{
    if (config->blockDim.x > 1024 || config->gridDim.y > 65535 ||
        config->dynamicSmemBytes > emulated.shared_bytes)
        return cudaErrorInvalidValue;
    if (cudaError_t error = emulated_call())
        return error;
    auto run = [&] { kernel(arguments...); };
    emulated_grid(
        config->gridDim, config->blockDim.x, config->dynamicSmemBytes,
        [](void *closure) { (*static_cast<decltype(run) *>(closure))(); }, &run);
    return cudaSuccess;
}

struct cudaFuncAttributes {
    size_t sharedSizeBytes;
};

constexpr int cudaFuncAttributeMaxDynamicSharedMemorySize = 8;

template <class Kernel> cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, Kernel)
{
    attributes->sharedSizeBytes = 128;
    return emulated_call();
}

template <class Kernel> cudaError_t cudaFuncSetAttribute(Kernel, int, int)
{
    return emulated_call();
}

template <class T>
cudaError_t cudaMemcpyToSymbolAsync(T &symbol, const void *from, size_t bytes, size_t offset,
                                    int kind, cudaStream_t stream)
{
    if (offset + bytes > sizeof symbol)
        return cudaErrorInvalidValue;
    return cudaMemcpyAsync((char *)&symbol + offset, from, bytes, kind, stream);
}
