/*
 * collected.c: each task's numbers go into buckets, which are contiguous parts of the piece, while
 * the sieve goes on. So when a piece ends, all that is left is to sort each part in a cache, and
 * threads can share that.
 */
#include "run/collected.h"

#include <stdlib.h>

#include "core/decimal.h"
#include "core/radix.h"
#include "core/ring.h"
#include "core/simd.h"

enum {
    MOST_PARTS = 1024
};

static int bits_of(uint64_t n)
{
    return gs_highest_bit(n | 1) + 1;
}

static gs_range part_at(const gs_collection *self, size_t index)
{
    return gs_first_part(
        (gs_range){self->piece.lo + ((gs_u128)index << self->shift), self->piece.hi},
        (gs_u128)1 << self->shift);
}

static size_t part_holding(const gs_collection *self, uint64_t low)
{
    return (low - (uint64_t)self->piece.lo) >> self->shift;
}

gpusieve_status gs_collection_open(gs_collection *self, const gs_selector *selector, gs_range piece,
                                   double most_parts, gs_error *error)
{
    if (!self->parts && !(self->parts = calloc(MOST_PARTS, sizeof *self->parts)))
        return GS_OUT_OF_MEMORY(error, "results");
    const double wanted = fmin(most_parts, MOST_PARTS);
    const int shift = bits_of((uint64_t)(piece.hi - piece.lo)) - bits_of((uint64_t)wanted) + 1;
    self->piece = piece;
    self->shift = shift < 0 ? 0 : shift > 63 ? 63 : shift;
    for (size_t i = 0; i <= part_holding(self, (uint64_t)piece.hi); i++) {
        const double room =
            gs_ample(fmin(gs_expected(selector, part_at(self, i)), 4 * GS_PART_TUPLETS));
        self->parts[i].size = 0;
        GS_TRY(gs_writer_grow(&self->parts[i], (size_t)room * sizeof(uint64_t), error));
    }
    gs_u128 exceptions[GS_MOST_EXCEPTIONS];
    for (size_t i = gs_find_exceptions(selector, exceptions); i-- > 0;)
        if (piece.lo <= exceptions[i] && exceptions[i] <= piece.hi)
            GS_TRY(gs_collection_add(self, &(uint64_t){(uint64_t)exceptions[i]}, 1, error));
    return GPUSIEVE_OK;
}

gpusieve_status gs_collection_add(gs_collection *self, const uint64_t *firsts, size_t count,
                                  gs_error *error)
{
    const uint64_t lo = (uint64_t)self->piece.lo, span = (uint64_t)self->piece.hi - lo;
    for (size_t i = 0; i < count; i++) {
        if (firsts[i] - lo > span)
            return GS_FAIL(error, GPUSIEVE_ERR_MISMATCH,
                           "a check FAILED: the piece from %s gave a tuplet outside it",
                           GS_DECIMAL(self->piece.lo));
        GS_TRY(gs_write(&self->parts[part_holding(self, firsts[i])], firsts + i, sizeof *firsts,
                        error));
    }
    return GPUSIEVE_OK;
}

/* Drop repeats, and tuplets that end too late. Yields how many are left. */
static size_t weed(const gs_selector *selector, gs_range part, uint64_t *firsts, size_t count)
{
    size_t kept = count > 0;
    for (size_t i = 1; i < count; i++) {
        const bool is_new = firsts[i] != firsts[i - 1];
        firsts[kept] = firsts[i];
        kept += is_new;
    }
    if (selector->last_member - part.hi >= selector->most_width)
        return kept;
    count = kept, kept = 0;
    for (size_t i = 0; i < count; i++) {
        const gs_u128 n = gs_widen(part.lo, firsts[i]);
        if (selector->last_member - n >= selector->most_width || gs_is_selected(selector, n))
            firsts[kept++] = firsts[i];
    }
    return kept;
}

/* Each part is treated as a piece that is all head. */
typedef struct {
    gs_collection *collection;
    const gs_run *run;
    gs_engine *engine;
    bool is_proved;
    size_t dealt;
} merging;

static gpusieve_status deal(void *user, uint32_t worker, uint32_t slot, gs_dealt *dealt,
                            gs_error *error)
{
    (void)worker, (void)error;
    merging *self = user;
    const gs_range part = part_at(self->collection, self->dealt++);
    self->collection->results[slot].piece = part;
    *dealt = (gs_dealt){0, part.hi == self->collection->piece.hi};
    return GPUSIEVE_OK;
}

static gpusieve_status work(void *user, uint32_t worker, uint32_t slot, gs_error *error)
{
    const merging *self = user;
    const gs_query *query = self->run->query;
    gs_collection *collection = self->collection;
    gs_result *result = &collection->results[slot];
    const gs_writer *part =
        &collection->parts[part_holding(collection, (uint64_t)result->piece.lo)];
    uint64_t *firsts = part->memory.data;
    size_t count = part->size / sizeof *firsts;
    if (!gs_buffer_reserve(&collection->spares[worker], part->size))
        return GS_OUT_OF_MEMORY(error, "results");
    gs_sort_spread(firsts, count, 1, (uint64_t)result->piece.lo,
                   (uint64_t)(result->piece.hi - result->piece.lo),
                   collection->spares[worker].data);
    count = weed(&query->selector, result->piece, firsts, count);
    result->simd = gs_simd_chosen(self->run->settings->simd);
    GS_TRY(gs_query_begin_result(query, result, error));
    if (count > 0)
        GS_TRY(query->question->add_primes(query, firsts, count, result, error));
    return query->question->prove && !self->is_proved ? query->question->prove(query, result, error)
                                                      : GPUSIEVE_OK;
}

static gpusieve_status merge(void *user, uint32_t slot, gs_error *error)
{
    const merging *self = user;
    gs_result *result = &self->collection->results[slot];
    GS_TRY(self->engine->work(self->engine, 0, self->run,
                              &(gs_task){GS_TASK_HEAD, .piece = result->piece}, result, error));
    return self->run->query->question->merge(self->run->query, result, error);
}

gpusieve_status gs_collection_merge(gs_collection *self, const gs_run *run, gs_engine *engine,
                                    bool is_proved, gs_error *error)
{
    const size_t parts = part_holding(self, (uint64_t)self->piece.hi) + 1;
    const uint32_t workers =
        gs_clamp(parts / 2, 1, (uint32_t)gs_min(run->settings->threads, GS_MOST_SORTERS));
    return gs_ring_run(&(gs_ring){&(merging){self, run, engine, is_proved, 0}, workers, 2 * workers,
                                  false, NULL, deal, work, merge},
                       error);
}

void gs_collection_free(gs_collection *self)
{
    for (size_t i = 0; self->parts && i < MOST_PARTS; i++)
        gs_buffer_free(&self->parts[i].memory);
    free(self->parts);
    for (size_t i = 0; i < GS_MOST_SORTERS; i++)
        gs_buffer_free(&self->spares[i]);
    for (size_t i = 0; i < 2 * (size_t)GS_MOST_SORTERS; i++)
        gs_buffer_free(&self->results[i].bytes.memory);
}
