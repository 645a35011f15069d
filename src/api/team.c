/* team.c: setting teams up, and serving one. Several GPUs are a team of contexts. */
#include <stdlib.h>
#include <string.h>

#include "api/count.h"
#include "core/cores.h"
#include "query/gaps.h"
#include "query/list.h"
#include "query/sum.h"

gpusieve_status gpusieve_set_team(gpusieve_context *context, uint32_t members,
                                  gpusieve_exchange_fn exchange, void *user)
{
    if (!context)
        return GPUSIEVE_ERR_ARGUMENT;
    if (members > 0)
        GS_REQUIRE(context, exchange);
    if (members > GS_MAX_THREADS)
        return GS_FAIL(&context->error, GPUSIEVE_ERR_ARGUMENT, "a team has at most %d members",
                       GS_MAX_THREADS);
    context->team = (gs_team){members, exchange, user};
    return GPUSIEVE_OK;
}

static int serve_on_device(void *user, uint32_t member, const void *request, size_t size,
                           void **reply, size_t *reply_size)
{
    const gpusieve_context *leader = user;
    gpusieve_context *own = leader->device_contexts[member];
    uint32_t device = own->settings.device;
    own->settings = leader->settings;
    own->settings.backend = GPUSIEVE_BACKEND_GPU;
    own->settings.device = device;
    return gpusieve_serve(own, request, size, reply, reply_size) != GPUSIEVE_OK;
}

gpusieve_status gpusieve_set_devices(gpusieve_context *context, const uint32_t *devices,
                                     size_t count)
{
    if (!context)
        return GPUSIEVE_ERR_ARGUMENT;
    if (count > 0)
        GS_REQUIRE(context, devices);
    if (count > GS_MOST_DEVICES)
        return GS_FAIL(&context->error, GPUSIEVE_ERR_ARGUMENT, "at most %d devices can be named",
                       GS_MOST_DEVICES);

    gs_team *team = &context->device_team;
    while (team->members > 0)
        gpusieve_destroy(context->device_contexts[--team->members]);
    *team = (gs_team){0, serve_on_device, context};
    for (; team->members < count; team->members++) {
        gpusieve_context **own = &context->device_contexts[team->members];
        if (gpusieve_create(own) != GPUSIEVE_OK) {
            (void)gpusieve_set_devices(context, NULL, 0);
            return GS_OUT_OF_MEMORY(&context->error, "the devices");
        }
        (*own)->leader = context;
        (*own)->settings.device = devices[team->members];
    }
    return GPUSIEVE_OK;
}

static gpusieve_status append(void *user, const void *bytes, size_t size, gs_error *error)
{
    return gs_write(user, bytes, size, error);
}

static int append_gaps(void *user, const gpusieve_gap *gaps, size_t count)
{
    gs_error ignored;
    return gs_write(user, gaps, count * sizeof *gaps, &ignored) != GPUSIEVE_OK;
}

static gpusieve_status run_and_save(gpusieve_context *context, const gs_query *query,
                                    gs_writer *reply)
{
    GS_TRY(gs_context_run(context, query));
    return query->reducer->save(query, reply, &context->error);
}

static gpusieve_status serve_count(gpusieve_context *context, gs_query *query, gs_reader cuts,
                                   gs_writer *reply)
{
    gs_bins bins = {.cut_count = cuts.size / sizeof(uint64_t)};
    size_t cells = (bins.cut_count + 1) * gs_classes_of(query);
    bins.counts = malloc(cells * sizeof(uint64_t) + cuts.size);
    if (!bins.counts)
        return GS_OUT_OF_MEMORY(&context->error, "counts");
    bins.cuts = memcpy(bins.counts + cells, cuts.bytes, cuts.size);
    gs_count_begin(&bins, query);
    gpusieve_status status = run_and_save(context, query, reply);
    free(bins.counts);
    return status;
}

static gpusieve_status serve_gaps(gpusieve_context *context, gs_query *query, uint64_t min_gap,
                                  gs_writer *reply)
{
    gs_gaps gaps = {0};
    gs_writer large = {0};
    gs_gaps_begin(&gaps, min_gap, append_gaps, &large, query);
    gpusieve_status status = run_and_save(context, query, reply);
    if (status == GPUSIEVE_STOPPED)
        status = GS_OUT_OF_MEMORY(&context->error, "gaps");
    if (status == GPUSIEVE_OK)
        status = gs_write(reply, large.memory.data, large.size, &context->error);
    gs_buffer_free(&large.memory);
    gs_buffer_free(&gaps.others);
    return status;
}

static gpusieve_status serve(gpusieve_context *context, gs_reader rest, gs_writer *reply)
{
    gs_request request;
    gs_query query;
    GS_TRY(gs_read(&rest, &request, sizeof request, &context->error));
    if (strncmp(request.version, GPUSIEVE_VERSION, sizeof request.version) != 0)
        return GS_FAIL(&context->error, GPUSIEVE_ERR_ARGUMENT,
                       "this is version " GPUSIEVE_VERSION ", and was asked by another");
    const gs_question *question = &request.question;
    gpusieve_query asked = gs_question_query(question);
    GS_TRY(gs_context_select(context, &asked, &query));
    if (question->classes)
        GS_TRY(gs_count_by_classes(&query, (uint32_t)question->classes, &context->error));

    gpusieve_sum sum = {0};
    gs_list list = {question->parameter != 0, append, reply};
    switch (question->kind) {
    case GS_ASK_COUNT:
        return serve_count(context, &query, rest, reply);
    case GS_ASK_GAPS:
        return serve_gaps(context, &query, question->parameter, reply);
    case GS_ASK_SUM:
        query.reducer = &gs_sum_reducer;
        query.answer = &sum;
        return run_and_save(context, &query, reply);
    case GS_ASK_LIST:
        gs_list_begin(&list, &query);
        return run_and_save(context, &query, reply);
    default:
        return GS_DAMAGED(&context->error);
    }
}

gpusieve_status gpusieve_serve(gpusieve_context *context, const void *request, size_t size,
                               void **reply, size_t *reply_size)
{
    GS_REQUIRE(context, request);
    GS_REQUIRE(context, reply);
    GS_REQUIRE(context, reply_size);
    gs_reply head = {0};
    gs_writer written = {0};
    GS_TRY(gs_write(&written, &head, sizeof head, &context->error));

    gs_progress callers = context->progress;
    context->progress = (gs_progress){0};
    head.status = serve(context, (gs_reader){request, size}, &written);
    context->progress = callers;

    const gpusieve_report *report = &context->report;
    if (head.status == GPUSIEVE_OK)
        head = (gs_reply){.backend = report->backend,
                          .wheel = report->wheel,
                          .spot_checks = report->spot_checks,
                          .kernel_seconds = report->kernel_seconds};
    memcpy(head.text, head.status == GPUSIEVE_OK ? context->device_name : context->error.message,
           sizeof head.text);
    *reply = memcpy(written.memory.data, &head, sizeof head);
    *reply_size = head.status == GPUSIEVE_OK ? written.size : sizeof head;
    return GPUSIEVE_OK;
}
