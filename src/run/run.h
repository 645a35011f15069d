/* run.h: answers a query, on the engine that suits it. */
#ifndef GS_RUN_RUN_H
#define GS_RUN_RUN_H

#include "run/crew.h"

/* What is kept from run to run. All zeros is a runner that has not run yet. */
typedef struct {
    gs_base_primes base;
    gs_wheel wheel;
    gs_engine *cpu, *gpu; /* NULL until needed */
    uint32_t gpu_device;  /* what `gpu` and `gpu_unusable` speak of */
    bool gpu_unusable;    /* so that `auto` does not knock again */
} gs_runner;

/* settings->threads is not 0. *report is written only if the status is OK or FULL. */
gpusieve_status gs_run(gs_runner *runner, const gs_query *query, const gs_settings *settings,
                       gs_progress progress, gpusieve_report *report, gs_error *error);

void gs_runner_free(gs_runner *runner);

#endif
