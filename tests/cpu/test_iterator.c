/* The iterator, against a model that asks GMP about each number. */
#include <string.h>

#include "core/simd.h"
#include "tests/support/engine.h"

ENGINE_SUITE(iterator);

typedef struct {
    gpusieve_iterator *real;
    uint64_t least_next, greatest_previous;
} walk;

static walk walk_from(uint64_t start)
{
    walk made = {NULL, start, start};
    cr_assert_eq(gpusieve_iterator_create(context, start, &made.real), GPUSIEVE_OK);
    return made;
}

static void jump(walk *self, uint64_t n)
{
    cr_assert_eq(gpusieve_iterator_jump(self->real, n), GPUSIEVE_OK);
    self->least_next = self->greatest_previous = n;
}

/* On either side, and it may wrap. */
static void expect_near(walk *self, uint64_t n)
{
    const uint64_t distance = random_of_any_size(22),
                   end = random_below(2) ? n + distance : n - distance;
    cr_assert_eq(gpusieve_iterator_expect(self->real, end), GPUSIEVE_OK);
}

/* 0 if there is none. */
static uint64_t gmp_prime_from(uint64_t n, bool forward)
{
    for (; !gmp_is_prime(n); n = forward ? n + 1 : n - 1)
        if (n == (forward ? UINT64_MAX : 0))
            return 0;
    return n;
}

static void step(walk *self, bool forward, uint64_t times)
{
    for (; times > 0; times--) {
        uint64_t from = forward ? self->least_next : self->greatest_previous;
        uint64_t expected = gmp_prime_from(from, forward), prime = 0;
        gpusieve_status status = forward ? gpusieve_iterator_next(self->real, &prime)
                                         : gpusieve_iterator_previous(self->real, &prime);
        if (prime != expected || status != (expected ? GPUSIEVE_OK : GPUSIEVE_END))
            cr_assert_fail("%s from %" PRIu64 ": %" PRIu64 " with status %d (seed %" PRIu64 ")",
                           forward ? "up" : "down", from, prime, status, test_seed());
        if (expected)
            *self = (walk){self->real, prime + 1, prime - 1};
    }
}

Test(iterator, two_random_walks_share_a_busy_context)
{
    walk walks[] = {walk_from(0), walk_from(15360)};
    for (unsigned round = 0; round < effort(400); round++) {
        walk *one = &walks[random_below(LENGTH(walks))];
        set(GPUSIEVE_SIMD, 1 + random_below(gs_simd_best()));
        if (random_below(4) == 0)
            jump(one,
                 random_below(3) ? random_of_any_size(48) : one->least_next + random_below(99));
        if (random_below(4) == 0)
            expect_near(one, one->least_next);
        if (random_below(8) == 0) {
            uint64_t start = random_of_any_size(50);
            count(start, start + 1000);
        }
        step(one, random_below(2), random_of_any_size(11));
    }
    for (size_t i = 0; i < LENGTH(walks); i++)
        gpusieve_iterator_destroy(walks[i].real);
}

Test(iterator, turns_round_at_every_prime)
{
    for (int forward = 0; forward < 2; forward++) {
        walk one = walk_from(forward ? 0 : 200000);
        for (int i = 0; i < 18000; i++) {
            step(&one, forward, 2);
            step(&one, !forward, 1);
        }
        gpusieve_iterator_destroy(one.real);
    }
}

Test(iterator, stops_at_both_ends_and_goes_on)
{
    static const uint64_t starts[] = {0, 1, 2, 3, UINT64_MAX - 59, UINT64_MAX - 58, UINT64_MAX};
    walk one = walk_from(0);
    for (size_t i = 0; i < 2 * LENGTH(starts); i++) {
        jump(&one, starts[i / 2]);
        step(&one, i % 2, 3);
        step(&one, !(i % 2), 6);
        step(&one, i % 2, 9);
    }
    cr_assert_not_null(strstr(gpusieve_message(context), "2^64"));
    gpusieve_iterator_destroy(one.real);
}

Test(iterator, long_walks_meet_known_primes)
{
    const uint64_t primes_to_1e8 = 5761455;
    walk one = walk_from(0);
    for (uint32_t tile_kib = 0; tile_kib < 2; tile_kib++) {
        set(GPUSIEVE_TILE_KIB, tile_kib);
        jump(&one, 0);
        uint64_t prime = 0, sum = 0;
        for (uint64_t i = 0; i < primes_to_1e8; i++)
            sum += gpusieve_iterator_next(one.real, &prime) == GPUSIEVE_OK ? prime : 0;
        cr_assert_eq(prime, 99999989);
        cr_assert_eq(sum, 279209790387276);
        while (gpusieve_iterator_previous(one.real, &prime) == GPUSIEVE_OK)
            sum -= prime;
        cr_assert_eq(sum, 99999989);
    }
    gpusieve_iterator_destroy(one.real);
}

Test(iterator, walks_high_up_by_each_method)
{
    walk one = walk_from(0);
    for (unsigned round = 0; round < effort(30); round++) {
        gpusieve_method method = round % 3;
        set(GPUSIEVE_METHOD, method);
        jump(&one, random_of_any_size(method == GPUSIEVE_METHOD_SIEVE ? 50 : 64) | 1ULL << 40);
        if (round % 2)
            expect_near(&one, one.least_next);
        step(&one, random_below(2), random_of_any_size(11));
        step(&one, random_below(2), random_of_any_size(11));
    }
    gpusieve_iterator_destroy(one.real);
}

/* The walk starts with the test, and ends in segments wide enough for buckets. */
Test(iterator, a_long_high_walk_agrees_with_the_count)
{
    const uint64_t start = 10000000000000000, stop = start + 300000000;
    for (int expects = 0; expects < 2; expects++) {
        walk one = walk_from(start);
        if (expects)
            cr_assert_eq(gpusieve_iterator_expect(one.real, stop - 1000000), GPUSIEVE_OK);
        uint64_t prime = 0, found = 0;
        while (gpusieve_iterator_next(one.real, &prime) == GPUSIEVE_OK && prime <= stop)
            found++;
        gpusieve_iterator_destroy(one.real);
        assert_count(start, stop, found);
    }
}

Test(iterator, refuses_null_and_stays_usable)
{
    uint64_t prime;
    gpusieve_iterator *none = NULL;
    cr_assert_eq(gpusieve_iterator_create(NULL, 0, &none), GPUSIEVE_ERR_ARGUMENT);
    cr_assert_eq(gpusieve_iterator_create(context, 0, NULL), GPUSIEVE_ERR_ARGUMENT);
    cr_assert_eq(gpusieve_iterator_jump(none, 0), GPUSIEVE_ERR_ARGUMENT);
    cr_assert_eq(gpusieve_iterator_expect(none, 0), GPUSIEVE_ERR_ARGUMENT);
    cr_assert_eq(gpusieve_iterator_next(none, &prime), GPUSIEVE_ERR_ARGUMENT);
    cr_assert_eq(gpusieve_iterator_previous(none, &prime), GPUSIEVE_ERR_ARGUMENT);
    gpusieve_iterator_destroy(none);

    walk one = walk_from(10);
    step(&one, true, 1);
    cr_assert_eq(gpusieve_iterator_next(one.real, NULL), GPUSIEVE_ERR_ARGUMENT);
    step(&one, true, 1);
    gpusieve_iterator_destroy(one.real);
}
