/* steps.c: running counts. The rows are bins of a count, some thousands to a run, and each is
 * handed on as soon as the pieces before it are done. */
#include <stdlib.h>

#include "api/count.h"

enum {
    USUAL_COUNTS_A_RUN = 1 << 16,
    LEAST_ROWS_A_RUN = 64, /* to repay its set-up, as far as memory allows */
    MOST_COUNTS_A_RUN = 2 * GPUSIEVE_MOST_CLASSES
};

typedef struct {
    gpusieve_step_fn row;
    void *user;
    gs_progress callers;
    uint32_t classes, span;
    uint64_t *totals;

    /* This run's rows. Each counts the first members before its cut, and the last has no cut. */
    uint64_t *ends, *cuts, *counts;
    size_t rows, rows_done;
    bool stopped;
} table;

static bool hand_on_row(table *self)
{
    for (uint32_t residue = 0; residue < self->classes; residue++)
        self->totals[residue] += self->counts[self->rows_done * self->classes + residue];
    self->stopped = self->row(self->user, self->ends[self->rows_done++], self->totals) != 0;
    return !self->stopped;
}

static int hand_on_rows(void *user, uint64_t first, uint64_t last)
{
    table *self = user;
    while (self->rows_done < self->rows && self->ends[self->rows_done] - self->span <= last)
        if (!hand_on_row(self))
            return 1;
    return self->callers.call && self->callers.call(self->callers.user, first, last);
}

/* The totals of the rows that are done, and of the one that is not. */
static gpusieve_status save_totals(const void *user, uint64_t *next, gs_writer *state,
                                   gs_error *error)
{
    (void)next;
    const table *self = user;
    for (uint32_t residue = 0; residue < self->classes; residue++) {
        uint64_t total = self->totals[residue];
        if (self->rows_done < self->rows)
            total += self->counts[self->rows_done * self->classes + residue];
        GS_TRY(gs_write(state, &total, sizeof total, error));
    }
    return GPUSIEVE_OK;
}

/* The next multiple of the step above x, or the stop if that comes first. */
static uint64_t row_after(uint64_t x, uint64_t step, uint64_t stop)
{
    return x + gs_min(step - x % step, stop - x);
}

static gpusieve_status count_rows(gpusieve_context *context, gs_query query, uint64_t step,
                                  size_t most_rows, table *self)
{
    const uint64_t stop = query.stop + self->span;
    gs_question question = query.asked;
    gs_reader saved;
    question.kind = GS_ASK_STEPS;
    question.parameter = step;
    question.classes = query.classes;
    GS_TRY(gs_call_begin(context, question, save_totals, self, &query, &saved));
    if (saved.bytes)
        GS_TRY(
            gs_read(&saved, self->totals, self->classes * sizeof *self->totals, &context->error));
    uint64_t least_x = query.start + (saved.bytes ? self->span : 0);
    uint64_t x = row_after(least_x - (least_x > 0), step, stop);

    /* No tuplet ends this early. */
    for (; x - query.start < self->span; x = row_after(x, step, stop))
        if (self->row(self->user, x, self->totals))
            return GS_FAIL(&context->error, GPUSIEVE_STOPPED, "stopped by the row callback");

    for (;; query.start = query.stop + 1, x = row_after(x, step, stop)) {
        for (self->rows = self->rows_done = 0;; x = row_after(x, step, stop)) {
            self->cuts[self->rows] = x - self->span + 1;
            self->ends[self->rows++] = x;
            if (x == stop || self->rows == most_rows)
                break;
        }
        query.stop = x - self->span;
        query.progress_stop = x == stop ? stop : query.stop;
        gpusieve_status status =
            gs_count_in_bins(context, query, (gs_bins){self->cuts, self->rows - 1, self->counts});
        if (self->stopped)
            return GS_FAIL(&context->error, GPUSIEVE_STOPPED, "stopped by the row callback");
        if (status != GPUSIEVE_OK || x == stop)
            return status;
    }
}

gpusieve_status gpusieve_query_steps(gpusieve_context *context, const gpusieve_query *query,
                                     uint64_t step, uint32_t classes, gpusieve_step_fn row,
                                     void *user)
{
    GS_REQUIRE(context, row);
    gs_query selected;
    GS_TRY(gs_context_select(context, query, &selected));
    if (step == 0)
        return GS_FAIL(&context->error, GPUSIEVE_ERR_ARGUMENT, "the step must not be 0");
    if (classes)
        GS_TRY(gs_count_by_classes(&selected, classes, &context->error));

    table self = {.row = row,
                  .user = user,
                  .callers = context->progress,
                  .classes = gs_classes_of(&selected),
                  .span = selected.selector.offsets[0][selected.selector.partners]};
    /* A scant query's range has not been shortened by the span, but rows need that. */
    if (selected.selector.is_scant) {
        self.span = (uint32_t)gs_min(self.span, query->stop - query->start);
        selected.stop = query->stop - self.span;
    }
    size_t most_rows = gs_min(gs_max(USUAL_COUNTS_A_RUN / self.classes, LEAST_ROWS_A_RUN),
                              MOST_COUNTS_A_RUN / self.classes);
    most_rows = gs_min(most_rows - 2, (query->stop - query->start) / step) + 2;
    self.totals = calloc((most_rows + 1) * self.classes + 2 * most_rows, sizeof(uint64_t));
    if (!self.totals)
        return GS_OUT_OF_MEMORY(&context->error, "the rows");
    self.counts = self.totals + self.classes;
    self.ends = self.counts + most_rows * self.classes;
    self.cuts = self.ends + most_rows;

    context->progress = (gs_progress){hand_on_rows, &self};
    gpusieve_status status = count_rows(context, selected, step, most_rows, &self);
    context->progress = self.callers;
    free(self.totals);
    return status;
}
