#include "query/count.h"

#include <string.h>

#include "core/residue.h"
#include "cpu/popcount.h"

gs_bins gs_bins_within(const gs_bins *bins, gs_piece piece)
{
    size_t first = gs_rank(bins->cuts, bins->cut_count, piece.lo);
    size_t last = gs_rank(bins->cuts, bins->cut_count, piece.hi);
    return (gs_bins){bins->cuts + first, last - first, NULL};
}

static size_t bytes_of(const gs_query *query, gs_bins bins)
{
    return (bins.cut_count + 1) * gs_classes_of(query) * sizeof(uint64_t);
}

void gs_count_begin(gs_bins *bins, gs_query *query)
{
    if (bins->cut_count == 0)
        bins->cuts = bins->counts; /* any address */
    query->reducer = &gs_count_reducer;
    query->answer = bins;
    query->bins = bins->cut_count + 1;
    memset(bins->counts, 0, bytes_of(query, *bins));
}

static gpusieve_status begin(const gs_query *query, gs_result *result, gs_error *error)
{
    return gs_result_zeros(result, bytes_of(query, gs_bins_within(query->answer, result->piece)),
                           error);
}

/* Where the step is no multiple of the modulus, each prime has to be looked at. */
static void count_one_by_one(const gs_tile *tile, uint64_t from, uint64_t to, uint32_t classes,
                             uint64_t *counts)
{
    gs_residues residues = gs_residues_of(tile->members, classes);
    for (uint64_t word = from / 64; 64 * word < to; word++)
        for (uint64_t clear = ~tile->struck[word]; clear != 0; clear &= clear - 1) {
            uint64_t bit = 64 * word + (uint64_t)__builtin_ctzll(clear);
            if (from <= bit && bit < to)
                counts[gs_residue_at(residues, (uint32_t)bit)]++;
        }
}

static void add_tile(const gs_query *query, const gs_tile *tile, gs_result *result)
{
    gs_bins bins = gs_bins_within(query->answer, result->piece);
    uint32_t classes = gs_classes_of(query);
    bool one_class = classes == 1 || tile->members.length == 1 || tile->members.step % classes == 0;
    size_t bin = gs_rank(bins.cuts, bins.cut_count, tile->members.first);
    for (uint64_t from = 0; from < tile->members.length; bin++) {
        uint64_t to = bin < bins.cut_count ? gs_members_below(tile->members, bins.cuts[bin])
                                           : tile->members.length;
        uint64_t *counts = (uint64_t *)result->memory.data + bin * classes;
        if (one_class)
            counts[tile->members.first % classes] += gs_count_clear_bits(tile->struck, from, to);
        else
            count_one_by_one(tile, from, to, classes, counts);
        from = to;
    }
}

static gpusieve_status merge(const gs_query *query, const gs_result *result, gs_error *error)
{
    (void)error;
    const gs_bins *bins = query->answer;
    const uint64_t *counts = gs_result_bytes(result);
    size_t first_bin = gs_rank(bins->cuts, bins->cut_count, result->piece.lo);
    uint64_t *totals = bins->counts + first_bin * gs_classes_of(query);
    for (size_t i = 0; i < result->size / sizeof *counts; i++)
        totals[i] += counts[i];
    return GPUSIEVE_OK;
}

static gpusieve_status save(const gs_query *query, gs_writer *saved, gs_error *error)
{
    const gs_bins *bins = query->answer;
    return gs_write(saved, bins->counts, bytes_of(query, *bins), error);
}

static gpusieve_status load(const gs_query *query, gs_piece piece, gs_reader saved, gs_error *error)
{
    return gs_load_result(query, piece, saved,
                          bytes_of(query, gs_bins_within(query->answer, piece)), error);
}

const gs_reducer gs_count_reducer = {.begin = begin,
                                     .add_tile = add_tile,
                                     .merge = merge,
                                     .save = save,
                                     .load = load,
                                     .kind = GS_ASK_COUNT};
