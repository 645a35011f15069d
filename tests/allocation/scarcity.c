#include "scarcity.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stddef.h>

static atomic_long to_grant, held;
static atomic_bool in_shortage, shortage_lasts;

void begin_shortage(long granted, bool lasting)
{
    to_grant = granted;
    shortage_lasts = lasting;
    in_shortage = true;
}

bool end_shortage(void)
{
    in_shortage = false;
    return to_grant < 0;
}

long blocks_held(void)
{
    return held;
}

static bool refused(void)
{
    if (!in_shortage)
        return false;
    long left = to_grant--;
    return left == 0 || (left < 0 && shortage_lasts);
}

static void *counted(void *block)
{
    held += block != NULL;
    return block;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
#define WRAP(type, name, parameters)                                                               \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters

WRAP(void *, malloc, (size_t size))
{
    return refused() ? NULL : counted(__real_malloc(size));
}

WRAP(void *, calloc, (size_t count, size_t size))
{
    return refused() ? NULL : counted(__real_calloc(count, size));
}

WRAP(void *, realloc, (void *block, size_t size))
{
    if (refused())
        return NULL;
    return block ? __real_realloc(block, size) : counted(__real_realloc(NULL, size));
}

WRAP(void *, aligned_alloc, (size_t alignment, size_t size))
{
    return refused() ? NULL : counted(__real_aligned_alloc(alignment, size));
}

WRAP(int, posix_memalign, (void **block, size_t alignment, size_t size))
{
    int failure = refused() ? ENOMEM : __real_posix_memalign(block, alignment, size);
    held += !failure;
    return failure;
}

WRAP(void, free, (void *block))
{
    held -= block != NULL;
    __real_free(block);
}

WRAP(int, pthread_create,
     (pthread_t * thread, const pthread_attr_t *attributes, void *(*run)(void *), void *argument))
{
    return refused() ? EAGAIN : __real_pthread_create(thread, attributes, run, argument);
}
/* NOLINTEND(bugprone-reserved-identifier) */
