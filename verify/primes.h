/* primes.h: finds primes by asking GMP about each candidate. */
#ifndef VERIFY_PRIMES_H
#define VERIFY_PRIMES_H

#include "verify/verify.h"

enum {
    VERIFY_MOST_DIVISORS = 6541 /* the odd primes below 2^16 */
};

/* Small odd primes, whose multiples GMP need not be asked about. */
typedef struct {
    uint16_t primes[VERIFY_MOST_DIVISORS];
    size_t count;
} verify_divisors;

/* Those of use for numbers up to `last`. */
void verify_divisors_find(uint64_t last, verify_divisors *divisors);

/* Threads may share `divisors`. */
uint64_t verify_primes_count(const verify_divisors *divisors, verify_range range);

/* The same, and sets bit i of `bits`, unless that is NULL, for each prime range.first + i. */
uint64_t verify_primes_mark(const verify_divisors *divisors, verify_range range, uint64_t *bits);

#endif
