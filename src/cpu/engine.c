/*
 * engine.c: each worker runs a cursor over the classes of its task, in a bitmap of its own or in a
 * window. A window is a row of stretches (planes.h), so that no two tasks write near each other.
 */
#include "cpu/engine.h"

#include <pthread.h>
#include <stdlib.h>

#include "cpu/caches.h"
#include "cpu/decoder.h"
#include "cpu/pages.h"
#include "cpu/simd.h"
#include "cpu/survivors.h"

/* What one worker writes to. */
typedef struct {
    gs_bitmap tile;
    gs_buffer buckets;
} desk;

typedef struct {
    gs_engine interface;
    gpusieve_simd simd;
    gs_caches caches;
    uint32_t key_limit;
    gs_buffer desks;
    uint32_t desk_count;
    gs_bitmap windows[GS_WINDOW_BUFFERS];
    gs_decoder decoder;

    pthread_mutex_t lock; /* guards what follows, which grows as tasks bring base primes */
    gs_patterns patterns;
    gs_keys keys[GS_WHEEL_SIZES + 1]; /* for each wheel, and for the latest other step */
} cpu_engine;

static gs_keys *keys_for(cpu_engine *self, uint64_t step)
{
    const gs_wheel_size *wheel = gs_wheel_find(step);
    return &self->keys[wheel ? wheel - gs_wheel_sizes : GS_WHEEL_SIZES];
}

static desk *desk_of(const cpu_engine *self, uint32_t worker)
{
    return (desk *)self->desks.data + worker;
}

/* What runs and lone fills both need. */
static gpusieve_status prepare_sieves(cpu_engine *self, gpusieve_simd simd, const gs_plan *plan,
                                      gs_error *error)
{
    self->simd = simd;
    self->caches = gs_caches_for(plan->workers);
    self->key_limit = plan->key_limit;
    if (!gs_buffer_reserve(&self->desks, plan->workers * sizeof(desk)))
        return GS_OUT_OF_MEMORY(error, "tiles");
    while (self->desk_count < plan->workers)
        *desk_of(self, self->desk_count++) = (desk){0};

    gs_keys *keys = keys_for(self, plan->wheel.step);
    if (keys->step != plan->wheel.step) {
        gs_keys_free(keys);
        keys->step = plan->wheel.step;
    }
    return gs_keys_reserve(keys, plan->key_limit, error);
}

static gpusieve_status prepare_tiles(cpu_engine *self, const gs_plan *plan, gs_error *error)
{
    for (uint32_t worker = 0; worker < plan->workers; worker++)
        GS_TRY(gs_bitmap_resize(&desk_of(self, worker)->tile, plan->tile_bytes, error));
    return GPUSIEVE_OK;
}

static size_t stride_of(const gs_plan *plan)
{
    return gs_planes_stride(plan->fill_size / plan->wheel.step);
}

static gpusieve_status prepare_windows(cpu_engine *self, const gs_plan *plan, gs_error *error)
{
    uint64_t stretches = gs_divide_up(plan->window_size, plan->fill_size);
    uint64_t bytes = stretches * plan->wheel.class_count * stride_of(plan);
    for (size_t i = 0; i < GS_WINDOW_BUFFERS; i++)
        GS_TRY(gs_bitmap_resize(&self->windows[i], (uint32_t)bytes, error));
    gs_decoder_init(&self->decoder, self->simd,
                    gs_is_wheel_30(plan->wheel.step, plan->wheel.class_count));
    return GPUSIEVE_OK;
}

static gpusieve_status prepare(gs_engine *engine, const gs_job *job, gs_error *error)
{
    cpu_engine *self = (cpu_engine *)engine;
    GS_TRY(prepare_sieves(self, gs_simd_chosen(job->settings->simd), &job->plan, error));
    return gs_query_is_ordered(job->query) ? prepare_windows(self, &job->plan, error)
                                           : prepare_tiles(self, &job->plan, error);
}

