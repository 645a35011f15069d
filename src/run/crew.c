/*
 * crew.c: task number n lives in slot n % slot_count from when it is dealt until it is merged.
 * Workers may finish in any order, but run at most a ring of slots ahead of the merge, which
 * bounds memory. A failure travels in its slot, so all that comes before it is still merged.
 */
#include "run/crew.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "run/head.h"

typedef struct {
    gs_task task;
    gs_result result;
    gpusieve_status status;
    gs_error error;
    bool ends_job;
    bool finished;
} slot;

typedef struct {
    gs_engine *engine;
    gs_dealer *dealer;
    gs_control control;
    gs_result gathered; /* the tasks so far of a piece that has several */
    uint64_t pieces;
    slot *slots;
    size_t slot_count;

    pthread_mutex_t lock; /* guards what follows, the dealer, and each slot's `finished` */
    pthread_cond_t slot_freed, slot_finished;
    uint64_t dealt, merged;
    uint64_t finished; /* all of the first this many tasks are */
    uint64_t wanted;   /* tasks from this one on will never be merged */
    uint32_t workers_started;
    bool closed; /* nothing more will be dealt */
} crew;

static void deal(crew *self, uint32_t worker, slot *into)
{
    gs_pile *body = &self->dealer->body;
    if (self->engine->piece_size)
        body->size = self->engine->piece_size(self->engine, worker, body->next);
    into->task.after = 0;
    into->status = gs_dealer_next(self->dealer, &into->task, &into->error);
    into->ends_job = self->dealer->done;
    self->closed = into->ends_job || into->status != GPUSIEVE_OK;
}

static gpusieve_status sieve(const crew *self, uint32_t worker, slot *dealt)
{
    const gs_job *job = self->dealer->job;
    GS_TRY(dealt->status);
    dealt->result.piece = dealt->task.piece;
    dealt->result.elsewhere = NULL;
    dealt->result.slot = (uint32_t)(dealt - self->slots);
    if (dealt->task.kind != GS_TASK_FILL && dealt->task.kind != GS_TASK_DELEGATE)
        GS_TRY(job->query->reducer->begin(job->query, &dealt->result, &dealt->error));
    if (dealt->task.kind == GS_TASK_HEAD)
        return gs_head_reduce(job->query, &dealt->task, &dealt->result, &dealt->error);
    return self->engine->sieve(self->engine, worker, job, &dealt->task, &dealt->result,
                               &dealt->error);
}

/* The first task of a piece swaps its result in, and the others add theirs. */
static void gather(crew *self, slot *finished)
{
    gs_result *sum = &self->gathered;
    if (finished->task.first_class == 0) {
        gs_result spare = *sum;
        *sum = finished->result;
        finished->result = spare;
        return;
    }
    uint64_t *totals = sum->memory.data;
    const uint64_t *added = finished->result.memory.data;
    for (size_t i = 0; i < sum->size / sizeof *totals; i++)
        totals[i] += added[i];
}

static gpusieve_status merge(crew *self, slot *finished, gs_error *error)
{
    /* This comes first, as an interrupt may also cut an exchange with a member short. */
    if (self->control.interrupt && *self->control.interrupt)
        return GS_FAIL(error, GPUSIEVE_INTERRUPTED, "interrupted");
    if (finished->status != GPUSIEVE_OK) {
        *error = finished->error;
        return finished->status;
    }
    const gs_query *query = self->dealer->job->query;
    const gs_result *result = &finished->result;
    gs_piece piece = finished->task.piece;
    if (finished->task.kind == GS_TASK_REDUCE) {
        gather(self, finished);
        result = &self->gathered;
    }
    if (!finished->task.ends_piece)
        return GPUSIEVE_OK;
    if (finished->task.kind == GS_TASK_DELEGATE)
        GS_TRY(query->reducer->load(query, piece, (gs_reader){result->elsewhere, result->size},
                                    error));
    else
        GS_TRY(query->reducer->merge(query, result, error));

    self->pieces++;
    if (finished->ends_job)
        piece.hi = gs_max(piece.hi, query->progress_stop);
    gs_progress progress = self->control.progress;
    if (progress.call && progress.call(progress.user, piece.lo, piece.hi))
        return GS_FAIL(error, GPUSIEVE_STOPPED, "stopped by the progress callback");
    return GPUSIEVE_OK;
}

static gpusieve_status work_alone(crew *self, gs_error *error)
{
    slot *only = self->slots;
    while (!self->closed) {
        deal(self, 0, only);
        only->status = sieve(self, 0, only);
        GS_TRY(merge(self, only, error));
    }
    return GPUSIEVE_OK;
}

