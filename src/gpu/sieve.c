/* sieve.c: a task that sieves, as launches on the engine's stream. */
#include <string.h>

#include "gpu/queue.h"
#include "gpu/spot.h"
#include "gpu/state.h"
#include "gpu/tiles.h"

/* A block starts its next tile sooner than a new block would, but keeps other streams waiting. */
static const uint32_t MOST_WAVES = 16;

/* Of the primes that the device has found, an estimate takes a few more than are needed. */
static uint32_t primes_needed(const gs_gpu_engine *self, const gs_gpu_task *task)
{
    const gs_plan *plan = &task->run->plan;
    uint32_t root = gs_query_root(task->run->query, task->dealt->piece.hi);
    if (plan->tests_survivors || root <= plan->host_prime_limit)
        return (uint32_t)task->dealt->primes.count;
    return (uint32_t)gs_min(self->primes.found, gs_prime_count_bound(root));
}

/* At the task's classes from this one on. */
static void aim(const gs_gpu_engine *self, gs_gpu_task *task, uint32_t first_class)
{
    const gs_run *run = task->run;
    const gs_selector *selector = &run->query->selector;
    const uint32_t index = task->dealt->first_class + first_class;
    const uint32_t pattern = gs_wheel_place(run->wheel, selector, index).pattern;
    gs_tiles *tiles = &task->tiles;
    tiles->classes = run->wheel->classes
                         ? (const uint64_t *)self->classes.data + index
                         : (const uint64_t *)task->worker->device_classes.data + first_class;
    memcpy(tiles->forms, gs_pattern_of(selector, pattern)->forms, sizeof tiles->forms);
    if (selector->partners > 0)
        tiles->stamps = gs_device_stamps(self, run, pattern);
}

static gpusieve_status upload_classes(gs_gpu_task *task, gs_error *error)
{
    gs_gpu_worker *worker = task->worker;
    const size_t bytes = task->dealt->class_count * sizeof(uint64_t);
    if (!gs_buffer_reserve(&worker->classes, bytes))
        return GS_OUT_OF_MEMORY(error, "the wheel");
    uint64_t *classes = worker->classes.data;
    for (uint32_t i = 0; i < task->dealt->class_count; i++)
        classes[i] = gs_wheel_class(task->run->wheel, task->place, i);
    GS_TRY(gs_device_reserve(&worker->device_classes,
                             task->run->plan.task_classes * sizeof *classes, error));
    return gs_gpu_worker_copy(worker, worker->device_classes.data, classes, bytes, error);
}

static gpusieve_status queue(gs_gpu_engine *self, gs_tiles_launcher *launch, gs_gpu_task *task,
                             const gs_scatter *scatter, const gs_spot *spot, gs_error *error)
{
    const gs_settings *settings = task->run->settings;
    const gs_task *dealt = task->dealt;
    gs_tiles *tiles = &task->tiles;
    GS_TRY(gs_device_primes_extend(&self->primes, dealt->primes, tiles->prime_count, task->worker,
                                   self->kernels, error));
    if (gs_tiles_suit_packing(task)) {
        GS_TRY(gs_device_primes_pack(&self->primes, tiles->prime_count, self->kernels, error));
        tiles->packed = self->primes.packed;
    }
    const uint32_t most_blocks =
        settings->grid_size ? settings->grid_size : MOST_WAVES * self->shape.multiprocessors;
    GS_TRY(gs_gpu_worker_begin(task->worker, self->kernels, error));
    for (uint32_t done = 0; done < dealt->class_count; done += tiles->class_count) {
        aim(self, task, done);
        tiles->class_count = (uint32_t)gs_min(tiles->class_count, dealt->class_count - done);
        task->launch = (gs_launch){
            .blocks = (uint32_t)gs_min((uint64_t)tiles->rows * tiles->class_count, most_blocks),
            .threads = settings->block_size ? settings->block_size : 1024,
            .stream = self->kernels,
            .layers = 1};
        gs_spot_aim(spot, task, done);
        if (scatter->chunks > 0)
            GS_CUDA(gs_launch_scatter(tiles, scatter, self->kernels), "filling the buckets", error);
        GS_CUDA(launch(task, done), "launching the sieve", error);
    }
    if (task->run->plan.has_queue)
        GS_TRY(gs_gpu_queue_test(task, self->kernels, error));
    return gs_gpu_worker_end(task->worker, self->kernels, error);
}

