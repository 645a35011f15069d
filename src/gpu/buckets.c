#include "gpu/buckets.h"

#include "core/primes.h"

enum {
    LEAST_BUCKETED = 1024,       /* primes; fewer are not worth a kernel */
    MOST_CHUNK_PRIMES = 1 << 17, /* so that there are blocks for every multiprocessor */
    LEAST_LARGE_CHUNK = 4096,    /* so that the chunks fit a grid */
    LEAST_CHUNK_PRIMES = 4 * GS_QUAD
};

/* The chance that a staging buffer overflows is about 1%: rare enough to cost nothing. */
static const double SPARE_DEVIATIONS = 2.3;

static double nth_prime(double n)
{
    double ln = log(n), ln_ln = log(ln);
    return n * (ln + ln_ln - 1 + (ln_ln - 2) / ln); /* Cipolla */
}

/* Each chunk gets the primes that should nearly fill its staging buffers. Only the speed depends on
 * this. */
static uint32_t chunk_primes(double p, double bits, double slots)
{
    double hits = fmax(slots - SPARE_DEVIATIONS * sqrt(slots), 1);
    return (uint32_t)fmin(fmax(hits * p / bits, LEAST_CHUNK_PRIMES), MOST_CHUNK_PRIMES);
}

static uint32_t cut_chunks(uint32_t *starts, uint32_t from, uint32_t to, double bits, double slots)
{
    uint32_t chunks = 0;
    for (; from < to && chunks < GS_MOST_CHUNKS; chunks++) {
        starts[chunks] = from;
        from += chunk_primes(nth_prime(from), bits, slots) / GS_QUAD * GS_QUAD;
    }
    starts[chunks] = to;
    return chunks;
}

static uint32_t shrunk(uint64_t size, const gs_settings *settings)
{
    if (settings->bin_percent)
        size = gs_max(size * settings->bin_percent / 100, GS_QUAD);
    return (uint32_t)size / GS_QUAD * GS_QUAD;
}

/* The counts come first, and the buckets share the rest. */
static void lay_out(const gs_device_buffer *buckets, gs_gpu_task *task, uint32_t chunks)
{
    gs_tiles *tiles = &task->tiles;
    size_t count = (size_t)tiles->class_count * tiles->rows;
    size_t count_words = gs_divide_up(count, GS_WARP) * GS_WARP;
    /* The last large block may be whole, from an earlier run. */
    uint64_t root = gs_wide_root(task->run->query, task->dealt->piece.hi) |
                    (tiles->large.blocks > 0 ? UINT32_MAX : 0);
    double hits = tiles->bits * gs_marks_between(gs_sparse_limit(tiles->bits), (double)root);
    uint64_t ample =
        (tiles->partners + 1) * ((uint64_t)(1.1 * hits) + (uint64_t)GS_QUAD * chunks + 1024);
    uint64_t room = (buckets->capacity / sizeof(uint32_t) - count_words) / count;
    room = gs_min(room, UINT32_MAX / tiles->rows); /* a class has 32-bit indexes */
    tiles->bucket_counts = buckets->data;
    tiles->buckets = tiles->bucket_counts + count_words;
    tiles->bucket_capacity = shrunk(gs_min(ample, room) / GS_WARP * GS_WARP, task->run->settings);
}

gpusieve_status gs_buckets_assign(const gs_device_buffer *buckets, gs_gpu_task *task,
                                  uint32_t device_tile_bytes, gs_scatter *scatter, gs_error *error)
{
    gs_tiles *tiles = &task->tiles;
    *scatter = (gs_scatter){0};
    /* The sparse primes end with a whole turn of a warp. */
    uint32_t from =
        (uint32_t)gs_primes_up_to(task->dealt->primes, gs_sparse_limit(tiles->bits)).count;
    from -= (from - tiles->sparse_from) % (GS_WARP * GS_QUAD);
    uint32_t to = tiles->prime_count - tiles->prime_count % GS_QUAD;
    if (task->plan->bucketed_classes == 0 || to < from + gs_max(from / 4, LEAST_BUCKETED) ||
        tiles->bits < 2)
        return GPUSIEVE_OK;

    gs_gpu_worker *worker = task->worker;
    size_t most_bytes = (GS_MOST_CHUNKS + 1) * sizeof(uint32_t);
    if (!gs_buffer_reserve(&worker->chunk_starts, most_bytes))
        return GS_OUT_OF_MEMORY(error, "the buckets");
    GS_TRY(gs_device_reserve(&worker->device_chunk_starts, most_bytes, error));
    /* The planner adds some rows, to fill the last wave. */
    scatter->blocks = tiles->rows <= gs_most_staged_rows(2, device_tile_bytes) * 5 / 4 ? 2 : 1;
    uint32_t slots = gs_staging_slots(tiles->rows, scatter->blocks, device_tile_bytes);
    scatter->chunks = cut_chunks(worker->chunk_starts.data, from, to, tiles->bits, slots);
    scatter->chunk_starts = worker->device_chunk_starts.data;
    scatter->large_chunk =
        (uint32_t)gs_max(chunk_primes(0x1p32, tiles->bits, slots), LEAST_LARGE_CHUNK);
    scatter->slots = shrunk(slots, task->run->settings);
    scatter->over_bits_shift = (uint32_t)(31 - __builtin_clz(tiles->bits - 1));
    scatter->over_bits =
        (uint32_t)gs_divide_up(UINT64_C(1) << (32 + scatter->over_bits_shift), tiles->bits);

    lay_out(buckets, task,
            scatter->chunks + tiles->large.starts[tiles->large.blocks] / scatter->large_chunk);
    for (size_t group = 0; group < GS_ROW_GROUPS; group++)
        tiles->group_primes[group] = (uint32_t)gs_min(tiles->group_primes[group], from);
    return gs_gpu_worker_copy(worker, worker->device_chunk_starts.data, worker->chunk_starts.data,
                              (scatter->chunks + 1) * sizeof(uint32_t), error);
}
