/* tuning.h: where one tier of the CPU engine hands over to the next. The planner reads them too. */
#ifndef GS_CPU_TUNING_H
#define GS_CPU_TUNING_H

enum {
    /* The presieve takes at most this many of the base primes, by the width of its vectors. */
    GS_PRESIEVE_PRIMES_512 = 64,
    GS_PRESIEVE_PRIMES_256 = 56,
    GS_PRESIEVE_PRIMES_128 = 40,

    GS_DENSE_HITS = 64,  /* with fewer, the dense tier's set-up does not pay */
    GS_RARE_HITS = 4,    /* with more, listing them costs more than marking a miss */
    GS_BLOCK_HITS = 2,   /* with fewer a block, one first hit a tile outweighs the L1 cache */
    GS_KEYLESS_SPAN = 2, /* in a stretch under this many times as wide, a prime needs no key */

    GS_KEY_LIMIT = 1 << 26 /* bounds the keys of a step at 32 MiB */
};

#endif
