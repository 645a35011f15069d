/*
 * cpu_plan.c: price a plan for each wheel, and take the cheapest.
 *
 * A larger wheel leaves fewer numbers to mark, but cuts a piece into more and shorter classes, and
 * every base prime pays for a first hit in each.
 */
#include "cpu/caches.h"
#include "cpu/simd.h"
#include "cpu/tuning.h"
#include "plan/base_primes.h"
#include "plan/plan.h"

/* Nanoseconds on one core with AVX-512. */
static const double BIT_NS = 0.04;      /* presieving and counting */
static const double MARK_NS = 0.27;     /* in the L1 cache */
static const double L2_MARK_NS = 0.55;  /* in the L2 cache */
static const double FAR_MARK_NS = 1.2;  /* beyond it */
static const double BLOCK_NS = 400;     /* starting the presieve, and finding the early break */
static const double VISIT_NS = 0.8;     /* a prime with a key, once a block */
static const double MISS_NS = 0.4;      /* the same once a tile, where it usually misses */
static const double DIVISION_NS = 4;    /* a prime without a key, once a tile */
static const double KEY_NS = 8;         /* making a key, and more for each... */
static const double EUCLID_NS = 3;      /* ...factor of e in the wheel */
static const double BASE_PRIME_NS = 5;  /* sieving and storing one */
static const double WHEEL_NS = 1;       /* listing the classes, for each residue */
static const double THREAD_NS = 40e3;   /* starting and joining one */
static const double THREADS_NS = 500e3; /* the least work that threads finish sooner */

static const double SIMD_SLOWDOWN[] = {
    [GPUSIEVE_SIMD_PORTABLE] = 1.6, [GPUSIEVE_SIMD_AVX2] = 1.07, [GPUSIEVE_SIMD_AVX512] = 1};
static const double HYPERTHREAD_SLOWDOWN = 1.8;

/* High up, workers would each repeat the pass over the base primes for next to no gain. */
static const double WORTH_THREADS = 0.9;

static const double SHORTEST_TASK_NS = 0.15e6, LONGEST_TASK_NS = 25e6;
static const double SHORTEST_PIECE_NS = 0.2e9, LONGEST_PIECE_NS = 2e9; /* on all workers */

enum {
    PRESIEVED_UP_TO = 300,
    TASKS_PER_WORKER = 16, /* so that workers finish together */
    /* Primes without keys make each tile dear, so tiles may outgrow the cache, within a budget. */
    FAR_TILE_KIB = 16 << 10,
    ALL_FAR_TILES_KIB = 128 << 10
};

static const uint64_t WIDEST_PIECE = UINT64_C(1) << 48;

/* What a plan's price depends on, beside the plan itself. */
typedef struct {
    const gs_settings *settings;
    uint32_t workers;
    gs_caches caches;
    double slowdown;
    double width;
    uint32_t prime_bytes; /* of output; 0 unless the query is ordered */
    double root;          /* of a typical number of the range */
    double last_root;     /* of its end */
} workload;

static double primes_between(double low, double high)
{
    return high > low ? high / (log(high) - 1) - low / (log(low) - 1) : 0;
}

/* Marks a bit by those primes, from Mertens' second theorem. */
static double marks_between(double low, double high)
{
    return high > low ? log(log(high) / log(low)) : 0;
}

static double key_ns(double wheel)
{
    return KEY_NS + EUCLID_NS * log(wheel / 2);
}

