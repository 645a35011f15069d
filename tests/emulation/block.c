/*
 * block.c: a warp runs lane by lane from one shuffle to the next, and mostly on to the next barrier
 * before another warp gets a turn. The warps take their turns in a new order at each barrier, so
 * code that lacks one reads stale data. Now and then the turns are short, so that several warps
 * share the work that they draw from a counter.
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
    RUBBISH = 0x5a,
    SHORT_TURN = 7 /* shuffles */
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

static halt run_warp(uint32_t warp, uint64_t most_exchanges)
{
    static uint64_t unread[MAX_THREADS / WARP][WARP]; /* the last exchange of each warp's turn */
    memcpy(exchanged, unread[warp], sizeof exchanged);
    halt reason = AT_EXCHANGE;
    for (; reason == AT_EXCHANGE && most_exchanges > 0; most_exchanges--) {
        for (uint32_t lane = 0; lane < WARP; lane++) {
            threadIdx.x = warp * WARP + lane;
            run_thread();
            require(lane == 0 || last_halt == reason, "a warp's lanes wait at different places");
            reason = last_halt;
        }
        memcpy(exchanged, offered, sizeof exchanged);
    }
    memcpy(unread[warp], exchanged, sizeof exchanged);
    return reason;
}

static halt run_warps(uint32_t first, uint64_t most_exchanges)
{
    const uint32_t warps = blockDim.x / WARP;
    bool has_halted[MAX_THREADS / WARP] = {false};
    halt reason = AT_EXCHANGE;
    for (uint32_t warp = first % warps, left = warps; left > 0; warp = (warp + 1) % warps) {
        const halt reached = has_halted[warp] ? AT_EXCHANGE : run_warp(warp, most_exchanges);
        if (reached == AT_EXCHANGE)
            continue;
        require(left == warps || reached == reason, "a barrier is not reached by every thread");
        reason = reached;
        has_halted[warp] = true;
        left--;
    }
    return reason;
}

static void run_block(size_t shared_bytes)
{
    static uint32_t turn;
    halt reason = AT_BARRIER;
    while (reason == AT_BARRIER) {
        turn = turn * 1664525 + 1013904223;
        reason = run_warps(turn >> 16, turn >> 30 == 0 ? SHORT_TURN : UINT64_MAX);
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
