/* estimate.c: what can be said of a query without sieving. */
#include "plan/estimate.h"

uint64_t gpusieve_count_bound(uint64_t start, uint64_t stop)
{
    return start > stop ? 0 : gs_most_primes(start, stop);
}

static bool select_quietly(const gpusieve_query *query, gs_selector *selector)
{
    gs_error ignored;
    return query && gs_selector_make(query, selector, &ignored) == GPUSIEVE_OK;
}

double gpusieve_query_estimate(const gpusieve_query *query)
{
    gs_selector selector;
    return select_quietly(query, &selector) ? gs_expected(&selector, query->start, query->stop) : 0;
}

uint64_t gpusieve_query_estimate_nth(const gpusieve_query *query, uint64_t n)
{
    gs_selector selector;
    if (!select_quietly(query, &selector))
        return 0;
    return selector.is_scant ? query->stop
                             : gs_min(gs_reach_of(&selector, query->start, (double)n), query->stop);
}
