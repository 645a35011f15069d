/*
 * engine.h: what the run loop asks of the CPU and the GPU alike.
 *
 * An engine's calls block. Overlap comes from workers: each is a host thread with its own buffers,
 * and takes one task at a time.
 */
#ifndef GS_RUN_ENGINE_H
#define GS_RUN_ENGINE_H

#include "plan/base_primes.h"
#include "plan/plan.h"

/* What stays the same through one run. */
typedef struct {
    const gs_query *query;
    const gs_settings *settings;
    const gs_wheel *wheel;
    gs_plan plan;
} gs_job;

/* Invariant: piece.lo is at least GS_SIEVE_FLOOR and above every prime in `primes`. No prime can
 * strike itself, so a struck number is always composite. */
typedef struct {
    gs_piece piece;
    uint32_t first_class, class_count; /* a run of wheel->classes */
    gs_primes primes;                  /* up to the root of piece.hi, or GS_SIEVE_FLOOR if more */
} gs_task;

typedef struct gs_engine gs_engine;

struct gs_engine {
    /* Get ready for job->plan.workers workers, none of which is running yet. */
    gpusieve_status (*prepare)(gs_engine *engine, const gs_job *job, gs_error *error);
    /* Sieve a task into `result`, which the reducer has begun. Workers call this side by side. */
    gpusieve_status (*sieve)(gs_engine *engine, uint32_t worker, const gs_job *job,
                             const gs_task *task, gs_result *result, gs_error *error);
    /* After a run: set the report's backend and device, and the times that only it can know. */
    void (*describe)(const gs_engine *engine, gpusieve_report *report);
    void (*destroy)(gs_engine *engine);
};

#endif
