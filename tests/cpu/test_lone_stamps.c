/* A long count of lone primes is stamped, and each of its halves is presieved. */
#include <math.h>

#include "cpu/plan.h"
#include "run/context.h"
#include "tests/support/engine.h"

TestSuite(cpu_lone_stamps, .init = open_without_callback, .fini = close_context);

enum {
    BITS = 60000000
};

static gs_u128 sum_of(gpusieve_job job, bool is_stamped)
{
    gs_query query;
    gs_error error;
    cr_assert_eq(gs_query_open(&job, &query, &error), GPUSIEVE_OK);
    const gs_plan plan = gs_plan_cpu_within(&query, &context->settings, 0, INFINITY).common;
    gs_query_close(&query);
    cr_assert_eq(plan.stamps.kind != GS_NO_STAMPS, is_stamped);

    const gpusieve_answer *answer = NULL;
    cr_assert_eq(gpusieve_run(context, &job, &answer), GPUSIEVE_OK, "%s",
                 gpusieve_message(context));
    return answer->sum_low;
}

/* The modulus is odd, so that with wheel 2 the step is twice that. */
static void check(gs_u128 start, uint64_t modulus, uint64_t residue)
{
    set(GPUSIEVE_BACKEND, GPUSIEVE_BACKEND_CPU);
    set(GPUSIEVE_THREADS, 1);
    set(GPUSIEVE_WHEEL, 2);
    set(GPUSIEVE_TILE_KIB, 64 + random_below(200));
    const gpusieve_job whole = GPUSIEVE_JOB(.question = GPUSIEVE_SUM, .start = start,
                                            .stop = start + (gs_u128)2 * modulus * BITS,
                                            .modulus = modulus, .residue = residue);
    gpusieve_job low = whole, high = whole;
    low.stop = start + (gs_u128)modulus * BITS;
    high.start = low.stop + 1;
    cr_assert(sum_of(whole, true) == sum_of(low, false) + sum_of(high, false),
              "%" PRIu64 " modulo %" PRIu64 " (seed %" PRIu64 ")", residue, modulus, test_seed());
}

Test(cpu_lone_stamps, skip_the_primes_of_a_modulus)
{
    static const uint32_t moduli[] = {1, 3 * 5 * 7, 11 * 37, 181, 3 * 293, 1021};
    set(GPUSIEVE_METHOD, GPUSIEVE_METHOD_SIEVE);
    for (size_t i = 0; i < LENGTH(moduli); i++)
        check(i % 2 ? random_of_any_size(38) : 0, moduli[i], 2 % moduli[i]);
}

Test(cpu_lone_stamps, past_2_to_the_64)
{
    set(GPUSIEVE_METHOD, GPUSIEVE_METHOD_TEST);
    check(((gs_u128)1 << 64) + random_below(1000), 1001, 2);
}
