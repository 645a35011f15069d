#include "api/context.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/cores.h"

gpusieve_status gpusieve_create(gpusieve_context **context)
{
    if (!context)
        return GPUSIEVE_ERR_ARGUMENT;
    gpusieve_context *fresh = calloc(1, sizeof *fresh);
    if (!fresh)
        return GPUSIEVE_ERR_MEMORY;
    *context = fresh;
    return GPUSIEVE_OK;
}

void gpusieve_destroy(gpusieve_context *context)
{
    if (!context)
        return;
    gs_runner_free(&context->runner);
    gs_buffer_free(&context->gpus);
    gs_buffer_free(&context->gap_sizes);
    free(context);
}

const char *gpusieve_message(const gpusieve_context *context)
{
    return context ? context->error.message : "the context is NULL";
}

const gpusieve_report *gpusieve_last_run(const gpusieve_context *context)
{
    return context && context->report.device ? &context->report : NULL;
}

gpusieve_status gs_context_select(gpusieve_context *context, const gpusieve_query *query,
                                  gs_query *selected)
{
    GS_REQUIRE(context, query);
    context->continues_report = false;
    *selected = (gs_query){.start = query->start, .progress_stop = query->stop};
    GS_TRY(gs_selector_make(query, &selected->selector, &context->error));
    selected->stop = query->stop - gs_selector_span(&selected->selector);
    return GPUSIEVE_OK;
}

/* A call of several runs is described by its longest, with the times of all. */
static void add_to_report(gpusieve_context *context, gpusieve_report run)
{
    gpusieve_report before = context->continues_report ? context->report : (gpusieve_report){0};
    gpusieve_report *sum = &context->report;
    if (run.total_seconds >= before.total_seconds) {
        *sum = run;
        /* The report outlives the engine that named the device. */
        (void)snprintf(context->device_name, sizeof context->device_name, "%s", run.device);
        sum->device = context->device_name;
    }
    sum->pieces = before.pieces + run.pieces;
    sum->base_prime_seconds = before.base_prime_seconds + run.base_prime_seconds;
    sum->setup_seconds = before.setup_seconds + run.setup_seconds;
    sum->kernel_seconds = before.kernel_seconds + run.kernel_seconds;
    sum->transfer_seconds = before.transfer_seconds + run.transfer_seconds;
    sum->total_seconds = before.total_seconds + run.total_seconds;
}

gpusieve_status gs_context_run(gpusieve_context *context, const gs_query *query)
{
    gs_settings settings = context->settings;
    if (settings.threads == 0)
        settings.threads = gs_usable_cores();
    gpusieve_report report;
    gpusieve_status status =
        gs_run(&context->runner, query, &settings, context->progress, &report, &context->error);
    if (status == GPUSIEVE_OK || status == GPUSIEVE_FULL)
        add_to_report(context, report);
    return status;
}
