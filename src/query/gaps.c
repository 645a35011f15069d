#include "query/gaps.h"

#include <stdlib.h>
#include <string.h>

#include "core/montgomery.h"
#include "query/estimate.h"
#include "query/gap_list.h"
#include "query/wheel.h"

enum {
    OFFERED_AT_ONCE = 256,
    FETCHED_AHEAD = 32,
    MOST_TABLED_SIZES = 1 << 23,
    SIZES_A_GAP = 16 /* where they are further apart, sorting gaps is cheaper than a table */
};

/* Saved: the first and the last number, and then one of these a size, ending with a count of 0,
 * whose size is the record. */
typedef struct {
    gs_u128 start, size, count; /* the start is that of the first */
} gaps_of_size;

/* Divides by the unit with an inverse and a rotation. */
typedef struct {
    uint64_t inverse, most; /* of its odd part; and the largest quotient */
    int twos;
} divider;

/* The totals' rows hold the sizes that the table lacks, perhaps each more than once. */
typedef struct {
    gs_gap_limits limits;
    divider by_unit;
    gs_u128 record;                      /* the largest gap that has been listed */
    size_t distinct_rows;                /* the first this many are sorted, and all differ */
    size_t tabled_sizes;                 /* the entries in use */
    gs_u128 *starts;                     /* by the number of units, as are the counts */
    _Alignas(gs_u128) uint64_t counts[]; /* apart, so that more of them stay in the cache */
} gap_totals;

static gap_totals *totals_of(const gs_query *query)
{
    return (gap_totals *)query->totals->own;
}

static bool keeps_histogram(const gs_query *query)
{
    return query->question->kind == GPUSIEVE_GAPS;
}

/* Gaps are spread about exponentially. */
static double share_from(const gs_query *query, double size)
{
    return exp(-size * gs_density(&query->selector, (double)query->range.hi));
}

double gs_listed_gap_bytes(const gs_query *query, size_t far_sizes)
{
    const double untallied = keeps_histogram(query) ? (double)gs_gap_limits_of(query)->unit *
                                                          (double)(GS_TALLIED_GAPS + far_sizes)
                                                    : INFINITY;
    return sizeof(gpusieve_gap) * share_from(query, fmin((double)query->listed_from, untallied));
}

static void weigh_results(gs_query *query)
{
    query->prime_bytes = gs_listed_gap_bytes(query, 0);
    const double listed = query->job.on_gaps ? share_from(query, (double)query->listed_from) : 0;
    query->listed_ends = listed * (2 - listed);
}

/* Rare numbers have millions of sizes. */
static size_t table_length_for(const gs_query *query, uint64_t unit)
{
    if (!keeps_histogram(query))
        return 0;
    double mean = 1 / ((double)unit * gs_density(&query->selector, (double)query->range.hi));
    double length = mean * log(SIZES_A_GAP * gs_expected(&query->selector, query->range) / mean);
    return (size_t)fmin(fmax(ceil(length / GS_TALLIED_GAPS), 1) * GS_TALLIED_GAPS,
                        MOST_TABLED_SIZES);
}

static divider divider_of(uint64_t unit)
{
    uint64_t odd = unit;
    const int twos = gs_remove_twos(&odd);
    return (divider){gs_inverse_2_64(odd), UINT64_MAX / unit, twos};
}

/* Above by.most, unless the unit divides the size. */
static uint64_t quotient(uint64_t size, divider by)
{
    const uint64_t product = size * by.inverse;
    return product >> by.twos | product << (-by.twos & 63);
}

static gpusieve_status open_gaps(gs_query *query, gs_error *error)
{
    const gs_selector *selector = &query->selector;
    GS_TRY(gs_gap_list_open(query, error));
    const uint64_t unit = gs_wheel_unit(selector, gs_window_wheel(selector));
    const size_t length = table_length_for(query, unit);
    GS_TRY(gs_query_allocate(
        query, sizeof(gap_totals) + length * (sizeof(uint64_t) + sizeof(gs_u128)), error));
    gap_totals *totals = totals_of(query);
    totals->limits.table_length = length;
    totals->starts = (gs_u128 *)(totals->counts + length);
    gs_gap_limits *limits = gs_gap_limits_of(query);
    limits->unit = unit;
    totals->by_unit = divider_of(unit);
    limits->seen_below = keeps_histogram(query) ? 1 : GS_TALLIED_GAPS;
    query->piece_bytes = sizeof(gs_gap_result);
    weigh_results(query);
    return GPUSIEVE_OK;
}

