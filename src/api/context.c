#include "api/context.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
    (void)gpusieve_set_devices(context, NULL, 0);
    gs_buffer_free(&context->state.memory);
    gs_buffer_free(&context->resumed.memory);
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
    context->call = (gs_call){0};
    *selected = (gs_query){.start = query->start, .progress_stop = query->stop};
    GS_TRY(gs_selector_make(query, &selected->selector, &context->error));
    selected->stop = query->stop - gs_selector_span(&selected->selector);
    selected->asked = (gs_question){.start = query->start,
                                    .stop = query->stop,
                                    .modulus = query->modulus,
                                    .residue = query->residue,
                                    .tuplet = query->tuplet};
    if (query->offsets)
        memcpy(selected->asked.offsets, query->offsets, query->tuplet * sizeof *query->offsets);
    return GPUSIEVE_OK;
}

/* A call of several runs is described by its longest, with the times of all. */
static void add_to_report(gpusieve_context *context, gpusieve_report run)
{
    gpusieve_report before = context->call.has_run ? context->report : (gpusieve_report){0};
    gpusieve_report *sum = &context->report;
    if (run.total_seconds >= before.total_seconds) {
        *sum = run;
        /* The report outlives the engine that named the device. */
        (void)snprintf(context->device_name, sizeof context->device_name, "%s", run.device);
        sum->device = context->device_name;
    }
    context->call.has_run = true;
    sum->spot_checks = before.spot_checks + run.spot_checks;
    sum->pieces = before.pieces + run.pieces;
    sum->base_prime_seconds = before.base_prime_seconds + run.base_prime_seconds;
    sum->setup_seconds = before.setup_seconds + run.setup_seconds;
    sum->kernel_seconds = before.kernel_seconds + run.kernel_seconds;
    sum->transfer_seconds = before.transfer_seconds + run.transfer_seconds;
    sum->total_seconds = before.total_seconds + run.total_seconds;
}

static int note_piece(void *user, uint64_t first, uint64_t last)
{
    gpusieve_context *context = user;
    context->call.next = last + 1;
    context->call.is_finished = last >= context->call.last;
    return context->progress.call && context->progress.call(context->progress.user, first, last);
}

static const atomic_bool *interrupt_of(const gpusieve_context *context)
{
    return context->leader ? &context->leader->interrupt : &context->interrupt;
}

static gpusieve_status run(gpusieve_context *context, const gs_query *query,
                           gpusieve_report *report)
{
    gs_runner *runner = &context->runner;
    gs_control control = {{note_piece, context}, interrupt_of(context)};
    gs_settings settings = context->settings;
    if (settings.threads == 0)
        settings.threads = gs_usable_cores();
    if (context->team.members > 0 && gs_suits_team(runner, query, &settings))
        return gs_run_in_team(runner, context->team, query, &settings, control, report,
                              &context->error);
    if (context->device_team.members > 0 && gs_suits_devices(runner, query, &settings))
        return gs_run_in_team(runner, context->device_team, query, &settings, control, report,
                              &context->error);
    /* What is too small to share goes to the first of the devices, if to any. */
    if (context->device_team.members > 0 && !query->stays_on_device)
        settings.device = context->device_contexts[0]->settings.device;
    return gs_run(runner, query, &settings, control, report, &context->error);
}

gpusieve_status gs_context_run(gpusieve_context *context, const gs_query *query)
{
    gs_call *call = &context->call;
    if (context->resumes) {
        context->resumes = false;
        return GS_FAIL(&context->error, GPUSIEVE_ERR_ARGUMENT,
                       "this kind of call cannot be resumed");
    }
    gpusieve_report report;
    call->next = query->start;
    call->is_finished = false;
    call->is_running = true;
    gpusieve_status status = run(context, query, &report);
    call->is_running = false;
    if (gs_has_report(status))
        add_to_report(context, report);
    if (status == GPUSIEVE_INTERRUPTED) {
        context->interrupt = false;
        if (call->save)
            GS_TRY(gs_call_save(context));
        call->was_interrupted = true;
    }
    return status;
}
