#include "cpu/cost.h"

#include "core/simd.h"
#include "cpu/base_primes.h"
#include "cpu/patterns.h"
#include "cpu/planes.h"
#include "cpu/tuning.h"
#include "query/estimate.h"
#include "query/suspects.h"

static const double WALKED_KEY_DEARNESS = 4;
static const double PRESIEVED_UP_TO = 300;
static const double SHARING_STAMPS_UP_TO = 64, SHARED_STAMPS = 5, FEWEST_STAMPED_BITS = 3e5;
static const uint32_t MOST_STAMP_MODULUS = 4096, FEW_STAMPS_LIMIT = 127;
static const double FEWEST_LONE_STAMPED_BITS = 5e7; /* for each worker */
static const uint32_t LONE_STAMPS = 40, MOST_LONE_STAMP_MODULUS = 32768;
static const double SECTIONS_FOR_KEYS = 12;
static const double LEAST_BITMAP_BUDGET = 4 << 20;

gs_workload gs_workload_of(const gs_query *query, const gs_settings *settings, uint32_t workers,
                           uint64_t known_limit)
{
    gs_caches caches = gs_caches_for(workers);
    gpusieve_simd simd = gs_simd_chosen(settings->simd);
    double width = gs_width(query->range);
    double middle = (double)query->range.lo + width / 2;
    const gs_form bound = query->selector.bound;
    double multiplier = fmax(bound.multiplier, 1), overhang = (double)bound.addend;
    double wide_test = gs_by_simd(simd, gs_cpu_price.avx512_wide_test, gs_cpu_price.avx2_wide_test,
                                  gs_cpu_price.portable_wide_test);
    return (gs_workload){
        .query = query,
        .settings = settings,
        .wheel = GS_WHEEL_OF_30,
        .ways = 1,
        .planes = 1,
        .workers = workers,
        .caches = caches,
        .slowdown = gs_by_simd(simd, 1, gs_cpu_price.avx2_sieve, gs_cpu_price.portable_sieve) *
                    (caches.shared ? gs_cpu_price.hyperthread : 1),
        .width = width,
        .members = query->selector.partners + 1,
        .log_height = log(middle * sqrt(multiplier) + 3),
        .test_dearness =
            gs_extra_limbs(query) ? wide_test * fmax(log2(middle * multiplier) / 76, 1) : 1,
        .root = sqrt(middle * multiplier + overhang),
        .last_root = sqrt((double)query->range.hi * multiplier + overhang),
        .known_limit = (double)known_limit,
        .memory = INFINITY,
    };
}

double gs_rounds_for(const gs_workload *load, double parts, uint32_t task_classes)
{
    return ceil(parts * load->wheel.class_count / task_classes / load->workers);
}

double gs_parts_in(const gs_workload *load, double rounds, uint32_t task_classes)
{
    return fmax(floor(rounds * load->workers * task_classes / load->wheel.class_count), 1);
}

double gs_base_prime_bytes(const gs_workload *load)
{
    return sizeof(uint32_t) *
           gs_primes_between(fmax(load->known_limit, GS_SIEVE_FLOOR), load->last_root);
}

double gs_bitmap_budget(const gs_workload *load)
{
    /* The other half is for keys, results and the caller. */
    return fmax((load->memory - gs_base_prime_bytes(load)) / 2, LEAST_BITMAP_BUDGET);
}

/* Euclid's algorithm ends with the smaller of the step and the prime. */
static double key_ns(double step)
{
    return gs_cpu_price.key + gs_cpu_price.euclid * log(fmin(step, GS_KEY_LIMIT) / 2);
}

static double numbers_a_bit(const gs_workload *load)
{
    return (double)load->wheel.step / load->wheel.class_count;
}

/* The share of all numbers that start a tuplet with no factor up to `limit`. */
static double surviving_share(const gs_workload *load, double limit)
{
    return exp(load->query->selector.log_abundance + load->members * log(GS_MERTENS / log(limit)));
}

static double clamp_limit(double limit)
{
    return floor(fmax(fmin(limit, GS_KEY_LIMIT), GS_SIEVE_FLOOR));
}

