/*
 * engine.c: each worker runs a cursor over the classes of its task, in a bitmap of its own or in a
 * window. A window is a row of segments (planes.h), so that no two tasks write near each other.
 */
#include "cpu/engine.h"

#include <pthread.h>
#include <stdlib.h>

#include "core/simd.h"
#include "cpu/caches.h"
#include "cpu/decoder.h"
#include "cpu/gap_walk.h"
#include "cpu/survivors.h"
#include "query/suspects.h"

enum {
    QUEUE_BYTES = 32 << 10
};

/* What one worker writes to. */
typedef struct {
    gs_bitmap tile;
    gs_buffer buckets;
    gs_writer numbers; /* a queue, or a walk's suspects */
} worker_memory;

typedef struct {
    gs_engine interface;
    gpusieve_simd simd;
    gs_caches caches;
    uint32_t key_limit, ways;
    gs_buffer memories;
    uint32_t memory_count;
    gs_bitmap windows[GS_WINDOW_BUFFERS];
    gs_decoder decoder;

    pthread_mutex_t lock; /* guards what follows, which grows as tasks bring base primes */
    gs_patterns patterns;
    gs_keys keys[GS_WHEEL_SIZES + GS_MOST_MULTIPLIERS]; /* for each wheel, and for other steps */
    gs_keys *key_tables[GS_MOST_MULTIPLIERS];           /* those that are in use */
    uint32_t key_table_count;
} cpu_engine;

static worker_memory *memory_of(const cpu_engine *self, uint32_t worker)
{
    return (worker_memory *)self->memories.data + worker;
}

/* What runs and lone fills both need. */
static gpusieve_status prepare_sieves(cpu_engine *self, gpusieve_simd simd, const gs_cpu_plan *own,
                                      gs_error *error)
{
    const gs_plan *plan = &own->common;
    const gs_pattern_set *set = own->keyed_set;
    self->simd = simd;
    self->caches = gs_caches_for(plan->workers);
    self->key_limit = own->key_limit;
    self->ways = (uint32_t)gs_max(own->ways, 1);
    if (!gs_buffer_reserve(&self->memories, plan->workers * sizeof(worker_memory)))
        return GS_OUT_OF_MEMORY(error, "tiles");
    while (self->memory_count < plan->workers)
        *memory_of(self, self->memory_count++) = (worker_memory){0};

    self->key_table_count = set ? set->multiplier_count : 1;
    for (uint32_t i = 0; i < self->key_table_count; i++) {
        const uint64_t step = plan->wheel.step * self->ways * (set ? set->multipliers[i] : 1);
        const gs_primorial *wheel = gs_primorial_find(step);
        gs_keys *keys = self->key_tables[i] =
            &self->keys[wheel ? wheel - gs_primorials : GS_WHEEL_SIZES + i];
        if (keys->step != step || keys->extra_limbs != own->extra_limbs) {
            gs_keys_free(keys);
            keys->step = step;
            keys->extra_limbs = own->extra_limbs;
        }
        GS_TRY(gs_keys_reserve(keys, own->key_limit, error));
    }
    return GPUSIEVE_OK;
}

static gpusieve_status prepare_tiles(cpu_engine *self, const gs_plan *plan, gs_error *error)
{
    for (uint32_t worker = 0; worker < plan->workers; worker++)
        GS_TRY(gs_bitmap_resize(&memory_of(self, worker)->tile, plan->tile_bytes, error));
    return GPUSIEVE_OK;
}

static size_t stride_of(const gs_plan *plan)
{
    return gs_planes_stride(plan->fill_size / plan->wheel.step);
}

static gpusieve_status prepare_windows(cpu_engine *self, const gs_plan *plan, gs_error *error)
{
    uint64_t segments = gs_divide_up(plan->window_size, plan->fill_size);
    uint64_t bytes = segments * plan->wheel.class_count * stride_of(plan);
    for (size_t i = 0; i < GS_WINDOW_BUFFERS; i++)
        GS_TRY(gs_bitmap_resize(&self->windows[i], (uint32_t)bytes, error));
    gs_decoder_init(&self->decoder, self->simd,
                    plan->stamps.kind == GS_NO_STAMPS &&
                        gs_is_wheel_30(plan->wheel.step, plan->wheel.class_count));
    return GPUSIEVE_OK;
}

