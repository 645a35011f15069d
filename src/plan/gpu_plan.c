/*
 * gpu_plan.c: the wheel, the tile and the piece for the GPU.
 *
 * A larger wheel leaves fewer bits, but needs a wider range to fill its tiles and loses more of the
 * early break. The model prices each wheel in cycles of one multiprocessor, and the cheapest wins.
 */
#include "plan/plan.h"

#include "kernels/layout.h"

/* Fitted on an H100; other cards differ mostly in their number of multiprocessors. */
static const double CYCLES_PER_SECOND = 1.9e9;
static const double CYCLES_PER_TILE = 10000;
static const double CYCLES_PER_WORD = 0.3;         /* the pattern passes and the count */
static const double CYCLES_PER_DENSE_MARK = 0.034; /* a warp on a prime */
static const double CYCLES_PER_DENSE_PRIME = 2;
static const double CYCLES_PER_SPARSE_MARK = 0.115; /* a thread on a prime */
static const double CYCLES_PER_SPARSE_PRIME = 0.33;
static const double SECONDS_PER_RUN = 2e-4;
static const double SECONDS_PER_BASE_PRIME = 6e-9;
static const double SECONDS_PER_CLASS = 4e-9;

/* Long enough to hide a launch's ragged end, short enough to stop at once. */
static const double TASK_SECONDS = 0.08;

/* Ordered queries. Pieces are small because pinning their memory is slow. */
static const double WIDEST_WINDOW = 8e9;
static const double PIECE_BYTES = 6e6;
static const double BUS_BYTES_PER_SECOND = 25e9;
static const double PINNING_SECONDS = 0.01;

static double prime_count(double limit)
{
    return limit < 8 ? limit / 2 : limit / (log(limit) - 1);
}

/* The sum of 1 / p over the primes from `low` to `high`. */
static double marks_per_bit(double low, double high)
{
    return high > low ? log(log(high) / log(low)) : 0;
}

static double tile_cycles(double bits, double root)
{
    double words = bits / GS_PLANES;
    double dense_end = fmin(root, fmax(gs_dense_limit((uint32_t)words), GS_STAMP_LIMIT));
    return CYCLES_PER_TILE + CYCLES_PER_WORD * words +
           CYCLES_PER_DENSE_MARK * bits * marks_per_bit(GS_STAMP_LIMIT, dense_end) +
           CYCLES_PER_DENSE_PRIME * prime_count(dense_end) +
           CYCLES_PER_SPARSE_MARK * bits * marks_per_bit(dense_end, root) +
           CYCLES_PER_SPARSE_PRIME * (prime_count(root) - prime_count(dense_end));
}

/* The mean root of the tiles' ends, when `rows` tiles follow each other over the range. */
static double mean_root(const gs_query *query, double rows)
{
    double start = (double)query->start, width = (double)(query->stop - query->start);
    double sum = 0, samples = fmin(rows, 8);
    for (int i = 0; i < samples; i++)
        sum += sqrt(start + width * ((i + 0.5) / samples + 0.5 / rows));
    return sum / samples;
}

uint64_t gs_gpu_rows(uint64_t length, uint64_t most_bits, uint32_t classes,
                     uint32_t multiprocessors)
{
    uint64_t waves = gs_divide_up(gs_divide_up(length, most_bits) * classes, multiprocessors);
    return gs_min(waves * multiprocessors / classes, length);
}

