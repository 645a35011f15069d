/* empty_cuda.c: opens the GPU and leaves, which is the least that any CUDA process costs. */
#include <cuda_runtime_api.h>
#include <stdio.h>

int main(void)
{
    cudaError_t status = cudaFree(NULL);
    if (status != cudaSuccess)
        fprintf(stderr, "%s\n", cudaGetErrorString(status));
    return status != cudaSuccess;
}
