#include "cpu/popcount.h"

uint64_t gs_count_clear_bits(const uint64_t *words, uint64_t from, uint64_t to)
{
    uint64_t count = 0;
    for (; from < to; from++)
        count += ~words[from / 64] >> from % 64 & 1;
    return count;
}
