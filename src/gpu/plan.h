/* plan.h: how the GPU does a run, and in how much memory. */
#pragma once

#include "engine/plan.h"
#include "gpu/shape.h"

enum {
    GS_GPU_SLOTS = 4,
    GS_GPU_QUEUE_SLOTS = 16,           /* the workers go on while a piece is sorted */
    GS_QUEUED_BYTES = 16,              /* a survivor has a place in two lists */
    GS_GPU_HOST_PRIME_LIMIT = 1 << 22, /* the GPU finds the base primes above this itself, */
    GS_GPU_FINDING_WINDOW = 1100000000 /* so many numbers at a time */
};

/* A large wheel needs long pieces, but a run is saved only between them. */
static const double GS_GPU_PIECE_SECONDS = 3;

typedef struct {
    gs_plan common;            /* its seconds leave out CUDA's start-up */
    uint32_t prime_limit;      /* of the device's base primes */
    uint64_t large_limit;      /* of those past 2^32; 0 if there are none */
    uint32_t bucketed_classes; /* how many have their buckets filled at once; 0 for no buckets */
    size_t bucket_bytes;
    uint32_t register_threads;       /* of a block, if the tiles are in registers */
    const gs_pattern_set *keyed_set; /* NULL, or each of its multipliers has keys */
    size_t piece_bytes;              /* set aside for each result */
    uint64_t device_bytes;           /* about all that the run needs; may be more than there is */
} gs_gpu_plan;

/* The fastest plan that honours the settings. */
gs_gpu_plan gs_plan_gpu(const gs_query *query, const gs_settings *settings, gs_gpu_shape shape);

/* register_plan.c: one of the plans that it weighs. */
gs_gpu_plan gs_plan_register_tiles(const gs_query *query, const gs_settings *settings,
                                   gs_gpu_shape shape, gs_wheel_size wheel);

/* The most survivors to expect of a task; and the room for so many. */
static inline double gs_gpu_queue_room(gs_gpu_shape shape)
{
    return fmin(8e6, (double)shape.memory_bytes / 32 / GS_QUEUED_BYTES);
}

static inline size_t gs_gpu_queue_bytes(double survivors)
{
    return GS_QUEUED_BYTES * (size_t)(1.5 * gs_ample(survivors));
}

/* Of the far tally (query/gaps.h) for a piece. */
uint32_t gs_gpu_far_sizes(const gs_query *query, gs_range piece);

/* Into how many tiles to cut each class of `length` numbers: as few as fit, and then enough to fill
 * the last wave, since a short tile is quicker than an idle multiprocessor. */
uint64_t gs_gpu_rows(uint64_t length, uint64_t most_bits, uint32_t classes,
                     uint32_t multiprocessors);
