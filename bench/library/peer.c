/* peer.c: the jobs in libprimesieve 12, loaded at run time so that the build does not need it. */
#include <dlfcn.h>

#include "bench/library/work.h"

/* Its inline primesieve_next_prime() puts this layout in every client, so the soname fixes it. */
typedef struct {
    size_t i, size;
    uint64_t start, stop_hint;
    uint64_t *primes;
    void *memory;
    int is_error;
} peer_iterator;

enum {
    UINT64_PRIMES = 13
};

static void *(*generate_primes)(uint64_t start, uint64_t stop, size_t *size, int type);
static void (*init)(peer_iterator *iterator);
static void (*jump_to)(peer_iterator *iterator, uint64_t start, uint64_t stop_hint);
static void (*generate_next_primes)(peer_iterator *iterator);

static uint64_t *array(uint64_t start, uint64_t stop, size_t *count)
{
    return generate_primes(start, stop, count, UINT64_PRIMES);
}

static inline uint64_t next_prime(peer_iterator *iterator)
{
    if (__builtin_expect(++iterator->i >= iterator->size, 0))
        generate_next_primes(iterator);
    return iterator->primes[iterator->i];
}

static uint64_t iterated_sum(uint64_t start, uint64_t stop)
{
    peer_iterator iterator;
    init(&iterator);
    jump_to(&iterator, start, stop);
    uint64_t sum = 0;
    for (uint64_t prime; (prime = next_prime(&iterator)) <= stop;)
        sum += prime;
    return sum;
}

static void *loaded(void *handle)
{
    if (!handle)
        give_up(dlerror());
    return handle;
}

library peer_library(const char *path)
{
    void *handle = loaded(dlopen(path, RTLD_NOW));
    generate_primes = loaded(dlsym(handle, "primesieve_generate_primes"));
    init = loaded(dlsym(handle, "primesieve_init"));
    jump_to = loaded(dlsym(handle, "primesieve_jump_to"));
    generate_next_primes = loaded(dlsym(handle, "primesieve_generate_next_primes"));
    return (library){loaded(dlsym(handle, "primesieve_count_primes")), array, iterated_sum};
}
