/* engine.h: the CPU engine. */
#ifndef GS_CPU_ENGINE_H
#define GS_CPU_ENGINE_H

#include "run/engine.h"

gpusieve_status gs_cpu_engine_create(gs_engine **engine, gs_error *error);

#endif
