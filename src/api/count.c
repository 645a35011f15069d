/* count.c: counts of all kinds are bins of the one count reducer. */
#include "api/count.h"

#include <inttypes.h>

gpusieve_status gs_count_in_bins(gpusieve_context *context, gs_query query, gs_bins bins)
{
    gs_count_begin(&bins, &query);
    return gs_context_run(context, &query);
}

static gpusieve_status count_in_one_bin(gpusieve_context *context, gs_query query, uint64_t *counts)
{
    gs_bins bins = {.counts = counts};
    gs_count_begin(&bins, &query);
    return gs_call_answer(context, &query);
}

gpusieve_status gpusieve_query_count_bins(gpusieve_context *context, const gpusieve_query *query,
                                          const uint64_t *cuts, size_t cut_count, uint64_t *counts)
{
    GS_REQUIRE(context, counts);
    if (cut_count > 0)
        GS_REQUIRE(context, cuts);
    gs_query selected;
    GS_TRY(gs_context_select(context, query, &selected));
    for (size_t i = 0; i < cut_count; i++)
        if (cuts[i] <= (i == 0 ? query->start : cuts[i - 1]) || cuts[i] > query->stop)
            return GS_FAIL(&context->error, GPUSIEVE_ERR_ARGUMENT,
                           "cut %zu (%" PRIu64 ") is out of order or outside the range", i,
                           cuts[i]);
    if (cut_count == 0)
        return count_in_one_bin(context, selected, counts);
    return gs_count_in_bins(context, selected, (gs_bins){cuts, cut_count, counts});
}

gpusieve_status gpusieve_query_count(gpusieve_context *context, const gpusieve_query *query,
                                     uint64_t *count)
{
    GS_REQUIRE(context, count);
    uint64_t total = 0;
    gpusieve_status status = gpusieve_query_count_bins(context, query, NULL, 0, &total);
    if (gs_has_report(status))
        *count = total;
    return status;
}

gpusieve_status gpusieve_count_bins(gpusieve_context *context, uint64_t start, uint64_t stop,
                                    const uint64_t *cuts, size_t cut_count, uint64_t *counts)
{
    return gpusieve_query_count_bins(context, GS_ALL_PRIMES(start, stop), cuts, cut_count, counts);
}

gpusieve_status gpusieve_count(gpusieve_context *context, uint64_t start, uint64_t stop,
                               uint64_t *count)
{
    return gpusieve_query_count(context, GS_ALL_PRIMES(start, stop), count);
}

gpusieve_status gs_count_by_classes(gs_query *query, uint32_t classes, gs_error *error)
{
    if (classes == 0 || classes > GPUSIEVE_MOST_CLASSES)
        return GS_FAIL(error, GPUSIEVE_ERR_ARGUMENT,
                       "classes are counted for a modulus from 1 to %d", GPUSIEVE_MOST_CLASSES);
    if (!gs_selects_all(&query->selector))
        return GS_FAIL(error, GPUSIEVE_ERR_ARGUMENT, "classes are counted for all primes only");
    query->classes = classes;
    return GPUSIEVE_OK;
}

gpusieve_status gpusieve_count_classes(gpusieve_context *context, uint64_t start, uint64_t stop,
                                       uint32_t modulus, uint64_t *counts)
{
    GS_REQUIRE(context, counts);
    gs_query query;
    GS_TRY(gs_context_select(context, GS_ALL_PRIMES(start, stop), &query));
    GS_TRY(gs_count_by_classes(&query, modulus, &context->error));
    return count_in_one_bin(context, query, counts);
}
