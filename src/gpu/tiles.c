#include "gpu/tiles.h"

#include <string.h>

#include "core/first_hit.h"

enum {
    SMALL_PRIMES = 320,    /* of the dense ones */
    SMALL_RUN_SPACING = 5, /* tickets */
    FEWEST_TICKETS = 64    /* so that every warp has work */
};

/* Runs are the units that warps take: the smaller the primes, the fewer go in one. */
static uint32_t take_run(gs_primes primes, uint32_t *next, uint32_t end)
{
    uint32_t start = *next;
    uint64_t handfuls = gs_min(primes.values[start] / 256 + 1, GS_WARP / GS_HANDFUL);
    *next = (uint32_t)gs_min(start + handfuls * GS_HANDFUL, end);
    return start | (*next - start) << 16;
}

/* The smallest primes keep shared memory busy with few instructions, and the rest do the opposite.
 * So the first are spread among the second, but end early, because their runs last long. */
static void cut_runs(gs_tiles *tiles, gs_primes primes)
{
    size_t dense = gs_primes_up_to(primes, gs_dense_limit(tiles->words)).count;
    /* The sparse primes then load in whole cache lines. */
    uint32_t end = (uint32_t)gs_max(dense - dense % GS_WARP, GS_STAMP_PRIMES);
    uint32_t small_end = (uint32_t)gs_min(SMALL_PRIMES, end);
    uint32_t small = GS_STAMP_PRIMES, large = small_end;
    while (small < small_end || large < end) {
        bool small_is_due =
            small < small_end && (large == end || tiles->ticket_count % SMALL_RUN_SPACING == 0);
        tiles->runs[tiles->ticket_count++] =
            small_is_due ? take_run(primes, &small, small_end) : take_run(primes, &large, end);
    }
    tiles->sparse_from = end;
    tiles->ticket_count = (uint32_t)gs_max(tiles->ticket_count, FEWEST_TICKETS);
}

_Static_assert(GS_MOST_MEMBERS == GPUSIEVE_MOST_MEMBERS, "the kernels take every pattern");

static void cut_bands(gs_tiles *tiles, const gs_job *job, const gs_task *task)
{
    tiles->band_rows = (uint32_t)gs_divide_up(tiles->rows, GS_BANDS);
    for (uint32_t band = 0; band * tiles->band_rows < tiles->rows; band++) {
        uint64_t members = (uint64_t)(band + 1) * tiles->band_rows * tiles->bits;
        uint64_t end = members > tiles->span.whole_steps
                           ? task->piece.hi
                           : task->piece.lo + members * tiles->span.step;
        uint32_t root = gs_query_root(job->query, end);
        tiles->band_primes[band] = root > job->plan.host_prime_limit
                                       ? tiles->prime_count
                                       : (uint32_t)gs_primes_up_to(task->primes, root).count;
    }
}

void gs_tiles_describe(gs_tiles *tiles, const gs_job *job, const gs_task *task,
                       uint32_t prime_count, uint32_t multiprocessors)
{
    *tiles = (gs_tiles){.span = gs_span_of(task->piece.lo, task->piece.hi, job->plan.wheel.step),
                        .class_count = task->class_count,
                        .prime_count = prime_count};
    if (job->plan.binned_classes)
        tiles->class_count = (uint32_t)gs_min(task->class_count, job->plan.binned_classes);
    tiles->tests_survivors = job->plan.tests_survivors &&
                             gs_query_root(job->query, task->piece.hi) > job->plan.host_prime_limit;
    uint64_t longest = tiles->span.whole_steps + 1;
    uint64_t grain = task->kind == GS_TASK_FILL ? GS_STRAIGHT_ROW : 1;
    uint64_t most_bits = gs_tile_bits(job->plan.tile_bytes) / grain * grain;
    uint64_t rows = gs_gpu_rows(longest, most_bits, tiles->class_count, multiprocessors);
    tiles->bits = (uint32_t)(gs_divide_up(longest, rows * grain) * grain);
    tiles->rows = (uint32_t)gs_divide_up(longest, tiles->bits);
    tiles->words = gs_tile_words(tiles->bits);

    for (size_t i = 1; i < GS_STAMP_PRIMES; i++) {
        uint32_t p = task->primes.values[i];
        tiles->stamp_keys[p / 2] = gs_hit_key(p, tiles->span.step);
    }
    const gs_selector *selector = &job->query->selector;
    tiles->partners = selector->partners;
    tiles->two_patterns = selector->two_patterns;
    memcpy(tiles->offsets, selector->offsets, sizeof tiles->offsets);
    tiles->skips_primes = tiles->span.step != job->plan.wheel.modulus;
    cut_runs(tiles, task->primes);
    cut_bands(tiles, job, task);
}
