#include "query/count.h"

#include <inttypes.h>
#include <string.h>

#include "api/context.h"

gpusieve_status gpusieve_count_bins(gpusieve_context *context, uint64_t start, uint64_t stop,
                                    const uint64_t *cuts, size_t cut_count, uint64_t *counts)
{
    GS_REQUIRE(context, counts);
    if (cut_count > 0)
        GS_REQUIRE(context, cuts);
    for (size_t i = 0; i < cut_count; i++)
        if (cuts[i] <= (i == 0 ? start : cuts[i - 1]) || cuts[i] > stop)
            return GS_FAIL(&context->error, GPUSIEVE_ERR_ARGUMENT,
                           "cut %zu (%" PRIu64 ") is out of order or outside the range", i,
                           cuts[i]);

    memset(counts, 0, (cut_count + 1) * sizeof *counts);
    gs_bins bins = {cut_count > 0 ? cuts : &stop /* any address */, cut_count, counts};
    return gs_context_run(
        context,
        &(gs_query){.start = start, .stop = stop, .reducer = &gs_count_reducer, .answer = &bins});
}

gpusieve_status gpusieve_count(gpusieve_context *context, uint64_t start, uint64_t stop,
                               uint64_t *count)
{
    GS_REQUIRE(context, count);
    uint64_t total = 0;
    GS_TRY(gpusieve_count_bins(context, start, stop, NULL, 0, &total));
    *count = total;
    return GPUSIEVE_OK;
}
