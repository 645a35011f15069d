#include "run/head.h"

enum {
    BATCH = 512
};

typedef struct {
    const gs_query *query;
    gs_result *result;
    uint64_t primes[BATCH];
    size_t count;
} batch;

static gpusieve_status hand_over(batch *found, gs_error *error)
{
    const gs_query *query = found->query;
    size_t count = found->count;
    found->count = 0;
    if (gs_query_is_ordered(query))
        return count ? query->reducer->add_primes(query, found->primes, count, found->result, error)
                     : GPUSIEVE_OK;
    const uint64_t none_struck = 0;
    for (size_t i = 0; i < count; i++)
        query->reducer->add_tile(query, &(gs_tile){{found->primes[i], 1, 1}, &none_struck},
                                 found->result);
    return GPUSIEVE_OK;
}

static gpusieve_status offer(batch *found, uint64_t prime, gs_error *error)
{
    if (gs_is_selected(&found->query->selector, prime))
        found->primes[found->count++] = prime;
    return found->count == BATCH ? hand_over(found, error) : GPUSIEVE_OK;
}

gpusieve_status gs_head_reduce(const gs_query *query, const gs_task *task, gs_result *result,
                               gs_error *error)
{
    gs_piece piece = task->piece;
    batch found = {.query = query, .result = result};
    if (query->selector.is_scant) {
        gs_progression all = query->selector.candidates;
        for (uint64_t i = gs_members_below(all, piece.lo);
             i < all.length && all.first + i * all.step <= piece.hi; i++)
            if (gpusieve_is_prime(all.first + i * all.step))
                GS_TRY(offer(&found, all.first + i * all.step, error));
    } else {
        size_t end = gs_primes_up_to(task->primes, (uint32_t)piece.hi).count;
        for (size_t i = piece.lo ? gs_primes_up_to(task->primes, (uint32_t)(piece.lo - 1)).count
                                 : 0;
             i < end; i++)
            GS_TRY(offer(&found, task->primes.values[i], error));
    }
    return hand_over(&found, error);
}
