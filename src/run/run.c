#include "run/run.h"

#include "core/clock.h"
#include "cpu/engine.h"
#include "gpu/engine.h"

/* Starting and stopping CUDA in a process; docs/performance.md has the measurement. */
static const double CUDA_START_SECONDS = 0.35;

/* What `auto` expects of a card that it has not opened yet. */
static const gs_gpu_shape TYPICAL_GPU = {.multiprocessors = 64, .tile_bytes = 96 << 10};

static void close_engine(gs_engine **engine)
{
    if (*engine)
        (*engine)->destroy(*engine);
    *engine = NULL;
}

static gpusieve_status prepare(gs_runner *runner, gs_engine *engine, gs_job *job, gs_error *error)
{
    GS_TRY(gs_wheel_build(&runner->wheel, job->plan.wheel, error));
    return engine->prepare(engine, job, error);
}

static gpusieve_status prepare_cpu(gs_runner *runner, gs_job *job, gs_error *error)
{
    if (!runner->cpu)
        GS_TRY(gs_cpu_engine_create(&runner->cpu, error));
    return prepare(runner, runner->cpu, job, error);
}

static gpusieve_status prepare_gpu(gs_runner *runner, gs_job *job, gs_error *error)
{
    if (!runner->gpu)
        GS_TRY(gs_gpu_engine_create(runner->gpu_device, &runner->gpu, &runner->gpu_shape, error));
    job->plan = gs_plan_gpu(job->query, job->settings, runner->gpu_shape);
    return prepare(runner, runner->gpu, job, error);
}

static bool gpu_should_win(const gs_runner *runner, const gs_job *job, double cpu_seconds)
{
    double start_seconds = runner->gpu ? 0 : CUDA_START_SECONDS;
    if (runner->gpu_unusable || cpu_seconds < start_seconds)
        return false;
    gs_gpu_shape shape = runner->gpu ? runner->gpu_shape : TYPICAL_GPU;
    return start_seconds + gs_plan_gpu(job->query, job->settings, shape).seconds < cpu_seconds;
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

    gpusieve_backend backend =
        job->query->stays_on_device ? GPUSIEVE_BACKEND_GPU : settings->backend;
    bool automatic = backend == GPUSIEVE_BACKEND_AUTO;
    gs_plan cpu_plan = gs_plan_cpu(job->query, settings);
    if (automatic ? gpu_should_win(runner, job, cpu_plan.seconds)
                  : backend == GPUSIEVE_BACKEND_GPU) {
        gs_error why_not;
        gpusieve_status status = prepare_gpu(runner, job, automatic ? &why_not : error);
        *engine = runner->gpu;
        if (!automatic || status == GPUSIEVE_OK)
            return status;
        if (status == GPUSIEVE_ERR_ARGUMENT) {
            *error = why_not;
            return status;
        }
        runner->gpu_unusable = status == GPUSIEVE_ERR_NO_GPU;
    }
    job->plan = cpu_plan;
    GS_TRY(prepare_cpu(runner, job, error));
    *engine = runner->cpu;
    return GPUSIEVE_OK;
}

gpusieve_status gs_run(gs_runner *runner, const gs_query *query, const gs_settings *settings,
                       gs_progress progress, gpusieve_report *report, gs_error *error)
{
    double began = gs_now();
    gs_job job = {.query = query, .settings = settings, .wheel = &runner->wheel};
    gs_engine *engine = NULL;
    gs_dealer dealer;
    GS_TRY(choose_engine(runner, &job, &engine, error));
    GS_TRY(gs_dealer_start(&dealer, &job, &runner->base, error));

    double prepared = gs_now();
    uint64_t pieces = 0;
    gpusieve_status status = gs_crew_run(engine, &dealer, progress, &pieces, error);
    if (status == GPUSIEVE_ERR_DEVICE)
        close_engine(&runner->gpu); /* what it keeps on the device can no longer be trusted */
    GS_TRY(status);

    double ended = gs_now();
    *report = (gpusieve_report){.threads = job.plan.workers,
                                .wheel = job.plan.wheel,
                                .pieces = pieces,
                                .base_prime_seconds = dealer.base_prime_seconds,
                                .setup_seconds = prepared - began,
                                .kernel_seconds = ended - prepared - dealer.base_prime_seconds,
                                .total_seconds = ended - began};
    engine->describe(engine, report);
    return GPUSIEVE_OK;
}

void gs_runner_free(gs_runner *runner)
{
    close_engine(&runner->cpu);
    close_engine(&runner->gpu);
    gs_base_primes_free(&runner->base);
    gs_wheel_free(&runner->wheel);
}
