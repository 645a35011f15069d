/*
 * worker.h: one worker's way to the device.
 *
 * All workers queue their sieving on one stream, so that it runs back to back and can be timed.
 * Copies, and the short kernels that read a window, go through each worker's own stream, beside
 * the sieve and ahead of it.
 */
#pragma once

#include "core/buffer.h"
#include "gpu/cuda.h"

/* All zeros is a worker that is not open. */
typedef struct {
    cudaStream_t stream;
    cudaEvent_t began, ended; /* around this worker's kernels */
    gs_device_buffer scratch; /* the question's */
    gs_buffer chunk_starts;   /* for filling buckets, on the host and on the device */
    gs_device_buffer device_chunk_starts;
    gs_buffer spot_tile; /* for spot checks, likewise */
    gs_device_buffer device_spot_tile;
    gs_buffer classes; /* of a task, where the wheel does not list them; likewise */
    gs_device_buffer device_classes;
    gs_buffer spare;        /* a walk's suspects, or room to sort gaps */
    double last_spot_check; /* its time, or that of the worker's opening */
    uint64_t spot_checks;
    double kernel_seconds, transfer_seconds;
} gs_gpu_worker;

gpusieve_status gs_gpu_worker_open(gs_gpu_worker *worker, gs_error *error);

/* Also for a worker that is partly open. */
void gs_gpu_worker_close(gs_gpu_worker *worker);

/* Copy between host and device, either way, and wait for it. */
gpusieve_status gs_gpu_worker_copy(gs_gpu_worker *worker, void *to, const void *from, size_t bytes,
                                   gs_error *error);

/* Record worker->began and worker->ended, around the kernels that are to be timed. */
gpusieve_status gs_gpu_worker_begin(gs_gpu_worker *worker, cudaStream_t stream, gs_error *error);
gpusieve_status gs_gpu_worker_end(gs_gpu_worker *worker, cudaStream_t stream, gs_error *error);

/* worker->ended has passed: add the time since worker->began to kernel_seconds. */
gpusieve_status gs_gpu_worker_tally(gs_gpu_worker *worker, gs_error *error);

/* Sleep until worker->ended, and tally. */
gpusieve_status gs_gpu_worker_wait(gs_gpu_worker *worker, gs_error *error);
