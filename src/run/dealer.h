/* dealer.h: cuts a job into tasks, in ascending order. */
#ifndef GS_RUN_DEALER_H
#define GS_RUN_DEALER_H

#include "run/engine.h"

typedef struct {
    const gs_job *job;
    gs_base_primes *base;
    uint64_t head_end; /* numbers up to here are read from the base primes */
    uint64_t next;     /* the first number of the next piece */
    gs_task task;      /* the last one dealt */
    bool piece_open;   /* its piece has classes left */
    bool done;         /* no task is left */
    double base_prime_seconds;
} gs_dealer;

/* Also reserves room for all the base primes of the job. */
gpusieve_status gs_dealer_start(gs_dealer *dealer, const gs_job *job, gs_base_primes *base,
                                gs_error *error);

/* The next task, with its base primes ready. Not to be called once dealer->done.
 *
 * A range that starts among its own sieving primes begins with a "head": a task with no classes,
 * whose task->primes reach piece.hi and are the answer. */
gpusieve_status gs_dealer_next(gs_dealer *dealer, gs_task *task, gs_error *error);

#endif
