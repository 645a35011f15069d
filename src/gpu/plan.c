/*
 * plan.c: price each wheel with each way to treat the large primes, and take the cheapest.
 *
 * A larger wheel leaves fewer bits, but needs a wider range to fill its tiles, loses more of the
 * early break, and has more classes for which each large prime must find its first hit.
 */
#include "gpu/plan.h"

#include "engine/collecting.h"
#include "gpu/budget.h"
#include "gpu/cost.h"
#include "gpu/engine.h"
#include "gpu/task.h"
#include "query/estimate.h"
#include "query/gaps.h"
#include "query/suspects.h"

/* Long enough to hide a launch's ragged end, short enough to stop at once. */
static const double TASK_SECONDS = 0.08;

/* A stamp costs as much as the marks of a prime this large for each member. */
static const uint32_t STAMPED_PER_MEMBER = 32, MOST_STAMP_MODULUS = 4096;

/* Where the sieve may stop for tuplets. */
static const uint32_t QUEUED_LIMITS[] = {4096, 16384, 43000, 150000, 600000, 2500000};

/* Buckets repay their pass over the primes only in a long piece, and a large wheel may need one to
 * fill its tiles. */
static const double LONGEST_PIECE_SECONDS = 6;
static const uint32_t BUCKETED_WAVES = 8;

/* From here on, a pass over the base primes takes so long that it serves more rows, and several
 * classes. */
static const uint64_t SHARED_TABLE_ROOT = 1 << 30, SHARING_CLASSES = 4;

/* Of the memory; past 2^64, a larger table gives way to testing. */
static const double MOST_TABLE_SHARE = 0.85;

/* Ordered runs. */
static const double USUAL_WINDOW_TURNS = 2.7e8;
static const double MOST_WINDOW_TURNS = 2e9; /* only past 2^63, where ranks then fit 32 bits */
static const size_t GAP_SEARCH_BYTES = 1 << 20;
static const double MOST_FAR_SIZES = 1 << 17, GAPS_A_FAR_SIZE = 4; /* so that merging them pays */
static const double HOLE_BYTES = 10, MOST_HOLE_BYTES = 64e6;       /* of a piece */

typedef enum {
    SIEVE_IN_TILES,
    SIEVE_WITH_BUCKETS,
    TEST_SURVIVORS
} method;

/* What all the candidates share. */
typedef struct {
    const gs_query *query;
    const gs_settings *settings;
    gs_gpu_shape shape;
    uint32_t tile_bytes;
    bool is_ordered;
    double prime_bytes; /* that go to the host */
} problem;

uint64_t gs_gpu_rows(uint64_t length, uint64_t most_bits, uint32_t classes,
                     uint32_t multiprocessors)
{
    uint64_t waves = gs_divide_up(gs_divide_up(length, most_bits) * classes, multiprocessors);
    return gs_min(waves * multiprocessors / classes, length);
}

uint32_t gs_gpu_far_sizes(const gs_query *query, gs_range piece)
{
    const size_t length = gs_gap_limits_of(query)->table_length;
    if (length <= GS_TALLIED_GAPS)
        return 0;
    return (uint32_t)fmin(fmin((double)(length - GS_TALLIED_GAPS), MOST_FAR_SIZES),
                          gs_expected(&query->selector, piece) / GAPS_A_FAR_SIZE);
}

/* The mean root of the tiles' ends, when `rows` tiles follow each other over the range. */
static double mean_root(const gs_query *query, double rows)
{
    double start = (double)query->range.lo, width = gs_width(query->range);
    double sum = 0, samples = fmin(rows, 8);
    for (int i = 0; i < samples; i++)
        sum += sqrt(start + width * ((i + 0.5) / samples + 0.5 / rows));
    return sum / samples;
}

/* In turns of the wheel. */
static uint64_t whole_segments(double turns)
{
    return (uint64_t)ceil(turns / GS_SEGMENT_TURNS) * GS_SEGMENT_TURNS;
}

/* An ordered run's "piece" so far is its window, which is filled by one task and then read in
 * whole segments. Sizes are in turns of the wheel until the end. */
