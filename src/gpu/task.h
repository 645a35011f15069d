/* task.h: a task on the device, and the code that the device has for each question. */
#pragma once

#include "engine/engine.h"
#include "gpu/plan.h"
#include "gpu/worker.h"
#include "kernels/kernels.h"

/* A window on the device, and where each of its segments' primes rank. All zeros is none. */
typedef struct {
    gs_device_planes planes;
    uint32_t segments;
    gs_device_buffer plane_memory;
    gs_device_buffer device_ranks; /* a uint32_t a segment: the primes before it */
    gs_buffer ranks;               /* the same on the host, and then the total */
} gs_device_window;

typedef struct {
    const gs_run *run;
    const gs_gpu_plan *plan;
    const gs_task *dealt;
    gs_result *result;
    uint32_t worker_number, multiprocessors;
    gs_gpu_worker *worker;
    gs_device_window *window; /* FILL and READ */
    gs_device_buffer *pinned; /* the result's own */
    gs_tiles tiles;           /* TILES and FILL */
    gs_launch launch;
    gs_class_place place; /* TILES: of its first class */
    gs_places survivors;  /* if the plan has a queue */
} gs_gpu_task;

/* Queue the sieving of task->tiles, which are the task's classes from `first_class` on, without
 * waiting: the other workers are held up meanwhile. */
typedef cudaError_t gs_tiles_launcher(gs_gpu_task *task, uint32_t first_class);

/* A question has either the two launchers, which add to the result in the worker's scratch, or
 * `read`. */
typedef struct {
    gs_tiles_launcher *launch;
    cudaError_t (*launch_on_queue)(const gs_gpu_task *task, const gs_queued_tuplets *tuplets,
                                   gs_places queue, gs_launch launch);
    gpusieve_status (*read)(gs_gpu_task *task, gs_error *error); /* does a READ task */
    bool needs_ranks;                                            /* in its windows */
    bool lists_for_host; /* the question's portable code gets the primes, 8 bytes each */
} gs_gpu_question;

/* For any question. */
gs_gpu_question gs_gpu_question_of(const gs_query *query);

/* A piece starts and ends with a segment, or with its window. */
gpusieve_status gs_gpu_read_list(gs_gpu_task *task, gs_error *error);
gpusieve_status gs_gpu_read_for_host(gs_gpu_task *task, gs_error *error);
gpusieve_status gs_gpu_read_gaps(gs_gpu_task *task, gs_error *error);
gpusieve_status gs_gpu_walk(gs_gpu_task *task, gs_error *error);

/* Check the memory of a list that stays on the device, and put a head's primes there. */
gpusieve_status gs_gpu_check_buffer(const gpusieve_job *job, uint32_t device, gs_error *error);
gpusieve_status gs_gpu_upload_head(gs_gpu_task *task, gs_error *error);