static void finish(crew *self, uint64_t number)
{
    slot *done = &self->slots[number % self->slot_count];
    done->finished = true;
    if (done->status != GPUSIEVE_OK)
        self->wanted = gs_min(self->wanted, number + 1);
    if (number != self->finished)
        return;
    while (self->finished < self->dealt && self->slots[self->finished % self->slot_count].finished)
        self->finished++;
    pthread_cond_broadcast(&self->slot_finished);
}

static void *work(void *argument)
{
    crew *self = argument;
    pthread_mutex_lock(&self->lock);
    uint32_t worker = self->workers_started++;
    while (!self->closed) {
        if (self->dealt - self->merged == self->slot_count) {
            pthread_cond_wait(&self->slot_freed, &self->lock);
            continue;
        }
        uint64_t number = self->dealt++;
        slot *mine = &self->slots[number % self->slot_count];
        deal(self, worker, mine);
        while (self->finished < mine->task.after)
            pthread_cond_wait(&self->slot_finished, &self->lock);
        bool wanted = number < self->wanted;
        pthread_mutex_unlock(&self->lock);

        if (wanted)
            mine->status = sieve(self, worker, mine);

        pthread_mutex_lock(&self->lock);
        finish(self, number);
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

static gpusieve_status merge_all(crew *self, gs_error *error)
{
    for (;;) {
        slot *oldest = &self->slots[self->merged % self->slot_count];
        pthread_mutex_lock(&self->lock);
        while (self->finished == self->merged)
            pthread_cond_wait(&self->slot_finished, &self->lock);
        pthread_mutex_unlock(&self->lock);

        GS_TRY(merge(self, oldest, error));
        if (oldest->ends_job)
            return GPUSIEVE_OK;

        pthread_mutex_lock(&self->lock);
        oldest->finished = false;
        self->merged++;
        pthread_cond_signal(&self->slot_freed);
        pthread_mutex_unlock(&self->lock);
    }
}

static gpusieve_status work_in_threads(crew *self, uint32_t workers, gs_error *error)
{
    pthread_t *threads = calloc(workers, sizeof *threads);
    if (!threads)
        return GS_OUT_OF_MEMORY(error, "threads");
    uint32_t started = 0;
    int refusal = 0;
    while (started < workers && !(refusal = pthread_create(&threads[started], NULL, work, self)))
        started++;

    /* Tasks are dealt on demand, so any number of threads gets the job done. */
    gpusieve_status status = started > 0 ? merge_all(self, error)
                                         : GS_FAIL(error, GPUSIEVE_ERR_SYSTEM,
                                                   "cannot start a thread: %s", strerror(refusal));

    pthread_mutex_lock(&self->lock);
    self->closed = true;
    self->wanted = 0;
    pthread_cond_broadcast(&self->slot_freed);
    pthread_mutex_unlock(&self->lock);
    while (started > 0)
        pthread_join(threads[--started], NULL);
    free(threads);
    return status;
}

gpusieve_status gs_crew_run(gs_engine *engine, gs_dealer *dealer, gs_control control,
                            uint64_t *pieces, gs_error *error)
{
    uint32_t workers = dealer->job->plan.workers;
    size_t slots =
        dealer->job->plan.slots ? dealer->job->plan.slots : workers * GS_SLOTS_PER_WORKER;
    /* A worker that calls CUDA would change the calling thread's device. */
    bool alone = workers == 1 && !dealer->job->query->stays_on_device;
    crew self = {.engine = engine,
                 .dealer = dealer,
                 .control = control,
                 .slot_count = alone ? 1 : slots,
                 .wanted = UINT64_MAX,
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .slot_freed = PTHREAD_COND_INITIALIZER,
                 .slot_finished = PTHREAD_COND_INITIALIZER};
    self.slots = calloc(self.slot_count, sizeof *self.slots);
    if (!self.slots)
        return GS_OUT_OF_MEMORY(error, "results");

    gpusieve_status status =
        alone ? work_alone(&self, error) : work_in_threads(&self, workers, error);

    for (size_t i = 0; i < self.slot_count; i++) {
        /* Even in a task that is not wanted, a mismatch puts those before it in doubt. */
        if (self.slots[i].status == GPUSIEVE_ERR_MISMATCH) {
            status = self.slots[i].status;
            *error = self.slots[i].error;
        }
        gs_buffer_free(&self.slots[i].result.memory);
    }
    gs_buffer_free(&self.gathered.memory);
    free(self.slots);
    *pieces = self.pieces;
    return status;
}
