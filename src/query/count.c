#include "query/count.h"

#include <string.h>

#include "cpu/popcount.h"

gs_bins gs_bins_within(const gs_bins *bins, gs_piece piece)
{
    size_t first = gs_rank(bins->cuts, bins->cut_count, piece.lo);
    size_t last = gs_rank(bins->cuts, bins->cut_count, piece.hi);
    return (gs_bins){bins->cuts + first, last - first, NULL};
}

static gpusieve_status begin(const gs_query *query, gs_result *result, gs_error *error)
{
    result->size = (gs_bins_within(query->answer, result->piece).cut_count + 1) * sizeof(uint64_t);
    if (!gs_buffer_reserve(&result->memory, result->size))
        return GS_OUT_OF_MEMORY(error, "counts");
    memset(result->memory.data, 0, result->size);
    return GPUSIEVE_OK;
}

static void add_tile(const gs_query *query, const gs_tile *tile, gs_result *result)
{
    gs_bins bins = gs_bins_within(query->answer, result->piece);
    uint64_t *counts = result->memory.data;
    size_t bin = gs_rank(bins.cuts, bins.cut_count, tile->members.first);
    for (uint64_t from = 0; from < tile->members.length; bin++) {
        uint64_t to = bin < bins.cut_count ? gs_members_below(tile->members, bins.cuts[bin])
                                           : tile->members.length;
        counts[bin] += gs_count_clear_bits(tile->struck, from, to);
        from = to;
    }
}

static gpusieve_status merge(const gs_query *query, const gs_result *result, gs_error *error)
{
    (void)error;
    const gs_bins *bins = query->answer;
    const uint64_t *counts = result->memory.data;
    uint64_t *totals = bins->counts + gs_rank(bins->cuts, bins->cut_count, result->piece.lo);
    for (size_t bin = 0; bin < result->size / sizeof *counts; bin++)
        totals[bin] += counts[bin];
    return GPUSIEVE_OK;
}

const gs_reducer gs_count_reducer = {.begin = begin, .add_tile = add_tile, .merge = merge};