/* One tile; this follows cpu/tile.h. */
static double tile_ns(const workload *load, double wheel, double bits)
{
    double blocks = ceil(bits / (8.0 * load->caches.l1_bytes));
    double in_blocks = fmin(load->root, fmax(bits / blocks / GS_BLOCK_HITS, GS_SIEVE_FLOOR));
    double keyed = fmin(load->root, GS_KEY_LIMIT);
    double tile_mark_ns = bits > 8.0 * load->caches.l2_bytes ? FAR_MARK_NS
                          : blocks > 1                       ? L2_MARK_NS
                                                             : MARK_NS;

    double ns = bits * (BIT_NS + MARK_NS * marks_between(PRESIEVED_UP_TO, in_blocks) +
                        tile_mark_ns * marks_between(in_blocks, load->root));
    ns += blocks * (BLOCK_NS + VISIT_NS * primes_between(PRESIEVED_UP_TO, in_blocks));
    ns += MISS_NS * primes_between(in_blocks, keyed);
    double keyless = primes_between(keyed, load->root);
    ns += DIVISION_NS * keyless;
    if (wheel > 2)
        ns += key_ns(wheel) * fmin(keyless, bits * wheel / 2 * marks_between(keyed, load->root));
    return ns * load->slowdown;
}

static double class_ns(const workload *load, double wheel, double tile_bits, double bits)
{
    double full_tiles = floor(bits / tile_bits), rest = bits - full_tiles * tile_bits;
    return (full_tiles > 0 ? full_tiles * tile_ns(load, wheel, tile_bits) : 0) +
           (rest > 0 ? tile_ns(load, wheel, rest) : 0);
}

/* What one thread does while the others wait. */
static double setup_ns(const workload *load, double wheel)
{
    return BASE_PRIME_NS * primes_between(PRESIEVED_UP_TO, load->last_root) +
           key_ns(wheel) * primes_between(PRESIEVED_UP_TO, fmin(load->last_root, GS_KEY_LIMIT)) +
           WHEEL_NS * wheel + THREAD_NS * (load->workers - 1);
}

static uint64_t choose_piece_size(const workload *load, gs_wheel_size wheel, double tile_bits)
{
    /* Whole tiles a class, unless even one makes the piece too long. */
    double one_tile_ns = tile_ns(load, wheel.modulus, tile_bits);
    double row_ns = one_tile_ns * wheel.class_count / load->workers;
    double tiles = ceil(fmin(SHORTEST_PIECE_NS / row_ns, LONGEST_TASK_NS / one_tile_ns));
    tiles = fmin(tiles, LONGEST_PIECE_NS / row_ns);
    double widest = fmin(tiles * tile_bits * wheel.modulus, (double)WIDEST_PIECE);

    /* Equal pieces, and a class for every worker. */
    double pieces = ceil(fmax(load->width / widest, (double)load->workers / wheel.class_count));
    uint64_t size = gs_min((uint64_t)ceil(load->width / pieces), WIDEST_PIECE);
    return load->settings->piece_size ? gs_min(size, load->settings->piece_size) : size;
}

static gs_plan plan_with(const workload *load, gs_wheel_size wheel, uint32_t tile_bytes)
{
    double tile_bits = 8.0 * tile_bytes;
    uint64_t piece_size = choose_piece_size(load, wheel, tile_bits);
    double pieces = ceil(load->width / (double)piece_size);
    double each_ns = class_ns(load, wheel.modulus, tile_bits, (double)piece_size / wheel.modulus);
    double worker_ns = each_ns * ceil(pieces * wheel.class_count / load->workers);

    double task_ns = fmin(LONGEST_TASK_NS, worker_ns / (load->workers > 1 ? TASKS_PER_WORKER : 1));
    double task_classes = fmax(task_ns / each_ns, ceil(SHORTEST_TASK_NS / each_ns));
    return (gs_plan){
        .wheel = wheel.modulus,
        .piece_size = piece_size,
        .task_classes = (uint32_t)fmin(task_classes, wheel.class_count),
        .workers = load->workers,
        .tile_bytes = tile_bytes,
        .seconds = 1e-9 * (setup_ns(load, wheel.modulus) + worker_ns),
    };
}

static uint64_t whole_turns(double width)
{
    return 30 * (uint64_t)fmax(1, floor(width / 30));
}

