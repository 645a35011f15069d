#include "gpu/tiles.h"

#include "core/first_hit.h"

/* Runs are the units that warps take, so they should last about equally long: the smaller the
 * primes, the fewer go in one. */
static void cut_runs(gs_tiles *tiles, gs_primes primes)
{
    size_t dense = gs_primes_up_to(primes, gs_dense_limit(tiles->words)).count;
    size_t end = dense - dense % GS_WARP; /* the sparse primes then load in whole cache lines */
    size_t start = GS_STAMP_PRIMES;
    for (tiles->run_count = 0; start < end; tiles->run_count++) {
        tiles->run_starts[tiles->run_count] = (uint16_t)start;
        size_t handfuls = gs_min(primes.values[start] / 256 + 1, GS_WARP / GS_HANDFUL);
        start = gs_min(start + handfuls * GS_HANDFUL, end);
    }
    tiles->run_starts[tiles->run_count] = (uint16_t)start;
}

static void cut_bands(gs_tiles *tiles, const gs_task *task)
{
    tiles->band_rows = (uint32_t)gs_divide_up(tiles->rows, GS_BANDS);
    uint64_t band_width = (uint64_t)tiles->band_rows * tiles->bits * tiles->span.step;
    for (uint32_t band = 0; band * tiles->band_rows < tiles->rows; band++) {
        uint64_t reach = gs_min((band + 1) * band_width, task->piece.hi - task->piece.lo);
        uint32_t root = gs_isqrt(task->piece.lo + reach);
        tiles->band_primes[band] = (uint32_t)gs_primes_up_to(task->primes, root).count;
    }
}

void gs_tiles_describe(gs_tiles *tiles, const gs_job *job, const gs_task *task)
{
    *tiles = (gs_tiles){.span = gs_span_of(task->piece.lo, task->piece.hi, job->plan.wheel),
                        .class_count = task->class_count};
    uint64_t longest = tiles->span.whole_steps + 1;
    tiles->rows = (uint32_t)gs_divide_up(longest, gs_tile_bits(job->plan.tile_bytes));
    tiles->bits = (uint32_t)gs_divide_up(longest, tiles->rows);
    tiles->words = gs_tile_words(tiles->bits);

    for (size_t i = 1; i < GS_STAMP_PRIMES; i++) {
        uint32_t p = task->primes.values[i];
        tiles->stamp_keys[p / 2] = gs_hit_key(p, tiles->span.step);
    }
    cut_runs(tiles, task->primes);
    cut_bands(tiles, task);
}
