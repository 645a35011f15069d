# cython: language_level=3, auto_pickle=False
"""The calls into the C library. The package has checked the arguments; _core.pyi has the types."""

import atexit
import os
import threading
from time import sleep

cimport cython
from cpython.buffer cimport PyBUF_SIMPLE, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.exc cimport PyErr_CheckSignals
from cpython.object cimport PyObject
from libc.stdint cimport uint32_t, uint64_t
from posix.time cimport CLOCK_MONOTONIC, clock_gettime, timespec

from library cimport *

cdef extern from "<time.h>":  # which posix.time leaves to Python.h, and 3.13 leaves out
    pass

include "memory.pxi"
include "contexts.pxi"

VERSION = GPUSIEVE_VERSION.decode()
MOST_MEMBERS = GPUSIEVE_MOST_MEMBERS
MOST_CLASSES = GPUSIEVE_MOST_CLASSES
BACKENDS = {"auto": GPUSIEVE_BACKEND_AUTO, "cpu": GPUSIEVE_BACKEND_CPU, "gpu": GPUSIEVE_BACKEND_GPU}

cdef enum:
    # A narrower range is done in milliseconds, and is spared the system calls that watch Ctrl-C.
    LEAST_WATCHED_WIDTH = 1 << 20
    VALUES_BETWEEN_SIGNAL_CHECKS = 1 << 14

cdef double SECONDS_BETWEEN_REPORTS = 0.1


class GPUError(RuntimeError):
    """No GPU is usable, or it failed, or a spot check found that it had erred."""

    __module__ = "gpusieve"


cdef check(gpusieve_status status, gpusieve_context *context):
    if status == GPUSIEVE_OK or status == GPUSIEVE_FULL:
        return
    message = gpusieve_message(context).decode(errors="replace")
    if status == GPUSIEVE_ERR_ARGUMENT or status == GPUSIEVE_END:
        raise ValueError(message)
    if status == GPUSIEVE_ERR_MEMORY:
        raise MemoryError(message)
    if status == GPUSIEVE_ERR_SYSTEM:
        raise OSError(message)
    raise GPUError(message)


cdef double now() noexcept nogil:
    cdef timespec time
    clock_gettime(CLOCK_MONOTONIC, &time)
    return time.tv_sec + 1e-9 * time.tv_nsec


cdef enum Question:
    COUNT, NTH, SUM, CLASSES, GAPS, PRIMES, PRIMES_INTO, DEVICE_PRIMES


