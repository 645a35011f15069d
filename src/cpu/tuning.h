/* tuning.h: where one tier of the CPU engine hands over to the next. The planner reads them too. */
#pragma once

enum {
    /* The presieve takes at most this many of the base primes, by the width of its vectors. */
    GS_PRESIEVE_PRIMES_512 = 64,
    GS_PRESIEVE_PRIMES_256 = 56,
    GS_PRESIEVE_PRIMES_128 = 40,

    GS_DENSE_HITS = 32,    /* with fewer, the dense tier's set-up does not pay */
    GS_RARE_HITS = 4,      /* with more, listing them costs more than marking a miss */
    GS_DENSE_HITS_512 = 8, /* both, with AVX-512 */
    GS_BLOCK_HITS = 2,     /* with fewer a block, one first hit a tile outweighs the L1 cache */
    /* A prime that spans a segment in fewer steps strikes all planes at once. */
    GS_ALL_PLANES_HITS = 20,

    /* Keys stop somewhere between these. */
    GS_LEAST_KEY_LIMIT = 1 << 17, /* keyless_hits.h needs 2^16 */
    GS_KEY_LIMIT = 1 << 26,       /* bounds the keys of a step at 32 MiB */
    GS_TABLED_STEP = 1 << 19,     /* with a larger step, a keyless prime needs Euclid's algorithm */

    GS_LARGEST_TILE_BYTES = 64 << 20,
    GS_UNBUCKETED_BYTES = 2 << 20,         /* a bitmap up to this size is marked directly */
    GS_REGION_BYTES = 256 << 10,           /* of a bitmap, for each bucket; stays in the L2 cache */
    GS_BUCKET_HITS = 32 << 10,             /* eight for each cache line of a region */
    GS_BUCKET_STRIDE = GS_BUCKET_HITS + 16 /* an odd number of lines, to spread over the sets */
};
