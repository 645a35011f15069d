#include "cpu/engine.h"

#include <stdlib.h>
#include <string.h>

#include "core/first_hit.h"
#include "cpu/simd.h"

static gpusieve_status prepare(gs_engine *engine, const gs_job *job, gs_error *error)
{
    (void)engine, (void)job, (void)error;
    return GPUSIEVE_OK;
}

static gpusieve_status sieve(gs_engine *engine, uint32_t worker, const gs_job *job,
                             const gs_task *task, gs_result *result, gs_error *error)
{
    (void)engine, (void)worker;
    uint32_t step = job->wheel->size.modulus;
    for (uint32_t c = 0; c < task->class_count; c++) {
        gs_progression members = gs_class_members(task->piece.lo, task->piece.hi, step,
                                                  job->wheel->classes[task->first_class + c]);
        uint64_t *struck = calloc(members.length / 64 + 1, sizeof *struck);
        if (!struck)
            return GS_OUT_OF_MEMORY(error, "a tile");
        for (size_t i = 1; i < task->primes.count; i++) {
            uint32_t p = task->primes.values[i], key = gs_hit_key(p, step);
            for (uint64_t b = gs_first_hit(members.first, p, key); key && b < members.length;
                 b += p)
                struck[b / 64] |= 1ULL << b % 64;
        }
        if (members.length)
            job->query->reducer->add_tile(job->query, &(gs_tile){members, struck}, result);
        free(struck);
    }
    return GPUSIEVE_OK;
}

static void describe(const gs_engine *engine, gpusieve_report *report)
{
    (void)engine;
    report->backend = GPUSIEVE_BACKEND_CPU;
    report->device = gs_simd_name(gs_simd_best());
}

static void destroy(gs_engine *engine)
{
    free(engine);
}

gpusieve_status gs_cpu_engine_create(gs_engine **engine, gs_error *error)
{
    *engine = malloc(sizeof **engine);
    if (!*engine)
        return GS_OUT_OF_MEMORY(error, "the CPU engine");
    **engine = (gs_engine){prepare, sieve, describe, destroy};
    return GPUSIEVE_OK;
}
