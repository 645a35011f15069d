/* The gap search beside GMP and beside the gaps that a histogram's run lists. */
#include <string.h>

#include "core/buffer.h"
#include "tests/support/selection.h"
#include "tests/support/wide.h"

TestSuite(gap_search, .init = open_without_callback, .fini = close_context);

static const uint32_t WALKING_WHEELS[] = {2, 6, 30, 210, 2310, 30030};

static int keep_gaps(void *user, const gpusieve_wide_gap *gaps, size_t count)
{
    cr_assert(count > 0);
    for (const gpusieve_wide_gap *gap = gaps; gap < gaps + count; gap++)
        if (gs_write(user, (gs_u128[]){gap->start, gap->size}, 2 * sizeof(gs_u128), &(gs_error){0}))
            return 1;
    return 0;
}

/* Append a start and a size for each gap. */
static void list_gaps(gpusieve_question question, gpusieve_job job, gs_writer *list)
{
    job.question = question, job.on_gaps = keep_gaps, job.user = list;
    assert_ran(gpusieve_run(context, &job, &(const gpusieve_answer *){NULL}));
}

static gs_u128 gmp_step(gs_u128 n, int direction)
{
    do
        n += (gs_u128)direction;
    while (n != 0 && !gmp_is_wide_prime(n));
    return n;
}

static gs_writer gmp_gaps(gpusieve_job job)
{
    gs_writer list = {0};
    gs_u128 record = 0, start = gmp_step(job.start - (job.start > 0), 1), end = 0;
    for (; start <= job.stop && (end = gmp_step(start, 1)) != 0; start = end) {
        gpusieve_wide_gap gap = {start, end - start, (double)(end - start) / log((double)start)};
        if (gap.size >= job.min_gap && gap.merit >= job.min_merit &&
            (!job.records || gap.size > record))
            cr_assert_eq(keep_gaps(&list, &gap, 1), 0);
        record = gs_max128(record, gap.size);
    }
    return list;
}

static void assert_same(gpusieve_job job, gs_writer got, gs_writer expected)
{
    cr_assert(got.size == expected.size &&
                  (got.size == 0 || memcmp(got.memory.data, expected.memory.data, got.size) == 0),
              "%zu gaps, not %zu: [%s, %s], size %u, merit %g, records %d (seed %" PRIu64 ")",
              got.size / 32, expected.size / 32, GS_DECIMAL(job.start), GS_DECIMAL(job.stop),
              (unsigned)job.min_gap, job.min_merit, (int)job.records, test_seed());
    gs_buffer_free(&got.memory);
}

static void assert_search_finds(gpusieve_job job, gs_writer expected)
{
    gs_writer got = {0};
    list_gaps(GPUSIEVE_GAP_SEARCH, job, &got);
    assert_same(job, got, expected);
}

static void choose_a_way(unsigned round, gs_u128 stop)
{
    set(GPUSIEVE_WHEEL, round % 7 < 6 ? WALKING_WHEELS[round % 7] : 0);
    set(GPUSIEVE_METHOD,
        round % 2 || (double)stop > 1e14 ? GPUSIEVE_METHOD_TEST : GPUSIEVE_METHOD_AUTO);
}

Test(gap_search, agrees_with_gmp_at_any_height)
{
    const gs_u128 borders[] = {0, (gs_u128)1 << 64, (gs_u128)1 << 86, (gs_u128)1 << 116,
                               GS_U128_MAX};
    for (unsigned round = 0; round < LENGTH(borders) + effort(30); round++) {
        gs_u128 middle = round < LENGTH(borders) ? borders[round]
                                                 : random_of_bits(10 + (unsigned)random_below(119));
        gpusieve_job job =
            GPUSIEVE_JOB(.start = middle - gs_min128(middle, 90000),
                         .stop = middle + gs_min128(GS_U128_MAX - middle, random_below(90000)));
        double ln = log((double)job.stop + 3);
        job.min_gap = round % 3 != 1 ? random_below((uint64_t)(7 * ln)) : 0;
        job.min_merit = round % 3 != 0 ? (double)random_below(600) / 100 : 0;
        job.records = round % 5 == 4;
        gs_writer expected = gmp_gaps(job), beside_histogram = {0};
        shuffle_settings((uint64_t)(job.stop - job.start));
        choose_a_way(round, job.stop);
        set(GPUSIEVE_SPOT_CHECKS,
            round % 3 ? GPUSIEVE_SPOT_CHECKS_OFTEN : GPUSIEVE_SPOT_CHECKS_ALWAYS);
        assert_search_finds(job, expected);
        list_gaps(GPUSIEVE_GAPS, job, &beside_histogram);
        assert_same(job, beside_histogram, expected);
        gs_buffer_free(&expected.memory);
    }
}