static void narrow(gs_query *run)
{
    gs_gap_list_narrow(run, totals_of(run)->record);
    weigh_results(run);
}

/* Where a gap of this size is tallied or tabled; past their ends if nowhere. */
static uint64_t units_of(const gs_query *query, gs_u128 size)
{
    const divider by_unit = totals_of(query)->by_unit;
    const uint64_t units = quotient((uint64_t)size, by_unit);
    return size <= UINT64_MAX && units <= by_unit.most ? units : UINT64_MAX;
}

gpusieve_status gs_gaps_add(const gs_query *query, gpusieve_gap gap, gs_result *result,
                            gs_error *error)
{
    gs_gap_tally *tally = &((gs_gap_result *)result->bytes.memory.data)->tally;
    uint64_t units = units_of(query, gap.size);
    if (units < GS_TALLIED_GAPS) {
        tally->counts[units]++;
        tally->starts[units] = gs_min(tally->starts[units], gap.start);
    }
    if (gap.size < query->listed_from && (units < GS_TALLIED_GAPS || !keeps_histogram(query)))
        return GPUSIEVE_OK;
    return gs_write(&result->bytes, &gap, sizeof gap, error);
}

static gpusieve_status begin(const gs_query *query, gs_result *result, gs_error *error)
{
    (void)query, (void)error;
    gs_gap_result *found = result->bytes.memory.data;
    memset(found->tally.starts, 0xff, sizeof found->tally.starts);
    return GPUSIEVE_OK;
}

static gpusieve_status add_primes(const gs_query *query, const uint64_t *primes, size_t count,
                                  gs_result *result, gs_error *error)
{
    gs_gap_result *found = result->bytes.memory.data;
    uint64_t previous = found->last;
    size_t i = 0;
    if (!found->has_any)
        previous = found->first = primes[i++];
    found->has_any = true;
    found->last = primes[count - 1];

    /* Nearly every gap is of a size that has been seen, and only needs counting. */
    const gs_gap_limits *limits = gs_gap_limits_of(query);
    const uint64_t unlisted = gs_min(query->listed_from / limits->unit, GS_TALLIED_GAPS);
    const divider by_unit = totals_of(query)->by_unit;
    for (; i < count; previous = primes[i++]) {
        const uint64_t size = primes[i] - previous, units = quotient(size, by_unit);
        if (__builtin_expect(units < unlisted && found->tally.counts[units] > 0, 1)) {
            found->tally.counts[units]++;
        } else {
            GS_TRY(gs_gaps_add(query, (gpusieve_gap){previous, size}, result, error));
            found = result->bytes.memory.data;
        }
    }
    return GPUSIEVE_OK;
}

static int by_size(const void *left, const void *right)
{
    const gaps_of_size *a = left, *b = right;
    return (a->size > b->size) - (a->size < b->size);
}

static void fold_rows(const gs_query *query)
{
    gs_writer *rows = &query->totals->rows;
    gaps_of_size *sizes = rows->memory.data, *kept = sizes;
    size_t count = rows->size / sizeof *sizes;
    if (count == 0)
        return;
    qsort(sizes, count, sizeof *sizes, by_size);
    for (const gaps_of_size *next = sizes + 1; next < sizes + count; next++)
        if (next->size == kept->size)
            *kept = (gaps_of_size){gs_min128(kept->start, next->start), kept->size,
                                   kept->count + next->count};
        else
            *++kept = *next;
    totals_of(query)->distinct_rows = (size_t)(kept - sizes) + 1;
    rows->size = totals_of(query)->distinct_rows * sizeof *sizes;
}

