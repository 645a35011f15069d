/* gap_tally.h: how both engines tally the gaps of a piece. Compiles as C and as CUDA. */
#pragma once

#include <stdint.h>

enum {
    GS_TALLIED_GAPS = 1024 /* sizes, in units of the wheel */
};

typedef struct {
    uint64_t starts[GS_TALLIED_GAPS]; /* of each size's first gap; UINT64_MAX if it is not known */
    uint64_t counts[GS_TALLIED_GAPS];
} gs_gap_tally;