/* Bring the shared tables up to the primes, and copy the keys' header as it then stands. */
static gpusieve_status update_tables(cpu_engine *self, uint64_t step, gs_primes primes,
                                     gs_keys *keys, gs_error *error)
{
    gs_keys *shared = keys_for(self, step);
    gs_primes keyed = gs_primes_up_to(primes, self->key_limit);
    pthread_mutex_lock(&self->lock);
    gpusieve_status status = gs_patterns_build(&self->patterns, primes, error);
    if (status == GPUSIEVE_OK && keyed.count < primes.count)
        status = gs_keys_invert_residues(shared, error);
    gs_keys_extend(shared, keyed);
    *keys = *shared;
    pthread_mutex_unlock(&self->lock);
    keys->count = keyed.count; /* an earlier run may have made more than pay in this one */
    return status;
}

static gs_sieve sieve_of(const cpu_engine *self, const gs_keys *keys, gs_primes primes,
                         const gs_selector *selector)
{
    return (gs_sieve){.simd = self->simd,
                      .block_bytes = self->caches.l1_bytes,
                      .section_bytes = gs_section_bytes(self->caches),
                      .patterns = &self->patterns,
                      .keys = keys,
                      .primes = primes,
                      .selector = selector};
}

/* Give the sieve buckets for a bitmap of `bytes`, if any of the primes lack keys. */
static gpusieve_status add_buckets(gs_sieve *sieve, desk *own, gs_primes primes, size_t bytes,
                                   gs_error *error)
{
    if (primes.count > sieve->keys->count) {
        if (!gs_reserve_in_huge_pages(&own->buckets, gs_bucket_bytes(bytes)))
            return GS_OUT_OF_MEMORY(error, "buckets");
        sieve->bucket_room = own->buckets.data;
    }
    return GPUSIEVE_OK;
}

static bool leaves_composites(const gs_job *job, gs_piece piece)
{
    return job->plan.tests_survivors &&
           gs_query_root(job->query, piece.hi) > job->plan.host_prime_limit;
}

static gpusieve_status reduce_classes(cpu_engine *self, uint32_t worker, const gs_job *job,
                                      const gs_task *task, gs_result *result, gs_error *error)
{
    gs_keys keys;
    GS_TRY(update_tables(self, job->plan.wheel.step, task->primes, &keys, error));

    gs_sieve sieve = sieve_of(self, &keys, task->primes, &job->query->selector);
    const gs_bitmap *bitmap = &desk_of(self, worker)->tile;
    GS_TRY(add_buckets(&sieve, desk_of(self, worker), task->primes, bitmap->bytes, error));
    const uint64_t *classes = job->wheel->classes + task->first_class;
    gs_span span = gs_span_of(task->piece.lo, task->piece.hi, job->plan.wheel.step);
    for (uint32_t i = 0; i < task->class_count; i++) {
        gs_cursor cursor = gs_cursor_start(&sieve, bitmap, gs_span_members(span, classes[i]));
        for (gs_tile tile; gs_cursor_next(&cursor, &tile);) {
            if (leaves_composites(job, task->piece))
                gs_test_survivors(sieve.selector, tile.members, bitmap->words);
            job->query->reducer->add_tile(job->query, &tile, result);
        }
    }
    return GPUSIEVE_OK;
}

static gpusieve_status fill_planes(cpu_engine *self, uint32_t worker, const gs_fill *fill,
                                   gs_error *error)
{
    gs_keys keys;
    gs_primes primes = gs_fill_cursor_primes(fill);
    GS_TRY(update_tables(self, fill->planes.step, primes, &keys, error));

    gs_sieve sieve = sieve_of(self, &keys, primes, fill->selector);
    size_t planes_at_once = primes.count < fill->primes.count ? GS_PLANES : 1;
    GS_TRY(add_buckets(&sieve, desk_of(self, worker), fill->primes,
                       planes_at_once * fill->planes.stride, error));
    gs_fill_planes(fill, &sieve);
    return GPUSIEVE_OK;
}