static gpusieve_status count_gaps(const gs_query *query, const gaps_of_size *gaps, gs_error *error)
{
    gap_totals *totals = totals_of(query);
    uint64_t units = units_of(query, gaps->size);
    query->totals->answer.count += gaps->count;
    if (units < totals->limits.table_length) {
        const bool is_new = totals->counts[units] == 0;
        totals->tabled_sizes += is_new;
        totals->starts[units] =
            is_new ? gaps->start : gs_min128(totals->starts[units], gaps->start);
        totals->counts[units] += (uint64_t)gaps->count;
        while (totals->limits.seen_below < GS_TALLIED_GAPS &&
               totals->counts[totals->limits.seen_below] > 0)
            totals->limits.seen_below++;
        return GPUSIEVE_OK;
    }
    /* Folding whenever the rows have doubled keeps them in proportion to the number of sizes. */
    if (query->totals->rows.size / sizeof *gaps >= 2 * totals->distinct_rows + GS_TALLIED_GAPS)
        fold_rows(query);
    return gs_write(&query->totals->rows, gaps, sizeof *gaps, error);
}

static gpusieve_status offer(const gs_query *query, const gpusieve_wide_gap *gaps, size_t count,
                             gs_error *error)
{
    return gs_gap_list_offer(query, gaps, count, &totals_of(query)->record, error);
}

/* Add the gap up to the first of the next numbers. */
static gpusieve_status join(const gs_query *query, gs_u128 first, gs_u128 last, gs_error *error)
{
    gpusieve_answer *answer = &query->totals->answer;
    gpusieve_wide_gap between = gs_gap_at(answer->last, first - answer->last);
    answer->last = last;
    if (answer->first == 0) {
        answer->first = first;
        answer->count += keeps_histogram(query);
        return GPUSIEVE_OK;
    }
    if (keeps_histogram(query))
        GS_TRY(count_gaps(query, &(gaps_of_size){between.start, between.size, 1}, error));
    if (query->job.on_gaps && between.size >= query->job.min_gap &&
        between.merit >= query->job.min_merit) {
        GS_TRY(gs_gap_list_prove(query, between.start, error));
        GS_TRY(gs_gap_list_prove(query, first, error));
    }
    return offer(query, &between, 1, error);
}

static const gpusieve_gap *listed_in(const gs_result *result, size_t *count)
{
    const gs_gap_result *found = result->bytes.memory.data;
    const gpusieve_gap *listed = (const gpusieve_gap *)(found->far + 2 * found->far_sizes);
    *count = (size_t)((const gpusieve_gap *)((const char *)found + result->bytes.size) - listed);
    return listed;
}

static gpusieve_status prove(const gs_query *query, const gs_result *result, gs_error *error)
{
    size_t count = 0;
    gs_u128 proved = 0;
    for (const gpusieve_gap *gap = listed_in(result, &count); count-- > 0; gap++) {
        gs_u128 start = gs_widen(result->piece.lo, gap->start);
        if (gap->size < query->listed_from)
            continue;
        if (start != proved)
            GS_TRY(gs_gap_list_prove(query, start, error));
        GS_TRY(gs_gap_list_prove(query, proved = start + gap->size, error));
    }
    return GPUSIEVE_OK;
}

/* So many sizes, from this number of units on. */
static gpusieve_status count_tally(const gs_query *query, gs_u128 lo, size_t units, size_t sizes,
                                   const uint64_t *starts, const uint64_t *counts, gs_error *error)
{
    const gs_u128 unit = gs_gap_limits_of(query)->unit;
    for (size_t i = 0; i < sizes; i++)
        if (counts[i] > 0)
            GS_TRY(count_gaps(
                query, &(gaps_of_size){gs_widen(lo, starts[i]), (units + i) * unit, counts[i]},
                error));
    return GPUSIEVE_OK;
}

