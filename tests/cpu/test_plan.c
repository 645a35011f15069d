#include <math.h>

#include "cpu/cursor.h"
#include "cpu/plan.h"
#include "cpu/planes.h"
#include "engine/collecting.h"
#include "tests/support/engine.h"
#include "tests/support/ignore.h"

#define COUNT(...) GPUSIEVE_JOB(.question = GPUSIEVE_COUNT, __VA_ARGS__)

static gs_plan plan_within(gpusieve_job job, gs_settings settings, double memory)
{
    gs_query query;
    gs_error error;
    if (job.question == GPUSIEVE_LIST)
        job.on_text = ignore_text;
    if (gs_query_open(&job, &query, &error) != GPUSIEVE_OK)
        cr_assert_fail("%s", error.message);
    gs_plan plan = gs_plan_cpu_within(&query, &settings, 0, memory).common;
    gs_query_close(&query);
    return plan;
}

static gs_plan plan_for(gpusieve_job job, gs_settings settings)
{
    return plan_within(job, settings, INFINITY);
}

static gs_plan plan_of(uint64_t start, uint64_t stop, gs_settings settings)
{
    return plan_for(COUNT(.start = start, .stop = stop), settings);
}

static uint64_t tasks_of(gs_plan plan, uint64_t width)
{
    return gs_divide_up(width, plan.piece_size) *
           gs_divide_up(plan.wheel.class_count, plan.task_classes);
}

Test(cpu_plan, is_valid_and_honours_the_settings)
{
    for (unsigned round = 0; round < effort(5000); round++) {
        uint64_t a = random_of_any_size(64), b = round % 2 ? random_of_any_size(64) : 0;
        uint64_t start = round ? a : 0, stop = round ? a + gs_min(b, UINT64_MAX - a) : UINT64_MAX;
        gs_settings settings = {.threads = 1 + (uint32_t)random_of_any_size(12),
                                .wheel =
                                    random_below(2) ? gs_primorials[random_below(8)].product : 0,
                                .tile_kib = random_below(2) ? (uint32_t)random_of_any_size(16) : 0,
                                .piece_size = random_below(2) ? random_of_any_size(64) : 0};
        gs_plan plan = plan_of(start, stop, settings);

        const gs_wheel_size *wheel = gs_primorial_find(plan.wheel.modulus) ? &plan.wheel : NULL;
        bool valid = wheel && plan.task_classes >= 1 && plan.task_classes <= wheel->class_count &&
                     plan.piece_size >= 1 && plan.piece_size <= 1ULL << 48 && plan.workers >= 1 &&
                     plan.tile_bytes >= 1024 && plan.seconds > 0 && isfinite(plan.seconds);
        bool honoured = plan.workers <= settings.threads &&
                        (!settings.wheel || plan.wheel.modulus == settings.wheel) &&
                        (!settings.tile_kib || plan.tile_bytes == settings.tile_kib << 10) &&
                        (!settings.piece_size || plan.piece_size <= settings.piece_size);
        if (!valid || !honoured)
            cr_assert_fail("round %u (seed %" PRIu64 ")", round, test_seed());
    }
}

Test(cpu_plan, small_jobs_start_no_threads)
{
    cr_assert_eq(plan_of(0, 1000000, (gs_settings){.threads = 16}).workers, 1);
}

Test(cpu_plan, sixteen_workers_get_several_tasks_each)
{
    for (uint64_t stop = 1000000000; stop <= 1000000000000; stop *= 10) {
        gs_plan plan = plan_of(0, stop, (gs_settings){.threads = 16});
        cr_assert_eq(plan.workers, 16);
        cr_assert_geq(tasks_of(plan, stop), 8ULL * plan.workers);
    }
}

Test(cpu_plan, a_narrow_window_high_up_is_one_class_on_one_thread)
{
    const uint64_t start = 1000000000000000000;
    gs_plan plan = plan_of(start, start + 1000000,
                           (gs_settings){.threads = 16, .method = GPUSIEVE_METHOD_SIEVE});
    cr_assert_eq(plan.wheel.modulus, 2);
    cr_assert_eq(plan.workers, 1);
}

