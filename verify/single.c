/*
 * From GMP 6.2 on, mpz_probab_prime_p with at most 24 repetitions is the Baillie-PSW test, which
 * no composite below 2^64 passes, so the answer is exact. Earlier versions run 24 Miller-Rabin
 * rounds instead, which a composite passes with a chance below 4^-24.
 */
#include "verify/single.h"

#include <gmp.h>

enum {
    REPETITIONS = 24
};

bool verify_is_prime(uint64_t n)
{
    _Static_assert(sizeof(mp_limb_t) == sizeof n, "a number must be one limb");
    mp_limb_t limb = n;
    mpz_t number;
    return mpz_probab_prime_p(mpz_roinit_n(number, &limb, 1), REPETITIONS) != 0;
}

uint64_t verify_next_prime(uint64_t n)
{
    while (n < UINT64_MAX)
        if (verify_is_prime(++n))
            return n;
    return 0;
}

uint64_t verify_previous_prime(uint64_t n)
{
    while (n > 0)
        if (verify_is_prime(--n))
            return n;
    return 0;
}
