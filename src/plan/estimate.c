#include "plan/estimate.h"

#include "core/intmath.h"

/* Dusart (1999): for x >= 599, pi(x) lies between these with c = 1 and c = 1.2762. */
static double dusart(double x, double c)
{
    return x / log(x) * (1 + c / log(x));
}

uint64_t gs_most_primes(uint64_t start, uint64_t stop)
{
    double width = (double)(stop - start) + 1;
    double most = width / 2 + 2;
    if (width > 2)
        most = fmin(most, 2 * width / log(width)); /* Montgomery and Vaughan (1973) */
    if (stop >= 599)
        most = fmin(most, dusart((double)stop, 1.2762) -
                              (start > 599 ? dusart((double)start - 1, 1) : 0));
    return (uint64_t)(most * (1 + 1e-9)) + 1;
}

double gs_ample_primes(uint64_t start, uint64_t stop)
{
    /* The mean of 1 / ln x over the range is near its value 1/e of the way in, or a little less. */
    double width = (double)(stop - start) + 1;
    double expected = width / log((double)start + width / 3 + 3);
    return expected + 4 * sqrt(expected) + 8;
}

uint64_t gs_reach_of(uint64_t start, double count)
{
    double ample = count + 4 * sqrt(count) + 8;
    double width = ample * log((double)start + 45 * ample);
    return width < (double)(UINT64_MAX - start)
               ? start + gs_min((uint64_t)width, UINT64_MAX - start)
               : UINT64_MAX;
}

double gs_primes_between(double low, double high)
{
    return high > low ? high / (log(high) - 1) - low / (log(low) - 1) : 0;
}

double gs_marks_between(double low, double high)
{
    return high > low ? log(log(high) / log(low)) : 0; /* Mertens' second theorem */
}
