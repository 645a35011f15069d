/* sieve.c: a task that sieves, as launches on the engine's stream. */
#include "gpu/spot.h"
#include "gpu/state.h"
#include "gpu/tiles.h"

/* Of the primes that the device has found, an estimate takes a few more than are needed. */
static uint32_t primes_needed(const gs_gpu_engine *self, const gs_gpu_task *task)
{
    const gs_plan *plan = &task->job->plan;
    uint32_t root = gs_query_root(task->job->query, task->dealt->piece.hi);
    if (plan->tests_survivors || root <= plan->host_prime_limit)
        return (uint32_t)task->dealt->primes.count;
    return (uint32_t)gs_min(self->primes.found, gs_prime_count_bound(root));
}

static gpusieve_status queue(gs_gpu_engine *self, const gs_gpu_stages *stages, gs_gpu_task *task,
                             const gs_binning *binning, const gs_spot *spot, gs_error *error)
{
    const gs_settings *settings = task->job->settings;
    const gs_task *dealt = task->dealt;
    gs_tiles *tiles = &task->tiles;
    GS_TRY(gs_device_primes_extend(&self->primes, dealt->primes, tiles->prime_count, task->lane,
                                   self->kernels, error));
    GS_TRY(gs_lane_begin(task->lane, self->kernels, error));
    for (uint32_t done = 0; done < dealt->class_count; done += tiles->class_count) {
        tiles->classes = (const uint64_t *)self->classes.data + dealt->first_class + done;
        tiles->class_count = (uint32_t)gs_min(tiles->class_count, dealt->class_count - done);
        uint32_t blocks = tiles->rows * tiles->class_count;
        task->launch = (gs_launch){
            .blocks = settings->grid_size ? (uint32_t)gs_min(blocks, settings->grid_size) : blocks,
            .threads = settings->block_size ? settings->block_size : 1024,
            .stream = self->kernels,
            .layers = 1};
        gs_spot_aim(spot, task, done);
        if (binning->chunks > 0)
            GS_CUDA(gs_launch_bin(tiles, binning, self->kernels), "launching the bins", error);
        GS_CUDA(stages->launch(task, done), "launching the sieve", error);
    }
    return gs_lane_end(task->lane, self->kernels, error);
}

gpusieve_status gs_gpu_sieve(gs_gpu_engine *self, const gs_gpu_stages *stages, gs_gpu_task *task,
                             gs_error *error)
{
    gs_binning binning;
    gs_spot spot;
    gs_tiles_describe(&task->tiles, task->job, task->dealt, primes_needed(self, task),
                      task->multiprocessors);
    task->tiles.primes = self->primes.primes.data;
    task->tiles.keys = self->primes.keys.data;
    GS_TRY(gs_buckets_assign(&self->buckets, task, self->shape.tile_bytes, &binning, error));
    GS_TRY(gs_spot_choose(&spot, task, error));
    GS_TRY(stages->stage(task, error));

    pthread_mutex_lock(&self->queueing);
    gpusieve_status status = queue(self, stages, task, &binning, &spot, error);
    pthread_mutex_unlock(&self->queueing);
    GS_TRY(status);
    status = gs_spot_expect(&spot, task, error);
    GS_TRY(gs_lane_wait(task->lane, error));
    GS_TRY(status);
    GS_TRY(gs_spot_compare(&spot, task, error));
    return stages->collect(task, error);
}
