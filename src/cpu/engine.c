/* engine.c: each worker runs a cursor over the classes of its task, in a bitmap of its own. */
#include "cpu/engine.h"

#include <pthread.h>
#include <stdlib.h>

#include "cpu/caches.h"
#include "cpu/cursor.h"
#include "cpu/simd.h"

typedef struct {
    gs_engine interface;
    gpusieve_simd simd;
    uint32_t block_bytes;
    gs_buffer bitmaps; /* a gs_bitmap a worker */
    uint32_t bitmap_count;

    pthread_mutex_t lock; /* guards what follows, which grows as tasks bring base primes */
    gs_patterns patterns;
    gs_keys keys[GS_WHEEL_SIZES];
} cpu_engine;

static gs_keys *keys_for(cpu_engine *self, const gs_job *job)
{
    return &self->keys[gs_wheel_find(job->plan.wheel) - gs_wheel_sizes];
}

static gpusieve_status prepare(gs_engine *engine, const gs_job *job, gs_error *error)
{
    cpu_engine *self = (cpu_engine *)engine;
    uint32_t workers = job->plan.workers;
    self->simd = job->settings->simd == GPUSIEVE_SIMD_BEST ? gs_simd_best() : job->settings->simd;
    self->block_bytes = gs_caches_for(workers).l1_bytes;

    if (!gs_buffer_reserve(&self->bitmaps, workers * sizeof(gs_bitmap)))
        return GS_OUT_OF_MEMORY(error, "tiles");
    gs_bitmap *bitmaps = self->bitmaps.data;
    while (self->bitmap_count < workers)
        bitmaps[self->bitmap_count++] = (gs_bitmap){0};
    for (uint32_t worker = 0; worker < workers; worker++)
        GS_TRY(gs_bitmap_resize(&bitmaps[worker], job->plan.tile_bytes, error));

    return gs_keys_reserve(keys_for(self, job), gs_isqrt(job->query->stop), error);
}

/* Bring the shared tables up to the task's primes, and copy the keys' header as it then stands. */
static gpusieve_status update_tables(cpu_engine *self, const gs_job *job, gs_primes primes,
                                     gs_keys *keys, gs_error *error)
{
    gs_keys *shared = keys_for(self, job);
    pthread_mutex_lock(&self->lock);
    gpusieve_status status = gs_patterns_build(&self->patterns, primes, error);
    gs_keys_extend(shared, primes);
    *keys = *shared;
    pthread_mutex_unlock(&self->lock);
    return status;
}

static gpusieve_status sieve_task(gs_engine *engine, uint32_t worker, const gs_job *job,
                                  const gs_task *task, gs_result *result, gs_error *error)
{
    cpu_engine *self = (cpu_engine *)engine;
    gs_keys keys;
    GS_TRY(update_tables(self, job, task->primes, &keys, error));

    gs_sieve sieve = {self->simd, self->block_bytes, &self->patterns, &keys, task->primes};
    const gs_bitmap *bitmap = (const gs_bitmap *)self->bitmaps.data + worker;
    const uint32_t *classes = job->wheel->classes + task->first_class;
    gs_span span = gs_span_of(task->piece.lo, task->piece.hi, job->plan.wheel);
    for (uint32_t i = 0; i < task->class_count; i++) {
        gs_cursor cursor = gs_cursor_start(&sieve, bitmap, gs_span_members(span, classes[i]));
        for (gs_tile tile; gs_cursor_next(&cursor, &tile);)
            job->query->reducer->add_tile(job->query, &tile, result);
    }
    return GPUSIEVE_OK;
}

static void describe(const gs_engine *engine, gpusieve_report *report)
{
    report->backend = GPUSIEVE_BACKEND_CPU;
    report->device = gs_simd_name(((const cpu_engine *)engine)->simd);
}

static void destroy(gs_engine *engine)
{
    cpu_engine *self = (cpu_engine *)engine;
    for (uint32_t worker = 0; worker < self->bitmap_count; worker++)
        gs_bitmap_free((gs_bitmap *)self->bitmaps.data + worker);
    gs_buffer_free(&self->bitmaps);
    gs_patterns_free(&self->patterns);
    for (size_t i = 0; i < GS_WHEEL_SIZES; i++)
        gs_keys_free(&self->keys[i]);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

gpusieve_status gs_cpu_engine_create(gs_engine **engine, gs_error *error)
{
    cpu_engine *self = malloc(sizeof *self);
    if (!self)
        return GS_OUT_OF_MEMORY(error, "the CPU engine");
    *self = (cpu_engine){.interface = {prepare, sieve_task, describe, destroy},
                         .lock = PTHREAD_MUTEX_INITIALIZER};
    for (size_t i = 0; i < GS_WHEEL_SIZES; i++)
        self->keys[i].step = gs_wheel_sizes[i].modulus;
    *engine = &self->interface;
    return GPUSIEVE_OK;
}
