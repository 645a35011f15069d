#include "query/list.h"

#include <string.h>

#include "io/text.h"

void gs_list_begin(gs_list *list, gs_query *query)
{
    query->reducer = &gs_list_reducer;
    query->answer = list;
    query->asked.parameter = list->as_text;
    query->prime_bytes = (double)(list->as_text ? gs_digits(query->stop) + 1 : sizeof(uint64_t));
}

static gpusieve_status begin(const gs_query *query, gs_result *result, gs_error *error)
{
    (void)query, (void)error;
    result->size = 0;
    return GPUSIEVE_OK;
}

static gpusieve_status add_primes(const gs_query *query, const uint64_t *primes, size_t count,
                                  gs_result *result, gs_error *error)
{
    const gs_list *list = query->answer;
    size_t room = result->size + count * (size_t)query->prime_bytes + GS_TEXT_SLACK;
    if (room > result->memory.capacity && !gs_buffer_reserve(&result->memory, room + room / 2))
        return GS_OUT_OF_MEMORY(error, "primes");

    char *end = (char *)result->memory.data + result->size;
    if (list->as_text) {
        result->size += gs_write_lines(primes, count, result->simd, end);
    } else {
        memcpy(end, primes, count * sizeof *primes);
        result->size += count * sizeof *primes;
    }
    return GPUSIEVE_OK;
}

static gpusieve_status merge(const gs_query *query, const gs_result *result, gs_error *error)
{
    const gs_list *list = query->answer;
    if (result->size == 0)
        return GPUSIEVE_OK;
    return list->sink(list->user, gs_result_bytes(result), result->size, error);
}

/* The sink has all there is. Only a team's member, whose sink is its reply, passes bytes on. */
static gpusieve_status save(const gs_query *query, gs_writer *saved, gs_error *error)
{
    (void)query, (void)saved, (void)error;
    return GPUSIEVE_OK;
}

static gpusieve_status load(const gs_query *query, gs_piece piece, gs_reader saved, gs_error *error)
{
    return gs_load_result(query, piece, saved, saved.size, error);
}

const gs_reducer gs_list_reducer = {.begin = begin,
                                    .add_primes = add_primes,
                                    .merge = merge,
                                    .save = save,
                                    .load = load,
                                    .kind = GS_ASK_LIST};
