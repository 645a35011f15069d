#include "gpu/budget.h"

#include "core/primes.h"
#include "gpu/engine.h"
#include "kernels/layout.h"

/* What is too small to count, and the least that is worth sharing out. */
static const double ODDMENTS_BYTES = 4e6, LEAST_SPARE_BYTES = 32e6;

uint64_t gs_gpu_table_bytes(uint64_t limit)
{
    const uint64_t count = gs_prime_count_bound(gs_clamp(limit, GS_SIEVE_FLOOR, UINT32_MAX));
    return 2 * sizeof(uint32_t) * count + (sizeof(uint32_t) + 1) * gs_min(count, GS_PACKED_PRIMES) +
           (sizeof(uint32_t) + sizeof(uint64_t)) * gs_large_count_bound(limit);
}

gs_gpu_budget gs_gpu_budget_of(const gs_query *query, const gs_gpu_plan *plan, bool is_ordered,
                               uint64_t memory_bytes)
{
    double bins = gs_bins_in(query) * fmin((double)query->widest_piece / gs_width(query->range), 1);
    double fixed =
        (double)gs_gpu_table_bytes(gs_max(plan->prime_limit, plan->large_limit)) + ODDMENTS_BYTES +
        sizeof(uint64_t) * ((query->selector.partners ? 0 : plan->common.wheel.class_count) +
                            GS_GPU_WORKERS * (query->classes + 1.0) * (bins + 1));
    if (plan->keyed_set)
        fixed += (plan->keyed_set->multiplier_count - 1.0) *
                 (double)gs_gpu_table_bytes(plan->prime_limit) / 2;
    if (plan->prime_limit > GS_GPU_HOST_PRIME_LIMIT)
        fixed += GS_PLANE_TURN_BYTES * 8 / 30 * fmin(plan->prime_limit, GS_GPU_FINDING_WINDOW);
    double spare = fmax((double)memory_bytes - fixed, LEAST_SPARE_BYTES);
    return (gs_gpu_budget){fixed, is_ordered ? (spare - 3 * GS_LISTED_PIECE_BYTES) / 2 : spare};
}