gpusieve_status gs_cpu_engine_prepare(gs_engine *engine, const gs_cpu_plan *plan,
                                      gpusieve_simd simd, gs_error *error)
{
    cpu_engine *self = (cpu_engine *)engine;
    GS_TRY(prepare_sieves(self, gs_simd_chosen(simd), plan, error));
    return gs_is_ordered(&plan->common) ? prepare_windows(self, &plan->common, error)
                                        : prepare_tiles(self, &plan->common, error);
}

/* Bring the shared tables up to the primes, and copy the keys' headers as they then stand. */
static gpusieve_status update_tables(cpu_engine *self, gs_primes primes, gs_keys *keys,
                                     gs_error *error)
{
    gs_primes keyed = gs_primes_up_to(primes, self->key_limit);
    pthread_mutex_lock(&self->lock);
    gpusieve_status status = gs_patterns_build(&self->patterns, primes, error);
    for (uint32_t i = 0; i == 0 || i < self->key_table_count; i++) {
        if (status == GPUSIEVE_OK && keyed.count < primes.count)
            status = gs_keys_invert_residues(self->key_tables[i], error);
        gs_keys_extend(self->key_tables[i], keyed);
        keys[i] = *self->key_tables[i];
        keys[i].count = keyed.count; /* an earlier run may have made more than pay in this one */
    }
    pthread_mutex_unlock(&self->lock);
    return status;
}

static gs_sieve sieve_of(const cpu_engine *self, const gs_keys *keys, gs_primes primes)
{
    return (gs_sieve){.simd = self->simd,
                      .block_bytes = self->caches.l1_bytes,
                      .section_bytes = gs_section_bytes(self->caches),
                      .patterns = &self->patterns,
                      .keys = keys,
                      .primes = primes,
                      .ways = self->ways,
                      .looks_first =
                          self->caches.has_dear_stores && self->simd != GPUSIEVE_SIMD_PORTABLE};
}

/* Give the sieve buckets for a bitmap of `bytes`, if any of the primes lack keys. */
static gpusieve_status add_buckets(gs_sieve *sieve, worker_memory *own, gs_primes primes,
                                   size_t bytes, gs_error *error)
{
    if (primes.count > sieve->keys->count) {
        if (!gs_buffer_reserve_table(&own->buckets, gs_bucket_bytes(bytes)))
            return GS_OUT_OF_MEMORY(error, "buckets");
        sieve->bucket_room = own->buckets.data;
    }
    return GPUSIEVE_OK;
}

/* For a question that has no short cut. */
static gpusieve_status add_tile_by_primes(const gs_query *query, const gs_tile *tile,
                                          gs_result *result, gs_error *error)
{
    uint64_t primes[GS_PAGE_ROOM];
    for (uint64_t done = 0; done < tile->numbers.length; done += GS_TILE_PAGE_BITS) {
        size_t count = gs_decode_tile(tile, done, result->simd, primes);
        if (count > 0)
            GS_TRY(query->question->add_primes(query, primes, count, result, error));
    }
    return GPUSIEVE_OK;
}

/* Test what is in the worker's queue, and hand on what passes. */
static gpusieve_status empty_queue(const gs_run *run, const gs_sieve *sieve, gs_writer *queue,
                                   gs_result *result, gs_error *error)
{
    const gs_query *query = run->query;
    uint64_t *firsts = queue->memory.data;
    size_t count = queue->size / sizeof *firsts;
    queue->size = 0;
    if (gs_leaves_composites(&run->plan, query, result->piece.hi))
        count = gs_test_queue(sieve->tuplet, query->proves, sieve->simd,
                              (uint64_t)(result->piece.lo >> 64), firsts, count);
    if (count == 0)
        return GPUSIEVE_OK;
    return run->plan.collects ? gs_write(&result->bytes, firsts, count * sizeof *firsts, error)
                              : query->question->add_primes(query, firsts, count, result, error);
}

static gpusieve_status queue_tile(const gs_run *run, const gs_sieve *sieve, const gs_tile *tile,
                                  gs_writer *queue, gs_result *result, gs_error *error)
{
    for (uint64_t done = 0; done < tile->numbers.length; done += GS_TILE_PAGE_BITS) {
        GS_TRY(gs_writer_grow(queue, GS_PAGE_ROOM * sizeof(uint64_t), error));
        uint64_t *end = (uint64_t *)queue->memory.data + queue->size / sizeof *end;
        queue->size += sizeof *end * gs_decode_tile(tile, done, sieve->simd, end);
        if (queue->size >= QUEUE_BYTES)
            GS_TRY(empty_queue(run, sieve, queue, result, error));
    }
    return GPUSIEVE_OK;
}

