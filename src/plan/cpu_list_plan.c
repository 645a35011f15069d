/*
 * cpu_list_plan.c: stretches as narrow as sieve well, so that they are read from a cache.
 *
 * Every base prime pays for a first hit in each plane of each stretch, so stretches widen with the
 * root. Workers meet once a window, so a window holds several tasks for each of them.
 */
#include "plan/cpu_list_plan.h"

#include "cpu/planes.h"
#include "cpu/tuning.h"

/* Nanoseconds on one core with AVX-512. */
static const double DECODE_NS = 0.008;     /* a number */
static const double OUTPUT_BYTE_NS = 0.03; /* making it, and handing it on */
static const double WALK_TEST_NS = 8;      /* a number, where a walk tests */

enum {
    WINDOW_BYTES = 64 << 20, /* at most, in each buffer */
    FILLS_PER_WORKER = 4,    /* in a window */
    SLOTS_PER_WORKER = 4,

    /* The output of a piece stays in the cache of a lone worker. Many workers need longer pieces,
     * as each costs a turn at the lock and a wake-up, but short jobs must not touch much memory. */
    SHORTEST_PIECE_BYTES = 128 << 10,
    LONGEST_PIECE_BYTES = 2 << 20,
    ALL_PIECES_BYTES = 128 << 20,
    PIECES_PER_SLOT = 64,

    FIRST_WINDOW_WIDTH = 1 << 20,
    FIRST_TESTED_WIDTH = 500, /* of a walk */
    LAST_TESTED_WIDTH = 1 << 21
};

static uint64_t whole_turns(double width)
{
    return GS_PLANE_STEP * (uint64_t)fmax(1, floor(width / GS_PLANE_STEP));
}

static double clamp(double value, double least, double most)
{
    return fmin(fmax(value, least), most);
}

/* The bytes of one plane of a stretch, which is also a tile unless the settings say otherwise. */
static uint32_t plane_bytes(double root, gs_caches caches)
{
    /* High up, the pass over the base primes outweighs the cache. */
    double most = clamp(root / 16, gs_section_bytes(caches), (double)WINDOW_BYTES / GS_PLANES);
    return (uint32_t)clamp(root / 2, caches.l1_bytes, most) / 1024 * 1024;
}

/* Pieces of whole pages, unless they are set narrower. */
static uint64_t piece_size(const gs_workload *load, uint32_t slots)
{
    double prime_gap = load->prime_gap;
    double output = load->width / prime_gap * load->prime_bytes;
    double bytes = load->workers == 1 ? 0 : output / slots / PIECES_PER_SLOT;
    bytes = clamp(bytes, SHORTEST_PIECE_BYTES,
                  fmin(LONGEST_PIECE_BYTES, (double)ALL_PIECES_BYTES / slots));
    double width = GS_PAGE_WIDTH * ceil(bytes / load->prime_bytes * prime_gap / GS_PAGE_WIDTH);
    uint64_t most = load->settings->piece_size;
    return whole_turns(most ? fmin(width, (double)most) : width);
}

/* One window of this width. */
static double window_ns(const gs_workload *load, const gs_plan *plan, double width)
{
    double stretch = fmin((double)plan->fill_size, width), tile_bits = 8.0 * plan->tile_bytes;
    double task_ns = plan->task_classes == 1
                         ? gs_class_ns(load, GS_PLANE_STEP, tile_bits, stretch / GS_PLANE_STEP)
                         : gs_stretch_ns(load, tile_bits, stretch);
    double tasks = width / stretch * GS_PLANES / plan->task_classes;
    return task_ns * fmax(1, tasks / load->workers);
}

static double list_ns(const gs_workload *load, const gs_plan *plan)
{
    double rest = load->width, full = (double)plan->window_size;
    double ns =
        gs_setup_ns(load, GS_PLANE_STEP, fmin(rest, 2 * full) / GS_PLANE_STEP / load->workers);
    for (uint64_t size = plan->first_window_size; size < plan->window_size && rest > 0; size *= 4) {
        ns += window_ns(load, plan, fmin(rest, (double)size));
        rest -= (double)size;
    }
    if (rest > 0)
        ns += window_ns(load, plan, fmin(rest, full)) * fmax(1, rest / full);
    double read_ns =
        load->width * (DECODE_NS + OUTPUT_BYTE_NS * load->prime_bytes / load->prime_gap);
    return ns + read_ns * load->slowdown / load->workers;
}

