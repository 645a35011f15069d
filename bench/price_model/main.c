/*
 * main.c: lends refit.py one engine, "cpu" or "gpu", with its real cost model and table of prices.
 * Each line of standard input gets one in reply, which starts with "failed" if it cannot be done:
 *
 *   table              the prices, as NAME=VALUE ...
 *   machine            what the model knows of this machine, likewise
 *   set NAME=VALUE ... changes prices, or the machine that is predicted for
 *   predict JOB        the model's seconds
 *   time SECONDS JOB   the real ones, and the wheel and y that ran; it is cut off after SECONDS
 *
 * Each job has a new context, so it pays for its tables and shares only CUDA's start-up.
 */
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "bench/price_model/request.h"
#include "core/simd.h"
#include "core/threads.h"
#include "cpu/cost.h"
#include "cpu/speed.h"
#include "gpu/prices.h"
#include "run/context.h"

typedef struct {
    const char *name;
    double *value;
} entry;

static const entry CPU_PRICES[] = {
#define PRICE(name, value, unit, meaning) {#name, &gs_cpu_price.name},
#include "cpu/prices.def"
#undef PRICE
    {0}};

static const entry GPU_PRICES[] = {
#define PRICE(name, value, unit, meaning) {#name, &gs_gpu_price.name},
#include "gpu/prices.def"
#undef PRICE
    {0}};

static struct {
    double slowdown, cores, simd, l1_bytes, l2_bytes, shares_cores;
    double multiprocessors, tile_bytes, memory_bytes, clock, memory_speed, bus_speed, doubles;
} machine;

/* The model reads the last four from the machine itself, so they can only be compared. */
static const entry HOST[] = {{"slowdown", &machine.slowdown},
                             {"cores", &machine.cores},
                             {"simd", &machine.simd},
                             {"l1_bytes", &machine.l1_bytes},
                             {"l2_bytes", &machine.l2_bytes},
                             {"shares_cores", &machine.shares_cores},
                             {0}};
static const entry CARD[] = {{"multiprocessors", &machine.multiprocessors},
                             {"tile_bytes", &machine.tile_bytes},
                             {"memory_bytes", &machine.memory_bytes},
                             {"cycles_per_second", &machine.clock},
                             {"memory_bytes_per_second", &machine.memory_speed},
                             {"bus_bytes_per_second", &machine.bus_speed},
                             {"floats_per_double", &machine.doubles},
                             {0}};

static bool is_gpu;
static gpusieve_context *context; /* of the line in hand */

static const char *show(const entry *entries)
{
    for (; entries->name; entries++)
        printf("%s=%.17g ", entries->name, *entries->value);
    return NULL;
}

static const char *open_gpu(void)
{
    return gs_sieves_reach_gpu(&context->sieves, &context->settings, &context->error) == GPUSIEVE_OK
               ? NULL
               : gpusieve_message(context);
}

static const char *describe_card(void)
{
    const char *problem = open_gpu();
    if (problem)
        return problem;
    const gs_gpu_shape *card = &context->sieves.card;
    machine.multiprocessors = card->multiprocessors;
    machine.tile_bytes = card->tile_bytes;
    machine.memory_bytes = (double)card->memory_bytes;
    machine.clock = card->cycles_per_second;
    machine.memory_speed = card->memory_bytes_per_second;
    machine.bus_speed = card->bus_bytes_per_second;
    machine.doubles = card->floats_per_double;
    return show(CARD);
}

static const char *describe_host(void)
{
    machine.slowdown = gs_settled_slowdown();
    const gs_caches alone = gs_caches_for(1);
    machine.cores = gs_usable_cores();
    machine.simd = gs_simd_best();
    machine.l1_bytes = alone.l1_bytes;
    machine.l2_bytes = alone.l2_bytes;
    machine.shares_cores = gs_caches_for(gs_usable_cores()).shared;
    return show(HOST);
}

static double *value_in(const entry *entries, const char *name)
{
    while (entries->name && strcmp(entries->name, name) != 0)
        entries++;
    return entries->value;
}

