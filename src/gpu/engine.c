#include "gpu/engine.h"

#include <pthread.h>
#include <stdlib.h>

#include "gpu/device.h"
#include "gpu/primes.h"
#include "gpu/reducer.h"
#include "gpu/tiles.h"

typedef struct {
    gs_engine interface;
    uint32_t device;
    gpusieve_gpu gpu;
    gs_gpu_shape shape;
    gs_lane lanes[GS_GPU_WORKERS];
    gs_device_buffer classes;
    uint32_t classes_wheel;
    const gs_job *preparing;

    pthread_mutex_t queueing; /* guards what follows */
    cudaStream_t kernels;
    gs_device_primes primes;
} gpu_engine;

static gpusieve_status select_device(const gpu_engine *self, gs_error *error)
{
    return gs_cuda_status(cudaSetDevice((int)self->device), "being selected", error);
}

static gpusieve_status prepare_aside(void *argument, gs_error *error)
{
    gpu_engine *self = argument;
    const gs_job *job = self->preparing;
    GS_TRY(select_device(self, error));
    for (size_t i = 0; i < GS_GPU_WORKERS; i++)
        self->lanes[i].kernel_seconds = self->lanes[i].transfer_seconds = 0;

    if (self->classes_wheel != job->plan.wheel) {
        size_t bytes = job->wheel->size.class_count * sizeof *job->wheel->classes;
        self->classes_wheel = 0;
        GS_TRY(gs_device_reserve(&self->classes, bytes, error));
        GS_TRY(gs_lane_copy(self->lanes, self->classes.data, job->wheel->classes, bytes, error));
        self->classes_wheel = job->plan.wheel;
    }
    return gs_device_primes_reserve(&self->primes, gs_isqrt(job->query->stop), job->plan.wheel,
                                    error);
}

static gpusieve_status prepare(gs_engine *engine, const gs_job *job, gs_error *error)
{
    gpu_engine *self = (gpu_engine *)engine;
    if (job->plan.tile_bytes > self->shape.tile_bytes)
        return GS_FAIL(error, GPUSIEVE_ERR_ARGUMENT,
                       "the tile size must be at most %u KiB on the %.64s",
                       self->shape.tile_bytes >> 10, self->gpu.name);
    self->preparing = job;
    return gs_call_aside(prepare_aside, self, error);
}

static gpusieve_status queue(gpu_engine *self, const gs_gpu_reducer *reducer, gs_primes primes,
                             gs_gpu_task *task, gs_error *error)
{
    GS_TRY(gs_device_primes_extend(&self->primes, primes, task->lane, self->kernels, error));
    GS_CUDA(cudaEventRecord(task->lane->began, self->kernels), "timing", error);
    GS_CUDA(reducer->launch(task), "launching the sieve", error);
    GS_CUDA(cudaEventRecord(task->lane->ended, self->kernels), "timing", error);
    return GPUSIEVE_OK;
}

static gs_launch launch_for(const gpu_engine *self, const gs_settings *settings,
                            const gs_tiles *tiles)
{
    uint32_t blocks = tiles->rows * tiles->class_count;
    if (settings->grid_size)
        blocks = (uint32_t)gs_min(blocks, settings->grid_size);
    return (gs_launch){blocks, settings->block_size ? settings->block_size : 1024, self->kernels};
}

static gpusieve_status sieve(gs_engine *engine, uint32_t worker, const gs_job *job,
                             const gs_task *dealt, gs_result *result, gs_error *error)
{
    gpu_engine *self = (gpu_engine *)engine;
    const gs_gpu_reducer *reducer = &gs_gpu_count_reducer;
    gs_gpu_task task = {.query = job->query, .result = result, .lane = &self->lanes[worker]};
    gs_tiles_describe(&task.tiles, job, dealt);
    task.tiles.classes = (const uint32_t *)self->classes.data + dealt->first_class;
    task.tiles.primes = self->primes.primes.data;
    task.tiles.keys = self->primes.keys.data;
    task.launch = launch_for(self, job->settings, &task.tiles);

    GS_TRY(select_device(self, error));
    GS_TRY(reducer->stage(&task, error));
    pthread_mutex_lock(&self->queueing);
    gpusieve_status status = queue(self, reducer, dealt->primes, &task, error);
    pthread_mutex_unlock(&self->queueing);
    GS_TRY(status);
    GS_TRY(gs_lane_wait(task.lane, error));
    return reducer->collect(&task, error);
}

static void describe(const gs_engine *engine, gpusieve_report *report)
{
    const gpu_engine *self = (const gpu_engine *)engine;
    report->backend = GPUSIEVE_BACKEND_GPU;
    report->device = self->gpu.name;
    report->kernel_seconds = report->transfer_seconds = 0;
    for (size_t i = 0; i < GS_GPU_WORKERS; i++) {
        report->kernel_seconds += self->lanes[i].kernel_seconds;
        report->transfer_seconds += self->lanes[i].transfer_seconds;
    }
}

static gpusieve_status close_aside(void *argument, gs_error *error)
{
    gpu_engine *self = argument;
    GS_TRY(select_device(self, error));
    for (size_t i = 0; i < GS_GPU_WORKERS; i++)
        gs_lane_close(&self->lanes[i]);
    gs_device_free(&self->classes);
    gs_device_primes_free(&self->primes);
    return gs_cuda_status(cudaStreamDestroy(self->kernels), "closing", error);
}

static void destroy(gs_engine *engine)
{
    gpu_engine *self = (gpu_engine *)engine;
    gs_error nobody_to_tell;
    if (self->kernels)
        (void)gs_call_aside(close_aside, self, &nobody_to_tell);
    free(self);
}

static gpusieve_status open_aside(void *argument, gs_error *error)
{
    gpu_engine *self = argument;
    GS_TRY(gs_device_open(self->device, &self->gpu, &self->shape, error));
    GS_CUDA(cudaStreamCreateWithFlags(&self->kernels, cudaStreamNonBlocking), "starting", error);
    for (size_t i = 0; i < GS_GPU_WORKERS; i++)
        GS_TRY(gs_lane_open(&self->lanes[i], error));
    return GPUSIEVE_OK;
}

gpusieve_status gs_gpu_engine_create(uint32_t device, gs_engine **engine, gs_gpu_shape *shape,
                                     gs_error *error)
{
    gpu_engine *self = malloc(sizeof *self);
    if (!self)
        return GS_OUT_OF_MEMORY(error, "the GPU engine");
    *self = (gpu_engine){.interface = {prepare, sieve, describe, destroy},
                         .device = device,
                         .queueing = PTHREAD_MUTEX_INITIALIZER};
    gpusieve_status status = gs_call_aside(open_aside, self, error);
    if (status != GPUSIEVE_OK) {
        destroy(&self->interface);
        return status;
    }
    *engine = &self->interface;
    *shape = self->shape;
    return GPUSIEVE_OK;
}
