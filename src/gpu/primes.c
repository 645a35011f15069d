#include "gpu/primes.h"

#include <string.h>

gpusieve_status gs_device_primes_reserve(gs_device_primes *table, uint32_t limit,
                                         uint32_t key_tables, gs_error *error)
{
    size_t bytes = (gs_prime_count_bound((uint32_t)gs_max(limit, GS_SIEVE_FLOOR)) + GS_WARP) *
                   sizeof(uint32_t);
    if (bytes > table->primes.capacity ||
        table->primes.capacity * key_tables > table->keys.capacity)
        gs_device_primes_free(table);
    GS_TRY(gs_device_reserve(&table->primes, bytes, error));
    const size_t words = gs_min(table->primes.capacity / sizeof(uint32_t), GS_PACKED_PRIMES);
    GS_TRY(gs_device_reserve(&table->packed_memory,
                             (words + words / GS_PACKED_GROUP) * sizeof(uint32_t), error));
    table->packed.words = table->packed_memory.data;
    table->packed.firsts = table->packed.words + words;
    return gs_device_reserve(&table->keys, table->primes.capacity * key_tables, error);
}

void gs_device_primes_use_step(gs_device_primes *table, uint64_t step, const gs_pattern_set *set,
                               uint32_t extra_limbs)
{
    const uint32_t tables = set ? set->multiplier_count : 1,
                   *multipliers = set ? set->multipliers : &(uint32_t){1};
    if (step != table->step || extra_limbs != table->extra_limbs || tables != table->tables ||
        memcmp(multipliers, table->multipliers, tables * sizeof *multipliers) != 0)
        table->keyed = table->packed.count = 0;
    table->step = step;
    table->extra_limbs = extra_limbs;
    table->tables = tables;
    memcpy(table->multipliers, multipliers, tables * sizeof *multipliers);
}

gpusieve_status gs_device_primes_extend(gs_device_primes *table, gs_primes primes, size_t count,
                                        gs_gpu_worker *worker, cudaStream_t stream, gs_error *error)
{
    uint32_t *device_primes = table->primes.data, *keys = table->keys.data;
    if (table->copied < primes.count) {
        GS_TRY(gs_gpu_worker_copy(worker, device_primes + table->copied,
                                  primes.values + table->copied,
                                  (primes.count - table->copied) * sizeof(uint32_t), error));
        table->copied = primes.count;
    }
    uint32_t constant = (uint32_t)gs_min(primes.count, GS_CONSTANT_PRIMES);
    if (table->constant < constant) {
        GS_CUDA(gs_set_constant_primes(device_primes, constant, stream), "copying", error);
        table->constant = constant;
    }
    for (uint32_t i = 0; i < table->tables && table->keyed < count; i++)
        GS_CUDA(gs_launch_keys(device_primes + table->keyed,
                               keys + i * gs_key_stride(table) + table->keyed,
                               (uint32_t)(count - table->keyed),
                               table->step * table->multipliers[i], table->extra_limbs, stream),
                "preparing the base primes", error);
    table->keyed = gs_max(table->keyed, count);
    return GPUSIEVE_OK;
}

gpusieve_status gs_device_primes_pack(gs_device_primes *table, size_t count, cudaStream_t stream,
                                      gs_error *error)
{
    gs_packed_primes more = table->packed;
    more.count = (uint32_t)gs_max(more.count, gs_min(count, GS_PACKED_PRIMES) / GS_PACKED_GROUP *
                                                  GS_PACKED_GROUP);
    GS_CUDA(gs_launch_packing(table->primes.data, more, table->packed.count, (uint32_t)table->step,
                              stream),
            "preparing the base primes", error);
    table->packed = more;
    return GPUSIEVE_OK;
}

void gs_device_primes_free(gs_device_primes *table)
{
    gs_device_free(&table->packed_memory);
    gs_device_free(&table->primes);
    gs_device_free(&table->keys);
    *table = (gs_device_primes){0};
}

gpusieve_status gs_device_large_reserve(gs_device_large_primes *large, uint64_t limit,
                                        gs_error *error)
{
    size_t count = gs_large_count_bound(limit);
    if (count * sizeof(uint64_t) > large->keys.capacity)
        gs_device_large_free(large);
    GS_TRY(gs_device_reserve(&large->lows, count * sizeof(uint32_t), error));
    GS_TRY(gs_device_reserve(&large->keys, count * sizeof(uint64_t), error));
    large->table.lows = large->lows.data;
    large->table.keys = large->keys.data;
    return GPUSIEVE_OK;
}

void gs_device_large_free(gs_device_large_primes *large)
{
    gs_device_free(&large->lows);
    gs_device_free(&large->keys);
    *large = (gs_device_large_primes){0};
}
