/* simd.h: which vector instructions this processor has. */
#ifndef GS_CPU_SIMD_H
#define GS_CPU_SIMD_H

#include "api/gpusieve.h"

/* The widest set that works here; never GPUSIEVE_SIMD_BEST. */
gpusieve_simd gs_simd_best(void);

/* "portable C", "AVX2" or "AVX-512". */
const char *gs_simd_name(gpusieve_simd simd);

#endif
