#include "run/head.h"

#include <string.h>

enum {
    TILE_WORDS = 512,
    TILE_BITS = 64 * TILE_WORDS
};

static gpusieve_status add_primes(const gs_query *query, const uint32_t *prime, const uint32_t *end,
                                  gs_result *result, gs_error *error)
{
    uint64_t batch[TILE_WORDS];
    while (prime < end) {
        size_t count = 0;
        while (count < TILE_WORDS && prime < end)
            batch[count++] = *prime++;
        GS_TRY(query->reducer->add_primes(query, batch, count, result, error));
    }
    return GPUSIEVE_OK;
}

static void add_tiles(const gs_query *query, const uint32_t *prime, const uint32_t *end,
                      gs_result *result)
{
    gs_piece piece = result->piece;
    uint64_t struck[TILE_WORDS];
    for (uint64_t first = piece.lo; first <= piece.hi; first += TILE_BITS) {
        gs_tile tile = {{first, 1, gs_min(piece.hi - first + 1, TILE_BITS)}, struck};
        memset(struck, 0xff, sizeof struck);
        for (; prime < end && *prime - first < tile.members.length; prime++)
            struck[(*prime - first) / 64] ^= UINT64_C(1) << (*prime - first) % 64;
        query->reducer->add_tile(query, &tile, result);
    }
}

gpusieve_status gs_head_reduce(const gs_query *query, const gs_task *task, gs_result *result,
                               gs_error *error)
{
    const uint32_t *first = task->primes.values;
    const uint32_t *end = first + gs_primes_up_to(task->primes, (uint32_t)task->piece.hi).count;
    if (task->piece.lo > 0)
        first += gs_primes_up_to(task->primes, (uint32_t)(task->piece.lo - 1)).count;
    if (gs_query_is_ordered(query))
        return add_primes(query, first, end, result, error);
    add_tiles(query, first, end, result);
    return GPUSIEVE_OK;
}
