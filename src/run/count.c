#include "run/count.h"

#include "core/clock.h"
#include "core/simd.h"
#include "query/count.h"
#include "query/questions.h"
#include "run/call.h"
#include "run/counter.h"

/* No range that is narrower than this many times x^(2/3) / ln(x)^2 is worth the planners' time. */
static const double LEAST_WIDTH_FACTOR = 3, LEAST_WIDTH = 2e5;

static const double YEAR_SECONDS = 365.25 * 86400;

static gpusieve_status refuse(gpusieve_context *context, const char *why)
{
    return GS_FAIL(&context->error, GPUSIEVE_ERR_ARGUMENT, "%s", why);
}

bool gs_suits_formula(const gs_query *query)
{
    gpusieve_question question = query->job.question;
    return (question == GPUSIEVE_COUNT || question == GPUSIEVE_STEPS || question == GPUSIEVE_NTH) &&
           gs_selects_all(&query->selector) && query->job.classes <= 1;
}

gpusieve_status gs_check_method(gpusieve_context *context)
{
    gs_call *call = &context->call;
    const gs_settings *settings = &context->settings;
    const gpusieve_job *job = &call->query.job;
    bool suits = gs_suits_formula(&call->query);
    bool shapes_sieve = settings->wheel || settings->tile_kib;
    if (settings->method == GPUSIEVE_METHOD_FORMULA && !suits && !call->is_served)
        return refuse(context, "the formula can only count all primes, or find the nth of them");
    if (settings->method == GPUSIEVE_METHOD_FORMULA && shapes_sieve)
        return refuse(context, "the formula takes no wheel or tile size: those are the sieve's");
    call->may_use_formula = !call->is_served && suits &&
                            (settings->method == GPUSIEVE_METHOD_FORMULA ||
                             (settings->method == GPUSIEVE_METHOD_AUTO && !shapes_sieve &&
                              !settings->piece_size && !context->progress));
    if (job->stop > UINT64_MAX && context->progress)
        return refuse(context, "the progress callback stops at 2^64-1: set an observer instead");
    /* An inadmissible choice is not sieved at all. */
    bool must_mark =
        settings->method == GPUSIEVE_METHOD_SIEVE && !call->query.selector.common_factor;
    if (must_mark && gs_wide_root(&call->query, call->likely_end) > GS_LARGEST_ROOT)
        return refuse(context, "sieving with every prime up to the root stops at 2^72-1");
    if (must_mark && !gs_can_mark(&call->query.selector))
        return refuse(context, "forms with such large numbers cannot be sieved up to the root");
    if (!suits || call->is_served || call->likely_end <= GS_FORMULA_MOST_X)
        return GPUSIEVE_OK;
    if (settings->method == GPUSIEVE_METHOD_FORMULA)
        return refuse(context, "the formula stops at 1e26");
    return gs_call_seconds(context) > YEAR_SECONDS
               ? refuse(context,
                        "the formula stops at 1e26, and sieving this range would take over a year")
               : GPUSIEVE_OK;
}

/* What the formula has yet to count below the start, for the rest of the call. */
static gs_u128 unknown_below(const gs_call *call)
{
    return call->knows_below_start ? 0 : call->query.job.start - (call->query.job.start > 0);
}

/* Whether the prices are worth taking again: the host has just been timed, and perhaps the GPU
 * looked for. A team's cards are not this context's to open. */
static bool looks_for_gpu(gpusieve_context *context, const gs_settings *settings,
                          gs_seconds seconds)
{
    double began = gs_now();
    if (context->team.nodes > 0 || context->device_team.nodes > 0 ||
        !gs_sieves_look_for_gpu(&context->sieves, settings, seconds))
        return false;
    context->call.looking_seconds += gs_now() - began;
    return true;
}

typedef struct {
    bool is_formula;
    gs_seconds seconds;
} method;

/* A sieve that comes from lower down has paid for its set-up, so the range costs only its share. */
static method better_method(const gpusieve_context *context, const gs_settings *settings,
                            gs_u128 from, gs_range range)
{
    const gs_sieves *sieves = &context->sieves;
    gs_query part = context->call.query;
    gs_seconds formula = gs_counter_seconds(sieves, range.hi, settings),
               below = gs_counter_seconds(sieves, unknown_below(&context->call), settings);
    formula.cpu += below.cpu / gs_bins_in(&part);
    formula.gpu += below.gpu / gs_bins_in(&part);
    part.range = (gs_range){from, range.hi};
    part.question = gs_question_of(GPUSIEVE_COUNT);
    part.cut_density = 0;
    gs_seconds sieve = gs_sieve_seconds(sieves, &part, settings);
    bool is_formula =
        gs_least_seconds(sieves, settings, formula) <
        gs_width(range) / gs_width(part.range) * gs_least_seconds(sieves, settings, sieve);
    return (method){is_formula, is_formula ? formula : sieve};
}

static bool beats_sieve_from(gpusieve_context *context, gs_u128 from, gs_range range)
{
    gs_u128 x = range.hi;
    if (x > GS_FORMULA_MOST_X)
        return false;
    if (context->settings.method == GPUSIEVE_METHOD_FORMULA || context->call.has_formula)
        return true;
    double ln = log((double)x + 3), cube_root = cbrt((double)x);
    if (gs_width(range) < LEAST_WIDTH + LEAST_WIDTH_FACTOR * cube_root * cube_root / ln / ln)
        return false;

    /* The methods cross elsewhere on a GPU, so a choice that counts on one needs the real card. */
    gs_settings settings = gs_call_settings(context);
    method best = better_method(context, &settings, from, range);
    if (looks_for_gpu(context, &settings, best.seconds))
        best = better_method(context, &settings, from, range);
    return best.is_formula;
}