Test(gap_search, finds_what_a_histogram_lists_for_many_sizes)
{
    for (unsigned round = 0; round < gs_max(effort(42), 7); round++) {
        gpusieve_job job = GPUSIEVE_JOB(.start = random_of_any_size(round % 4 ? 40 : 63));
        job.start <<= round % 8 ? 0 : 20;
        job.stop = job.start + random_below(EMULATED ? 1000000 : 30000000);
        job.min_gap = random_below((uint64_t)(13 * log((double)job.stop + 3)));
        gs_writer expected = {0};
        set(GPUSIEVE_METHOD, GPUSIEVE_METHOD_AUTO);
        list_gaps(GPUSIEVE_GAPS, job, &expected);
        choose_a_way(round, job.stop);
        assert_search_finds(job, expected);
        gs_buffer_free(&expected.memory);
    }
}

/* Their gaps are mostly too wide for a tally. */
Test(gap_search, finds_what_a_histogram_lists_among_tuplets)
{
    for (unsigned round = 0; round < 6; round++) {
        gpusieve_job job = GPUSIEVE_JOB(.start = random_of_bits(40), .tuplet = 3,
                                        .min_gap = 1000 + random_below(12000));
        job.stop = job.start + 5000000;
        gs_writer expected = {0};
        set(GPUSIEVE_WHEEL, 2310);
        list_gaps(GPUSIEVE_GAPS, job, &expected);
        cr_assert_gt(expected.size, 0);
        set(GPUSIEVE_WHEEL, round % 2 ? 2 : 2310);
        assert_search_finds(job, expected);
        gs_buffer_free(&expected.memory);
    }
}

/* Of the form p (2p - 1), with no factor that a small sieve would find. */
static gs_u128 strong_pseudoprime_from(uint64_t p)
{
    for (;; p++) {
        gs_u128 n = (gs_u128)p * (2 * p - 1), power = 0;
        if (p % 4 != 1 || !gmp_is_prime(p) || !gmp_is_prime(2 * p - 1))
            continue;
        mpz_t x;
        mpz_init_set_ui(x, 2);
        for (gs_u128 exponent = (n - 1) / 2; power != n - 1; exponent /= 2) {
            mpz_powm(x, MPZ(2), MPZ(exponent), MPZ(n));
            power = (gs_u128)mpz_getlimbn(x, 1) << 64 | mpz_getlimbn(x, 0);
            if (exponent % 2 != 0)
                break;
        }
        mpz_clear(x);
        if (power == n - 1 || power == 1)
            return n;
    }
}

/* In a search for the size of its own gap, it is all that could break that gap. */
Test(gap_search, a_base_2_pseudoprime_hides_no_gap)
{
    const unsigned bits[] = {17, 19, 30, 39, 50, 62};
    for (unsigned round = 0; round < LENGTH(bits) * (EMULATED ? 1 : 4); round++) {
        gs_u128 n = strong_pseudoprime_from((uint64_t)random_of_bits(bits[round % LENGTH(bits)]));
        gpusieve_job job = GPUSIEVE_JOB(.start = n - 60000, .stop = n + 60000,
                                        .min_gap = gmp_step(n, 1) - gmp_step(n, -1));
        gs_writer expected = gmp_gaps(job);
        for (size_t i = 0; i < (EMULATED ? 3 : 6); i++) {
            set(GPUSIEVE_WHEEL, WALKING_WHEELS[i]);
            assert_search_finds(job, expected);
        }
        gs_buffer_free(&expected.memory);
    }
}

Test(gap_search, a_split_loses_and_repeats_nothing)
{
    for (unsigned round = 0; round < effort(20); round++) {
        gs_u128 cut = round ? 370255 + random_below(130) : 370300;
        gpusieve_question question = round % 2 ? GPUSIEVE_GAPS : GPUSIEVE_GAP_SEARCH;
        gs_writer got = {0};
        list_gaps(question, GPUSIEVE_JOB(.stop = cut, .min_gap = 112), &got);
        list_gaps(question, GPUSIEVE_JOB(.start = cut + 1, .stop = 490000, .min_gap = 112), &got);
        cr_assert(got.size == 2 * sizeof(gs_u128) && *(gs_u128 *)got.memory.data == 370261);
        gs_buffer_free(&got.memory);
    }
}

