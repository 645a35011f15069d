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
    gpusieve_status status = gs_call_answer(context, &selected);
    if (gs_has_report(status))
        *sum = total;
    return status;
}
