/* Every selector with every reducer, against GMP. */
#include <stdlib.h>
#include <string.h>

#include "tests/support/selection.h"

ENGINE_SUITE(queries);

#define CHECK(condition, what)                                                                     \
    if (!(condition))                                                                              \
    cr_assert_fail("%s: %s", what, expected->name)

static void check_count_list_and_sum(const selection *expected)
{
    uint64_t counted = 0, *listed = NULL;
    size_t length = 0;
    gpusieve_sum sum;
    assert_ran(gpusieve_query_count(context, &expected->query, &counted));
    CHECK(counted == expected->count, "count");

    assert_ran(gpusieve_query_primes(context, &expected->query, &listed, &length));
    CHECK(length == expected->count && (!length || !memcmp(listed, expected->firsts, 8 * length)),
          "list");
    gpusieve_free(listed);

    __uint128_t total = 0;
    for (size_t i = 0; i < expected->count; i++)
        total += expected->firsts[i];
    assert_ran(gpusieve_query_sum(context, &expected->query, &sum));
    CHECK(sum.low == (uint64_t)total && sum.high == total >> 64 && sum.count == expected->count,
          "sum");
}

static void check_nth(const selection *expected)
{
    uint64_t found = 0, n = 1 + random_below(expected->count + 1);
    gpusieve_status status = gpusieve_query_nth(context, &expected->query, n, &found);
    CHECK(n > expected->count ? status == GPUSIEVE_END
                              : status == GPUSIEVE_OK && found == expected->firsts[n - 1],
          "nth");
    CHECK(gpusieve_query_nth(context, &expected->query, expected->count + 1, &found) ==
              GPUSIEVE_END,
          "nth past the end");
}

typedef struct {
    const selection *expected;
    uint64_t step, last_x, rows;
    uint64_t min_gap;
    size_t passed; /* of the selection */
} walk;

static int check_row(void *user, uint64_t x, const uint64_t *counts)
{
    walk *state = user;
    const selection *expected = state->expected;
    uint64_t members[GPUSIEVE_MOST_MEMBERS];
    while (state->passed < expected->count &&
           members[gpusieve_query_members(&expected->query, expected->firsts + state->passed, 1,
                                          members) -
                   1] <= x)
        state->passed++;
    CHECK(counts[0] == state->passed, "a running count");
    CHECK((x % state->step == 0 || x == expected->query.stop) && x - state->last_x <= state->step,
          "a row's place");
    CHECK(x > state->last_x || (state->rows == 0 && x == state->last_x), "the rows' order");
    state->last_x = x;
    state->rows++;
    return 0;
}

static void check_steps(const selection *expected)
{
    uint64_t width = expected->query.stop - expected->query.start;
    walk state = {expected, .step = 1 + width / (2 + random_of_any_size(10)),
                  .last_x = expected->query.start};
    assert_ran(gpusieve_query_steps(context, &expected->query, state.step, 0, check_row, &state));
    CHECK(state.rows > 0 && state.last_x == expected->query.stop, "the last row");
}

/* Among all primes, the last is followed by the next below 2^64. 0 is none. */
static uint64_t end_of_gap(const selection *expected, size_t index)
{
    if (index < expected->count)
        return expected->firsts[index];
    uint64_t next = expected->query.stop;
    if (expected->query.tuplet || expected->query.modulus > 1)
        return 0;
    while (++next != 0 && !gmp_is_prime(next))
        continue;
    return next;
}

/* Move on to the next gap that is large enough; false if there is none. */
static bool next_large(walk *state)
{
    while (++state->passed <= state->expected->count) {
        uint64_t end = end_of_gap(state->expected, state->passed);
        if (end != 0 && end - state->expected->firsts[state->passed - 1] >= state->min_gap)
            return true;
    }
    return false;
}

static int check_large(void *user, const gpusieve_gap *gaps, size_t count)
{
    walk *state = user;
    const selection *expected = state->expected;
    for (size_t i = 0; i < count; i++)
        CHECK(next_large(state) && gaps[i].start == expected->firsts[state->passed - 1] &&
                  gaps[i].start + gaps[i].size == end_of_gap(expected, state->passed),
              "a large gap");
    return 0;
}

static int compare_size(const void *size, const void *entry)
{
    uint64_t a = *(const uint64_t *)size, b = ((const gpusieve_gap_size *)entry)->size;
    return (a > b) - (a < b);
}