/* Set the plan's sizes of window and stretch, for planes of up to `bytes`. */
static void size_windows(const gs_workload *load, uint32_t bytes, gs_plan *plan)
{
    double width = load->width + GS_PLANE_STEP; /* it may start late in a turn of the wheel */
    double busy_stretches = ceil((double)load->workers * plan->task_classes / GS_PLANES);
    double widest_window = (double)WINDOW_BYTES / GS_PLANES * GS_BYTE_WIDTH;
    double share = fmin(width / busy_stretches + GS_PLANE_STEP, widest_window / busy_stretches);
    plan->fill_size = whole_turns(fmin(share, (double)GS_BYTE_WIDTH * bytes));
    double stretches = load->workers == 1 ? 1 : FILLS_PER_WORKER * busy_stretches;
    if (load->settings->piece_size) {
        plan->fill_size = gs_min(plan->fill_size, 3 * plan->piece_size);
        stretches = fmin(stretches, 2);
    }
    stretches = fmin(stretches, floor(widest_window / (double)plan->fill_size));
    stretches = fmin(stretches, ceil(width / (double)plan->fill_size));
    plan->window_size = (uint64_t)stretches * plan->fill_size;

    /* The first primes come early, unless the last would not be much later. */
    double first = fmax(FIRST_WINDOW_WIDTH, load->root / 2);
    first = width < 8 * first ? width + GS_PLANE_STEP : first;
    plan->first_window_size = gs_min(whole_turns(first), plan->window_size);
}

/* A task fills one plane, or all eight. */
static gs_plan plan_with(const gs_workload *load, uint32_t bytes, uint32_t task_planes)
{
    const gs_settings *settings = load->settings;
    gs_plan plan = {.wheel = *gs_wheel_find(GS_PLANE_STEP),
                    .task_classes = task_planes,
                    .workers = load->workers,
                    .slots = SLOTS_PER_WORKER * load->workers,
                    .tile_bytes = settings->tile_kib ? settings->tile_kib << 10 : bytes,
                    .key_limit = (uint32_t)load->key_limit};
    plan.piece_size = piece_size(load, plan.slots);
    size_windows(load, bytes, &plan);
    plan.seconds = 1e-9 * list_ns(load, &plan);
    return plan;
}

static double key_limit(const gs_workload *load, double width, uint32_t bytes)
{
    double bits = fmin(8.0 * bytes, width / GS_PLANE_STEP);
    return gs_key_limit(load, GS_PLANE_STEP, GS_PLANES * width / GS_PLANE_STEP / bits, bits);
}

gs_plan gs_plan_cpu_list(gs_workload load)
{
    uint32_t bytes = plane_bytes(load.root, load.caches);
    load.key_limit = key_limit(&load, load.width, bytes);
    gs_plan whole = plan_with(&load, bytes, GS_PLANES);
    if (load.workers == 1 || bytes <= 2 * load.caches.l1_bytes)
        return whole;
    /* Workers that share a stretch need less memory, so they win a tie. */
    gs_plan by_planes = plan_with(&load, bytes, 1);
    return by_planes.seconds < 1.05 * whole.seconds ? by_planes : whole;
}

static double walk_width(double root, double walked, uint32_t bytes)
{
    /* Marking about this many numbers takes as long as the first hits. A walk gets there quickly,
     * and then slowly beyond, so that little is wasted when it ends. */
    double balanced = 3 * root + 1e6;
    double width = fmax(fmax(fmin(8 * walked, balanced), walked / 2), root / 8);
    /* A page is left for the iterator's overlap, so that a plane is one tile. */
    return clamp(width, GS_PAGE_WIDTH / 2.0, (double)GS_BYTE_WIDTH * bytes - GS_PAGE_WIDTH);
}

/* A walk tests until that has cost about as much as starting to sieve would. */
static bool walk_tests(const gs_workload *load, double walked)
{
    if (load->settings->method != GPUSIEVE_METHOD_AUTO)
        return load->settings->method == GPUSIEVE_METHOD_TEST;
    return WALK_TEST_NS * (walked + FIRST_TESTED_WIDTH) < gs_all_primes_ns(load);
}

gs_walk_plan gs_plan_walk(uint64_t height, uint64_t walked, uint32_t known_limit,
                          const gs_settings *settings)
{
    gs_workload load =
        gs_workload_of(&(gs_query){.start = height, .stop = height}, settings, 1, known_limit);
    uint32_t bytes = plane_bytes(load.root, load.caches);
    if (settings->tile_kib)
        bytes = (uint32_t)gs_min(bytes, settings->tile_kib << 10);

    if (walk_tests(&load, (double)walked)) {
        load.width = clamp((double)walked / 2, FIRST_TESTED_WIDTH, LAST_TESTED_WIDTH);
        uint32_t limit = (uint32_t)gs_workload_tested(load).last_root;
        return (gs_walk_plan){(uint64_t)load.width, bytes, GS_LEAST_KEY_LIMIT,
                              (uint32_t)gs_max(limit, GS_SIEVE_FLOOR)};
    }
    double width = walk_width(load.root, (double)walked, bytes);
    double keys = fmax(key_limit(&load, (double)walked + width, bytes), GS_LEAST_KEY_LIMIT);
    return (gs_walk_plan){(uint64_t)width, bytes, (uint32_t)keys, 0};
}