Test(cpu_plan, narrow_windows_are_tested_and_wide_ones_sieved)
{
    const uint64_t start = 1000000000000000000;
    for (uint32_t threads = 1; threads <= 16; threads *= 4) {
        gs_settings settings = {.threads = threads};
        cr_assert(plan_of(start, start + 1000000, settings).tests_survivors);
        cr_assert_not(plan_of(start, start + 1000000000, settings).tests_survivors);
    }
}

Test(cpu_plan, lists_are_in_whole_turns_and_bounded_memory)
{
    for (unsigned round = 0; round < effort(5000); round++) {
        uint64_t start = random_of_any_size(64);
        uint64_t stop = start + gs_min(random_of_any_size(64), UINT64_MAX - start);
        gs_settings settings = {.threads = 1 + (uint32_t)random_of_any_size(12),
                                .wheel = 210,
                                .piece_size = random_below(2) ? random_of_any_size(64) : 0};
        gs_plan plan = plan_for(
            GPUSIEVE_JOB(.question = GPUSIEVE_LIST, .start = start, .stop = stop), settings);

        uint64_t sizes[] = {plan.piece_size, plan.fill_size, plan.first_window_size,
                            plan.window_size};
        bool valid = plan.wheel.modulus == 30 && plan.workers <= settings.threads &&
                     plan.first_window_size <= plan.window_size && plan.seconds > 0 &&
                     isfinite(plan.seconds) &&
                     (!settings.piece_size || plan.piece_size <= gs_max(settings.piece_size, 30));
        for (size_t i = 0; i < LENGTH(sizes); i++)
            valid &= sizes[i] > 0 && sizes[i] % 30 == 0;
        if (!valid || gs_divide_up(plan.window_size, plan.fill_size) * GS_WINDOW_CLASSES *
                              gs_planes_stride(plan.fill_size / 30) >
                          72 << 20)
            cr_assert_fail("round %u (seed %" PRIu64 ")", round, test_seed());
    }
}

static double seconds_of(gpusieve_job job)
{
    return plan_for(job, (gs_settings){.threads = 1}).seconds;
}

Test(cpu_plan, sizes_suit_any_step)
{
    for (unsigned round = 0; round < effort(3000); round++) {
        uint64_t start = random_of_any_size(64);
        gpusieve_job asked =
            GPUSIEVE_JOB(.question = round % 2 ? GPUSIEVE_LIST : GPUSIEVE_COUNT, .start = start,
                         .stop = round % 5
                                     ? start + gs_min(random_of_any_size(64), UINT64_MAX - start)
                                     : UINT64_MAX);
        if (round % 3 == 0)
            asked.tuplet = 2 + (uint32_t)random_below(5);
        else
            asked.modulus = 2 + random_of_any_size(48), asked.residue = 1;
        gs_settings settings = {.threads = 1 + (uint32_t)random_of_any_size(12),
                                .method = (gpusieve_method)random_below(3),
                                .piece_size = random_below(2) ? random_of_any_size(64) : 0};
        gs_plan plan = plan_for(asked, settings);

        bool valid = plan.seconds > 0 && isfinite(plan.seconds) && plan.piece_size > 0 &&
                     plan.task_classes >= 1 && plan.task_classes <= plan.wheel.class_count;
        uint64_t sizes[] = {plan.piece_size, plan.fill_size, plan.first_window_size,
                            plan.window_size};
        /* Only a list has windows, and one of tuplets may collect them instead. */
        valid &= gs_is_ordered(&plan) == (asked.question == GPUSIEVE_LIST && !plan.collects);
        for (size_t i = 0; i < LENGTH(sizes) && gs_is_ordered(&plan); i++)
            valid &= sizes[i] > 0 && sizes[i] < 1ULL << 63 && sizes[i] % plan.wheel.step == 0;
        if (!valid)
            cr_assert_fail("round %u (seed %" PRIu64 ")", round, test_seed());
    }
}

Test(cpu_plan, a_tile_of_tested_numbers_is_soon_done)
{
    for (int bits = 80; bits < 128; bits += 9) {
        const gs_u128 start = (gs_u128)1 << bits;
        const double width = 1e13;
        gs_plan plan = plan_for(COUNT(.start = start, .stop = start + (uint64_t)width),
                                (gs_settings){.threads = 1});
        cr_assert_lt(plan.seconds * 8 * plan.tile_bytes /
                         (width / (double)plan.wheel.step * plan.wheel.class_count),
                     0.35);
    }
}

