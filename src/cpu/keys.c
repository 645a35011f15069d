#include "cpu/keys.h"

#include "core/first_hit.h"
#include "cpu/tuning.h"

gpusieve_status gs_keys_reserve(gs_keys *keys, uint32_t limit, gs_error *error)
{
    limit = (uint32_t)gs_min(gs_max(limit, GS_SIEVE_FLOOR), GS_KEY_LIMIT);
    size_t bytes = gs_prime_count_bound(limit) * sizeof(uint32_t);
    if (!gs_buffer_reserve(&keys->values, bytes) || !gs_buffer_reserve(&keys->inverses, bytes))
        return GS_OUT_OF_MEMORY(error, "the base primes' keys");
    return GPUSIEVE_OK;
}

void gs_keys_extend(gs_keys *keys, gs_primes primes)
{
    uint32_t *values = keys->values.data, *inverses = keys->inverses.data;
    size_t i = keys->count;
    for (; i < primes.count && primes.values[i] <= GS_KEY_LIMIT; i++) {
        values[i] = i == 0 ? 0 : gs_hit_key(primes.values[i], keys->step);
        inverses[i] = gs_inverse_2_32(primes.values[i]);
        if (values[i] == 0)
            keys->divisors[keys->divisor_count++] = (uint32_t)i;
    }
    keys->count = i;
}

void gs_keys_free(gs_keys *keys)
{
    gs_buffer_free(&keys->values);
    gs_buffer_free(&keys->inverses);
    *keys = (gs_keys){.step = keys->step};
}
