/* cost.h: what the GPU's work costs, from the prices of an H100 and the shape of the card. */
#pragma once

#include "core/stamp.h"
#include "engine/plan.h"
#include "gpu/prices.h"
#include "gpu/shape.h"
#include "query/query.h"
#include "query/wheel.h"

/* One tile among its like. */
typedef struct {
    const gs_gpu_shape *card;
    double bits;
    double root;                /* of its numbers */
    double sieve_limit;         /* below the root, the survivors are tested */
    double abundance;           /* as the selector's, but among the tile's numbers */
    double stamps, stamp_limit; /* for tuplets */
    uint64_t packed_step;       /* the step, if its sparse primes may be packed */
    bool has_queue, proves;
    double members;       /* of a tuplet, for each of which it is sieved */
    double bins;          /* that it is counted in */
    bool one_by_one;      /* each prime is counted by its residue */
    double term_cycles;   /* for each prime, in a real sum */
    bool is_walked;       /* so that its survivors stay */
    double bucketed_rows; /* the tiles that share a pass over the large primes; 0 for no buckets */
} gs_gpu_tile;

/* On one multiprocessor. */
double gs_gpu_tile_seconds(gs_gpu_tile tile);

/* What it leaves. */
double gs_gpu_tile_survivors(gs_gpu_tile tile);

/* The hits in its bucket. */
double gs_gpu_tile_hits(gs_gpu_tile tile);

/* Reading windows for gaps. The far sizes are those of all pieces. */
double gs_gpu_gaps_seconds(double turns, double listed_gaps, double far_sizes, gs_gpu_shape card);

/* Walking the windows of a whole query. `sieve_limit` is 0 for a full sieve. */
double gs_gpu_walk_seconds(const gs_query *query, gs_wheel_size wheel, double sieve_limit,
                           gs_gpu_shape card);

/* Tiles in registers, on one multiprocessor. */
typedef struct {
    double class_seconds, tile_seconds;
    double test_seconds; /* for each bit */
    double survivors;    /* of a tile */
} gs_gpu_register_cost;

gs_gpu_register_cost gs_gpu_register_cost_of(const gs_query *query, gs_wheel_size wheel,
                                             gs_stamps stamps, double sift_limit,
                                             gs_gpu_shape card);

/* Listing a whole query's numbers, and bringing so many bytes to the host. */
double gs_gpu_list_seconds(const gs_query *query, double bytes, gs_gpu_shape card);

/* For gs_gpu_tile. */
double gs_gpu_term_cycles(const gs_query *query, gs_gpu_shape card);

/* The host's part of a count in bins or classes, if a piece has so many tasks. */
double gs_gpu_bins_seconds(const gs_query *query, double tasks);

/* The tables, and the launches of so many tasks with a queue. */
double gs_gpu_queue_seconds(const gs_query *query, double tasks);

/* The host's proofs of the ends of listed gaps. */
double gs_gpu_end_proof_seconds(const gs_plan *plan, const gs_query *query);

/* What the calling thread needs for the tuplets of a run that collects. */
double gs_gpu_collecting_seconds(const gs_query *query);

/* What a run pays once, with base primes up to `limit`, of which those to `found` are there. */
double gs_gpu_setup_seconds(double limit, double found, double classes, gs_gpu_shape card);