static gpusieve_status sieve_classes(cpu_engine *self, uint32_t worker, const gs_run *run,
                                     const gs_task *task, gs_result *result, gs_error *error)
{
    gs_keys keys[GS_MOST_MULTIPLIERS];
    GS_TRY(update_tables(self, task->primes, keys, error));

    const gs_query *query = run->query;
    const gs_class_place place = gs_wheel_place(run->wheel, &query->selector, task->first_class);
    worker_memory *own = memory_of(self, worker);
    gs_sieve sieve = sieve_of(self, keys, task->primes);
    sieve.large = task->large;
    sieve.tuplet = gs_tuplet_of(&query->selector, run->stamps, place.pattern);
    GS_TRY(add_buckets(&sieve, own, task->primes, own->tile.bytes, error));
    own->numbers.size = 0;
    gs_turns turns = gs_turns_of(task->piece.lo, task->piece.hi, run->plan.wheel.step);
    for (uint32_t i = 0; i < task->class_count; i++) {
        gs_cursor cursor = gs_cursor_start(
            &sieve, &own->tile, gs_class_in(turns, gs_wheel_class(run->wheel, place, i)));
        for (gs_tile tile; gs_cursor_next(&cursor, &tile);) {
            if (gs_tests_tiles(&run->plan, query, task->piece.hi))
                gs_test_survivors(sieve.tuplet, query->proves, self->simd, tile.numbers,
                                  own->tile.words);
            if (run->plan.has_queue)
                GS_TRY(queue_tile(run, &sieve, &tile, &own->numbers, result, error));
            else if (query->question->add_tile)
                query->question->add_tile(query, &tile, result);
            else
                GS_TRY(add_tile_by_primes(query, &tile, result, error));
        }
    }
    return run->plan.has_queue ? empty_queue(run, &sieve, &own->numbers, result, error)
                               : GPUSIEVE_OK;
}

static gpusieve_status fill_planes(cpu_engine *self, uint32_t worker, const gs_fill *fill,
                                   gs_error *error)
{
    gs_keys keys[GS_MOST_MULTIPLIERS];
    gs_primes primes = gs_fill_cursor_primes(fill);
    GS_TRY(update_tables(self, primes, keys, error));

    gs_sieve sieve = sieve_of(self, keys, primes);
    size_t planes_at_once = primes.count < fill->primes.count ? GS_WINDOW_CLASSES : 1;
    sieve.large = primes.count < fill->primes.count ? NULL : fill->large;
    GS_TRY(add_buckets(&sieve, memory_of(self, worker), fill->primes,
                       planes_at_once * fill->planes.stride, error));
    gs_fill_planes(fill, &sieve);
    return GPUSIEVE_OK;
}

/* The segment of the window that holds n. */
static gs_planes segment_at(const cpu_engine *self, const gs_run *run, gs_window window, uint64_t n)
{
    const gs_plan *plan = &run->plan;
    uint64_t number = (n - (uint64_t)window.base) / plan->fill_size;
    size_t stride = stride_of(plan);
    uint8_t *bytes = (uint8_t *)self->windows[window.buffer].words;
    return (gs_planes){.bytes = bytes + number * plan->wheel.class_count * stride,
                       .stride = stride,
                       .base = (uint64_t)window.base + number * plan->fill_size,
                       .step = plan->wheel.step,
                       .classes = run->wheel->classes,
                       .count = plan->wheel.class_count};
}

static gpusieve_status read_piece(const cpu_engine *self, const gs_run *run, const gs_task *task,
                                  gs_result *result, gs_error *error)
{
    _Alignas(64) uint64_t primes[GS_PAGE_ROOM];
    gs_range64 piece = gs_narrow(task->piece);
    for (uint64_t next = piece.lo;;) {
        gs_planes planes = segment_at(self, run, task->window, next);
        uint64_t last = planes.base + gs_min(piece.hi - planes.base, run->plan.fill_size - 1);
        gs_range64 part = gs_planes_page(planes, (gs_range64){next, last}, next);
        size_t count = gs_decode(&self->decoder, planes, part, primes);
        if (count > 0)
            GS_TRY(run->query->question->add_primes(run->query, primes, count, result, error));
        if (part.hi == piece.hi)
            return GPUSIEVE_OK;
        next = part.hi + 1;
    }
}