static void cut_windows(const problem *given, double hole_room, gs_gpu_plan *own)
{
    gs_plan *plan = &own->common;
    const gs_query *query = given->query;
    const uint64_t step = plan->wheel.step;
    double turns = gs_width(query->range) / (double)step + 1;
    const bool has_gaps =
        query->job.question == GPUSIEVE_GAP_SEARCH || query->job.question == GPUSIEVE_GAPS;
    const gs_range last_window = {
        query->range.hi - gs_min128(plan->piece_size, query->range.hi - query->range.lo),
        query->range.hi};
    const uint32_t far_sizes = has_gaps ? gs_gpu_far_sizes(query, last_window) : 0;
    const double bytes = (has_gaps ? gs_listed_gap_bytes(query, far_sizes) : given->prime_bytes) *
                         gs_expected(&query->selector, query->range);
    double sieve_limit =
        gs_leaves_composites(plan, query, query->range.hi) ? plan->host_prime_limit : 0;
    plan->seconds += gs_gpu_list_seconds(query, query->job.device_buffer ? 0 : bytes, given->shape);
    if (gs_walks(plan))
        plan->seconds += gs_gpu_walk_seconds(query, plan->wheel, sieve_limit, given->shape);
    else if (has_gaps)
        plan->seconds += gs_gpu_gaps_seconds(turns, bytes / sizeof(gpusieve_gap),
                                             far_sizes / gs_piece_share(plan, query), given->shape);
    uint64_t window = whole_segments((double)plan->piece_size / (double)step + 1), piece = window,
             first = window;
    if (!query->job.device_buffer) {
        piece = whole_segments(fmin(GS_LISTED_PIECE_BYTES / bytes * turns, (double)window));
        first =
            gs_min(whole_segments(16.0 * sqrt((double)query->range.lo) / (double)step + 1), window);
        own->piece_bytes = (size_t)(1.3 * fmin(GS_LISTED_PIECE_BYTES, bytes)) +
                           (query->piece_bytes ? GAP_SEARCH_BYTES : 0) +
                           2 * sizeof(uint64_t) * far_sizes;
    }
    if (gs_walks(plan)) {
        double hole_bytes = HOLE_BYTES * gs_width(query->range) *
                            gs_walk_work_of(query, plan->wheel, sieve_limit).holes;
        piece = gs_min(piece,
                       whole_segments(fmin(hole_room / (hole_bytes + 1) * turns, (double)window)));
        own->piece_bytes += (size_t)(hole_bytes * fmin((double)piece / turns, 1));
    }

    uint64_t widest_piece = gs_max(given->settings->piece_size / step, 1);
    if (given->settings->piece_size && widest_piece < piece) {
        bool in_segments = widest_piece >= GS_SEGMENT_TURNS;
        piece = in_segments ? widest_piece / GS_SEGMENT_TURNS * GS_SEGMENT_TURNS : widest_piece;
        first = window = gs_min(window, piece * (in_segments ? 3 : 1));
    }
    /* With a huge step, even one segment would be too wide. */
    const uint64_t most_turns = (uint64_t)gs_widest_marked(query) / step;
    if (window > most_turns)
        first = piece = window = most_turns;
    plan->task_classes = plan->wheel.class_count;
    plan->piece_size = (gs_u128)piece * step;
    plan->first_window_size = first * step;
    plan->fill_size = plan->window_size = window * step;
    own->device_bytes +=
        (uint64_t)(2 * GS_PLANE_TURN_BYTES * plan->wheel.class_count * (double)window) +
        GS_GPU_WORKERS * own->piece_bytes;
}

/* The most numbers of one class in a piece. */
static double longest_class(const problem *given, gs_wheel_size wheel, gs_gpu_tile tile,
                            double spare_bytes)
{
    double multiprocessors = given->shape.multiprocessors;
    double row_seconds = gs_gpu_tile_seconds(tile) * wheel.class_count / multiprocessors;
    double rows = floor(TASK_SECONDS / row_seconds);
    if (tile.bucketed_rows > 0)
        rows = floor(fmin(fmin(tile.bucketed_rows, LONGEST_PIECE_SECONDS / row_seconds),
                          spare_bytes / (GS_BUCKET_HIT_BYTES * gs_gpu_tile_hits(tile) + 1)));
    double step = (double)wheel.step;
    /* At least one row, or as much of it as a piece has time for. */
    rows = fmax(
        rows,
        fmin((tile.members > 1 ? GS_GPU_PIECE_SECONDS : LONGEST_PIECE_SECONDS) / row_seconds, 1));
    double length = fmin(ceil(rows * tile.bits), gs_widest_marked(given->query) / step);
    if (tile.has_queue)
        length = fmin(length, ceil(gs_gpu_queue_room(given->shape) / gs_gpu_tile_survivors(tile) *
                                   tile.bits));
    if (tile.has_queue && gs_must_collect(given->query))
        length = fmin(length, ceil(gs_widest_collected(given->query) / step));
    if (given->is_ordered)
        return fmin(length, fmin(fmin(fmax(USUAL_WINDOW_TURNS, tile.root / 2), MOST_WINDOW_TURNS),
                                 spare_bytes / GS_PLANE_TURN_BYTES / wheel.class_count / 2));
    if (given->settings->piece_size)
        return fmin(length, ceil((double)given->settings->piece_size / step));
    return length;
}