static void check_gaps(const selection *expected)
{
    const gpusieve_gaps *gaps = NULL;
    const uint64_t *firsts = expected->firsts;
    size_t count = expected->count;
    uint64_t mean = count > 1 ? (firsts[count - 1] - firsts[0]) / count : 0;
    walk state = {expected, .min_gap = mean / 2 * random_below(3) * random_below(4)};
    bool lists = random_below(2);
    assert_ran(gpusieve_query_gaps(context, &expected->query, state.min_gap,
                                   lists ? check_large : NULL, &state, &gaps));
    CHECK(!lists || !next_large(&state), "a missing large gap");
    CHECK(gaps->first == (count ? firsts[0] : 0) && gaps->last == (count ? firsts[count - 1] : 0),
          "the ends");
    CHECK(gaps->count == (count ? count - 1 : 0), "the number of gaps");

    uint64_t *tally = calloc(gaps->size_count + 1, sizeof *tally), record = 0;
    for (size_t i = 1; i < count; i++) {
        uint64_t size = firsts[i] - firsts[i - 1];
        const gpusieve_gap_size *entry =
            bsearch(&size, gaps->sizes, gaps->size_count, sizeof *entry, compare_size);
        CHECK(entry != NULL, "a missing size");
        if (tally[entry - gaps->sizes]++ == 0)
            CHECK(entry->first_start == firsts[i - 1] && entry->is_record == (size > record),
                  "a first gap");
        record = size > record ? size : record;
    }
    for (size_t i = 0; i < gaps->size_count; i++)
        CHECK(tally[i] > 0 && tally[i] == gaps->sizes[i].count, "the histogram");
    free(tally);
}

static void check_everything(const selection *expected)
{
    check_count_list_and_sum(expected);
    check_nth(expected);
    check_steps(expected);
    check_gaps(expected);
}

Test(queries, random_selections_and_settings)
{
    for (unsigned round = 0; round < effort(120); round++) {
        const selection *expected = random_selection();
        shuffle_settings(expected->query.stop - expected->query.start);
        set(GPUSIEVE_METHOD, expected->query.stop >> 46 ? GPUSIEVE_METHOD_AUTO : random_below(3));
        check_everything(expected);
    }
}

Test(queries, small_tuplets_count_once_and_only_when_whole)
{
    for (uint32_t members = 2; members <= 6; members++)
        for (uint64_t stop = 0; stop <= 24; stop++)
            check_everything(select_with_gmp(
                (gpusieve_query){.start = stop / 6 * 2, .stop = stop, .tuplet = members}));
}

Test(queries, tuplets_that_straddle_pieces_and_ends)
{
    const uint64_t sextuplet = 1091257;
    for (uint64_t cut = 0; cut <= 17; cut++) {
        set(GPUSIEVE_PIECE_SIZE, 1 + cut);
        gpusieve_query query = {sextuplet - 30, sextuplet + cut, .tuplet = 2 + (uint32_t)cut % 5};
        check_everything(select_with_gmp(query));
        query = (gpusieve_query){sextuplet - 1 + cut / 8, sextuplet + 15 + cut % 3, .tuplet = 6};
        check_count_list_and_sum(select_with_gmp(query));
    }
}

Test(queries, inadmissible_patterns_have_their_few_matches)
{
    static const struct {
        uint32_t members, offsets[6];
        uint64_t first;
    } cases[] = {{2, {0, 1}, 2}, {3, {0, 2, 4}, 3}, {5, {0, 2, 6, 8, 14}, 5}, {2, {0, 7}, 0}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        gpusieve_query query = {0, 5000, .tuplet = cases[i].members, .offsets = cases[i].offsets};
        const selection *expected = select_with_gmp(query);
        check_everything(expected);
        cr_assert(cases[i].first ? expected->firsts[expected->count - 1] == cases[i].first
                                 : expected->count == 0);
        uint64_t found = 0;
        query.stop = UINT64_MAX;
        assert_ran(gpusieve_query_count(context, &query, &found));
        cr_assert_eq(found, expected->count);
    }
}

Test(queries, the_longest_and_the_widest_patterns)
{
    uint32_t offsets[GPUSIEVE_MOST_MEMBERS];
    const uint64_t first = 1000003;
    offsets[0] = 0;
    for (size_t i = 1; i < LENGTH(offsets); i++)
        offsets[i] = (uint32_t)(gpusieve_next_prime(first + offsets[i - 1]) - first);
    const selection *expected =
        select_with_gmp((gpusieve_query){900000, 1100000, .tuplet = 32, .offsets = offsets});
    cr_assert_eq(expected->count, 1);
    check_everything(expected);

    /* Only the first 300,000 numbers can start such a pair. */
    const uint32_t far[] = {0, 4294967294};
    uint64_t pairs = 0, found = 0;
    for (uint64_t n = 0; n <= 300000; n++)
        pairs += gmp_is_prime(n) && gmp_is_prime(n + far[1]);
    assert_ran(gpusieve_query_count(
        context, &(gpusieve_query){0, UINT64_C(300000) + far[1], .tuplet = 2, .offsets = far},
        &found));
    cr_assert_eq(found, pairs);
}

