#include "api/context.h"

#include <inttypes.h>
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

gpusieve_status gs_context_run(gpusieve_context *context, const gs_query *query)
{
    if (query->start > query->stop)
        return GS_FAIL(&context->error, GPUSIEVE_ERR_ARGUMENT,
                       "start %" PRIu64 " is above stop %" PRIu64, query->start, query->stop);
    gs_settings settings = context->settings;
    if (settings.threads == 0)
        settings.threads = gs_usable_cores();
    gpusieve_status status = gs_run(&context->runner, query, &settings, context->progress,
                                    &context->report, &context->error);
    if (status != GPUSIEVE_OK && status != GPUSIEVE_FULL)
        return status;

    /* The report outlives the engine that named the device. */
    (void)snprintf(context->device_name, sizeof context->device_name, "%s", context->report.device);
    context->report.device = context->device_name;
    return status;
}