static gpusieve_status upload_result(gs_gpu_task *task, gs_error *error)
{
    const gs_writer *bytes = &task->result->bytes;
    GS_TRY(gs_device_reserve(&task->worker->scratch, bytes->size, error));
    return gs_gpu_worker_copy(task->worker, task->worker->scratch.data, bytes->memory.data,
                              bytes->size, error);
}

static gpusieve_status sieve_tiles(gs_gpu_engine *self, gs_gpu_task *task,
                                   gs_tiles_launcher *launch, gs_error *error)
{
    gs_scatter scatter;
    gs_spot spot;
    gs_tiles_describe(task, primes_needed(self, task));
    task->tiles.primes = self->primes.primes.data;
    task->tiles.keys = self->primes.keys.data;
    task->tiles.key_stride = gs_key_stride(&self->primes);
    task->tiles.large = self->large.table;
    task->tiles.large.blocks = (uint32_t)(task->plan->large_limit >> 32);
    GS_TRY(gs_buckets_assign(&self->buckets, task, self->shape.tile_bytes, &scatter, error));
    GS_TRY(gs_spot_choose(&spot, task, error));
    if (!task->run->wheel->classes)
        GS_TRY(upload_classes(task, error));
    if (task->dealt->kind == GS_TASK_FILL)
        gs_device_window_lay_out(task);

    pthread_mutex_lock(&self->queueing);
    gpusieve_status status = queue(self, launch, task, &scatter, &spot, error);
    pthread_mutex_unlock(&self->queueing);
    GS_TRY(status);
    status = gs_spot_expect(&spot, task, error);
    GS_TRY(gs_gpu_worker_wait(task->worker, error));
    GS_TRY(status);
    return gs_spot_compare(&spot, task, error);
}

static gpusieve_status sieve_into_queue(gs_gpu_engine *self, gs_gpu_task *task, gs_error *error)
{
    uint32_t needed = 0;
    do {
        GS_TRY(gs_gpu_queue_open(task, needed, error));
        GS_TRY(task->plan->register_threads ? gs_gpu_stamp_in_registers(self, task, error)
                                            : sieve_tiles(self, task, gs_gpu_queue_tiles, error));
        GS_TRY(gs_gpu_queue_close(task, &needed, error));
    } while (needed > 0);
    return GPUSIEVE_OK;
}

static gpusieve_status fill_window(gs_gpu_engine *self, gs_gpu_task *task, gs_error *error)
{
    GS_TRY(sieve_tiles(self, task, gs_device_window_fill, error));
    return gs_gpu_question_of(task->run->query).needs_ranks ? gs_device_window_rank(task, error)
                                                            : GPUSIEVE_OK;
}

gpusieve_status gs_gpu_sieve(gs_gpu_engine *self, gs_gpu_task *task, gs_error *error)
{
    const gs_run *run = task->run;
    task->place = gs_wheel_place(run->wheel, &run->query->selector, task->dealt->first_class);
    if (run->plan.has_queue)
        return sieve_into_queue(self, task, error);
    if (task->dealt->kind == GS_TASK_FILL)
        return fill_window(self, task, error);
    GS_TRY(upload_result(task, error));
    GS_TRY(sieve_tiles(self, task, gs_gpu_question_of(run->query).launch, error));
    return gs_gpu_worker_copy(task->worker, task->result->bytes.memory.data,
                              task->worker->scratch.data, task->result->bytes.size, error);
}

gpusieve_status gs_gpu_fill(gs_gpu_engine *self, const gs_run *run, const gs_gpu_plan *plan,
                            const gs_task *fill, gs_error *error)
{
    gs_gpu_task task = {.run = run,
                        .plan = plan,
                        .dealt = fill,
                        .multiprocessors = self->shape.multiprocessors,
                        .worker = self->workers,
                        .window = &self->windows[fill->window.buffer]};
    return fill_window(self, &task, error);
}
