#include "plan/cpu_cost.h"

#include "cpu/planes.h"
#include "cpu/simd.h"
#include "cpu/tuning.h"
#include "plan/base_primes.h"
#include "plan/estimate.h"

/* Nanoseconds on one core with AVX-512. */
static const double BIT_NS = 0.04;       /* presieving and counting */
static const double MARK_NS = 0.27;      /* in the L1 cache */
static const double L2_MARK_NS = 0.55;   /* in the L2 cache */
static const double FAR_MARK_NS = 1.2;   /* beyond it */
static const double BLOCK_NS = 400;      /* starting the presieve, and finding the early break */
static const double VISIT_NS = 0.8;      /* a prime with a key, once a block */
static const double MISS_NS = 0.4;       /* the same once a tile, where it usually misses */
static const double DIVISION_NS = 0.5;   /* a prime without a key, once a tile */
static const double KEY_NS = 8;          /* making a key, and more for each... */
static const double EUCLID_NS = 3;       /* ...factor of e in the wheel */
static const double QUICK_KEY_NS = 5;    /* making and storing one for wheel 2 or 30 */
static const double BASE_PRIME_NS = 2.5; /* sieving and storing one */
static const double WHEEL_NS = 1;        /* listing the classes, for each residue */
static const double BASE_2_NS = 1.6;     /* testing a survivor, for each factor of e in it */
static const double LUCAS_NS = 3;        /* and then a prime */

static const double SIMD_SLOWDOWN[] = {
    [GPUSIEVE_SIMD_PORTABLE] = 1.6, [GPUSIEVE_SIMD_AVX2] = 1.07, [GPUSIEVE_SIMD_AVX512] = 1};
static const double HYPERTHREAD_SLOWDOWN = 1.8;

static const double PRESIEVED_UP_TO = 300;

gs_workload gs_workload_of(const gs_query *query, const gs_settings *settings, uint32_t workers)
{
    gs_caches caches = gs_caches_for(workers);
    gpusieve_simd simd = gs_simd_chosen(settings->simd);
    double width = (double)(query->stop - query->start) + 1;
    bool ordered = gs_query_is_ordered(query);
    return (gs_workload){
        .settings = settings,
        .workers = workers,
        .caches = caches,
        .slowdown = SIMD_SLOWDOWN[simd] * (caches.shared ? HYPERTHREAD_SLOWDOWN : 1),
        .width = width,
        .prime_bytes = ordered ? (uint32_t)gs_max(query->prime_bytes, 1) : 0,
        .prime_gap = log((double)query->start + width / 2 + 3),
        .root = sqrt((double)query->start + width / 2),
        .last_root = sqrt((double)query->stop),
        .key_limit = ordered ? fmin(fmax(width / GS_KEYLESS_SPAN, GS_SIEVE_FLOOR), GS_KEY_LIMIT)
                             : GS_KEY_LIMIT,
    };
}

gs_workload gs_workload_tested(gs_workload load)
{
    /* About here, a base prime costs as much as the tests that it saves. */
    double limit = fmax(fmin(load.width / 2 / load.workers, GS_KEY_LIMIT), GS_SIEVE_FLOOR);
    load.tests = limit < load.last_root;
    load.root = fmin(load.root, floor(limit));
    load.last_root = fmin(load.last_root, floor(limit));
    return load;
}

/* For each bit of a tile. */
static double test_ns(const gs_workload *load, double wheel)
{
    if (!load->tests)
        return 0;
    const double mertens = 0.5615; /* over log(limit), the share of numbers that survive */
    double numbers = wheel / gs_wheel_find((uint64_t)wheel)->class_count;
    return numbers * (BASE_2_NS * load->prime_gap * mertens / log(load->last_root) + LUCAS_NS);
}

static double key_ns(double wheel)
{
    return KEY_NS + EUCLID_NS * log(wheel / 2);
}

/* This follows cpu/tile.h. */
double gs_tile_ns(const gs_workload *load, double wheel, double bits)
{
    double blocks = ceil(bits / (8.0 * load->caches.l1_bytes));
    double in_blocks = fmin(load->root, fmax(bits / blocks / GS_BLOCK_HITS, GS_SIEVE_FLOOR));
    double keyed = fmin(load->root, GS_KEY_LIMIT);
    double tile_mark_ns = bits > 8.0 * load->caches.l2_bytes ? FAR_MARK_NS
                          : blocks > 1                       ? L2_MARK_NS
                                                             : MARK_NS;

    double ns = bits * (BIT_NS + test_ns(load, wheel) +
                        MARK_NS * gs_marks_between(PRESIEVED_UP_TO, in_blocks) +
                        tile_mark_ns * gs_marks_between(in_blocks, load->root));
    ns += blocks * (BLOCK_NS + VISIT_NS * gs_primes_between(PRESIEVED_UP_TO, in_blocks));
    ns += MISS_NS * gs_primes_between(in_blocks, keyed);
    double keyless = gs_primes_between(keyed, load->root);
    ns += DIVISION_NS * keyless;
    if (wheel > 2)
        ns += key_ns(wheel) * fmin(keyless, bits * wheel / 2 * gs_marks_between(keyed, load->root));
    return ns * load->slowdown;
}

double gs_class_ns(const gs_workload *load, double wheel, double tile_bits, double bits)
{
    double full_tiles = floor(bits / tile_bits), rest = bits - full_tiles * tile_bits;
    return (full_tiles > 0 ? full_tiles * gs_tile_ns(load, wheel, tile_bits) : 0) +
           (rest > 0 ? gs_tile_ns(load, wheel, rest) : 0);
}

double gs_stretch_ns(const gs_workload *load, double tile_bits, double width)
{
    gs_workload keyed = *load;
    keyed.root = fmin(load->root, load->key_limit);
    double keyless_ns = DIVISION_NS * gs_primes_between(keyed.root, load->root) +
                        FAR_MARK_NS * width / 2 * gs_marks_between(keyed.root, load->root);
    return GS_PLANES * gs_class_ns(&keyed, GS_PLANE_STEP, tile_bits, width / GS_PLANE_STEP) +
           keyless_ns * load->slowdown;
}

double gs_setup_ns(const gs_workload *load, double wheel)
{
    double each_key_ns = wheel == 2 || wheel == 30 ? QUICK_KEY_NS : key_ns(wheel);
    return BASE_PRIME_NS * gs_primes_between(PRESIEVED_UP_TO, load->last_root) +
           each_key_ns *
               gs_primes_between(PRESIEVED_UP_TO, fmin(load->last_root, load->key_limit)) +
           WHEEL_NS * wheel + GS_THREAD_NS * (load->workers - 1);
}
