#include "cpu/popcount.h"

#include "cpu/targets.h"

static inline __attribute__((always_inline)) uint64_t count_set_bits(const uint64_t *words,
                                                                     uint64_t from, uint64_t to)
{
    uint64_t first = from / 64, last = (to - 1) / 64, count = 0;
#pragma GCC unroll 8
    for (uint64_t i = first; i <= last; i++)
        count += (uint64_t)__builtin_popcountll(words[i]);
    count -= (uint64_t)__builtin_popcountll(words[first] & ~(UINT64_MAX << from % 64));
    return count - (uint64_t)__builtin_popcountll(words[last] >> (to - 1) % 64 >> 1);
}

#if GS_X86
__attribute__((target("popcnt"))) static uint64_t count_with_popcnt(const uint64_t *words,
                                                                    uint64_t from, uint64_t to)
{
    return count_set_bits(words, from, to);
}
#endif

uint64_t gs_count_clear_bits(const uint64_t *words, uint64_t from, uint64_t to)
{
    if (from >= to)
        return 0;
#if GS_X86
    if (__builtin_cpu_supports("popcnt"))
        return to - from - count_with_popcnt(words, from, to);
#endif
    return to - from - count_set_bits(words, from, to);
}

uint64_t gs_sum_clear_bits(const uint64_t *words, uint64_t bits)
{
    uint64_t sum = 0;
    for (uint64_t from = 0; from < bits; from += 64)
        for (uint64_t clear = ~words[from / 64]; clear != 0; clear &= clear - 1) {
            uint64_t bit = from + (uint64_t)__builtin_ctzll(clear);
            sum += bit < bits ? bit : 0;
        }
    return sum;
}