bool gs_formula_wins(gpusieve_context *context, gs_range range)
{
    return beats_sieve_from(context, range.lo, range);
}

double gs_call_seconds(const gpusieve_context *context)
{
    const gs_call *call = &context->call;
    gs_settings settings = gs_call_settings(context);
    gs_query part = call->query;
    part.range.hi = call->likely_end;
    if (part.job.question == GPUSIEVE_NTH)
        part.question = gs_question_of(GPUSIEVE_COUNT);
    double by_sieve = settings.method == GPUSIEVE_METHOD_FORMULA
                          ? INFINITY
                          : gs_least_seconds(&context->sieves, &settings,
                                             gs_sieve_seconds(&context->sieves, &part, &settings));
    if (!call->may_use_formula || part.range.hi > GS_FORMULA_MOST_X)
        return by_sieve;
    /* All rows of powers take less than two of the last. Other rows take about the mean of the
     * ends. */
    gs_seconds low = gs_counter_seconds(&context->sieves, part.range.lo, &settings),
               high = gs_counter_seconds(&context->sieves, part.range.hi, &settings);
    double counts = part.job.factor ? 1.3 : (gs_bins_in(&part) + 1) / 2;
    return fmin(by_sieve, gs_least_seconds(&context->sieves, &settings,
                                           (gs_seconds){counts * (low.cpu + high.cpu),
                                                        counts * (low.gpu + high.gpu)}));
}

gpusieve_status gs_count_up_to(gpusieve_context *context, const gs_settings *settings, gs_u128 x,
                               gs_watcher watcher, gpusieve_report *report, gs_u128 *count)
{
    *count = 0;
    if (x < GS_FORMULA_LEAST_X) {
        for (uint64_t n = 2; n <= x; n++)
            *count += gpusieve_is_prime(n) != 0;
        *report = (gpusieve_report){GPUSIEVE_BACKEND_CPU, gs_simd_name(GPUSIEVE_SIMD_PORTABLE), 1,
                                    .wide_wheel = 1, .method = GPUSIEVE_METHOD_TEST};
        return GPUSIEVE_OK;
    }
    GS_TRY(gs_formula_run_count(context, settings, x, watcher, report));
    context->call.has_formula = false;
    *count = context->formula->finished;
    return GPUSIEVE_OK;
}

/* The shares of the whole job between which one count goes. */
typedef struct {
    gpusieve_context *context;
    double from, to;
} stretch;

static gpusieve_status tell_share(void *user, double share, gs_error *error)
{
    const stretch *self = user;
    return gs_call_tell(self->context,
                        (gpusieve_progress){.share = self->from + share * (self->to - self->from),
                                            .is_in_formula = 1},
                        error);
}

static gpusieve_status count_watched(stretch part, gs_u128 x, gs_u128 *count)
{
    gs_settings settings = gs_call_settings(part.context);
    gpusieve_report report;
    gpusieve_status status =
        gs_count_up_to(part.context, &settings, x, (gs_watcher){tell_share, &part}, &report, count);
    if (gs_has_answer(status) && report.device)
        gs_call_report(part.context, report);
    return status;
}

gpusieve_status gs_count_by_formula(gpusieve_context *context, gs_u128 x, gs_u128 *count)
{
    gs_call *call = &context->call;
    gs_u128 start = call->query.job.start;
    double from = gs_call_share(call, call->next), to = gs_call_share(call, x + 1);
    /* The time grows about as x^(2/3). */
    double below = call->next == start ? pow((double)start / ((double)x + 1), 2.0 / 3) : 0;
    double between = from + (to - from) * below / (1 + below);
    if (!call->knows_below_start)
        GS_TRY(count_watched((stretch){context, from, between}, unknown_below(call),
                             &call->below_start));
    call->knows_below_start = true;
    GS_TRY(count_watched((stretch){context, between, to}, x, count));
    *count -= call->below_start;
    return GPUSIEVE_OK;
}

static gpusieve_status count_bin(gpusieve_context *context, gs_range bin)
{
    const gs_query *query = &context->call.query;
    gs_u128 count = 0;
    GS_TRY(gs_count_by_formula(context, bin.hi, &count));
    count -= query->totals->answer.count;
    GS_TRY(query->question->take(query, bin, (gs_reader){(const void *)&count, sizeof count},
                                 (gs_reader){0}, &context->error));
    return gs_call_finish_piece(context, bin, bin.hi, &context->error);
}

/* Where the bins end that the sieve should take, from call->next on; it takes the first. */
static gs_u128 sieved_end(gpusieve_context *context, gs_bin bin)
{
    const gs_query *query = &context->call.query;
    /* Higher up the formula only loses ground, so a bin needs pricing only if it is the widest yet.
     */
    for (gs_u128 widest = 0; bin.end < query->range.hi;) {
        gs_bin later = gs_bin_after(query, bin);
        if (later.end - bin.end > widest &&
            beats_sieve_from(context, context->call.next, (gs_range){bin.end + 1, later.end}))
            break;
        /* The first of equal steps may be cut short, and this one stands for the rest. */
        if (query->job.step)
            return query->range.hi;
        widest = gs_max128(widest, later.end - bin.end);
        bin = later;
    }
    return bin.end;
}

gpusieve_status gs_count_bins(gpusieve_context *context)
{
    const gs_call *call = &context->call;
    gs_query part = call->query;
    while (!call->is_finished) {
        gs_bin bin = gs_bin_holding(&part, call->next);
        gs_range rest = {call->next, bin.end};
        if (gs_formula_wins(context, rest)) {
            GS_TRY(count_bin(context, rest));
        } else {
            part.range = (gs_range){call->next, sieved_end(context, bin)};
            GS_TRY(gs_call_sieve(context, &part, NULL));
        }
    }
    return GPUSIEVE_OK;
}
