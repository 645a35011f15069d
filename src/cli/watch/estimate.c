/* estimate.c: by Hardy and Littlewood, k-tuplets near x have a density of C / ln(x)^k. */
#include "cli/watch/estimate.h"

#include <math.h>
#include <stdbool.h>

enum {
    PRIME_LIMIT = 64, /* larger primes hardly move C */
    ROUNDS = 8
};

/* C for twins to sextuplets, in all their densest patterns. */
static const double DENSEST[] = {1.3203, 5.7165, 4.1512, 20.264, 17.299};

static double share_left_by(const gpusieve_query *query, uint32_t prime)
{
    uint64_t struck = 0;
    for (uint32_t i = 0; i < query->tuplet; i++)
        struck |= UINT64_C(1) << query->offsets[i] % prime;
    return 1 - (double)__builtin_popcountll(struck) / prime;
}

static double constant_of(const gpusieve_query *query)
{
    if (query->tuplet != 0 && query->offsets == NULL)
        return DENSEST[query->tuplet - 2];
    double constant = query->modulus != 0 ? 1 / (double)query->modulus : 1;
    for (uint32_t p = 2; p < PRIME_LIMIT; p = (uint32_t)gpusieve_next_prime(p)) {
        if (query->tuplet != 0)
            constant *= share_left_by(query, p) / pow(1 - 1.0 / p, query->tuplet);
        else if (query->modulus != 0 && query->modulus % p == 0)
            constant /= 1 - 1.0 / p;
    }
    return constant;
}

uint64_t cli_estimate_nth(const gpusieve_query *query, uint64_t n)
{
    double constant = constant_of(query), width = (double)n;
    for (int round = 0; round < ROUNDS && constant > 0; round++)
        width = (double)n / constant *
                pow(log((double)query->start + width / M_E + M_E), fmax(query->tuplet, 1));
    bool fits = constant > 0 && width < (double)(query->stop - query->start);
    return fits ? query->start + (uint64_t)width : query->stop;
}
