#include "gpu/cost.h"

#include "core/primes.h"
#include "engine/collecting.h"
#include "gpu/engine.h"
#include "gpu/plan.h"
#include "kernels/layout.h"
#include "query/suspects.h"

/* The operations on doubles in a term of core/terms.h, with its division; and the operations on
 * floats that a multiprocessor starts in a cycle. */
static const double RECIPROCAL_OPERATIONS = 14, LOGARITHM_OPERATIONS = 23, FLOAT_LANES = 128;

/* Of work that all multiprocessors share. */
static double seconds_on(gs_gpu_shape card, double cycles)
{
    return cycles / card.multiprocessors / card.cycles_per_second;
}

/* Buckets keep even an H100's memory busy, so a card with less for each cycle has to wait. */
static double memory_slowdown(gs_gpu_shape card)
{
    return fmax(GS_PRICED_GPU.memory_bytes_per_second * seconds_on(GS_PRICED_GPU, 1) /
                    (card.memory_bytes_per_second * seconds_on(card, 1)),
                1);
}

static double test_dearness(double root)
{
    double bits = 2 * log2(root);
    if (bits <= 64)
        return 1;
    const double by_limbs[] = {gs_gpu_price.three_limb_test, gs_gpu_price.four_limb_test,
                               gs_gpu_price.five_limb_test};
    return bits / 64 * by_limbs[(bits > 86) + (bits > 116)];
}

double gs_gpu_tile_survivors(gs_gpu_tile tile)
{
    double share =
        tile.sieve_limit < tile.root ? GS_MERTENS / log(tile.sieve_limit) : 0.5 / log(tile.root);
    return tile.bits * fmin(tile.abundance * pow(share, tile.members), 1);
}

/* For each survivor. */
static double queued_test_cycles(gs_gpu_tile tile)
{
    double passing = fmin(log(tile.sieve_limit) / GS_MERTENS / (2 * log(tile.root)), 0.99);
    double whole = pow(passing, tile.members);
    return test_dearness(tile.root) *
           (gs_gpu_price.base_2_test * (1 - whole) / (1 - passing) +
            whole * tile.members *
                (gs_gpu_price.lucas_test + (tile.proves ? gs_gpu_price.proof : 0)));
}

double gs_gpu_tile_hits(gs_gpu_tile tile)
{
    return tile.members * tile.bits *
           gs_marks_between(gs_sparse_limit((uint32_t)tile.bits), tile.root);
}

double gs_gpu_tile_seconds(gs_gpu_tile tile)
{
    double words = tile.bits / GS_WORD_BITS;
    double sparse_end =
        fmin(tile.root,
             tile.bucketed_rows > 0 ? gs_sparse_limit((uint32_t)tile.bits) : tile.sieve_limit);
    double stamped = fmax(tile.stamp_limit, GS_STAMP_LIMIT);
    double dense_end = fmin(sparse_end, fmax(gs_dense_limit((uint32_t)words), stamped));
    double stamping =
        tile.members > 1
            ? words * (gs_gpu_price.read_word + gs_gpu_price.stamped_word * tile.stamps) +
                  gs_gpu_price.stamp * tile.stamps + gs_gpu_price.member * tile.members
            : gs_gpu_price.word * words;
    double packed_end =
        tile.root * tile.root < (double)gs_packing_reach(tile.packed_step, (uint32_t)dense_end)
            ? fmin(sparse_end, GS_LAST_PACKED_PRIME)
            : dense_end;
    double pass = gs_gpu_price.dense_mark * tile.bits * gs_marks_between(stamped, dense_end) +
                  gs_gpu_price.dense_prime * gs_primes_between(stamped, dense_end) +
                  gs_gpu_price.sparse_mark * tile.bits * gs_marks_between(dense_end, sparse_end) +
                  gs_gpu_price.packed_prime * gs_primes_between(dense_end, packed_end) +
                  gs_gpu_price.sparse_prime * gs_primes_between(packed_end, sparse_end);
    double primes =
        fmin(tile.bits * tile.abundance * pow(2 * log(tile.root), -tile.members), tile.bits);
    double cycles = gs_gpu_price.tile + stamping + tile.members * pass +
                    gs_gpu_price.bin * tile.bins +
                    primes * (tile.term_cycles + (tile.one_by_one ? gs_gpu_price.one_by_one : 0));
    if (tile.bucketed_rows > 0) {
        cycles +=
            gs_gpu_price.bucket_mark * memory_slowdown(*tile.card) * gs_gpu_tile_hits(tile) +
            tile.members * (gs_gpu_price.bucket_tile +
                            (gs_gpu_price.bucket_prime * gs_primes_between(sparse_end, tile.root) +
                             gs_gpu_price.large_prime * gs_primes_between(0x1p32, tile.root)) /
                                tile.bucketed_rows);
    } else if (tile.sieve_limit < tile.root && tile.has_queue) {
        cycles += gs_gpu_tile_survivors(tile) * queued_test_cycles(tile);
    } else if (tile.sieve_limit < tile.root && !tile.is_walked) {
        double survivors = gs_gpu_tile_survivors(tile);
        cycles += tile.members * test_dearness(tile.root) *
                  (gs_gpu_price.test_latency + gs_gpu_price.base_2_test * survivors +
                   (gs_gpu_price.lucas_test + (tile.proves ? gs_gpu_price.proof : 0)) * primes);
    }
    return (cycles + (tile.has_queue ? gs_gpu_price.queued * gs_gpu_tile_survivors(tile) : 0)) /
           tile.card->cycles_per_second;
}

