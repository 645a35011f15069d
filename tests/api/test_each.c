/* The count up to each x of a list, and the nth for each n. */
#include <stdlib.h>
#include <string.h>

#include "tests/support/selection.h"

ENGINE_SUITE(each);

typedef gpusieve_status (*list_form)(gpusieve_context *, const gpusieve_query *, const uint64_t *,
                                     size_t, uint64_t *);

static const gpusieve_query ALL = {.stop = UINT64_MAX};

static void allow_formula(void)
{
    cr_assert_eq(gpusieve_set_progress(context, NULL, NULL), GPUSIEVE_OK);
}

/* Any order, with repeats, and often at or beside an end. */
static size_t draw(uint64_t least, uint64_t most, uint64_t *values, size_t room)
{
    size_t length = 1 + random_below(room);
    for (size_t i = 0; i < length; i++) {
        uint64_t offset = random_below(4) ? random_below(most - least + 1)
                                          : random_of_any_size(4) % (most - least + 1);
        values[i] = i > 0 && !random_below(5) ? values[random_below(i)]
                    : random_below(2)         ? least + offset
                                              : most - offset;
    }
    return length;
}

Test(each, random_selections_against_gmp)
{
    for (unsigned round = 0; round < effort(100); round++) {
        const selection *chosen = random_selection();
        const gpusieve_query *query = &chosen->query;
        uint64_t values[60], answers[60], members[GPUSIEVE_MOST_MEMBERS];
        shuffle_settings(query->stop - query->start);

        size_t length = draw(query->start, query->stop, values, LENGTH(values));
        assert_ran(gpusieve_query_count_each(context, query, values, length, answers));
        for (size_t i = 0; i < length; i++) {
            size_t count = 0;
            while (count < chosen->count &&
                   members[gpusieve_query_members(query, chosen->firsts + count, 1, members) - 1] <=
                       values[i])
                count++;
            if (answers[i] != count)
                cr_assert_fail("%s: x %" PRIu64, chosen->name, values[i]);
        }

        if (chosen->count == 0)
            continue;
        length = draw(1, chosen->count, values, LENGTH(values));
        assert_ran(gpusieve_query_nth_each(context, query, values, length, answers));
        for (size_t i = 0; i < length; i++)
            if (answers[i] != chosen->firsts[values[i] - 1])
                cr_assert_fail("%s: n %" PRIu64, chosen->name, values[i]);
        values[0] = chosen->count + 1;
        cr_assert_eq(gpusieve_query_nth_each(context, query, values, length, answers), GPUSIEVE_END,
                     "%s", chosen->name);
    }
}

/* Clusters that lie far apart, so that searches and lists take turns, as do formula and sieve. */
Test(each, clusters_against_one_list)
{
    allow_formula();
    for (unsigned round = 0; round < effort(12); round++) {
        gpusieve_query query = {.start = random_below(2) * random_of_any_size(30),
                                .tuplet = round % 4 == 3 ? 2 : 0};
        query.stop = query.start + (EMULATED ? 10000000 : 100000000);
        uint64_t *firsts = NULL, ns[40], xs[40], found[40], width = query.tuplet;
        size_t count = 0;
        set(GPUSIEVE_THREADS, 1);
        set(GPUSIEVE_METHOD, GPUSIEVE_METHOD_AUTO);
        assert_ran(gpusieve_query_primes(context, &query, &firsts, &count));
        for (size_t i = 0; i < LENGTH(ns); i++) {
            ns[i] =
                1 + (i % 8 ? (ns[i - 1] + random_of_any_size(12)) % count : random_below(count));
            xs[i] = firsts[ns[i] - 1] + width - i % 2;
            xs[i] += xs[i] < query.start;
        }
        set(GPUSIEVE_METHOD, round % 4 == 1 ? GPUSIEVE_METHOD_FORMULA : GPUSIEVE_METHOD_AUTO);
        assert_ran(gpusieve_query_nth_each(context, &query, ns, LENGTH(ns), found));
        for (size_t i = 0; i < LENGTH(ns); i++)
            cr_assert_eq(found[i], firsts[ns[i] - 1], "seed %" PRIu64, test_seed());
        assert_ran(gpusieve_query_count_each(context, &query, xs, LENGTH(xs), found));
        for (size_t i = 0; i < LENGTH(ns); i++)
            cr_assert_eq(found[i], ns[i] - (xs[i] < firsts[ns[i] - 1] + width), "seed %" PRIu64,
                         test_seed());
        gpusieve_free(firsts);
    }
}

Test(each, the_ends_of_64_bits)
{
    const gpusieve_query top = {UINT64_MAX - 99, UINT64_MAX};
    uint64_t found[3];
    assert_ran(gpusieve_query_count_each(
        context, &top, (uint64_t[]){UINT64_MAX, UINT64_MAX - 59, UINT64_MAX - 58}, 3, found));
    cr_assert(found[0] == 3 && found[1] == 2 && found[2] == 3);
    assert_ran(gpusieve_query_nth_each(context, &top, (uint64_t[]){3, 1, 3}, 3, found));
    cr_assert(found[0] == UINT64_MAX - 58 && found[1] == UINT64_MAX - 94 && found[2] == found[0]);
    assert_ran(gpusieve_query_count_each(context, &ALL, (uint64_t[]){2, 0, 1}, 3, found));
    cr_assert(found[0] == 1 && found[1] == 0 && found[2] == 0);
}

