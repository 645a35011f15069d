/*
 * plan.c: price a plan for each wheel, and take the cheapest.
 *
 * A larger wheel leaves fewer numbers to mark, but cuts a piece into more and shorter classes, and
 * every base prime pays for a first hit in each. Windows have one wheel, and window_plan.c.
 */
#include "cpu/plan.h"

#include "core/limits.h"
#include "cpu/split.h"
#include "cpu/tuning.h"
#include "engine/collecting.h"
#include "engine/engine.h"

static const double THREADS_NS = 500e3; /* the least work that threads finish sooner */

/* Workers that each repeat the pass over the base primes may gain next to nothing. */
static const double WORTH_THREADS = 0.9;

/* If the base primes would take more of the memory, testing is the only way. */
static const double MOST_PRIMES_SHARE = 0.8;

static const double SHORTEST_TASK_NS = 0.15e6, LONGEST_TASK_NS = 25e6;
static const double LONGEST_TESTS_NS = 0.25e9; /* of a tile, which an interrupt waits for */
static const double SHORTEST_PIECE_NS = 0.2e9, LONGEST_PIECE_NS = 2e9; /* on all workers */
static const double LONGEST_FAR_PIECE_NS = 5e9;

enum {
    TASKS_PER_WORKER = 16, /* so that workers finish together */
    LEAST_CLASS_BITS = 64, /* a wheel that leaves fewer is not worth pricing */
    MERGES_PER_TASK = 8,   /* it lasts as long as so many merges for every worker */
    ALL_FAR_TILES_KIB = 1 << 20,
    ALL_COUNTERS = 1 << 25, /* in the results of all slots */
    ALWAYS_FITS = 32 << 20  /* bytes; less is not worth reading the limits for */
};

static const double WIDEST_PIECE = 0x1p48; /* in numbers of the query's progression */
static const double WIDEST_UNMARKED_PIECE = 0x1p63;

static uint64_t choose_piece_size(const gs_workload *load, double tile_bits)
{
    /* Whole tiles a class, unless even one makes the piece too long. */
    gs_wheel_size wheel = load->wheel;
    double one_tile_ns = gs_tile_ns(load, tile_bits);
    double row_ns = one_tile_ns * wheel.class_count / load->workers;
    double tiles = ceil(fmin(SHORTEST_PIECE_NS / row_ns, LONGEST_TASK_NS / one_tile_ns));
    bool far = tile_bits > 8.0 * load->caches.l2_bytes;
    tiles = fmin(tiles, (far ? LONGEST_FAR_PIECE_NS : LONGEST_PIECE_NS) / row_ns);
    const gs_query *query = load->query;
    double most =
        load->last_root > GS_SIEVE_FLOOR ? gs_widest_marked(query) : WIDEST_UNMARKED_PIECE;
    if (load->members == 1)
        most = fmin(most, WIDEST_PIECE * (double)gs_max(query->selector.modulus, 1));
    else if (gs_must_collect(query))
        most = fmin(most, gs_widest_collected(query));
    double widest = fmin(tiles * tile_bits * (double)wheel.step, most);

    /* Equal pieces, and as many as fit in the rounds that the fewest would take. */
    double rounds = gs_rounds_for(load, ceil(load->width / widest), 1);
    double pieces = gs_parts_in(load, rounds, 1);
    uint64_t size = (uint64_t)fmin(ceil(load->width / pieces), most);
    return load->settings->piece_size ? gs_min(size, load->settings->piece_size) : size;
}

/* In each of so many pieces, if they are about evenly spread. */
static double bins_a_piece(const gs_query *query, double pieces)
{
    return ceil(gs_bins_in(query) / pieces);
}

static bool collects(const gs_workload *load)
{
    return !load->has_windows && gs_must_collect(load->query);
}

static bool has_queue(const gs_workload *load)
{
    return collects(load) || (!load->has_windows && load->members > 1 && load->tests);
}

