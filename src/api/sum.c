#include "query/sum.h"

#include "api/context.h"

gpusieve_status gpusieve_query_sum(gpusieve_context *context, const gpusieve_query *query,
                                   gpusieve_sum *sum)
{
    GS_REQUIRE(context, sum);
    gpusieve_sum total = {0};
    gs_query selected;
    GS_TRY(gs_context_select(context, query, &selected));
    selected.reducer = &gs_sum_reducer;
    selected.answer = &total;
    GS_TRY(gs_context_run(context, &selected));
    *sum = total;
    return GPUSIEVE_OK;
}
