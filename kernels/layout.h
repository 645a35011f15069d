/*
 * layout.h: where a tile's bits live in shared memory. Compiles as C and as CUDA.
 *
 * Index b of a tile is bit b % 31 (its "column") of word b / 31 - b % 31 + 30. Put the other way,
 * bit j of word w is index 31 (w - 30) + 32 j. Two facts follow for an odd prime p:
 *
 *   - The word is -b + 30 modulo 32, so 32 successive hits of p fall in 32 different banks.
 *   - 31 hits further on, the column is the same and the word is p higher.
 *
 * So a warp strikes a prime with no bank conflict and no arithmetic but one addition a mark. The
 * price is one bit in 32, and some cells in the first and last 30 words that stand for no number.
 */
#pragma once

#include "core/intmath.h"

enum {
    GS_WARP = 32,
    GS_WORD_BITS = 31,
    GS_SKEW = GS_WORD_BITS - 1, /* words that the slant of the columns adds */
    GS_STAMP_LIMIT = 54,        /* primes below this are stamped as patterns */
    GS_CONSTANT_LIMIT = 65536,  /* primes below this are in constant memory */
    GS_CONSTANT_PRIMES = 6542,
    GS_STAMP_PRIMES = 16
};

/* A window's planes are stored straight, 31 numbers a word. A thread reads one word of each plane,
 * and a block reads one segment. */
enum {
    GS_SEGMENT_WORDS = 256,
    GS_SEGMENT_TURNS = GS_SEGMENT_WORDS * GS_WORD_BITS, /* of the wheel */
    GS_STRAIGHT_ROW = GS_WARP * GS_WORD_BITS            /* numbers that a warp stores at once */
};

/* May wrap, for a cell that stands for no number. */
GS_INLINE uint32_t gs_index_at(uint32_t word, uint32_t column)
{
    return GS_WORD_BITS * (word - GS_SKEW) + 32 * column;
}

/* The words of a tile of `bits` numbers: whole rows of the banks. */
GS_INLINE uint32_t gs_tile_words(uint32_t bits)
{
    return ((bits + GS_WORD_BITS - 1) / GS_WORD_BITS + GS_SKEW + GS_WARP - 1) / GS_WARP * GS_WARP;
}

/* One more row follows the tile, as a sink for marks that fall past its end. */
GS_INLINE uint32_t gs_tile_bytes(uint32_t bits)
{
    return 4 * (gs_tile_words(bits) + GS_WARP);
}

/* The most numbers that fit in `bytes`, which is at least 1 KiB or a gs_tile_bytes(). */
GS_INLINE uint32_t gs_tile_bits(uint32_t bytes)
{
    return ((bytes / 4 / GS_WARP - 1) * GS_WARP - GS_SKEW) * GS_WORD_BITS;
}

/* Primes up to this get a warp each. Above it, they have too few rounds to repay the set-up. */
GS_INLINE uint32_t gs_dense_limit(uint32_t words)
{
    return (uint32_t)gs_min(words * 3 / 5, GS_CONSTANT_LIMIT);
}

/* Sparse primes below this strike bank by bank, which takes 32 rounds however few their hits. */
GS_INLINE uint32_t gs_bank_limit(uint32_t bits)
{
    return bits / 21;
}

/* The primes that the positions of packed.cuh allow. */
enum {
    GS_PACKED_GROUP = 32, /* of primes that are stored as distances from their first */
    GS_PACKED_PRIMES = 1000000,
    GS_LAST_PACKED_PRIME = 15485863
};

/* And the numbers that its floats allow. A word has no room for a larger step. */
GS_INLINE uint64_t gs_packing_reach(uint64_t step, uint32_t least_prime)
{
    return step <= 510510 ? step * least_prime << 18 : 0;
}

/* Primes above this go through buckets, where the piece is long enough for that to pay. */
GS_INLINE uint32_t gs_sparse_limit(uint32_t bits)
{
    return (uint32_t)gs_max(bits + bits / 2, GS_CONSTANT_LIMIT);
}

/* The shared memory of a block that scatters: its staging buffers, and three words for each. */
GS_INLINE uint32_t gs_staging_bytes(uint32_t rows, uint32_t slots)
{
    return 4 * (rows * (slots + 3) + GS_WARP);
}

enum {
    GS_FEWEST_STAGING_SLOTS = 48
};

/* The most rows that a block can scatter to, if so many blocks share a multiprocessor whose largest
 * tile is this. Two are quicker, as one sorts while the other writes. */
GS_INLINE uint32_t gs_most_staged_rows(uint32_t blocks, uint32_t device_tile_bytes)
{
    return device_tile_bytes / blocks / 4 / (GS_FEWEST_STAGING_SLOTS + 4);
}

/* The most hits that each of `rows` buffers can then hold. */
GS_INLINE uint32_t gs_staging_slots(uint32_t rows, uint32_t blocks, uint32_t device_tile_bytes)
{
    uint32_t words = (device_tile_bytes / blocks - 1024) / 4 - GS_WARP;
    return (words / rows - 3) & ~3U;
}

/* A tile in registers is straight: a lane holds every 32nd word, of 32 numbers. */
enum {
    GS_HELD_WORDS = 8,
    GS_HELD_BITS = 32 * GS_WARP * GS_HELD_WORDS,
    GS_SIFTING_STAGES = 2,
    GS_FIRST_SIFTERS = 32
};

/* The queues of a block that sifts. */
GS_INLINE uint32_t gs_sifting_bytes(uint32_t threads)
{
    return 2 * GS_SIFTING_STAGES * 8 * threads;
}