/* What a count adds to one class of one piece. */
static double counting_ns(const gs_workload *load, double pieces)
{
    const gs_query *query = load->query;
    /* A queue looks up the bin of each number that passes, where a tile goes through all bins. */
    double looks = bins_a_piece(query, pieces) * load->planes;
    if (has_queue(load) && looks > 1)
        looks = log2(looks) / 4 * gs_expected(&query->selector, query->range) / pieces /
                load->wheel.class_count;
    double ns = gs_cpu_price.bin * looks;
    if (load->wheel.step * load->ways % query->classes != 0)
        ns += gs_cpu_price.one_by_one * load->width / load->log_height / pieces /
              load->wheel.class_count;
    return ns * load->slowdown;
}

static gs_cpu_plan plan_with(gs_workload given, uint32_t tile_bytes)
{
    const gs_workload *load = &given;
    const double step = (double)load->wheel.step, classes = load->wheel.class_count,
                 workers = load->workers;
    double class_bits = ceil(load->width / step);
    if (!load->settings->tile_kib)
        tile_bytes = (uint32_t)fmin(
            tile_bytes, 1024 * ceil(fmin(class_bits, LONGEST_TESTS_NS / load->test_ns) / 8192));
    double tile_bits = 8.0 * tile_bytes;
    given.key_limit = gs_key_limit(load, classes * class_bits / tile_bits, tile_bits);
    uint64_t piece_size = choose_piece_size(load, tile_bits);
    double pieces = ceil(load->width / (double)piece_size);
    double each_ns =
        gs_class_ns(load, tile_bits, (double)piece_size / step) + counting_ns(load, pieces);
    double worker_ns = each_ns * gs_rounds_for(load, pieces, 1);

    /* One thread merges all results, so large ones call for long tasks, and for few slots. */
    double counters = bins_a_piece(load->query, pieces) * load->query->classes;
    double merge_ns = gs_cpu_price.counter * counters;
    double task_ns = fmin(LONGEST_TASK_NS, worker_ns / (workers > 1 ? TASKS_PER_WORKER : 1));
    task_ns = fmax(task_ns, fmin(MERGES_PER_TASK * workers * merge_ns, worker_ns));
    double task_classes =
        floor(fmin(fmax(task_ns / each_ns, ceil(SHORTEST_TASK_NS / each_ns)), classes));
    double merges_ns = merge_ns * pieces * ceil(classes / task_classes);
    double slots = fmin(GS_SLOTS_PER_WORKER * workers, fmax(ALL_COUNTERS / counters, workers + 1));

    double fresh_bytes = fmin(tile_bits, class_bits) / 8 + sizeof(uint64_t) * counters;
    gs_plan plan = {
        .wheel = load->wheel,
        .piece_size = piece_size,
        .task_classes = (uint32_t)task_classes,
        .workers = load->workers,
        .slots = (uint32_t)slots,
        .tile_bytes = tile_bytes,
        .seconds =
            1e-9 * (gs_setup_ns(load, fresh_bytes) + worker_ns + merges_ns * (1 + 1 / workers)),
    };
    return (gs_cpu_plan){plan, (uint32_t)load->key_limit, gs_extra_limbs(load->query), NULL,
                         load->ways};
}

static gs_cpu_plan faster(gs_cpu_plan a, gs_cpu_plan b)
{
    return b.common.seconds < a.common.seconds ? b : a;
}

/* Primes without keys make each tile dear, so tiles may outgrow the cache. With its buckets, such a
 * tile takes less memory than a sieve that keeps 8 bytes for each prime. */
static uint32_t far_tile_bytes(const gs_workload *load)
{
    double kib = fmin(load->root / 4, GS_LARGEST_TILE_BYTES) / 1024;
    /* Buckets add half. */
    double all_kib = fmin(ALL_FAR_TILES_KIB, gs_bitmap_budget(load) / 1.5 / 1024);
    return (uint32_t)fmin(kib, all_kib / load->workers) << 10;
}

