// places.cuh: a list that any thread may add to.
#pragma once

#include <cuda_runtime.h>

#include "kernels/kernels.h"

// The compiler pools the additions of a warp.
__device__ inline void append(const gs_places &list, uint64_t place)
{
    if (const uint32_t index = atomicAdd(list.count, 1U); index < list.room)
        list.places[index] = place;
}

// Shares a finished list among all threads of the grid.
template <class Visit> __device__ inline void for_each_place(const gs_places &list, Visit visit)
{
    const uint32_t count = min(*list.count, list.room);
    for (uint32_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
        visit(list.places[i]);
}
