#include "run/run.h"

#include <stdlib.h>

#include "core/clock.h"
#include "core/cores.h"
#include "cpu/engine.h"
#include "gpu/engine.h"
#include "run/recheck.h"

/* Starting and stopping CUDA in a process; docs/performance.md has the measurement. */
static const double CUDA_START_SECONDS = 0.3;

/* The CPU's cost model is of a Zen 5 core. A Sapphire Rapids takes 2.3 times as long, and more when
 * all its threads work. */
static const double TYPICAL_CPU_SLOWDOWN = 2;

static const double LEAST_SHARED_SECONDS = 0.003;

/* What `auto` expects of a card that it has not opened yet. */
static const gs_gpu_shape TYPICAL_GPU = {
    .multiprocessors = 64, .tile_bytes = 96 << 10, .memory_bytes = UINT64_C(8) << 30};

static void close_engine(gs_engine **engine)
{
    if (*engine)
        (*engine)->destroy(*engine);
    *engine = NULL;
}

static gpusieve_status prepare(gs_runner *runner, gs_engine *engine, gs_job *job, gs_error *error)
{
    GS_TRY(gs_wheel_build(&runner->wheel, &job->query->selector, job->plan.wheel, error));
    return engine->prepare(engine, job, error);
}

static gpusieve_status prepare_cpu(gs_runner *runner, gs_job *job, gs_error *error)
{
    if (!runner->cpu)
        GS_TRY(gs_cpu_engine_create(&runner->cpu, error));
    return prepare(runner, runner->cpu, job, error);
}

static gpusieve_status plan_for_gpu(gs_runner *runner, gs_job *job, gs_error *error)
{
    if (!runner->gpu)
        GS_TRY(gs_gpu_engine_create(runner->gpu_device, &runner->gpu, error));
    gs_gpu_shape shape;
    GS_TRY(gs_gpu_engine_shape(runner->gpu, job->settings->memory, &shape, error));
    job->plan = gs_plan_gpu(job->query, job->settings, shape);
    return GPUSIEVE_OK;
}

static double expected_on_cpu(gs_plan plan)
{
    /* Threads beyond the cores gain nothing. */
    double crowding = plan.workers > 1 ? fmax(1, (double)plan.workers / gs_usable_cores()) : 1;
    return TYPICAL_CPU_SLOWDOWN * crowding * plan.seconds;
}

static bool worth_opening_gpu(const gs_job *job, double cpu_seconds)
{
    if (cpu_seconds < CUDA_START_SECONDS)
        return false;
    /* A long job can afford to ask the real card. */
    return cpu_seconds > 10 * CUDA_START_SECONDS ||
           cpu_seconds >
               CUDA_START_SECONDS + gs_plan_gpu(job->query, job->settings, TYPICAL_GPU).seconds;
}

/* Prepare the GPU if it is usable and should finish first. */
static gpusieve_status try_gpu(gs_runner *runner, gs_job *job, gs_plan cpu_plan, bool *chosen,
                               gs_error *error)
{
    double cpu_seconds = expected_on_cpu(cpu_plan);
    if (runner->gpu_unusable || (!runner->gpu && !worth_opening_gpu(job, cpu_seconds)))
        return GPUSIEVE_OK;

    gs_error why_not;
    gpusieve_status status = plan_for_gpu(runner, job, &why_not);
    if (status == GPUSIEVE_OK && job->plan.seconds < cpu_seconds) {
        status = prepare(runner, runner->gpu, job, &why_not);
        *chosen = status == GPUSIEVE_OK;
    }
    runner->gpu_unusable = status == GPUSIEVE_ERR_NO_GPU;
    if (status != GPUSIEVE_ERR_ARGUMENT)
        return GPUSIEVE_OK;
    *error = why_not;
    return status;
}

/* Choose the engine, plan the job for it, and prepare it. */
static gpusieve_status choose_engine(gs_runner *runner, gs_job *job, gs_engine **engine,
                                     gs_error *error)
{
    const gs_settings *settings = job->settings;
    if (runner->gpu_device != settings->device) {
        close_engine(&runner->gpu);
        runner->gpu_device = settings->device;
        runner->gpu_unusable = false;
    }

    bool on_gpu = job->query->stays_on_device || settings->backend == GPUSIEVE_BACKEND_GPU;
    if (on_gpu) {
        GS_TRY(plan_for_gpu(runner, job, error));
        GS_TRY(prepare(runner, runner->gpu, job, error));
    } else {
        gs_plan cpu_plan = gs_plan_cpu(job->query, settings, runner->base.limit);
        if (settings->backend == GPUSIEVE_BACKEND_AUTO)
            GS_TRY(try_gpu(runner, job, cpu_plan, &on_gpu, error));
        if (!on_gpu) {
            job->plan = cpu_plan;
            GS_TRY(prepare_cpu(runner, job, error));
        }
    }
    *engine = on_gpu ? runner->gpu : runner->cpu;
    return GPUSIEVE_OK;
}

