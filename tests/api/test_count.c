/* Counts on the backend under test, against GMP and against each other. */
#include "core/intmath.h"
#include "tests/support/engine.h"

ENGINE_SUITE(count);

static void assert_every_range_within(uint64_t low, uint64_t high)
{
    for (uint64_t start = low; start <= high; start++) {
        uint64_t expected = 0;
        for (uint64_t stop = start; stop <= high; stop++) {
            expected += gmp_is_prime(stop);
            assert_count(start, stop, expected);
        }
    }
}

/* These are all read from the base primes; the next test reaches the engines. */
Test(count, every_range_up_to_200)
{
    assert_every_range_within(0, 200);
}

Test(count, every_range_where_the_engines_take_over)
{
    assert_every_range_within(1000, 1070);
}

Test(count, ends_on_the_squares_of_primes)
{
    /* Some of each tier of both engines, and those on either side of a tier's limit. */
    static const uint64_t primes[] = {31,   37,   53,   59,    61,    127,   131,     293,     1021,
                                      1031, 4001, 8191, 32771, 65521, 65537, 1000003, 16777259};
    for (size_t i = 0; i < LENGTH(primes); i++) {
        uint64_t square = primes[i] * primes[i];
        assert_count(square, square, 0);
        assert_count_is_gmps(square - 300, square - 1);
        assert_count_is_gmps(square - 300, square);
        assert_count_is_gmps(square, square + 300);
    }
}

Test(count, ends_on_every_bit_of_a_few_words)
{
    const uint64_t start = 1000001;
    set(GPUSIEVE_WHEEL, 2);
    uint64_t expected = 0;
    for (uint64_t stop = start; stop < start + 2200; stop++) {
        expected += gmp_is_prime(stop);
        assert_count(start, stop, expected);
    }
}

Test(count, ends_around_tile_boundaries)
{
    /* A tile of 1 KiB has 8192 bits on the CPU and 6014 on the GPU. */
    static const uint64_t tile_bits[] = {6014, 8192};
    const uint64_t start = 50000001;
    set(GPUSIEVE_WHEEL, 2);
    set(GPUSIEVE_TILE_KIB, 1);
    for (size_t i = 0; i < LENGTH(tile_bits); i++)
        for (uint64_t tiles = 1; tiles <= 3; tiles++) {
            uint64_t stop = start + 2 * tiles * tile_bits[i] - 40;
            uint64_t expected = gmp_count(start, stop);
            for (int step = 0; step < 80; step++, expected += gmp_is_prime(++stop))
                assert_count(start, stop, expected);
        }
}

Test(count, pieces_of_any_size)
{
    static const uint64_t sizes[] = {1, 2, 3, 29, 30, 31, 64, 1023, 1024, 1025};
    for (size_t i = 0; i < LENGTH(sizes); i++) {
        set(GPUSIEVE_PIECE_SIZE, sizes[i]);
        assert_count_is_gmps(0, 2100);
        cr_assert_geq(gpusieve_last_run(context)->pieces, 2100 / sizes[i]);
        assert_count_is_gmps(4294967296 - 5 * sizes[i], 4294967296 + 5 * sizes[i]);
    }
}

Test(count, random_ranges_against_gmp)
{
    for (unsigned round = 0; round < effort(300); round++) {
        uint64_t start = random_of_any_size(50);
        assert_count_is_gmps(start, start + random_of_any_size(17));
    }
}

Test(count, a_split_range_has_the_same_total)
{
    for (unsigned round = 0; round < effort(60); round++) {
        uint64_t a = random_of_any_size(44), b = a + random_of_any_size(25);
        uint64_t c = b + 1 + random_of_any_size(25);
        assert_count(a, c, count(a, b) + count(b + 1, c));
    }
}

Test(count, bins_are_the_counts_of_their_ranges)
{
    static const uint64_t wheels[] = {2, 30, 210};
    for (unsigned round = 0; round < effort(40); round++) {
        uint64_t start = random_of_any_size(40), cuts[40], counts[41];
        size_t cut_count = random_below(LENGTH(cuts) + 1);
        uint64_t stop = start;
        for (size_t i = 0; i < cut_count; i++)
            cuts[i] = stop += 1 + random_of_any_size(14);
        stop += random_of_any_size(14);
        set(GPUSIEVE_WHEEL, wheels[random_below(LENGTH(wheels))]);
        set(GPUSIEVE_TILE_KIB, random_below(3));
        set(GPUSIEVE_PIECE_SIZE, 5000 * random_below(3));

        assert_ran(gpusieve_count_bins(context, start, stop, cuts, cut_count, counts));
        for (size_t bin = 0; bin <= cut_count; bin++)
            cr_assert_eq(
                counts[bin],
                gmp_count(bin ? cuts[bin - 1] : start, bin < cut_count ? cuts[bin] - 1 : stop),
                "bin %zu from %" PRIu64 " (seed %" PRIu64 ")", bin, start, test_seed());
    }
}

/* The GPU guesses first hits with floats while height / step / prime is below 2^18. */
Test(count, every_wheel_at_the_heights_where_floats_end)
{
    static const uint64_t wheels[] = {2, 6, 30, 210, 2310, 30030, 510510, 9699690};
    need_a_gpu();
    gpusieve_context *cpu = NULL;
    cr_assert_eq(gpusieve_create(&cpu), GPUSIEVE_OK);
    cr_assert_eq(gpusieve_set(cpu, GPUSIEVE_BACKEND, GPUSIEVE_BACKEND_CPU), GPUSIEVE_OK);
    set(GPUSIEVE_METHOD, GPUSIEVE_METHOD_SIEVE);
    for (size_t i = 0; i < (EMULATED ? 4 : LENGTH(wheels)); i++)
        for (uint64_t prime = 130; prime < 100000; prime *= 4) {
            const uint64_t stop = gs_min((wheels[i] * prime) << 18, 240000000000000);
            const uint64_t start =
                stop - gs_min(wheels[i] * prime * 30, EMULATED ? 300000 : 20000000000);
            uint64_t expected = 0;
            cr_assert_eq(gpusieve_count(cpu, start, stop, &expected), GPUSIEVE_OK);
            set(GPUSIEVE_WHEEL, wheels[i]);
            assert_count(start, stop, expected);
        }
    gpusieve_destroy(cpu);
}
