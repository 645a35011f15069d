/*
 * window_plan.c: segments as narrow as sieve well, so that they are read from a cache.
 *
 * Every base prime pays for a first hit in each plane of each segment, so segments widen with the
 * root. Workers meet once a window, so a window holds several tasks for each of them. Sizes are
 * in turns of the wheel until they go into the plan.
 */
#include "cpu/plan.h"

#include "cpu/planes.h"
#include "cpu/tuning.h"
#include "query/estimate.h"

/* Where there is little output, a piece is sized as if there were this much. */
static const double LEAST_PRIME_BYTES = 4, LEAST_TURN_BYTES = 0.5;

/* Of the tests in one segment. A window must be full before any of it can be saved. */
static const double LONGEST_TESTS_NS = 0.5e9;

/* About what a walk takes to find the first and last primes of a piece. */
static const double PIECE_ENDS_NS = 100e3;

enum {
    SEGMENT_BYTES = 64 << 20, /* at most */
    WINDOW_BYTES = 1 << 30,   /* at most, in each buffer */
    FILLS_PER_WORKER = 4,     /* in a window */

    /* The output of a piece stays in the cache of a lone worker. Many workers need longer pieces,
     * as each costs a turn at the lock and a wake-up, but short jobs must not touch much memory. */
    SHORTEST_PIECE_BYTES = 128 << 10,
    LONGEST_PIECE_BYTES = 2 << 20,
    ALL_PIECES_BYTES = 128 << 20,
    PIECES_PER_SLOT = 64,
    OUTPUT_PER_TABLE_BYTE = 64, /* so that clearing and merging a table cost little */
    PROVED_ENDS_A_PIECE = 256,  /* of listed gaps; a few milliseconds of one worker */

    FIRST_WINDOW_TURNS = 35000,
    FIRST_TESTED_WIDTH = 500, /* of an iterator */
    LAST_TESTED_WIDTH = 1 << 21
};

static double turns_of(const gs_workload *load, double width)
{
    return width / (double)load->wheel.step;
}

/* The numbers in at least one whole turn, and in no more than so many. */
static uint64_t whole_turns(const gs_workload *load, double turns)
{
    return load->wheel.step *
           (uint64_t)fmax(1, fmin(turns, turns_of(load, gs_widest_marked(load->query))));
}

static double selected_a_turn(const gs_workload *load)
{
    return (double)load->wheel.step *
           gs_density(&load->query->selector, (double)load->query->range.lo + load->width / 2);
}

static double clamp(double value, double least, double most)
{
    return fmin(fmax(value, least), most);
}

/* The budget holds two windows, buckets of half a window, and as much for the pieces. */
static double window_bytes(const gs_workload *load)
{
    /* Past 2^64, where the base primes take far more, each worker may have a segment of its own. */
    double wanted = clamp(SEGMENT_BYTES + (load->root - 0x1p32) / 8, SEGMENT_BYTES,
                          (double)SEGMENT_BYTES * load->workers);
    return fmin(fmin(wanted, WINDOW_BYTES), gs_bitmap_budget(load) / 3);
}

/* The bytes of one plane of a segment, which is also a tile unless the settings say otherwise. */
static uint32_t plane_bytes(const gs_workload *load)
{
    /* High up, the pass over the base primes outweighs the cache. */
    double most = clamp(load->root / 16, gs_section_bytes(load->caches),
                        fmin(window_bytes(load), SEGMENT_BYTES) / GS_WINDOW_CLASSES);
    double bytes = clamp(load->root / 2, load->caches.l1_bytes, most);
    if (load->test_ns > 0)
        bytes =
            clamp(LONGEST_TESTS_NS / (8 * load->test_ns * load->wheel.class_count), 1024, bytes);
    return (uint32_t)bytes / 1024 * 1024;
}

/* Of one turn. */
static double read_ns(const gs_workload *load)
{
    if (load->wheel.one_modulo)
        return gs_gap_walk_ns(load) * (double)load->wheel.step;
    double prime_ns =
        gs_cpu_price.output_byte * load->query->prime_bytes +
        (load->query->piece_bytes ? gs_cpu_price.tally : 0) +
        (gs_is_wheel_30(load->wheel.step, load->wheel.class_count) ? 0 : gs_cpu_price.scale);
    return (gs_cpu_price.decode + prime_ns * selected_a_turn(load)) * load->slowdown;
}

