// module.cu: all kernels in one module, so that they share one copy of the constant primes.
#include "kernels/count.cuh"
#include "kernels/fill.cuh"
#include "kernels/formula/b.cuh"
#include "kernels/formula/easy.cuh"
#include "kernels/formula/factors.cuh"
#include "kernels/formula/hard.cuh"
#include "kernels/formula/rows.cuh"
#include "kernels/gap_walk.cuh"
#include "kernels/gaps.cuh"
#include "kernels/keys.cuh"
#include "kernels/list.cuh"
#include "kernels/queue.cuh"
#include "kernels/queue_totals.cuh"
#include "kernels/real_sums.cuh"
#include "kernels/register_tiles.cuh"
#include "kernels/scatter.cuh"
#include "kernels/sum.cuh"

cudaError_t gs_kernels_open(uint32_t shared_bytes, uint32_t *tile_bytes)
{
    cudaFuncAttributes attributes{};
    cudaError_t error = cudaFuncGetAttributes(&attributes, count_tiles<true>);
    *tile_bytes = shared_bytes - (uint32_t)attributes.sharedSizeBytes;
    const auto allow = [&](auto kernel) {
        if (error == cudaSuccess)
            error = cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                         (int)*tile_bytes);
    };
    allow(count_tiles<true>), allow(count_tiles<false>);
    allow(count_one_by_one<true>), allow(count_one_by_one<false>);
    allow(sum_tiles<true>), allow(sum_tiles<false>);
    allow(sum_terms<false, true>), allow(sum_terms<false, false>);
    allow(sum_terms<true, true>), allow(sum_terms<true, false>);
    allow(fill_planes<true>), allow(fill_planes<false>);
    allow(queue_survivors<true>), allow(queue_survivors<false>);
    allow(stamp_in_registers);
    allow(scatter_hits);
    allow(scatter_large_hits);
    return error;
}

cudaError_t gs_set_constant_primes(const uint32_t *primes, uint32_t count, cudaStream_t stream)
{
    return cudaMemcpyToSymbolAsync(constant_primes, primes, count * sizeof *primes, 0,
                                   cudaMemcpyDeviceToDevice, stream);
}
