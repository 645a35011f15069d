#include "run/team.h"

#include <stdlib.h>
#include <string.h>

#include "core/clock.h"
#include "plan/estimate.h"
#include "query/count.h"

static const double PIECE_SECONDS = 1, MOST_GROWTH = 8;
static const double FIRST_SELECTED_WIDTH = 1e8; /* for all primes; more where fewer are selected */
static const double ALL_RESULTS_BYTES = 192e6, LEAST_RESULT_BYTES = 1e6, MOST_RESULT_BYTES = 24e6;

typedef struct {
    double piece_size;
    double kernel_seconds;
    uint64_t spot_checks;
    gs_reply last_reply;
} member;

typedef struct {
    gs_engine interface;
    gs_team team;
    const gs_job *job;
    double least_size; /* below which the pass over the base primes would dominate */
    member members[];
} team_engine;

static uint64_t piece_size(const gs_engine *engine, uint32_t worker, uint64_t start)
{
    const team_engine *self = (const team_engine *)engine;
    const gs_job *job = self->job;
    const gs_query *query = job->query;
    double wanted = fmax(self->members[worker].piece_size, self->least_size);

    /* Toward the end pieces shrink, so that the members finish together. */
    double share = (double)(query->stop - start) / (2.0 * self->team.members);
    double size = fmin(wanted, fmax(share, wanted / 16));
    double bytes =
        fmin(fmax(ALL_RESULTS_BYTES / job->plan.slots, LEAST_RESULT_BYTES), MOST_RESULT_BYTES);
    size = fmin(size,
                bytes / (query->prime_bytes * gs_density(&query->selector, (double)start + 1e6)));
    if (job->settings->piece_size)
        size = fmin(size, (double)job->settings->piece_size);
    return (uint64_t)fmax(fmin(size, 0x1p62), 1);
}

static gpusieve_status write_request(const gs_query *query, gs_piece piece, gs_writer *request,
                                     gs_error *error)
{
    gs_request head = {GPUSIEVE_VERSION, gs_question_of(query)};
    head.question.start = piece.lo;
    head.question.stop = piece.hi + gs_selector_span(&query->selector);
    GS_TRY(gs_write(request, &head, sizeof head, error));
    if (query->reducer != &gs_count_reducer)
        return GPUSIEVE_OK;
    gs_bins bins = gs_bins_within(query->answer, piece);
    return gs_write(request, bins.cuts, bins.cut_count * sizeof *bins.cuts, error);
}

static gpusieve_status exchange(team_engine *self, uint32_t worker, const gs_task *task,
                                gs_result *result, gs_error *error)
{
    gs_writer request = {0};
    void *reply = NULL;
    size_t size = 0;
    gpusieve_status status = write_request(self->job->query, task->piece, &request, error);
    if (status == GPUSIEVE_OK && self->team.exchange(self->team.user, worker, request.memory.data,
                                                     request.size, &reply, &size))
        status =
            GS_FAIL(error, GPUSIEVE_ERR_SYSTEM, "member %u of the team did not answer", worker);
    gs_buffer_free(&request.memory);
    GS_TRY(status);
    gs_buffer_free(&result->memory);
    result->memory = (gs_buffer){reply, size};
    result->size = size;
    return GPUSIEVE_OK;
}

static gpusieve_status delegate(gs_engine *engine, uint32_t worker, const gs_job *job,
                                const gs_task *task, gs_result *result, gs_error *error)
{
    (void)job;
    team_engine *self = (team_engine *)engine;
    member *asked = &self->members[worker];
    double began = gs_now();
    GS_TRY(exchange(self, worker, task, result, error));

    gs_reply reply;
    gs_reader rest = {result->memory.data, result->size};
    GS_TRY(gs_read(&rest, &reply, sizeof reply, error));
    reply.text[sizeof reply.text - 1] = '\0';
    if (reply.status != GPUSIEVE_OK)
        return GS_FAIL(error, reply.status, "%s (member %u)", reply.text, worker);
    result->elsewhere = rest.bytes;
    result->size = rest.size;

    asked->last_reply = reply;
    asked->kernel_seconds += reply.kernel_seconds;
    asked->spot_checks += reply.spot_checks;
    /* A piece that was cut short and was quick says nothing against a longer one. */
    double size = (double)(task->piece.hi - task->piece.lo) + 1, seconds = gs_now() - began;
    double suited = size * fmin(PIECE_SECONDS / seconds, MOST_GROWTH);
    asked->piece_size =
        seconds < PIECE_SECONDS ? fmax(asked->piece_size, suited) : fmax(suited, size / 2);
    return GPUSIEVE_OK;
}

/* The busiest member stands for all. */
static void describe(const gs_engine *engine, gpusieve_report *report)
{
    const team_engine *self = (const team_engine *)engine;
    const member *busiest = self->members;
    for (const member *each = self->members; each < self->members + self->team.members; each++) {
        report->spot_checks += each->spot_checks;
        if (each->kernel_seconds > busiest->kernel_seconds)
            busiest = each;
    }
    report->backend = busiest->last_reply.backend == GPUSIEVE_BACKEND_GPU ? GPUSIEVE_BACKEND_GPU
                                                                          : GPUSIEVE_BACKEND_CPU;
    report->device = busiest->last_reply.text;
    report->wheel = busiest->last_reply.wheel;
    report->kernel_seconds = busiest->kernel_seconds;
}

static void destroy(gs_engine *engine)
{
    free(engine);
}

gpusieve_status gs_team_engine_create(gs_team team, gs_job *job, gs_engine **engine,
                                      gs_error *error)
{
    team_engine *self = calloc(1, sizeof *self + team.members * sizeof(member));
    if (!self)
        return GS_OUT_OF_MEMORY(error, "the team");
    const gs_query *query = job->query;
    double share = (double)(query->stop - query->start) / team.members + 1;
    double sparseness = (double)gs_max(query->selector.modulus, 1);
    self->interface = (gs_engine){
        .sieve = delegate, .describe = describe, .destroy = destroy, .piece_size = piece_size};
    self->team = team;
    self->job = job;
    self->least_size =
        fmin(sparseness * fmax(FIRST_SELECTED_WIDTH, 8.0 * gs_isqrt(query->stop)), share);
    job->plan = (gs_plan){
        .delegates = true, .workers = team.members, .slots = GS_SLOTS_PER_WORKER * team.members};
    *engine = &self->interface;
    return GPUSIEVE_OK;
}
