/* collecting.h: when a run collects its tuplets, and what that adds to a plan of either engine. */
#pragma once

#include "engine/plan.h"

enum {
    GS_MOST_SORTERS = 8,          /* the threads that sort a collected piece */
    GS_LEAST_COLLECTED = 1 << 18, /* tuplets a piece, to repay those threads */
    GS_MOST_COLLECTED = 1 << 24,
    GS_PART_TUPLETS = 1 << 14, /* are sorted in a cache */
    GS_PART_PROOFS = 64        /* of the ends of listed gaps; they take about as long */
};

/* Whether a run that has tiles and no windows must collect. */
static inline bool gs_must_collect(const gs_query *query)
{
    return query->question->needs_order || query->selector.needs_sorting;
}

/* The widest piece that may be collected. */
static inline double gs_widest_collected(const gs_query *query)
{
    const double height = (double)query->range.lo + gs_width(query->range) / 8;
    return fmin(GS_MOST_COLLECTED / gs_density(&query->selector, height),
                (double)query->widest_piece);
}

/* Of the run. */
static inline double gs_piece_share(const gs_plan *plan, const gs_query *query)
{
    return fmin((double)plan->piece_size / gs_width(query->range), 1);
}

/* The most parts that a piece is cut into, for its sorters to share. */
static inline double gs_collected_parts(const gs_plan *plan, const gs_query *query, gs_range piece)
{
    return fmax(gs_expected(&query->selector, piece) / GS_PART_TUPLETS,
                gs_end_proofs(plan, query) * gs_width(piece) / gs_width(query->range) /
                    GS_PART_PROOFS);
}

/* What the calling thread needs for a whole run. A histogram of gaps takes as long again for each
 * that is too large to tally. */
static inline double gs_collecting_seconds(const gs_query *query, double each_ns, double byte_ns)
{
    const double untallied =
        query->question->kind == GPUSIEVE_GAPS ? query->prime_bytes / sizeof(gpusieve_gap) : 0;
    return gs_expected(&query->selector, query->range) * 1e-9 *
           (each_ns * (1 + untallied) + byte_ns * query->prime_bytes);
}

/* The plan's seconds, with collecting beside them. That waits for the first piece, and nothing
 * overlaps it for the last. */
static inline double gs_overlapped(const gs_plan *plan, const gs_query *query, double collecting)
{
    return fmax(plan->seconds, collecting) +
           fmin(plan->seconds, collecting) * gs_piece_share(plan, query);
}

/* Shorter pieces cost the sieve more, and collecting less. If they are worth another plan, this
 * sets them in the query. *least_seconds starts infinite, and follows the plans. */
static inline bool gs_try_shorter_pieces(const gs_plan *plan, gs_query *query,
                                         double *least_seconds)
{
    if (!plan->collects || plan->seconds > 0.99 * *least_seconds ||
        gs_expected(&query->selector, query->range) * gs_piece_share(plan, query) <
            2 * GS_LEAST_COLLECTED)
        return false;
    *least_seconds = plan->seconds;
    query->widest_piece = plan->piece_size / 2 + 1;
    return true;
}
