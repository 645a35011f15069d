/*
 * kernels.h: the kernels as C sees them.
 *
 * A launcher queues its kernel and checks the launch. Success means "queued": a fault in the kernel
 * shows when the stream is waited for. Pointers are device pointers unless said otherwise.
 */
#pragma once

#include <cuda_runtime_api.h>
#include <stdbool.h>

#include "core/classes.h"
#include "core/form.h"
#include "core/gap_tally.h"
#include "core/gap_walk.h"
#include "core/limbs.h"
#include "core/primes.h"
#include "core/stamp.h"
#include "kernels/layout.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    GS_MOST_TICKETS = 320,
    GS_NO_SHARE = UINT8_MAX,
    GS_ROW_GROUPS = 64,
    GS_MOST_MEMBERS = 32,
    GS_TESTERS_PER_MULTIPROCESSOR = 1024,
    GS_QUEUE_BLOCK = 128,
    GS_MOST_LISTED_MEMBERS = 6,
    GS_QUAD = 4,                   /* primes that a thread works on at once */
    GS_CHUNK_PRIMES = 32 * GS_QUAD /* and a warp */
};

/* The base primes past 2^32, in blocks as in gs_large_primes. A key is -2^96 / step (mod p). */
typedef struct {
    const uint32_t *lows;
    const uint64_t *keys;
    uint32_t blocks, starts[GS_MOST_LARGE_BLOCKS + 1];
} gs_large_table;

/* The first base primes again, for packed.cuh. A word has 1 / p modulo the step, and in its low
 * bits the distance from the first prime of its group. */
typedef struct {
    uint32_t *words, *firsts;
    uint32_t count; /* whole groups */
} gs_packed_primes;

/* What one warp strikes at a time: whole quads of dense primes, at most GS_WARP, and a share of the
 * sparse primes and of the bucket. */
typedef struct __attribute__((aligned(4))) {
    uint16_t first;
    uint8_t count, share;
} gs_ticket;

/* The tiles of one launch: `rows` tiles after each other in each of `class_count` classes. */
typedef struct {
    gs_turns turns;
    const uint64_t *classes;
    uint32_t class_count, rows;
    uint32_t bits, words; /* of one tile */

    /* A tile is marked once for each member of a tuplet, which has stamps for the smallest primes.
     */
    uint32_t partners;
    gs_form forms[GS_MOST_MEMBERS];
    gs_stamps stamps;

    const uint32_t *primes, *keys;
    gs_packed_primes packed; /* none unless they suit every tile */
    size_t key_stride;       /* from one table of keys to the next */
    uint32_t extra_limbs;    /* that the keys are for */
    bool skips_primes;       /* some above GS_STAMP_LIMIT divide the step; their keys are 0 */

    gs_ticket tickets[GS_MOST_TICKETS]; /* by their dense primes */
    uint32_t ticket_count, shares;
    uint32_t sparse_from; /* the first prime in no ticket */
    uint32_t bank_limit;  /* gs_bank_limit() */

    /* The early break: a tile in row r needs only group_primes[r / group_rows] primes. */
    uint32_t group_rows;
    uint32_t group_primes[GS_ROW_GROUPS];
    bool tests_survivors; /* the primes do not reach the root */
    bool proves;

    /* If not NULL, the hits of the primes past the bands' and up to prime_count: a bucket for each
     * tile, class by class. A count above the capacity means that the bucket overflowed. */
    uint32_t *buckets, *bucket_counts;
    uint32_t bucket_capacity; /* whole quads */
    uint32_t prime_count;

    /* If not NULL, the words of one tile are copied here once it is sieved. */
    uint32_t *copy;
    uint32_t copied_class, copied_row;

    gs_large_table large; /* their hits are in the buckets too */
} gs_tiles;

typedef struct {
    uint32_t blocks, threads; /* any number of blocks, of any whole number of warps */
    cudaStream_t stream;
    uint32_t layers; /* the grid's second dimension */
} gs_launch;

/* Let the kernels have all the shared memory that the current device offers a block, and tell how
 * much of it a tile can use. */
