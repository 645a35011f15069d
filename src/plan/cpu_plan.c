/*
 * cpu_plan.c: price a plan for each wheel, and take the cheapest.
 *
 * A larger wheel leaves fewer numbers to mark, but cuts a piece into more and shorter classes, and
 * every base prime pays for a first hit in each. Lists have one wheel, and cpu_list_plan.c.
 */
#include "cpu/tuning.h"
#include "plan/cpu_cost.h"
#include "plan/cpu_list_plan.h"

static const double THREADS_NS = 500e3; /* the least work that threads finish sooner */

/* Workers that each repeat the pass over the base primes may gain next to nothing. */
static const double WORTH_THREADS = 0.9;

static const double SHORTEST_TASK_NS = 0.15e6, LONGEST_TASK_NS = 25e6;
static const double SHORTEST_PIECE_NS = 0.2e9, LONGEST_PIECE_NS = 2e9; /* on all workers */
static const double LONGEST_FAR_PIECE_NS = 5e9;

enum {
    TASKS_PER_WORKER = 16, /* so that workers finish together */
    LEAST_CLASS_BITS = 64, /* a wheel that leaves fewer is not worth pricing */
    ALL_FAR_TILES_KIB = 1 << 20
};

static const uint64_t WIDEST_PIECE = UINT64_C(1) << 48;

static uint64_t choose_piece_size(const gs_workload *load, gs_wheel_size wheel, double tile_bits)
{
    /* Whole tiles a class, unless even one makes the piece too long. */
    double one_tile_ns = gs_tile_ns(load, wheel.modulus, tile_bits);
    double row_ns = one_tile_ns * wheel.class_count / load->workers;
    double tiles = ceil(fmin(SHORTEST_PIECE_NS / row_ns, LONGEST_TASK_NS / one_tile_ns));
    bool far = tile_bits > 8.0 * load->caches.l2_bytes;
    tiles = fmin(tiles, (far ? LONGEST_FAR_PIECE_NS : LONGEST_PIECE_NS) / row_ns);
    double widest = fmin(tiles * tile_bits * wheel.modulus, (double)WIDEST_PIECE);

    /* Equal pieces, and a class for every worker. */
    double pieces = ceil(fmax(load->width / widest, (double)load->workers / wheel.class_count));
    uint64_t size = gs_min((uint64_t)ceil(load->width / pieces), WIDEST_PIECE);
    return load->settings->piece_size ? gs_min(size, load->settings->piece_size) : size;
}

static gs_plan plan_with(gs_workload given, gs_wheel_size wheel, uint32_t tile_bytes)
{
    const gs_workload *load = &given;
    double class_bits = ceil(load->width / wheel.modulus);
    if (!load->settings->tile_kib)
        tile_bytes = (uint32_t)fmin(tile_bytes, 1024 * ceil(class_bits / 8192));
    double tile_bits = 8.0 * tile_bytes;
    given.key_limit =
        gs_key_limit(load, wheel.modulus, wheel.class_count * class_bits / tile_bits, tile_bits);
    uint64_t piece_size = choose_piece_size(load, wheel, tile_bits);
    double pieces = ceil(load->width / (double)piece_size);
    double each_ns =
        gs_class_ns(load, wheel.modulus, tile_bits, (double)piece_size / wheel.modulus);
    double worker_ns = each_ns * ceil(pieces * wheel.class_count / load->workers);

    double task_ns = fmin(LONGEST_TASK_NS, worker_ns / (load->workers > 1 ? TASKS_PER_WORKER : 1));
    double task_classes = fmax(task_ns / each_ns, ceil(SHORTEST_TASK_NS / each_ns));
    return (gs_plan){
        .wheel = wheel,
        .piece_size = piece_size,
        .task_classes = (uint32_t)fmin(task_classes, wheel.class_count),
        .workers = load->workers,
        .tile_bytes = tile_bytes,
        .key_limit = (uint32_t)load->key_limit,
        .seconds =
            1e-9 * (gs_setup_ns(load, wheel.modulus, fmin(tile_bits, class_bits) / 8) + worker_ns),
    };
}

static gs_plan faster(gs_plan a, gs_plan b)
{
    return b.seconds < a.seconds ? b : a;
}

/* Primes without keys make each tile dear, so tiles may outgrow the cache. With its buckets, such a
 * tile takes less memory than a sieve that keeps 8 bytes for each prime. */
static uint32_t far_tile_bytes(const gs_workload *load)
{
    double kib = fmin(load->root / 4, GS_LARGEST_TILE_BYTES) / 1024;
    return (uint32_t)fmin(kib, (double)ALL_FAR_TILES_KIB / load->workers) << 10;
}

static gs_plan best_layout(const gs_workload *load)
{
    const gs_settings *settings = load->settings;
    if (load->prime_bytes)
        return gs_plan_cpu_list(*load);
    uint32_t tile_bytes =
        settings->tile_kib ? settings->tile_kib << 10 : gs_section_bytes(load->caches);
    gs_plan best = {.seconds = INFINITY};
    for (size_t i = 0; i < GS_WHEEL_SIZES; i++) {
        gs_wheel_size wheel = gs_wheel_sizes[i];
        if (settings->wheel ? settings->wheel != wheel.modulus
                            : i > 0 && load->width / wheel.modulus < LEAST_CLASS_BITS)
            continue;
        best = faster(best, plan_with(*load, wheel, tile_bytes));
        if (!settings->tile_kib && load->root > 16.0 * tile_bytes &&
            far_tile_bytes(load) > tile_bytes)
            best = faster(best, plan_with(*load, wheel, far_tile_bytes(load)));
    }
    return best;
}

static gs_plan best_plan(const gs_workload *load)
{
    gpusieve_method method = load->settings->method;
    gs_workload tested = gs_workload_tested(*load);
    if (method == GPUSIEVE_METHOD_SIEVE || !tested.tests)
        return best_layout(load);
    gs_plan plan = best_layout(&tested);
    plan.tests_survivors = true;
    plan.host_prime_limit = (uint32_t)tested.last_root;
    return method == GPUSIEVE_METHOD_TEST ? plan : faster(plan, best_layout(load));
}

gs_plan gs_plan_cpu(const gs_query *query, const gs_settings *settings, uint32_t known_limit)
{
    gs_workload load = gs_workload_of(query, settings, 1, known_limit);
    gs_plan alone = best_plan(&load);
    double shareable_ns = 1e9 * alone.seconds;
    if (settings->threads == 1 || shareable_ns < THREADS_NS)
        return alone;

    /* work / n + GS_THREAD_NS * n is least at this n. */
    double workers = fmin(settings->threads, sqrt(shareable_ns / GS_THREAD_NS));
    if (load.prime_bytes)
        workers = fmin(workers, GS_MOST_LIST_WORKERS);
    load = gs_workload_of(query, settings, (uint32_t)workers, known_limit);
    gs_plan together = best_plan(&load);
    return together.seconds < WORTH_THREADS * alone.seconds ? together : alone;
}
