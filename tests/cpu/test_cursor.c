/* The cursor, bit for bit against a plain sieve, on every instruction set that the machine has. */
#include <gmp.h>
#include <stdlib.h>

#include "core/simd.h"
#include "cpu/base_primes.h"
#include "cpu/cursor.h"
#include "tests/support/engine.h"

typedef struct {
    gs_progression numbers;
    uint32_t prime_limit, tile_bytes, block_bytes;
    bool splits;
} trial;

static gs_base_primes table;
static gs_error error;

static void free_table(void)
{
    gs_base_primes_free(&table);
}

TestSuite(cpu_cursor, .fini = free_table);

static uint64_t gcd(uint64_t a, uint64_t b)
{
    return b == 0 ? a : gcd(b, a % b);
}

/* The first `length` numbers from `near` or just below it, coprime to the step. */
static gs_progression numbers_near(uint64_t near, uint64_t step, uint64_t length)
{
    while (gcd(near, step) != 1)
        near--;
    return (gs_progression){near, step, length};
}

/* A byte a member, with first hits from Euclid's algorithm. */
static uint8_t *plain_sieve(gs_progression numbers, gs_primes primes)
{
    uint8_t *struck = calloc(numbers.length, 1);
    cr_assert_not_null(struck);
    mpz_t inverse, step, modulus;
    mpz_inits(inverse, step, modulus, NULL);
    mpz_set_ui(step, numbers.step);
    for (size_t i = 0; i < primes.count; i++) {
        uint64_t p = primes.values[i];
        mpz_set_ui(modulus, p);
        if (!mpz_invert(inverse, step, modulus))
            continue;
        uint64_t hit = (p - numbers.first % p) * mpz_get_ui(inverse) % p;
        for (; hit < numbers.length; hit += p)
            struck[hit] = 1;
    }
    mpz_clears(inverse, step, modulus, NULL);
    return struck;
}

static void assert_tiles(const gs_sieve *sieve, const gs_bitmap *bitmap, gs_progression numbers,
                         const uint8_t *expected)
{
    gs_cursor cursor = gs_cursor_start(sieve, bitmap, numbers);
    uint64_t done = 0;
    for (gs_tile tile; gs_cursor_next(&cursor, &tile); done += tile.numbers.length) {
        cr_assert_eq(tile.numbers.first, numbers.first + (gs_u128)numbers.step * done);
        cr_assert_eq(tile.numbers.length, gs_min(numbers.length - done, 8ULL * bitmap->bytes));
        for (uint64_t i = 0; i < tile.numbers.length; i++)
            if ((tile.struck[i / 64] >> i % 64 & 1) != expected[done + i])
                cr_assert_fail("%s: bit %" PRIu64 " of %" PRIu64 " + %" PRIu64
                               " i, tile %u, block %u (seed %" PRIu64 ")",
                               gs_simd_name(sieve->simd), done + i, numbers.first, numbers.step,
                               bitmap->bytes, sieve->block_bytes, test_seed());
    }
    cr_assert_eq(done, numbers.length);
}

/* The planes come in any order, and leave out only multiples of the primes in `ways`. */
static void assert_planes(const gs_sieve *sieve, const gs_bitmap *bitmap, gs_progression numbers,
                          const uint8_t *expected)
{
    uint64_t clear = 0;
    gs_cursor cursor = gs_cursor_start(sieve, bitmap, numbers);
    for (gs_tile plane; gs_cursor_next(&cursor, &plane);) {
        uint64_t at = (uint64_t)(plane.numbers.first - numbers.first) / numbers.step;
        cr_assert_eq(plane.numbers.step, numbers.step * sieve->ways);
        cr_assert_lt(at + (plane.numbers.length - 1) * sieve->ways, numbers.length);
        for (uint64_t i = 0; i < plane.numbers.length; i++, at += sieve->ways) {
            if ((plane.struck[i / 64] >> i % 64 & 1) != expected[at])
                cr_assert_fail("%s: number %" PRIu64 " of step %" PRIu64 " (seed %" PRIu64 ")",
                               gs_simd_name(sieve->simd), at, numbers.step, test_seed());
            clear += !expected[at];
        }
    }
    for (uint64_t i = 0; i < numbers.length; i++)
        clear -= !expected[i];
    cr_assert_eq(clear, 0);
}

