/*
 * gpusieve.h: the primes below 2^128 from a segmented sieve, and their count up to 1e26 by formula,
 * on the GPU or the CPU.
 *
 * Ranges include both ends. No function prints, exits or aborts: each returns a status, and
 * gpusieve_message() words the last failure. One thread at a time may use a context; separate
 * contexts are independent.
 */
#ifndef GPUSIEVE_H
#define GPUSIEVE_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GPUSIEVE_VERSION "0.1.0"

typedef enum gpusieve_status {
    GPUSIEVE_OK = 0,
    GPUSIEVE_ERR_ARGUMENT, /* a NULL pointer, start > stop, or a value out of range */
    GPUSIEVE_ERR_MEMORY,   /* host or device memory ran out */
    GPUSIEVE_ERR_NO_GPU,   /* a GPU was demanded and none is usable */
    GPUSIEVE_ERR_DEVICE,   /* the GPU failed while working */
    GPUSIEVE_ERR_SYSTEM,   /* the operating system refused a thread */
    GPUSIEVE_STOPPED,      /* a callback asked to stop */
    GPUSIEVE_FULL,         /* the caller's buffer is full, and there are more primes */
    GPUSIEVE_END,          /* there is no further prime */
    GPUSIEVE_INTERRUPTED,  /* by gpusieve_interrupt() */
    GPUSIEVE_ERR_MISMATCH  /* two ways to one result disagree: the machine cannot be trusted */
} gpusieve_status;

/* ---- Contexts ---- */

/* Keeps the device, the base primes and the buffers from one call to the next. */
typedef struct gpusieve_context gpusieve_context;

/* Make a context with default settings. It is cheap: the GPU is opened by the first call that
 * needs it. Fails with ERR_ARGUMENT or ERR_MEMORY, and then leaves *context unchanged. */
gpusieve_status gpusieve_create(gpusieve_context **context);

/* Free a context and all that it holds. NULL is allowed. Do so before any cudaDeviceReset(), which
 * takes away the streams and memory that a context keeps on its GPU. */
void gpusieve_destroy(gpusieve_context *context);

/* One line on why the context's last failed call failed; "" if none has. Never NULL. The text
 * belongs to the context and lasts until the next call on it. */
const char *gpusieve_message(const gpusieve_context *context);

/* ---- Settings ---- */

typedef enum gpusieve_backend {
    GPUSIEVE_BACKEND_AUTO = 0, /* whichever should finish first; the CPU if no GPU is usable */
    GPUSIEVE_BACKEND_CPU,
    GPUSIEVE_BACKEND_GPU
} gpusieve_backend;

typedef enum gpusieve_simd {
    GPUSIEVE_SIMD_BEST = 0,
    GPUSIEVE_SIMD_PORTABLE,
    GPUSIEVE_SIMD_AVX2,
    GPUSIEVE_SIMD_AVX512
} gpusieve_simd;

/* The formula finds the count of all primes without finding them, and so steps and the nth too.
 * AUTO does without it if there is a progress callback, or a wheel, tile size or piece size is set.
 */
typedef enum gpusieve_method {
    GPUSIEVE_METHOD_AUTO = 0, /* whichever should finish first */
    GPUSIEVE_METHOD_SIEVE,    /* sieve with every prime up to the root */
    GPUSIEVE_METHOD_TEST,     /* sieve with small primes, and test the numbers that are left */
    GPUSIEVE_METHOD_FORMULA   /* any other question, a wheel or a tile size gives ERR_ARGUMENT */
} gpusieve_method;

/* While the GPU works, the threads that wait for it sieve random tiles again on the CPU. A piece
 * with a tile that differs is never merged, and the call fails with ERR_MISMATCH. The formula's
 * leaves are checked likewise. After a sieve over all primes, the formula guards its total if that
 * takes under 2% of the time, with the same failure. */
typedef enum gpusieve_spot_checks {
    GPUSIEVE_SPOT_CHECKS_OFTEN = 0, /* about ten a second, from a fifth of a second on */
    GPUSIEVE_SPOT_CHECKS_ALWAYS,    /* one in every task */
    GPUSIEVE_SPOT_CHECKS_NEVER
} gpusieve_spot_checks;

