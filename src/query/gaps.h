/*
 * gaps.h: the gaps between consecutive selected numbers.
 *
 * Nearly all gaps are a small number of units, and are tallied in a table. The rest are listed one
 * by one, unless the engine has a far tally for them. The large ones that the caller wants are
 * always listed, and a search needs no others. A result carries its first and last number, so the
 * gap between two pieces is counted once, by the merge.
 */
#pragma once

#include <stdatomic.h>

#include "core/gap_tally.h"
#include "query/query.h"

/* A result: this, its far tally, and then the listed gaps in ascending order, a gpusieve_gap each.
 */
typedef struct {
    uint64_t first, last;
    bool has_any;
    gs_gap_tally tally;
    size_t far_sizes; /* that follow the tally's; their starts come first, and then their counts */
    uint64_t far[];   /* holds no listed gap */
} gs_gap_result;

/* What an engine that finds gaps itself needs to know. */
typedef struct {
    uint64_t unit;
    size_t table_length; /* of the histogram, by units; it has few larger gaps. 0 in a search */
    _Atomic uint32_t seen_below; /* the first gap of each smaller number of units is known */
} gs_gap_limits;

static inline gs_gap_limits *gs_gap_limits_of(const gs_query *query)
{
    return (gs_gap_limits *)query->totals->own;
}

/* About what listed gaps add to a result for each number, with a far tally of so many sizes. */
double gs_listed_gap_bytes(const gs_query *query, size_t far_sizes);

/* Tally this gap, and list it if that is called for. */
gpusieve_status gs_gaps_add(const gs_query *query, gpusieve_gap gap, gs_result *result,
                            gs_error *error);