/* About here, a base prime costs as much as the tests that it saves. */
static double test_limit(const gs_workload *load)
{
    const gs_selector *selector = &load->query->selector;
    if (!gs_can_mark(selector))
        return GS_SIEVE_FLOOR;
    double for_all = load->test_dearness * load->width / 2 / load->workers,
           limit = clamp_limit(for_all);
    if (load->wheel.one_modulo)
        return clamp_limit(for_all * load->log_height *
                           gs_walk_work_of(load->query, load->wheel, limit).strides /
                           WALKED_KEY_DEARNESS);
    if (gs_selects_all(selector))
        return limit;

    /* It saves fewer, as fewer survive, and its key may be dearer. */
    double dearness = key_ns((double)gs_max(selector->modulus, 2)) / gs_cpu_price.key;
    for (int round = 0; round < 3; round++)
        limit = clamp_limit(for_all * load->members * surviving_share(load, limit) * log(limit) /
                            GS_MERTENS / dearness);

    /* Where survivors are sparse, even a mark costs more than it saves. */
    double marks_a_test =
        load->test_dearness * gs_cpu_price.base_2_test * load->log_height / gs_cpu_price.mark;
    double abundance = exp(selector->log_abundance) * numbers_a_bit(load);
    double log_limit = GS_MERTENS * pow(abundance * marks_a_test, 1 / load->members);
    return log_limit < log(limit) ? clamp_limit(exp(log_limit)) : limit;
}

/* For each bit of a tile. This follows cpu/survivors.c. */
static double test_ns(const gs_workload *load, double limit)
{
    double passing = fmin(1, log(limit) / GS_MERTENS / load->log_height);
    double left = numbers_a_bit(load) * surviving_share(load, limit), base_2_tests = 0;
    for (uint32_t member = 0; member <= load->query->selector.partners; member++) {
        base_2_tests += left;
        left *= passing;
    }
    double tests =
        load->log_height * gs_cpu_price.base_2_test * base_2_tests +
        load->members * (load->log_height * gs_cpu_price.lucas_test * left +
                         (load->has_windows || load->members == 1 ? gs_cpu_price.scan : 0));
    double proofs =
        load->query->proves ? load->members * left * load->log_height * gs_cpu_price.proof : 0;
    return (load->caches.shared ? gs_cpu_price.hyperthread : 1) *
           (load->test_dearness * tests + proofs);
}

gs_workload gs_workload_tested(gs_workload load)
{
    double limit = test_limit(&load);
    load.tests = limit < load.last_root;
    load.test_ns = load.tests && !load.wheel.one_modulo ? test_ns(&load, limit) : 0;
    load.root = fmin(load.root, limit);
    load.last_root = fmin(load.last_root, limit);
    return load;
}

double gs_gap_walk_ns(const gs_workload *load)
{
    gs_walk_work work = gs_walk_work_of(load->query, load->wheel, load->tests ? load->root : 0);
    double lone =
        gs_extra_limbs(load->query) ? gs_cpu_price.lone_wide_test : gs_cpu_price.lone_test;
    double looks = load->tests ? work.base_2_tests : work.strides;
    return (load->caches.shared ? gs_cpu_price.hyperthread : 1) *
           (looks * (gs_cpu_price.stride + gs_cpu_price.plane * load->wheel.class_count) +
            gs_cpu_price.hole * work.holes +
            load->log_height *
                (load->test_dearness * (gs_cpu_price.base_2_test * work.base_2_tests +
                                        gs_cpu_price.lucas_test * work.lucas_tests) +
                 lone * gs_cpu_price.base_2_test * work.host_tests));
}

