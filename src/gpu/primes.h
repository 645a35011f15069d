/* primes.h: the device's copy of the base primes, with their keys for the wheel in use. */
#pragma once

#include "core/primes.h"
#include "gpu/worker.h"
#include "kernels/kernels.h"
#include "query/pattern.h"

/* The host's primes come first, and then any that the device has found. All zeros is empty. */
typedef struct {
    gs_device_buffer primes, keys, packed_memory;
    gs_packed_primes packed; /* for the step of the keys */
    size_t copied, keyed,
        constant;         /* how many are from the host, have keys, are in constant memory */
    uint64_t step;        /* of the keys, */
    uint32_t extra_limbs; /* which are for numbers of this size */
    uint32_t tables, multipliers[GS_MOST_MULTIPLIERS]; /* a table for the step times each */
    uint32_t found_limit; /* if not 0, every prime up to here is in the table, */
    size_t found;         /* and there are this many */
} gs_device_primes;

/* Before a run: make room for the primes up to `limit`. If the table has to grow, it is emptied. */
gpusieve_status gs_device_primes_reserve(gs_device_primes *table, uint32_t limit,
                                         uint32_t key_tables, gs_error *error);

/* Before a run: drop the keys unless they are for this step, size and multipliers. `set` may be
 * NULL. */
void gs_device_primes_use_step(gs_device_primes *table, uint64_t step, const gs_pattern_set *set,
                               uint32_t extra_limbs);

/* From one table of keys to the next. */
static inline size_t gs_key_stride(const gs_device_primes *table)
{
    return table->primes.capacity / sizeof(uint32_t) / GS_WARP * GS_WARP;
}

/* Add what is missing of the host's `primes`, and the keys of the table's first `count`, in time
 * for the next kernel on `stream`. Only appends, so kernels that are queued are not disturbed. */
gpusieve_status gs_device_primes_extend(gs_device_primes *table, gs_primes primes, size_t count,
                                        gs_gpu_worker *worker, cudaStream_t stream,
                                        gs_error *error);

/* Likewise pack as many of the first `count` as can be, once they are in the table. */
gpusieve_status gs_device_primes_pack(gs_device_primes *table, size_t count, cudaStream_t stream,
                                      gs_error *error);

void gs_device_primes_free(gs_device_primes *table);

/* Those past 2^32, which the device finds. All zeros is empty. */
typedef struct {
    gs_device_buffer lows, keys;
    gs_large_table table;
    uint64_t found_limit;
    uint64_t step; /* of the keys; 0 if they are missing */
} gs_device_large_primes;

/* As gs_device_primes_reserve(). */
gpusieve_status gs_device_large_reserve(gs_device_large_primes *large, uint64_t limit,
                                        gs_error *error);

void gs_device_large_free(gs_device_large_primes *large);
