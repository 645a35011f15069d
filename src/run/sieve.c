#include "run/sieve.h"

#include <stdlib.h>

#include "core/clock.h"
#include "core/ring.h"
#include "core/simd.h"
#include "run/collected.h"
#include "run/dealer.h"
#include "run/head.h"

/* With longer tasks even a lone worker gets a thread, so that progress can be told meanwhile. */
static const double LONG_TASK_SECONDS = 0.3;

typedef struct {
    gs_task task;
    gs_result result;
} slot;

typedef struct {
    const gs_run *run;
    gs_engine *engine;
    gs_gauge gauge;
    gs_dealer dealer;
    slot *slots;
    gs_result gathered; /* the tasks so far of a piece that has several */
    gs_collection collection;
    uint64_t pieces;
    bool is_proved;
} sieving;

static bool is_proved(const gs_run *run)
{
    const gs_query *query = run->query;
    const bool is_tested = gs_is_all_head(query) ? gs_extra_limbs(query) > 0 && !query->proves
                                                 : gs_rests_on_tests(&run->plan, query);
    return !is_tested || query->selector.common_factor;
}

/* What a task stands for. Filling a window counts for half of its numbers, and reading for half. */
static double numbers_of(const gs_run *run, const gs_task *task)
{
    const bool has_window = task->kind == GS_TASK_FILL || task->kind == GS_TASK_READ;
    const gs_u128 lo =
        has_window ? gs_max128(task->piece.lo, task->window.range.lo) : task->piece.lo;
    double numbers = lo > task->piece.hi ? 0 : gs_width((gs_range){lo, task->piece.hi});
    if (task->class_count > 0)
        numbers *= (double)task->class_count / run->plan.wheel.class_count;
    return has_window ? numbers / 2 : numbers;
}

/* Of the tasks that sieve. */
static double task_seconds(const gs_run *run)
{
    const gs_plan *plan = &run->plan;
    const double size = gs_is_ordered(plan) ? (double)plan->fill_size : (double)plan->piece_size;
    return plan->seconds * plan->workers * fmin(size / gs_width(run->query->range), 1) *
           plan->task_classes / plan->wheel.class_count;
}

static gpusieve_status deal(void *user, uint32_t worker, uint32_t index, gs_dealt *dealt,
                            gs_error *error)
{
    (void)worker;
    sieving *self = user;
    gs_task *task = &self->slots[index].task;
    GS_TRY(gs_dealer_next(&self->dealer, task, error));
    *dealt = (gs_dealt){task->after, self->dealer.done};
    gs_gauge_deal(&self->gauge, numbers_of(self->run, task));
    return GPUSIEVE_OK;
}

static gpusieve_status work(void *user, uint32_t worker, uint32_t index, gs_error *error)
{
    const sieving *self = user;
    const gs_run *run = self->run;
    const gs_task *task = &self->slots[index].task;
    gs_result *result = &self->slots[index].result;
    result->piece = task->piece;
    result->slot = index;
    result->simd = gs_simd_chosen(run->settings->simd);
    bool is_collected = task->kind == GS_TASK_TILES && run->plan.collects;
    result->bytes.size = 0;
    if (task->kind != GS_TASK_FILL && !is_collected)
        GS_TRY(gs_query_begin_result(run->query, result, error));
    if (task->kind == GS_TASK_HEAD)
        GS_TRY(gs_head_find(run->query, task, result, error));
    GS_TRY(self->engine->work(self->engine, worker, run, task, result, error));
    return run->query->question->prove && task->ends_piece && !is_collected && !self->is_proved
               ? run->query->question->prove(run->query, result, error)
               : GPUSIEVE_OK;
}

