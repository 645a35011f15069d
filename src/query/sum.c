#include "query/sum.h"

#include "cpu/popcount.h"

static gpusieve_status begin(const gs_query *query, gs_result *result, gs_error *error)
{
    (void)query;
    return gs_result_zeros(result, sizeof(gs_partial_sum), error);
}

static void add_tile(const gs_query *query, const gs_tile *tile, gs_result *result)
{
    (void)query;
    gs_partial_sum *partial = result->memory.data;
    uint64_t count = gs_count_clear_bits(tile->struck, 0, tile->members.length);
    __uint128_t sum =
        (__uint128_t)count * tile->members.first +
        (__uint128_t)gs_sum_clear_bits(tile->struck, tile->members.length) * tile->members.step;
    partial->count += count;
    for (size_t limb = 0; limb < 4; limb++)
        partial->limbs[limb] += (uint32_t)(sum >> 32 * limb);
}

static gpusieve_status merge(const gs_query *query, const gs_result *result, gs_error *error)
{
    (void)error;
    const gs_partial_sum *partial = gs_result_bytes(result);
    gpusieve_sum *answer = query->answer;
    __uint128_t sum = (__uint128_t)answer->high << 64 | answer->low;
    for (size_t limb = 0; limb < 4; limb++)
        sum += (__uint128_t)partial->limbs[limb] << 32 * limb;
    *answer = (gpusieve_sum){(uint64_t)sum, (uint64_t)(sum >> 64), answer->count + partial->count};
    return GPUSIEVE_OK;
}

static gpusieve_status save(const gs_query *query, gs_writer *saved, gs_error *error)
{
    const gpusieve_sum *sum = query->answer;
    gs_partial_sum partial = {{sum->low, 0, sum->high, 0}, sum->count};
    return gs_write(saved, &partial, sizeof partial, error);
}

static gpusieve_status load(const gs_query *query, gs_piece piece, gs_reader saved, gs_error *error)
{
    return gs_load_result(query, piece, saved, sizeof(gs_partial_sum), error);
}

const gs_reducer gs_sum_reducer = {.begin = begin,
                                   .add_tile = add_tile,
                                   .merge = merge,
                                   .save = save,
                                   .load = load,
                                   .kind = GS_ASK_SUM};
