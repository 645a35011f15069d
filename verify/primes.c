/*
 * primes.c: a number counts only if GMP calls it prime, and is passed over unasked only if it is a
 * proper multiple of a small number.
 */
#include "verify/primes.h"

#include <gmp.h>
#include <limits.h>

#include "verify/single.h"

_Static_assert(ULONG_MAX >= UINT64_MAX, "GMP's _ui functions must take 64 bits");

enum {
    CHUNK_ODDS = 1 << 15
};

void verify_divisors_find(uint64_t last, verify_divisors *divisors)
{
    mpz_t prime;
    mpz_init_set_ui(prime, 3);
    divisors->count = 0;
    for (uint64_t p = 3; p * p <= last && divisors->count < VERIFY_MOST_DIVISORS;) {
        divisors->primes[divisors->count++] = (uint16_t)p;
        mpz_nextprime(prime, prime);
        p = mpz_get_ui(prime);
    }
    mpz_clear(prime);
}

typedef struct {
    uint64_t count;
    uint64_t *bits; /* NULL, or bit i stands for origin + i */
    uint64_t origin;
} findings;

static void note_prime(findings *found, uint64_t prime)
{
    uint64_t bit = prime - found->origin;
    found->count++;
    if (found->bits != NULL)
        found->bits[bit / 64] |= UINT64_C(1) << bit % 64;
}

/* Among `odds` odd numbers, from `first` on. */
static void search_chunk(const verify_divisors *divisors, uint64_t first, uint64_t odds,
                         findings *found)
{
    bool composite[CHUNK_ODDS] = {false};
    for (size_t i = 0; i < divisors->count; i++) {
        uint64_t p = divisors->primes[i];
        uint64_t distance = first < p * p ? p * p - first : (p - first % p) % p;
        if (distance % 2 != 0)
            distance += p;
        for (uint64_t odd = distance / 2; odd < odds; odd += p)
            composite[odd] = true;
    }

    for (uint64_t odd = 0; odd < odds; odd++)
        if (!composite[odd] && verify_is_prime(first + 2 * odd))
            note_prime(found, first + 2 * odd);
}

uint64_t verify_primes_mark(const verify_divisors *divisors, verify_range range, uint64_t *bits)
{
    findings found = {.bits = bits, .origin = range.first};
    if (range.first <= 2 && range.last >= 2)
        note_prime(&found, 2);
    uint64_t first = range.first | 1;
    uint64_t odds = first <= range.last ? (range.last - first) / 2 + 1 : 0;
    for (uint64_t done = 0; done < odds; done += CHUNK_ODDS)
        search_chunk(divisors, first + 2 * done,
                     odds - done < CHUNK_ODDS ? odds - done : CHUNK_ODDS, &found);
    return found.count;
}

uint64_t verify_primes_count(const verify_divisors *divisors, verify_range range)
{
    return verify_primes_mark(divisors, range, NULL);
}
