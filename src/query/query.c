#include "query/query.h"

#include <stdlib.h>

#include "core/primality.h"
#include "query/estimate.h"
#include "query/job.h"
#include "query/questions.h"
#include "query/stamps.h"

enum {
    RARE_PARTNERS = 3,
    FEW = 1000
};

gpusieve_status gs_query_open(const gpusieve_job *job, gs_query *query, gs_error *error)
{
    *query = (gs_query){0};
    GS_TRY(gs_job_read(job, &query->job, error));
    job = &query->job;
    query->question = gs_question_of(job->question);
    if (!query->question)
        return GS_FAIL(error, GPUSIEVE_ERR_ARGUMENT, "no question is number %d",
                       (int)job->question);
    GS_TRY(gs_job_check_fields(job, query->question->name, query->question->fields, error));
    if (gs_has_tuplets(job) && !(query->own_set = malloc(sizeof *query->own_set)))
        return GS_OUT_OF_MEMORY(error, "the patterns");
    GS_TRY(gs_selector_make(job, query->own_set, &query->selector, error));
    gs_u128 last = job->stop - gs_min128(query->selector.width, job->stop - job->start);
    if (job->forms && job->n)
        last = gs_min128(last, gs_last_first(&query->selector, GS_U128_MAX));
    query->range = (gs_range){job->start, last};
    return gs_query_start(query, error);
}

gpusieve_status gs_query_start(gs_query *query, gs_error *error)
{
    query->classes = 1;
    query->widest_piece = GS_U128_MAX;
    return query->question->open(query, error);
}

gpusieve_status gs_query_allocate(gs_query *query, size_t own_bytes, gs_error *error)
{
    query->totals = calloc(1, sizeof *query->totals + own_bytes);
    if (!query->totals)
        return GS_OUT_OF_MEMORY(error, "the answer");
    gs_prefer_huge_pages(query->totals, own_bytes);
    query->totals->answer.text = query->totals->text;
    return GPUSIEVE_OK;
}

gpusieve_status gs_query_begin_result(const gs_query *query, gs_result *result, gs_error *error)
{
    result->bytes.size = 0;
    result->elsewhere = NULL;
    GS_TRY(gs_write(&result->bytes, NULL, query->piece_bytes, error));
    return query->question->begin ? query->question->begin(query, result, error) : GPUSIEVE_OK;
}

/* Where only the narrower patterns fit, each tuplet needs a look. That end is a run of its own. */
static void part_off_the_end(gs_query *run)
{
    gs_selector *selector = &run->selector;
    if (selector->width == selector->most_width || selector->needs_sorting)
        return;
    if (selector->last_member - run->range.lo < selector->most_width)
        selector->needs_sorting = true;
    else
        run->range.hi = gs_min128(run->range.hi, selector->last_member - selector->most_width);
}

bool gs_can_prove(const gs_query *run)
{
    return gs_extra_limbs(run) > 0 && gs_last_member(run, run->range.hi) < GS_PROOF_LIMIT;
}

gs_query gs_first_run(const gs_query *query, gs_u128 from)
{
    gs_query run = *query;
    const gs_selector *selector = &query->selector;
    gs_u128 last_narrow = gs_last_first(selector, UINT64_MAX);
    run.range.lo = from;
    if (from <= UINT64_MAX || !selector->common_factor) /* which leaves nothing further up */
        run.range.hi =
            gs_min128(run.range.hi, from <= last_narrow ? last_narrow : from | UINT64_MAX);
    if (selector->partners > 0 && !selector->common_factor)
        run.range = gs_first_part(run.range, GS_WIDEST_STAMPED_RUN);
    part_off_the_end(&run);
    if (query->question->narrow)
        query->question->narrow(&run);

    /* The proof takes four times as long as the test, so it is for what is rare. */
    run.proves = gs_can_prove(&run) &&
                 (selector->partners >= RARE_PARTNERS || gs_expected(selector, run.range) < FEW);
    return run;
}

void gs_query_close(gs_query *query)
{
    if (query->totals)
        gs_buffer_free(&query->totals->rows.memory);
    free(query->totals);
    free(query->own_set);
    query->own_set = NULL;
    query->totals = NULL;
}
