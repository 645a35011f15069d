/* prepare.c: all that a run needs on the device is made here, so that a full device shows while
 * `auto` can still turn to the CPU. */
#include <inttypes.h>

#include "core/clock.h"
#include "gpu/state.h"
#include "query/list.h"

enum {
    LEAST_SCRATCH = 1 << 17 /* the counts and cuts of 8192 bins */
};

size_t gs_gpu_held_bytes(const gs_gpu_engine *self)
{
    size_t bytes = self->primes.primes.capacity + self->primes.keys.capacity +
                   self->buckets.capacity + self->classes.capacity;
    for (size_t i = 0; i < GS_WINDOW_BUFFERS; i++)
        bytes += self->windows[i].plane_memory.capacity;
    for (size_t i = 0; i < GS_GPU_WORKERS; i++)
        bytes += self->lanes[i].scratch.capacity;
    return bytes;
}

/* All but the base primes. */
void gs_gpu_release_buffers(gs_gpu_engine *self)
{
    for (size_t i = 0; i < GS_WINDOW_BUFFERS; i++)
        gs_device_window_free(&self->windows[i]);
    for (size_t i = 0; i < GS_GPU_WORKERS; i++)
        gs_device_free(&self->lanes[i].scratch);
    gs_device_free(&self->buckets);
    gs_device_free(&self->classes);
    self->classes_edition = 0;
}

/* What earlier runs left stays, unless it is in the way. */
static gpusieve_status make_room(gs_gpu_engine *self, const gs_plan *plan, uint32_t limit,
                                 gs_error *error)
{
    uint64_t budget = self->shape.memory_bytes;
    if (plan->device_bytes > budget)
        return GS_FAIL(error, GPUSIEVE_ERR_MEMORY,
                       "the GPU is out of memory: this range needs %" PRIu64 " MiB, and %" PRIu64
                       " MiB can be had",
                       gs_divide_up(plan->device_bytes, 1 << 20), budget >> 20);
    if (gs_gpu_held_bytes(self) + plan->device_bytes > budget) {
        gs_gpu_release_buffers(self);
        if (gs_gpu_held_bytes(self) + plan->device_bytes - gs_gpu_table_bytes(limit) > budget)
            gs_device_primes_free(&self->primes);
    }
    return gs_device_primes_reserve(&self->primes, limit, error);
}

static gpusieve_status use_wheel(gs_gpu_engine *self, const gs_wheel *wheel, gs_error *error)
{
    gs_device_primes_use_step(&self->primes, wheel->size.step);
    if (self->classes_edition == wheel->edition)
        return GPUSIEVE_OK;
    size_t bytes = wheel->size.class_count * sizeof *wheel->classes;
    self->classes_edition = 0;
    GS_TRY(gs_device_reserve(&self->classes, bytes, error));
    GS_TRY(gs_lane_copy(self->lanes, self->classes.data, wheel->classes, bytes, error));
    self->classes_edition = wheel->edition;
    return GPUSIEVE_OK;
}

