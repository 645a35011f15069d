#include "api/call.h"

#include <string.h>

#include "api/context.h"

enum {
    STATE_VERSION = 1
};

/* A state is this, and then what the call's saver writes. */
typedef struct {
    uint64_t version;
    gs_question question;
    uint64_t next;
} state_head;

gpusieve_status gs_call_begin(gpusieve_context *context, gs_question question, gs_saver save,
                              const void *user, gs_query *query, gs_reader *saved)
{
    gs_error *error = &context->error;
    context->call =
        (gs_call){.question = question, .save = save, .user = user, .last = query->stop};
    *saved = (gs_reader){0};
    if (!context->resumes)
        return GPUSIEVE_OK;

    state_head head;
    context->resumes = false;
    *saved = (gs_reader){context->resumed.memory.data, context->resumed.size};
    GS_TRY(gs_read(saved, &head, sizeof head, error));
    if (memcmp(&head.question, &question, sizeof question) != 0)
        return GS_FAIL(error, GPUSIEVE_ERR_ARGUMENT, "the saved state belongs to another query");
    if (head.next < query->start || head.next > query->stop)
        return GS_DAMAGED(error);
    query->start = head.next;
    return GPUSIEVE_OK;
}

static gpusieve_status save_answer(const void *user, uint64_t *next, gs_writer *state,
                                   gs_error *error)
{
    (void)next;
    const gs_query *query = user;
    return query->reducer->save(query, state, error);
}

gpusieve_status gs_call_answer(gpusieve_context *context, gs_query *query)
{
    gs_reader saved;
    uint64_t start = query->start;
    GS_TRY(gs_call_begin(context, gs_question_of(query), save_answer, query, query, &saved));
    if (saved.bytes && query->start > start)
        GS_TRY(query->reducer->load(query, (gs_piece){start, query->start - 1}, saved,
                                    &context->error));
    return gs_context_run(context, query);
}

gpusieve_status gs_call_save(gpusieve_context *context)
{
    const gs_call *call = &context->call;
    state_head head = {STATE_VERSION, call->question, call->next};
    context->state.size = 0;
    GS_TRY(gs_write(&context->state, &head, sizeof head, &context->error));
    GS_TRY(call->save(call->user, &head.next, &context->state, &context->error));
    memcpy(context->state.memory.data, &head, sizeof head);
    return GPUSIEVE_OK;
}

gpusieve_status gpusieve_save(gpusieve_context *context, const void **state, size_t *size)
{
    GS_REQUIRE(context, state);
    GS_REQUIRE(context, size);
    const gs_call *call = &context->call;
    if (!call->save || !(call->is_running || call->was_interrupted))
        return GS_FAIL(&context->error, GPUSIEVE_ERR_ARGUMENT,
                       "there is no call that can be saved");
    if (call->is_finished)
        return GS_FAIL(&context->error, GPUSIEVE_END, "the call has finished its range");
    if (call->is_running)
        GS_TRY(gs_call_save(context));
    *state = context->state.memory.data;
    *size = context->state.size;
    return GPUSIEVE_OK;
}

gpusieve_status gpusieve_resume(gpusieve_context *context, const void *state, size_t size)
{
    GS_REQUIRE(context, state);
    state_head head;
    context->resumes = false;
    context->resumed.size = 0;
    GS_TRY(gs_read(&(gs_reader){state, size}, &head, sizeof head, &context->error));
    if (head.version != STATE_VERSION)
        return GS_FAIL(&context->error, GPUSIEVE_ERR_ARGUMENT,
                       "the saved state is damaged, or comes from a later version");
    GS_TRY(gs_write(&context->resumed, state, size, &context->error));
    context->resumes = true;
    return GPUSIEVE_OK;
}

void gpusieve_interrupt(gpusieve_context *context)
{
    if (context)
        context->interrupt = true;
}
