#include "api/sorted.h"

#include "core/buffer.h"
#include "core/radix.h"

gpusieve_status gs_sort(const uint64_t *values, size_t length, gs_entry **entries, gs_error *error)
{
    gs_buffer sorted = {0}, spare = {0};
    if (length > SIZE_MAX / sizeof(gs_entry) ||
        !gs_buffer_reserve_table(&sorted, length * sizeof(gs_entry)))
        return GS_OUT_OF_MEMORY(error, "the list");
    uint64_t varying = 0;
    bool ascends = true;
    for (size_t i = 0; i < length; i++) {
        ((gs_entry *)sorted.data)[i] = (gs_entry){values[i], i};
        varying |= values[i] ^ values[0];
        ascends &= i == 0 || values[i - 1] <= values[i];
    }
    if (!ascends && !gs_buffer_reserve_table(&spare, length * sizeof(gs_entry))) {
        gs_buffer_free(&sorted);
        return GS_OUT_OF_MEMORY(error, "sorting the list");
    }
    for (int shift = 0; !ascends && shift < 64 && varying >> shift; shift += GS_RADIX_BITS) {
        gs_buffer from = sorted;
        gs_sort_by_digit(from.data, length, sizeof(gs_entry) / sizeof *values, 0, shift,
                         spare.data);
        sorted = spare, spare = from;
    }
    gs_buffer_free(&spare);
    *entries = sorted.data;
    return GPUSIEVE_OK;
}
