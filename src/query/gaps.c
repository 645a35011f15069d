#include "query/gaps.h"

#include <stdlib.h>
#include <string.h>

#include "core/primality.h"
#include "plan/estimate.h"
#include "plan/wheel.h"

static void clear(gs_gap_tally *tally)
{
    memset(tally, 0, sizeof *tally);
    memset(tally->starts, 0xff, sizeof tally->starts);
}

void gs_gaps_begin(gs_gaps *gaps, uint64_t min_gap, gpusieve_gap_fn large, void *user,
                   gs_query *query)
{
    const gs_selector *selector = &query->selector;
    gaps->unit = selector->is_scant ? 1 : gs_wheel_unit(selector, gs_window_wheel(selector));
    gaps->min_gap = large ? min_gap : UINT64_MAX;
    gaps->large = large;
    gaps->user = user;
    gaps->other_count = gaps->other_sizes = 0;
    gaps->seen_below = 1;
    clear(&gaps->tally);

    /* Gaps are spread about exponentially. */
    double listed_from = fmin((double)gaps->min_gap, (double)gaps->unit * GS_TALLIED_GAPS);
    double listed_share = exp(-listed_from * gs_density(selector, (double)query->stop));
    query->reducer = &gs_gaps_reducer;
    query->answer = gaps;
    query->asked.parameter = gaps->min_gap;
    query->prime_bytes = sizeof(gpusieve_gap) * listed_share;
    query->piece_bytes = sizeof(gs_gap_tally);
}

/* Where a gap of this size is tallied; GS_TALLIED_GAPS or more if nowhere. */
static uint64_t units_of(const gs_gaps *gaps, uint64_t size)
{
    if (gaps->unit == 2) /* without a division, for all primes */
        return size >> 1 | size << 63;
    return size % gaps->unit == 0 ? size / gaps->unit : UINT64_MAX;
}

static void tally_one(gs_gap_tally *tally, uint64_t units, uint64_t start)
{
    tally->counts[units]++;
    if (start < tally->starts[units])
        tally->starts[units] = start;
}

static gpusieve_status list_one(gpusieve_gap gap, gs_result *result, gs_error *error)
{
    size_t size = result->size + sizeof gap;
    if (size > result->memory.capacity && !gs_buffer_reserve(&result->memory, 2 * size))
        return GS_OUT_OF_MEMORY(error, "gaps");
    memcpy((char *)result->memory.data + result->size, &gap, sizeof gap);
    result->size = size;
    return GPUSIEVE_OK;
}

static inline gpusieve_status add_one(const gs_gaps *gaps, gpusieve_gap gap, gs_result *result,
                                      gs_error *error)
{
    uint64_t units = units_of(gaps, gap.size);
    if (units < GS_TALLIED_GAPS)
        tally_one(result->memory.data, units, gap.start);
    return units < GS_TALLIED_GAPS && gap.size < gaps->min_gap ? GPUSIEVE_OK
                                                               : list_one(gap, result, error);
}

gpusieve_status gs_gaps_add(const gs_gaps *gaps, gpusieve_gap gap, gs_result *result,
                            gs_error *error)
{
    return add_one(gaps, gap, result, error);
}

static gpusieve_status begin(const gs_query *query, gs_result *result, gs_error *error)
{
    (void)query;
    GS_TRY(gs_result_zeros(result, sizeof(gs_gap_tally), error));
    clear(result->memory.data);
    return GPUSIEVE_OK;
}

static gpusieve_status add_primes(const gs_query *query, const uint64_t *primes, size_t count,
                                  gs_result *result, gs_error *error)
{
    gs_gap_tally *tally = result->memory.data;
    uint64_t previous = tally->last;
    size_t i = 0;
    if (previous == 0)
        previous = tally->first = primes[i++];
    tally->last = primes[count - 1];

    /* Nearly every gap is of a size that has been seen, and only needs counting. An inverse and a
     * rotation divide by the unit, and make any size that it does not divide huge. */
    const gs_gaps *gaps = query->answer;
    const uint64_t unlisted = gs_min(gaps->min_gap / gaps->unit, GS_TALLIED_GAPS);
    uint64_t odd = gaps->unit;
    const int twos = gs_remove_twos(&odd);
    const uint64_t inverse = gs_modulus_of(odd).inverse;
    for (; i < count; previous = primes[i++]) {
        uint64_t size = primes[i] - previous, product = size * inverse;
        uint64_t units = product >> twos | product << (-twos & 63);
        if (__builtin_expect(units < unlisted && tally->counts[units] > 0, 1)) {
            tally->counts[units]++;
        } else {
            GS_TRY(add_one(gaps, (gpusieve_gap){previous, size}, result, error));
            tally = result->memory.data;
        }
    }
    return GPUSIEVE_OK;
}