static gs_cpu_plan best_bitmaps(const gs_workload *load)
{
    const gs_settings *settings = load->settings;
    if (load->has_windows)
        return gs_plan_cpu_windows(*load);
    if (settings->tile_kib)
        return plan_with(*load, settings->tile_kib << 10);
    uint32_t tile_bytes = gs_section_bytes(load->caches);
    gs_cpu_plan plan = plan_with(*load, tile_bytes);
    if (load->root <= 16.0 * tile_bytes || far_tile_bytes(load) <= tile_bytes)
        return plan;
    plan = faster(plan, plan_with(*load, far_tile_bytes(load)));

    gs_workload split = *load;
    split.ways = gs_ways_for(load->wheel.step);
    split.planes = (uint32_t)gs_totient(split.ways);
    if (load->members > 1 || load->tests || load->wheel.step > GS_TABLED_STEP / split.ways)
        return plan;
    gs_cpu_plan of_planes = plan_with(split, far_tile_bytes(load));
    return of_planes.common.tile_bytes >= GS_LEAST_SPLIT_BYTES ? faster(plan, of_planes) : plan;
}

/* The calling thread fills the buckets and merges. Sorters take their cores from workers. */
static double with_collecting(const gs_workload *load, const gs_plan *plan)
{
    const gs_query *query = load->query;
    const double tuplets = gs_expected(&query->selector, query->range),
                 share = gs_piece_share(plan, query),
                 sorters = fmin(load->workers, GS_MOST_SORTERS),
                 serial = gs_collecting_seconds(query, gs_cpu_price.collected,
                                                gs_cpu_price.collected_byte);
    return (load->workers > 1 ? gs_overlapped(plan, query, serial) : plan->seconds + serial) +
           1e-9 * (tuplets * (gs_cpu_price.sorted / sorters + gs_cpu_price.held * share) +
                   gs_cpu_price.thread * (sorters - 1) / share);
}

/* Collected tuplets are proved by their sorters, of which a short piece has few. */
static double end_proof_seconds(const gs_workload *load, const gs_plan *plan)
{
    const gs_query *query = load->query;
    double provers = load->workers;
    if (plan->collects) {
        /* Rounding halves the parts, and a sorter takes two. */
        const double parts =
            gs_collected_parts(plan, query, gs_first_part(query->range, plan->piece_size));
        provers = fmin(provers, fmax(fmin(parts / 4, GS_MOST_SORTERS), 1));
    }
    const double test = gs_cpu_price.base_2_test + gs_cpu_price.lucas_test;
    return 1e-9 * gs_end_proofs(plan, query) * load->log_height *
           (gs_cpu_price.proof + gs_cpu_price.lone_wide_test * test) / provers;
}

static gs_cpu_plan best_layout(const gs_workload *load)
{
    const gs_query *query = load->query;
    gs_cpu_plan own = best_bitmaps(load);
    gs_plan *plan = &own.common;
    if (load->tests) {
        plan->tests_survivors = true;
        plan->host_prime_limit = (uint32_t)load->last_root;
    }
    if (own.ways <= 1) /* a split tile's planes have another step */
        plan->stamps = gs_cpu_stamps(load);
    plan->collects = collects(load);
    plan->has_queue = has_queue(load);
    /* The calling thread hands on listed gaps and rows. */
    const double each_ns = gs_terms_price(query, gs_cpu_price.reciprocal, gs_cpu_price.logarithm) *
                               load->slowdown / load->workers +
                           gs_cpu_price.listed_gap * query->listed_ends / 2;
    if (each_ns > 0) /* the estimate would take longer than a small count */
        plan->seconds += 1e-9 * each_ns * gs_expected(&query->selector, query->range);
    plan->seconds += 1e-9 * gs_cpu_price.row * gs_bins_in(query);
    if (plan->collects)
        plan->seconds = with_collecting(load, plan);
    if (query->listed_ends > 0)
        plan->seconds += end_proof_seconds(load, plan);
    own.keyed_set = gs_can_mark(&query->selector) ? query->selector.set : NULL;
    return own;
}