cudaError_t gs_kernels_open(uint32_t shared_bytes, uint32_t *tile_bytes);

/* Copy the first `count` primes to constant memory. Every context writes the same
 * values, so none can disturb another. */
cudaError_t gs_set_constant_primes(const uint32_t *primes, uint32_t count, cudaStream_t stream);

/* The keys of so many primes, for this step and so many extra limbs; and those of a whole table. */
cudaError_t gs_launch_keys(const uint32_t *primes, uint32_t *keys, uint32_t count, uint64_t step,
                           uint32_t extra_limbs, cudaStream_t stream);
cudaError_t gs_launch_large_keys(const gs_large_table *large, uint64_t *keys, uint64_t step,
                                 cudaStream_t stream);

/* Pack the primes from this index on. The step is twice an odd number. */
cudaError_t gs_launch_packing(const uint32_t *primes, gs_packed_primes packed, uint32_t from,
                              uint32_t step, cudaStream_t stream);

typedef struct {
    const uint32_t *chunk_starts;        /* chunks + 1 indexes of primes, multiples of GS_QUAD */
    uint32_t chunks;                     /* at most 65535 */
    uint32_t blocks;                     /* that share a multiprocessor: 1 or 2 */
    uint32_t large_chunk;                /* primes in a chunk of the first large block */
    uint32_t slots;                      /* hits a staging buffer: whole quads */
    uint32_t over_bits, over_bits_shift; /* x / bits = x * over_bits >> 32 + shift, for x < 2^31 */
} gs_scatter;

/* Fill the tiles' buckets. Needs (rows + GS_WARP) * bits < 2^31. */
cudaError_t gs_launch_scatter(const gs_tiles *tiles, const gs_scatter *scatter,
                              cudaStream_t stream);

typedef struct {
    const uint64_t *cuts; /* bin i + 1 starts at cuts[i] */
    size_t cut_count;
    uint32_t classes; /* at least 1 */
    uint64_t *counts; /* for each bin, one for each class */
} gs_counting;

/* Add what the tiles select to the counts. */
cudaError_t gs_launch_count(const gs_tiles *tiles, gs_launch launch, gs_counting counting);

/* Add it to a sum. */
cudaError_t gs_launch_sum(const gs_tiles *tiles, gs_launch launch, gs_partial_sum *sum);

/* Add 1/p or ln p for each member. */
cudaError_t gs_launch_real_sum(const gs_tiles *tiles, gs_launch launch, bool is_log,
                               gs_partial_sum *sum);

/* A window in device memory: for each of up to 8 classes, a plane whose word w holds the numbers
 * from 31 w on, set where struck. */
typedef struct {
    uint32_t *words;
    uint32_t plane_words;
    uint64_t base, step, classes[8];
    uint32_t from[8], to[8]; /* the numbers of each class in the window's range; `from` is 0 or 1 */
} gs_device_planes;

/* Sieve the tiles into the planes. Their bits are a multiple of GS_STRAIGHT_ROW. */
cudaError_t gs_launch_fill(const gs_tiles *tiles, gs_launch launch, const gs_device_planes *planes);

/* counts[s] = the primes in segment s. */
cudaError_t gs_launch_count_segments(const gs_device_planes *planes, uint32_t segments,
                                     uint32_t *counts, cudaStream_t stream);

/* The primes of some segments, and where they go. */
typedef struct {
    uint32_t first_segment, segments;
    const uint32_t *ranks; /* for each segment of the window, the primes before it */
    uint32_t most_primes;  /* later ones are not written */
    uint32_t digits;       /* 0 for binary values; otherwise lines of this many digits */
    bool narrow;           /* the values are uint32_t, not uint64_t */
    void *output;

    /* A line is this text, and then the digits of its number's low bits less `floor`. */
    char prefix[24];
    uint32_t prefix_digits;
    uint64_t floor;

    /* If not 0, a line has so many members instead, and `digits` is all of it but the newline. Bit
     * c of `class_patterns` tells which forms class c has. */
    uint32_t members, class_patterns;
    gs_form forms[2][GS_MOST_LISTED_MEMBERS];
    uint8_t member_digits[GS_MOST_LISTED_MEMBERS];
} gs_listing;

