/* context.h: what a gpusieve_context holds, and the one run call behind every public query. */
#ifndef GS_API_CONTEXT_H
#define GS_API_CONTEXT_H

#include "run/run.h"

struct gpusieve_context {
    gs_settings settings;
    gs_progress progress;
    gs_runner runner;
    gs_error error;
    gpusieve_report report; /* its device is NULL until a run succeeds */
    char device_name[256];
    bool continues_report; /* the next run belongs to the same call as the last */
    gpusieve_gaps gaps;
    gs_buffer gap_sizes;
    gpusieve_machine machine;
    gs_buffer gpus;
    gs_error no_gpu;
};

/* Begin a public call: check its query, and make one of ours that lacks only its reducer. */
gpusieve_status gs_context_select(gpusieve_context *context, const gpusieve_query *query,
                                  gs_query *selected);

#define GS_ALL_PRIMES(from, to) (&(const gpusieve_query){.start = (from), .stop = (to)})

gpusieve_status gs_context_run(gpusieve_context *context, const gs_query *query);

/* Return ERR_ARGUMENT from a public function if a pointer is NULL. */
#define GS_REQUIRE(context, pointer)                                                               \
    do {                                                                                           \
        if (!(context))                                                                            \
            return GPUSIEVE_ERR_ARGUMENT;                                                          \
        if (!(pointer))                                                                            \
            return GS_FAIL(&(context)->error, GPUSIEVE_ERR_ARGUMENT, #pointer " is NULL");         \
    } while (0)

#endif