double gs_key_limit(const gs_workload *load, double tiles, double bits)
{
    /* Keys pay for primes that strike most sections, if there are enough sections. With a small
     * wheel they stop sooner, since the filter spares those without keys many of their marks. */
    double step =
        (double)load->wheel.step * load->ways * fmax(load->query->selector.bound.multiplier, 1);
    double section_bits = fmin(bits / load->ways, 8.0 * gs_section_bytes(load->caches));
    double sections = load->members * tiles * bits / section_bits;
    double reach = load->members == 1 && step <= GS_PLANE_STEP ? 0.25 : 2;
    double limit = sections >= SECTIONS_FOR_KEYS ? reach * section_bits : 0;
    limit = step > GS_TABLED_STEP ? GS_KEY_LIMIT : fmax(limit, fmax(step, GS_LEAST_KEY_LIMIT));
    limit = fmax(limit, (double)gs_last_member(load->query, load->query->range.hi) /
                            0x1p47); /* see keyless_hits.h */
    return fmax(fmin(limit, ceil(load->last_root) + 1), GS_SIEVE_FLOOR);
}

/* The primes from `low` to the root, in a progression of `bits` in a bitmap of `bytes`. */
static double keyless_ns(const gs_workload *load, double step, double low, double bits,
                         double bytes)
{
    if (low >= load->root)
        return 0;
    double visit_ns = step > GS_TABLED_STEP ? 2 * key_ns(step)
                                            : gs_cpu_price.division +
                                                  (fmod(240, step) > 0 ? gs_cpu_price.inverse : 0);
    /* By Mertens' theorem, for the primes of cpu/hit_filter.h. */
    double largest = step > 2 ? load->wheel.largest_prime : 2,
           kept = log(largest + 1.5) / log(largest + 25);
    double mark_ns =
        bytes > GS_UNBUCKETED_BYTES ? gs_cpu_price.bucket_mark : gs_cpu_price.listed_mark;
    return visit_ns * gs_primes_between(low, load->root) +
           (gs_cpu_price.listed_hit + kept * mark_ns) * bits * gs_marks_between(low, load->root);
}

static uint32_t stamp_limit(const gs_workload *load)
{
    if (!gs_can_mark(&load->query->selector))
        return GS_SIEVE_FLOOR - 1;
    return load->width / numbers_a_bit(load) < FEWEST_STAMPED_BITS
               ? FEW_STAMPS_LIMIT
               : (uint32_t)fmin(PRESIEVED_UP_TO * load->members, GS_SIEVE_FLOOR - 1);
}

static double stamp_count(const gs_workload *load)
{
    return gs_primes_between(fmax(load->wheel.largest_prime, SHARING_STAMPS_UP_TO),
                             stamp_limit(load)) +
           SHARED_STAMPS;
}

gs_stamp_order gs_cpu_stamps(const gs_workload *load)
{
    if (load->members > 1)
        return (gs_stamp_order){GS_BYTE_STAMPS,     stamp_limit(load), UINT32_MAX, UINT16_MAX,
                                MOST_STAMP_MODULUS, GS_PRESIEVE_BYTES, 0};
    /* Stamps that primes share are quicker than the presieve, but take longer to make. */
    if (!load->has_windows && load->width < (double)GS_WIDEST_STAMPED_RUN &&
        load->width / numbers_a_bit(load) > FEWEST_LONE_STAMPED_BITS * load->workers)
        return (gs_stamp_order){GS_BYTE_STAMPS,
                                GS_SIEVE_FLOOR - 1,
                                LONE_STAMPS,
                                UINT16_MAX,
                                MOST_LONE_STAMP_MODULUS,
                                GS_PRESIEVE_BYTES,
                                0};
    return (gs_stamp_order){.kind = GS_NO_STAMPS};
}

