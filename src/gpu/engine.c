#include "gpu/engine.h"

#include <pthread.h>
#include <stdlib.h>

#include "gpu/device.h"
#include "gpu/list.h"
#include "gpu/primes.h"
#include "gpu/tiles.h"
#include "gpu/window.h"

enum {
    LEAST_SCRATCH = 1 << 17 /* the counts and cuts of 8192 bins */
};

typedef struct {
    gs_engine interface;
    uint32_t device;
    gpusieve_gpu gpu;
    gs_gpu_shape shape;
    gs_lane lanes[GS_GPU_WORKERS];
    gs_device_window windows[GS_WINDOW_BUFFERS];
    gs_device_buffer pinned[GS_GPU_SLOTS];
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

    /* A full device must show now, while `auto` can still turn to the CPU. */
    for (size_t i = 0; i < job->plan.workers; i++)
        GS_TRY(gs_device_reserve(&self->lanes[i].scratch,
                                 gs_max(job->plan.piece_bytes, LEAST_SCRATCH), error));
    for (size_t i = 0; i < GS_WINDOW_BUFFERS && gs_query_is_ordered(job->query); i++)
        GS_TRY(gs_device_window_reserve(&self->windows[i], &job->plan, self->shape.multiprocessors,
                                        error));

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

static gpusieve_status queue(gpu_engine *self, const gs_gpu_stages *stages, gs_gpu_task *task,
                             gs_error *error)
{
    GS_TRY(gs_device_primes_extend(&self->primes, task->dealt->primes, task->lane, self->kernels,
                                   error));
    GS_CUDA(cudaEventRecord(task->lane->began, self->kernels), "timing", error);
    GS_CUDA(stages->launch(task), "launching the sieve", error);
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

static gpusieve_status sieve(gpu_engine *self, const gs_gpu_stages *stages, gs_gpu_task *task,
                             gs_error *error)
{
    gs_tiles_describe(&task->tiles, task->job, task->dealt, self->shape.multiprocessors);
    task->tiles.classes = (const uint32_t *)self->classes.data + task->dealt->first_class;
    task->tiles.primes = self->primes.primes.data;
    task->tiles.keys = self->primes.keys.data;
    task->launch = launch_for(self, task->job->settings, &task->tiles);

    GS_TRY(stages->stage(task, error));
    pthread_mutex_lock(&self->queueing);
    gpusieve_status status = queue(self, stages, task, error);
    pthread_mutex_unlock(&self->queueing);
    GS_TRY(status);
    GS_TRY(gs_lane_wait(task->lane, error));
    return stages->collect(task, error);
}

static gpusieve_status work(gs_engine *engine, uint32_t worker, const gs_job *job,
                            const gs_task *dealt, gs_result *result, gs_error *error)
{
    gpu_engine *self = (gpu_engine *)engine;
    gs_gpu_task task = {.job = job,
                        .dealt = dealt,
                        .result = result,
                        .lane = &self->lanes[worker],
                        .window = &self->windows[dealt->window.buffer],
                        .pinned = &self->pinned[result->slot]};
    GS_TRY(select_device(self, error));
    if (dealt->kind == GS_TASK_READ)
        return gs_gpu_read_list(&task, error);
    return sieve(self, dealt->kind == GS_TASK_FILL ? &gs_gpu_fill_stages : &gs_gpu_count_stages,
                 &task, error);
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
    for (size_t i = 0; i < GS_WINDOW_BUFFERS; i++)
        gs_device_window_free(&self->windows[i]);
    for (size_t i = 0; i < GS_GPU_SLOTS; i++)
        gs_pinned_free(&self->pinned[i]);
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
    *self = (gpu_engine){.interface = {prepare, work, describe, destroy},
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
