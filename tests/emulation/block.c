/*
 * block.c: a warp runs lane by lane from one shuffle to the next, and on to the next barrier before
 * another warp gets a turn. The warps take their turns in a new order at each barrier, so code that
 * lacks one reads stale data.
 *
 * Fibers switch with the compiler's own setjmp, which unlike swapcontext needs no system call. The
 * sanitizers cannot follow that, so this file is built without them.
 */
#include "tests/emulation/block.h"

#include <cuda_runtime_api.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

enum {
    WARP = 32,
    MAX_THREADS = 1024,
    STACK_BYTES = 64 << 10,
    SHARED_BYTES = 256 << 10,
    GUARD_BYTES = 4096,
    RUBBISH = 0x5a
};

typedef enum {
    AT_EXCHANGE,
    AT_BARRIER,
    RETURNED
} halt;

typedef struct {
    void *resume[5];
    bool made;
    char stack[STACK_BYTES];
} fiber;

dim3 threadIdx, blockIdx, blockDim, gridDim;
_Alignas(128) uint32_t tile_words[SHARED_BYTES / 4];

static pthread_mutex_t device = PTHREAD_MUTEX_INITIALIZER;
static fiber fibers[MAX_THREADS];
static void *scheduler[5];
static halt last_halt;
static void (*running_kernel)(void *argument);
static void *running_argument;
static uint64_t offered[WARP], exchanged[WARP];

static void require(bool condition, const char *complaint)
{
    if (condition)
        return;
    (void)fprintf(stderr, "emulated GPU: %s\n", complaint);
    abort();
}

__attribute__((noinline)) static void jump(void **to)
{
    __builtin_longjmp(to, 1);
}

__attribute__((noinline)) static void halt_at(halt reason)
{
    last_halt = reason;
    if (__builtin_setjmp(fibers[threadIdx.x].resume) == 0)
        jump(scheduler);
}

static void fiber_main(void)
{
    for (;;) {
        running_kernel(running_argument);
        halt_at(RETURNED);
    }
}

__attribute__((noinline)) static void make_and_enter(fiber *fresh)
{
    static ucontext_t context;
    fresh->made = true;
    require(getcontext(&context) == 0, "getcontext failed");
    context.uc_stack = (stack_t){.ss_sp = fresh->stack, .ss_size = STACK_BYTES};
    makecontext(&context, fiber_main, 0);
    require(setcontext(&context) == 0, "setcontext failed");
}

__attribute__((noinline)) static void run_thread(void)
{
    if (__builtin_setjmp(scheduler) != 0)
        return;
    if (fibers[threadIdx.x].made)
        jump(fibers[threadIdx.x].resume);
    make_and_enter(&fibers[threadIdx.x]);
}

static halt run_warp(uint32_t warp)
{
    halt reason = AT_EXCHANGE;
    while (reason == AT_EXCHANGE) {
        for (uint32_t lane = 0; lane < WARP; lane++) {
            threadIdx.x = warp * WARP + lane;
            run_thread();
            require(lane == 0 || last_halt == reason, "a warp's lanes wait at different places");
            reason = last_halt;
        }
        memcpy(exchanged, offered, sizeof exchanged);
    }
    return reason;
}

static void run_block(size_t shared_bytes)
{
    static uint32_t turn;
    uint32_t warps = blockDim.x / WARP;
    halt reason = AT_BARRIER;
    while (reason == AT_BARRIER) {
        turn = turn * 1664525 + 1013904223;
        for (uint32_t i = 0; i < warps; i++) {
            halt reached = run_warp(((turn >> 16) + i) % warps);
            require(i == 0 || reached == reason, "a barrier is not reached by every thread");
            reason = reached;
        }
        if (emulated.dead_word < shared_bytes / sizeof *tile_words)
            tile_words[emulated.dead_word] &= ~emulated.dead_bits;
    }
}

void emulated_grid(dim3 blocks, uint32_t threads, size_t shared_bytes,
                   void (*kernel)(void *argument), void *argument)
{
    pthread_mutex_lock(&device);
    running_kernel = kernel;
    running_argument = argument;
    gridDim = blocks;
    blockDim.x = threads;
    unsigned char *shared = (unsigned char *)tile_words;
    memset(shared + shared_bytes, RUBBISH, GUARD_BYTES);
    for (blockIdx.y = 0; blockIdx.y < blocks.y; blockIdx.y++)
        for (blockIdx.x = 0; blockIdx.x < blocks.x; blockIdx.x++) {
            memset(shared, RUBBISH, shared_bytes);
            run_block(shared_bytes);
        }
    for (size_t i = 0; i < GUARD_BYTES; i++)
        require(shared[shared_bytes + i] == RUBBISH, "shared memory was written past its end");
    pthread_mutex_unlock(&device);
}

void emulated_sync_threads(void)
{
    halt_at(AT_BARRIER);
}

const uint64_t *emulated_exchange(uint64_t value)
{
    offered[threadIdx.x % WARP] = value;
    halt_at(AT_EXCHANGE);
    return exchanged;
}
