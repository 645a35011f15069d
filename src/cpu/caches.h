/* caches.h: how much cache each worker can count on. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t l1_bytes, l2_bytes; /* whole KiB */
    bool shared;                 /* workers are hyperthreads that share their cores */
    bool has_dear_stores; /* a line of the L2 cache takes far longer to change than to read */
} gs_caches;

/* A worker's share when this many run. Sizes that the system does not tell are guessed low. */
gs_caches gs_caches_for(uint32_t workers);

/* Five eighths, in whole KiB. The rest of the L2 cache is for the primes and keys that stream
 * through it. */
static inline uint32_t gs_section_bytes(gs_caches caches)
{
    return caches.l2_bytes / 8192 * 5 * 1024;
}