static int by_size(const void *left, const void *right)
{
    const gpusieve_gap_size *a = left, *b = right;
    return (a->size > b->size) - (a->size < b->size);
}

static void fold_others(gs_gaps *gaps)
{
    gpusieve_gap_size *sizes = gaps->others.data;
    if (gaps->other_count == 0)
        return;
    qsort(sizes, gaps->other_count, sizeof *sizes, by_size);
    gpusieve_gap_size *kept = sizes;
    for (const gpusieve_gap_size *next = sizes + 1; next < sizes + gaps->other_count; next++)
        if (next->size == kept->size) {
            kept->count += next->count;
            kept->first_start = gs_min(kept->first_start, next->first_start);
        } else {
            *++kept = *next;
        }
    gaps->other_count = gaps->other_sizes = (size_t)(kept - sizes) + 1;
}

/* Folding whenever the list has doubled keeps it in proportion to the number of sizes. */
static gpusieve_status add_other(gs_gaps *gaps, gpusieve_gap first, uint64_t count, gs_error *error)
{
    if (gaps->other_count >= 2 * gaps->other_sizes + GS_TALLIED_GAPS)
        fold_others(gaps);
    size_t bytes = (gaps->other_count + 1) * sizeof(gpusieve_gap_size);
    if (bytes > gaps->others.capacity && !gs_buffer_reserve(&gaps->others, 2 * bytes))
        return GS_OUT_OF_MEMORY(error, "the sizes of gaps");
    ((gpusieve_gap_size *)gaps->others.data)[gaps->other_count++] =
        (gpusieve_gap_size){.size = first.size, .count = count, .first_start = first.start};
    return GPUSIEVE_OK;
}

/* Count gaps of one size, of which this is the first. */
static gpusieve_status count_gaps(gs_gaps *gaps, gpusieve_gap first, uint64_t count,
                                  gs_error *error)
{
    uint64_t units = units_of(gaps, first.size);
    if (units >= GS_TALLIED_GAPS)
        return add_other(gaps, first, count, error);
    gs_gap_tally *total = &gaps->tally;
    total->counts[units] += count;
    total->starts[units] = gs_min(total->starts[units], first.start);
    while (gaps->seen_below < GS_TALLIED_GAPS && total->counts[gaps->seen_below] > 0)
        gaps->seen_below++;
    return GPUSIEVE_OK;
}

/* Give the callback each run of large gaps among these. */
static gpusieve_status hand_on(const gs_gaps *gaps, const gpusieve_gap *listed, size_t count,
                               gs_error *error)
{
    for (size_t i = 0, run = 0; i < count; i++) {
        run = listed[i].size >= gaps->min_gap ? run + 1 : 0;
        bool ends_run = run > 0 && (i + 1 == count || listed[i + 1].size < gaps->min_gap);
        if (ends_run && gaps->large(gaps->user, listed + i + 1 - run, run))
            return GS_FAIL(error, GPUSIEVE_STOPPED, "stopped by the gap callback");
    }
    return GPUSIEVE_OK;
}

/* Add the gap up to the next piece's first number, if it has any. */
static gpusieve_status join(gs_gaps *gaps, uint64_t first, uint64_t last, gs_error *error)
{
    gs_gap_tally *total = &gaps->tally;
    gpusieve_gap between = {total->last, first - total->last};
    if (first == 0)
        return GPUSIEVE_OK;
    total->last = last;
    if (total->first == 0) {
        total->first = first;
        return GPUSIEVE_OK;
    }
    GS_TRY(count_gaps(gaps, between, 1, error));
    return hand_on(gaps, &between, 1, error);
}