/* Settings change the speed and never the result. Each starts at 0, its default. */
typedef enum gpusieve_setting {
    GPUSIEVE_BACKEND,      /* a gpusieve_backend */
    GPUSIEVE_THREADS,      /* most CPU threads, up to 4096; 0: the cores this process may use */
    GPUSIEVE_DEVICE,       /* CUDA device number */
    GPUSIEVE_WHEEL,        /* 2, 6, 30 and so on: up to 19# (9699690), and for tuplets 41# */
    GPUSIEVE_TILE_KIB,     /* tile size, up to 65536; on a GPU, up to its shared memory */
    GPUSIEVE_BLOCK_SIZE,   /* GPU threads a block: a multiple of 32, up to 1024 */
    GPUSIEVE_GRID_SIZE,    /* most GPU blocks a launch, up to 2^31 - 1 */
    GPUSIEVE_PIECE_SIZE,   /* most numbers a piece, which is the unit of saves */
    GPUSIEVE_SIMD,         /* a gpusieve_simd that this processor has */
    GPUSIEVE_METHOD,       /* a gpusieve_method */
    GPUSIEVE_MEMORY,       /* most bytes of GPU memory, beside CUDA's own; 0: what is free */
    GPUSIEVE_SPOT_CHECKS,  /* a gpusieve_spot_checks */
    GPUSIEVE_BIN_PERCENT,  /* shrinks the GPU's buckets to this share, so that they overflow */
    GPUSIEVE_FORMULA_Y,    /* moved to between the cube root and the root of each x, and 3.2e9 */
    GPUSIEVE_GUARD_SECONDS /* the formula guards a sieve at least if it takes no longer than this */
} gpusieve_setting;

/* Change a setting for later calls. On ERR_ARGUMENT the old value stays. Limits that depend on the
 * GPU are checked by the call that opens it. */
gpusieve_status gpusieve_set(gpusieve_context *context, gpusieve_setting setting, uint64_t value);

/* Told that the piece [first, last] is finished. Pieces arrive in ascending order, on the thread
 * that made the call, and cover its range exactly once. Return 0 to go on; any other value ends
 * the call with GPUSIEVE_STOPPED. The callback may use the context only for gpusieve_save(). */
typedef int (*gpusieve_progress_fn)(void *user, uint64_t first, uint64_t last);

/* Set the progress callback for later calls; NULL removes it. */
gpusieve_status gpusieve_set_progress(gpusieve_context *context, gpusieve_progress_fn progress,
                                      void *user);

/* ---- Counting ---- */

/* Count the primes p with start <= p <= stop. On an error *count is unchanged. */
gpusieve_status gpusieve_count(gpusieve_context *context, uint64_t start, uint64_t stop,
                               uint64_t *count);

/* Count the primes of [start, stop] in cut_count + 1 bins, in one pass. Each cut is the first
 * number of a new bin, so cuts ascend strictly, with start < cut <= stop. counts has room for
 * cut_count + 1 values; on failure its contents are unspecified. */
gpusieve_status gpusieve_count_bins(gpusieve_context *context, uint64_t start, uint64_t stop,
                                    const uint64_t *cuts, size_t cut_count, uint64_t *counts);

/* ---- Listing ---- */

/* These yield the primes p with start <= p <= stop, in ascending order. They sieve with wheel 30,
 * whatever GPUSIEVE_WHEEL says. */

/* At least the number of primes in [start, stop], found without sieving; 0 if start > stop. */
uint64_t gpusieve_count_bound(uint64_t start, uint64_t stop);

/* Into a new array, which the caller frees with gpusieve_free(). With no primes, *primes is NULL.
 * On failure *primes and *count are unchanged. */
gpusieve_status gpusieve_primes(gpusieve_context *context, uint64_t start, uint64_t stop,
                                uint64_t **primes, size_t *count);

/* Free an array from gpusieve_primes(). NULL is allowed. */
void gpusieve_free(uint64_t *primes);

/* Into the caller's buffer of `capacity` values. If there are more primes, the first `capacity`
 * are stored and the status is GPUSIEVE_FULL; so a stop of UINT64_MAX asks for the next `capacity`
 * primes. *count is how many were stored, whatever the status. */
gpusieve_status gpusieve_primes_into(gpusieve_context *context, uint64_t start, uint64_t stop,
                                     uint64_t *buffer, size_t capacity, size_t *count);

/* Given the next `count` primes, at least one, on the thread that made the call. They last until
 * it returns. Return 0 to go on; any other value ends the call with GPUSIEVE_STOPPED. The callback
 * must not use the context. */
typedef int (*gpusieve_batch_fn)(void *user, const uint64_t *primes, size_t count);

/* In batches to a callback, in bounded memory. The first batches are small, and come at once. */
gpusieve_status gpusieve_batches(gpusieve_context *context, uint64_t start, uint64_t stop,
                                 gpusieve_batch_fn batch, void *user);

/* As gpusieve_batch_fn, with whole lines of decimal text: a prime and '\n' each, and no '\0'. */
typedef int (*gpusieve_text_fn)(void *user, const char *text, size_t size);

