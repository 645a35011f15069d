#include "gpu/buckets.h"

#include "plan/estimate.h"

enum {
    BUCKET_TICKETS = 256,        /* each is long, so more of them end more evenly */
    LEAST_BINNED = 1024,         /* primes; fewer are not worth a kernel */
    MOST_CHUNK_PRIMES = 1 << 17, /* so that there are blocks for every multiprocessor */
    LEAST_CHUNK_PRIMES = 4 * GS_HANDFUL
};

/* The chance that a bin overflows is about 1%: rare enough to cost nothing. */
static const double SPARE_DEVIATIONS = 2.3;

static double nth_prime(double n)
{
    double ln = log(n), ln_ln = log(ln);
    return n * (ln + ln_ln - 1 + (ln_ln - 2) / ln); /* Cipolla */
}

/* Each chunk gets the primes that should nearly fill its bins. Only the speed depends on this. */
static uint32_t cut_chunks(uint32_t *starts, uint32_t from, uint32_t to, double bits, double slots)
{
    double hits = fmax(slots - SPARE_DEVIATIONS * sqrt(slots), 1);
    uint32_t chunks = 0;
    for (; from < to && chunks < GS_MOST_CHUNKS; chunks++) {
        starts[chunks] = from;
        double primes =
            fmin(fmax(hits * nth_prime(from) / bits, LEAST_CHUNK_PRIMES), MOST_CHUNK_PRIMES);
        from += (uint32_t)primes / GS_HANDFUL * GS_HANDFUL;
    }
    starts[chunks] = to;
    return chunks;
}

static uint32_t shrunk(uint64_t size, const gs_settings *settings)
{
    if (settings->bin_percent)
        size = gs_max(size * settings->bin_percent / 100, GS_HANDFUL);
    return (uint32_t)size / GS_HANDFUL * GS_HANDFUL;
}

/* The counts come first, and the buckets share the rest. */
static void lay_out(const gs_device_buffer *buckets, gs_gpu_task *task, uint32_t chunks)
{
    gs_tiles *tiles = &task->tiles;
    size_t count = (size_t)tiles->class_count * tiles->rows;
    size_t count_words = gs_divide_up(count, GS_WARP) * GS_WARP;
    double hits =
        tiles->bits * gs_marks_between(gs_sparse_limit(tiles->bits),
                                       gs_query_root(task->job->query, task->dealt->piece.hi));
    uint64_t ample =
        (tiles->partners + 1) * ((uint64_t)(1.1 * hits) + (uint64_t)GS_HANDFUL * chunks + 1024);
    uint64_t room = (buckets->capacity / sizeof(uint32_t) - count_words) / count;
    room = gs_min(room, UINT32_MAX / tiles->rows); /* a class has 32-bit indexes */
    tiles->bucket_counts = buckets->data;
    tiles->buckets = tiles->bucket_counts + count_words;
    tiles->bucket_capacity = shrunk(gs_min(ample, room) / GS_WARP * GS_WARP, task->job->settings);
}

gpusieve_status gs_buckets_assign(const gs_device_buffer *buckets, gs_gpu_task *task,
                                  uint32_t device_tile_bytes, gs_binning *binning, gs_error *error)
{
    gs_tiles *tiles = &task->tiles;
    *binning = (gs_binning){0};
    /* The sparse primes end with a whole turn of a warp. */
    uint32_t from =
        (uint32_t)gs_primes_up_to(task->dealt->primes, gs_sparse_limit(tiles->bits)).count;
    from -= (from - tiles->sparse_from) % (GS_WARP * GS_HANDFUL);
    uint32_t to = tiles->prime_count - tiles->prime_count % GS_HANDFUL;
    if (task->job->plan.binned_classes == 0 || to < from + gs_max(from / 4, LEAST_BINNED) ||
        tiles->bits < 2)
        return GPUSIEVE_OK;

    gs_lane *lane = task->lane;
    size_t most_bytes = (GS_MOST_CHUNKS + 1) * sizeof(uint32_t);
    if (!gs_buffer_reserve(&lane->chunk_starts, most_bytes))
        return GS_OUT_OF_MEMORY(error, "the bins");
    GS_TRY(gs_device_reserve(&lane->device_chunk_starts, most_bytes, error));
    uint32_t slots = gs_bin_slots(tiles->rows, device_tile_bytes);
    binning->chunks = cut_chunks(lane->chunk_starts.data, from, to, tiles->bits, slots);
    binning->chunk_starts = lane->device_chunk_starts.data;
    binning->slots = shrunk(slots, task->job->settings);
    binning->over_bits_shift = (uint32_t)(31 - __builtin_clz(tiles->bits - 1));
    binning->over_bits =
        (uint32_t)gs_divide_up(UINT64_C(1) << (32 + binning->over_bits_shift), tiles->bits);

    tiles->ticket_count = (uint32_t)gs_max(tiles->ticket_count, BUCKET_TICKETS);
    lay_out(buckets, task, binning->chunks);
    for (size_t band = 0; band < GS_BANDS; band++)
        tiles->band_primes[band] = (uint32_t)gs_min(tiles->band_primes[band], from);
    return gs_lane_copy(lane, lane->device_chunk_starts.data, lane->chunk_starts.data,
                        (binning->chunks + 1) * sizeof(uint32_t), error);
}
