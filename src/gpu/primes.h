/* primes.h: the device's copy of the base primes, with their keys for the wheel in use. */
#ifndef GS_GPU_PRIMES_H
#define GS_GPU_PRIMES_H

#include "gpu/lane.h"
#include "plan/base_primes.h"

/* All zeros is an empty table. */
typedef struct {
    gs_device_buffer primes, keys;
    size_t copied, keyed, constant; /* how many are in `primes`, in `keys`, in constant memory */
    uint64_t step;                  /* of the keys */
} gs_device_primes;

/* Before a run: make room for the primes up to `limit`, to be keyed for `step`. */
gpusieve_status gs_device_primes_reserve(gs_device_primes *table, uint32_t limit, uint64_t step,
                                         gs_error *error);

/* Add what is missing of `primes`, in time for the next kernel on `stream`. Only appends, so
 * kernels that are queued already are not disturbed. */
gpusieve_status gs_device_primes_extend(gs_device_primes *table, gs_primes primes, gs_lane *lane,
                                        cudaStream_t stream, gs_error *error);

void gs_device_primes_free(gs_device_primes *table);

#endif