/* Past 2^64 a test is dear, so a long range repays all the host's primes. */
static uint32_t test_limit(const gs_query *query)
{
    gs_u128 numbers = (query->range.hi - query->range.lo) / gs_max(query->selector.modulus, 1);
    return gs_clamp(gs_extra_limbs(query) > 0 ? numbers / 256 : 0, GS_CONSTANT_LIMIT,
                    GS_GPU_HOST_PRIME_LIMIT);
}

static gs_gpu_plan plan_with(const problem *given, gs_wheel_size wheel, method how,
                             uint32_t tested_from)
{
    const gs_query *query = given->query;
    const uint32_t multiprocessors = given->shape.multiprocessors;
    gs_gpu_plan own = {.common = {.wheel = wheel,
                                  .workers = GS_GPU_WORKERS,
                                  .slots = GS_GPU_SLOTS,
                                  .tile_bytes = given->tile_bytes,
                                  .host_prime_limit =
                                      how == TEST_SURVIVORS ? tested_from : GS_GPU_HOST_PRIME_LIMIT,
                                  .tests_survivors = how == TEST_SURVIVORS}};
    gs_plan *plan = &own.common;
    gs_stamps stamps = {0};
    if (query->selector.partners > 0) {
        own.keyed_set = query->selector.set;
        plan->stamps = (gs_stamp_order){GS_SKEWED_STAMPS,
                                        STAMPED_PER_MEMBER * (query->selector.partners + 1),
                                        UINT32_MAX,
                                        UINT16_MAX,
                                        MOST_STAMP_MODULUS,
                                        0,
                                        0};
        plan->stamps.limit = (uint32_t)gs_min(plan->stamps.limit, GS_SIEVE_FLOOR / 2);
        stamps = gs_stamps_measure(plan->stamps, wheel.step);
        plan->collects = !given->is_ordered && gs_must_collect(query);
        plan->has_queue =
            plan->collects ||
            (!given->is_ordered && (plan->tests_survivors || !gs_gpu_question_of(query).launch));
        plan->slots = plan->has_queue ? GS_GPU_QUEUE_SLOTS : GS_GPU_SLOTS;
    }
    uint64_t root = gs_wide_root(query, query->range.hi);
    uint64_t limit = plan->tests_survivors ? gs_min(root, plan->host_prime_limit) : root;
    own.prime_limit = (uint32_t)gs_min(limit, UINT32_MAX);
    own.large_limit = limit > UINT32_MAX ? limit : 0;
    gs_gpu_budget budget =
        gs_gpu_budget_of(query, &own, given->is_ordered, given->shape.memory_bytes);
    double hole_room = wheel.one_modulo ? fmin(MOST_HOLE_BYTES, budget.spare / 16) : 0;
    budget.spare -= hole_room * GS_GPU_WORKERS + (plan->has_queue ? budget.spare / 4 : 0);

    /* First with full tiles, to find how long a piece can be. */
    uint64_t most_bits = gs_tile_bits(given->tile_bytes);
    uint32_t most_rows = (uint32_t)gs_min(
        gs_most_staged_rows(root > SHARED_TABLE_ROOT ? 1 : 2, given->shape.tile_bytes),
        INT32_MAX / most_bits - GS_WARP);
    gs_gpu_tile tile = {.card = &given->shape,
                        .bits = (double)most_bits,
                        .root = fmax((double)root, GS_SIEVE_FLOOR),
                        .sieve_limit = plan->tests_survivors ? (double)limit : INFINITY,
                        .abundance = gs_abundance_in(&query->selector, wheel),
                        .stamps = stamps.count,
                        .stamp_limit = stamps.limit,
                        .packed_step = query->selector.partners == 0 && wheel.step == wheel.modulus
                                           ? wheel.step
                                           : 0,
                        .has_queue = plan->has_queue,
                        .proves = query->proves,
                        .members = query->selector.partners + 1,
                        .one_by_one = query->classes > 1 && wheel.step % query->classes != 0,
                        .term_cycles = gs_gpu_term_cycles(query, given->shape),
                        .is_walked = wheel.one_modulo != 0,
                        .bucketed_rows = how == SIEVE_WITH_BUCKETS ? most_rows : 0};
    uint64_t whole = (uint64_t)(query->range.hi - query->range.lo) / wheel.step + 1;
    uint64_t pieces =
        gs_divide_up(whole, (uint64_t)longest_class(given, wheel, tile, budget.spare));
    uint64_t length = gs_divide_up(whole, pieces);
    plan->piece_size = (gs_u128)length * wheel.step;

    uint32_t at_once = wheel.class_count;
    if (how == SIEVE_WITH_BUCKETS) {
        double class_bytes =
            GS_BUCKET_HIT_BYTES * gs_gpu_tile_hits(tile) * (double)length / tile.bits + 1;
        uint64_t full_waves =
            (uint64_t)BUCKETED_WAVES * multiprocessors / gs_divide_up(length, most_bits);
        if (root > SHARED_TABLE_ROOT)
            full_waves = gs_max(full_waves, SHARING_CLASSES);
        at_once =
            (uint32_t)fmin(fmax(fmin((double)full_waves, budget.spare / class_bytes), 1), at_once);
        own.bucketed_classes = at_once;
    }
    uint64_t rows = gs_gpu_rows(length, most_bits, at_once, multiprocessors);
    tile.bits = (double)gs_divide_up(length, rows);
    tile.bins = plan->has_queue ? 0 : gs_bins_in(query) / (double)(rows * pieces);
    if (how == SIEVE_WITH_BUCKETS) {
        tile.bucketed_rows = (double)rows;
        own.bucket_bytes = (size_t)fmin(
            budget.spare, (double)(rows * at_once) * (GS_BUCKET_HIT_BYTES * gs_gpu_tile_hits(tile) +
                                                      40000 * tile.members));
    }

    double task_tiles = fmax(TASK_SECONDS / gs_gpu_tile_seconds(tile), 1) * multiprocessors;
    if (plan->has_queue)
        task_tiles =
            fmin(task_tiles,
                 fmax(gs_gpu_queue_room(given->shape) / gs_gpu_tile_survivors(tile), (double)rows));
    uint64_t tasks = (uint64_t)ceil((double)(rows * wheel.class_count) / task_tiles);
    uint64_t grain = gs_max(own.bucketed_classes, 1);
    plan->task_classes = (uint32_t)(gs_divide_up(wheel.class_count, tasks * grain) * grain);

    double launches = (double)pieces * ceil((double)wheel.class_count / at_once);
    if (!plan->tests_survivors) /* or the tests in the upper rows might not be counted */
        tile.root = fmax(mean_root(query, (double)(rows * pieces)), GS_SIEVE_FLOOR);
    plan->seconds =
        gs_gpu_setup_seconds((double)limit, (double)given->shape.prime_limit,
                             query->selector.partners ? 0 : wheel.class_count, given->shape) +
        launches * (double)gs_divide_up(rows * at_once, multiprocessors) *
            gs_gpu_tile_seconds(tile);
    if (!given->is_ordered)
        plan->seconds += gs_gpu_bins_seconds(query, (double)tasks);
    own.device_bytes = (uint64_t)budget.fixed + own.bucket_bytes;
    if (plan->has_queue) {
        own.piece_bytes =
            gs_gpu_queue_bytes(gs_gpu_tile_survivors(tile) * (double)rows * plan->task_classes);
        own.device_bytes += GS_GPU_WORKERS * own.piece_bytes;
        plan->seconds += gs_gpu_queue_seconds(query, (double)(pieces * tasks));
    }
    if (plan->collects)
        plan->seconds = gs_overlapped(plan, query, gs_gpu_collecting_seconds(query));

    if (given->is_ordered)
        cut_windows(given, hole_room, &own);
    else if (given->settings->piece_size)
        plan->piece_size = gs_min128(plan->piece_size, given->settings->piece_size);
    return own;
}

