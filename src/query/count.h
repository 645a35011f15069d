/* count.h: the reducer that counts primes, in one bin or many. */
#ifndef GS_QUERY_COUNT_H
#define GS_QUERY_COUNT_H

#include "query/query.h"

/* The query's answer. Bin i + 1 starts at cuts[i]. */
typedef struct {
    const uint64_t *cuts;
    size_t cut_count;
    uint64_t *counts; /* cut_count + 1 of them */
} gs_bins;

/* The bins that meet a piece, without their counts: a result holds one uint64_t for each. */
gs_bins gs_bins_within(const gs_bins *bins, gs_piece piece);

extern const gs_reducer gs_count_reducer;

#endif