static gs_cpu_plan best_method(const gs_workload *load)
{
    gpusieve_method method = load->settings->method;
    gs_workload tested = gs_workload_tested(*load);
    if (method == GPUSIEVE_METHOD_SIEVE || !tested.tests)
        return best_layout(load);
    gs_cpu_plan plan = best_layout(&tested);
    if (method == GPUSIEVE_METHOD_TEST || !gs_can_mark(&load->query->selector) ||
        load->last_root > (double)GS_LARGEST_ROOT ||
        gs_base_prime_bytes(load) > MOST_PRIMES_SHARE * load->memory)
        return plan;
    return faster(plan, best_layout(load));
}

static gs_cpu_plan best_pieces(gs_workload load)
{
    gs_query query = *load.query;
    load.query = &query;
    gs_cpu_plan best = best_method(&load);
    for (double least = INFINITY; gs_try_shorter_pieces(&best.common, &query, &least);)
        best = faster(best, best_method(&load));
    return best;
}

/* Those for windows come first. */
typedef struct {
    gs_wheel_size sizes[2 * GS_MOST_WHEEL_CHOICES];
    size_t for_windows, count;
} wheels;

static gs_cpu_plan best_plan(gs_workload load, const wheels *choices)
{
    gs_cpu_plan best = {.common.seconds = INFINITY};
    for (size_t i = 0; i < choices->count; i++) {
        load.wheel = choices->sizes[i];
        load.has_windows = i < choices->for_windows;
        if (i == 0 || i == choices->for_windows ||
            load.width / (double)load.wheel.step >= LEAST_CLASS_BITS)
            best = faster(best, best_pieces(load));
    }
    return best;
}

/* Each worker holds a result. */
static double most_workers(const gs_query *query)
{
    return query->question->needs_order ? GS_MOST_LIST_WORKERS
                                        : (double)ALL_COUNTERS / query->classes;
}

gs_cpu_plan gs_plan_cpu_within(const gs_query *query, const gs_settings *settings,
                               uint64_t known_limit, double memory)
{
    wheels choices;
    choices.count = choices.for_windows =
        query->question->needs_order
            ? gs_window_wheels(query, settings->wheel, settings->method, choices.sizes)
            : 0;
    if (!query->question->needs_order || query->selector.partners > 0)
        choices.count += gs_wheel_choices(query, settings->wheel, choices.sizes + choices.count);
    gs_workload load = gs_workload_of(query, settings, 1, known_limit);
    load.memory = memory;
    gs_cpu_plan alone = best_plan(load, &choices);
    double shareable_ns = 1e9 * alone.common.seconds;
    if (settings->threads == 1 || shareable_ns < THREADS_NS)
        return alone;

    /* work / n + thread * n is least at this n. */
    double workers = fmin(settings->threads, sqrt(shareable_ns / gs_cpu_price.thread));
    load =
        gs_workload_of(query, settings, (uint32_t)fmin(workers, most_workers(query)), known_limit);
    load.memory = memory;
    gs_cpu_plan together = best_plan(load, &choices);
    return together.common.seconds < WORTH_THREADS * alone.common.seconds ? together : alone;
}

/* Of its tiles or windows, and its base primes. */
static double bytes_of(const gs_query *query, const gs_plan *plan)
{
    double bitmaps = (double)plan->workers * plan->tile_bytes;
    if (gs_is_ordered(plan))
        bitmaps = GS_WINDOW_BUFFERS * (double)plan->window_size / (double)plan->wheel.step *
                  plan->wheel.class_count / 8;
    double root = plan->host_prime_limit ? plan->host_prime_limit : sqrt((double)query->range.hi);
    return bitmaps + sizeof(uint32_t) * gs_primes_between(GS_SIEVE_FLOOR, root);
}

gs_cpu_plan gs_plan_cpu(const gs_query *query, const gs_settings *settings, uint64_t known_limit)
{
    gs_cpu_plan plan = gs_plan_cpu_within(query, settings, known_limit, INFINITY);
    if (bytes_of(query, &plan.common) <= ALWAYS_FITS)
        return plan;
    return gs_plan_cpu_within(query, settings, known_limit, (double)gs_usable_memory());
}
