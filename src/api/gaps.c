#include "query/gaps.h"

#include "api/context.h"

gpusieve_status gpusieve_query_gaps(gpusieve_context *context, const gpusieve_query *query,
                                    uint64_t min_gap, gpusieve_gap_fn large, void *user,
                                    const gpusieve_gaps **gaps)
{
    GS_REQUIRE(context, gaps);
    gs_query selected;
    GS_TRY(gs_context_select(context, query, &selected));
    gs_gaps found = {.others = context->gap_sizes};
    gs_gaps_begin(&found, min_gap, large, user, &selected);
    gpusieve_status status = gs_call_answer(context, &selected);
    gpusieve_status finished =
        gs_has_report(status) ? gs_gaps_finish(&found, &context->gaps, &context->error) : status;
    context->gap_sizes = found.others;
    GS_TRY(finished);
    *gaps = &context->gaps;
    return status;
}
