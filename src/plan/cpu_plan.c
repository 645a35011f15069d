#include "plan/plan.h"

gs_plan gs_plan_cpu(const gs_query *query, const gs_settings *settings)
{
    return (gs_plan){
        .wheel = settings->wheel ? settings->wheel : 30,
        .piece_size = gs_min(settings->piece_size ? settings->piece_size : UINT64_MAX, 1 << 27),
        .task_classes = 8,
        .workers = settings->threads,
        .tile_bytes = 1 << 18,
        .seconds = 3e-11 * (double)(query->stop - query->start) / settings->threads,
    };
}
