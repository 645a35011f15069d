/* prepare.c: all that a run needs on the device is made here, so that a full device shows while
 * `auto` can still turn to the CPU. */
#include <inttypes.h>

#include "core/clock.h"
#include "gpu/budget.h"
#include "gpu/state.h"

enum {
    LEAST_SCRATCH = 1 << 17 /* the counts and cuts of 8192 bins */
};

size_t gs_gpu_held_bytes(const gs_gpu_engine *self)
{
    size_t bytes = self->primes.primes.capacity + self->primes.keys.capacity +
                   self->primes.packed_memory.capacity + self->large.lows.capacity +
                   self->large.keys.capacity + self->buckets.capacity + self->classes.capacity +
                   self->stamps.capacity;
    for (size_t i = 0; i < GS_WINDOW_BUFFERS; i++)
        bytes += self->windows[i].plane_memory.capacity;
    for (size_t i = 0; i < GS_GPU_WORKERS; i++)
        bytes += self->workers[i].scratch.capacity;
    for (size_t i = 0; i < GS_FORMULA_BUFFERS; i++)
        bytes += self->formula_buffers[i].capacity;
    return bytes;
}

/* All but the base primes. */
void gs_gpu_release_buffers(gs_gpu_engine *self)
{
    for (size_t i = 0; i < GS_WINDOW_BUFFERS; i++)
        gs_device_window_free(&self->windows[i]);
    for (size_t i = 0; i < GS_GPU_WORKERS; i++)
        gs_device_free(&self->workers[i].scratch);
    for (size_t i = 0; i < GS_FORMULA_BUFFERS; i++)
        gs_device_free(&self->formula_buffers[i]);
    gs_device_free(&self->buckets);
    gs_device_free(&self->classes);
    gs_device_free(&self->stamps);
    self->classes_generation = 0;
}

/* What earlier runs left stays, unless it is in the way. */
static gpusieve_status make_room(gs_gpu_engine *self, gs_error *error)
{
    const gs_gpu_plan *plan = &self->plan;
    uint64_t limit = gs_max(plan->prime_limit, plan->large_limit);
    uint64_t budget = self->shape.memory_bytes;
    if (plan->device_bytes > budget)
        return GS_FAIL(error, GPUSIEVE_ERR_MEMORY,
                       "the GPU is out of memory: this range needs %" PRIu64 " MiB, and %" PRIu64
                       " MiB can be had",
                       gs_divide_up(plan->device_bytes, 1 << 20), budget >> 20);
    if (gs_gpu_held_bytes(self) + plan->device_bytes > budget) {
        gs_gpu_release_buffers(self);
        if (gs_gpu_held_bytes(self) + plan->device_bytes - gs_gpu_table_bytes(limit) > budget) {
            gs_device_primes_free(&self->primes);
            gs_device_large_free(&self->large);
        }
    }
    GS_TRY(gs_device_large_reserve(&self->large, plan->large_limit, error));
    return gs_device_primes_reserve(&self->primes, plan->prime_limit,
                                    plan->keyed_set ? plan->keyed_set->multiplier_count : 1, error);
}

gpusieve_status gs_gpu_use_wheel(gs_gpu_engine *self, const gs_wheel *wheel,
                                 const gs_pattern_set *keyed_set, uint32_t extra_limbs,
                                 gs_error *error)
{
    gs_device_primes_use_step(&self->primes, wheel->size.step, keyed_set, extra_limbs);
    if (self->classes_generation == wheel->generation)
        return GPUSIEVE_OK;
    size_t bytes = wheel->classes ? wheel->size.class_count * sizeof *wheel->classes
                                  : wheel->patterns * sizeof *wheel->digits;
    self->classes_generation = 0;
    GS_TRY(gs_device_reserve(&self->classes, bytes, error));
    GS_TRY(gs_gpu_worker_copy(self->workers, self->classes.data,
                              wheel->memory.data ? wheel->memory.data : wheel->classes, bytes,
                              error));
    self->classes_generation = wheel->generation;
    return GPUSIEVE_OK;
}

static gpusieve_status prepare_high_primes(gs_gpu_engine *self, gs_primes host,
                                           uint32_t extra_limbs, gs_error *error)
{
    uint32_t limit = self->plan.prime_limit;
    uint64_t step = self->plan.common.wheel.step;
    if (gs_found_limit(self) < gs_max(limit, self->plan.large_limit))
        GS_TRY(gs_gpu_find_base_primes(self, host, gs_max(limit, self->plan.large_limit), error));
    if (self->plan.large_limit && self->large.step != step) {
        GS_CUDA(
            gs_launch_large_keys(&self->large.table, self->large.keys.data, step, self->kernels),
            "preparing the base primes", error);
        self->large.step = step;
    }
    gs_device_primes_use_step(&self->primes, step, self->plan.keyed_set, extra_limbs);
    size_t count = gs_min(self->primes.found, gs_prime_count_bound(limit));
    GS_TRY(
        gs_device_primes_extend(&self->primes, host, count, self->workers, self->kernels, error));
    return gs_cuda_status(cudaStreamSynchronize(self->kernels), "finding base primes", error);
}

gpusieve_status gs_gpu_prepare(gs_gpu_engine *self, const gs_run *run, gs_primes host,
                               gs_error *error)
{
    const gs_plan *plan = &run->plan;
    if (run->query->job.device_buffer)
        GS_TRY(gs_gpu_check_buffer(&run->query->job, self->device, error));
    double began = gs_now();
    GS_TRY(make_room(self, error));
    if (self->plan.prime_limit > GS_GPU_HOST_PRIME_LIMIT)
        GS_TRY(prepare_high_primes(self, host, gs_extra_limbs(run->query), error));
    self->base_prime_seconds = gs_now() - began;
    for (size_t i = 0; i < GS_GPU_WORKERS; i++) {
        self->workers[i].kernel_seconds = self->workers[i].transfer_seconds = 0;
        self->workers[i].spot_checks = 0;
    }

    GS_TRY(gs_gpu_use_wheel(self, run->wheel, self->plan.keyed_set, gs_extra_limbs(run->query),
                            error));
    if (plan->stamps.kind != GS_NO_STAMPS) {
        size_t bytes = sizeof(uint32_t) * gs_pattern_count(&run->query->selector) *
                       run->stamps->of_pattern->words;
        GS_TRY(gs_device_reserve(&self->stamps, bytes, error));
        GS_TRY(gs_gpu_worker_copy(self->workers, self->stamps.data, run->stamps->memory.data, bytes,
                                  error));
    }
    for (size_t i = 0; i < plan->workers; i++)
        GS_TRY(gs_device_reserve(&self->workers[i].scratch, self->plan.piece_bytes + LEAST_SCRATCH,
                                 error));
    for (size_t i = 0; i < GS_WINDOW_BUFFERS && gs_is_ordered(plan); i++)
        GS_TRY(
            gs_device_window_reserve(&self->windows[i], plan, self->shape.multiprocessors, error));
    return gs_device_reserve(&self->buckets, self->plan.bucket_bytes, error);
}