/* As gpusieve_batches(), in text that the GPU or all threads have made. */
gpusieve_status gpusieve_text_batches(gpusieve_context *context, uint64_t start, uint64_t stop,
                                      gpusieve_text_fn batch, void *user);

/* As gpusieve_primes_into(), with `buffer` in the memory of the context's GPU, whatever
 * GPUSIEVE_BACKEND says. `stream` is a cudaStream_t of that device, or NULL for its default stream.
 * The writes are queued on it, behind what is there already, and are done when the call returns.
 * Both belong to the device's primary context, which the CUDA runtime uses. ERR_ARGUMENT if
 * `buffer` is not memory of that device. */
gpusieve_status gpusieve_primes_into_device(gpusieve_context *context, uint64_t start,
                                            uint64_t stop, uint64_t *buffer, size_t capacity,
                                            void *stream, size_t *count);

/* As gpusieve_primes(), into a new array in the memory of the context's GPU, which is complete when
 * the call returns. The array may outlive the context. */
gpusieve_status gpusieve_device_primes(gpusieve_context *context, uint64_t start, uint64_t stop,
                                       uint64_t **primes, size_t *count);

/* Copy `count` values from the memory of the context's GPU, once its queued work is done, into a
 * new array there; or with `to_host` into one that gpusieve_free() frees. The copy is complete when
 * the call returns, and is NULL if count is 0. On failure *copy is unchanged. */
gpusieve_status gpusieve_device_copy(gpusieve_context *context, const uint64_t *primes,
                                     size_t count, int to_host, uint64_t **copy);

/* Free an array that one of the two functions above made on that device, once the device's queued
 * work is done. Any thread may call this, and NULL is allowed. */
void gpusieve_device_free(uint32_t device, uint64_t *primes);

/* ---- Iterating ---- */

/* Walks the primes in either direction, with no bound given and in bounded memory. It sieves on the
 * CPU, on the calling thread, whatever the backend and threads settings say, and neither reports
 * progress nor counts as a run.
 *
 * A step uses the iterator's context, for its base primes and its message. Between steps the
 * context is free for other calls and other iterators. The fields are private. */
typedef struct gpusieve_iterator {
    const uint64_t *first, *current, *last;
} gpusieve_iterator;

/* Make an iterator that has jumped to `start`. It is cheap: the first step sieves. Fails with
 * ERR_ARGUMENT or ERR_MEMORY, and then leaves *iterator unchanged. */
gpusieve_status gpusieve_iterator_create(gpusieve_context *context, uint64_t start,
                                         gpusieve_iterator **iterator);

/* Free an iterator, before or after its context. NULL is allowed. */
void gpusieve_iterator_destroy(gpusieve_iterator *iterator);

/* Go to n, so that the step after it includes n: next gives the least prime >= n, or previous the
 * greatest prime <= n. Fails only if `iterator` is NULL. */
gpusieve_status gpusieve_iterator_jump(gpusieve_iterator *iterator, uint64_t n);

/* Tell where the steps since the last jump are likely to end, on either side. They are then
 * quicker in all, though the first may take longer, and may still go further. An end that is over
 * 2^48 away is ignored. Fails only if `iterator` is NULL. */
gpusieve_status gpusieve_iterator_expect(gpusieve_iterator *iterator, uint64_t end);

/* Private: the slow path of a step. */
gpusieve_status gpusieve_iterator_turn_page(gpusieve_iterator *iterator, int forward,
                                            uint64_t *prime);

/* Private. In this form a compiler keeps the place and the prime in registers. */
static inline gpusieve_status gpusieve_iterator_step(gpusieve_iterator *iterator, int forward,
                                                     uint64_t *prime)
{
    if (!iterator || !prime) {
        gpusieve_iterator_turn_page(iterator, forward, NULL); /* for the message */
        return GPUSIEVE_ERR_ARGUMENT;
    }
    if (iterator->current == (forward ? iterator->last : iterator->first)) {
        uint64_t found;
        const gpusieve_status status = gpusieve_iterator_turn_page(iterator, forward, &found);
        if (status != GPUSIEVE_OK)
            return status;
    } else {
        iterator->current += forward ? 1 : -1;
    }
    *prime = *iterator->current;
    return GPUSIEVE_OK;
}

/* Store the least prime above the one that the last step gave, whichever way that step went. So
 * after jump(10), next, next, previous, next give 11, 13, 11, 13.
 *
 * On any status but GPUSIEVE_OK the iterator has not moved and is still usable, *prime is
 * unchanged, and the context has the message:
 *   GPUSIEVE_END           there is no such prime below 2^64
 *   GPUSIEVE_ERR_MEMORY    memory ran out
 *   GPUSIEVE_ERR_ARGUMENT  a pointer is NULL */
