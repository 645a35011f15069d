/* nth.c: count up to an estimate in bins, narrow down to the bin that holds the answer, and list
 * the last stretch. */
#include <inttypes.h>

#include "api/count.h"
#include "plan/estimate.h"
#include "query/list.h"

enum {
    BINS = 256,
    LISTED_AT_LEAST = 64,    /* too few to estimate from */
    LISTED_MEMBERS = 2000000 /* fewer are quicker to list than to count again */
};

/* The index of the last prime below 2^64: a larger n is refused at once. */
static const uint64_t LARGEST_N = 425656284035217743;

typedef struct {
    uint64_t left; /* to go, the answer included */
    uint64_t answer;
    uint64_t start; /* of the stretch that is being counted in */
    gs_bins bins;   /* these; they have no counts at other times */
} search;

/* How many whole bins come before the answer. They are taken off *left. */
static size_t pass_bins(gs_bins bins, uint64_t *left)
{
    size_t bin = 0;
    for (; bins.counts && bin <= bins.cut_count && bins.counts[bin] < *left; bin++)
        *left -= bins.counts[bin];
    return bin;
}

static gpusieve_status save_search(const void *user, uint64_t *next, gs_writer *saved,
                                   gs_error *error)
{
    const search *state = user;
    uint64_t left = state->left;
    size_t bin = pass_bins(state->bins, &left);
    if (state->bins.counts && bin <= state->bins.cut_count) /* the count has gone past the answer */
        *next = bin > 0 ? state->bins.cuts[bin - 1] : state->start;
    return gs_write(saved, &left, sizeof left, error);
}

static gpusieve_status pass_over(void *user, const void *bytes, size_t size, gs_error *error)
{
    search *state = user;
    const uint64_t *primes = bytes;
    size_t count = size / sizeof *primes;
    if (count < state->left) {
        state->left -= count;
        return GPUSIEVE_OK;
    }
    state->answer = primes[state->left - 1];
    return GS_BUFFER_FULL(error);
}

/* Pass over the whole bins that come before the answer, and cut the query's start to match. *last
 * is lowered to the end of the answer's bin, if there is one. */
static gpusieve_status count_towards(gpusieve_context *context, gs_query *query, search *state,
                                     uint64_t *last)
{
    uint64_t cuts[BINS], counts[BINS + 1], width = (query->stop - query->start) / BINS + 1;
    size_t cut_count = 0;
    while (cut_count + 1 < BINS && (cut_count + 1) * width <= query->stop - query->start) {
        cuts[cut_count] = query->start + (cut_count + 1) * width;
        cut_count++;
    }
    gs_bins bins = {cuts, cut_count, counts};
    state->start = query->start;
    state->bins = bins;
    gpusieve_status status = gs_count_in_bins(context, *query, bins);
    state->bins = (gs_bins){0};
    GS_TRY(status);

    size_t bin = pass_bins(bins, &state->left);
    if (bin <= cut_count) {
        *last = bin < cut_count ? cuts[bin] - 1 : query->stop;
        query->stop =
            query->start + bin * width - 1;   /* so that the next stretch starts with the bin */
        context->progress = (gs_progress){0}; /* it has heard of these numbers */
    }
    return GPUSIEVE_OK;
}

static gpusieve_status find(gpusieve_context *context, gs_query query, search *state)
{
    gs_question question = query.asked;
    gs_reader saved;
    question.kind = GS_ASK_NTH;
    question.parameter = state->left;
    GS_TRY(gs_call_begin(context, question, save_search, state, &query, &saved));
    if (saved.bytes)
        GS_TRY(gs_read(&saved, &state->left, sizeof state->left, &context->error));
    if (state->left == 0)
        return GS_DAMAGED(&context->error);

    gs_list list = {.sink = pass_over, .user = state};
    for (uint64_t last = query.stop;; query.start = query.stop + 1) {
        uint64_t reach = gs_reach_of(&query.selector, query.start, (double)state->left);
        bool lists = query.selector.is_scant || state->left <= LISTED_AT_LEAST ||
                     (reach - query.start) / gs_max(query.selector.modulus, 1) < LISTED_MEMBERS;
        double wanted = (double)state->left + (lists ? 4 * sqrt((double)state->left) + 8 : 0);
        query.stop = query.progress_stop =
            gs_min(last, gs_reach_of(&query.selector, query.start, wanted));
        bool reaches_last = query.stop == last;
        uint64_t stop = query.stop;
        gs_query listing = query;
        gs_list_begin(&list, &listing);
        gpusieve_status status = lists ? gs_context_run(context, &listing)
                                       : count_towards(context, &query, state, &last);
        if (state->answer != 0)
            return GPUSIEVE_OK;
        GS_TRY(status);
        if (reaches_last && query.stop == stop)
            return GPUSIEVE_END;
    }
}

/* Proved bounds are far too loose for tuplets and progressions, whose search would go on for years.
 * Their counts keep much closer than this to the estimate. */
static bool is_out_of_reach(const gs_query *query, uint64_t n)
{
    double margin = pow(1.1, query->selector.partners + 1);
    return n > gs_min(gs_most_selected(query), LARGEST_N) ||
           (!query->selector.is_scant &&
            (double)n > margin * gs_expected(&query->selector, query->start, query->stop) + 1e6);
}

gpusieve_status gpusieve_query_nth(gpusieve_context *context, const gpusieve_query *query,
                                   uint64_t n, uint64_t *prime)
{
    GS_REQUIRE(context, prime);
    gs_query selected;
    GS_TRY(gs_context_select(context, query, &selected));
    if (n == 0)
        return GS_FAIL(&context->error, GPUSIEVE_ERR_ARGUMENT,
                       "there is no 0th prime: they count from 1");

    search state = {.left = n};
    gs_progress callers = context->progress;
    gpusieve_status status =
        is_out_of_reach(&selected, n) ? GPUSIEVE_END : find(context, selected, &state);
    context->progress = callers;
    if (status == GPUSIEVE_END)
        return GS_FAIL(&context->error, status,
                       "there are fewer than %" PRIu64 " such %s from %" PRIu64 " to %" PRIu64, n,
                       query->tuplet ? "tuplets" : "primes", query->start, query->stop);
    GS_TRY(status);
    *prime = state.answer;
    return GPUSIEVE_OK;
}
