/* collected.h: the tuplets that all tasks of a piece have found, sorted and given to the question.
 */
#pragma once

#include "engine/collecting.h"
#include "engine/engine.h"

/* All zeros has nothing yet. */
typedef struct {
    gs_range piece;
    int shift;        /* each part of it is 2^shift wide, but the last */
    gs_writer *parts; /* the low 64 bits of first members, in any order */
    gs_buffer spares[GS_MOST_SORTERS];
    gs_result results[2 * GS_MOST_SORTERS];
} gs_collection;

/* Begin a piece, with only the selector's exceptions. */
gpusieve_status gs_collection_open(gs_collection *self, const gs_selector *selector, gs_range piece,
                                   double most_parts, gs_error *error);

/* One outside the piece can only come from a faulty machine, and gives ERR_MISMATCH. */
gpusieve_status gs_collection_add(gs_collection *self, const uint64_t *firsts, size_t count,
                                  gs_error *error);

/* Merge what the query selects from the piece. The calling thread does this with threads of its
 * own, while the run's workers go on with the next piece. */
gpusieve_status gs_collection_merge(gs_collection *self, const gs_run *run, gs_engine *engine,
                                    bool is_proved, gs_error *error);

void gs_collection_free(gs_collection *self);
