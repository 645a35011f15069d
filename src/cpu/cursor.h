/*
 * cursor.h: sieve an arithmetic progression, tile after tile.
 *
 * Bit i stands for first + step * i, so a prime strikes every p-th bit and its first hit is all
 * there is to know. First hits are so cheap in vectors that they are found afresh for each block:
 * a cursor keeps nothing for each prime, and any number of cursors can share one set of tables.
 */
#pragma once

#include "cpu/keys.h"
#include "cpu/patterns.h"
#include "cpu/split.h"
#include "cpu/tuplet.h"
#include "query/query.h"

/* What a worker's cursors of one step need. They write only to the buckets. */
typedef struct {
    gpusieve_simd simd;     /* one that this processor has; not GPUSIEVE_SIMD_BEST */
    uint32_t block_bytes;   /* what stays in the L1 cache; from 1 KiB to 1 MiB */
    uint32_t section_bytes; /* and in the L2 cache; at least 1 KiB */
    const gs_patterns *patterns;
    const gs_keys *keys;   /* by key table; reach the last prime, or what keyless_hits.h needs */
    gs_primes primes;      /* reach GS_SIEVE_FLOOR */
    uint32_t *bucket_room; /* gs_bucket_bytes() for a tile; NULL is slower in a large one */
    gs_tuplet tuplet;      /* that each bit stands for */
    const gs_large_primes *large; /* NULL, or follow `primes` */
    uint32_t ways; /* above 1, tiles of lone primes are split, and the keys are for their planes */
    bool looks_first; /* at the bits of a section; see gs_caches */
} gs_sieve;

/* The pass of the sieve's primes that have no keys. */
gs_pass gs_keyless_pass(const gs_sieve *sieve, gs_progression numbers, uint64_t *words);

/* The stride for planes of up to so many bits. */
size_t gs_planes_stride(uint64_t bits);

/* The room for the buckets of a bitmap of this size; 0 if it needs none. */
size_t gs_bucket_bytes(size_t bitmap_bytes);

/* Aligned room for one tile, with the slack that the tiers write past its end. All zeros is none.
 */
typedef struct {
    uint64_t *words;
    uint32_t bytes;
    gs_buffer memory;
} gs_bitmap;

/* Make `bitmap` hold tiles of `bytes`: a multiple of 8, at least 2^10. A cursor takes up to 2^26.
 * The contents are lost. */
gpusieve_status gs_bitmap_resize(gs_bitmap *bitmap, uint32_t bytes, gs_error *error);

void gs_bitmap_free(gs_bitmap *bitmap);

typedef struct {
    const gs_sieve *sieve;
    const gs_bitmap *bitmap;
    gs_progression rest;
    gs_progression held; /* what the planes of a split tile stand for */
    uint32_t way, plane; /* the next of them */
} gs_cursor;

/* `numbers` have the keys' step and no factor in common with it, and are above every prime of the
 * sieve. Their bits are struck where one of those primes divides any member of their tuplet. A
 * prime may start as late as its square, so none may be missing below the largest. */
gs_cursor gs_cursor_start(const gs_sieve *sieve, const gs_bitmap *bitmap, gs_progression numbers);

/* Sieve the next tile into the bitmap; false if none is left. All but the last tile are full. A
 * split one needs GS_LEAST_SPLIT_BYTES, and comes a plane at a time. */
bool gs_cursor_next(gs_cursor *cursor, gs_tile *tile);
