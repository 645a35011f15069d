/*
 * plan.h: how a query is cut up, and how long that should take.
 *
 * A run is a row of pieces, which are contiguous ranges. A task is some of the wheel's classes over
 * one piece, so that many workers can share a piece that is wide enough for a large wheel.
 *
 * An ordered run needs all classes at once. Some tasks fill a window, which is a range wide enough
 * to sieve well, with a plane of bits for each class of a small wheel. Others then read it piece by
 * piece. Rare tuplets are better collected from the tiles of a large wheel.
 */
#pragma once

#include "core/primality.h"
#include "query/estimate.h"
#include "query/stamps.h"
#include "query/wheel.h"

/* What the caller chose; 0 leaves a choice to the planner. gpusieve_setting has the meanings. */
typedef struct {
    gpusieve_backend backend;
    gpusieve_simd simd;
    gpusieve_method method;
    gpusieve_spot_checks spot_checks;
    uint32_t threads, device, tile_kib, block_size, grid_size, bin_percent, guard_seconds;
    uint64_t wheel, piece_size, memory, formula_y;
} gs_settings;

enum {
    GS_SLOTS_PER_WORKER = 4
};

/* What the dealer and the ring need. Each engine's plan adds its own. */
typedef struct {
    gs_wheel_size wheel;
    gs_u128 piece_size;    /* numbers a piece; the last may have fewer */
    uint32_t task_classes; /* classes a task; a piece's last task may have fewer */
    uint32_t workers;      /* host threads that take tasks */
    uint32_t slots;        /* tasks that may be under way or unmerged */
    uint32_t tile_bytes;

    /* If not 0, the host's base primes stop here, at GS_SIEVE_FLOOR or above. Where the root is
     * higher, the engine tests what they leave, or else finds the other base primes itself. */
    uint32_t host_prime_limit;
    bool tests_survivors;
    bool proves; /* on the GPU: if query->proves, or if that is quicker than gs_end_proofs() */

    /* Only for tuplets. With a queue, tiles give up their survivors as numbers, and any tests are
     * made on those. If the plan also collects, a task's result is just the numbers that pass, in
     * 64 bits and any order; the run sorts those of a piece, and gives them to the question. */
    gs_stamp_order stamps;
    bool has_queue, collects;

    /* 0 unless the run is ordered. Windows grow fourfold from the first size to the full one. A
     * window's pieces, and the segments that one task fills, start at multiples of their size from
     * its base, and all these sizes are multiples of the wheel's step. */
    uint64_t first_window_size, window_size, fill_size;

    double seconds; /* the cost model's estimate, base primes included */
} gs_plan;

static inline bool gs_is_ordered(const gs_plan *plan)
{
    return plan->window_size != 0;
}

/* Whether the host's base primes stop short of the root of `hi`. */
static inline bool gs_outgrows_host_primes(const gs_plan *plan, const gs_query *query, gs_u128 hi)
{
    return plan->host_prime_limit && gs_query_root(query, hi) > plan->host_prime_limit;
}

static inline bool gs_leaves_composites(const gs_plan *plan, const gs_query *query, gs_u128 hi)
{
    return plan->tests_survivors && gs_outgrows_host_primes(plan, query, hi);
}

/* Whether the windows are walked (core/gap_walk.h), and not read. */
static inline bool gs_walks(const gs_plan *plan)
{
    return plan->wheel.one_modulo != 0;
}

/* A walk tests only the survivors that it needs, and a queue has its own tests. */
static inline bool gs_tests_tiles(const gs_plan *plan, const gs_query *query, gs_u128 hi)
{
    return gs_leaves_composites(plan, query, hi) && !gs_walks(plan) && !plan->has_queue;
}

/* Whether it leaves probable primes. */
static inline bool gs_rests_on_tests(const gs_plan *plan, const gs_query *query)
{
    return (gs_leaves_composites(plan, query, query->range.hi) || gs_walks(plan)) &&
           gs_extra_limbs(query) > 0 && !query->proves && !plan->proves;
}

/* About how many of those the host must prove, as the ends of listed gaps. */
static inline double gs_end_proofs(const gs_plan *plan, const gs_query *query)
{
    if (query->listed_ends == 0 || !gs_rests_on_tests(plan, query) ||
        query->range.lo >= GS_PROOF_LIMIT)
        return 0;
    return query->listed_ends * (query->selector.partners + 1) *
           gs_expected(&query->selector, query->range);
}

/* What a real sum adds for each selected number, at these prices for a term; else 0. */
static inline double gs_terms_price(const gs_query *query, double reciprocal, double logarithm)
{
    const gpusieve_question kind = query->question->kind;
    if (kind != GPUSIEVE_SUM_OF_RECIPROCALS && kind != GPUSIEVE_SUM_OF_LOGS)
        return 0;
    return (kind == GPUSIEVE_SUM_OF_LOGS ? logarithm : reciprocal) * (query->selector.partners + 1);
}

/* Keeps sizes far from overflow, also those of a member's progression. */
static inline double gs_widest_marked(const gs_query *query)
{
    return 0x1p62 / fmax(query->selector.bound.multiplier, 1);
}
