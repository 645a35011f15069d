#include "query/query.h"

#include <string.h>

gpusieve_status gs_result_zeros(gs_result *result, size_t size, gs_error *error)
{
    if (!gs_buffer_reserve(&result->memory, size))
        return GS_OUT_OF_MEMORY(error, "results");
    memset(result->memory.data, 0, size);
    result->size = size;
    return GPUSIEVE_OK;
}

gpusieve_status gs_load_result(const gs_query *query, gs_piece piece, gs_reader saved, size_t size,
                               gs_error *error)
{
    if (saved.size != size)
        return GS_DAMAGED(error);
    return query->reducer->merge(
        query, &(gs_result){.piece = piece, .size = size, .elsewhere = saved.bytes}, error);
}
