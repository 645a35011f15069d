#include "run/sieves.h"

#include <stdlib.h>

#include "core/threads.h"
#include "cpu/engine.h"
#include "cpu/speed.h"
#include "run/head.h"

double gs_host_seconds(const gs_sieves *sieves, double seconds, uint32_t workers)
{
    seconds *= sieves->host_slowdown > 0 ? sieves->host_slowdown : gs_slowdown();
    if (workers <= 1)
        return seconds;
    /* Threads beyond the cores gain nothing, and busy cores share their power and their memory. */
    double busy = fmin(workers, sieves->host_cores ? sieves->host_cores : gs_usable_cores());
    return seconds * workers / busy * pow(gs_cpu_price.doubled_workers, log2(busy));
}

gs_gpu_shape gs_likely_card(const gs_sieves *sieves, const gs_settings *settings)
{
    bool is_known = sieves->gpu_device == settings->device && sieves->card.multiprocessors > 0;
    return is_known ? sieves->card : GS_PRICED_GPU;
}

static double seconds_to_open(const gs_sieves *sieves, const gs_settings *settings)
{
    bool is_known = sieves->gpu_device == settings->device;
    if (settings->backend == GPUSIEVE_BACKEND_CPU ||
        (settings->backend == GPUSIEVE_BACKEND_AUTO && is_known && sieves->gpu_unusable))
        return INFINITY;
    return is_known && sieves->gpu ? 0 : fmax(GS_CUDA_START_SECONDS - sieves->forgone_seconds, 0);
}

static bool is_gpu_first(const gs_sieves *sieves, const gs_settings *settings)
{
    return settings->backend == GPUSIEVE_BACKEND_GPU ||
           (sieves->prefers_gpu && seconds_to_open(sieves, settings) < INFINITY);
}

bool gs_gpu_wins(const gs_sieves *sieves, const gs_settings *settings, gs_seconds seconds)
{
    return is_gpu_first(sieves, settings) ||
           seconds.gpu + seconds_to_open(sieves, settings) < seconds.cpu;
}

double gs_least_seconds(const gs_sieves *sieves, const gs_settings *settings, gs_seconds seconds)
{
    return gs_gpu_wins(sieves, settings, seconds) ? seconds.gpu + seconds_to_open(sieves, settings)
                                                  : seconds.cpu;
}

gs_seconds gs_settled_seconds(const gs_sieves *sieves, const gs_settings *settings,
                              gs_seconds seconds)
{
    if (sieves->host_slowdown > 0 || is_gpu_first(sieves, settings) ||
        seconds_to_open(sieves, settings) == 0 || !gs_gpu_wins(sieves, settings, seconds))
        return seconds;
    seconds.cpu /= gs_slowdown();
    seconds.cpu *= gs_settled_slowdown();
    return seconds;
}

static gs_seconds beside_cpu_plan(const gs_sieves *sieves, const gs_query *query,
                                  const gs_settings *settings, gs_plan plan)
{
    gs_seconds seconds = {gs_host_seconds(sieves, plan.seconds, plan.workers), 0};
    seconds.gpu = gs_gpu_wins(sieves, settings, seconds)
                      ? gs_gpu_seconds(query, settings, gs_likely_card(sieves, settings))
                      : INFINITY;
    return seconds;
}

gs_seconds gs_sieve_seconds(const gs_sieves *sieves, const gs_query *query,
                            const gs_settings *settings)
{
    if (gs_is_all_head(query)) {
        double tests = query->selector.common_factor
                           ? 0
                           : gs_width(query->range) / fmax((double)query->selector.modulus, 1);
        double seconds = gs_host_seconds(sieves, 1e-9 * gs_cpu_price.head_test * tests, 1);
        return (gs_seconds){seconds, seconds};
    }
    /* The planners take no more than a run. */
    gs_query end = *query;
    end.range.lo = end.range.hi - gs_min128(end.range.hi - end.range.lo, UINT64_MAX - 1);
    const gs_query run = gs_first_run(&end, end.range.lo);
    if (run.range.hi == end.range.hi) /* then it knows whether it needs proofs */
        end = run;
    double runs = gs_width(query->range) / gs_width(end.range);
    gs_seconds seconds =
        beside_cpu_plan(sieves, &end, settings,
                        gs_plan_cpu(&end, settings, gs_base_primes_limit(&sieves->base)).common);
    return (gs_seconds){runs * seconds.cpu, runs * seconds.gpu};
}

void gs_sieves_adopt(gs_sieves *sieves, const gs_settings *settings)
{
    sieves->base.threads = settings->threads;
    sieves->counter.has_tables = false;
    if (sieves->gpu_device != settings->device) {
        gs_sieves_close_gpu(sieves);
        sieves->gpu_device = settings->device;
        sieves->gpu_unusable = false;
        sieves->card = (gs_gpu_shape){0};
    }
}

gpusieve_status gs_sieves_reach_gpu(gs_sieves *sieves, const gs_settings *settings, gs_error *error)
{
    if (!sieves->gpu)
        GS_TRY(gs_gpu_engine_create(sieves->gpu_device, &sieves->gpu, error));
    return gs_gpu_engine_measure(sieves->gpu, settings->memory, &sieves->card, error);
}

