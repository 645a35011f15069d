#include "run/counter.h"

#include <inttypes.h>

#include "core/decimal.h"
#include "core/limits.h"
#include "core/simd.h"
#include "run/sieve.h"

/* Up to here, memory is taken without asking, and kept for the next count. */
static const uint64_t SMALL_BYTES = 32 << 20;

/* An interrupt waits for the base primes of so many numbers. */
static const uint64_t BASE_PRIME_STEP = 1 << 29;

gs_seconds gs_counter_seconds(const gs_sieves *sieves, gs_u128 x, const gs_settings *settings)
{
    if (x < GS_FORMULA_LEAST_X)
        return (gs_seconds){0, 0};
    gs_formula_plan plan = gs_plan_cpu_formula(x, settings->formula_y, settings, UINT64_MAX);
    return (gs_seconds){
        gs_host_seconds(sieves, plan.seconds, plan.workers),
        gs_plan_gpu_formula(gs_likely_card(sieves, settings), x, settings->formula_y).seconds};
}

static gpusieve_status check_room(const gs_formula_plan *plan, uint64_t bytes, const char *where,
                                  gs_error *error)
{
    if (plan->bytes <= bytes)
        return GPUSIEVE_OK;
    return GS_FAIL(error, GPUSIEVE_ERR_MEMORY,
                   "the formula needs %" PRIu64
                   " MiB of %s memory to count to %s, and has %" PRIu64,
                   (plan->bytes >> 20) + 1, where, GS_DECIMAL(plan->formula.x), bytes >> 20);
}

static gpusieve_status plan_on_gpu(gs_sieves *sieves, gs_u128 x, uint64_t y, gs_error *error)
{
    gs_counter *counter = &sieves->counter;
    GS_TRY(gs_sieves_reach_gpu(sieves, &counter->settings, error));
    counter->run.plan = gs_plan_gpu_formula(sieves->card, x, y);
    return check_room(&counter->run.plan, sieves->card.memory_bytes, "GPU", error);
}

static gpusieve_status plan_on_cpu(gs_counter *counter, gs_u128 x, uint64_t y, gs_error *error)
{
    counter->is_on_gpu = false;
    counter->run.plan = gs_plan_cpu_formula(x, y, &counter->settings, UINT64_MAX);
    if (counter->run.plan.bytes <= SMALL_BYTES)
        return GPUSIEVE_OK;
    uint64_t bytes = gs_usable_memory() / 5 * 4;
    counter->run.plan = gs_plan_cpu_formula(x, y, &counter->settings, bytes);
    return check_room(&counter->run.plan, bytes, "host", error);
}

gpusieve_status gs_counter_plan(gs_sieves *sieves, gs_u128 x, uint64_t y,
                                const gs_settings *settings, gs_error *error)
{
    gs_counter *counter = &sieves->counter;
    gs_sieves_adopt(sieves, settings);
    gs_counter_release(sieves);
    counter->settings = *settings;
    counter->settings.formula_y = y;
    gs_seconds seconds =
        gs_settled_seconds(sieves, settings, gs_counter_seconds(sieves, x, &counter->settings));
    if (gs_gpu_wins(sieves, settings, seconds)) {
        gs_error why;
        gpusieve_status status = plan_on_gpu(sieves, x, y, &why);
        counter->is_on_gpu = status == GPUSIEVE_OK;
        if (counter->is_on_gpu)
            return GPUSIEVE_OK;
        GS_TRY(gs_sieves_forgive_gpu(sieves, settings, status, &why, error));
    }
    /* Many short counts open the GPU in the end. */
    if (settings->backend == GPUSIEVE_BACKEND_AUTO)
        sieves->forgone_seconds += fmax(seconds.cpu - seconds.gpu, 0);
    return plan_on_cpu(counter, x, y, error);
}

static gpusieve_status make_tables(gs_sieves *sieves, gs_error *error)
{
    gs_counter *counter = &sieves->counter;
    gs_primes host = {0};
    GS_TRY(gs_base_primes_reserve(&sieves->base, counter->run.plan.host_prime_limit, error));
    for (uint64_t limit = 0; limit < counter->run.plan.host_prime_limit;) {
        if (*counter->run.interrupt)
            return GS_INTERRUPTED(error);
        limit = gs_min(limit + BASE_PRIME_STEP, counter->run.plan.host_prime_limit);
        GS_TRY(gs_base_primes_get(&sieves->base, (uint32_t)limit, &host, error));
    }
    GS_TRY(counter->is_on_gpu ? gs_gpu_formula_prepare(sieves->gpu, &counter->run, host, error)
                              : gs_cpu_formula_prepare(&counter->cpu, &counter->run, host, error));
    counter->has_tables = true;
    return GPUSIEVE_OK;
}

gpusieve_status gs_counter_prepare(gs_sieves *sieves, const atomic_bool *interrupt, gs_error *error)
{
    gs_counter *counter = &sieves->counter;
    counter->run = (gs_formula_run){counter->run.plan,
                                    &counter->settings,
                                    interrupt,
                                    {.recheck = gs_recheck, .checkers = sieves->checkers}};
    if (counter->is_on_gpu) {
        gs_error why;
        gpusieve_status status = make_tables(sieves, &why);
        if (status == GPUSIEVE_OK || status == GPUSIEVE_INTERRUPTED)
            return status;
        gs_sieves_close_gpu(sieves);
        GS_TRY(gs_sieves_forgive_gpu(sieves, &counter->settings, status, &why, error));
        GS_TRY(
            plan_on_cpu(counter, counter->run.plan.formula.x, counter->run.plan.formula.y, error));
    }
    return make_tables(sieves, error);
}

gpusieve_status gs_counter_work(void *sieves, uint32_t worker, gs_formula_piece piece,
                                gs_term_sum *sum, gs_error *error)
{
    const gs_sieves *self = sieves;
    return self->counter.is_on_gpu
               ? gs_gpu_formula_work(self->gpu, piece, sum, error)
               : gs_cpu_formula_work(self->counter.cpu, worker, piece, sum, error);
}

double gs_counter_planned_seconds(const gs_sieves *sieves)
{
    const gs_formula_plan *plan = &sieves->counter.run.plan;
    return sieves->counter.is_on_gpu ? plan->seconds
                                     : gs_host_seconds(sieves, plan->seconds, plan->workers);
}

void gs_counter_describe(const gs_sieves *sieves, gpusieve_report *report)
{
    report->threads = sieves->counter.run.plan.workers;
    report->backend = GPUSIEVE_BACKEND_CPU;
    report->device = gs_simd_name(gs_simd_chosen(sieves->counter.settings.simd));
    if (sieves->counter.is_on_gpu)
        sieves->gpu->describe(sieves->gpu, report);
}

void gs_counter_release(gs_sieves *sieves)
{
    gs_counter *counter = &sieves->counter;
    if (counter->is_on_gpu || counter->run.plan.bytes <= SMALL_BYTES)
        return;
    gs_cpu_formula_free(counter->cpu);
    counter->cpu = NULL;
    counter->has_tables = false;
}
