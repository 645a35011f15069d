/* stamps.h: makes the tables of core/stamp.h, for an engine's layout of the bits. */
#pragma once

#include "core/buffer.h"
#include "core/stamp.h"
#include "query/selector.h"

enum {
    GS_MOST_SIFTED_PRIME = 1600,
    GS_MOST_SIFTER_WORDS = 7000 /* that sifters up to there add */
};

/* Stamps are found by the distance from the start of the run's first turn, in 64 bits. */
static const uint64_t GS_WIDEST_STAMPED_RUN = UINT64_MAX - (UINT64_C(1) << 53);

typedef enum {
    GS_NO_STAMPS,
    GS_BYTE_STAMPS,  /* bit j of entry t is number 8 t + j */
    GS_WORD_STAMPS,  /* likewise with 32 */
    GS_SKEWED_STAMPS /* as kernels/layout.h; these cannot hold the prime 31 */
} gs_stamp_kind;

/* What a plan asks for. There is at least one stamp, and they end at the first of these limits. */
typedef struct {
    gs_stamp_kind kind;
    uint32_t limit, most_stamps, most_words;
    uint32_t most_modulus; /* primes share a stamp up to this product */
    uint32_t overrun;      /* entries that may be read past a table's period */
    uint32_t sift_limit;   /* the further primes up to here get sifters */
} gs_stamp_order;

/* All but the tables themselves, which are left NULL. */
gs_stamps gs_stamps_measure(gs_stamp_order order, uint64_t step);

/* All zeros has none yet. */
typedef struct {
    gs_stamps of_pattern[GPUSIEVE_MOST_PATTERNS];
    gs_buffer memory; /* pattern after pattern */
} gs_stamp_set;

/* For classes of this step, and numbers from `base` to less than 2^64 above it. */
gpusieve_status gs_stamp_set_build(gs_stamp_set *set, const gs_selector *selector,
                                   gs_stamp_order order, uint64_t step, gs_u128 base,
                                   gs_error *error);