gpusieve_status gs_sieves_forgive_gpu(gs_sieves *sieves, const gs_settings *settings,
                                      gpusieve_status status, const gs_error *why, gs_error *error)
{
    if (settings->backend == GPUSIEVE_BACKEND_GPU || status == GPUSIEVE_ERR_ARGUMENT)
        return GS_FAIL(error, status, "%s", why->message);
    sieves->gpu_unusable = status == GPUSIEVE_ERR_NO_GPU;
    gs_error notice;
    gs_error_set(&notice, "%.200s; using the CPU instead", why->message);
    if (gs_gpu_is_present())
        gs_notice_post(&sieves->notice, notice.message);
    return GPUSIEVE_OK;
}

bool gs_sieves_look_for_gpu(gs_sieves *sieves, const gs_settings *settings, gs_seconds seconds)
{
    if (settings->backend != GPUSIEVE_BACKEND_AUTO ||
        (sieves->gpu && sieves->gpu_device == settings->device) ||
        !gs_gpu_wins(sieves, settings, seconds))
        return false;
    if (!gs_gpu_wins(sieves, settings, gs_settled_seconds(sieves, settings, seconds)))
        return true;
    gs_sieves_adopt(sieves, settings);
    gs_error why, left_for_the_run;
    gpusieve_status status = gs_sieves_reach_gpu(sieves, settings, &why);
    if (status != GPUSIEVE_OK)
        (void)gs_sieves_forgive_gpu(sieves, settings, status, &why, &left_for_the_run);
    return true;
}

static gpusieve_status build_tables(gs_sieves *sieves, gs_run *run, gs_error *error)
{
    run->wheel = &sieves->wheel;
    run->stamps = run->plan.stamps.kind != GS_NO_STAMPS ? &sieves->stamps : NULL;
    const gs_query *query = run->query;
    const gs_plan *plan = &run->plan;
    gs_u128 base = query->range.lo - gs_wide_remainder(query->range.lo, plan->wheel.step);
    if (run->stamps)
        GS_TRY(gs_stamp_set_build(&sieves->stamps, &query->selector, plan->stamps, plan->wheel.step,
                                  base, error));
    return gs_wheel_build(&sieves->wheel, &query->selector, plan->wheel, gs_is_ordered(plan),
                          error);
}

/* Prepare the GPU, unless it would take longer than `most_seconds`. */
static gpusieve_status try_gpu(gs_sieves *sieves, gs_run *run, double most_seconds,
                               gs_engine **engine, gs_error *error)
{
    GS_TRY(gs_sieves_reach_gpu(sieves, run->settings, error));
    gs_gpu_engine_plan(sieves->gpu, run);
    if (run->plan.seconds >= most_seconds)
        return GPUSIEVE_OK;
    gs_primes host = {0};
    if (!run->plan.tests_survivors &&
        gs_outgrows_host_primes(&run->plan, run->query, run->query->range.hi)) {
        GS_TRY(gs_base_primes_reserve(&sieves->base, run->plan.host_prime_limit, error));
        GS_TRY(gs_base_primes_get(&sieves->base, run->plan.host_prime_limit, &host, error));
    }
    GS_TRY(build_tables(sieves, run, error));
    GS_TRY(gs_gpu_engine_prepare(sieves->gpu, run, host, error));
    *engine = sieves->gpu;
    return GPUSIEVE_OK;
}

gpusieve_status gs_sieves_prepare(gs_sieves *sieves, gs_run *run, gs_engine **engine,
                                  gs_error *error)
{
    const gs_settings *settings = run->settings;
    gs_sieves_adopt(sieves, settings);
    *engine = NULL;
    if (run->query->job.device_buffer || settings->backend == GPUSIEVE_BACKEND_GPU)
        return try_gpu(sieves, run, INFINITY, engine, error);

    gs_cpu_plan plan = gs_plan_cpu(run->query, settings, gs_base_primes_limit(&sieves->base));
    gs_seconds seconds = gs_settled_seconds(
        sieves, settings, beside_cpu_plan(sieves, run->query, settings, plan.common));
    /* An open card costs nothing to ask, and may have gained base primes or memory since. */
    if (seconds_to_open(sieves, settings) == 0 || gs_gpu_wins(sieves, settings, seconds)) {
        gs_error why;
        gpusieve_status status =
            try_gpu(sieves, run, sieves->prefers_gpu ? INFINITY : seconds.cpu, engine, &why);
        if (status != GPUSIEVE_OK)
            GS_TRY(gs_sieves_forgive_gpu(sieves, settings, status, &why, error));
        if (*engine)
            return GPUSIEVE_OK;
    }
    if (!sieves->cpu)
        GS_TRY(gs_cpu_engine_create(&sieves->cpu, error));
    *engine = sieves->cpu;
    run->plan = plan.common;
    run->plan.seconds = seconds.cpu;
    GS_TRY(build_tables(sieves, run, error));
    return gs_cpu_engine_prepare(sieves->cpu, &plan, settings->simd, error);
}

void gs_sieves_close_gpu(gs_sieves *sieves)
{
    if (sieves->gpu)
        sieves->gpu->destroy(sieves->gpu);
    sieves->gpu = NULL;
    sieves->counter.has_tables = false;
}

void gs_sieves_free(gs_sieves *sieves)
{
    if (sieves->cpu)
        sieves->cpu->destroy(sieves->cpu);
    gs_sieves_close_gpu(sieves);
    gs_cpu_formula_free(sieves->counter.cpu);
    gs_base_primes_free(&sieves->base);
    gs_wheel_free(&sieves->wheel);
    gs_buffer_free(&sieves->stamps.memory);
    for (size_t i = 0; i < GS_GPU_WORKERS; i++) {
        if (sieves->checkers[i])
            gs_sieves_free(sieves->checkers[i]);
        free(sieves->checkers[i]);
    }
}
