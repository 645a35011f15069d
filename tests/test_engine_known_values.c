#include <stdlib.h>

#include "query/count.h"
#include "tests/engine.h"
#include "tests/known.h"

ENGINE_SUITE(known_values);

static void check_count(const known_row *row)
{
    assert_count(row->start, row->stop, strtoull(row->value, NULL, 10));
}

/* Here, because this test has paid for the base primes to 2^32 already. */
static void check_the_top(void)
{
    const uint64_t last_square = UINT64_C(4294967291) * 4294967291;
    assert_count_is_gmps(UINT64_MAX - 20000, UINT64_MAX);
    assert_count(last_square, last_square, 0);
}

Test(known_values, counts)
{
    for_known_rows("count", check_count);
    check_the_top();
}

Test(known_values, a_count_of_exactly_2_to_the_32)
{
    if (EMULATED || tested_backend() != GPUSIEVE_BACKEND_GPU)
        cr_skip_test("needs a GPU to be quick");
    assert_count(0, 104484802057, UINT64_C(1) << 32);
}

Test(known_values, results_merge_past_2_to_the_32)
{
    uint64_t total = 0, found = 3000000000;
    gs_bins bins = {.counts = &total};
    gs_query query = {.stop = UINT64_MAX, .answer = &bins};
    gs_result result = {.memory = {&found, sizeof found}, .size = sizeof found};
    gs_error error;
    for (int i = 0; i < 3; i++)
        cr_assert_eq(gs_count_reducer.merge(&query, &result, &error), GPUSIEVE_OK);
    cr_assert_eq(total, 9000000000);
}