static const char *set(char *words)
{
    for (char *text; (text = strsep(&words, " ")) != NULL;) {
        const char *name = strsep(&text, "=");
        double *value = value_in(is_gpu ? GPU_PRICES : CPU_PRICES, name);
        value = value ? value : value_in(is_gpu ? CARD : HOST, name);
        if (!value || !text)
            return "there is no such price";
        *value = strtod(text, NULL);
    }
    return NULL;
}

static const char *predict(const gpusieve_job *job)
{
    gs_sieves *sieves = &context->sieves;
    sieves->host_slowdown = machine.slowdown;
    sieves->host_cores = (uint32_t)machine.cores;
    sieves->card = (gs_gpu_shape){.multiprocessors = (uint32_t)machine.multiprocessors,
                                  .tile_bytes = (uint32_t)machine.tile_bytes,
                                  .memory_bytes = (uint64_t)machine.memory_bytes,
                                  .cycles_per_second = machine.clock,
                                  .memory_bytes_per_second = machine.memory_speed,
                                  .bus_bytes_per_second = machine.bus_speed,
                                  .floats_per_double = machine.doubles};
    sieves->forgone_seconds = GS_CUDA_START_SECONDS; /* so that the start-up counts as paid */
    double seconds = 0;
    if (gpusieve_estimate(context, job, &seconds) != GPUSIEVE_OK)
        return gpusieve_message(context);
    printf("%.17g", seconds);
    return NULL;
}

static void interrupt(int signal)
{
    (void)signal;
    gpusieve_interrupt(context); /* NOLINT(bugprone-signal-handler,cert-sig30-c) */
}

static const char *run(const gpusieve_job *job, unsigned most_seconds)
{
    const char *problem = is_gpu ? open_gpu() : NULL;
    if (problem)
        return problem;
    alarm(most_seconds);
    const clock_t began = clock();
    gpusieve_status status = gpusieve_run(context, job, &(const gpusieve_answer *){NULL});
    const double worked = (double)(clock() - began) / CLOCKS_PER_SEC;
    alarm(0);
    if (status != GPUSIEVE_OK)
        return gpusieve_message(context);
    /* One thread's processor time leaves out what other programs took of its core. */
    const gpusieve_report *report = gpusieve_last_run(context);
    const double seconds = report->total_seconds - report->guard_seconds;
    printf("%.9g %" PRIu64 " %" PRIu64,
           !is_gpu && report->threads == 1 ? fmin(seconds, worked) : seconds, report->wide_wheel,
           report->formula_y);
    return NULL;
}

/* Returns NULL, or what went wrong. */
static const char *answer(char *line)
{
    const char *verb = strsep(&line, " ");
    if (strcmp(verb, "table") == 0)
        return show(is_gpu ? GPU_PRICES : CPU_PRICES);
    if (strcmp(verb, "machine") == 0)
        return is_gpu ? describe_card() : describe_host();
    if (strcmp(verb, "set") == 0)
        return set(line);
    const bool is_timed = strcmp(verb, "time") == 0;
    if (!line || (!is_timed && strcmp(verb, "predict") != 0))
        return "there is no such request";
    const unsigned long most_seconds = is_timed ? strtoul(strsep(&line, " "), NULL, 10) : 0;
    request asked;
    const char *problem = read_request(line, context, &asked);
    if (problem)
        return problem;
    return is_timed ? run(&asked.job, (unsigned)most_seconds) : predict(&asked.job);
}

int main(int count, char **words)
{
    is_gpu = count == 2 && strcmp(words[1], "gpu") == 0;
    if (!is_gpu && (count != 2 || strcmp(words[1], "cpu") != 0)) {
        (void)fputs("usage: prices cpu|gpu, as bench/refit.py does\n", stderr);
        return 2;
    }
    (void)signal(SIGALRM, interrupt);
    for (char line[8192]; fgets(line, sizeof line, stdin);) {
        line[strcspn(line, "\n")] = '\0';
        if (gpusieve_create(&context) != GPUSIEVE_OK)
            return 1;
        context->settings.backend = is_gpu ? GPUSIEVE_BACKEND_GPU : GPUSIEVE_BACKEND_CPU;
        const char *problem = answer(line);
        if (problem)
            printf("failed: %s", problem);
        gpusieve_destroy(context);
        if (puts("") < 0 || fflush(stdout) != 0)
            return 1;
    }
    return 0;
}
