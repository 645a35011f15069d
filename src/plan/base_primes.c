/* base_primes.c: the table sieves its own next stretch, through the CPU engine's cursor. */
#include "plan/base_primes.h"

#include "cpu/caches.h"
#include "cpu/cursor.h"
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

static void append_tile(gs_base_primes *table, const gs_tile *tile)
{
    uint32_t *start = table->memory.data, *end = start + table->count;
    for (uint64_t at = 0; at < tile->members.length; at += 64) {
        uint64_t clear = ~tile->struck[at / 64];
        if (tile->members.length - at < 64)
            clear &= ~(UINT64_MAX << (tile->members.length - at));
        uint32_t first = (uint32_t)(tile->members.first + 2 * at);
        for (; clear != 0; clear &= clear - 1)
            *end++ = first + 2 * (uint32_t)__builtin_ctzll(clear);
    }
    table->count = (size_t)(end - start);
}

/* What a cursor over the odd numbers needs. */
typedef struct {
    gs_patterns patterns;
    gs_keys keys;
    gs_bitmap bitmap;
} workspace;

static gpusieve_status grow(gs_base_primes *table, uint32_t limit, workspace *space,
                            gs_error *error)
{
    uint32_t block_bytes = gs_caches_for(1).l1_bytes;
    GS_TRY(gs_patterns_build(&space->patterns, all_of(table), error));
    GS_TRY(gs_keys_reserve(&space->keys, gs_isqrt(limit), error));
    GS_TRY(gs_bitmap_resize(&space->bitmap, block_bytes, error));

    while (table->limit < limit) {
        uint32_t hi = (uint32_t)gs_min(limit, (uint64_t)table->limit * table->limit);
        gs_primes primes = gs_primes_up_to(all_of(table), at_least_floor(gs_isqrt(hi)));
        gs_keys_extend(&space->keys, primes);
        gs_sieve sieve = {gs_simd_best(), block_bytes, &space->patterns, &space->keys, primes};
        gs_cursor cursor =
            gs_cursor_start(&sieve, &space->bitmap, gs_class_members(table->limit + 1, hi, 2, 1));
        for (gs_tile tile; gs_cursor_next(&cursor, &tile);)
            append_tile(table, &tile);
        table->limit = hi;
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
        workspace space = {.keys.step = 2};
        status = grow(table, limit, &space, error);
        gs_patterns_free(&space.patterns);
        gs_keys_free(&space.keys);
        gs_bitmap_free(&space.bitmap);
    }
    *primes = gs_primes_up_to(all_of(table), at_least_floor(limit));
    return status;
}

void gs_base_primes_free(gs_base_primes *table)
{
    gs_buffer_free(&table->memory);
    *table = (gs_base_primes){0};
}