static inline gpusieve_status gpusieve_iterator_next(gpusieve_iterator *iterator, uint64_t *prime)
{
    return gpusieve_iterator_step(iterator, 1, prime);
}

/* Likewise the greatest prime below the one that the last step gave; GPUSIEVE_END before 2. */
static inline gpusieve_status gpusieve_iterator_previous(gpusieve_iterator *iterator,
                                                         uint64_t *prime)
{
    return gpusieve_iterator_step(iterator, 0, prime);
}

/* ---- Tuplets, progressions, and other questions ---- */

#define GPUSIEVE_MOST_MEMBERS 32
#define GPUSIEVE_MOST_DENSEST_MEMBERS 21
#define GPUSIEVE_MOST_PATTERNS 16
#define GPUSIEVE_MOST_CLASSES 1048576

/* A range, and which of its primes are meant: all of them if the other fields are 0. A tuplet is
 * meant only if all its members lie in the range, and is known by its first member: that is what is
 * listed and summed, and what gaps lie between. A progression applies to the first member. */
typedef struct gpusieve_query {
    uint64_t start, stop;
    uint64_t modulus,
        residue; /* the primes that are `residue` modulo `modulus`; residue < modulus */
    /* 2 to 21 with `offsets` NULL: so many members, in each of their densest patterns. Otherwise
     * the number of `offsets`, up to GPUSIEVE_MOST_MEMBERS, which ascend from 0. */
    uint32_t tuplet;
    const uint32_t *offsets;
} gpusieve_query;

/* For each of `count` tuplets of the query, given by their first members, store a row of all its
 * members: query->tuplet values, or 1 if the query has no tuplets. Returns the length of a row, or
 * 0 if the query is malformed or a pointer is NULL. */
size_t gpusieve_query_members(const gpusieve_query *query, const uint64_t *firsts, size_t count,
                              uint64_t *rows);

/* From the density of primes and with no sieving: about how many the query selects, and about where
 * its nth lies, up to query->stop. A malformed query gives 0. */
double gpusieve_query_estimate(const gpusieve_query *query);
uint64_t gpusieve_query_estimate_nth(const gpusieve_query *query, uint64_t n);

/* The functions below fail with ERR_ARGUMENT for a malformed query, and on any error leave their
 * results unchanged unless they say otherwise. The first five are like their namesakes above; in
 * gpusieve_query_count_bins() a tuplet counts in the bin of its first member. */

gpusieve_status gpusieve_query_count(gpusieve_context *context, const gpusieve_query *query,
                                     uint64_t *count);
gpusieve_status gpusieve_query_count_bins(gpusieve_context *context, const gpusieve_query *query,
                                          const uint64_t *cuts, size_t cut_count, uint64_t *counts);
gpusieve_status gpusieve_query_primes(gpusieve_context *context, const gpusieve_query *query,
                                      uint64_t **primes, size_t *count);
gpusieve_status gpusieve_query_batches(gpusieve_context *context, const gpusieve_query *query,
                                       gpusieve_batch_fn batch, void *user);
gpusieve_status gpusieve_query_text_batches(gpusieve_context *context, const gpusieve_query *query,
                                            gpusieve_text_fn batch, void *user);

/* The nth of the query's primes or tuplets, counting from 1 at query->start. ERR_ARGUMENT if n is
 * 0, and GPUSIEVE_END if there are fewer than n. The time depends on where the answer lies, not on
 * query->stop. The progress callback hears of the counting, which may end past the answer. */
gpusieve_status gpusieve_query_nth(gpusieve_context *context, const gpusieve_query *query,
                                   uint64_t n, uint64_t *prime);

/* Store an answer for each of `length` values, which may repeat and come in any order: what the
 * query would count if it stopped at that x, which lies in its range; or its nth for that n. Values
 * that lie far apart cost a formula each where that applies, and close ones share one pass of the
 * sieve. On any other status than GPUSIEVE_OK the contents of answers are unspecified. */
gpusieve_status gpusieve_query_count_each(gpusieve_context *context, const gpusieve_query *query,
                                          const uint64_t *values, size_t length, uint64_t *answers);
gpusieve_status gpusieve_query_nth_each(gpusieve_context *context, const gpusieve_query *query,
                                        const uint64_t *values, size_t length, uint64_t *answers);

typedef struct gpusieve_sum {
    uint64_t low, high; /* the sum is high * 2^64 + low */
    uint64_t count;     /* of its terms */
} gpusieve_sum;

gpusieve_status gpusieve_query_sum(gpusieve_context *context, const gpusieve_query *query,
                                   gpusieve_sum *sum);