static bool is_allowed(const problem *given, method how)
{
    const gs_settings *settings = given->settings;
    if (gs_query_root(given->query, given->query->range.hi) <= GS_CONSTANT_LIMIT)
        return how == SIEVE_IN_TILES;
    uint64_t root = gs_wide_root(given->query, given->query->range.hi);
    if (root > (gs_has_multipliers(&given->query->selector) ? UINT32_MAX : GS_LARGEST_ROOT) ||
        (root > UINT32_MAX && settings->method != GPUSIEVE_METHOD_SIEVE &&
         (double)gs_gpu_table_bytes(root) > MOST_TABLE_SHARE * (double)given->shape.memory_bytes))
        return how == TEST_SURVIVORS;
    if (settings->bin_percent && settings->method != GPUSIEVE_METHOD_TEST)
        return how == SIEVE_WITH_BUCKETS;
    return settings->method !=
           (how == TEST_SURVIVORS ? GPUSIEVE_METHOD_SIEVE : GPUSIEVE_METHOD_TEST);
}

static void keep_faster(gs_gpu_plan plan, gs_gpu_plan *best)
{
    if (plan.common.seconds < best->common.seconds)
        *best = plan;
}

static void weigh(const problem *given, gs_gpu_plan plan, gs_gpu_plan *best)
{
    plan.common.proves = given->query->proves;
    plan.common.seconds += gs_gpu_end_proof_seconds(&plan.common, given->query);
    keep_faster(plan, best);
}

