/* gap_walk.c: a READ task for a walk. The holes stay on the device; the host gets the suspects. */
#include "gpu/window.h"
#include "query/suspects.h"

enum {
    /* A share of fully sieved planes is so short that neighbouring threads share cache lines. */
    FEWEST_STRIDES = 4,
    MOST_STRIDES = 24,
    SHARE_WORDS = 8,
    HOLES_PER_THREAD = 12, /* with fewer, most lanes would wait for the unlucky ones */
    FEWEST_THREADS = 128,  /* on a multiprocessor, unless there are fewer holes */
    LEAST_ROOM = 256
};

/* In the worker's scratch. The suspects follow, and then the holes. */
typedef struct {
    uint32_t suspects, holes, taken_holes, padding;
} counts;

static gs_device_walk walk_for(const gs_gpu_task *task, bool has_composites)
{
    const gs_run *run = task->run;
    const gs_range piece = task->dealt->piece;
    const gs_u128 base = task->dealt->window.base;
    gs_device_walk device = {gs_gap_walk_of(run->query, run->wheel, base, piece.hi),
                             .from = (uint64_t)(piece.lo - base)};
    device.walk.words = task->window->planes.words;
    device.walk.plane_words = task->window->planes.plane_words;

    const uint64_t width = device.walk.last - device.from + 1,
                   multiprocessors = task->multiprocessors;
    const uint64_t at_once = GS_TESTERS_PER_MULTIPROCESSOR * multiprocessors;
    const uint32_t least = device.walk.least;
    device.share = has_composites
                       ? gs_max(gs_divide_up(width, at_once), (uint64_t)FEWEST_STRIDES * least)
                       : gs_clamp((gs_u128)SHARE_WORDS * GS_WORD_BITS * device.walk.step,
                                  FEWEST_STRIDES * least, MOST_STRIDES * least);
    device.share = gs_max(device.share, width / INT32_MAX + 1);
    device.shares = (uint32_t)gs_divide_up(width, device.share);
    uint64_t holes =
        1 + (uint64_t)((double)width * gs_walk_work_of(run->query, run->plan.wheel, 0).holes);
    device.hole_breakers =
        gs_clamp(holes / HOLES_PER_THREAD,
                 (uint32_t)gs_min(holes, FEWEST_THREADS * multiprocessors), (uint32_t)at_once);
    return device;
}

static gpusieve_status walk_with(gs_gpu_task *task, gs_device_walk *device, counts room,
                                 counts *found, gs_error *error)
{
    gs_gpu_worker *worker = task->worker;
    GS_TRY(gs_device_reserve(&worker->scratch,
                             sizeof room + sizeof(uint64_t) * ((size_t)room.suspects + room.holes),
                             error));
    counts *counters = worker->scratch.data;
    uint64_t *places = (uint64_t *)(counters + 1);
    device->suspects = (gs_places){places, &counters->suspects, room.suspects};
    device->holes =
        (gs_places){room.holes ? places + room.suspects : NULL, &counters->holes, room.holes};
    device->taken_holes = &counters->taken_holes;
    GS_CUDA(cudaMemsetAsync(counters, 0, sizeof *counters, worker->stream), "clearing", error);
    GS_TRY(gs_gpu_worker_begin(worker, worker->stream, error));
    GS_CUDA(gs_launch_walk(device, worker->stream), "searching for gaps", error);
    GS_TRY(gs_gpu_worker_end(worker, worker->stream, error));
    GS_TRY(gs_gpu_worker_wait(worker, error));
    return gs_gpu_worker_copy(worker, found, counters, sizeof *found, error);
}

gpusieve_status gs_gpu_walk(gs_gpu_task *task, gs_error *error)
{
    const gs_run *run = task->run;
    bool has_composites =
        gs_leaves_composites(&run->plan, run->query, task->dealt->window.range.hi);
    gs_device_walk device = walk_for(task, has_composites);

    /* A list that overflows tells how long it has to be. */
    counts found = {0}, room = {.suspects = LEAST_ROOM};
    uint32_t planned = (uint32_t)(task->plan->piece_bytes / sizeof(uint64_t));
    if (has_composites)
        room.suspects += planned;
    else
        room = (counts){.suspects = LEAST_ROOM + planned / 8,
                        .holes = LEAST_ROOM + planned - planned / 8};
    for (;;) {
        GS_TRY(walk_with(task, &device, room, &found, error));
        if (found.suspects <= room.suspects && found.holes <= room.holes)
            break;
        room = (counts){.suspects = (uint32_t)gs_max(found.suspects, room.suspects),
                        .holes = (uint32_t)gs_max(found.holes, room.holes)};
    }

    gs_buffer *suspects = &task->worker->spare;
    size_t bytes = found.suspects * sizeof(uint64_t);
    if (!gs_buffer_reserve(suspects, bytes + 1))
        return GS_OUT_OF_MEMORY(error, "a gap search");
    GS_TRY(gs_gpu_worker_copy(task->worker, suspects->data, device.suspects.places, bytes, error));
    return gs_examine_suspects(run->query, device.walk.base, suspects->data, found.suspects,
                               task->result, error);
}