static gs_plan list_plan(const workload *load)
{
    const gs_settings *settings = load->settings;
    double tile = fmin(fmax(load->root, load->caches.l1_bytes), load->caches.l2_bytes / 2.0);
    uint32_t tile_bytes =
        settings->tile_kib ? settings->tile_kib << 10 : (uint32_t)tile / 1024 * 1024;
    uint64_t fill = whole_turns(fmin(240.0 * fmin(tile_bytes, 1 << 20), load->width + 60));
    uint64_t piece =
        whole_turns((256 << 10) * log(load->root * load->root + 3) / load->prime_bytes);
    uint64_t window = fill * gs_min(load->workers, 8), first = gs_min(window, whole_turns(1e6));
    if (settings->piece_size) {
        piece = whole_turns((double)gs_min(piece, settings->piece_size));
        first = fill = gs_min(fill, 2 * piece);
        window = 3 * fill;
    }
    double ns =
        8 * load->width / (double)fill * class_ns(load, 30, 8.0 * tile_bytes, (double)fill / 30);
    return (gs_plan){.wheel = 30,
                     .piece_size = piece,
                     .task_classes = 8,
                     .workers = load->workers,
                     .tile_bytes = tile_bytes,
                     .first_window_size = first,
                     .window_size = window,
                     .fill_size = fill,
                     .seconds = 1e-9 * (setup_ns(load, 30) + 2 * ns / load->workers)};
}

static workload workload_of(const gs_query *query, const gs_settings *settings, uint32_t workers)
{
    gs_caches caches = gs_caches_for(workers);
    gpusieve_simd simd = gs_simd_chosen(settings->simd);
    double width = (double)(query->stop - query->start) + 1;
    return (workload){
        .settings = settings,
        .workers = workers,
        .caches = caches,
        .slowdown = SIMD_SLOWDOWN[simd] * (caches.shared ? HYPERTHREAD_SLOWDOWN : 1),
        .width = width,
        .prime_bytes = gs_query_is_ordered(query) ? (uint32_t)gs_max(query->prime_bytes, 1) : 0,
        .root = sqrt((double)query->start + width / 2),
        .last_root = sqrt((double)query->stop),
    };
}

static gs_plan faster(gs_plan a, gs_plan b)
{
    return b.seconds < a.seconds ? b : a;
}

static gs_plan best_plan(const workload *load)
{
    const gs_settings *settings = load->settings;
    if (load->prime_bytes)
        return list_plan(load);
    /* The other half of the L2 cache is for the primes and keys that stream through it. */
    uint32_t tile_bytes = settings->tile_kib ? settings->tile_kib << 10 : load->caches.l2_bytes / 2;
    uint32_t far_tile_bytes = (uint32_t)gs_min(FAR_TILE_KIB, ALL_FAR_TILES_KIB / load->workers)
                              << 10;
    gs_plan best = {.seconds = INFINITY};
    for (size_t i = 0; i < GS_WHEEL_SIZES; i++) {
        gs_wheel_size wheel = gs_wheel_sizes[i];
        if (settings->wheel && settings->wheel != wheel.modulus)
            continue;
        best = faster(best, plan_with(load, wheel, tile_bytes));
        if (!settings->tile_kib && load->root > GS_KEY_LIMIT)
            best = faster(best, plan_with(load, wheel, far_tile_bytes));
    }
    return best;
}

gs_plan gs_plan_cpu(const gs_query *query, const gs_settings *settings)
{
    workload load = workload_of(query, settings, 1);
    gs_plan alone = best_plan(&load);
    double shareable_ns = 1e9 * alone.seconds - setup_ns(&load, alone.wheel);
    if (settings->threads == 1 || shareable_ns < THREADS_NS)
        return alone;

    /* work / n + THREAD_NS * n is least at this n. */
    double workers = fmin(settings->threads, sqrt(shareable_ns / THREAD_NS));
    load = workload_of(query, settings, (uint32_t)workers);
    gs_plan together = best_plan(&load);
    return together.seconds < WORTH_THREADS * alone.seconds ? together : alone;
}
