#include "gpu/tiles.h"

#include "core/first_hit.h"

enum {
    SMALL_PRIMES = 320,       /* of the dense ones */
    SMALL_PRIMES_SPACING = 5, /* tickets */
    FEWEST_TICKETS = 64       /* so that every warp has work */
};

/* The dense primes of one ticket: the smaller they are, the fewer. */
static uint32_t take_dense(gs_primes primes, uint32_t *next, uint32_t end)
{
    uint32_t start = *next;
    uint64_t quads = gs_min(primes.values[start] / 256 + 1, GS_WARP / GS_QUAD);
    *next = (uint32_t)gs_min(start + quads * GS_QUAD, end);
    return start | (*next - start) << 16;
}

/* The smallest primes keep shared memory busy with few instructions, and the rest do the opposite.
 * So the first are spread among the second, but end early, because their tickets last long. */
static void deal_tickets(gs_tiles *tiles, gs_primes primes, uint32_t stamped)
{
    size_t dense = gs_primes_up_to(primes, gs_dense_limit(tiles->words)).count;
    /* The sparse primes then load in whole cache lines. */
    uint32_t end = (uint32_t)gs_max(dense - dense % GS_WARP, stamped);
    uint32_t small_end = (uint32_t)gs_min(SMALL_PRIMES, end);
    uint32_t small = stamped, large = small_end;
    while (small < small_end || large < end) {
        bool small_is_due =
            small < small_end && (large == end || tiles->ticket_count % SMALL_PRIMES_SPACING == 0);
        tiles->dense[tiles->ticket_count++] =
            small_is_due ? take_dense(primes, &small, small_end) : take_dense(primes, &large, end);
    }
    tiles->sparse_from = end;
    tiles->bank_limit = gs_bank_limit(tiles->bits);
    tiles->ticket_count = (uint32_t)gs_max(tiles->ticket_count, FEWEST_TICKETS);
}

_Static_assert(GS_MOST_MEMBERS == GPUSIEVE_MOST_MEMBERS, "the kernels take every pattern");

static void group_rows(gs_tiles *tiles, const gs_run *run, const gs_task *task)
{
    tiles->group_rows = (uint32_t)gs_divide_up(tiles->rows, GS_ROW_GROUPS);
    for (uint32_t group = 0; group * tiles->group_rows < tiles->rows; group++) {
        uint64_t numbers = (uint64_t)(group + 1) * tiles->group_rows * tiles->bits;
        gs_u128 end = numbers > tiles->turns.whole_steps
                          ? task->piece.hi
                          : task->piece.lo + (gs_u128)numbers * tiles->turns.step;
        uint32_t root = gs_query_root(run->query, end);
        tiles->group_primes[group] = root > run->plan.host_prime_limit
                                         ? tiles->prime_count
                                         : (uint32_t)gs_primes_up_to(task->primes, root).count;
    }
}

void gs_tiles_describe(gs_gpu_task *task, uint32_t prime_count)
{
    const gs_run *run = task->run;
    const gs_task *dealt = task->dealt;
    gs_tiles *tiles = &task->tiles;
    gs_range piece = dealt->piece;
    *tiles = (gs_tiles){.turns = gs_turns_of(piece.lo, piece.hi, run->plan.wheel.step),
                        .class_count = dealt->class_count,
                        .extra_limbs = gs_extra_limbs(run->query),
                        .prime_count = prime_count,
                        .proves = run->query->proves,
                        .tests_survivors = gs_tests_tiles(&run->plan, run->query, piece.hi)};
    if (dealt->kind == GS_TASK_FILL && run->query->selector.goes_by_six)
        tiles->class_count = 1; /* a launch has one pattern */
    else if (task->plan->bucketed_classes)
        tiles->class_count = (uint32_t)gs_min(dealt->class_count, task->plan->bucketed_classes);
    uint64_t longest = tiles->turns.whole_steps + 1;
    uint64_t grain = dealt->kind == GS_TASK_FILL ? GS_STRAIGHT_ROW : 1;
    uint64_t most_bits = gs_tile_bits(run->plan.tile_bytes) / grain * grain;
    uint64_t rows = gs_gpu_rows(longest, most_bits, tiles->class_count, task->multiprocessors);
    tiles->bits = (uint32_t)(gs_divide_up(longest, rows * grain) * grain);
    tiles->rows = (uint32_t)gs_divide_up(longest, tiles->bits);
    tiles->words = gs_tile_words(tiles->bits);

    for (size_t i = 1; i < GS_STAMP_PRIMES; i++) {
        uint32_t p = dealt->primes.values[i];
        tiles->stamp_keys[p / 2] =
            gs_key_with_limbs(gs_hit_key(p, tiles->turns.step), p, tiles->extra_limbs);
    }
    const gs_selector *selector = &run->query->selector;
    tiles->partners = selector->partners;
    tiles->skips_primes =
        tiles->turns.step != run->plan.wheel.modulus || gs_has_multipliers(selector);
    size_t stamped = selector->partners
                         ? gs_primes_up_to(dealt->primes, run->stamps->of_pattern->limit).count
                         : GS_STAMP_PRIMES;
    deal_tickets(tiles, dealt->primes, (uint32_t)(stamped - stamped % GS_QUAD));
    group_rows(tiles, run, dealt);
}

bool gs_tiles_suit_packing(const gs_gpu_task *task)
{
    const gs_tiles *tiles = &task->tiles;
    const gs_primes primes = task->dealt->primes;
    return tiles->partners == 0 && !tiles->skips_primes && tiles->sparse_from < primes.count &&
           task->dealt->piece.hi <
               gs_packing_reach(tiles->turns.step, primes.values[tiles->sparse_from]);
}