Test(queries, every_class_of_small_moduli)
{
    for (uint64_t modulus = 1; modulus <= 12; modulus++)
        for (uint64_t residue = 0; residue < modulus; residue++)
            check_count_list_and_sum(select_with_gmp((gpusieve_query){0, 9000, modulus, residue}));
}

Test(queries, moduli_with_a_prime_of_each_tier)
{
    static const uint64_t moduli[] = {31,    53L * 59,   61L * 67 * 71, 4L * 1031,
                                      65521, 9L * 65537, 1000003,       5000011};
    set(GPUSIEVE_METHOD, GPUSIEVE_METHOD_SIEVE);
    for (size_t i = 0; i < 2 * LENGTH(moduli); i++) {
        uint64_t modulus = moduli[i / 2], start = modulus * modulus + 100000000000000 * (i % 2);
        set(GPUSIEVE_BIN_PERCENT, i % 2 * 100);
        check_count_list_and_sum(
            select_with_gmp((gpusieve_query){start, start + 20000 * modulus, modulus, 1}));
    }
}

Test(queries, huge_moduli_and_classes_with_a_common_factor)
{
    const uint64_t last_prime = UINT64_MAX - 58;
    const gpusieve_query cases[] = {{0, UINT64_MAX, last_prime, 0},
                                    {0, UINT64_MAX, UINT64_MAX, last_prime},
                                    {0, UINT64_MAX, UINT64_C(1) << 52, 1},
                                    {0, UINT64_MAX, (UINT64_C(1) << 48) - 1, 2},
                                    {0, UINT64_MAX, 2000000000000000006, 1000000000000000003},
                                    {1000003, 9000000, 1000003, 0},
                                    {1000004, 9000000, 1000003, 0}};
    for (size_t i = 0; i < LENGTH(cases); i++)
        check_everything(select_with_gmp(cases[i]));
}

Test(queries, the_top_of_the_range)
{
    check_everything(select_with_gmp((gpusieve_query){UINT64_MAX - 30000, UINT64_MAX}));
    check_everything(select_with_gmp((gpusieve_query){UINT64_MAX - 30000, UINT64_MAX, 4, 1}));
    check_everything(
        select_with_gmp((gpusieve_query){UINT64_MAX - 30000, UINT64_MAX, .tuplet = 2}));
}

Test(queries, gaps_across_empty_pieces_and_many_windows)
{
    set(GPUSIEVE_PIECE_SIZE, 90);
    check_gaps(select_with_gmp((gpusieve_query){1693182318746000, 1693182318748000}));
    set(GPUSIEVE_PIECE_SIZE, 0);
    const selection *expected = select_with_gmp((gpusieve_query){0, 3000000});
    for (int round = 0; round < 4; round++)
        check_gaps(expected);
    check_nth(expected);
}

/* The smallest wheel rules out collecting, so a GPU has its far tally for these. */
Test(queries, gaps_of_triplets_reach_past_the_first_tally)
{
    const uint64_t start = 100000000000 + random_below(100000000000);
    const selection *expected =
        select_with_gmp((gpusieve_query){start, start + 8000000, .tuplet = 3});
    set(GPUSIEVE_WHEEL, 2);
    for (unsigned round = 0; round < 4; round++) {
        set(GPUSIEVE_PIECE_SIZE, round % 2 ? 3000000 : 0);
        check_gaps(expected);
    }
}

/* Sizes in the engines' tally, in the table beyond it, and in neither. */
Test(queries, gaps_of_thousands_of_sizes)
{
    check_gaps(select_with_gmp((gpusieve_query){0, 20000000, .tuplet = 4}));
}