cudaError_t gs_launch_list(const gs_device_planes *planes, const gs_listing *listing,
                           cudaStream_t stream);

/* A search for the gaps in some segments of a window. Sizes are in units, and a step has fewer than
 * 256. A row is one word of each plane for each lane of a warp. */
typedef struct {
    uint32_t first_segment, rows;
    uint32_t shares, share_rows; /* one for each warp, in whole blocks of a segment's size */
    uint64_t unit;
    uint32_t step_units;
    uint32_t class_units[2]; /* a byte for each class: how far it is from the first */
    uint32_t rare_from;      /* a smaller gap is not the first of its size */
    uint32_t listed_from; /* a smaller gap is not listed, but tallied if there is a place for it */
    uint32_t far_sizes;   /* that follow the first GS_TALLIED_GAPS */

    uint64_t *counts, *starts;         /* by size; they start as 0 and UINT64_MAX */
    uint64_t *far_counts, *far_starts; /* likewise */
    uint64_t *ends;                    /* each share's lowest and highest prime; they start as 0 */
    uint64_t *listed;                  /* a start and a size each, in no order */
    uint32_t *listed_count;            /* starts as 0, and may end above the room */
    uint32_t listed_room;
} gs_gap_search;

cudaError_t gs_launch_gaps(const gs_device_planes *planes, const gs_gap_search *search,
                           cudaStream_t stream);

/* A list in no order. Its count starts as 0, and may end above the room. */
typedef struct {
    uint64_t *places;
    uint32_t *count, room;
} gs_places;

typedef struct {
    gs_gap_walk walk;
    uint64_t from, share;           /* a thread walks one share */
    uint32_t shares, hole_breakers; /* threads */
    uint32_t *taken_holes;          /* starts as 0 */
    gs_places suspects, holes;      /* partly sieved planes have NULL for the places of holes */
} gs_device_walk;

cudaError_t gs_launch_walk(const gs_device_walk *device, cudaStream_t stream);

/* Append the low 64 bits of the tiles' survivors. */
cudaError_t gs_launch_queue(const gs_tiles *tiles, gs_launch launch, gs_places survivors);

/* The same for tiles in registers: `stretches` parts of each class, which a warp takes one by one.
 */
typedef struct {
    gs_turns turns;
    const gs_class_digits *digits;
    uint32_t first_class, class_count; /* with the stretches, fewer than 2^32 */
    uint32_t stretches, stretch_bits;
    gs_stamps stamps;                             /* at most GS_WARP */
    uint32_t stage_starts[GS_SIFTING_STAGES + 1]; /* of the sifters */
    gs_places survivors;
    uint32_t *copy; /* if not NULL, gets the first GS_WARP words of one stretch, set where clear */
    uint32_t copied_stretch;
} gs_register_tiles;

cudaError_t gs_launch_register_tiles(const gs_register_tiles *tiles, gs_launch launch);

/* What the numbers of a queue stand for. */
typedef struct {
    uint64_t high; /* their other bits */
    gs_form forms[GS_MOST_MEMBERS];
    uint32_t partners;
    bool proves;
} gs_queued_tuplets;

/* Append those that pass one member's base-2 test; or past the last member, all other tests. */
cudaError_t gs_launch_queue_test(const gs_queued_tuplets *tuplets, gs_launch launch,
                                 uint32_t member, gs_places from, gs_places to);

/* As the launchers for tiles do. */
cudaError_t gs_launch_queue_count(gs_places queue, gs_launch launch, gs_counting counting);
cudaError_t gs_launch_queue_sum(const gs_queued_tuplets *tuplets, gs_places queue, gs_launch launch,
                                gs_partial_sum *sum);
cudaError_t gs_launch_queue_real_sum(const gs_queued_tuplets *tuplets, gs_places queue,
                                     gs_launch launch, bool is_log, gs_partial_sum *sum);

#ifdef __cplusplus
}
#endif