@cython.final
cdef class Call:
    """A query and its settings. Each public method asks one question of it."""

    cdef gpusieve_query query
    cdef uint32_t offsets[GPUSIEVE_MOST_MEMBERS]
    cdef uint64_t backend, threads, device
    cdef public object on_progress
    cdef double next_report
    cdef object failure  # what a callback raised

    # The questions' parameters and answers.
    cdef uint64_t parameter, number
    cdef gpusieve_sum total
    cdef Memory memory
    cdef Words words
    cdef size_t stored
    cdef const gpusieve_gaps *gap_table
    cdef bytearray large_gaps

    def __cinit__(self, uint64_t start, uint64_t stop, uint64_t backend, uint64_t threads):
        self.query.start = start
        self.query.stop = stop
        self.backend = backend
        self.threads = threads

    @property
    def start(self):
        return self.query.start

    @property
    def stop(self):
        return self.query.stop

    @property
    def member_count(self):
        return self.query.tuplet or 1

    def estimate(self):
        return gpusieve_query_estimate(&self.query)

    def estimate_nth(self, uint64_t n):
        return gpusieve_query_estimate_nth(&self.query, n)

    def select_progression(self, uint64_t modulus, uint64_t residue):
        self.query.modulus = modulus
        self.query.residue = residue

    def select_tuplets(self, uint32_t size, offsets):
        self.query.tuplet = size
        if offsets is not None:
            for i, offset in enumerate(offsets[:GPUSIEVE_MOST_MEMBERS]):
                self.offsets[i] = offset
            self.query.offsets = self.offsets

    def count(self):
        self.ask(COUNT)
        return self.number

    def nth(self, uint64_t n):
        self.parameter = n
        self.ask(NTH)
        return self.number

    def sum(self):
        self.ask(SUM)
        return <object>self.total.high << 64 | <object>self.total.low

    def count_classes(self, counts):
        self.words = Words(counts, PyBUF_WRITABLE)
        self.ask(CLASSES)

    def gaps(self, uint64_t min_gap):
        self.parameter = min_gap
        self.large_gaps = bytearray()
        return self.ask(GAPS)

    def primes(self):
        self.memory = new_memory(GS_DLPACK_CPU, 0)
        self.ask(PRIMES)
        return self.memory

    def primes_into(self, uint64_t start, array):
        self.query.start = start
        self.words = Words(array, PyBUF_WRITABLE)
        self.ask(PRIMES_INTO)
        return self.stored

    def device_primes(self, int device):
        self.backend = GPUSIEVE_BACKEND_GPU
        self.device = device
        self.memory = new_memory(GS_DLPACK_CUDA, device)
        self.ask(DEVICE_PRIMES)
        return self.memory

    def members(self, firsts, rows):
        cdef Words source = Words(firsts, PyBUF_SIMPLE), target = Words(rows, PyBUF_WRITABLE)
        cdef size_t begin = 0, end, size = self.query.tuplet
        assert target.count == source.count * size
        while begin < source.count:
            end = min(begin + VALUES_BETWEEN_SIGNAL_CHECKS, source.count)
            with nogil:
                gpusieve_query_members(&self.query, source.values + begin, end - begin,
                                       target.values + begin * size)
            PyErr_CheckSignals()
            begin = end

    cdef gpusieve_status work(self, Question question, gpusieve_context *context) noexcept nogil:
        cdef const gpusieve_query *query = &self.query
        cdef gpusieve_gap_fn large = NULL
        if question == COUNT:
            return gpusieve_query_count(context, query, &self.number)
        if question == NTH:
            return gpusieve_query_nth(context, query, self.parameter, &self.number)
        if question == SUM:
            return gpusieve_query_sum(context, query, &self.total)
        if question == CLASSES:
            return gpusieve_count_classes(context, query.start, query.stop,
                                          <uint32_t>self.words.count, self.words.values)
        if question == GAPS:
            if self.parameter:
                large = keep_gaps
            return gpusieve_query_gaps(context, query, self.parameter, large, <void *>self,
                                       &self.gap_table)
        if question == PRIMES_INTO:
            return gpusieve_primes_into(context, query.start, query.stop, self.words.values,
                                        self.words.count, &self.stored)
        if question == PRIMES:
            return adopt(self.memory, gpusieve_query_primes(
                context, query, &self.memory.values, &self.memory.count))
        return adopt(self.memory, gpusieve_device_primes(
            context, query.start, query.stop, &self.memory.values, &self.memory.count))

    cdef ask(self, Question question):
        global gpu_was_allowed
        leave_if_exiting()
        if gpu_is_lost:
            if self.backend == GPUSIEVE_BACKEND_GPU:
                raise GPUError("CUDA does not survive a fork, and the parent process may have "
                               "started it: use multiprocessing's 'spawn' method, or the CPU")
            self.backend = GPUSIEVE_BACKEND_CPU

        cdef Context context = take_context()
        cdef bint hears_signals = (self.query.stop - self.query.start >= LEAST_WATCHED_WIDTH
                                   and PyThread_get_thread_ident() == main_thread)
        cdef bint watches = hears_signals and gs_sigint_watch(context.handle)
        try:
            if self.backend != GPUSIEVE_BACKEND_CPU:
                open_to_gpu.add(context)
                gpu_was_allowed = True
            self.configure(context.handle, hears_signals or self.on_progress is not None)
            self.work_to_the_end(question, context.handle)
            return self.read_gaps() if question == GAPS else None
        finally:
            open_to_gpu.discard(context)
            if watches:
                gs_sigint_unwatch()
            give_back(context)

    cdef configure(self, gpusieve_context *context, bint reports):
        check(gpusieve_set(context, GPUSIEVE_BACKEND, self.backend), context)
        check(gpusieve_set(context, GPUSIEVE_THREADS, self.threads), context)
        check(gpusieve_set(context, GPUSIEVE_DEVICE, self.device), context)
        gpusieve_set_progress(context, NULL, NULL)
        if reports:
            gpusieve_set_progress(context, note_piece, <void *>self)
            self.next_report = now() + SECONDS_BETWEEN_REPORTS

    cdef work_to_the_end(self, Question question, gpusieve_context *context):
        cdef gpusieve_status status
        cdef const void *state
        cdef size_t size
        while True:
            with nogil:
                status = self.work(question, context)
            if self.failure is not None:
                try:
                    raise self.failure
                finally:
                    self.failure = None
            if status != GPUSIEVE_INTERRUPTED:
                return check(status, context)
            PyErr_CheckSignals()
            leave_if_exiting()
            # The handler raised nothing, or the interrupt was meant for a call that had just ended.
            if gpusieve_save(context, &state, &size) == GPUSIEVE_OK:
                check(gpusieve_resume(context, state, size), context)
            elif question == GAPS:
                self.large_gaps.clear()

    cdef read_gaps(self):
        cdef const gpusieve_gaps *table = self.gap_table
        sizes = [(row.size, row.count, row.first_start, row.merit, row.is_record != 0)
                 for row in table.sizes[:table.size_count]]
        return table.first, table.last, table.count, sizes, self.large_gaps

    cdef int report(self, uint64_t last) noexcept:
        try:
            PyErr_CheckSignals()
            if self.on_progress is not None:
                self.on_progress(last)
        except BaseException as failure:
            self.failure = failure
        self.next_report = now() + SECONDS_BETWEEN_REPORTS
        return self.failure is not None


