/*
 * primality.h: the Baillie-PSW test, which is exact below 2^64. Compiles as C and as CUDA.
 *
 * A number is prime if it is a strong probable prime to base 2 and an extra strong Lucas probable
 * prime. Feitsma listed every base-2 pseudoprime below 2^64, and none of them passes the second
 * test.
 */
#ifndef GS_CORE_PRIMALITY_H
#define GS_CORE_PRIMALITY_H

#include <stdbool.h>

#include "core/first_hit.h"

/* Arithmetic modulo an odd n, on numbers multiplied by 2^64 (Montgomery's form). */
typedef struct {
    uint64_t n, inverse, one;
} gs_modulus;

GS_INLINE gs_modulus gs_modulus_of(uint64_t n)
{
    uint64_t inverse = gs_inverse_2_32((uint32_t)n);
    gs_modulus modulus = {n, inverse * (2 - n * inverse), (0 - n) % n};
    return modulus;
}

GS_INLINE uint64_t gs_mod_subtract(gs_modulus m, uint64_t a, uint64_t b)
{
    return a - b + (a < b ? m.n : 0);
}

GS_INLINE uint64_t gs_mod_add(gs_modulus m, uint64_t a, uint64_t b)
{
    return gs_mod_subtract(m, a, m.n - b);
}

GS_INLINE uint64_t gs_mod_multiply(gs_modulus m, uint64_t a, uint64_t b)
{
    __uint128_t product = (__uint128_t)a * b;
    uint64_t multiple = (uint64_t)((__uint128_t)((uint64_t)product * m.inverse) * m.n >> 64);
    return gs_mod_subtract(m, (uint64_t)(product >> 64), multiple);
}

/* Take the factors of 2 out of a number that is not 0, and count them. */
GS_INLINE int gs_remove_twos(uint64_t *number)
{
    int twos = 0;
    for (; *number % 2 == 0; *number /= 2)
        twos++;
    return twos;
}

GS_INLINE bool gs_passes_base_2(gs_modulus m)
{
    uint64_t odd = m.n - 1, x = m.one;
    int twos = gs_remove_twos(&odd);
    for (int bit = 63; bit >= 0; bit--) {
        x = gs_mod_multiply(m, x, x);
        x = gs_mod_add(m, x, odd >> bit & 1 ? x : 0);
    }
    if (x == m.one)
        return true;
    while (x != m.n - m.one && --twos > 0)
        x = gs_mod_multiply(m, x, x);
    return x == m.n - m.one;
}

/* The Jacobi symbol (a / n), for an odd n. */
GS_INLINE int gs_jacobi(uint64_t a, uint64_t n)
{
    int sign = 1;
    while (a != 0) {
        if (gs_remove_twos(&a) % 2 != 0 && (n % 8 == 3 || n % 8 == 5))
            sign = -sign;
        if (a % 4 == 3 && n % 4 == 3)
            sign = -sign;
        uint64_t rest = n % a;
        n = a, a = rest;
    }
    return n == 1 ? sign : 0;
}

/* With Q = 1 and the first P from 3 on for which P^2 - 4 is no square modulo n. n is odd, above
 * 2^10 and below 2^64 - 1. */
GS_INLINE bool gs_passes_lucas(gs_modulus m)
{
    const uint64_t two = gs_mod_add(m, m.one, m.one);
    uint64_t p = gs_mod_add(m, two, m.one);
    for (uint64_t plain_p = 3;; plain_p++, p = gs_mod_add(m, p, m.one)) {
        int symbol = gs_jacobi(plain_p * plain_p - 4, m.n);
        if (symbol < 0)
            break;
        if (symbol == 0 || (plain_p == 20 && (uint64_t)gs_isqrt(m.n) * gs_isqrt(m.n) == m.n))
            return false; /* a factor; or a square, for which the search would not end */
    }

    uint64_t odd = m.n + 1, v = two, next_v = p;
    int twos = gs_remove_twos(&odd);
    for (int bit = 63; bit >= 0; bit--) {
        bool set = odd >> bit & 1;
        uint64_t doubled = set ? next_v : v;
        uint64_t between = gs_mod_subtract(m, gs_mod_multiply(m, v, next_v), p);
        doubled = gs_mod_subtract(m, gs_mod_multiply(m, doubled, doubled), two);
        v = set ? between : doubled;
        next_v = set ? doubled : between;
    }
    if ((v == two && next_v == p) || (v == m.n - two && next_v == m.n - p))
        return true; /* U = 0 and V = 2 or -2 */
    for (; twos > 1 && v != 0; twos--)
        v = gs_mod_subtract(m, gs_mod_multiply(m, v, v), two);
    return v == 0 && twos > 1;
}

/* For a number above 2^10 that has no factor 2 or 3. */
GS_INLINE bool gs_survivor_is_prime(uint64_t n)
{
    gs_modulus m = gs_modulus_of(n);
    return gs_passes_base_2(m) && gs_passes_lucas(m);
}

#endif