/* counts[a] is the number of primes of [start, stop] that are a modulo `modulus`, which is from 1
 * to GPUSIEVE_MOST_CLASSES. On failure the contents of counts are unspecified. */
gpusieve_status gpusieve_count_classes(gpusieve_context *context, uint64_t start, uint64_t stop,
                                       uint32_t modulus, uint64_t *counts);

/* Told what the query would count if it stopped at `x`, under the rules of gpusieve_batch_fn. */
typedef int (*gpusieve_step_fn)(void *user, uint64_t x, const uint64_t *counts);

/* The running count at each multiple of `step` in the range but 0, and at its stop, in bounded
 * memory. With `classes` 0 there is one count a row. Otherwise there are that many, as from
 * gpusieve_count_classes(), and the query must mean all primes. */
gpusieve_status gpusieve_query_steps(gpusieve_context *context, const gpusieve_query *query,
                                     uint64_t step, uint32_t classes, gpusieve_step_fn row,
                                     void *user);

/* Two consecutive primes of a query are start and start + size. */
typedef struct gpusieve_gap {
    uint64_t start, size;
} gpusieve_gap;

/* Given the next large gaps, at least one, under the rules of gpusieve_batch_fn. */
typedef int (*gpusieve_gap_fn)(void *user, const gpusieve_gap *gaps, size_t count);

typedef struct gpusieve_gap_size {
    uint64_t size, count;
    uint64_t first_start; /* of the first gap of this size */
    double merit;         /* size / ln(first_start), the highest among gaps of this size */
    int is_record;        /* that first gap is larger than all before it in the range */
} gpusieve_gap_size;

typedef struct gpusieve_gaps {
    uint64_t first, last; /* the range's first and last prime; 0 if it has none */
    uint64_t count;       /* of gaps */
    size_t size_count;
    const gpusieve_gap_size *sizes; /* each that occurs, from the smallest to the largest */
} gpusieve_gaps;

/* The gaps between consecutive primes of the query. Unless `large` is NULL, it is given every gap
 * of at least `min_gap`, in order, as the run goes; among all primes, also the one from the last
 * prime to the next, if that is below 2^64. *gaps belongs to the context and lasts until the next
 * call on it. */
gpusieve_status gpusieve_query_gaps(gpusieve_context *context, const gpusieve_query *query,
                                    uint64_t min_gap, gpusieve_gap_fn large, void *user,
                                    const gpusieve_gaps **gaps);

/* ---- Jobs: any question, in 128 bits ---- */

/* The functions above that sieve are short forms of gpusieve_run(). */

__extension__ typedef unsigned __int128 gpusieve_u128;

#define GPUSIEVE_DECIMAL_BYTES 40

/* Write n in decimal and a '\0' into `text`, which has GPUSIEVE_DECIMAL_BYTES. Returns `text`. */
char *gpusieve_decimal(gpusieve_u128 n, char *text);

typedef enum gpusieve_question {
    GPUSIEVE_COUNT = 1, /* in bins if there are `cuts`, and by `classes` if that is not 0 */
    GPUSIEVE_SUM,
    GPUSIEVE_LIST,  /* to one of `on_primes`, `on_text` and `device_buffer` */
    GPUSIEVE_GAPS,  /* the histogram; and the list of GAP_SEARCH, unless `on_gaps` is NULL */
    GPUSIEVE_STEPS, /* a row for each multiple of `step`, to `on_row`; by `classes` if not 0 */
    GPUSIEVE_NTH,
    /* Over every member of a tuplet. The answer's text is off by less than one unit of its last
     * digit, has at least 15 significant ones, and does not depend on any setting. */
    GPUSIEVE_SUM_OF_RECIPROCALS,
    GPUSIEVE_SUM_OF_LOGS,
    /* The gaps that meet `min_gap`, `min_merit` and `records`, in order, to `on_gaps`. Among all
     * primes a gap belongs to the range that holds its start, so the last may end past the stop.
     * Other selectors' gaps lie within the range. */
    GPUSIEVE_GAP_SEARCH
} gpusieve_question;

/* A gap's merit is size / ln(start). */
typedef struct gpusieve_wide_gap {
    gpusieve_u128 start, size;
    double merit;
} gpusieve_wide_gap;

/* The member multiplier * n + addend. The multiplier is from 1 to 2^32-1, and the addend of no
 * larger size. */
typedef struct gpusieve_form {
    uint64_t multiplier;
    int64_t addend;
} gpusieve_form;

/* A question about the numbers that a selector picks from a range. Start from gpusieve_job_of() or
 * GPUSIEVE_JOB(): later versions add fields at the end, and 0 is their default.
 * Fields that the question does not name must stay 0. Callbacks are under the rules of
 * gpusieve_batch_fn. */