/* The stretch of the window that holds n. */
static gs_planes stretch_at(const cpu_engine *self, const gs_job *job, gs_window window, uint64_t n)
{
    const gs_plan *plan = &job->plan;
    uint64_t number = (n - window.base) / plan->fill_size;
    size_t stride = stride_of(plan);
    uint8_t *bytes = (uint8_t *)self->windows[window.buffer].words;
    return (gs_planes){.bytes = bytes + number * plan->wheel.class_count * stride,
                       .stride = stride,
                       .base = window.base + number * plan->fill_size,
                       .step = plan->wheel.step,
                       .classes = job->wheel->classes,
                       .count = plan->wheel.class_count};
}

static gpusieve_status read_piece(const cpu_engine *self, const gs_job *job, const gs_task *task,
                                  gs_result *result, gs_error *error)
{
    _Alignas(64) uint64_t primes[GS_PAGE_ROOM];
    gs_piece piece = task->piece;
    result->simd = self->simd;
    for (uint64_t next = piece.lo;;) {
        gs_planes planes = stretch_at(self, job, task->window, next);
        uint64_t last = planes.base + gs_min(piece.hi - planes.base, job->plan.fill_size - 1);
        gs_piece part = gs_planes_page(planes, (gs_piece){next, last}, next);
        size_t count = gs_decode(&self->decoder, planes, part, primes);
        if (count > 0)
            GS_TRY(job->query->reducer->add_primes(job->query, primes, count, result, error));
        if (part.hi == piece.hi)
            return GPUSIEVE_OK;
        next = part.hi + 1;
    }
}

static gpusieve_status sieve_task(gs_engine *engine, uint32_t worker, const gs_job *job,
                                  const gs_task *task, gs_result *result, gs_error *error)
{
    cpu_engine *self = (cpu_engine *)engine;
    if (task->kind == GS_TASK_REDUCE)
        return reduce_classes(self, worker, job, task, result, error);
    if (task->kind == GS_TASK_READ)
        return read_piece(self, job, task, result, error);
    gs_fill fill = {.planes = stretch_at(self, job, task->window, task->piece.lo),
                    .first_plane = task->first_class,
                    .plane_count = task->class_count,
                    .last = task->piece.hi,
                    .primes = task->primes,
                    .tile_bytes = job->plan.tile_bytes,
                    .tests_survivors = leaves_composites(job, task->piece),
                    .selector = &job->query->selector};
    return fill_planes(self, worker, &fill, error);
}

gpusieve_status gs_cpu_engine_fill(gs_engine *engine, gpusieve_simd simd, uint32_t key_limit,
                                   const gs_fill *fill, gs_error *error)
{
    cpu_engine *self = (cpu_engine *)engine;
    gs_plan plan = {.wheel = *gs_wheel_find(GS_PLANE_STEP), .workers = 1, .key_limit = key_limit};
    GS_TRY(prepare_sieves(self, simd, &plan, error));
    return fill_planes(self, 0, fill, error);
}

static void describe(const gs_engine *engine, gpusieve_report *report)
{
    report->backend = GPUSIEVE_BACKEND_CPU;
    report->device = gs_simd_name(((const cpu_engine *)engine)->simd);
}

static void destroy(gs_engine *engine)
{
    cpu_engine *self = (cpu_engine *)engine;
    for (uint32_t worker = 0; worker < self->desk_count; worker++) {
        gs_bitmap_free(&desk_of(self, worker)->tile);
        gs_buffer_free(&desk_of(self, worker)->buckets);
    }
    gs_buffer_free(&self->desks);
    for (size_t i = 0; i < GS_WINDOW_BUFFERS; i++)
        gs_bitmap_free(&self->windows[i]);
    gs_patterns_free(&self->patterns);
    for (size_t i = 0; i <= GS_WHEEL_SIZES; i++)
        gs_keys_free(&self->keys[i]);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

gpusieve_status gs_cpu_engine_create(gs_engine **engine, gs_error *error)
{
    cpu_engine *self = malloc(sizeof *self);
    if (!self)
        return GS_OUT_OF_MEMORY(error, "the CPU engine");
    *self = (cpu_engine){.interface = {prepare, sieve_task, describe, destroy, NULL},
                         .lock = PTHREAD_MUTEX_INITIALIZER};
    *engine = &self->interface;
    return GPUSIEVE_OK;
}
