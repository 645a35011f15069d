/* engine.c: the GPU behind the engine interface. */
#include "gpu/engine.h"

#include <stdlib.h>

#include "gpu/device.h"
#include "gpu/read.h"
#include "gpu/state.h"
#include "query/gaps.h"
#include "query/sum.h"

/* Left for CUDA's own needs and its rounding of allocations. */
static const size_t SPARE_BYTES = (size_t)64 << 20;

static gpusieve_status select_device(const gs_gpu_engine *self, gs_error *error)
{
    return gs_cuda_status(cudaSetDevice((int)self->device), "being selected", error);
}

static gpusieve_status measure_aside(void *argument, gs_error *error)
{
    gs_gpu_engine *self = argument;
    size_t free_bytes = 0, total_bytes = 0;
    GS_TRY(select_device(self, error));
    GS_CUDA(cudaMemGetInfo(&free_bytes, &total_bytes), "measuring its memory", error);
    size_t within_reach = free_bytes + gs_gpu_held_bytes(self);
    self->shape.memory_bytes = within_reach - gs_min(within_reach, SPARE_BYTES);
    return GPUSIEVE_OK;
}

gpusieve_status gs_gpu_engine_shape(gs_engine *engine, uint64_t memory_cap, gs_gpu_shape *shape,
                                    gs_error *error)
{
    gs_gpu_engine *self = (gs_gpu_engine *)engine;
    GS_TRY(gs_call_aside(measure_aside, self, error));
    if (memory_cap)
        self->shape.memory_bytes = gs_min(self->shape.memory_bytes, memory_cap);
    self->shape.prime_limit = self->primes.found_limit;
    *shape = self->shape;
    return GPUSIEVE_OK;
}

typedef struct {
    gs_gpu_engine *self;
    const gs_job *job;
} preparation;

static gpusieve_status prepare_aside(void *argument, gs_error *error)
{
    const preparation *call = argument;
    GS_TRY(select_device(call->self, error));
    return gs_gpu_prepare(call->self, call->job, error);
}

static gpusieve_status prepare(gs_engine *engine, const gs_job *job, gs_error *error)
{
    gs_gpu_engine *self = (gs_gpu_engine *)engine;
    if (job->plan.tile_bytes > self->shape.tile_bytes)
        return GS_FAIL(error, GPUSIEVE_ERR_ARGUMENT,
                       "the tile size must be at most %u KiB on the %.64s",
                       self->shape.tile_bytes >> 10, self->gpu.name);
    return gs_call_aside(prepare_aside, &(preparation){self, job}, error);
}

static gpusieve_status work(gs_engine *engine, uint32_t worker, const gs_job *job,
                            const gs_task *dealt, gs_result *result, gs_error *error)
{
    gs_gpu_engine *self = (gs_gpu_engine *)engine;
    gs_gpu_task task = {.job = job,
                        .dealt = dealt,
                        .result = result,
                        .worker = worker,
                        .multiprocessors = self->shape.multiprocessors,
                        .lane = &self->lanes[worker],
                        .window = &self->windows[dealt->window.buffer],
                        .pinned = &self->pinned[result->slot]};
    GS_TRY(select_device(self, error));
    const gs_reducer *reducer = job->query->reducer;
    if (dealt->kind == GS_TASK_FILL)
        return gs_gpu_sieve(self, &gs_gpu_fill_stages, &task, error);
    if (dealt->kind == GS_TASK_READ)
        return (reducer == &gs_gaps_reducer ? gs_gpu_read_gaps : gs_gpu_read_list)(&task, error);
    return gs_gpu_sieve(
        self, reducer == &gs_sum_reducer ? &gs_gpu_sum_stages : &gs_gpu_count_stages, &task, error);
}

static void describe(const gs_engine *engine, gpusieve_report *report)
{
    const gs_gpu_engine *self = (const gs_gpu_engine *)engine;
    report->backend = GPUSIEVE_BACKEND_GPU;
    report->device = self->gpu.name;
    report->base_prime_seconds += self->base_prime_seconds;
    report->setup_seconds -= self->base_prime_seconds;

    /* The lanes' times may overlap, but neither sum can be more than the run took. */
    double elapsed = report->total_seconds - report->setup_seconds - self->base_prime_seconds,
           kernel = 0, transfer = 0;
    for (size_t i = 0; i < GS_GPU_WORKERS; i++) {
        report->spot_checks += self->lanes[i].spot_checks;
        kernel += self->lanes[i].kernel_seconds;
        transfer += self->lanes[i].transfer_seconds;
    }
    report->kernel_seconds = fmin(kernel, elapsed);
    report->transfer_seconds = fmin(transfer, elapsed);
}

static gpusieve_status close_aside(void *argument, gs_error *error)
{
    gs_gpu_engine *self = argument;
    GS_TRY(select_device(self, error));
    gs_gpu_release_buffers(self);
    gs_device_primes_free(&self->primes);
    for (size_t i = 0; i < GS_GPU_WORKERS; i++)
        gs_lane_close(&self->lanes[i]);
    for (size_t i = 0; i < GS_GPU_SLOTS; i++)
        gs_pinned_free(&self->pinned[i]);
    return gs_cuda_status(cudaStreamDestroy(self->kernels), "closing", error);
}

static void destroy(gs_engine *engine)
{
    gs_gpu_engine *self = (gs_gpu_engine *)engine;
    gs_error nobody_to_tell;
    if (self->kernels)
        (void)gs_call_aside(close_aside, self, &nobody_to_tell);
    free(self);
}

static gpusieve_status open_aside(void *argument, gs_error *error)
{
    gs_gpu_engine *self = argument;
    GS_TRY(gs_device_open(self->device, &self->gpu, &self->shape, error));
    GS_CUDA(cudaStreamCreateWithFlags(&self->kernels, cudaStreamNonBlocking), "starting", error);
    for (size_t i = 0; i < GS_GPU_WORKERS; i++)
        GS_TRY(gs_lane_open(&self->lanes[i], error));
    return GPUSIEVE_OK;
}

gpusieve_status gs_gpu_engine_create(uint32_t device, gs_engine **engine, gs_error *error)
{
    gs_gpu_engine *self = malloc(sizeof *self);
    if (!self)
        return GS_OUT_OF_MEMORY(error, "the GPU engine");
    *self = (gs_gpu_engine){.interface = {prepare, work, describe, destroy, NULL},
                            .device = device,
                            .queueing = PTHREAD_MUTEX_INITIALIZER};
    gpusieve_status status = gs_call_aside(open_aside, self, error);
    if (status != GPUSIEVE_OK) {
        destroy(&self->interface);
        return status;
    }
    *engine = &self->interface;
    return GPUSIEVE_OK;
}
