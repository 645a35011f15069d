/* ours.c: the jobs in gpusieve. */
#include <math.h>

#include "bench/library/work.h"

void require_ok(const gpusieve_context *context, gpusieve_status status)
{
    if (status != GPUSIEVE_OK)
        give_up(gpusieve_message(context));
}

gpusieve_context *new_context(gpusieve_backend backend, uint64_t threads)
{
    gpusieve_context *context = NULL;
    if (gpusieve_create(&context) != GPUSIEVE_OK)
        give_up("cannot make a context");
    require_ok(context, gpusieve_set(context, GPUSIEVE_BACKEND, backend));
    require_ok(context, gpusieve_set(context, GPUSIEVE_THREADS, threads));
    return context;
}

/* A piece size rules out the formula, and leaves the primality test to a narrow range. */
static gpusieve_context *new_sieve(gpusieve_backend backend)
{
    gpusieve_context *context = new_context(backend, 0);
    require_ok(context, gpusieve_set(context, GPUSIEVE_PIECE_SIZE, UINT64_MAX));
    return context;
}

static uint64_t count(uint64_t start, uint64_t stop)
{
    static gpusieve_context *warm;
    if (!warm)
        warm = new_sieve(GPUSIEVE_BACKEND_AUTO);
    uint64_t primes = 0;
    require_ok(warm, gpusieve_count(warm, start, stop, &primes));
    return primes;
}

static uint64_t *array(uint64_t start, uint64_t stop, size_t *length)
{
    gpusieve_context *context = new_context(GPUSIEVE_BACKEND_CPU, 1);
    uint64_t *primes = NULL;
    require_ok(context, gpusieve_primes(context, start, stop, &primes, length));
    gpusieve_destroy(context);
    return primes;
}

/* Apart from the handle whose address was taken, so that the place can stay in a register. */
static uint64_t sum_up_to(gpusieve_context *context, gpusieve_iterator *iterator, uint64_t stop)
{
    uint64_t sum = 0, prime = 0;
    gpusieve_status status;
    while ((status = gpusieve_iterator_next(iterator, &prime)) == GPUSIEVE_OK && prime <= stop)
        sum += prime;
    require_ok(context, status);
    return sum;
}

static uint64_t iterated_sum(uint64_t start, uint64_t stop)
{
    gpusieve_context *context = new_context(GPUSIEVE_BACKEND_CPU, 1);
    gpusieve_iterator *iterator = NULL;
    require_ok(context, gpusieve_iterator_create(context, start, &iterator));
    require_ok(context, gpusieve_iterator_expect(iterator, stop)); /* as the peer is told */
    const uint64_t sum = sum_up_to(context, iterator, stop);
    gpusieve_iterator_destroy(iterator);
    gpusieve_destroy(context);
    return sum;
}

library our_library(void)
{
    return (library){count, array, iterated_sum};
}

static gpusieve_context *warm_gpu(void)
{
    static gpusieve_context *warm;
    if (!warm)
        warm = new_context(GPUSIEVE_BACKEND_GPU, 0);
    return warm;
}

uint64_t count_on_gpu(uint64_t start, uint64_t stop)
{
    uint64_t primes = 0;
    require_ok(warm_gpu(), gpusieve_count(warm_gpu(), start, stop, &primes));
    return primes;
}

uint64_t nth_on_gpu(uint64_t start, uint64_t n)
{
    uint64_t prime = 0;
    const gpusieve_query rest = {.start = start, .stop = UINT64_MAX};
    require_ok(warm_gpu(), gpusieve_query_nth(warm_gpu(), &rest, n, &prime));
    return prime;
}

result time_cold_gpu_count(uint64_t start, uint64_t stop)
{
    result best = {.seconds = INFINITY};
    double spent = 0;
    for (int run = 0; run < 3 && spent < 0.03; run++) {
        gpusieve_context *context = new_sieve(GPUSIEVE_BACKEND_GPU);
        require_ok(context, gpusieve_count(context, start, stop, &best.answer));
        double seconds = gpusieve_last_run(context)->total_seconds;
        gpusieve_destroy(context);
        best.seconds = fmin(best.seconds, seconds);
        spent += seconds;
    }
    return best;
}