static gpusieve_status count_result(const gs_query *query, const gs_result *result, gs_error *error)
{
    const gs_gap_result *found = result->bytes.memory.data;
    gap_totals *totals = totals_of(query);
    const gs_u128 lo = result->piece.lo;
    GS_TRY(count_tally(query, lo, 0, GS_TALLIED_GAPS, found->tally.starts, found->tally.counts,
                       error));
    size_t count = 0;
    const gpusieve_gap *listed = listed_in(result, &count);
    const divider by_unit = totals->by_unit;
    const size_t length = totals->limits.table_length;
    uint64_t again = 0; /* gaps that are not the first of their size */
    for (size_t i = 0; i < count; i++) {
        const uint64_t coming =
            quotient(listed[gs_min(i + FETCHED_AHEAD, count - 1)].size, by_unit);
        __builtin_prefetch(totals->counts + gs_min(coming, length), 1);
        const uint64_t units = units_of(query, listed[i].size);
        if (units < GS_TALLIED_GAPS)
            continue;
        if (units < length && totals->counts[units] > 0)
            totals->counts[units]++, again++;
        else
            GS_TRY(count_gaps(
                query, &(gaps_of_size){gs_widen(lo, listed[i].start), listed[i].size, 1}, error));
    }
    query->totals->answer.count += again;
    /* Last, since the loop above takes a size that has been seen to have started earlier. */
    return count_tally(query, lo, GS_TALLIED_GAPS, found->far_sizes, found->far,
                       found->far + found->far_sizes, error);
}

static gpusieve_status merge(const gs_query *query, const gs_result *result, gs_error *error)
{
    const gs_gap_result *found = result->bytes.memory.data;
    const gs_u128 lo = result->piece.lo;
    if (!found->has_any)
        return GPUSIEVE_OK;
    GS_TRY(join(query, gs_widen(lo, found->first), gs_widen(lo, found->last), error));
    if (keeps_histogram(query))
        GS_TRY(count_result(query, result, error));
    if (!query->job.on_gaps)
        return GPUSIEVE_OK;

    gpusieve_wide_gap large[OFFERED_AT_ONCE];
    size_t waiting = 0, left = 0;
    for (const gpusieve_gap *gap = listed_in(result, &left); left > 0; left--, gap++) {
        if (gap->size >= query->listed_from)
            large[waiting++] = gs_gap_at(gs_widen(lo, gap->start), gap->size);
        if (waiting == OFFERED_AT_ONCE || left == 1) {
            GS_TRY(offer(query, large, waiting, error));
            waiting = 0;
        }
    }
    return GPUSIEVE_OK;
}

static gaps_of_size tabled_at(const gap_totals *totals, size_t units)
{
    return (gaps_of_size){totals->starts[units], (gs_u128)units * totals->limits.unit,
                          totals->counts[units]};
}

static gpusieve_status save(const gs_query *query, gs_writer *saved, gs_error *error)
{
    const gs_totals *totals = query->totals;
    gs_u128 ends[] = {totals->answer.first, totals->answer.last};
    GS_TRY(gs_write(saved, ends, sizeof ends, error));
    for (size_t units = 0; units < gs_gap_limits_of(query)->table_length; units++) {
        const gaps_of_size gaps = tabled_at(totals_of(query), units);
        if (gaps.count > 0)
            GS_TRY(gs_write(saved, &gaps, sizeof gaps, error));
    }
    GS_TRY(gs_write(saved, totals->rows.memory.data, totals->rows.size, error));
    return gs_write(saved, &(gaps_of_size){.size = totals_of(query)->record}, sizeof(gaps_of_size),
                    error);
}

static gpusieve_status load_part(const gs_query *query, gs_reader *saved, gs_u128 *record,
                                 gs_error *error)
{
    gs_u128 ends[2];
    GS_TRY(gs_read(saved, ends, sizeof ends, error));
    if (ends[0] != 0)
        GS_TRY(join(query, ends[0], ends[1], error));
    for (gaps_of_size gaps;;) {
        GS_TRY(gs_read(saved, &gaps, sizeof gaps, error));
        *record = gaps.size;
        if (gaps.count == 0)
            return GPUSIEVE_OK;
        GS_TRY(count_gaps(query, &gaps, error));
    }
}

