#include "gpu/tiles.h"

enum {
    SMALL_PRIMES = 1024, /* their tickets hold nothing else */
    FEWEST_SHARES = 64,  /* so that every warp has work */
    SPARE_TICKETS = 40,  /* without dense primes, to make the shares smaller */
    BUCKET_SHARES = 222, /* each is long, so more of them end more evenly */
    INTERLEAVED = 3
};

_Static_assert(GS_CONSTANT_PRIMES / GS_WARP <= BUCKET_SHARES && (int)BUCKET_SHARES < GS_NO_SHARE,
               "every ticket past the small primes gets a share");

/* The smaller the primes are, the fewer to a ticket. */
static void deal_dense(gs_tiles *tiles, gs_primes primes, uint32_t next, uint32_t end)
{
    while (next < end) {
        const uint64_t quads = gs_min(primes.values[next] / 256 + 1, GS_WARP / GS_QUAD);
        const uint32_t count = (uint32_t)gs_min(quads * GS_QUAD, end - next);
        tiles->tickets[tiles->ticket_count++] =
            (gs_ticket){(uint16_t)next, (uint8_t)count, GS_NO_SHARE};
        next += count;
    }
}

static void deal_tickets(gs_tiles *tiles, gs_primes primes, uint32_t stamped, bool has_buckets)
{
    const size_t dense = gs_primes_up_to(primes, gs_dense_limit(tiles->words)).count;
    /* The sparse primes then load in whole cache lines. */
    const uint32_t end = (uint32_t)gs_max(dense - dense % GS_WARP, stamped);
    const uint32_t small_end = (uint32_t)gs_min(SMALL_PRIMES, end);
    deal_dense(tiles, primes, stamped, small_end);
    const uint32_t small = tiles->ticket_count;
    deal_dense(tiles, primes, small_end, end);

    const uint32_t large = tiles->ticket_count - small;
    const uint64_t shares = has_buckets
                                ? BUCKET_SHARES
                                : gs_min(gs_max(large + SPARE_TICKETS, FEWEST_SHARES),
                                         large + 1 + (primes.count - end) / GS_CHUNK_PRIMES);
    const uint32_t run = (uint32_t)gs_divide_up(shares, INTERLEAVED);
    tiles->shares = run * INTERLEAVED;
    tiles->ticket_count = small + tiles->shares;
    /* The first shares take the most instructions, so they are not drawn one after another. */
    for (uint32_t i = 0; i < tiles->shares; i++)
        tiles->tickets[tiles->ticket_count - 1 - i].share =
            (uint8_t)(i % INTERLEAVED * run + i / INTERLEAVED);
    tiles->sparse_from = end;
    tiles->bank_limit = gs_bank_limit(tiles->bits);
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
                        .proves = run->plan.proves,
                        .tests_survivors = gs_tests_tiles(&run->plan, run->query, piece.hi)};
    if (dealt->kind == GS_TASK_FILL && gs_parts_by_six(&run->query->selector))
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

    const gs_selector *selector = &run->query->selector;
    tiles->partners = selector->partners;
    tiles->skips_primes =
        tiles->turns.step != run->plan.wheel.modulus || gs_has_multipliers(selector);
    size_t stamped = selector->partners
                         ? gs_primes_up_to(dealt->primes, run->stamps->of_pattern->limit).count
                         : GS_STAMP_PRIMES;
    deal_tickets(tiles, dealt->primes, (uint32_t)(stamped - stamped % GS_QUAD),
                 task->plan->bucketed_classes > 0);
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