/* Short pieces pay more often for their ends, and long ones leave workers idle at the last. */
static double balanced_turns(const gs_workload *load)
{
    return load->workers == 1
               ? INFINITY
               : sqrt(PIECE_ENDS_NS / read_ns(load) * turns_of(load, load->width) / load->workers);
}

/* Pieces of whole pages, unless they are set narrower or have many ends to prove. */
static uint64_t piece_size(const gs_workload *load, uint32_t slots)
{
    const gs_query *query = load->query;
    double turn_bytes =
        fmax(fmax(query->prime_bytes, LEAST_PRIME_BYTES) * selected_a_turn(load), LEAST_TURN_BYTES);
    double output = turns_of(load, load->width) * turn_bytes;
    double bytes = load->workers == 1 ? 0 : output / slots / PIECES_PER_SLOT;
    bytes = clamp(
        bytes, fmax(SHORTEST_PIECE_BYTES, OUTPUT_PER_TABLE_BYTE * (double)query->piece_bytes),
        fmin(LONGEST_PIECE_BYTES, fmin(ALL_PIECES_BYTES, gs_bitmap_budget(load) / 6) / slots));
    double turns = fmin(bytes / turn_bytes, balanced_turns(load));
    turns = GS_PAGE_TURNS * ceil(turns / GS_PAGE_TURNS);
    if (load->tests && load->workers > 1 && gs_can_prove(query) && query->listed_ends > 0)
        turns = fmin(turns, PROVED_ENDS_A_PIECE / (query->listed_ends * selected_a_turn(load)));
    uint64_t most = load->settings->piece_size, most_turns = most / load->wheel.step;
    return whole_turns(load, most ? fmin(turns, (double)most_turns) : turns);
}

/* One window of this width. */
static double window_ns(const gs_workload *load, const gs_plan *plan, double width)
{
    double segment = fmin((double)plan->fill_size, width), tile_bits = 8.0 * plan->tile_bytes;
    double task_ns = plan->task_classes == 1
                         ? gs_class_ns(load, tile_bits, turns_of(load, segment))
                         : gs_segment_ns(load, tile_bits, turns_of(load, segment));
    double whole = floor(width / segment), rounds = gs_rounds_for(load, whole, plan->task_classes);
    double short_rounds = gs_rounds_for(load, whole + 1, plan->task_classes) - rounds;
    return task_ns * (rounds + short_rounds * (width / segment - whole));
}

static double list_ns(const gs_workload *load, const gs_plan *plan)
{
    double rest = load->width, full = (double)plan->window_size;
    double ns = gs_setup_ns(load, turns_of(load, fmin(rest, 2 * full)) * load->wheel.class_count /
                                      8 / load->workers);
    double size = (double)plan->first_window_size;
    while (size < full && rest > 0) {
        ns += window_ns(load, plan, fmin(rest, size));
        rest -= size;
        size *= 4;
    }
    if (rest > 0)
        ns += window_ns(load, plan, fmin(rest, full)) * fmax(1, rest / full);

    /* More workers do not speed up the one thread that takes their output. */
    double output = load->workers > 1 ? load->query->prime_bytes * selected_a_turn(load) : 0;
    return ns + turns_of(load, load->width) *
                    (read_ns(load) / load->workers + gs_cpu_price.handed_byte * output);
}

/* Set the plan's sizes of window and segment, for planes of up to `bytes`. */
static void size_windows(const gs_workload *load, uint32_t bytes, gs_plan *plan)
{
    double turns = turns_of(load, load->width) + 1; /* it may start late in one */
    double busy_segments = gs_parts_in(load, 1, plan->task_classes);
    double most_turns = fmin(8 * window_bytes(load) / GS_WINDOW_CLASSES,
                             floor(turns_of(load, gs_widest_marked(load->query))));
    double share = fmin(turns / busy_segments + 1, most_turns / busy_segments);
    plan->fill_size = whole_turns(load, fmin(share, 8.0 * bytes));
    double segments =
        load->workers == 1 ? 1 : gs_parts_in(load, FILLS_PER_WORKER, plan->task_classes);
    if (load->settings->piece_size) {
        plan->fill_size = gs_min(plan->fill_size, 3 * (uint64_t)plan->piece_size);
        segments = fmin(segments, 2);
    }
    double fill_turns = turns_of(load, (double)plan->fill_size);
    segments = fmin(segments, fmin(floor(most_turns / fill_turns), ceil(turns / fill_turns)));
    plan->window_size = (uint64_t)fmax(segments, 1) * plan->fill_size;

    /* The first primes come early, unless the last would not be much later. */
    double first = fmax(FIRST_WINDOW_TURNS, load->root / 2 / GS_PLANE_STEP);
    first = turns < 8 * first ? turns + 1 : first;
    plan->first_window_size = gs_min(whole_turns(load, first), plan->window_size);
}

