#include "plan/cpu_cost.h"

#include "cpu/planes.h"
#include "cpu/simd.h"
#include "cpu/tuning.h"
#include "plan/base_primes.h"
#include "plan/estimate.h"

/* Nanoseconds on one core with AVX-512. */
static const double BIT_NS = 0.04;     /* presieving and counting */
static const double MARK_NS = 0.27;    /* in the L1 cache */
static const double L2_MARK_NS = 0.55; /* in the L2 cache */
static const double LISTED_MARK_NS =
    0.8; /* by a prime without a key, where no buckets are needed */
static const double BUCKET_MARK_NS = 1.3; /* through a bucket */
static const double FRESH_BYTE_NS = 0.1;  /* the first touch of a tile */
static const double BLOCK_NS = 400;       /* starting the presieve, and finding the early break */
static const double VISIT_NS = 0.8;       /* a prime with a key, once a block */
static const double MISS_NS = 0.3;        /* the same once a section, where it usually misses */
static const double DIVISION_NS = 0.3;    /* a prime without a key, once a tile of odd numbers */
static const double INVERSE_NS = 0.3;     /* and more for any other step */
static const double KEY_NS = 8;           /* making a key, and more for each... */
static const double EUCLID_NS = 3;        /* ...factor of e in the wheel */
static const double QUICK_KEY_NS = 4;     /* making and storing one for wheel 2 or 30 */
static const double BASE_PRIME_NS = 1.4;  /* sieving and storing one */
static const double WHEEL_NS = 1;         /* listing the classes, for each residue */
static const double RUN_NS = 4e3;         /* planning, and the smallest tables */
static const double BASE_2_NS = 2.1;      /* testing a survivor, for each factor of e in it */
static const double LUCAS_NS = 3.9;       /* and then a prime */

static const double SIMD_SLOWDOWN[] = {
    [GPUSIEVE_SIMD_PORTABLE] = 1.6, [GPUSIEVE_SIMD_AVX2] = 1.07, [GPUSIEVE_SIMD_AVX512] = 1};
static const double HYPERTHREAD_SLOWDOWN = 1.8;

static const double PRESIEVED_UP_TO = 300;
static const double SECTIONS_FOR_KEYS = 12;

