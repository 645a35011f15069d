/* The GPU's planner, for cards that the emulation cannot stand in for. */
#include "gpu/plan.h"
#include "tests/support/ignore.h"
#include "tests/support/wide.h"

static gs_gpu_plan plan_for(gpusieve_job job, uint64_t memory_bytes)
{
    gs_query query;
    job.on_gaps = job.min_gap ? ignore_gaps : NULL;
    cr_assert_eq(gs_query_open(&job, &query, &(gs_error){0}), GPUSIEVE_OK);
    gs_query run = gs_first_run(&query, job.start);
    gs_gpu_shape shape = GS_PRICED_GPU;
    shape.memory_bytes = memory_bytes;
    gs_gpu_plan plan = gs_plan_gpu(&run, &(gs_settings){0}, shape);
    gs_query_close(&query);
    return plan;
}

Test(gpu_plan, what_is_past_2_to_the_64_fits_any_memory)
{
    const gpusieve_question questions[] = {GPUSIEVE_COUNT, GPUSIEVE_GAPS, GPUSIEVE_GAP_SEARCH};
    for (unsigned round = 0; round < 3000; round++) {
        gpusieve_job job = GPUSIEVE_JOB(.question = questions[round % 3],
                                        .start = random_of_bits(65 + (unsigned)random_below(9)),
                                        .min_gap = round % 3 ? 1 + random_below(1500) : 0);
        job.stop = job.start + random_of_any_size(50);
        uint64_t memory_bytes = (256 + random_of_any_size(16)) << 20;
        if (plan_for(job, memory_bytes).device_bytes > memory_bytes)
            cr_assert_fail("round %u (seed %" PRIu64 ")", round, test_seed());
    }
}

Test(gpu_plan, wide_ranges_are_sieved_fully)
{
    const gs_u128 e20 = wide("100000000000000000000");
    gpusieve_job job = GPUSIEVE_JOB(.question = GPUSIEVE_GAP_SEARCH, .start = e20,
                                    .stop = e20 + 20000000000000, .min_gap = 1200);
    gs_plan plan = plan_for(job, UINT64_C(6) << 30).common;
    cr_assert(gs_walks(&plan) && !plan.tests_survivors);
    for (job = GPUSIEVE_JOB(.question = GPUSIEVE_GAPS, .stop = 4000000000); job.stop < e20;
         job.stop += job.stop / 8) {
        job.start = job.stop - gs_min128(job.stop, 100000000000);
        cr_assert(!plan_for(job, UINT64_C(6) << 30).common.tests_survivors, "%g", (double)job.stop);
    }
}

Test(gpu_plan, the_device_proves_where_many_gaps_are_listed)
{
    const gs_u128 e23 = wide("100000000000000000000000");
    gpusieve_job job = GPUSIEVE_JOB(.question = GPUSIEVE_GAP_SEARCH, .start = e23,
                                    .stop = e23 + 1000000000, .min_gap = 150);
    for (job.tuplet = 0; job.tuplet <= 2; job.tuplet += 2) {
        job.min_gap = job.tuplet ? 5000 : 150;
        cr_assert(plan_for(job, GS_PRICED_GPU.memory_bytes).common.proves);
        job.min_gap *= 10;
        cr_assert(!plan_for(job, GS_PRICED_GPU.memory_bytes).common.proves);
    }
}

/* Nothing overlaps the sort of the last piece. */
Test(gpu_plan, collected_tuplets_come_in_several_pieces_at_about_the_price_of_a_count)
{
    gpusieve_job job = GPUSIEVE_JOB(.question = GPUSIEVE_COUNT, .tuplet = 6);
    for (job.stop = 100000000000000; job.stop <= 1000000000000000; job.stop *= 10) {
        job.question = GPUSIEVE_COUNT;
        const gs_plan count = plan_for(job, GS_PRICED_GPU.memory_bytes).common;
        job.question = GPUSIEVE_GAPS;
        const gs_plan gaps = plan_for(job, GS_PRICED_GPU.memory_bytes).common;
        cr_assert(gaps.collects && gaps.piece_size < job.stop / 2);
        cr_assert(count.seconds < gaps.seconds && gaps.seconds < 1.5 * count.seconds);
    }
}