cdef int note_piece(void *call, uint64_t first, uint64_t last) noexcept nogil:
    if now() < (<Call>call).next_report:
        return 0
    with gil:
        return (<Call>call).report(last)


cdef int keep_gaps(void *user, const gpusieve_gap *gaps, size_t count) noexcept with gil:
    cdef Call call = <Call>user
    try:
        call.large_gaps.extend((<const char *>gaps)[:count * sizeof(gpusieve_gap)])
    except BaseException as failure:
        call.failure = failure
    return call.failure is not None


def count_bound(uint64_t start, uint64_t stop):
    return gpusieve_count_bound(start, stop)


ctypedef uint64_t (*single_fn)(uint64_t) noexcept nogil


cdef uint64_t primality(uint64_t n) noexcept nogil:
    return gpusieve_is_prime(n)


@cython.final
cdef class Single:
    """A function of one number."""

    cdef single_fn function

    def __init__(self):
        raise TypeError("only the library makes these")

    def of(self, uint64_t n):
        return self.function(n)

    def replace_each(self, array):
        cdef Words words = Words(array, PyBUF_WRITABLE)
        cdef size_t i, begin = 0, end
        while begin < words.count:
            end = min(begin + VALUES_BETWEEN_SIGNAL_CHECKS, words.count)
            with nogil:
                for i in range(begin, end):
                    words.values[i] = self.function(words.values[i])
            PyErr_CheckSignals()
            begin = end


cdef Single new_single(single_fn function):
    cdef Single single = Single.__new__(Single)
    single.function = function
    return single


IS_PRIME = new_single(primality)
NEXT_PRIME = new_single(gpusieve_next_prime)
PREVIOUS_PRIME = new_single(gpusieve_previous_prime)