gs_workload gs_workload_of(const gs_query *query, const gs_settings *settings, uint32_t workers,
                           uint32_t known_limit)
{
    gs_caches caches = gs_caches_for(workers);
    gpusieve_simd simd = gs_simd_chosen(settings->simd);
    double width = (double)(query->stop - query->start) + 1;
    bool ordered = query->reducer && gs_query_is_ordered(query);
    return (gs_workload){
        .settings = settings,
        .workers = workers,
        .caches = caches,
        .slowdown = SIMD_SLOWDOWN[simd] * (caches.shared ? HYPERTHREAD_SLOWDOWN : 1),
        .width = width,
        .prime_bytes = ordered ? (uint32_t)fmax(query->prime_bytes, 1) : 0,
        .prime_gap = log((double)query->start + width / 2 + 3),
        .root = sqrt((double)query->start + width / 2),
        .last_root = sqrt((double)query->stop),
        .known_limit = known_limit,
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
    return (load->caches.shared ? HYPERTHREAD_SLOWDOWN : 1) * numbers *
           (BASE_2_NS * load->prime_gap * mertens / log(load->last_root) + LUCAS_NS);
}

static double key_ns(double wheel)
{
    return KEY_NS + EUCLID_NS * log(wheel / 2);
}

double gs_key_limit(const gs_workload *load, double wheel, double tiles, double bits)
{
    /* Keys pay for primes that strike most sections, if there are enough sections. */
    double section_bits = fmin(bits, 8.0 * gs_section_bytes(load->caches));
    double limit = tiles * bits / section_bits >= SECTIONS_FOR_KEYS ? 2 * section_bits : 0;
    limit = wheel > GS_TABLED_STEP ? GS_KEY_LIMIT : fmax(limit, fmax(wheel, GS_LEAST_KEY_LIMIT));
    return fmax(fmin(limit, ceil(load->last_root) + 1), GS_SIEVE_FLOOR);
}

/* The primes from `low` to the root, in a progression of `bits` in a bitmap of `bytes`. */
static double keyless_ns(const gs_workload *load, double wheel, double low, double bits,
                         double bytes)
{
    double visit_ns =
        wheel > GS_TABLED_STEP ? 2 * key_ns(wheel) : DIVISION_NS + (wheel > 2 ? INVERSE_NS : 0);
    double mark_ns = bytes > GS_UNBUCKETED_BYTES ? BUCKET_MARK_NS : LISTED_MARK_NS;
    return visit_ns * gs_primes_between(low, load->root) +
           mark_ns * bits * gs_marks_between(low, load->root);
}

/* This follows cpu/tile.h. */
double gs_tile_ns(const gs_workload *load, double wheel, double bits)
{
    double sections = ceil(bits / (8.0 * gs_section_bytes(load->caches)));
    double blocks = ceil(bits / (8.0 * load->caches.l1_bytes));
    double keyed = fmin(load->root, load->key_limit);
    double in_blocks = fmin(keyed, fmax(bits / blocks / GS_BLOCK_HITS, GS_SIEVE_FLOOR));

    double ns = bits * (BIT_NS + MARK_NS * gs_marks_between(PRESIEVED_UP_TO, in_blocks) +
                        (blocks > 1 ? L2_MARK_NS : MARK_NS) * gs_marks_between(in_blocks, keyed));
    ns += blocks * (BLOCK_NS + VISIT_NS * gs_primes_between(PRESIEVED_UP_TO, in_blocks));
    ns += sections * MISS_NS * gs_primes_between(in_blocks, keyed);
    ns += keyless_ns(load, wheel, keyed, bits, bits / 8);
    return ns * load->slowdown + bits * test_ns(load, wheel);
}

double gs_class_ns(const gs_workload *load, double wheel, double tile_bits, double bits)
{
    double full_tiles = floor(bits / tile_bits), rest = bits - full_tiles * tile_bits;
    return (full_tiles > 0 ? full_tiles * gs_tile_ns(load, wheel, tile_bits) : 0) +
           (rest > 0 ? gs_tile_ns(load, wheel, rest) : 0);
}

double gs_stretch_ns(const gs_workload *load, double tile_bits, double width)
{
    gs_workload by_cursors = *load;
    by_cursors.root = fmin(load->root, fmax(width / GS_PLANES_SPAN, GS_SIEVE_FLOOR));
    return GS_PLANES * gs_class_ns(&by_cursors, GS_PLANE_STEP, tile_bits, width / GS_PLANE_STEP) +
           keyless_ns(load, 2, by_cursors.root, width / 2, width / GS_PLANE_STEP) * load->slowdown;
}

double gs_all_primes_ns(const gs_workload *load)
{
    return BASE_PRIME_NS * gs_primes_between(fmax(load->known_limit, GS_SIEVE_FLOOR), load->root) +
           DIVISION_NS * gs_primes_between(GS_SIEVE_FLOOR, load->root);
}

double gs_setup_ns(const gs_workload *load, double wheel, double worker_bytes)
{
    double known = fmax(load->known_limit, PRESIEVED_UP_TO);
    double growers = fmax(1, fmin(load->settings->threads,
                                  floor((load->last_root - known) / GS_BASE_NUMBERS_PER_THREAD)));
    double each_key_ns = wheel == 2 || wheel == 30 ? QUICK_KEY_NS : key_ns(wheel);
    double residue_ns = WHEEL_NS + (load->key_limit < load->last_root ? key_ns(wheel) / 2 : 0);
    return RUN_NS + BASE_PRIME_NS * gs_primes_between(known, load->last_root) / growers +
           each_key_ns * gs_primes_between(PRESIEVED_UP_TO, load->key_limit) + residue_ns * wheel +
           FRESH_BYTE_NS * worker_bytes + GS_THREAD_NS * (load->workers - 1);
}
