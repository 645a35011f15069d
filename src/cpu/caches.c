#include "cpu/caches.h"

#include <unistd.h>

#include "core/simd.h"
#include "core/threads.h"

#if GS_X86
#include <cpuid.h>
#endif

static bool has_hyperthreads(void)
{
#if GS_X86
    const unsigned topology_leaf = 0xB;
    unsigned eax = 0, threads = 0, ecx = 0, edx = 0;
    return __get_cpuid_count(topology_leaf, 0, &eax, &threads, &ecx, &edx) &&
           (threads & 0xFFFF) > 1;
#else
    return false;
#endif
}

static bool is_intel(void)
{
#if GS_X86
    return __builtin_cpu_is("intel");
#else
    return false;
#endif
}

gs_caches gs_caches_for(uint32_t workers)
{
    long l1 = 0, l2 = 0;
#ifdef _SC_LEVEL1_DCACHE_SIZE
    l1 = sysconf(_SC_LEVEL1_DCACHE_SIZE);
    l2 = sysconf(_SC_LEVEL2_CACHE_SIZE);
#endif
    if (l1 < 16 << 10 || l1 > 256 << 10)
        l1 = 32 << 10;
    if (l2 < 4 * l1 || l2 > 4 << 20)
        l2 = 16 * l1;

    /* Schedulers double up on a core only when every core is busy. */
    bool shared = workers > 1 && workers > gs_allowed_cores() / 2 && has_hyperthreads();
    long sharers = shared ? 2 : 1;
    return (gs_caches){(uint32_t)(l1 / sharers / 1024 * 1024),
                       (uint32_t)(l2 / sharers / 1024 * 1024), shared, is_intel()};
}