typedef struct gpusieve_job {
    size_t size; /* sizeof(gpusieve_job) */
    gpusieve_question question;
    gpusieve_u128 start, stop;

    /* The selector, as in gpusieve_query. */
    uint64_t modulus, residue;
    const uint32_t *offsets;
    uint32_t tuplet;

    uint32_t classes;          /* as the modulus of gpusieve_count_classes() */
    const gpusieve_u128 *cuts; /* as in gpusieve_count_bins() */
    size_t cut_count;
    gpusieve_u128 step, min_gap;
    gpusieve_u128 n; /* of the nth. If a list has more than n > 0, it ends there with FULL */

    void *user; /* for the callbacks */
    /* Prime i is high * 2^64 + lows[i]. */
    int (*on_primes)(void *user, uint64_t high, const uint64_t *lows, size_t count);
    gpusieve_text_fn on_text;
    int (*on_row)(void *user, gpusieve_u128 x, const gpusieve_u128 *counts);
    int (*on_gaps)(void *user, const gpusieve_wide_gap *gaps, size_t count);
    uint64_t *device_buffer; /* of n values, as in gpusieve_primes_into_device() */
    void *stream;
    uint64_t factor; /* from 2, in place of `step`: a row for each power of it but 1 */
    double min_merit;
    uint64_t records; /* 1: only a gap that is larger than all before it in the range */

    /* In place of `offsets`: `tuplet` forms that differ, one with a multiplier above 1. Then n,
     * from 1 on, takes the first member's place, and the range bounds n alone. A member past
     * 2^128-1 gives ERR_ARGUMENT, unless the job has an `n`. */
    const gpusieve_form *forms;
    /* If not 0, `offsets` or `forms` holds so many patterns, one after another. A number that
     * matches several counts once. Steps need offsets of equal width. */
    uint32_t patterns;
    uint32_t whole_tuplets; /* 1: `on_text` gets all members, in lines like "(5, 7, 11)" */
} gpusieve_job;

static inline gpusieve_job gpusieve_job_of(gpusieve_question question, gpusieve_u128 start,
                                           gpusieve_u128 stop)
{
    gpusieve_job job;
    memset(&job, 0, sizeof job);
    job.size = sizeof job, job.question = question, job.start = start, job.stop = stop;
    return job;
}

/* In C: gpusieve_job job = GPUSIEVE_JOB(.question = GPUSIEVE_COUNT, .stop = 1000); */
#define GPUSIEVE_JOB(...) ((gpusieve_job){.size = sizeof(gpusieve_job), __VA_ARGS__})

/* Room for the patterns that are read from text. */
typedef struct gpusieve_patterns {
    uint32_t offsets[GPUSIEVE_MOST_PATTERNS * GPUSIEVE_MOST_MEMBERS];
    gpusieve_form forms[GPUSIEVE_MOST_PATTERNS * GPUSIEVE_MOST_MEMBERS];
} gpusieve_patterns;

/* Add a tuplet to the job, from text like "12", "0,2,6", "p,2p+1", "sophie-germain" or
 * "cunningham2:5". This sets `tuplet`, `patterns`, and `offsets` or `forms`, which point into
 * `store`. Call it again with the same store for more patterns of that length. Returns NULL; or
 * leaves the job as it was and returns what is wrong, as a constant that is worded to follow the
 * quoted text. */
const char *gpusieve_add_tuplet(gpusieve_job *job, gpusieve_patterns *store, const char *text);

/* As gpusieve_query_members(), for a job's tuplets high * 2^64 + lows[i]. Of several patterns, the
 * first that matches is taken. */
size_t gpusieve_members(const gpusieve_job *job, uint64_t high, const uint64_t *lows, size_t count,
                        gpusieve_u128 *rows);

/* One row of the histogram of gaps. */
typedef struct gpusieve_gap_row {
    gpusieve_wide_gap first; /* of its size, which has the highest merit */
    gpusieve_u128 count;
    int is_record; /* that gap is larger than all before it in the range */
} gpusieve_gap_row;

/* What the question does not give is 0. Later versions add fields at the end. */
typedef struct gpusieve_answer {
    gpusieve_u128 count; /* of what is selected: for a list, in this call; 0 for a gap search */
    const char *text;    /* the count, the sum or the nth prime, in decimal; otherwise "" */

    const gpusieve_u128 *counts;     /* COUNT and STEPS: for each bin, one count or one a class */
    gpusieve_u128 prime;             /* NTH */
    gpusieve_u128 sum_low, sum_high; /* SUM: it is sum_high * 2^128 + sum_low */

    gpusieve_u128 first, last;        /* of the range, if it has any: GAPS and GAP_SEARCH */
    const gpusieve_gap_row *gap_rows; /* from the smallest size to the largest */
    size_t gap_row_count;
} gpusieve_answer;

