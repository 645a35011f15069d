/* targets.h: the one tile sieve (tile.h), as compiled for each instruction set. */
#ifndef GS_CPU_TARGETS_H
#define GS_CPU_TARGETS_H

#include "cpu/cursor.h"

#ifdef __x86_64__
#define GS_X86 1
#else
#define GS_X86 0
#endif

/* Sieve `members`, of which there is at least one, into the words of a gs_bitmap. */
typedef void gs_tile_sieve(const gs_sieve *sieve, gs_progression members, uint64_t *words);

gs_tile_sieve gs_sieve_tile_portable;
#if GS_X86
gs_tile_sieve gs_sieve_tile_avx2, gs_sieve_tile_avx512;
#endif

#endif