/* A task fills one plane, or all. */
static gs_plan plan_with(const gs_workload *load, uint32_t bytes, uint32_t task_planes)
{
    const gs_settings *settings = load->settings;
    gs_plan plan = {.wheel = load->wheel,
                    .task_classes = task_planes,
                    .workers = load->workers,
                    .slots = GS_SLOTS_PER_WORKER * load->workers,
                    .tile_bytes = settings->tile_kib ? settings->tile_kib << 10 : bytes};
    plan.piece_size = piece_size(load, plan.slots);
    size_windows(load, bytes, &plan);
    plan.seconds = 1e-9 * list_ns(load, &plan);
    return plan;
}

static double key_limit(const gs_workload *load, double width, uint32_t bytes)
{
    double turns = turns_of(load, width), bits = fmin(8.0 * bytes, turns);
    return gs_key_limit(load, load->wheel.class_count * turns / bits, bits);
}

gs_cpu_plan gs_plan_cpu_windows(gs_workload load)
{
    uint32_t bytes = plane_bytes(&load);
    load.key_limit = key_limit(&load, load.width, bytes);
    gs_plan whole = plan_with(&load, bytes, load.wheel.class_count);
    if (load.workers == 1 || bytes <= 2 * load.caches.l1_bytes)
        return (gs_cpu_plan){whole, (uint32_t)load.key_limit,
                             .extra_limbs = gs_extra_limbs(load.query)};
    /* Workers that share a segment need less memory, so they win a tie. */
    gs_plan by_planes = plan_with(&load, bytes, 1);
    return (gs_cpu_plan){by_planes.seconds < 1.05 * whole.seconds ? by_planes : whole,
                         (uint32_t)load.key_limit, .extra_limbs = gs_extra_limbs(load.query)};
}

static double iterated_width(double root, double passed, double ahead, uint32_t bytes)
{
    /* A page is left for the iterator's overlap, so that a plane is one tile. */
    const double most = (double)GS_BYTE_WIDTH * bytes - GS_PAGE_WIDTH;
    if (ahead > 0)
        return ceil(ahead / ceil(ahead / most));
    /* Marking about this many numbers takes as long as the first hits. Half of the last segment is
     * wasted, and with this width the waste and all the first hits cost about the same. */
    const double balanced = root / 4 + 1e6;
    return clamp(fmax(sqrt(2 * passed * balanced), root / 8), GS_PAGE_WIDTH / 2.0, most);
}

/* An iterator tests until that has cost about as much as starting to sieve would. */
static bool iterator_tests(const gs_workload *load, double passed)
{
    if (load->settings->method != GPUSIEVE_METHOD_AUTO)
        return load->settings->method == GPUSIEVE_METHOD_TEST;
    return gs_cpu_price.iterated_test * (passed + FIRST_TESTED_WIDTH) < gs_all_primes_ns(load);
}

gs_iterator_plan gs_plan_iterator(uint64_t height, uint64_t passed, double ahead,
                                  uint32_t known_limit, const gs_settings *settings)
{
    const gs_query here = {.range = {height, height}};
    gs_workload load = gs_workload_of(&here, settings, 1, known_limit);
    uint32_t bytes = plane_bytes(&load);
    if (settings->tile_kib)
        bytes = (uint32_t)gs_min(bytes, settings->tile_kib << 10);

    if (iterator_tests(&load, (double)passed + ahead)) {
        load.width =
            clamp(ahead > 0 ? ahead : (double)passed / 2, FIRST_TESTED_WIDTH, LAST_TESTED_WIDTH);
        uint32_t limit = (uint32_t)gs_workload_tested(load).last_root;
        return (gs_iterator_plan){(uint64_t)load.width, bytes, GS_LEAST_KEY_LIMIT,
                                  (uint32_t)gs_max(limit, GS_SIEVE_FLOOR)};
    }
    double width = iterated_width(load.root, (double)passed, ahead, bytes);
    double keys =
        fmax(key_limit(&load, (double)passed + fmax(width, ahead), bytes), GS_LEAST_KEY_LIMIT);
    return (gs_iterator_plan){(uint64_t)width, bytes, (uint32_t)keys, 0};
}