static void weigh_methods(const problem *given, gs_wheel_size wheel, gs_gpu_plan *best)
{
    const gs_query *query = given->query;
    const gs_settings *settings = given->settings;
    const bool can_queue = query->selector.partners > 0 && !given->is_ordered,
               can_mark = gs_can_mark(&query->selector);
    if (can_queue &&
        (!can_mark || (settings->method != GPUSIEVE_METHOD_SIEVE && !settings->tile_kib)))
        weigh(given, gs_plan_register_tiles(query, settings, given->shape, wheel), best);
    for (method how = SIEVE_IN_TILES; how <= TEST_SURVIVORS && can_mark; how++) {
        if (!is_allowed(given, how))
            continue;
        if (how != TEST_SURVIVORS || !can_queue)
            weigh(given, plan_with(given, wheel, how, test_limit(query)), best);
        else
            for (size_t i = 0; i < sizeof QUEUED_LIMITS / sizeof *QUEUED_LIMITS; i++)
                weigh(given, plan_with(given, wheel, how, QUEUED_LIMITS[i]), best);
    }
}

static gs_gpu_plan best_of_tiles(problem given, const gs_wheel_size *wheels, size_t count)
{
    gs_query query = *given.query;
    given.query = &query;
    given.is_ordered = false;
    gs_gpu_plan best = {.common.seconds = INFINITY};
    double least = INFINITY;
    do
        for (size_t i = 0; i < count; i++)
            weigh_methods(&given, wheels[i], &best);
    while (gs_try_shorter_pieces(&best.common, &query, &least));
    return best;
}

static gs_gpu_plan best_plan(const gs_query *query, const gs_settings *settings, gs_gpu_shape shape)
{
    gs_gpu_question question = gs_gpu_question_of(query);
    problem given = {query, settings,
                     shape, settings->tile_kib ? settings->tile_kib << 10 : shape.tile_bytes,
                     true,  question.lists_for_host ? sizeof(uint64_t) : query->prime_bytes};
    gs_gpu_plan best = {.common.seconds = INFINITY};
    gs_wheel_size wheels[GS_MOST_WHEEL_CHOICES];
    size_t count =
        question.read ? gs_window_wheels(query, settings->wheel, settings->method, wheels) : 0;
    for (size_t i = 0; i < count; i++)
        weigh_methods(&given, wheels[i], &best);
    if (!question.read || query->selector.partners > 0)
        keep_faster(best_of_tiles(given, wheels, gs_wheel_choices(query, settings->wheel, wheels)),
                    &best);
    if (query->job.device_buffer) /* each piece must know where the last one ended */
        best.common.workers = best.common.slots = 1;
    return best;
}

gs_gpu_plan gs_plan_gpu(const gs_query *query, const gs_settings *settings, gs_gpu_shape shape)
{
    gs_gpu_plan best = best_plan(query, settings, shape);
    /* To prove every survivor on the device may beat proving the listed ends on the host. */
    if (!query->proves && gs_can_prove(query) &&
        query->listed_ends * gs_expected(&query->selector, query->range) > 1) {
        gs_query proving = *query;
        proving.proves = true;
        keep_faster(best_plan(&proving, settings, shape), &best);
    }
    return best;
}

double gs_gpu_seconds(const gs_query *query, const gs_settings *settings, gs_gpu_shape shape)
{
    return gs_plan_gpu(query, settings, shape).common.seconds;
}