/* OEIS A006880 and A006988. A bin's width must not hide among many narrow ones. */
Test(each, a_far_value_among_many_close_ones_takes_the_formula)
{
    static uint64_t values[1000], found[1000];
    allow_formula();
    for (size_t i = 0; i < LENGTH(values); i++)
        values[i] = i + 1;
    values[7] = 1000000000000;
    assert_ran(gpusieve_query_count_each(context, &ALL, values, LENGTH(values), found));
    cr_assert(found[7] == 37607912018 && found[999] == 168);
    cr_assert_eq(gpusieve_last_run(context)->method, GPUSIEVE_METHOD_FORMULA);
    values[7] = 100000000000;
    assert_ran(gpusieve_query_nth_each(context, &ALL, values, LENGTH(values), found));
    cr_assert(found[7] == 2760727302517 && found[999] == 7919);
    cr_assert_eq(gpusieve_last_run(context)->method, GPUSIEVE_METHOD_FORMULA);
}

static uint64_t pieces_of(list_form form, const uint64_t *values, size_t length)
{
    uint64_t *answers = malloc(length * sizeof *answers);
    cr_assert_not_null(answers);
    assert_ran(form(context, &ALL, values, length, answers));
    free(answers);
    return gpusieve_last_run(context)->pieces;
}

Test(each, far_values_take_a_formula_each)
{
    static const uint64_t values[] = {30000000, 20000000, 40000000, 50000000};
    set(GPUSIEVE_METHOD, GPUSIEVE_METHOD_FORMULA);
    set(GPUSIEVE_THREADS, 1);
    for (int is_nth = 0; is_nth <= 1; is_nth++) {
        list_form form = is_nth ? gpusieve_query_nth_each : gpusieve_query_count_each;
        uint64_t alone = 0;
        for (size_t i = 0; i < LENGTH(values); i++)
            alone += pieces_of(form, values + i, 1);
        cr_assert_leq(pieces_of(form, values, LENGTH(values)), alone + alone / 4);
    }
}

Test(each, close_values_share_a_pass)
{
    static uint64_t values[100000];
    allow_formula();
    set(GPUSIEVE_THREADS, 2);
    for (size_t i = 0; i < LENGTH(values); i++)
        values[i] = 1 + random_below(300000);
    cr_assert_lt(pieces_of(gpusieve_query_count_each, values, LENGTH(values)), 1000);
    cr_assert_lt(pieces_of(gpusieve_query_nth_each, values, LENGTH(values)), 1000);
}

static int interrupt_halfway(void *last_share, const gpusieve_progress *progress)
{
    cr_assert_geq(progress->share, *(double *)last_share);
    cr_assert_eq(gpusieve_save(context, &(const void *){NULL}, &(size_t){0}),
                 GPUSIEVE_ERR_ARGUMENT);
    if ((*(double *)last_share = progress->share) > 0.5)
        gpusieve_interrupt(context);
    return 0;
}

Test(each, a_list_is_one_call_with_no_state)
{
    static const uint64_t values[] = {1000000, 2000000, 3000000, 4000000, 5000000, 6000000};
    uint64_t found[LENGTH(values)];
    double share = 0;
    allow_formula();
    set(GPUSIEVE_THREADS, 1);
    cr_assert_eq(gpusieve_set_observer(context, interrupt_halfway, &share), GPUSIEVE_OK);
    cr_assert_eq(gpusieve_query_nth_each(context, &ALL, values, LENGTH(values), found),
                 GPUSIEVE_INTERRUPTED);
    cr_assert(share > 0.5 && share < 0.9, "%g", share);
    cr_assert_eq(gpusieve_save(context, &(const void *){NULL}, &(size_t){0}),
                 GPUSIEVE_ERR_ARGUMENT);
}

static void assert_refused(list_form form, gpusieve_query query, uint64_t value,
                           gpusieve_status status, const char *words)
{
    cr_assert_eq(form(context, &query, (uint64_t[]){20, value}, 2, (uint64_t[2]){0}), status);
    cr_assert(strstr(gpusieve_message(context), words), "%s", gpusieve_message(context));
}

Test(each, bad_arguments)
{
    const list_form counts = gpusieve_query_count_each, nths = gpusieve_query_nth_each;
    assert_refused(counts, (gpusieve_query){10, 30}, 9, GPUSIEVE_ERR_ARGUMENT, "x 9 lies outside");
    assert_refused(counts, (gpusieve_query){10, 30}, 31, GPUSIEVE_ERR_ARGUMENT,
                   "x 31 lies outside");
    assert_refused(nths, ALL, 0, GPUSIEVE_ERR_ARGUMENT, "0th");
    assert_refused(nths, ALL, UINT64_MAX, GPUSIEVE_END, "fewer than 18446744073709551615");
    assert_refused(nths, (gpusieve_query){0, 100}, 26, GPUSIEVE_END, "fewer than 26");
    for (int is_nth = 0; is_nth <= 1; is_nth++) {
        list_form form = is_nth ? nths : counts;
        uint64_t one = 1;
        assert_refused(form, (gpusieve_query){30, 10}, 20, GPUSIEVE_ERR_ARGUMENT, "above stop");
        cr_assert_eq(form(NULL, &ALL, &one, 1, &one), GPUSIEVE_ERR_ARGUMENT);
        cr_assert_eq(form(context, NULL, &one, 1, &one), GPUSIEVE_ERR_ARGUMENT);
        cr_assert_eq(form(context, &ALL, NULL, 1, &one), GPUSIEVE_ERR_ARGUMENT);
        cr_assert_eq(form(context, &ALL, &one, 1, NULL), GPUSIEVE_ERR_ARGUMENT);
        cr_assert_eq(form(context, &ALL, NULL, 0, NULL), GPUSIEVE_OK);
    }
}
