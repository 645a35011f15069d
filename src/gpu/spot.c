#include "gpu/spot.h"

#include <inttypes.h>

#include "core/clock.h"

static const double SECONDS_BETWEEN = 0.2; /* in each lane */

enum {
    MOST_TESTED = 1 << 16 /* members, where the CPU has to test them one by one */
};

/* The clock's low bits are all the chance that is needed. */
static uint64_t scrambled(uint64_t *state, uint64_t limit)
{
    *state = *state * 6364136223846793005 + 1442695040888963407; /* Knuth's MMIX */
    return (*state >> 32) % limit;
}

gpusieve_status gs_spot_choose(gs_spot *spot, const gs_gpu_task *task, gs_error *error)
{
    const gs_job *job = task->job;
    const gs_tiles *tiles = &task->tiles;
    gs_lane *lane = task->lane;
    double now = gs_now();
    *spot = (gs_spot){0};
    if (!job->recheck || job->settings->spot_checks == GPUSIEVE_SPOT_CHECKS_NEVER ||
        (job->settings->spot_checks == GPUSIEVE_SPOT_CHECKS_OFTEN &&
         now < lane->last_spot_check + SECONDS_BETWEEN))
        return GPUSIEVE_OK;
    lane->last_spot_check = now;

    uint64_t state = (uint64_t)(now * 1e9);
    spot->class_index = (uint32_t)scrambled(&state, task->dealt->class_count);
    spot->row = (uint32_t)scrambled(&state, tiles->rows);
    gs_progression members = gs_span_members(
        tiles->span, job->wheel->classes[task->dealt->first_class + spot->class_index]);
    uint64_t tile_start = (uint64_t)spot->row * tiles->bits;
    uint64_t from = gs_max(tile_start, gs_members_below(members, task->dealt->window.range.lo));
    uint64_t to = gs_min(tile_start + tiles->bits, members.length);
    if (from >= to)
        return GPUSIEVE_OK;
    if (gs_query_root(job->query, task->dealt->piece.hi) > GS_RECHECK_SIEVE_LIMIT &&
        to - from > MOST_TESTED) {
        from += scrambled(&state, to - from - MOST_TESTED + 1);
        to = from + MOST_TESTED;
    }
    spot->members = (gs_progression){members.first + from * members.step, members.step, to - from};
    spot->skipped = (uint32_t)(from - tile_start);
    if (!gs_buffer_reserve(&lane->spot_tile, job->plan.tile_bytes))
        return GS_OUT_OF_MEMORY(error, "spot checks");
    return gs_device_reserve(&lane->device_spot_tile, job->plan.tile_bytes, error);
}

void gs_spot_aim(const gs_spot *spot, gs_gpu_task *task, uint32_t first_class)
{
    gs_tiles *tiles = &task->tiles;
    tiles->copied_class = spot->class_index - first_class;
    tiles->copied_row = spot->row;
    tiles->copy = spot->members.length > 0 ? task->lane->device_spot_tile.data : NULL;
}

gpusieve_status gs_spot_expect(gs_spot *spot, const gs_gpu_task *task, gs_error *error)
{
    if (spot->members.length == 0)
        return GPUSIEVE_OK;
    return task->job->recheck(task->job, task->worker, spot->members, &spot->expected, error);
}

gpusieve_status gs_spot_compare(const gs_spot *spot, const gs_gpu_task *task, gs_error *error)
{
    gs_lane *lane = task->lane;
    gs_progression members = spot->members;
    if (members.length == 0)
        return GPUSIEVE_OK;
    const uint32_t *words = lane->spot_tile.data;
    GS_TRY(gs_lane_copy(lane, lane->spot_tile.data, lane->device_spot_tile.data,
                        task->tiles.words * sizeof *words, error));

    uint64_t count = 0, indexes = 0;
    for (uint32_t word = 0; word < task->tiles.words; word++)
        for (uint32_t clear = ~words[word]; clear != 0; clear &= clear - 1) {
            uint32_t index = gs_member_at(word, (uint32_t)__builtin_ctz(clear)) - spot->skipped;
            count += index < members.length;
            indexes += index < members.length ? index : 0;
        }
    lane->spot_checks++;
    if (count == spot->expected.count &&
        count * members.first + indexes * members.step == spot->expected.low)
        return GPUSIEVE_OK;
    return GS_FAIL(error, GPUSIEVE_ERR_MISMATCH,
                   "a spot check FAILED: the GPU and the CPU differ on the %" PRIu64
                   " numbers from %" PRIu64 " in steps of %" PRIu64
                   ", of which they select %" PRIu64 " and %" PRIu64,
                   members.length, members.first, members.step, count, spot->expected.count);
}