Test(cpu_plan, fewer_classes_cost_less)
{
    for (uint64_t start = 1; start <= 1000000000000000000; start *= 1000000) {
        uint64_t stop = start + 1000000000000;
        double before = seconds_of(COUNT(.start = start, .stop = stop));
        for (uint64_t modulus = 4; modulus < 1 << 30; modulus *= 13) {
            double seconds =
                seconds_of(COUNT(.start = start, .stop = stop, .modulus = modulus, .residue = 1));
            cr_assert_lt(seconds, before);
            before = seconds;
        }
        cr_assert_lt(10 * seconds_of(COUNT(.start = start, .stop = stop, .tuplet = 6)),
                     seconds_of(COUNT(.start = start, .stop = stop, .tuplet = 2)));
    }
}

Test(cpu_plan, dense_tuplets_are_never_held_by_the_ten_million)
{
    for (uint32_t threads = 1; threads <= 16; threads *= 4)
        for (int gaps = 0; gaps < 2; gaps++) {
            gpusieve_job job = GPUSIEVE_JOB(.question = gaps ? GPUSIEVE_GAPS : GPUSIEVE_LIST,
                                            .stop = 7300000000, .tuplet = 2);
            gs_plan plan = plan_for(job, (gs_settings){.threads = threads});
            cr_assert(!plan.collects || plan.piece_size < job.stop / 3);
            cr_assert(!plan.collects || threads < 16, "one thread cannot collect for so many");
        }
}

Test(cpu_plan, steps_of_rare_tuplets_keep_a_large_wheel)
{
    gpusieve_job job = GPUSIEVE_JOB(.question = GPUSIEVE_STEPS, .stop = 730000000000, .tuplet = 9,
                                    .step = 14597957, .on_row = ignore_row);
    cr_assert_lt(seconds_of(job), 1.2 * seconds_of(COUNT(.stop = job.stop, .tuplet = 9)));
}

Test(cpu_plan, only_patterns_that_overlap_are_sorted_for_a_count)
{
    const uint32_t apart[] = {0, 2, 0, 4}, overlapping[] = {0, 2, 0, 6};
    gpusieve_job job = COUNT(.stop = 1000000000, .tuplet = 2, .patterns = 2, .offsets = apart);
    cr_assert_not(plan_for(job, (gs_settings){.threads = 1}).collects);
    job.offsets = overlapping;
    cr_assert(plan_for(job, (gs_settings){.threads = 1}).collects);
}

Test(cpu_plan, large_results_get_few_slots)
{
    gpusieve_job job = COUNT(.stop = 100000000000000, .classes = GPUSIEVE_MOST_CLASSES);
    cr_assert_leq(plan_for(job, (gs_settings){.threads = 4096}).slots, 33);
}

/* As the engine allocates them. */
static uint64_t bitmap_bytes(gs_plan plan)
{
    if (!gs_is_ordered(&plan))
        return plan.workers * (plan.tile_bytes + gs_bucket_bytes(plan.tile_bytes));
    size_t segment = plan.wheel.class_count * gs_planes_stride(plan.fill_size / plan.wheel.step);
    size_t marked_at_once = segment / plan.wheel.class_count * plan.task_classes;
    return 2 * gs_divide_up(plan.window_size, plan.fill_size) * segment +
           plan.workers * gs_bucket_bytes(marked_at_once);
}

Test(cpu_plan, fits_the_memory_that_is_left)
{
    for (unsigned round = 0; round < effort(3000); round++) {
        uint64_t start = random_below(UINT64_MAX) >> random_below(24);
        uint64_t stop = start + gs_min(random_of_any_size(48), UINT64_MAX - start);
        uint64_t memory = (256 << 20) + random_of_any_size(32);
        gs_plan plan =
            plan_within(GPUSIEVE_JOB(.question = round % 2 ? GPUSIEVE_LIST : GPUSIEVE_COUNT,
                                     .start = start, .stop = stop),
                        (gs_settings){.threads = 1 + (uint32_t)random_below(16)}, (double)memory);
        uint32_t root = plan.tests_survivors ? plan.host_prime_limit : gs_isqrt(stop);
        if (bitmap_bytes(plan) + sizeof(uint32_t) * (uint64_t)gs_primes_between(4, root) > memory)
            cr_assert_fail("round %u (seed %" PRIu64 ")", round, test_seed());
    }
}