/* The engine lists its own base primes, window by window, straight into its table. */
static gpusieve_status find_primes(gs_gpu_engine *self, gs_primes host, uint32_t limit,
                                   gs_error *error)
{
    static const uint64_t classes[GS_WINDOW_CLASSES] = {1, 7, 11, 13, 17, 19, 23, 29};
    const gs_wheel wheel = {.size = *gs_wheel_find(30), .classes = classes, .edition = UINT64_MAX};
    const gs_job job = {.query = &(gs_query){.reducer = &gs_list_reducer},
                        .settings = &(gs_settings){0},
                        .wheel = &wheel,
                        .plan = {.wheel = wheel.size,
                                 .tile_bytes = self->shape.tile_bytes,
                                 .host_prime_limit = GS_GPU_HOST_PRIME_LIMIT,
                                 .window_size = gs_min(GS_GPU_FINDING_WINDOW, limit)}};
    gs_device_primes *table = &self->primes;
    gs_device_window *window = self->windows;
    GS_TRY(use_wheel(self, &wheel, error));
    GS_TRY(gs_device_window_reserve(window, &job.plan, self->shape.multiprocessors, error));
    if (table->found_limit == 0)
        table->found_limit = GS_GPU_HOST_PRIME_LIMIT, table->found = host.count;

    while (table->found_limit < limit) {
        uint64_t lo = table->found_limit + UINT64_C(1), base = lo - lo % wheel.size.step;
        uint64_t hi = gs_min(base + job.plan.window_size - 1, limit);
        gs_task fill = {.kind = GS_TASK_FILL,
                        .piece = {base, hi},
                        .class_count = GS_WINDOW_CLASSES,
                        .primes = gs_primes_up_to(host, gs_isqrt(hi)),
                        .window = {{lo, hi}, base, 0}};
        gs_gpu_task task = {.job = &job,
                            .dealt = &fill,
                            .multiprocessors = self->shape.multiprocessors,
                            .lane = self->lanes,
                            .window = window};
        GS_TRY(gs_gpu_sieve(self, &gs_gpu_fill_stages, &task, error));

        gs_listing listing = {.segments = window->segments,
                              .ranks = window->device_ranks.data,
                              .most_primes = ((uint32_t *)window->ranks.data)[window->segments],
                              .narrow = true,
                              .output = (uint32_t *)table->primes.data + table->found};
        GS_CUDA(gs_launch_list(&window->planes, &listing, self->kernels), "listing", error);
        table->found += listing.most_primes;
        table->found_limit = (uint32_t)hi;
    }
    return GPUSIEVE_OK;
}

static gpusieve_status prepare_high_primes(gs_gpu_engine *self, const gs_job *job, uint32_t limit,
                                           gs_error *error)
{
    gs_primes host;
    GS_TRY(gs_base_primes_reserve(job->base, GS_GPU_HOST_PRIME_LIMIT, error));
    GS_TRY(gs_base_primes_get(job->base, GS_GPU_HOST_PRIME_LIMIT, &host, error));
    if (self->primes.found_limit < limit)
        GS_TRY(find_primes(self, host, limit, error));
    gs_device_primes_use_step(&self->primes, job->plan.wheel.step);
    size_t count = gs_min(self->primes.found, gs_prime_count_bound(limit));
    GS_TRY(gs_device_primes_extend(&self->primes, host, count, self->lanes, self->kernels, error));
    return gs_cuda_status(cudaStreamSynchronize(self->kernels), "finding base primes", error);
}

gpusieve_status gs_gpu_prepare(gs_gpu_engine *self, const gs_job *job, gs_error *error)
{
    const gs_plan *plan = &job->plan;
    uint32_t limit = gs_gpu_prime_limit(job->query, plan);
    double began = gs_now();
    GS_TRY(make_room(self, plan, limit, error));
    if (limit > GS_GPU_HOST_PRIME_LIMIT)
        GS_TRY(prepare_high_primes(self, job, limit, error));
    self->base_prime_seconds = gs_now() - began;
    for (size_t i = 0; i < GS_GPU_WORKERS; i++) {
        self->lanes[i].kernel_seconds = self->lanes[i].transfer_seconds = 0;
        self->lanes[i].spot_checks = 0;
    }

    GS_TRY(use_wheel(self, job->wheel, error));
    for (size_t i = 0; i < plan->workers; i++)
        GS_TRY(gs_device_reserve(&self->lanes[i].scratch, gs_max(plan->piece_bytes, LEAST_SCRATCH),
                                 error));
    for (size_t i = 0; i < GS_WINDOW_BUFFERS && gs_query_is_ordered(job->query); i++)
        GS_TRY(
            gs_device_window_reserve(&self->windows[i], plan, self->shape.multiprocessors, error));
    return gs_device_reserve(&self->buckets, plan->bucket_bytes, error);
}
