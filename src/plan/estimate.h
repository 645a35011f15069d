/* estimate.h: how many primes a range holds, without sieving it. */
#ifndef GS_PLAN_ESTIMATE_H
#define GS_PLAN_ESTIMATE_H

#include <stdint.h>

/* A proven upper bound for the primes in [start, stop]. */
uint64_t gs_most_primes(uint64_t start, uint64_t stop);

/* Slightly more than the primes in [start, stop], almost always. */
double gs_ample_primes(uint64_t start, uint64_t stop);

/* A stop such that [start, stop] almost always holds `count` primes; at most UINT64_MAX. */
uint64_t gs_reach_of(uint64_t start, double count);

/* For cost models: about how many primes lie between low and high, and the sum of their
 * reciprocals, which is how many marks they make on each bit. 0 if high <= low. Needs low > 3. */
double gs_primes_between(double low, double high);
double gs_marks_between(double low, double high);

#endif
