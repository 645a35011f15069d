#include "verify/recount.h"

#include <pthread.h>
#include <sched.h>
#include <time.h>

enum {
    PROBE_SPAN = 1 << 17
};

typedef struct {
    const verify_divisors *divisors;
    const verify_windows *plan;
    const uint64_t *counts;
    double deadline;
    pthread_mutex_t lock; /* guards the rest */
    size_t next;
    verify_result result;
} shared_work;

static double now(void)
{
    struct timespec time = {0};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static size_t thread_count(const verify_request *request, const verify_windows *plan)
{
    size_t threads = request->threads;
    cpu_set_t cores;
    if (threads == 0)
        threads = sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
    return threads < plan->window_count ? threads : plan->window_count;
}

static bool has_work(const shared_work *work)
{
    return work->result.status == VERIFY_PASSED && work->next < work->plan->window_count &&
           (work->next < work->plan->required || now() < work->deadline);
}

static void record(verify_result *result, verify_range range, uint64_t sieve_count,
                   uint64_t gmp_count)
{
    result->windows++;
    result->numbers += range.last - range.first + 1;
    /* Keeping the lowest mismatch makes a full check's verdict the same on every run. */
    if (sieve_count != gmp_count &&
        (result->status != VERIFY_WRONG_COUNT || range.first < result->mismatch.first)) {
        result->status = VERIFY_WRONG_COUNT;
        result->mismatch = range;
        result->sieve_count = sieve_count;
        result->gmp_count = gmp_count;
    }
}

static void *check_windows(void *user)
{
    shared_work *work = user;
    pthread_mutex_lock(&work->lock);
    while (has_work(work)) {
        verify_window window = work->plan->windows[work->next++];
        pthread_mutex_unlock(&work->lock);
        uint64_t gmp_count = verify_primes_count(work->divisors, window.range);
        pthread_mutex_lock(&work->lock);
        record(&work->result, window.range, work->counts[window.bin], gmp_count);
    }
    pthread_mutex_unlock(&work->lock);
    return NULL;
}

verify_result verify_recount(const verify_request *request, const verify_divisors *divisors,
                             const verify_windows *plan, const uint64_t *counts)
{
    double began = now();
    shared_work work = {.divisors = divisors,
                        .plan = plan,
                        .counts = counts,
                        .deadline = began + request->sample_seconds,
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .result = {.status = VERIFY_PASSED}};
    /* This thread works too, so a thread that is refused costs time and nothing else. */
    pthread_t others[VERIFY_MOST_BINS];
    size_t started = 0, threads = thread_count(request, plan);
    while (started + 1 < threads &&
           pthread_create(&others[started], NULL, check_windows, &work) == 0)
        started++;
    check_windows(&work);
    while (started > 0)
        pthread_join(others[--started], NULL);
    pthread_mutex_destroy(&work.lock);

    work.result.complete = work.result.windows == plan->cut_count + 1;
    work.result.seconds = now() - began;
    return work.result;
}

double verify_recount_estimate(const verify_request *request, const verify_divisors *divisors,
                               const verify_windows *plan)
{
    uint64_t span = request->range.last - request->range.first;
    uint64_t middle = request->range.first + span / 2;
    uint64_t probe_span = span / 2 < PROBE_SPAN ? span / 2 : PROBE_SPAN;
    double began = now();
    verify_primes_count(divisors, (verify_range){middle, middle + probe_span});
    double seconds_a_number = (now() - began) / (double)(probe_span + 1);
    return seconds_a_number * (double)span / (double)thread_count(request, plan);
}