static void check_with(trial given, gs_primes primes)
{
    gs_patterns patterns = {0};
    const uint32_t ways = given.splits ? gs_ways_for(given.numbers.step) : 1;
    gs_keys keys = {.step = given.numbers.step * ways};
    gs_bitmap bitmap = {0};
    cr_assert_eq(gs_patterns_build(&patterns, primes, &error), GPUSIEVE_OK);
    cr_assert_eq(gs_keys_reserve(&keys, given.prime_limit, &error), GPUSIEVE_OK);
    cr_assert_eq(gs_bitmap_resize(&bitmap, given.tile_bytes, &error), GPUSIEVE_OK);
    cr_assert_eq(gs_keys_invert_residues(&keys, &error), GPUSIEVE_OK);
    bool few_keys = given.tile_bytes >= GS_LEAST_SPLIT_BYTES || random_below(2);
    gs_keys_extend(&keys, gs_primes_up_to(primes, few_keys ? 1 << 16 : UINT32_MAX));
    gs_buffer buckets = {0};
    cr_assert(gs_buffer_reserve(&buckets, gs_bucket_bytes(given.tile_bytes)));

    uint8_t *expected = plain_sieve(given.numbers, primes);
    for (gpusieve_simd simd = GPUSIEVE_SIMD_PORTABLE; simd <= gs_simd_best(); simd++) {
        gs_sieve sieve = {simd,
                          given.block_bytes,
                          4 * given.block_bytes,
                          &patterns,
                          &keys,
                          primes,
                          buckets.data,
                          .ways = ways,
                          .looks_first = random_below(2)};
        (given.splits ? assert_planes : assert_tiles)(&sieve, &bitmap, given.numbers, expected);
    }
    free(expected);
    gs_buffer_free(&buckets);
    gs_bitmap_free(&bitmap);
    gs_keys_free(&keys);
    gs_patterns_free(&patterns);
}

static gs_primes primes_up_to(uint32_t limit)
{
    gs_primes primes;
    cr_assert_eq(gs_base_primes_reserve(&table, limit, &error), GPUSIEVE_OK);
    cr_assert_eq(gs_base_primes_get(&table, limit, &primes, &error), GPUSIEVE_OK);
    return primes;
}

static void check(trial given)
{
    check_with(given, primes_up_to(given.prime_limit));
}

static const uint64_t STEPS[] = {2, 6, 30, 210, 2310, 30030, 510510, 9699690, 4, 1024,
                                 /* A divisor in each tier, and two side by side. */
                                 2ULL * 307, 2ULL * 1009 * 1013, 6ULL * 20011, 30ULL * 313 * 99991};

Test(cpu_cursor, random_progressions)
{
    for (unsigned round = 0; round < effort(150); round++) {
        uint64_t step =
            round % 3 ? STEPS[random_below(LENGTH(STEPS))] : 2 + 2 * random_of_any_size(36);
        uint32_t prime_limit = GS_SIEVE_FLOOR + (uint32_t)random_of_any_size(19);
        uint64_t near = prime_limit + 100 + random_of_any_size(63);
        check((trial){numbers_near(near, step, 1 + random_of_any_size(21)), prime_limit,
                      1024 + 8 * (uint32_t)random_of_any_size(15),
                      1024 * (1 + (uint32_t)random_below(64))});
    }
}

Test(cpu_cursor, every_step_through_every_tier)
{
    for (size_t i = 0; i < LENGTH(STEPS); i++)
        check((trial){numbers_near(1ULL << 40, STEPS[i], 700001), 1 << 20, 64 << 10, 24 << 10});
}