static gpusieve_status merge(void *user, uint32_t index, gs_error *error)
{
    sieving *self = user;
    const gs_query *query = self->run->query;
    const gs_task *task = &self->slots[index].task;
    gs_result *result = &self->slots[index].result;
    bool is_collected = task->kind == GS_TASK_TILES && self->run->plan.collects;
    if (is_collected) {
        if (task->first_class == 0)
            GS_TRY(gs_collection_open(&self->collection, &query->selector, task->piece,
                                      gs_collected_parts(&self->run->plan, query, task->piece),
                                      error));
        GS_TRY(gs_collection_add(&self->collection, result->bytes.memory.data,
                                 result->bytes.size / sizeof(uint64_t), error));
    } else if (task->kind == GS_TASK_TILES) {
        /* The first task of a piece swaps its result in, and the others add theirs. */
        gs_result spare = self->gathered;
        if (task->first_class == 0)
            self->gathered = *result, *result = spare;
        else
            query->question->combine(query, &self->gathered, result);
        result = &self->gathered;
    }
    const double numbers = numbers_of(self->run, task);
    if (!task->ends_piece)
        return gs_gauge_merge(&self->gauge, numbers, NULL, error);
    if (!self->is_proved && self->gauge.control.is_unproved)
        *self->gauge.control.is_unproved = true;
    GS_TRY(is_collected ? gs_collection_merge(&self->collection, self->run, self->engine,
                                              self->is_proved, error)
                        : query->question->merge(query, result, error));
    self->pieces++;
    return gs_gauge_merge(&self->gauge, numbers, &task->piece, error);
}

static gpusieve_status turn_ring(sieving *self, gs_error *error)
{
    const gs_plan *plan = &self->run->plan;
    /* A worker that calls CUDA would change the calling thread's device. */
    gs_ring ring = {self,
                    plan->workers,
                    plan->slots,
                    self->run->query->job.device_buffer != NULL ||
                        self->gauge.task_seconds > LONG_TASK_SECONDS,
                    self->gauge.control.interrupt,
                    deal,
                    work,
                    merge};
    self->slots = calloc(ring.slots, sizeof *self->slots);
    if (!self->slots)
        return GS_OUT_OF_MEMORY(error, "results");
    gpusieve_status status =
        gs_ring_run_with(&ring, (gs_ring_waiter){gs_gauge_wait, &self->gauge}, error);
    for (size_t i = 0; i < ring.slots; i++)
        gs_buffer_free(&self->slots[i].result.bytes.memory);
    gs_buffer_free(&self->gathered.bytes.memory);
    gs_collection_free(&self->collection);
    free(self->slots);
    return status;
}

gpusieve_status gs_sieve_run(gs_sieves *sieves, const gs_query *query, const gs_settings *settings,
                             gs_control control, gpusieve_report *report, gs_error *error)
{
    double began = gs_now();
    gs_settings limited = *settings;
    if (query->widest_piece < (settings->piece_size ? settings->piece_size : UINT64_MAX))
        limited.piece_size = (uint64_t)query->widest_piece;
    gs_run run = {query, &limited, .recheck = gs_recheck, .checkers = sieves->checkers};
    sieving self = {.run = &run, .gauge = {.control = control, .range = query->range}};

    /* An engine that will have no work is made ready for nothing. */
    gs_query nothing;
    if (gs_is_all_head(query)) {
        nothing = *query;
        nothing.selector = (gs_selector){0};
        nothing.range = (gs_range){0, 0};
        run.query = &nothing;
    }
    GS_TRY(gs_sieves_prepare(sieves, &run, &self.engine, error));
    if (run.query != query)
        run.plan.seconds += gs_sieve_seconds(sieves, query, settings).cpu;
    run.query = query;
    self.is_proved = is_proved(&run);
    self.gauge.run_seconds = run.plan.seconds;
    self.gauge.task_seconds = task_seconds(&run);

    double prepared = gs_now();
    gpusieve_status status = gs_dealer_start(&self.dealer, &run, &sieves->base, &self.gauge, error);
    if (status == GPUSIEVE_OK)
        status = turn_ring(&self, error);
    double ended = gs_now(), base_prime_seconds = self.dealer.base_prime_seconds;
    if (status == GPUSIEVE_ERR_DEVICE || status == GPUSIEVE_ERR_MISMATCH)
        gs_sieves_close_gpu(sieves);
    if (!gs_has_answer(status))
        return status;
    *report = (gpusieve_report){.threads = run.plan.workers,
                                .wide_wheel = gs_wheel_setting(run.plan.wheel),
                                .pieces = self.pieces,
                                .base_prime_seconds = base_prime_seconds,
                                .setup_seconds = prepared - began,
                                .kernel_seconds = ended - prepared - base_prime_seconds,
                                .total_seconds = ended - began,
                                .predicted_seconds = run.plan.seconds,
                                .method = gs_leaves_composites(&run.plan, query, query->range.hi)
                                              ? GPUSIEVE_METHOD_TEST
                                              : GPUSIEVE_METHOD_SIEVE};
    self.engine->describe(self.engine, report);
    return status;
}