static gpusieve_status merge(const gs_query *query, const gs_result *result, gs_error *error)
{
    gs_gaps *gaps = query->answer;
    const gs_gap_tally *piece = result->memory.data;
    const gpusieve_gap *listed = (const gpusieve_gap *)(piece + 1);
    size_t listed_count = (result->size - sizeof *piece) / sizeof *listed;
    GS_TRY(join(gaps, piece->first, piece->last, error));
    for (size_t units = 0; units < GS_TALLIED_GAPS; units++)
        if (piece->counts[units] > 0)
            GS_TRY(count_gaps(gaps, (gpusieve_gap){piece->starts[units], units * gaps->unit},
                              piece->counts[units], error));
    for (size_t i = 0; i < listed_count; i++)
        if (units_of(gaps, listed[i].size) >= GS_TALLIED_GAPS)
            GS_TRY(count_gaps(gaps, listed[i], 1, error));
    return hand_on(gaps, listed, listed_count, error);
}

/* Saved: the first and the last number; these, ending with a count of 0; then any large gaps that a
 * team's member has found. */
typedef struct {
    gpusieve_gap first;
    uint64_t count;
} saved_size;

static gpusieve_status save(const gs_query *query, gs_writer *saved, gs_error *error)
{
    const gs_gaps *gaps = query->answer;
    const gs_gap_tally *tally = &gaps->tally;
    const gpusieve_gap_size *others = gaps->others.data;
    GS_TRY(gs_write(saved, (uint64_t[]){tally->first, tally->last}, 2 * sizeof(uint64_t), error));
    for (size_t units = 0; units < GS_TALLIED_GAPS; units++)
        if (tally->counts[units] > 0)
            GS_TRY(gs_write(
                saved,
                &(saved_size){{tally->starts[units], units * gaps->unit}, tally->counts[units]},
                sizeof(saved_size), error));
    for (size_t i = 0; i < gaps->other_count; i++)
        GS_TRY(gs_write(saved,
                        &(saved_size){{others[i].first_start, others[i].size}, others[i].count},
                        sizeof(saved_size), error));
    return gs_write(saved, &(saved_size){.count = 0}, sizeof(saved_size), error);
}

static gpusieve_status load(const gs_query *query, gs_piece piece, gs_reader saved, gs_error *error)
{
    (void)piece;
    gs_gaps *gaps = query->answer;
    uint64_t ends[2];
    GS_TRY(gs_read(&saved, ends, sizeof ends, error));
    GS_TRY(join(gaps, ends[0], ends[1], error));
    for (saved_size size;;) {
        GS_TRY(gs_read(&saved, &size, sizeof size, error));
        if (size.count == 0)
            return hand_on(gaps, (const gpusieve_gap *)saved.bytes,
                           saved.size / sizeof(gpusieve_gap), error);
        GS_TRY(count_gaps(gaps, size.first, size.count, error));
    }
}

gpusieve_status gs_gaps_finish(gs_gaps *gaps, gpusieve_gaps *summary, gs_error *error)
{
    const gs_gap_tally *tally = &gaps->tally;
    for (size_t units = 0; units < GS_TALLIED_GAPS; units++)
        if (tally->counts[units] > 0)
            GS_TRY(add_other(gaps, (gpusieve_gap){tally->starts[units], units * gaps->unit},
                             tally->counts[units], error));
    fold_others(gaps);

    gpusieve_gap_size *sizes = gaps->others.data;
    *summary = (gpusieve_gaps){tally->first, tally->last, 0, gaps->other_count, sizes};
    uint64_t first_larger = UINT64_MAX;
    for (size_t i = gaps->other_count; i-- > 0;) {
        summary->count += sizes[i].count;
        sizes[i].merit = (double)sizes[i].size / log((double)sizes[i].first_start);
        sizes[i].is_record = sizes[i].first_start < first_larger;
        first_larger = gs_min(first_larger, sizes[i].first_start);
    }
    return GPUSIEVE_OK;
}

const gs_reducer gs_gaps_reducer = {.begin = begin,
                                    .add_primes = add_primes,
                                    .merge = merge,
                                    .save = save,
                                    .load = load,
                                    .kind = GS_ASK_GAPS};