Test(gap_search, other_selectors_keep_to_the_range_and_tell_their_ends)
{
    gs_writer got = {0};
    const gpusieve_answer *answer = NULL;
    assert_ran(gpusieve_run(context,
                            &GPUSIEVE_JOB(.question = GPUSIEVE_GAP_SEARCH, .stop = 200, .tuplet = 2,
                                          .records = 1, .on_gaps = keep_gaps, .user = &got),
                            &answer));
    const gs_u128 records[] = {3, 2, 5, 6, 17, 12, 41, 18, 71, 30};
    cr_assert(got.size == sizeof records && memcmp(got.memory.data, records, got.size) == 0);
    cr_assert(answer->first == 3 && answer->last == 197 && answer->gap_row_count == 0);
    gs_buffer_free(&got.memory);
}

static int interrupt(void *user, const gpusieve_progress *progress)
{
    (void)user;
    if (progress->has_piece)
        gpusieve_interrupt(context);
    return 0;
}

/* The last part alone is short enough to be proved. */
Test(gap_search, a_resumed_search_keeps_its_record_and_its_lack_of_proof)
{
    gs_writer got = {0};
    gpusieve_job job = GPUSIEVE_JOB(.question = GPUSIEVE_GAP_SEARCH, .start = (gs_u128)1 << 70,
                                    .records = 1, .on_gaps = keep_gaps, .user = &got);
    job.stop = job.start + 150000;
    set(GPUSIEVE_PIECE_SIZE, 20000);
    set(GPUSIEVE_THREADS, 1);
    cr_assert_eq(gpusieve_set_observer(context, interrupt, NULL), GPUSIEVE_OK);
    unsigned calls = 1;
    for (; gpusieve_run(context, &job, &(const gpusieve_answer *){NULL}) == GPUSIEVE_INTERRUPTED;
         calls++) {
        const void *state = NULL;
        size_t size = 0;
        cr_assert_eq(gpusieve_save(context, &state, &size), GPUSIEVE_OK);
        cr_assert_eq(gpusieve_resume(context, state, size), GPUSIEVE_OK);
    }
    gs_writer expected = gmp_gaps(job);
    assert_same(job, got, expected);
    gs_buffer_free(&expected.memory);
    cr_assert(calls > 2 && !gpusieve_last_run(context)->is_proved &&
              gpusieve_last_run(context)->ends_are_proved);
}

Test(gap_search, ends_are_proved_only_as_far_as_the_bases_reach)
{
    const gs_u128 limit = wide("3317044064679887385961981");
    const gs_u128 last = gmp_step(limit, -1);
    const gs_u128 stops[] = {limit - 1100, last - 1, last, limit - 1, limit, limit + 200};
    for (size_t i = 0; i < 2 * LENGTH(stops); i++) {
        gs_writer got = {0};
        const gs_u128 stop = stops[i / 2];
        list_gaps(i % 2 ? GPUSIEVE_GAPS : GPUSIEVE_GAP_SEARCH,
                  GPUSIEVE_JOB(.start = limit - 2000, .stop = stop), &got);
        gs_buffer_free(&got.memory);
        const gpusieve_report *report = gpusieve_last_run(context);
        cr_assert_eq(report->ends_are_proved, stop < last, "to %s", GS_DECIMAL(stop));
        cr_assert_eq(report->is_proved, stop < last, "to %s", GS_DECIMAL(stop));
    }
}

Test(gap_search, bad_choices_are_refused)
{
    const gpusieve_job jobs[] = {
        GPUSIEVE_JOB(.question = GPUSIEVE_GAP_SEARCH, .stop = 100, .min_gap = 4),
        GPUSIEVE_JOB(.question = GPUSIEVE_GAP_SEARCH, .on_gaps = keep_gaps, .min_merit = NAN),
        GPUSIEVE_JOB(.question = GPUSIEVE_GAPS, .on_gaps = keep_gaps, .min_merit = -1),
        GPUSIEVE_JOB(.question = GPUSIEVE_GAPS, .on_gaps = keep_gaps, .records = 2),
        GPUSIEVE_JOB(.question = GPUSIEVE_COUNT, .records = 1)};
    for (size_t i = 0; i < LENGTH(jobs); i++)
        cr_assert_eq(gpusieve_run(context, jobs + i, &(const gpusieve_answer *){NULL}),
                     GPUSIEVE_ERR_ARGUMENT, "job %zu", i);
}
