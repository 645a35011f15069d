/*
 * query.h: a job as the engines see it, and what a question has to provide.
 *
 * Workers turn the selected numbers of a piece into a result. The calling thread merges the
 * results, in ascending order, into the answer. docs/design.md has the recipe for a new question.
 */
#pragma once

#include "core/buffer.h"
#include "query/selector.h"

/* A sieved progression in host memory. Bit i of `struck` (bit i % 64 of word i / 64) is clear if
 * number i is selected. Bits past the last number mean nothing. */
typedef struct {
    gs_progression numbers;
    const uint64_t *struck;
} gs_tile;

/* What one task found. Within a piece that holds any, the selected numbers differ only in their low
 * 64 bits, which are what tiles, cuts and lists of primes are compared and given by. The question
 * decides what the bytes mean; both engines write the same. */
typedef struct {
    gs_range piece;
    gs_writer bytes;
    const void *elsewhere; /* if not NULL, bytes.size bytes are here, in the engine's keeping */
    uint32_t slot;         /* below the plan's `slots`; no two results in use share one */
    gpusieve_simd simd;    /* what the question's code may use */
} gs_result;

typedef struct gs_question gs_question;

enum {
    GS_ANSWER_TEXT_BYTES = 96
};

/* What the results are merged into. A question's own totals follow. */
typedef struct {
    gpusieve_answer answer;
    char text[GS_ANSWER_TEXT_BYTES];
    gs_writer rows; /* for an answer whose size is not known beforehand */
    gs_u128 own[];
} gs_totals;

/* A copy with a part of the range merges into the same totals. */
typedef struct {
    gpusieve_job job;
    const gs_question *question;
    gs_selector selector;
    gs_pattern_set *own_set; /* the selector's, if the query was opened with it */
    gs_range range;          /* of the first members */
    gs_totals *totals;
    bool proves;          /* in a run: survivors above 2^64 that pass the test also get the proof */
    uint64_t listed_from; /* of gaps: no smaller one is wanted by itself; UINT64_MAX if none is */

    /* For the planners. The question sets those that apply to it. */
    uint32_t classes;     /* each class of this modulus is counted by itself; at least 1 */
    double cut_density;   /* of a count: its cuts for each number, which suits any part of it too */
    double prime_bytes;   /* about what each prime adds to a result */
    double listed_ends;   /* the share of the selected numbers that end a listed gap */
    size_t piece_bytes;   /* what a result holds anyway; it starts as zeros */
    gs_u128 widest_piece; /* whose result is still small enough */
} gs_query;

struct gs_question {
    gpusieve_question kind;
    const char *name;   /* in messages and saved states */
    const char *fields; /* of the job that it reads, beside the range and the selector */
    bool needs_order;   /* one task must see all the numbers of a piece, in ascending order */

    /* Check those fields, and call gs_query_allocate(). */
    gpusieve_status (*open)(gs_query *query, gs_error *error);
    /* NULL, or fits a run to the totals so far, and may end it sooner. */
    void (*narrow)(gs_query *run);

    /* On any worker. `begin` is NULL if query->piece_bytes of zeros are the result of no primes.
     * The primes, at least one, ascend, unless they stand for tuplets and no order is needed.
     * `add_tile` is a short cut, and may be NULL. */
    gpusieve_status (*begin)(const gs_query *query, gs_result *result, gs_error *error);
    gpusieve_status (*add_primes)(const gs_query *query, const uint64_t *primes, size_t count,
                                  gs_result *result, gs_error *error);
    void (*add_tile)(const gs_query *query, const gs_tile *tile, gs_result *result);
    /* NULL, or proves what it can of a result that rests on the Baillie-PSW test. */
    gpusieve_status (*prove)(const gs_query *query, const gs_result *result, gs_error *error);

    /* On the calling thread. Unless order is needed, several tasks may share a piece, and their
     * results are combined first. `merge` also keeps answer.count up to date. */
    void (*combine)(const gs_query *query, gs_result *into, const gs_result *other);
    gpusieve_status (*merge)(const gs_query *query, const gs_result *result, gs_error *error);
    /* NULL, or completes the answer, for the whole range or for what was done of it. The totals
     * cannot be saved afterwards. */
    gpusieve_status (*finish)(const gs_query *query, bool is_whole, gs_error *error);

    /* The totals as 128-bit numbers, in a form that outlasts this version. `load` adds such totals
     * to the query's. Both may be NULL if there are none. */
    gpusieve_status (*save)(const gs_query *query, gs_writer *saved, gs_error *error);
    gpusieve_status (*load)(const gs_query *query, gs_reader *saved, gs_error *error);

    /* For a piece that is answered elsewhere, as a job of its own. `adapt` is NULL, or changes that
     * job and appends its cuts. `take` is NULL if `load` will do, or merges what that job saved and
     * what it gave to its callbacks. */
    gpusieve_status (*adapt)(const gs_query *query, gs_range piece, gpusieve_job *job,
                             gs_writer *cuts, gs_error *error);
    gpusieve_status (*take)(const gs_query *query, gs_range piece, gs_reader saved,
                            gs_reader streamed, gs_error *error);
};

/* Check a job and make its query. Whatever the outcome, call gs_query_close(). */
gpusieve_status gs_query_open(const gpusieve_job *job, gs_query *query, gs_error *error);

/* The same for a query that has its job's own fields, its question, selector and range. */
gpusieve_status gs_query_start(gs_query *query, gs_error *error);

/* Make the totals, with `own_bytes` of zeros for the question. */
gpusieve_status gs_query_allocate(gs_query *query, size_t own_bytes, gs_error *error);

/* Make `result` that of no primes. */
gpusieve_status gs_query_begin_result(const gs_query *query, gs_result *result, gs_error *error);

/* The part of a query from `from` on that one run can take. A run's first members share their high
 * 64 bits, and its members either all fit 64 bits or all get 128. */
gs_query gs_first_run(const gs_query *query, gs_u128 from);

/* Whether a run lies past 2^64, and wholly where the proof holds. */
bool gs_can_prove(const gs_query *run);

void gs_query_close(gs_query *query);

/* About how many bins its range has. */
static inline double gs_bins_in(const gs_query *query)
{
    return query->cut_density * gs_width(query->range) + 1;
}

/* No member of a tuplet that starts at `first` is higher. */
static inline gs_u128 gs_last_member(const gs_query *query, gs_u128 first)
{
    return gs_highest_member(&query->selector, first);
}

/* No member in the whole job is higher. The range of forms bounds only their variable. */
static inline gs_u128 gs_job_top(const gs_query *query)
{
    return query->job.forms ? gs_last_member(query, query->job.stop) : query->job.stop;
}

/* The largest prime that may divide a member of a tuplet that starts at or below `hi`; and the
 * same, up to the largest that fits 32 bits. */
static inline uint64_t gs_wide_root(const gs_query *query, gs_u128 hi)
{
    return gs_wide_isqrt(gs_last_member(query, hi));
}

static inline uint32_t gs_query_root(const gs_query *query, gs_u128 hi)
{
    return (uint32_t)gs_min(gs_wide_root(query, hi), UINT32_MAX);
}

/* Of 32 bits, beyond the first two; see core/first_hit.h. */
static inline uint32_t gs_extra_limbs(const gs_query *query)
{
    gs_u128 last = gs_last_member(query, query->range.hi);
    return (uint32_t)(last >> 64 != 0) + (last >> 96 != 0);
}