/* Do a job. *answer is set if the status is OK, FULL or INTERRUPTED; it belongs to the context and
 * lasts until the next call on it. The short form of each question has the other statuses. A count
 * or an nth of all primes past 1e26 that would take over a year gives ERR_ARGUMENT, and so does a
 * `device_buffer` past 2^64. */
gpusieve_status gpusieve_run(gpusieve_context *context, const gpusieve_job *job,
                             const gpusieve_answer **answer);

/* About how many seconds gpusieve_run() would take with the context's settings, from the cost
 * models. Until the context has opened a GPU it assumes a fast one, and only for a job of over ten
 * minutes starts the CUDA driver to learn whether there is any. It refuses the same jobs. */
gpusieve_status gpusieve_estimate(gpusieve_context *context, const gpusieve_job *job,
                                  double *seconds);

/* As gpusieve_query_estimate(), for a job's range and selector. */
double gpusieve_estimate_count(const gpusieve_job *job);

/* How far a call has come. Later versions add fields at the end. */
typedef struct gpusieve_progress {
    double share;  /* of the whole job, from 0 to 1, with what it was resumed from; for the nth, a
                      guess */
    int has_piece; /* then [first, last] is finished, as for gpusieve_progress_fn */
    gpusieve_u128 first, last;
    /* "", or once a context: why AUTO cannot use a card that it would have chosen. */
    const char *notice;
    int is_in_formula; /* a count by formula is under way, and only `share` tells how far it is */
    /* Otherwise the work so far is about as much as that up to here. It includes unfinished pieces,
     * so it is for a rate, and no place to go on from. */
    gpusieve_u128 reached;
} gpusieve_progress;

/* Under the rules of gpusieve_progress_fn, beside which it may be set. It also hears of the share
 * between pieces, several times a second or more. A count by formula has no piece until it ends. */
typedef int (*gpusieve_observer_fn)(void *user, const gpusieve_progress *progress);

/* Set the observer of later calls; NULL removes it. */
gpusieve_status gpusieve_set_observer(gpusieve_context *context, gpusieve_observer_fn observer,
                                      void *user);

/* ---- Long runs ---- */

/* End the context's running call, or else its next, with GPUSIEVE_INTERRUPTED as soon as its
 * current tasks are done. A count, a count of classes, a sum or gaps then yield their result for
 * the pieces that the callbacks have been told of, which by formula may be none. Safe in a signal
 * handler and from any thread. */
void gpusieve_interrupt(gpusieve_context *context);

/* The state of a call, from which it can go on in any process, on any hardware: a count without
 * cuts, a count of classes, batches, text batches, nth, a sum, steps or gaps. Call this from the
 * progress callback, or right after the call was interrupted. All that lies before the state has
 * been given to the call's callbacks, and nothing after it. *state belongs to the context and lasts
 * until the next use of it. Returns GPUSIEVE_END after the last piece, when nothing is left to go
 * on with. docs/long-runs.md has the format. */
gpusieve_status gpusieve_save(gpusieve_context *context, const void **state, size_t *size);

/* Have the next call go on from a saved state, which is copied. That call fails with ERR_ARGUMENT,
 * before any work, unless it asks the same question as the one that was saved. */
gpusieve_status gpusieve_resume(gpusieve_context *context, const void *state, size_t size);

/* Share later GPU work out among `count` devices, up to 256, as each becomes free. A device may be
 * named twice. A count of 0 goes back to GPUSIEVE_DEVICE alone, which a list into device memory
 * always uses. */
gpusieve_status gpusieve_set_devices(gpusieve_context *context, const uint32_t *devices,
                                     size_t count);

/* Carry a request to a node of a team, have it call gpusieve_serve(), and bring back the reply in
 * memory from malloc(). Each node's calls come from one thread of the library's, side by side
 * with the others'. Return 0, or any other value if the node cannot be reached. */
typedef int (*gpusieve_exchange_fn)(void *user, uint32_t node, const void *request, size_t size,
                                    void **reply, size_t *reply_size);

/* Share later work out among up to 4096 nodes, such as the ranks of an MPI job, which run this
 * version of the library. 0 nodes ends that. Jobs of a few milliseconds are not shared. */
gpusieve_status gpusieve_set_team(gpusieve_context *context, uint32_t nodes,
                                  gpusieve_exchange_fn exchange, void *user);

