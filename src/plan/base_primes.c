#include "plan/base_primes.h"

#include "core/intmath.h"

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
    size_t room = gs_prime_count_bound(limit > GS_SIEVE_FLOOR ? limit : GS_SIEVE_FLOOR);
    if (!gs_buffer_reserve(&table->memory, room * sizeof(uint32_t)))
        return GS_OUT_OF_MEMORY(error, "the base primes");
    return GPUSIEVE_OK;
}

gpusieve_status gs_base_primes_get(gs_base_primes *table, uint32_t limit, gs_primes *primes,
                                   gs_error *error)
{
    (void)error;
    uint32_t *values = table->memory.data;
    limit = limit > GS_SIEVE_FLOOR ? limit : GS_SIEVE_FLOOR;
    while (table->limit < limit) {
        uint64_t lo = gs_max(table->limit + 1, 2),
                 hi = gs_min(gs_min(limit, lo * lo - 1), lo + 32767);
        bool struck[32768] = {0};
        for (size_t i = 0; i < table->count && (uint64_t)values[i] * values[i] <= hi; i++)
            for (uint64_t n = gs_divide_up(lo, values[i]) * values[i]; n <= hi; n += values[i])
                struck[n - lo] = true;
        for (uint64_t n = lo; n <= hi; n++)
            if (!struck[n - lo])
                values[table->count++] = (uint32_t)n;
        table->limit = (uint32_t)hi;
    }
    *primes = gs_primes_up_to((gs_primes){values, table->count}, limit);
    return GPUSIEVE_OK;
}

void gs_base_primes_free(gs_base_primes *table)
{
    gs_buffer_free(&table->memory);
    *table = (gs_base_primes){0};
}
