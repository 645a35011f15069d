#include "run/head.h"

#include <string.h>

enum {
    TILE_WORDS = 512,
    TILE_BITS = 64 * TILE_WORDS
};

void gs_head_reduce(const gs_query *query, const gs_task *task, gs_result *result)
{
    gs_piece piece = task->piece;
    const uint32_t *prime = task->primes.values, *end = prime + task->primes.count;
    if (piece.lo > 0)
        prime += gs_primes_up_to(task->primes, (uint32_t)(piece.lo - 1)).count;

    uint64_t struck[TILE_WORDS];
    for (uint64_t first = piece.lo; first <= piece.hi; first += TILE_BITS) {
        gs_tile tile = {{first, 1, gs_min(piece.hi - first + 1, TILE_BITS)}, struck};
        memset(struck, 0xff, sizeof struck);
        for (; prime < end && *prime - first < tile.members.length; prime++)
            struck[(*prime - first) / 64] ^= UINT64_C(1) << (*prime - first) % 64;
        query->reducer->add_tile(query, &tile, result);
    }
}