/* Do what a request asks, with this context's settings. The reply, which the caller frees with
 * free(), also carries any failure; this call fails only if it cannot make one. */
gpusieve_status gpusieve_serve(gpusieve_context *context, const void *request, size_t size,
                               void **reply, size_t *reply_size);

/* ---- Single numbers ---- */

/* These need no context, allocate nothing, and take microseconds. They use the Baillie-PSW test,
 * which is exact below 2^64. No composite is known to pass it above that. */

/* 1 if n is prime, else 0. */
int gpusieve_is_prime(uint64_t n);

/* The nearest prime strictly above or below n; 0 if there is none below 2^64. */
uint64_t gpusieve_next_prime(uint64_t n);
uint64_t gpusieve_previous_prime(uint64_t n);

/* 1 if n passes that test, else 0. */
int gpusieve_is_probable_prime(gpusieve_u128 n);

typedef enum gpusieve_primality {
    GPUSIEVE_NOT_PRIME = 0,
    GPUSIEVE_PROBABLE_PRIME,
    GPUSIEVE_PROVED_PRIME
} gpusieve_primality;

/* The same test, and below 3317044064679887385961981 a proof, by the 13 prime bases up to 41. */
gpusieve_primality gpusieve_test(gpusieve_u128 n);

/* Move *n to the nearest number strictly above or below it that passes gpusieve_test(), and return
 * that verdict. If there is none below 2^128, *n stays, and the verdict is NOT_PRIME. */
gpusieve_primality gpusieve_test_next(gpusieve_u128 *n, int upward);

/* ---- What ran, and on what ---- */

#define GPUSIEVE_TERMS 5

/* Later versions add fields at the end. */
typedef struct gpusieve_report {
    gpusieve_backend backend; /* CPU or GPU */
    const char *device;       /* the GPU's name, or the CPU engine's instruction set */
    uint32_t threads;         /* host threads that sieved or fed the GPU */
    uint32_t wheel;           /* 0 if it needs `wide_wheel` */
    uint64_t pieces;
    uint64_t spot_checks;
    double base_prime_seconds;
    double setup_seconds;    /* opening the GPU, planning, allocating */
    double kernel_seconds;   /* sieving: device time on a GPU, elapsed time on the CPU */
    double transfer_seconds; /* copies to and from the GPU */
    double total_seconds;

    gpusieve_method method; /* FORMULA if it had any part in the answer; never AUTO */
    uint64_t formula_y;     /* of the last count by formula, or 0 */
    struct {
        const char *name;
        double seconds;      /* the mean over the threads or nodes */
    } terms[GPUSIEVE_TERMS]; /* of the formula, if it is the method */
    double guard_seconds;    /* above 0 if the formula has confirmed the sieve's total */
    int is_proved;           /* 0 if the answer rests on the Baillie-PSW test above 2^64 */
    /* 1 if the listed gaps all end in proved primes. Even so, a composite that passed the test
     * could hide a gap, unless `is_proved` is 1. */
    int ends_are_proved;
    uint64_t wide_wheel; /* `wheel`, whatever its size */
    /* What the cost models expected for `total_seconds`, had each run gone to its end. They know
     * nothing of the time that the callbacks take. */
    double predicted_seconds;
} gpusieve_report;

/* Describes the context's last run that ended in OK, FULL or INTERRUPTED; NULL if there was none.
 * The report belongs to the context and lasts until the next call on it. */
const gpusieve_report *gpusieve_last_run(const gpusieve_context *context);

typedef struct gpusieve_gpu {
    char name[256];
    int major, minor; /* compute capability */
    uint32_t multiprocessors;
    uint32_t shared_bytes; /* the most that one block can have */
    uint64_t memory_bytes;
} gpusieve_gpu;

typedef struct gpusieve_machine {
    uint32_t cores;   /* that this process may use, by its affinity and CPU quota */
    const char *simd; /* the best instruction set of the CPU engine here */
    uint32_t gpu_count;
    const gpusieve_gpu *gpus; /* by CUDA device number */
    const char *no_gpu;       /* why gpu_count is 0; otherwise "" */
} gpusieve_machine;

/* Describe this machine; having no GPU is not a failure. This starts the CUDA driver. *machine
 * belongs to the context and lasts until the next call on it. */
gpusieve_status gpusieve_describe_machine(gpusieve_context *context,
                                          const gpusieve_machine **machine);

/* The bytes of host memory that this process may still allocate and use without being killed: what
 * the machine has available, swap included, or what its cgroup has left if that is less. UINT64_MAX
 * if Linux does not tell. This reads several files, and does not start CUDA. */
uint64_t gpusieve_usable_memory(void);

#ifdef __cplusplus
}
#endif

#endif
