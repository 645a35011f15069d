/* crew.h: runs a job's tasks on its workers, and merges their results in order. */
#ifndef GS_RUN_CREW_H
#define GS_RUN_CREW_H

#include "run/dealer.h"

typedef struct {
    gpusieve_progress_fn call; /* may be NULL */
    void *user;
} gs_progress;

/* Work until the dealer is done or something fails; no thread outlives the call. Merging and
 * progress run on the calling thread, and so does a CPU plan's only worker. Counts finished pieces
 * in *pieces. */
gpusieve_status gs_crew_run(gs_engine *engine, gs_dealer *dealer, gs_progress progress,
                            uint64_t *pieces, gs_error *error);

#endif