static gpusieve_status run_job(gs_engine *engine, const gs_job *job, gs_control control,
                               double began, gpusieve_report *report, gs_error *error)
{
    gs_dealer dealer;
    GS_TRY(gs_dealer_start(&dealer, job, job->base, error));
    double prepared = gs_now();
    uint64_t pieces = 0;
    gpusieve_status status = gs_crew_run(engine, &dealer, control, &pieces, error);
    if (!gs_has_report(status))
        return status;

    double ended = gs_now();
    *report = (gpusieve_report){.threads = job->plan.workers,
                                .wheel = job->plan.wheel.modulus,
                                .pieces = pieces,
                                .base_prime_seconds = dealer.base_prime_seconds,
                                .setup_seconds = prepared - began,
                                .kernel_seconds = ended - prepared - dealer.base_prime_seconds,
                                .total_seconds = ended - began};
    engine->describe(engine, report);
    return status;
}

gpusieve_status gs_run(gs_runner *runner, const gs_query *query, const gs_settings *settings,
                       gs_control control, gpusieve_report *report, gs_error *error)
{
    double began = gs_now();
    gs_job job = {.query = query,
                  .settings = settings,
                  .wheel = &runner->wheel,
                  .base = &runner->base,
                  .recheck = gs_recheck,
                  .runner = runner};
    gs_engine *engine = NULL;
    runner->base.threads = settings->threads;

    /* No engine has work in a scant query, so it gets one that is ready for nothing. */
    gs_query nothing = {.reducer = query->reducer, .prime_bytes = 1};
    if (query->selector.is_scant)
        job.query = &nothing;
    GS_TRY(choose_engine(runner, &job, &engine, error));
    job.query = query;

    gpusieve_status status = run_job(engine, &job, control, began, report, error);
    if (status == GPUSIEVE_ERR_DEVICE || status == GPUSIEVE_ERR_MISMATCH)
        close_engine(&runner->gpu); /* what it keeps on the device can no longer be trusted */
    return status;
}

gpusieve_status gs_run_in_team(gs_runner *runner, gs_team team, const gs_query *query,
                               const gs_settings *settings, gs_control control,
                               gpusieve_report *report, gs_error *error)
{
    gs_job job = {.query = query, .settings = settings};
    close_engine(&runner->team);
    GS_TRY(gs_team_engine_create(team, &job, &runner->team, error));
    return run_job(runner->team, &job, control, gs_now(), report, error);
}

static bool can_be_shared(const gs_query *query)
{
    return !query->selector.is_scant && !query->stays_on_device;
}

bool gs_suits_devices(const gs_runner *runner, const gs_query *query, const gs_settings *settings)
{
    if (!can_be_shared(query) || settings->backend != GPUSIEVE_BACKEND_AUTO)
        return can_be_shared(query) && settings->backend == GPUSIEVE_BACKEND_GPU;
    return worth_opening_gpu(&(gs_job){.query = query, .settings = settings},
                             expected_on_cpu(gs_plan_cpu(query, settings, runner->base.limit)));
}

bool gs_suits_team(const gs_runner *runner, const gs_query *query, const gs_settings *settings)
{
    return can_be_shared(query) &&
           (settings->piece_size ||
            gs_plan_cpu(query, settings, runner->base.limit).seconds > LEAST_SHARED_SECONDS);
}

void gs_runner_free(gs_runner *runner)
{
    close_engine(&runner->cpu);
    close_engine(&runner->gpu);
    close_engine(&runner->team);
    gs_base_primes_free(&runner->base);
    gs_wheel_free(&runner->wheel);
    for (size_t i = 0; i < GS_GPU_WORKERS; i++) {
        if (runner->checkers[i])
            gs_runner_free(runner->checkers[i]);
        free(runner->checkers[i]);
    }
}
