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

uint64_t gs_most_selected(const gs_query *query)
{
    const gs_selector *selector = &query->selector;
    if (selector->is_scant)
        return selector->candidates.length;
    uint64_t members = (query->stop - query->start) / gs_max(selector->modulus, 2) + 2;
    return gs_min(members, gs_most_primes(query->start, query->stop));
}

double gs_density(const gs_selector *selector, double x)
{
    /* Where the pattern is too long for the formula, the primes themselves are the limit. */
    double ln = log(x + 3);
    return selector->is_scant
               ? 0
               : fmin(exp(selector->log_abundance - (selector->partners + 1) * log(ln)), 1 / ln);
}

double gs_expected(const gs_selector *selector, uint64_t start, uint64_t stop)
{
    /* Two Gauss points in each of several slices, which halve in width toward the start. */
    double sum = 0, width = (double)(stop - start) + 1;
    for (bool last = false; !last;) {
        last = width < (double)start + 16;
        double low = (double)start + (last ? 0 : width / 2), slice = last ? width : width / 2;
        sum += slice / 2 *
               (gs_density(selector, low + 0.2113248654 * slice) +
                gs_density(selector, low + 0.7886751346 * slice));
        width /= 2;
    }
    return sum;
}

uint64_t gs_reach_of(const gs_selector *selector, uint64_t start, double count)
{
    /* Newton's method, which climbs to the answer because the density falls. */
    uint64_t stop = start;
    for (int round = 0; round < 20; round++) {
        double more =
            (count - gs_expected(selector, start, stop)) / gs_density(selector, (double)stop);
        if (more >= (double)(UINT64_MAX - stop))
            return UINT64_MAX;
        if (more < 1 + 1e-7 * (double)(stop - start))
            break;
        stop += gs_min((uint64_t)more, UINT64_MAX - stop);
    }
    return stop;
}

double gs_primes_between(double low, double high)
{
    return high > low ? high / (log(high) - 1) - low / (log(low) - 1) : 0;
}

double gs_marks_between(double low, double high)
{
    return high > low ? log(log(high) / log(low)) : 0; /* Mertens' second theorem */
}
