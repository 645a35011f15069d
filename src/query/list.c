/* list.c: hands on the primes themselves. A result is binary numbers, or lines of text. */
#include <string.h>

#include "core/decimal.h"
#include "core/lines.h"
#include "query/query.h"
#include "query/tuplet_lines.h"

static gpusieve_status open_list(gs_query *query, gs_error *error)
{
    const gpusieve_job *job = &query->job;
    if (!!job->on_primes + !!job->on_text + !!job->device_buffer != 1)
        return GS_FAIL(error, GPUSIEVE_ERR_ARGUMENT,
                       "a list needs just one of on_primes, on_text and device_buffer");
    if (job->device_buffer && job->n == 0)
        return GS_FAIL(error, GPUSIEVE_ERR_ARGUMENT, "n must be the size of device_buffer");
    if (job->device_buffer && job->stop > UINT64_MAX)
        return GS_FAIL(error, GPUSIEVE_ERR_ARGUMENT,
                       "a device_buffer cannot hold numbers past 2^64-1");
    query->prime_bytes = job->on_text ? gs_digits(job->stop) + 1 : (double)sizeof(uint64_t);
    if (job->whole_tuplets && (job->whole_tuplets > 1 || !job->on_text || !query->selector.set))
        return GS_FAIL(error, GPUSIEVE_ERR_ARGUMENT,
                       "whole_tuplets may be 1 for a text of tuplets");
    if (job->whole_tuplets)
        query->prime_bytes = (double)gs_tuplet_line_bytes(&query->selector, job->stop);
    return gs_query_allocate(query, 0, error);
}

static gpusieve_status add_primes(const gs_query *query, const uint64_t *primes, size_t count,
                                  gs_result *result, gs_error *error)
{
    gs_writer *bytes = &result->bytes;
    if (!query->job.on_text)
        return gs_write(bytes, primes, count * sizeof *primes, error);
    GS_TRY(gs_writer_grow(bytes, count * (size_t)query->prime_bytes + GS_TEXT_SLACK, error));
    const uint64_t high = (uint64_t)(result->piece.lo >> 64);
    char *text = (char *)bytes->memory.data + bytes->size;
    bytes->size += query->job.whole_tuplets
                       ? gs_write_tuplet_lines(&query->selector, high, primes, count, text)
                       : gs_write_lines(high, primes, count, result->simd, text);
    return GPUSIEVE_OK;
}

/* Cut the text to at most `most` lines, and count them. If lines never get shorter, then once one
 * is as long as the last, a division counts the rest. */
static size_t keep_lines(gs_reader *text, size_t most, bool may_shrink)
{
    const char *at = text->bytes, *end = at + text->size;
    const char *before_last = memrchr(at, '\n', text->size - 1);
    size_t length = (size_t)(end - (before_last ? before_last + 1 : at)), lines = 0;
    for (; lines < most && at < end && (may_shrink || memchr(at, '\n', length - 1)); lines++)
        at = (const char *)memchr(at, '\n', (size_t)(end - at)) + 1;
    size_t full_lines = gs_min((size_t)(end - at) / length, most - lines);
    text->size = (size_t)(at - text->bytes) + full_lines * length;
    return lines + full_lines;
}

/* The engine has put a list for the device there already. */
static gpusieve_status hand_on(const gs_query *query, gs_range piece, gs_reader list,
                               gs_error *error)
{
    const gpusieve_job *job = &query->job;
    gs_u128 *listed = &query->totals->answer.count;
    if (list.size == 0)
        return GPUSIEVE_OK;
    size_t offered_bytes = list.size;
    size_t room = job->n ? (size_t)gs_min128(job->n - *listed, SIZE_MAX) : SIZE_MAX;
    size_t count =
        job->on_text
            ? keep_lines(&list, room,
                         job->whole_tuplets && gs_tuplet_lines_may_shrink(&query->selector, piece))
            : gs_min(list.size / sizeof(uint64_t), room);
    if (!job->on_text)
        list.size = count * sizeof(uint64_t);
    *listed += count;
    if (count > 0 && !job->device_buffer &&
        (job->on_text ? job->on_text(job->user, list.bytes, list.size)
                      : job->on_primes(job->user, (uint64_t)(piece.lo >> 64),
                                       (const uint64_t *)list.bytes, count)))
        return GS_STOPPED(error, "batch");
    return list.size < offered_bytes ? GS_BUFFER_FULL(error) : GPUSIEVE_OK;
}

static gpusieve_status merge(const gs_query *query, const gs_result *result, gs_error *error)
{
    const char *bytes = result->elsewhere ? result->elsewhere : result->bytes.memory.data;
    return hand_on(query, result->piece, (gs_reader){bytes, result->bytes.size}, error);
}

static gpusieve_status take(const gs_query *query, gs_range piece, gs_reader saved,
                            gs_reader streamed, gs_error *error)
{
    (void)saved;
    return hand_on(query, piece, streamed, error);
}

static gpusieve_status adapt(const gs_query *query, gs_range piece, gpusieve_job *job,
                             gs_writer *cuts, gs_error *error)
{
    (void)query, (void)piece, (void)cuts, (void)error;
    job->n = 0;
    return GPUSIEVE_OK;
}

const gs_question gs_list_question = {GPUSIEVE_LIST,
                                      "list",
                                      " n on_primes on_text whole_tuplets device_buffer ",
                                      .needs_order = true,
                                      .open = open_list,
                                      .add_primes = add_primes,
                                      .merge = merge,
                                      .adapt = adapt,
                                      .take = take};