gs_gpu_register_cost gs_gpu_register_cost_of(const gs_query *query, gs_wheel_size wheel,
                                             gs_stamps stamps, double sift_limit, gs_gpu_shape card)
{
    gs_gpu_tile tile = {.card = &card,
                        .bits = GS_HELD_BITS,
                        .root = sqrt((double)gs_last_member(query, query->range.hi) + 1e7),
                        .sieve_limit = stamps.limit,
                        .abundance = gs_abundance_in(&query->selector, wheel),
                        .members = query->selector.partners + 1,
                        .proves = query->proves};
    double cycles = gs_gpu_price.held_tile + gs_gpu_price.held_stamp * stamps.count +
                    gs_gpu_tile_survivors(tile) *
                        (gs_gpu_price.sifted + gs_gpu_price.sifter * GS_FIRST_SIFTERS);
    tile.sieve_limit += GS_FIRST_SIFTERS * log(tile.sieve_limit + 100);
    cycles += gs_gpu_tile_survivors(tile) * gs_gpu_price.sifter *
              fmax((double)stamps.sifters - GS_FIRST_SIFTERS, 0);
    tile.sieve_limit = sift_limit;
    double survivors = gs_gpu_tile_survivors(tile);
    return (gs_gpu_register_cost){
        gs_gpu_price.held_class / card.cycles_per_second, cycles / card.cycles_per_second,
        survivors * queued_test_cycles(tile) / GS_HELD_BITS / card.cycles_per_second, survivors};
}

double gs_gpu_list_seconds(const gs_query *query, double bytes, gs_gpu_shape card)
{
    double bus_slowdown = GS_PRICED_GPU.bus_bytes_per_second / card.bus_bytes_per_second;
    double listed =
        query->question->kind == GPUSIEVE_LIST ? gs_expected(&query->selector, query->range) : 0;
    return seconds_on(card, gs_gpu_price.listed * listed) +
           1e-9 * gs_gpu_price.bus_byte * bus_slowdown * bytes +
           (query->job.device_buffer ? 0 : 1e-9 * gs_gpu_price.pinning);
}

double gs_gpu_term_cycles(const gs_query *query, gs_gpu_shape card)
{
    double wait = fmax(card.floats_per_double - GS_PRICED_GPU.floats_per_double, 0) / FLOAT_LANES;
    return gs_terms_price(query, gs_gpu_price.reciprocal + wait * RECIPROCAL_OPERATIONS,
                          gs_gpu_price.logarithm + wait * LOGARITHM_OPERATIONS);
}

double gs_gpu_bins_seconds(const gs_query *query, double tasks)
{
    return 1e-9 * gs_bins_in(query) *
           (gs_gpu_price.row + gs_gpu_price.counter * query->classes * tasks);
}

double gs_gpu_queue_seconds(const gs_query *query, double tasks)
{
    return 1e-9 *
           (gs_gpu_price.run + gs_gpu_price.stamp_tables * gs_pattern_count(&query->selector) +
            tasks * gs_gpu_price.pass * (query->selector.partners + 3));
}

double gs_gpu_end_proof_seconds(const gs_plan *plan, const gs_query *query)
{
    return 1e-9 * gs_gpu_price.host_proof * gs_end_proofs(plan, query);
}

double gs_gpu_collecting_seconds(const gs_query *query)
{
    return gs_collecting_seconds(query, gs_gpu_price.collected, gs_gpu_price.collected_byte);
}

double gs_gpu_walk_seconds(const gs_query *query, gs_wheel_size wheel, double sieve_limit,
                           gs_gpu_shape card)
{
    const gs_walk_work work = gs_walk_work_of(query, wheel, sieve_limit);
    const double cycles = (sieve_limit > 0 ? work.base_2_tests : work.strides) *
                              (gs_gpu_price.stride + gs_gpu_price.plane * wheel.class_count) +
                          gs_gpu_price.hole * work.holes +
                          test_dearness(sqrt((double)query->range.hi)) *
                              (gs_gpu_price.base_2_test * work.base_2_tests +
                               gs_gpu_price.lucas_test * work.lucas_tests);
    const double host_ns =
        work.host_tests *
        (gs_extra_limbs(query) ? gs_gpu_price.host_wide_test : gs_gpu_price.host_test) /
        GS_GPU_WORKERS;
    return gs_width(query->range) * (seconds_on(card, cycles) + 1e-9 * host_ns);
}

double gs_gpu_gaps_seconds(double turns, double listed_gaps, double far_sizes, gs_gpu_shape card)
{
    return seconds_on(card, gs_gpu_price.tallied_turn * turns) +
           1e-9 * (gs_gpu_price.listed_gap * listed_gaps + 2 * gs_gpu_price.counter * far_sizes);
}

double gs_gpu_setup_seconds(double limit, double found, double classes, gs_gpu_shape card)
{
    double host_ns = gs_gpu_price.run + gs_gpu_price.wheel_class * classes;
    double cycles = gs_gpu_price.large_key * gs_primes_between(0x1p32, limit);
    if (found < limit) {
        double on_device = gs_primes_between(GS_GPU_HOST_PRIME_LIMIT, limit);
        host_ns += gs_gpu_price.host_prime *
                       gs_primes_between(GS_STAMP_LIMIT, fmin(limit, GS_GPU_HOST_PRIME_LIMIT)) +
                   (on_device > 0 ? gs_gpu_price.finding : 0);
        cycles += gs_gpu_price.found_prime * on_device;
    }
    return 1e-9 * host_ns + seconds_on(card, cycles);
}
