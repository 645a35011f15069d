/* cost.h: what sieving costs on the CPU, in nanoseconds. */
#pragma once

#include "cpu/caches.h"
#include "cpu/prices.h"
#include "engine/plan.h"

/* What a plan's price depends on, beside the plan itself. */
typedef struct {
    const gs_query *query;
    const gs_settings *settings;
    gs_wheel_size wheel;
    bool has_windows;
    uint32_t ways, planes; /* of a split tile; both 1 for a whole one */
    uint32_t workers;
    gs_caches caches;
    double slowdown;
    double width;
    double members;       /* of a tuplet; 1 for primes */
    double log_height;    /* of a typical number of the range */
    double test_dearness; /* for each factor of e, beside a test of 64 bits */
    double root;          /* sieving stops here, for a typical number of the range */
    double last_root;     /* and for its end */
    bool tests;           /* it stops short of the true root */
    double test_ns;       /* for each bit, if so */
    double known_limit;   /* the base primes up to here cost nothing */
    double key_limit;     /* primes above it have no keys */
    double memory;        /* the bytes that the process has left */
} gs_workload;

static inline double gs_by_simd(gpusieve_simd simd, double avx512, double avx2, double portable)
{
    if (simd == GPUSIEVE_SIMD_AVX512)
        return avx512;
    return simd == GPUSIEVE_SIMD_AVX2 ? avx2 : portable;
}

/* With wheel 30, until the caller sets another. */
gs_workload gs_workload_of(const gs_query *query, const gs_settings *settings, uint32_t workers,
                           uint64_t known_limit);

/* A piece or segment is a part, whose classes are dealt as tasks. Tasks are equally long, so the
 * workers take them in rounds, and one task too many costs a round. The second gives at least 1. */
double gs_rounds_for(const gs_workload *load, double parts, uint32_t task_classes);
double gs_parts_in(const gs_workload *load, double rounds, uint32_t task_classes);

/* What the base primes that are missing will take. */
double gs_base_prime_bytes(const gs_workload *load);

/* What the tiles or windows of all workers may take, with their buckets. */
double gs_bitmap_budget(const gs_workload *load);

/* The limit that suits a job of so many tiles, each of this many bits. */
double gs_key_limit(const gs_workload *load, double tiles, double bits);

/* The same work, with only as much sieving as pays before the primality test. */
gs_workload gs_workload_tested(gs_workload load);

/* A walk over the planes of its wheel, for each number. */
double gs_gap_walk_ns(const gs_workload *load);

/* None for a list or a short count of lone primes. */
gs_stamp_order gs_cpu_stamps(const gs_workload *load);

/* One tile of this many bits. */
double gs_tile_ns(const gs_workload *load, double bits);

/* One class of this many bits, in tiles. */
double gs_class_ns(const gs_workload *load, double tile_bits, double bits);

/* All planes of a segment of so many turns. */
double gs_segment_ns(const gs_workload *load, double tile_bits, double turns);

/* Finding the base primes that are missing, and one pass over them all. */
double gs_all_primes_ns(const gs_workload *load);

/* Making the tables, and starting workers that each fill so many bytes. */
double gs_setup_ns(const gs_workload *load, double worker_bytes);