/* This follows cpu/tile.h. */
static double keyed_ns(const gs_workload *load, double bits)
{
    double sections = ceil(bits / (8.0 * gs_section_bytes(load->caches)));
    double blocks = ceil(bits / (8.0 * load->caches.l1_bytes));
    double keyed = fmin(load->root, load->key_limit);
    double in_blocks = fmin(keyed, fmax(bits / blocks / GS_BLOCK_HITS, GS_SIEVE_FLOOR));

    double first_marked = PRESIEVED_UP_TO,
           once_ns = bits * gs_cpu_price.bit + blocks * gs_cpu_price.block;
    if (load->members > 1) {
        first_marked = stamp_limit(load) + 1;
        once_ns = (bits + 4 * GS_PRESIEVE_BYTES) *
                      (gs_cpu_price.stamped_bit * stamp_count(load) + gs_cpu_price.read_bit) +
                  blocks * (gs_cpu_price.stamp * stamp_count(load) +
                            (keyed > first_marked ? load->members * gs_cpu_price.block / 4 : 0));
    }
    double ns = bits * (gs_cpu_price.mark * gs_marks_between(first_marked, in_blocks) +
                        (blocks > 1 ? gs_cpu_price.l2_mark : gs_cpu_price.mark) *
                            gs_marks_between(in_blocks, keyed));
    ns += blocks * gs_cpu_price.visit * gs_primes_between(first_marked, in_blocks);
    ns += sections * gs_cpu_price.miss * gs_primes_between(in_blocks, keyed);
    return once_ns + load->members * ns;
}

double gs_tile_ns(const gs_workload *load, double bits)
{
    double ns =
        load->planes * keyed_ns(load, bits / load->ways) +
        load->members * keyless_ns(load, (double)load->wheel.step, load->key_limit, bits, bits / 8);
    return ns * load->slowdown + bits * load->test_ns;
}

double gs_class_ns(const gs_workload *load, double tile_bits, double bits)
{
    double full_tiles = floor(bits / tile_bits), rest = bits - full_tiles * tile_bits;
    return (full_tiles > 0 ? full_tiles * gs_tile_ns(load, tile_bits) : 0) +
           (rest > 0 ? gs_tile_ns(load, rest) : 0);
}

double gs_segment_ns(const gs_workload *load, double tile_bits, double turns)
{
    gs_workload by_cursors = *load;
    double width = turns * GS_PLANE_STEP;
    if (gs_has_one_pass(load->wheel.step, load->wheel.class_count, load->wheel.one_modulo) &&
        load->members == 1)
        by_cursors.root = fmin(load->root, fmax(width / GS_ALL_PLANES_HITS, GS_SIEVE_FLOOR));
    return load->wheel.class_count * gs_class_ns(&by_cursors, tile_bits, turns) +
           keyless_ns(load, 2, by_cursors.root, width / 2, turns) * load->slowdown;
}

double gs_all_primes_ns(const gs_workload *load)
{
    return gs_cpu_price.base_prime *
               gs_primes_between(fmax(load->known_limit, GS_SIEVE_FLOOR), load->root) +
           gs_cpu_price.division * gs_primes_between(GS_SIEVE_FLOOR, load->root);
}

double gs_setup_ns(const gs_workload *load, double worker_bytes)
{
    double known = fmax(load->known_limit, PRESIEVED_UP_TO);
    double growers = fmax(1, fmin(load->settings->threads,
                                  floor((load->last_root - known) / GS_BASE_NUMBERS_PER_THREAD)));
    double step = (double)load->wheel.step * load->ways;
    double each_key_ns = step == 2 || step == 30 ? gs_cpu_price.quick_key : key_ns(step);
    double wheel_ns =
        load->members > 1
            ? gs_pattern_count(&load->query->selector) * stamp_count(load) *
                  (gs_cpu_price.stamp_table + gs_cpu_price.stamp_member * load->members)
            : gs_cpu_price.wheel_class * load->wheel.class_count;
    if (load->wheel.step != load->wheel.modulus)
        wheel_ns += gs_cpu_price.gcd * load->query->classes;
    if (load->key_limit < load->last_root && step <= GS_TABLED_STEP)
        wheel_ns += step * key_ns(step) / 2; /* the inverses of its residues */
    /* Growers share the sieving of the base primes, but memory is no quicker for them. */
    return gs_cpu_price.run +
           gs_cpu_price.base_prime * gs_primes_between(known, load->last_root) / growers +
           each_key_ns * gs_primes_between(PRESIEVED_UP_TO, load->key_limit) + wheel_ns +
           gs_cpu_price.fresh_byte * (worker_bytes + gs_base_prime_bytes(load)) +
           gs_cpu_price.thread * (load->workers - 1 + growers - 1);
}
