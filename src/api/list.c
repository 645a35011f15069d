/* list.c: each way to receive primes is a sink of the one list reducer. */
#include "query/list.h"

#include <stdlib.h>
#include <string.h>

#include "api/context.h"
#include "cpu/pages.h"
#include "gpu/engine.h"
#include "plan/estimate.h"

static gpusieve_status run_list(gpusieve_context *context, const gpusieve_query *query,
                                gs_list list)
{
    gs_query selected;
    GS_TRY(gs_context_select(context, query, &selected));
    gs_list_begin(&list, &selected);
    return gs_call_answer(context, &selected);
}

typedef struct {
    gpusieve_batch_fn numbers;
    gpusieve_text_fn text;
    void *user;
} callback;

static gpusieve_status to_callback(void *user, const void *bytes, size_t size, gs_error *error)
{
    const callback *call = user;
    if (call->text ? call->text(call->user, bytes, size)
                   : call->numbers(call->user, bytes, size / sizeof(uint64_t)))
        return GS_FAIL(error, GPUSIEVE_STOPPED, "stopped by the batch callback");
    return GPUSIEVE_OK;
}

gpusieve_status gpusieve_query_batches(gpusieve_context *context, const gpusieve_query *query,
                                       gpusieve_batch_fn batch, void *user)
{
    GS_REQUIRE(context, batch);
    callback call = {.numbers = batch, .user = user};
    return run_list(context, query, (gs_list){false, to_callback, &call});
}

gpusieve_status gpusieve_query_text_batches(gpusieve_context *context, const gpusieve_query *query,
                                            gpusieve_text_fn batch, void *user)
{
    GS_REQUIRE(context, batch);
    callback call = {.text = batch, .user = user};
    return run_list(context, query, (gs_list){true, to_callback, &call});
}

gpusieve_status gpusieve_batches(gpusieve_context *context, uint64_t start, uint64_t stop,
                                 gpusieve_batch_fn batch, void *user)
{
    return gpusieve_query_batches(context, GS_ALL_PRIMES(start, stop), batch, user);
}

gpusieve_status gpusieve_text_batches(gpusieve_context *context, uint64_t start, uint64_t stop,
                                      gpusieve_text_fn batch, void *user)
{
    return gpusieve_query_text_batches(context, GS_ALL_PRIMES(start, stop), batch, user);
}

typedef struct {
    uint64_t *values;
    size_t count, capacity;
} array;

static gpusieve_status to_array(void *user, const void *bytes, size_t size, gs_error *error)
{
    array *into = user;
    size_t offered = size / sizeof(uint64_t), taken = gs_min(offered, into->capacity - into->count);
    if (taken > 0)
        memcpy(into->values + into->count, bytes, taken * sizeof(uint64_t));
    into->count += taken;
    return taken < offered ? GS_BUFFER_FULL(error) : GPUSIEVE_OK;
}

/* Goes only about as far as the buffer needs, so that a far stop costs nothing. */
static gpusieve_status fill(gpusieve_context *context, gs_query query, const size_t *count,
                            size_t capacity)
{
    for (uint64_t stop = query.stop;; query.start = query.stop + 1) {
        double room = (double)(capacity - *count);
        query.stop = query.progress_stop =
            gs_min(stop, gs_reach_of(&query.selector, query.start, room + 4 * sqrt(room) + 9));
        gpusieve_status status = gs_context_run(context, &query);
        if (status != GPUSIEVE_OK || query.stop == stop)
            return status;
    }
}

gpusieve_status gpusieve_primes_into(gpusieve_context *context, uint64_t start, uint64_t stop,
                                     uint64_t *buffer, size_t capacity, size_t *count)
{
    GS_REQUIRE(context, count);
    *count = 0;
    if (capacity > 0)
        GS_REQUIRE(context, buffer);
    array into = {buffer, 0, capacity};
    gs_list list = {false, to_array, &into};
    gs_query query;
    GS_TRY(gs_context_select(context, GS_ALL_PRIMES(start, stop), &query));
    gs_list_begin(&list, &query);
    gpusieve_status status = fill(context, query, &into.count, capacity);
    *count = into.count;
    return status;
}

gpusieve_status gpusieve_primes_into_device(gpusieve_context *context, uint64_t start,
                                            uint64_t stop, uint64_t *buffer, size_t capacity,
                                            void *stream, size_t *count)
{
    GS_REQUIRE(context, count);
    *count = 0;
    if (capacity > 0)
        GS_REQUIRE(context, buffer);
    gs_device_list list = {.device = context->settings.device,
                           .stream = stream,
                           .values = buffer,
                           .capacity = capacity};
    gs_query query;
    GS_TRY(gs_context_select(context, GS_ALL_PRIMES(start, stop), &query));
    GS_TRY(gs_device_list_begin(&list, &query, &context->error));
    gpusieve_status status = fill(context, query, &list.count, capacity);
    *count = list.count;
    return status;
}

static gpusieve_status resize(array *primes, double capacity, gs_error *error)
{
    size_t bytes = capacity < 0x1p60 ? (size_t)capacity * sizeof(uint64_t) : SIZE_MAX / 2;
    uint64_t *values = realloc(primes->values, bytes);
    if (!values)
        return GS_FAIL(error, GPUSIEVE_ERR_MEMORY, "out of memory for about %.3g primes", capacity);
    gs_ask_for_huge_pages(values, bytes); /* or page faults take longer than the sieve */
    primes->values = values;
    primes->capacity = (size_t)capacity;
    return GPUSIEVE_OK;
}

static gpusieve_status to_growing_array(void *user, const void *bytes, size_t size, gs_error *error)
{
    array *into = user;
    size_t needed = into->count + size / sizeof(uint64_t);
    if (needed > into->capacity)
        GS_TRY(resize(into, 1.1 * (double)needed, error));
    return to_array(user, bytes, size, error);
}

gpusieve_status gpusieve_query_primes(gpusieve_context *context, const gpusieve_query *query,
                                      uint64_t **primes, size_t *count)
{
    GS_REQUIRE(context, primes);
    GS_REQUIRE(context, count);
    gs_query selected;
    GS_TRY(gs_context_select(context, query, &selected));
    array into = {0};
    double expected = gs_expected(&selected.selector, selected.start, selected.stop);
    GS_TRY(resize(&into, expected + 4 * sqrt(expected) + 8, &context->error));
    gs_list list = {false, to_growing_array, &into};
    gs_list_begin(&list, &selected);
    gpusieve_status status = gs_context_run(context, &selected);
    if (status != GPUSIEVE_OK || into.count == 0) {
        free(into.values);
        into.values = NULL;
    }
    GS_TRY(status);
    *primes = into.values;
    *count = into.count;
    return GPUSIEVE_OK;
}

gpusieve_status gpusieve_primes(gpusieve_context *context, uint64_t start, uint64_t stop,
                                uint64_t **primes, size_t *count)
{
    return gpusieve_query_primes(context, GS_ALL_PRIMES(start, stop), primes, count);
}

void gpusieve_free(uint64_t *primes)
{
    free(primes);
}