Test(cpu_plan, tests_only_if_the_base_primes_do_not_fit)
{
    /* The 50847534 primes below 1e9 take 194 MiB. */
    gpusieve_job job = COUNT(.start = 1000000000000000000, .stop = 1000000010000000000);
    gs_settings settings = {.threads = 2};
    cr_assert_not(plan_within(job, settings, 256 << 20).tests_survivors);
    cr_assert(plan_within(job, settings, 190 << 20).tests_survivors);
    settings.method = GPUSIEVE_METHOD_SIEVE;
    cr_assert_not(plan_within(job, settings, 190 << 20).tests_survivors);
}

Test(cpu_plan, every_worker_gets_ends_of_gaps_to_prove)
{
    const gs_u128 start = (gs_u128)3 << 64;
    const gpusieve_job job =
        GPUSIEVE_JOB(.question = GPUSIEVE_GAP_SEARCH, .start = start, .stop = start + 13000000,
                     .min_gap = 137, .on_gaps = ignore_gaps);
    const gs_plan plan = plan_for(job, (gs_settings){.threads = 16});
    cr_assert(plan.workers == 16 && plan.piece_size < 13000000 / 64);
}

Test(cpu_plan, every_sorter_gets_ends_of_gaps_to_prove)
{
    const gs_u128 start = (gs_u128)3 << 64;
    const gpusieve_job job =
        GPUSIEVE_JOB(.question = GPUSIEVE_GAP_SEARCH, .start = start, .stop = start + 300000000,
                     .tuplet = 3, .min_gap = 50000, .on_gaps = ignore_gaps);
    const gs_plan plan = plan_for(job, (gs_settings){.threads = 16, .wheel = 2310});
    gs_query query;
    gs_error error;
    cr_assert_eq(gs_query_open(&job, &query, &error), GPUSIEVE_OK);
    cr_assert(plan.collects && gs_expected(&query.selector, query.range) < 2 * GS_PART_TUPLETS);
    cr_assert_geq(gs_collected_parts(&plan, &query, gs_first_part(query.range, plan.piece_size)),
                  4 * GS_MOST_SORTERS);
    gs_query_close(&query);
}

Test(cpu_plan, every_worker_gets_a_piece_to_walk)
{
    for (unsigned bits = 50; bits < 128; bits += 7) {
        const gs_u128 start = (gs_u128)1 << bits;
        const uint64_t width = 30000000;
        const gpusieve_job job =
            GPUSIEVE_JOB(.question = GPUSIEVE_GAP_SEARCH, .start = start, .stop = start + width,
                         .min_gap = UINT64_C(8) * bits, .on_gaps = ignore_gaps);
        const gs_plan plan =
            plan_for(job, (gs_settings){.threads = 16, .method = GPUSIEVE_METHOD_TEST});
        cr_assert(gs_walks(&plan) && plan.workers == 16, "at 2^%u", bits);
        cr_assert(width / plan.piece_size >= plan.workers, "at 2^%u", bits);
    }
}

Test(cpu_plan, a_range_that_is_cut_for_the_workers_takes_one_round)
{
    const uint64_t start = 3700000000000000, width = 130000000;
    for (uint32_t threads = 8; threads <= 32; threads++) {
        const gs_settings settings = {
            .threads = threads, .method = GPUSIEVE_METHOD_SIEVE, .wheel = 30};
        gpusieve_job job = COUNT(.start = start, .stop = start + width + 2, .tuplet = 2);
        const gs_plan count = plan_for(job, settings);
        cr_assert_leq(tasks_of(count, width), count.workers, "%u threads", threads);

        job.question = GPUSIEVE_LIST;
        gs_plan twins = plan_for(job, settings);
        if (gs_is_ordered(&twins)) /* else they are collected from pieces */
            twins.piece_size = twins.fill_size;
        cr_assert_leq(tasks_of(twins, width), twins.workers, "%u threads", threads);

        job.tuplet = 0;
        gs_plan list = plan_for(job, settings);
        list.piece_size = list.fill_size;
        cr_assert_leq(tasks_of(list, width), list.workers, "%u threads", threads);
    }
}