static gs_plan plan_with(gs_wheel_size wheel, const gs_query *query, const gs_settings *settings,
                         gs_gpu_shape shape)
{
    uint64_t most_bits = gs_tile_bits(shape.tile_bytes);
    uint64_t length = (query->stop - query->start) / wheel.modulus + 1;
    uint64_t rows = gs_gpu_rows(length, most_bits, wheel.class_count, shape.multiprocessors);
    uint64_t waves = gs_divide_up(rows * wheel.class_count, shape.multiprocessors);
    uint64_t bits = gs_divide_up(length, rows);
    double root = gs_isqrt(query->stop);
    double wave_seconds =
        tile_cycles((double)bits, mean_root(query, (double)rows)) / CYCLES_PER_SECOND;

    double task_waves = TASK_SECONDS * CYCLES_PER_SECOND / tile_cycles((double)bits, root);
    uint64_t task_tiles = (uint64_t)fmax(task_waves, 1) * shape.multiprocessors;
    uint64_t pieces = gs_divide_up(rows, gs_max(task_tiles / wheel.class_count, 1));
    uint64_t piece_size = gs_divide_up(rows, pieces) * bits * wheel.modulus;
    if (settings->piece_size)
        piece_size = gs_min(piece_size, settings->piece_size);

    uint64_t piece_tasks = gs_divide_up(wheel.class_count, task_tiles);
    return (gs_plan){.wheel = wheel.modulus,
                     .piece_size = piece_size,
                     .task_classes = (uint32_t)gs_divide_up(wheel.class_count, piece_tasks),
                     .workers = GS_GPU_WORKERS,
                     .slots = GS_GPU_SLOTS,
                     .tile_bytes = shape.tile_bytes,
                     .seconds = SECONDS_PER_RUN + SECONDS_PER_BASE_PRIME * prime_count(root) +
                                SECONDS_PER_CLASS * wheel.class_count +
                                (double)waves * wave_seconds};
}

static uint64_t whole_segments(double size)
{
    return (uint64_t)ceil(size / GS_SEGMENT_SIZE) * GS_SEGMENT_SIZE;
}

/* A window is filled by one launch, and read in whole segments. */
static gs_plan ordered_plan(const gs_query *query, const gs_settings *settings, gs_gpu_shape shape)
{
    gs_plan plan = plan_with(*gs_wheel_find(30), query, settings, shape);
    double width = (double)(query->stop - query->start) + 30;
    double bytes_per_number = query->prime_bytes / log((double)query->start + width / 3 + 30);
    plan.task_classes = 8;
    plan.window_size = whole_segments(fmin(width, WIDEST_WINDOW));
    if (query->stays_on_device) {
        plan.workers = 1;
        plan.first_window_size = plan.piece_size = plan.window_size;
    } else {
        plan.piece_size = whole_segments(PIECE_BYTES / bytes_per_number);
        plan.piece_bytes = (size_t)(1.3 * fmin(PIECE_BYTES, width * bytes_per_number));
        plan.first_window_size =
            gs_min(whole_segments(16.0 * gs_isqrt(query->start) + 1), plan.window_size);
        plan.seconds =
            fmax(plan.seconds, width * bytes_per_number / BUS_BYTES_PER_SECOND) + PINNING_SECONDS;
    }

    if (settings->piece_size && settings->piece_size < plan.piece_size) {
        bool several_segments = settings->piece_size >= GS_SEGMENT_SIZE;
        uint64_t grain = several_segments ? GS_SEGMENT_SIZE : 30;
        plan.piece_size = gs_max(settings->piece_size / grain, 1) * grain;
        plan.first_window_size = plan.window_size = plan.piece_size * (several_segments ? 3 : 1);
    }
    plan.fill_size = plan.window_size;
    return plan;
}

gs_plan gs_plan_gpu(const gs_query *query, const gs_settings *settings, gs_gpu_shape shape)
{
    if (settings->tile_kib)
        shape.tile_bytes = settings->tile_kib << 10;
    if (gs_query_is_ordered(query))
        return ordered_plan(query, settings, shape);
    uint64_t widest_piece = settings->piece_size ? settings->piece_size : UINT64_MAX;

    gs_plan best = {.seconds = INFINITY};
    for (size_t i = 0; i < GS_WHEEL_SIZES; i++) {
        gs_wheel_size wheel = gs_wheel_sizes[i];
        if (settings->wheel
                ? wheel.modulus != settings->wheel
                : i > 0 && widest_piece / wheel.modulus < gs_tile_bits(shape.tile_bytes))
            continue;
        gs_plan plan = plan_with(wheel, query, settings, shape);
        if (plan.seconds < best.seconds)
            best = plan;
    }
    return best;
}