static gpusieve_status load(const gs_query *query, gs_reader *saved, gs_error *error)
{
    return load_part(query, saved, &totals_of(query)->record, error);
}

/* The node lists by size alone, and so in one run. */
static gpusieve_status adapt(const gs_query *query, gs_range piece, gpusieve_job *job,
                             gs_writer *cuts, gs_error *error)
{
    (void)piece, (void)cuts, (void)error;
    job->min_gap = job->on_gaps ? query->listed_from : 0;
    job->min_merit = 0;
    job->records = 0;
    return GPUSIEVE_OK;
}

static gpusieve_status take(const gs_query *query, gs_range piece, gs_reader saved,
                            gs_reader streamed, gs_error *error)
{
    (void)piece;
    GS_TRY(load_part(query, &saved, &(gs_u128){0}, error));
    return offer(query, (const gpusieve_wide_gap *)streamed.bytes,
                 streamed.size / sizeof(gpusieve_wide_gap), error);
}

/* The next prime is never far. The next tuplet may never come. */
static gpusieve_status follow_last_prime(const gs_query *query, gs_error *error)
{
    gs_u128 last = query->totals->answer.last, next = query->range.hi;
    if (!query->job.on_gaps || !gs_selects_all(&query->selector) || last == 0 ||
        !gpusieve_test_next(&next, 1))
        return GPUSIEVE_OK;
    GS_TRY(gs_gap_list_prove(query, last, error));
    gpusieve_wide_gap gap = gs_gap_at(last, next - last);
    return offer(query, &gap, 1, error);
}

/* The answer's rows follow the folded ones, in the same memory. */
static gpusieve_status finish(const gs_query *query, bool is_whole, gs_error *error)
{
    if (is_whole)
        GS_TRY(follow_last_prime(query, error));
    fold_rows(query);
    const gap_totals *totals = totals_of(query);
    gs_writer *rows = &query->totals->rows;
    size_t folded = rows->size / sizeof(gaps_of_size), units = totals->limits.table_length;
    const size_t count = folded + totals->tabled_sizes;
    if (count == 0)
        return GPUSIEVE_OK;
    if (!gs_buffer_reserve_table(&rows->memory, rows->size + count * sizeof(gpusieve_gap_row)))
        return GS_OUT_OF_MEMORY(error, "the histogram");
    gaps_of_size *sizes = rows->memory.data;
    gpusieve_gap_row *shown = (gpusieve_gap_row *)(sizes + folded);

    /* Merge the table and the rows, from the largest size down. */
    gs_u128 first_larger = GS_U128_MAX;
    for (size_t i = count; i-- > 0;) {
        while (units > 0 && totals->counts[units - 1] == 0)
            units--;
        gaps_of_size gaps = units > 0 ? tabled_at(totals, units - 1) : (gaps_of_size){0};
        if (folded > 0 && sizes[folded - 1].size > gaps.size)
            gaps = sizes[--folded];
        else
            units--;
        shown[i] = (gpusieve_gap_row){gs_gap_at(gaps.start, gaps.size), gaps.count,
                                      gaps.start < first_larger};
        first_larger = gs_min128(first_larger, gaps.start);
    }
    query->totals->answer.gap_rows = shown;
    query->totals->answer.gap_row_count = count;
    return GPUSIEVE_OK;
}

#define GAP_QUESTION(kind, name)                                                                   \
    {                                                                                              \
        kind, name, " min_gap min_merit records on_gaps ",                                         \
            .needs_order = true, .open = open_gaps, .narrow = narrow, .begin = begin,              \
            .add_primes = add_primes, .prove = prove, .merge = merge, .finish = finish,            \
            .save = save, .load = load, .adapt = adapt, .take = take                               \
    }

const gs_question gs_gaps_question = GAP_QUESTION(GPUSIEVE_GAPS, "gaps");
const gs_question gs_gap_search_question = GAP_QUESTION(GPUSIEVE_GAP_SEARCH, "gap search");
