/* sieves.h: the engines and tables that are kept from run to run, and the choice among them. */
#pragma once

#include "cpu/base_primes.h"
#include "cpu/formula/engine.h"
#include "gpu/engine.h"
#include "run/notice.h"

/* Starting and stopping CUDA in a process. It varies by host; docs/performance.md has the range. */
static const double GS_CUDA_START_SECONDS = 0.2;

/* The count by formula that was planned last. */
typedef struct {
    gs_settings settings;
    gs_formula_run run;
    bool is_on_gpu;
    bool has_tables; /* a run of the sieve ends that */
    gs_cpu_formula *cpu;
} gs_counter;

typedef struct gs_sieves gs_sieves;

/* All zeros has not run yet. */
struct gs_sieves {
    gs_base_primes base;
    gs_wheel wheel;
    gs_stamp_set stamps;
    gs_engine *cpu, *gpu; /* NULL until needed */
    gs_counter counter;
    gs_sieves *checkers[GS_GPU_WORKERS]; /* for spot checks; NULL until needed */

    bool prefers_gpu;       /* `auto` takes the CPU only if the GPU fails */
    uint32_t gpu_device;    /* what `gpu` and the rest speak of */
    gs_gpu_shape card;      /* as it was when it was last reached; zeros before that */
    bool gpu_unusable;      /* so that `auto` does not knock again */
    gs_notice notice;       /* why `auto` had to do without a card that is there */
    double forgone_seconds; /* that an open GPU would have saved */

    /* 0, unless the estimates are to be for another host than this. */
    double host_slowdown;
    uint32_t host_cores;
};

/* What some work should take on each engine. The GPU's start-up is left out. */
typedef struct {
    double cpu, gpu;
} gs_seconds;

/* From the cost model's seconds to those of this host. */
double gs_host_seconds(const gs_sieves *sieves, double seconds, uint32_t workers);

/* The card that the estimates are for. */
gs_gpu_shape gs_likely_card(const gs_sieves *sieves, const gs_settings *settings);

/* The GPU's are left infinite if they cannot matter. */
gs_seconds gs_sieve_seconds(const gs_sieves *sieves, const gs_query *query,
                            const gs_settings *settings);

/* Whether the settings would take the GPU, opening it if need be; and how long the work then takes.
 */
bool gs_gpu_wins(const gs_sieves *sieves, const gs_settings *settings, gs_seconds seconds);
double gs_least_seconds(const gs_sieves *sieves, const gs_settings *settings, gs_seconds seconds);

/* The same estimates, but where they would open the GPU, from a closer look at the host's speed. */
gs_seconds gs_settled_seconds(const gs_sieves *sieves, const gs_settings *settings,
                              gs_seconds seconds);

/* Begin a run with these settings. */
void gs_sieves_adopt(gs_sieves *sieves, const gs_settings *settings);

/* Open the GPU if it is not open, and measure its memory. */
gpusieve_status gs_sieves_reach_gpu(gs_sieves *sieves, const gs_settings *settings,
                                    gs_error *error);

/* Under `auto`, find out what card there is, if that is not known yet and it would get work of
 * these seconds. Returns whether the estimates may now differ. */
bool gs_sieves_look_for_gpu(gs_sieves *sieves, const gs_settings *settings, gs_seconds seconds);

/* The GPU has failed before any work. Under `auto` the CPU takes over, and this gives OK. */
gpusieve_status gs_sieves_forgive_gpu(gs_sieves *sieves, const gs_settings *settings,
                                      gpusieve_status status, const gs_error *why, gs_error *error);

/* Choose the engine, plan the run for it, and prepare it. settings->threads is not 0. The plan's
 * seconds are those of this machine. */
gpusieve_status gs_sieves_prepare(gs_sieves *sieves, gs_run *run, gs_engine **engine,
                                  gs_error *error);

/* After a failure, what the GPU keeps can no longer be trusted. */
void gs_sieves_close_gpu(gs_sieves *sieves);

void gs_sieves_free(gs_sieves *sieves);
