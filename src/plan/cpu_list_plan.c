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

    FIRST_WINDOW_WIDTH = 1 << 20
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
    double most = clamp(root / 32, caches.l2_bytes / 2.0, (double)WINDOW_BYTES / GS_PLANES);
    return (uint32_t)clamp(root / 2, caches.l1_bytes, most) / 1024 * 1024;
}

/* Pieces of whole pages, unless they are set narrower. */
static uint64_t piece_size(const gs_workload *load, double prime_gap, uint32_t slots)
{
    double output = load->width / prime_gap * load->prime_bytes;
    double bytes = load->workers == 1 ? 0 : output / slots / PIECES_PER_SLOT;
    bytes = clamp(bytes, SHORTEST_PIECE_BYTES,
                  fmin(LONGEST_PIECE_BYTES, (double)ALL_PIECES_BYTES / slots));
    double width = GS_PAGE_WIDTH * ceil(bytes / load->prime_bytes * prime_gap / GS_PAGE_WIDTH);
    uint64_t most = load->settings->piece_size;
    return whole_turns(most ? fmin(width, (double)most) : width);
}

static double list_ns(const gs_workload *load, const gs_plan *plan, double prime_gap)
{
    double stretch = fmin((double)plan->fill_size, load->width);
    double tasks = (double)GS_PLANES / plan->task_classes; /* a stretch */
    double task_ns = gs_stretch_ns(load, 8.0 * plan->tile_bytes, stretch) / tasks;
    double side_by_side = fmin(load->workers, tasks * (double)plan->window_size / stretch);
    double read_ns = load->width * (DECODE_NS + OUTPUT_BYTE_NS * load->prime_bytes / prime_gap);
    return gs_setup_ns(load, GS_PLANE_STEP) +
           task_ns * fmax(1, tasks * load->width / stretch / side_by_side) +
           read_ns * load->slowdown / load->workers;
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
    double first = fmax(FIRST_WINDOW_WIDTH, fmin(load->root, GS_KEY_LIMIT) / 2);
    first = width < 8 * first ? width + GS_PLANE_STEP : first;
    plan->first_window_size = gs_min(whole_turns(first), plan->window_size);
}

gs_plan gs_plan_cpu_list(const gs_workload *load)
{
    const gs_settings *settings = load->settings;
    double prime_gap = load->prime_gap;
    uint32_t bytes = plane_bytes(load->root, load->caches);

    /* A task fills a whole stretch if that is quick, or if primes without keys strike it. */
    bool by_planes =
        load->workers > 1 && bytes > 2 * load->caches.l1_bytes && load->root <= load->key_limit;
    gs_plan plan = {.wheel = GS_PLANE_STEP,
                    .task_classes = by_planes ? 1 : GS_PLANES,
                    .workers = load->workers,
                    .slots = SLOTS_PER_WORKER * load->workers,
                    .tile_bytes = settings->tile_kib ? settings->tile_kib << 10 : bytes};
    plan.piece_size = piece_size(load, prime_gap, plan.slots);
    size_windows(load, bytes, &plan);
    plan.seconds = 1e-9 * list_ns(load, &plan, prime_gap);
    return plan;
}

gs_walk_plan gs_plan_walk(uint64_t height, uint64_t walked, const gs_settings *settings)
{
    /* Marking about this many numbers takes as long as the first hits. A walk gets there quickly,
     * and then slowly beyond, so that little is wasted when it ends. */
    double root = sqrt((double)height), balanced = root + 1e6;
    double width = fmax(fmin(16 * (double)walked, balanced), (double)walked / 2);
    width = fmax(width, fmin(root, GS_KEY_LIMIT) / 8);

    uint32_t bytes = plane_bytes(root, gs_caches_for(1));
    if (settings->tile_kib)
        bytes = (uint32_t)gs_min(bytes, settings->tile_kib << 10);
    /* A page is left for the iterator's overlap, so that a plane is one tile. */
    double widest = (double)GS_BYTE_WIDTH * bytes - GS_PAGE_WIDTH;
    return (gs_walk_plan){(uint64_t)clamp(width, GS_PAGE_WIDTH / 2.0, widest), bytes};
}