Test(queries, large_primes_strike_tuplets_through_bins)
{
    for (uint32_t members = 2; members <= 3; members++) {
        uint64_t tested = 0, sieved = 0;
        gpusieve_query query = {200000000000000, 200000010000000, .tuplet = members};
        set(GPUSIEVE_BIN_PERCENT, 0);
        set(GPUSIEVE_METHOD, GPUSIEVE_METHOD_TEST);
        assert_ran(gpusieve_query_count(context, &query, &tested));
        set(GPUSIEVE_METHOD, GPUSIEVE_METHOD_SIEVE);
        set(GPUSIEVE_BIN_PERCENT, 100);
        assert_ran(gpusieve_query_count(context, &query, &sieved));
        cr_assert(tested == sieved && tested > 1000);
    }
}

static int keep_row(void *user, uint64_t x, const uint64_t *counts)
{
    (void)x;
    uint64_t *kept = user;
    memcpy(kept + 1, counts, kept[0] * sizeof *counts);
    return 0;
}

Test(queries, histograms_of_classes)
{
    static const uint32_t moduli[] = {1,  2,    4,    30,     49,
                                      97, 1000, 1031, 999983, GPUSIEVE_MOST_CLASSES};
    static uint64_t expected[GPUSIEVE_MOST_CLASSES], found[GPUSIEVE_MOST_CLASSES + 1];
    for (size_t i = 0; i < LENGTH(moduli); i++) {
        uint64_t start = i % 2 && i < 8 ? random_of_any_size(40) : 0,
                 stop = start + 200000 + (i >= 8 ? moduli[i] : 0);
        const selection *primes = select_with_gmp((gpusieve_query){start, stop});
        size_t bytes = moduli[i] * sizeof *found;
        memset(expected, 0, bytes);
        for (size_t j = 0; j < primes->count; j++)
            expected[primes->firsts[j] % moduli[i]]++;
        shuffle_settings(stop - start);
        assert_ran(gpusieve_count_classes(context, start, stop, moduli[i], found));
        cr_assert(memcmp(found, expected, bytes) == 0, "mod %u %s", moduli[i], primes->name);
        found[0] = moduli[i];
        assert_ran(gpusieve_query_steps(context, &primes->query, (stop - start) / 3, moduli[i],
                                        keep_row, found));
        cr_assert(memcmp(found + 1, expected, bytes) == 0, "race mod %u %s", moduli[i],
                  primes->name);
    }
}

Test(queries, more_rows_than_one_run_holds)
{
    const selection *expected = select_with_gmp((gpusieve_query){0, 150000, .tuplet = 2});
    walk state = {expected, .step = 1};
    assert_ran(gpusieve_query_steps(context, &expected->query, 1, 0, check_row, &state));
    cr_assert_eq(state.rows, 150000);
}

Test(queries, malformed_queries_are_refused)
{
    static const uint32_t unsorted[] = {0, 6, 2}, not_from_zero[] = {2, 4}, repeated[] = {0, 0};
    const gpusieve_query cases[] = {{9, 8},
                                    {0, 9, 4, 4},
                                    {0, 9, 0, 1},
                                    {0, 9, 4, 4, 2},
                                    {0, 9, .tuplet = 1},
                                    {0, 9, .tuplet = 22},
                                    {0, 9, .tuplet = 33, .offsets = unsorted},
                                    {0, 9, .tuplet = 3, .offsets = unsorted},
                                    {0, 9, .tuplet = 2, .offsets = not_from_zero},
                                    {0, 9, .tuplet = 2, .offsets = repeated}};
    uint64_t found = 0;
    for (size_t i = 0; i < LENGTH(cases); i++)
        cr_expect_eq(gpusieve_query_count(context, &cases[i], &found), GPUSIEVE_ERR_ARGUMENT,
                     "case %zu", i);
    const gpusieve_query all = {0, UINT64_MAX};
    cr_assert_eq(gpusieve_query_nth(context, &all, 0, &found), GPUSIEVE_ERR_ARGUMENT);
    cr_assert_eq(gpusieve_query_nth(context, &all, 425656284035217744, &found), GPUSIEVE_END);
    cr_assert_eq(gpusieve_query_nth(context, &(gpusieve_query){0, UINT64_MAX, 4, 1}, 3e17, &found),
                 GPUSIEVE_END);
    cr_assert_eq(
        gpusieve_query_nth(context, &(gpusieve_query){0, UINT64_MAX, .tuplet = 6}, 1e14, &found),
        GPUSIEVE_END);
    cr_assert_eq(gpusieve_query_steps(context, &all, 0, 0, keep_row, &found),
                 GPUSIEVE_ERR_ARGUMENT);
    cr_assert_eq(gpusieve_count_classes(context, 0, 9, GPUSIEVE_MOST_CLASSES + 1, &found),
                 GPUSIEVE_ERR_ARGUMENT);
}
