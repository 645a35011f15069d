/* engine.h: the CPU engine. */
#ifndef GS_CPU_ENGINE_H
#define GS_CPU_ENGINE_H

#include "cpu/cursor.h"
#include "run/engine.h"

gpusieve_status gs_cpu_engine_create(gs_engine **engine, gs_error *error);

/* Between runs, lend the engine's tables as a sieve for planes. It lasts until the engine's next
 * use. `simd` is the setting. */
gpusieve_status gs_cpu_engine_lend(gs_engine *engine, gpusieve_simd simd, gs_primes primes,
                                   gs_sieve *sieve, gs_error *error);

#endif
