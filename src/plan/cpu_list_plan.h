/* cpu_list_plan.h: how the CPU cuts up work that needs the primes in order. */
#ifndef GS_PLAN_CPU_LIST_PLAN_H
#define GS_PLAN_CPU_LIST_PLAN_H

#include "plan/cpu_cost.h"

enum {
    GS_MOST_LIST_WORKERS = 128 /* more would only wait for the one thread that takes the output */
};

/* For an ordered query. */
gs_plan gs_plan_cpu_list(const gs_workload *load);

/* The stretches that an iterator sieves. */
typedef struct {
    uint64_t first_width; /* after a jump */
    uint64_t full_width;  /* on a long walk; at most 2^26, or 240 times the root of the height */
    uint32_t tile_bytes;
} gs_walk_plan;

gs_walk_plan gs_plan_walk(uint64_t height, const gs_settings *settings);

#endif
