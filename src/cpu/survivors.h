/* survivors.h: finishes a tile that only small primes have sieved. */
#ifndef GS_CPU_SURVIVORS_H
#define GS_CPU_SURVIVORS_H

#include "core/intmath.h"

/* Strike the composite members whose bits are clear. Those are as gs_survivor_is_prime() needs. */
void gs_test_survivors(gs_progression members, uint64_t *struck);

#endif
