/* base_primes.c: the table sieves its own next stretch, through the CPU engine's planes. */
#include "plan/base_primes.h"

#include "cpu/caches.h"
#include "cpu/decoder.h"
#include "cpu/simd.h"

static uint32_t at_least_floor(uint32_t limit)
{
    return limit > GS_SIEVE_FLOOR ? limit : GS_SIEVE_FLOOR;
}

static gs_primes all_of(const gs_base_primes *table)
{
    return (gs_primes){table->memory.data, table->count};
}

gs_primes gs_primes_up_to(gs_primes primes, uint32_t limit)
{
    size_t low = 0;
    while (low < primes.count) {
        size_t middle = low + (primes.count - low) / 2;
        if (primes.values[middle] <= limit)
            low = middle + 1;
        else
            primes.count = middle;
    }
    return primes;
}

/* Dusart (1999): pi(x) <= x / ln x * (1 + 1.2762 / ln x) for x > 1. */
size_t gs_prime_count_bound(uint32_t limit)
{
    if (limit < 2)
        return 0;
    double ln = log(limit);
    return (size_t)(limit / ln * (1 + 1.2762 / ln)) + 1;
}

gpusieve_status gs_base_primes_reserve(gs_base_primes *table, uint32_t limit, gs_error *error)
{
    size_t room = gs_prime_count_bound(at_least_floor(limit));
    if (!gs_buffer_reserve(&table->memory, room * sizeof(uint32_t)))
        return GS_OUT_OF_MEMORY(error, "the base primes");
    return GPUSIEVE_OK;
}

/* The primes up to GS_SIEVE_FLOOR, which a cursor needs before it can start. */
static void bootstrap(gs_base_primes *table)
{
    uint32_t *values = table->memory.data;
    bool struck[GS_SIEVE_FLOOR + 1] = {false};
    for (uint32_t n = 2; n <= GS_SIEVE_FLOOR; n++) {
        if (struck[n])
            continue;
        values[table->count++] = n;
        for (uint32_t multiple = n * n; multiple <= GS_SIEVE_FLOOR; multiple += n)
            struck[multiple] = true;
    }
    table->limit = GS_SIEVE_FLOOR;
}

/* What sieving a stretch needs. */
typedef struct {
    gs_patterns patterns;
    gs_keys keys;
    gs_bitmap memory;
    gs_decoder decoder;
} workspace;

static void append(gs_base_primes *table, const gs_decoder *decoder, gs_planes planes,
                   uint32_t last)
{
    _Alignas(64) uint64_t primes[GS_PAGE_ROOM];
    while (table->limit < last) {
        gs_piece rest = {table->limit + 1, last}, part = gs_planes_page(planes, rest, rest.lo);
        size_t count = gs_decode(decoder, planes, part, primes);
        uint32_t *end = (uint32_t *)table->memory.data + table->count;
#pragma GCC unroll 8
        for (size_t i = 0; i < count; i++)
            end[i] = (uint32_t)primes[i];
        table->count += count;
        table->limit = (uint32_t)part.hi;
    }
}

static gpusieve_status grow(gs_base_primes *table, uint32_t limit, workspace *space,
                            gs_error *error)
{
    uint32_t block_bytes = gs_caches_for(1).l1_bytes;
    gs_decoder_init(&space->decoder, gs_simd_best());
    GS_TRY(gs_patterns_build(&space->patterns, all_of(table), error));
    GS_TRY(gs_keys_reserve(&space->keys, gs_isqrt(limit), error));

    while (table->limit < limit) {
        uint64_t done = table->limit, widest = (uint64_t)GS_BYTE_WIDTH * (block_bytes - 1);
        gs_piece range = {done + 1, gs_min(limit, gs_min(done * done, done + widest))};
        gs_fill fill = {.plane_count = GS_PLANES,
                        .last = range.hi,
                        .primes =
                            gs_primes_up_to(all_of(table), at_least_floor(gs_isqrt(range.hi))),
                        .tile_bytes = block_bytes};
        GS_TRY(gs_planes_make(range, &space->memory, &fill.planes, error));
        gs_primes keyed = gs_fill_keyed_primes(&fill);
        gs_keys_extend(&space->keys, keyed);
        gs_fill_planes(
            &fill, &(gs_sieve){gs_simd_best(), block_bytes, &space->patterns, &space->keys, keyed});
        append(table, &space->decoder, fill.planes, (uint32_t)range.hi);
    }
    return GPUSIEVE_OK;
}

gpusieve_status gs_base_primes_get(gs_base_primes *table, uint32_t limit, gs_primes *primes,
                                   gs_error *error)
{
    if (table->limit == 0)
        bootstrap(table);
    gpusieve_status status = GPUSIEVE_OK;
    if (table->limit < limit) {
        workspace space = {.keys.step = GS_PLANE_STEP};
        status = grow(table, limit, &space, error);
        gs_patterns_free(&space.patterns);
        gs_keys_free(&space.keys);
        gs_bitmap_free(&space.memory);
    }
    *primes = gs_primes_up_to(all_of(table), at_least_floor(limit));
    return status;
}

void gs_base_primes_free(gs_base_primes *table)
{
    gs_buffer_free(&table->memory);
    *table = (gs_base_primes){0};
}
