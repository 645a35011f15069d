/* plan.h: how the CPU cuts up a run, and an iterator's segments. */
#pragma once

#include "cpu/cost.h"

enum {
    GS_MOST_LIST_WORKERS = 128 /* more would only wait for the one thread that takes the output */
};

typedef struct {
    gs_plan common;
    uint32_t key_limit;              /* the primes up to here get first-hit keys, */
    uint32_t extra_limbs;            /* for numbers of this size */
    const gs_pattern_set *keyed_set; /* NULL, or each of its multipliers has keys */
    uint32_t ways;                   /* above 1, each tile is split so */
} gs_cpu_plan;

/* The fastest plan that honours the settings, and fits the memory that the process has left if they
 * allow that. settings->threads is not 0. The base primes up to `known_limit` are there already. */
gs_cpu_plan gs_plan_cpu(const gs_query *query, const gs_settings *settings, uint64_t known_limit);

/* The same, if so many bytes are left. */
gs_cpu_plan gs_plan_cpu_within(const gs_query *query, const gs_settings *settings,
                               uint64_t known_limit, double memory);

/* Its part for an ordered run. */
gs_cpu_plan gs_plan_cpu_windows(gs_workload load);

/* The next segment that an iterator sieves. */
typedef struct {
    uint64_t width; /* below 2^26, or 120 times the root of the height if that is more */
    uint32_t tile_bytes, key_limit;
    uint32_t test_limit; /* if not 0, sieve up to here and test the survivors */
} gs_iterator_plan;

/* `passed` is the width sieved since the last jump, and `ahead` what is likely to follow, or 0. The
 * base primes up to `known_limit` are there already. */
gs_iterator_plan gs_plan_iterator(uint64_t height, uint64_t passed, double ahead,
                                  uint32_t known_limit, const gs_settings *settings);
