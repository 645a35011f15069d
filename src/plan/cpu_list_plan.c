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
    BYTE_WIDTH = 8 * GS_PLANE_STEP, /* the numbers in a byte of each plane */
    WINDOW_BYTES = 64 << 20,        /* at most, in each buffer */
    FILLS_PER_WORKER = 4,           /* in a window */
    SLOTS_PER_WORKER = 4,

    /* The output of a piece stays in the cache of a lone worker. Many workers need longer pieces,
     * as each costs a turn at the lock and a wake-up, but short jobs must not touch much memory. */
    SHORTEST_PIECE_BYTES = 128 << 10,
    LONGEST_PIECE_BYTES = 2 << 20,
    ALL_PIECES_BYTES = 128 << 20,
    PIECES_PER_SLOT = 16,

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
    /* Primes without keys make each tile dear, so tiles may then outgrow the cache. */
    double most = root > GS_KEY_LIMIT ? (double)WINDOW_BYTES / GS_PLANES : caches.l2_bytes / 2.0;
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
    double fills = ceil(load->width / stretch) * GS_PLANES;
    double side_by_side = fmin(load->workers, GS_PLANES * (double)plan->window_size / stretch);
    double fill_ns =
        gs_class_ns(load, GS_PLANE_STEP, 8.0 * plan->tile_bytes, stretch / GS_PLANE_STEP);
    double read_ns = load->width * (DECODE_NS + OUTPUT_BYTE_NS * load->prime_bytes / prime_gap);
    return gs_setup_ns(load, GS_PLANE_STEP) + ceil(fills / side_by_side) * fill_ns +
           read_ns * load->slowdown / load->workers;
}

gs_plan gs_plan_cpu_list(const gs_workload *load)
{
    const gs_settings *settings = load->settings;
    double prime_gap = log(load->root * load->root + 3);
    uint32_t bytes = plane_bytes(load->root, load->caches);
    gs_plan plan = {.wheel = GS_PLANE_STEP,
                    .workers = load->workers,
                    .slots = SLOTS_PER_WORKER * load->workers,
                    .tile_bytes = settings->tile_kib ? settings->tile_kib << 10 : bytes};
    plan.piece_size = piece_size(load, prime_gap, plan.slots);

    /* A task fills a whole stretch while that is quick, and else one plane. */
    bool by_planes = load->workers > 1 && bytes > 2 * load->caches.l1_bytes;
    plan.task_classes = by_planes ? 1 : GS_PLANES;
    uint64_t fills = load->workers == 1 ? 1 : (uint64_t)FILLS_PER_WORKER * load->workers;
    uint64_t stretches = gs_divide_up(fills * plan.task_classes, GS_PLANES);
    stretches = gs_min(stretches, WINDOW_BYTES / GS_PLANES / bytes);

    /* A range may start late in its first turn of the wheel. */
    double width = load->width + 2 * GS_PLANE_STEP;
    plan.fill_size = whole_turns(fmin((double)BYTE_WIDTH * bytes, width));
    double first_width = fmax(FIRST_WINDOW_WIDTH, 4 * load->root);
    if (settings->piece_size) {
        plan.fill_size = gs_min(plan.fill_size, 3 * plan.piece_size);
        stretches = gs_min(stretches, 2);
    }
    stretches = gs_min(stretches, (uint64_t)ceil(width / (double)plan.fill_size));
    plan.window_size = stretches * plan.fill_size;
    plan.first_window_size = gs_min(whole_turns(first_width), plan.window_size);
    plan.seconds = 1e-9 * list_ns(load, &plan, prime_gap);
    return plan;
}

gs_walk_plan gs_plan_walk(uint64_t height, const gs_settings *settings)
{
    double root = sqrt((double)height);
    uint32_t bytes = plane_bytes(root, gs_caches_for(1));
    if (settings->tile_kib)
        bytes = (uint32_t)gs_min(bytes, settings->tile_kib << 10);
    /* Marking this many numbers takes a fraction of what the first hits do. */
    uint64_t first_width = gs_max(GS_PAGE_WIDTH, gs_min((uint64_t)root, GS_KEY_LIMIT) / 8);
    /* Room is left for the iterator's overlap, so that a plane is one tile. */
    return (gs_walk_plan){first_width, (uint64_t)BYTE_WIDTH * bytes - GS_PAGE_WIDTH, bytes};
}
