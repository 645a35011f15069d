/* What `auto` expects of machines that are not here. No job is run. */
#include <cuda_runtime_api.h>

#include "cpu/speed.h"
#include "run/call.h"
#include "run/count.h"
#include "tests/support/engine.h"
#include "tests/support/ignore.h"

TestSuite(choices, .fini = close_context);

#define E9 ((gpusieve_u128)1000000000)
#define LIST(...) GPUSIEVE_JOB(.question = GPUSIEVE_LIST, __VA_ARGS__)
#define COUNT(...) GPUSIEVE_JOB(.question = GPUSIEVE_COUNT, __VA_ARGS__)

static void begin(gpusieve_job job, uint32_t cores, double slowdown)
{
    gpusieve_destroy(context);
    cr_assert_eq(gpusieve_create(&context), GPUSIEVE_OK);
    set(GPUSIEVE_THREADS, cores);
    context->sieves.host_cores = cores;
    context->sieves.host_slowdown = slowdown;
    cr_assert_eq(gs_call_begin(context, &job, false), GPUSIEVE_OK);
}

static bool takes_gpu(gpusieve_job job, uint32_t cores, double slowdown)
{
    begin(job, cores, slowdown);
    const gs_sieves *sieves = &context->sieves;
    return gs_gpu_wins(sieves, &context->settings,
                       gs_sieve_seconds(sieves, &context->call.query, &context->settings));
}

/* A core of Sapphire Rapids sieves 1.9 times as slowly as the priced one, and its clock alone makes
 * that 1.4. */
Test(choices, an_h100_beats_sixteen_xeon_cores_at_rows_and_long_lists)
{
    const gpusieve_job jobs[] = {
        GPUSIEVE_JOB(.question = GPUSIEVE_STEPS, .stop = 100 * E9, .step = 1000000, .classes = 4,
                     .on_row = ignore_row),
        LIST(.stop = 100 * E9, .on_primes = ignore_primes),
        LIST(.stop = 1000 * E9, .modulus = 4, .residue = 1, .on_text = ignore_text)};
    for (size_t i = 0; i < LENGTH(jobs); i++)
        cr_assert(takes_gpu(jobs[i], 16, 1.9) && takes_gpu(jobs[i], 16, 1.4), "job %zu", i);
}

Test(choices, sixteen_xeon_cores_keep_what_ends_before_cuda_starts)
{
    const gpusieve_job jobs[] = {COUNT(.stop = 10 * E9), COUNT(.stop = 100 * E9, .tuplet = 6),
                                 LIST(.stop = 5 * E9, .on_text = ignore_text)};
    for (size_t i = 0; i < LENGTH(jobs); i++)
        cr_assert_not(takes_gpu(jobs[i], 16, 1.9), "job %zu", i);
}

Test(choices, a_slower_host_turns_to_the_gpu_sooner)
{
    const gpusieve_job job = COUNT(.stop = 4 * E9);
    cr_assert(!takes_gpu(job, 1, 1) && takes_gpu(job, 1, 4));
}

Test(choices, the_host_is_timed_closely_before_cuda_starts)
{
    begin(COUNT(.stop = E9), 1, 0);
    const gs_seconds glanced = {gs_host_seconds(&context->sieves, 10, 1), 0};
    const double seconds = gs_settled_seconds(&context->sieves, &context->settings, glanced).cpu;
    cr_assert_float_eq(seconds, 10 * gs_settled_slowdown(), 1e-9);
    cr_assert_eq(gs_slowdown(), gs_settled_slowdown());
}

static double seconds_on(gs_gpu_shape card, gpusieve_job job)
{
    begin(job, 1, 1);
    set(GPUSIEVE_METHOD, GPUSIEVE_METHOD_SIEVE);
    return gs_gpu_seconds(&context->call.query, &context->settings, card);
}

static double slowdown_on(gs_gpu_shape card, gpusieve_job job)
{
    return seconds_on(card, job) / seconds_on(GS_PRICED_GPU, job);
}

Test(choices, each_speed_of_a_card_counts_where_it_matters)
{
    const gpusieve_job plain = COUNT(.stop = 1000 * E9);
    gs_gpu_shape cards[] = {GS_PRICED_GPU, GS_PRICED_GPU, GS_PRICED_GPU, GS_PRICED_GPU};
    cards[0].cycles_per_second /= 2;
    cards[1].memory_bytes_per_second /= 8;
    cards[2].bus_bytes_per_second /= 4;
    cards[3].floats_per_double = 64;
    const gpusieve_job bound[] = {
        plain, COUNT(.start = E9 * E9, .stop = E9 * E9 + 1000 * E9),
        LIST(.stop = 100 * E9, .on_text = ignore_text),
        GPUSIEVE_JOB(.question = GPUSIEVE_SUM_OF_LOGS, .stop = 1000 * E9)};
    for (size_t i = 0; i < LENGTH(cards); i++) {
        cr_assert_gt(slowdown_on(cards[i], bound[i]), 1.8, "card %zu", i);
        cr_assert(i == 0 || slowdown_on(cards[i], plain) < 1.01, "card %zu", i);
    }
}

Test(choices, an_open_card_has_told_its_speeds)
{
    begin(COUNT(.stop = E9), 1, 1);
    cr_assert_eq(gs_sieves_reach_gpu(&context->sieves, &context->settings, &context->error),
                 GPUSIEVE_OK);
    const gs_gpu_shape card = gs_likely_card(&context->sieves, &context->settings);
    cr_assert(card.multiprocessors == 2 && card.cycles_per_second == 1.5e9 &&
              card.memory_bytes_per_second == 160e9);
    cr_assert(card.bus_bytes_per_second == GS_PRICED_GPU.bus_bytes_per_second &&
              card.floats_per_double == GS_PRICED_GPU.floats_per_double);
}

static bool takes_formula(gpusieve_job job, gpusieve_backend backend)
{
    begin(job, 2, 1);
    set(GPUSIEVE_BACKEND, backend);
    return gs_formula_wins(context, context->call.query.range);
}

Test(choices, with_no_card_the_methods_cross_where_they_do_on_the_cpu)
{
    unsigned differences = 0;
    emulated.device_count = 0;
    for (gpusieve_u128 start = 1000000 * E9; start < 1000 * E9 * E9; start *= 10)
        for (gpusieve_u128 width = E9 / 10; width < 100000 * E9; width += width / 4) {
            const gpusieve_job job = COUNT(.start = start, .stop = start + width);
            const bool on_cpu = takes_formula(job, GPUSIEVE_BACKEND_CPU);
            cr_assert_eq(takes_formula(job, GPUSIEVE_BACKEND_AUTO), on_cpu, "%g wide at %g",
                         (double)width, (double)start);
            differences += takes_formula(job, GPUSIEVE_BACKEND_GPU) != on_cpu;
        }
    cr_assert_gt(differences, 0, "the test shows nothing");
}

Test(choices, a_short_count_chooses_its_method_without_cuda)
{
    cr_assert(takes_formula(COUNT(.stop = 10000 * E9), GPUSIEVE_BACKEND_AUTO));
    cr_assert_eq(emulated.calls, 0);
}
