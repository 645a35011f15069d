#include "cpu/speed.h"

#include <math.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

#include "core/clock.h"

enum {
    STRIDE = 1091, /* between the marks of a step */
    STEPS = 1024,
    GLANCED_ROUNDS = 3,
    SETTLED_ROUNDS = 300
};

/* A round on the core of prices.def. This sets the unit of the prices, so it is never refitted. */
static const double PRICED_ROUND_SECONDS = 1.92e-6;

/* Beyond these, the clock is more likely wrong than the core. */
static const double LEAST_SLOWDOWN = 0.5, MOST_SLOWDOWN = 8;

/* The sieve is bound by stores to scattered lines of the L1 cache. So is this loop, which leaves a
 * compiler little to choose. */
static double time_round(volatile uint8_t *bytes)
{
    const double began = gs_now();
    for (size_t step = 0; step < STEPS; step++) {
        volatile uint8_t *first = bytes + step * 67 % STEPS;
#pragma GCC unroll 8
        for (size_t mark = 0; mark < 8; mark++)
            first[mark * STRIDE] |= 1;
    }
    return gs_now() - began;
}

static double measure(int rounds)
{
    uint8_t bytes[8 * STRIDE] = {0};
    double least = INFINITY;
    for (int round = 0; round < rounds; round++)
        least = fmin(least, time_round(bytes));
    return fmin(fmax(least / PRICED_ROUND_SECONDS, LEAST_SLOWDOWN), MOST_SLOWDOWN);
}

static _Atomic double settled;

double gs_slowdown(void)
{
    static _Atomic double glanced;
    if (settled == 0 && glanced == 0)
        glanced = measure(GLANCED_ROUNDS);
    return settled > 0 ? settled : glanced;
}

double gs_settled_slowdown(void)
{
    if (settled == 0)
        settled = measure(SETTLED_ROUNDS);
    return settled;
}
