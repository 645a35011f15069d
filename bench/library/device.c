/* device.c: primes into device memory, with samples checked by the CPU engine. */
#include <cuda_runtime_api.h>
#include <string.h>

#include "bench/library/work.h"

enum {
    SAMPLES = 100,
    SAMPLE_LENGTH = 4096
};

static gpusieve_context *gpu;
static uint64_t *device_primes;
static size_t capacity;

static void require_cuda(cudaError_t status)
{
    if (status != cudaSuccess)
        give_up(cudaGetErrorString(status));
}

static uint64_t list_on_device(uint64_t start, uint64_t stop)
{
    size_t count = 0;
    require_ok(
        gpu, gpusieve_primes_into_device(gpu, start, stop, device_primes, capacity, NULL, &count));
    return count;
}

/* Each sample must hold consecutive primes, at the index that the primes before them give. */
static void check_samples(uint64_t start, size_t count)
{
    static uint64_t found[SAMPLE_LENGTH], expected[SAMPLE_LENGTH];
    if (count < SAMPLE_LENGTH)
        give_up("too few primes to sample");
    gpusieve_context *cpu = new_context(GPUSIEVE_BACKEND_CPU, 0);
    uint64_t counted_from = start, below = 0;
    for (size_t sample = 0; sample <= SAMPLES; sample++) {
        size_t index = (count - SAMPLE_LENGTH) * sample / SAMPLES, stored = 0;
        require_cuda(cudaMemcpy(found, device_primes + index, sizeof found, cudaMemcpyDefault));
        require_ok(cpu, gpusieve_primes_into(cpu, found[0], found[SAMPLE_LENGTH - 1], expected,
                                             SAMPLE_LENGTH, &stored));
        if (stored != SAMPLE_LENGTH || memcmp(found, expected, sizeof found) != 0)
            give_up("device memory does not hold consecutive primes");

        uint64_t through = 0;
        require_ok(cpu, gpusieve_count(cpu, counted_from, found[0], &through));
        below += through - 1;
        counted_from = found[0];
        if (below != index)
            give_up("a prime is at the wrong index in device memory");
    }
    gpusieve_destroy(cpu);
}

result time_device_list(uint64_t start, uint64_t stop)
{
    gpu = new_context(GPUSIEVE_BACKEND_GPU, 0);
    uint64_t count = 0;
    require_ok(gpu, gpusieve_count(gpu, start, stop, &count));
    capacity = count;
    require_cuda(cudaMalloc((void **)&device_primes, capacity * sizeof *device_primes));
    result done = time_warm(list_on_device, start, stop, 0.3);
    check_samples(start, done.answer);
    return done;
}