static gpusieve_status walk_piece(const cpu_engine *self, gs_writer *suspects, const gs_run *run,
                                  const gs_task *task, gs_result *result, gs_error *error)
{
    const gs_range piece = task->piece;
    const gs_u128 base = task->window.base, size = run->plan.fill_size;
    suspects->size = 0;
    for (gs_u128 next = piece.lo;;) {
        gs_planes planes = segment_at(self, run, task->window, (uint64_t)next);
        gs_u128 first = gs_widen(base, planes.base);
        gs_u128 end = gs_first_part((gs_range){first, task->window.range.hi}, size).hi;
        gs_gap_walk walk = gs_gap_walk_of(run->query, run->wheel, first, gs_min128(end, piece.hi));
        walk.words = (const uint32_t *)planes.bytes;
        walk.plane_words = planes.stride / sizeof *walk.words;
        GS_TRY(gs_cpu_walk(&walk, (uint64_t)(next - first),
                           !gs_leaves_composites(&run->plan, run->query, end), self->simd,
                           (uint64_t)(first - base), suspects, error));
        if (end >= piece.hi)
            return gs_examine_suspects(run->query, base, suspects->memory.data,
                                       suspects->size / sizeof(uint64_t), result, error);
        next = end + 1;
    }
}

static gpusieve_status work(gs_engine *engine, uint32_t worker, const gs_run *run,
                            const gs_task *task, gs_result *result, gs_error *error)
{
    cpu_engine *self = (cpu_engine *)engine;
    if (task->kind == GS_TASK_HEAD)
        return GPUSIEVE_OK;
    if (task->kind == GS_TASK_TILES)
        return sieve_classes(self, worker, run, task, result, error);
    if (task->kind == GS_TASK_READ && gs_walks(&run->plan))
        return walk_piece(self, &memory_of(self, worker)->numbers, run, task, result, error);
    if (task->kind == GS_TASK_READ)
        return read_piece(self, run, task, result, error);
    gs_fill fill = {.planes = segment_at(self, run, task->window, (uint64_t)task->piece.lo),
                    .first_plane = task->first_class,
                    .plane_count = task->class_count,
                    .high = (uint64_t)(task->piece.lo >> 64),
                    .last = (uint64_t)task->piece.hi,
                    .large = task->large,
                    .proves = run->query->proves,
                    .is_walked = gs_walks(&run->plan),
                    .primes = task->primes,
                    .tile_bytes = run->plan.tile_bytes,
                    .tests_survivors = gs_tests_tiles(&run->plan, run->query, task->piece.hi),
                    .selector = &run->query->selector,
                    .stamps = run->stamps};
    return fill_planes(self, worker, &fill, error);
}

gpusieve_status gs_cpu_engine_fill(gs_engine *engine, gpusieve_simd simd, uint32_t key_limit,
                                   const gs_fill *fill, gs_error *error)
{
    cpu_engine *self = (cpu_engine *)engine;
    const gs_cpu_plan plan = {{.wheel = GS_WHEEL_OF_30, .workers = 1}, .key_limit = key_limit};
    GS_TRY(prepare_sieves(self, simd, &plan, error));
    return fill_planes(self, 0, fill, error);
}

static void describe(gs_engine *engine, gpusieve_report *report)
{
    report->backend = GPUSIEVE_BACKEND_CPU;
    report->device = gs_simd_name(((const cpu_engine *)engine)->simd);
}

static void destroy(gs_engine *engine)
{
    cpu_engine *self = (cpu_engine *)engine;
    for (uint32_t worker = 0; worker < self->memory_count; worker++) {
        gs_bitmap_free(&memory_of(self, worker)->tile);
        gs_buffer_free(&memory_of(self, worker)->buckets);
        gs_buffer_free(&memory_of(self, worker)->numbers.memory);
    }
    gs_buffer_free(&self->memories);
    for (size_t i = 0; i < GS_WINDOW_BUFFERS; i++)
        gs_bitmap_free(&self->windows[i]);
    gs_patterns_free(&self->patterns);
    for (size_t i = 0; i < GS_WHEEL_SIZES + GS_MOST_MULTIPLIERS; i++)
        gs_keys_free(&self->keys[i]);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

gpusieve_status gs_cpu_engine_create(gs_engine **engine, gs_error *error)
{
    cpu_engine *self = malloc(sizeof *self);
    if (!self)
        return GS_OUT_OF_MEMORY(error, "the CPU engine");
    *self = (cpu_engine){.interface = {work, describe, destroy}, .lock = PTHREAD_MUTEX_INITIALIZER};
    *engine = &self->interface;
    return GPUSIEVE_OK;
}
