/* What the buckets of collected tuplets accept. tests/api/test_tuplets.c has their results. */
#include "run/collected.h"
#include "tests/support/engine.h"

Test(collected, a_number_outside_the_piece_is_a_mismatch)
{
    gs_query query;
    gs_error error;
    gs_collection collection = {0};
    const gs_range piece = {1000000, 999999999999};
    const gpusieve_job job =
        GPUSIEVE_JOB(.question = GPUSIEVE_COUNT, .stop = 2 * piece.hi, .tuplet = 6);
    cr_assert_eq(gs_query_open(&job, &query, &error), GPUSIEVE_OK);
    cr_assert_eq(gs_collection_open(&collection, &query.selector, piece, 1, &error), GPUSIEVE_OK);

    const uint64_t ends[] = {(uint64_t)piece.lo, (uint64_t)piece.hi};
    const uint64_t strays[] = {0, ends[0] - 1, ends[1] + 1, UINT64_MAX};
    cr_assert_eq(gs_collection_add(&collection, ends, LENGTH(ends), &error), GPUSIEVE_OK);
    for (size_t i = 0; i < LENGTH(strays); i++)
        cr_assert_eq(gs_collection_add(&collection, strays + i, 1, &error), GPUSIEVE_ERR_MISMATCH);
    gs_collection_free(&collection);
    gs_query_close(&query);
}