/* Each bucket fills many times, and the last tile is too short to use any. */
Test(cpu_cursor, tiles_that_need_buckets)
{
    const uint64_t steps[] = {2, 210, 510510}, length = 19000001;
    for (size_t i = 0; i < LENGTH(steps); i++)
        check((trial){numbers_near(UINT64_MAX - steps[i] * length, steps[i], length), 1 << 21,
                      GS_UNBUCKETED_BYTES + 1000, 32 << 10});
}

/* With and without buckets, and with last tiles that leave planes short or empty. */
Test(cpu_cursor, split_tiles)
{
    const uint64_t steps[] = {2, 6, 30, 210, 2310, 30030, 4, 2ULL * 7 * 1009};
    for (size_t i = 0; i < LENGTH(steps); i++) {
        const uint32_t bytes = i == 2 ? GS_UNBUCKETED_BYTES * 3 / 2 : GS_LEAST_SPLIT_BYTES;
        const uint64_t length = 8ULL * bytes + 1 + random_of_any_size(i % 2 ? 6 : 18);
        check((trial){numbers_near(UINT64_MAX - steps[i] * length - random_below(1ULL << 63),
                                   steps[i], length),
                      1 << 20, bytes, 32 << 10, true});
    }
}

Test(cpu_cursor, from_just_above_the_primes)
{
    for (size_t i = 0; i < LENGTH(STEPS); i++)
        check((trial){numbers_near(100100, STEPS[i], 400000), 100000, 32 << 10, 16 << 10});
}

Test(cpu_cursor, lengths_around_words_strips_and_tiles)
{
    static const uint64_t edges[] = {2, 32, 64, 2048, 8192, 16384, 32768};
    for (size_t i = 0; i < LENGTH(edges); i++)
        for (uint64_t length = edges[i] - 1; length <= edges[i] + 1; length++)
            check((trial){numbers_near(1000000000, 30, length), 40000, 2048, 1024});
}

Test(cpu_cursor, up_to_the_last_64_bit_number)
{
    const uint64_t length = 100003;
    for (size_t i = 0; i < LENGTH(STEPS); i++)
        check((trial){numbers_near(UINT64_MAX - STEPS[i] * (length - 1), STEPS[i], length), 300000,
                      4096, 1024});
}

/* The table leaves out most primes, to reach both sides of GS_KEY_LIMIT and 2^32 quickly. */
Test(cpu_cursor, the_largest_primes)
{
    enum {
        RUN = 2000
    };
    static uint32_t values[GS_SIEVE_FLOOR + 2 * RUN];
    gs_primes small = primes_up_to(GS_SIEVE_FLOOR);
    size_t count = 0;
    for (; count < small.count; count++)
        values[count] = small.values[count];
    for (uint32_t n = GS_KEY_LIMIT - 8 * RUN; count < small.count + RUN; n++)
        if (gmp_is_prime(n))
            values[count++] = n;
    for (uint64_t n = UINT32_MAX - 8 * RUN; n <= UINT32_MAX; n++)
        if (gmp_is_prime(n))
            values[count++] = (uint32_t)n;

    const uint64_t steps[] = {2, 30, 30030, 2ULL * values[small.count + RUN - 1]}, length = 4000000;
    for (size_t i = 0; i < LENGTH(steps); i++) {
        gs_progression top = numbers_near(UINT64_MAX - steps[i] * (length - 1), steps[i], length);
        /* Below its square, a prime relies on smaller ones that this table lacks. */
        gs_primes primes = gs_primes_up_to((gs_primes){values, count}, gs_isqrt(top.first));
        check_with((trial){top, UINT32_MAX, 256 << 10, 32 << 10}, primes);
    }
    uint64_t square = (uint64_t)values[count - 1] * values[count - 1];
    check_with((trial){{square - 2000, 2, 1001}, UINT32_MAX, 1024, 1024},
               (gs_primes){values, count});
}

Test(cpu_cursor, no_members_no_tiles)
{
    gs_sieve sieve = {0};
    gs_bitmap bitmap = {0};
    gs_cursor cursor = gs_cursor_start(&sieve, &bitmap, (gs_progression){1025, 2, 0});
    gs_tile tile;
    cr_assert_not(gs_cursor_next(&cursor, &tile));
}
