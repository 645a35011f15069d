# cython: language_level=3, auto_pickle=False, freethreading_compatible=True
"""The calls into the C library. The package has checked the arguments; _core.pyi has the types."""

import atexit
import os
import sys
import threading
import warnings
from time import sleep

cimport cython
from cpython.buffer cimport PyBUF_SIMPLE, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.exc cimport PyErr_CheckSignals
from cpython.object cimport PyObject
from libc.math cimport INFINITY, pow
from libc.stdint cimport SIZE_MAX, UINT64_MAX, uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset
from posix.time cimport CLOCK_MONOTONIC, clock_gettime, timespec

from library cimport *

cdef extern from "Python.h":
    char *PyByteArray_AsString(object)
    int PyByteArray_Resize(object, Py_ssize_t) except -1

cdef extern from "<time.h>":  # which posix.time leaves to Python.h, and 3.13 leaves out
    pass

include "contexts.pxi"
include "memory.pxi"
include "integers.pxi"
include "patterns.pxi"
include "single.pxi"

VERSION = GPUSIEVE_VERSION.decode()
MOST_CLASSES = GPUSIEVE_MOST_CLASSES
BACKENDS = {"auto": GPUSIEVE_BACKEND_AUTO, "cpu": GPUSIEVE_BACKEND_CPU, "gpu": GPUSIEVE_BACKEND_GPU}
METHODS = {"auto": GPUSIEVE_METHOD_AUTO, "formula": GPUSIEVE_METHOD_FORMULA,
           "sieve": GPUSIEVE_METHOD_SIEVE, "test": GPUSIEVE_METHOD_TEST}
COUNT, NTH, STEPS = GPUSIEVE_COUNT, GPUSIEVE_NTH, GPUSIEVE_STEPS
GAPS, GAP_SEARCH = GPUSIEVE_GAPS, GPUSIEVE_GAP_SEARCH
SUMS = {"primes": GPUSIEVE_SUM, "reciprocals": GPUSIEVE_SUM_OF_RECIPROCALS,
        "logs": GPUSIEVE_SUM_OF_LOGS}

cdef enum:
    # Less is done in milliseconds, and is spared the system calls that watch Ctrl-C.
    LEAST_WATCHED_WIDTH = 1 << 20
    LEAST_WATCHED_PRIMES = 1 << 14
    VALUES_BETWEEN_SIGNAL_CHECKS = 1 << 14

cdef uint64_t LEAST_WATCHED_STOP = 10**12
cdef double SECONDS_BETWEEN_REPORTS = 0.1
cdef double YEAR_SECONDS = 365.25 * 86400
cdef double LEAST_ESTIMATED_WIDTH = 1e13  # no machine needs a year for less
cdef double LARGEST_MEAN_GAP = 89  # ln(2^128)


class GPUError(RuntimeError):
    """No GPU is usable, or it failed; or a spot check or the guard found a wrong result."""

    __module__ = "gpusieve"


cdef check(gpusieve_status status, gpusieve_context *context):
    if status == GPUSIEVE_OK or status == GPUSIEVE_STOPPED:
        return
    message = gpusieve_message(context).decode(errors="replace")
    if status == GPUSIEVE_ERR_ARGUMENT or status == GPUSIEVE_END:
        raise ValueError(message)
    if status == GPUSIEVE_ERR_MEMORY:
        raise MemoryError(message)
    if status == GPUSIEVE_ERR_SYSTEM:
        raise OSError(message)
    raise GPUError(message)


cdef warn(str notice):
    """At the line that called the package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__package__") == "gpusieve":
        frame, level = frame.f_back, level + 1
    warnings.warn(notice, RuntimeWarning, level)


cdef double now() noexcept nogil:
    cdef timespec time
    clock_gettime(CLOCK_MONOTONIC, &time)
    return time.tv_sec + 1e-9 * time.tv_nsec


@cython.final
cdef class Job:
    """A gpusieve_job and its settings. The names are the library's."""

    cdef public object start, stop, n, min_gap, step
    cdef public uint64_t modulus, residue, factor, backend, method, threads
    cdef public uint32_t classes
    cdef public double min_merit
    cdef public bint records
    cdef Patterns patterns
    cdef public object bar, report
    cdef gpusieve_u128 *cuts
    cdef size_t cut_count
    cdef bint is_foreseen
    cdef gpusieve_context *context  # while it runs
    cdef double next_report
    cdef object failure  # what a callback raised

    # Where the answer goes.
    cdef Memory memory
    cdef Words values, answers  # of a list
    cdef readonly bytearray table  # of large gaps, of counts, of steps, or of listed words
    cdef readonly size_t word_bytes  # of the table: 8, unless the stop needs 16
    cdef readonly tuple gaps
    cdef readonly list integers  # the listed primes that `target` does not take
    cdef char *target
    cdef bint marks, has_enough
    cdef uint64_t first_marked
    cdef size_t stored, capacity  # in bytes

    def __cinit__(self, start, stop):
        self.start, self.stop, self.n, self.min_gap, self.step = start, stop, 0, 0, 0

    def __dealloc__(self):
        free(self.cuts)

    def part(self, start, stop):
        """A job with the same selector, settings, bar and report."""
        cdef Job part = Job.__new__(Job, start, stop)
        part.modulus, part.residue = self.modulus, self.residue
        part.patterns = self.patterns
        part.backend, part.method, part.threads = self.backend, self.method, self.threads
        part.bar, part.report, part.is_foreseen = self.bar, self.report, self.is_foreseen
        return part

    def add_tuplet(self, str text):
        """Return what is wrong with the text, or None."""
        if self.patterns is None:
            self.patterns = Patterns.__new__(Patterns)
        return self.patterns.add(text)

    @property
    def tuplet(self):
        return 0 if self.patterns is None else self.patterns.job.tuplet

    @property
    def forms(self):
        """Each member's multiplier and addend, pattern after pattern; none for the densest."""
        return [] if self.patterns is None else self.patterns.forms()

    @property
    def has_multipliers(self):
        return self.patterns is not None and self.patterns.job.forms != NULL

    @property
    def fits_a_query(self):
        """Whether the library's short forms can take the selector."""
        return self.patterns is None or not (self.patterns.job.forms or self.patterns.job.patterns)

    def cut_at(self, list cuts):
        """Have a count leave its bins in `table`. Each cut is the first number of one."""
        assert not self.cuts
        self.cuts = <gpusieve_u128 *>malloc((len(cuts) + 1) * sizeof(gpusieve_u128))
        if not self.cuts:
            raise MemoryError
        for cut in cuts:
            self.cuts[self.cut_count] = from_int(cut)
            self.cut_count += 1

    def foresee(self, gpusieve_question question):
        """Refuse or warn of a question now, in place of the parts that will answer it."""
        cdef gpusieve_job job = self.job_for(question)
        cdef Context context = take_context(self.backend, self.method, self.threads, 0)
        try:
            self.warn_if_long(&job, context.handle)
        finally:
            give_back(context)

    def run(self, gpusieve_question question):
        """Return the answer's text, or else leave the answer in `table` and `gaps`."""
        if not (question in (GPUSIEVE_GAPS, GPUSIEVE_GAP_SEARCH, GPUSIEVE_STEPS) or
                self.classes or self.cuts):
            return self.ask(question)
        self.table, self.capacity = bytearray(), 0
        self.word_bytes = 8 if self.stop <= UINT64_MAX else 16
        self.ask(question)
        PyByteArray_Resize(self.table, self.stored)

    def ask_for_each(self, gpusieve_question question, values, answers):
        """The count up to each value, or the nth for each."""
        self.values, self.answers = Words(values, PyBUF_SIMPLE), Words(answers, PyBUF_WRITABLE)
        assert self.values.count == self.answers.count
        self.ask(question)

    def fill(self, array):
        """List as many as the array holds, and return how many there were. Those past 2^64 go to
        `integers` instead."""
        cdef Words words = Words(array, PyBUF_WRITABLE)
        self.n, self.target, self.capacity = words.count, <char *>words.values, words.view.len
        self.integers = []
        if self.n:  # the library would take 0 for no limit
            self.ask(GPUSIEVE_LIST)
            return self.stored // sizeof(uint64_t)
        return 0

    def list_integers(self, size_t most=0):
        """All of the range, or the first `most`."""
        self.n, self.target = most, NULL
        self.capacity = min(most, SIZE_MAX // sizeof(uint64_t)) * sizeof(uint64_t)
        self.integers = []
        self.ask(GPUSIEVE_LIST)
        integers, self.integers = self.integers, None
        return integers

    def mark(self, array):
        """In an array with a byte for each number of the range, set those that are selected."""
        cdef Words words = Words(array, PyBUF_WRITABLE)
        assert words.view.len == self.stop - self.start + 1
        self.target, self.marks = <char *>words.values, True
        self.first_marked = <uint64_t>from_int(self.start)
        self.ask(GPUSIEVE_LIST)

    def array(self, device=None):
        """List into a new array, on the host or on a GPU."""
        # Made before the call that fills it, so that no failure afterwards can lose the values.
        self.memory = Memory.__new__(Memory)
        self.memory.device_type = GS_DLPACK_CPU if device is None else GS_DLPACK_CUDA
        if device is not None:
            self.backend, self.memory.device = GPUSIEVE_BACKEND_GPU, device
        self.ask(GPUSIEVE_LIST)
        memory, self.memory = self.memory, None
        return memory

    def words(self):
        """List into a new buffer on the host, whatever the selector."""
        if self.fits_a_query:
            return self.array()
        self.table = bytearray()
        self.ask(GPUSIEVE_LIST)
        PyByteArray_Resize(self.table, self.stored)
        return self.table

    def estimate(self):
        """About how many it selects."""
        cdef gpusieve_job job = self.job_for(GPUSIEVE_COUNT)
        return gpusieve_estimate_count(&job)

    def members(self, uint64_t high, lows, rows):
        """Store the tuplets' members in an array that can hold them, or add them to a list."""
        cdef gpusieve_job job = self.job_for(GPUSIEVE_COUNT)
        members_of(&job, high, Words(lows, PyBUF_SIMPLE), rows)

    cdef gpusieve_query query(self):
        cdef gpusieve_query query = gpusieve_query(self.start, self.stop, self.modulus,
                                                   self.residue, 0, NULL)
        if self.patterns is not None:
            query.tuplet, query.offsets = self.patterns.job.tuplet, self.patterns.job.offsets
        return query

    cdef ask(self, gpusieve_question question):
        if self.bar is None:
            return self.ask_a_context(question)
        with self.bar:
            return self.ask_a_context(question)

    cdef gpusieve_job job_for(self, gpusieve_question question) except *:
        cdef gpusieve_job job
        if self.patterns is None:
            memset(&job, 0, sizeof(job))
        else:
            job = self.patterns.job
        job.size, job.question, job.user = sizeof(job), question, <void *>self
        job.start, job.stop = from_int(self.start), from_int(self.stop)
        job.modulus, job.residue = self.modulus, self.residue
        job.n, job.min_gap, job.classes = from_int(self.n), from_int(self.min_gap), self.classes
        job.step, job.factor = from_int(self.step), self.factor
        job.cuts, job.cut_count = self.cuts, self.cut_count
        if question == GPUSIEVE_LIST and self.table is not None:
            job.on_primes = &add_primes_to_table
        elif question == GPUSIEVE_LIST:
            job.on_primes = &mark_primes if self.marks else &keep_primes
        if job.min_gap:
            job.min_merit, job.records = self.min_merit, self.records
            job.on_gaps = &keep_gaps if question == GPUSIEVE_GAPS else &keep_gaps_and_merits
        if question == GPUSIEVE_STEPS:
            job.on_row = keep_row
        return job

    cdef ask_a_context(self, gpusieve_question question):
        cdef gpusieve_job job = self.job_for(question)
        cdef bint hears_signals = (not self.is_brief(&job) and
                                   PyThread_get_thread_ident() == main_thread)
        cdef bint reports = hears_signals or self.bar is not None
        cdef int device = 0 if self.memory is None else self.memory.device
        cdef Context context = take_context(self.backend, self.method, self.threads, device)
        cdef bint watches = hears_signals and gs_sigint_watch(context.handle)
        gpusieve_set_observer(context.handle, &observe, <void *>self)
        self.next_report = now() + SECONDS_BETWEEN_REPORTS if reports else INFINITY
        self.context = context.handle
        try:
            if not self.is_foreseen:
                self.warn_if_long(&job, context.handle)
            return self.work_to_the_end(&job, context.handle)
        finally:
            if watches:
                gs_sigint_unwatch()
            give_back(context)

    cdef bint is_brief(self, const gpusieve_job *job) noexcept:
        cdef bint is_few = (0 < job.n < LEAST_WATCHED_PRIMES and job.modulus == job.tuplet == 0 and
                            self.values is None)
        # High up the formula, and a sieve with every base prime, take long for any width.
        if job.forms and self.method != GPUSIEVE_METHOD_AUTO:
            return False
        if ((job.start if is_few else job.stop) >
                (UINT64_MAX if self.method == GPUSIEVE_METHOD_AUTO else LEAST_WATCHED_STOP)):
            return False
        return is_few or job.stop - job.start < LEAST_WATCHED_WIDTH

    cdef warn_if_long(self, const gpusieve_job *job, gpusieve_context *context):
        """Small calls are spared the estimate."""
        cdef double seconds = 0, width = <double>(job.stop - job.start)
        self.is_foreseen = True
        if job.n:
            width = min(width, <double>job.n * pow(LARGEST_MEAN_GAP, max(job.tuplet, 1)))
        if width >= LEAST_ESTIMATED_WIDTH or (job.start >> 64 and
                                              self.method == GPUSIEVE_METHOD_FORMULA):
            check(gpusieve_estimate(context, job, &seconds), context)
        if YEAR_SECONDS < seconds < INFINITY:  # or it cannot start
            years = seconds / YEAR_SECONDS
            warn(f"this would take about {years:{',.1f' if years < 1e6 else '.1e'}} years")

    cdef note_proof(self, const gpusieve_job *job):
        cdef const gpusieve_report *run = gpusieve_last_run(self.context)
        # Such a job may need no run at all.
        cdef bint is_narrow = job.stop <= UINT64_MAX and not job.forms
        self.report._results.add(<bint>(is_narrow or (run != NULL and run.is_proved)))
        if job.on_gaps:
            self.report._ends.add(<bint>(run != NULL and run.ends_are_proved))

    cdef work_to_the_end(self, const gpusieve_job *job, gpusieve_context *context):
        cdef gpusieve_status status
        cdef const gpusieve_answer *answer = NULL
        cdef const void *state
        cdef size_t size
        self.stored, self.has_enough = 0, False
        while True:
            if self.memory is not None:
                status = self.memory.list(context, self.query())
            elif self.values is not None:
                status = self.answer_each(job.question, context, self.query())
            else:
                with nogil:
                    status = gpusieve_run(context, job, &answer)
            if self.has_enough and status in (GPUSIEVE_FULL, GPUSIEVE_INTERRUPTED):
                status = GPUSIEVE_OK
            if status == GPUSIEVE_OK and job.question == GPUSIEVE_COUNT and self.table is not None:
                self.keep(answer.counts, job.classes or job.cut_count + 1)
            if self.report is not None and status in (GPUSIEVE_OK, GPUSIEVE_INTERRUPTED):
                self.note_proof(job)
            if self.failure is not None:
                try:
                    raise self.failure
                finally:
                    self.failure = None
            if status != GPUSIEVE_INTERRUPTED:
                break
            PyErr_CheckSignals()
            leave_if_exiting()
            # The handler raised nothing, or the interrupt was meant for a call that had just ended.
            if gpusieve_save(context, &state, &size) == GPUSIEVE_OK:
                check(gpusieve_resume(context, state, size), context)
            else:
                self.stored = 0
                self.integers = self.integers and []
        check(status, context)
        if job.question in (GPUSIEVE_GAPS, GPUSIEVE_GAP_SEARCH):
            total = answer.count - (answer.count > 0)
            self.gaps = to_int(answer.first), to_int(answer.last), to_int(total), histogram(answer)
        return None if job.question == GPUSIEVE_LIST or not answer else answer.text.decode()

    cdef gpusieve_status answer_each(self, gpusieve_question question, gpusieve_context *context,
                                     gpusieve_query query) noexcept:
        with nogil:
            return (gpusieve_query_nth_each if question == GPUSIEVE_NTH else
                    gpusieve_query_count_each)(context, &query, self.values.values,
                                               self.values.count, self.answers.values)

    cdef int keep(self, const gpusieve_u128 *values, size_t count) noexcept nogil:
        """Add to the table. As a callback does, return 0 to go on."""
        cdef size_t i, end = self.stored + count * self.word_bytes
        if end > self.capacity and not self.grow(end + self.stored):
            return 1
        if self.word_bytes == sizeof(gpusieve_u128):
            memcpy(self.target + self.stored, values, end - self.stored)
        else:
            for i in range(count):
                (<uint64_t *>(self.target + self.stored))[i] = <uint64_t>values[i]
        self.stored = end
        return 0

    cdef bint grow(self, size_t capacity) noexcept with gil:
        try:
            PyByteArray_Resize(self.table, capacity)
            self.target, self.capacity = PyByteArray_AsString(self.table), capacity
        except MemoryError as failure:
            self.failure = failure
        return self.failure is None

    cdef bint keep_integers(self, uint64_t high, const uint64_t *lows,
                            size_t count) noexcept with gil:
        cdef size_t i
        try:
            base = to_int(<gpusieve_u128>high << 64)
            for i in range(count):
                self.integers.append(base + <object>lows[i])
        except MemoryError as failure:
            self.failure = failure
        return self.failure is None

    cdef int hear(self, const gpusieve_progress *progress) noexcept:
        try:
            PyErr_CheckSignals()
            if progress.notice[0]:
                warn(progress.notice.decode(errors="replace"))
            if self.bar is not None:
                self.bar.reach(progress.share, to_int(progress.reached))
        except BaseException as failure:
            self.failure = failure
        self.next_report = now() + SECONDS_BETWEEN_REPORTS
        return self.failure is not None


cdef int observe(void *job, const gpusieve_progress *progress) noexcept nogil:
    if (<Job>job).has_enough:  # this leaves a report, which a callback that stops does not
        gpusieve_interrupt((<Job>job).context)
    if not progress.notice[0] and ((<Job>job).next_report == INFINITY or
                                   now() < (<Job>job).next_report):
        return 0
    with gil:
        return (<Job>job).hear(progress)


cdef int keep_primes(void *job, uint64_t high, const uint64_t *lows, size_t count) noexcept nogil:
    """Stops once there are enough, where the library would go on to see if there are more."""
    if (<Job>job).target and not high:
        memcpy((<Job>job).target + (<Job>job).stored, lows, count * sizeof(uint64_t))
    elif not (<Job>job).keep_integers(high, lows, count):
        return 1
    (<Job>job).stored = (<Job>job).stored + count * sizeof(uint64_t)
    (<Job>job).has_enough = (<Job>job).stored == (<Job>job).capacity
    return (<Job>job).has_enough and (<Job>job).report is None


cdef int add_primes_to_table(void *job, uint64_t high, const uint64_t *lows,
                             size_t count) noexcept nogil:
    cdef size_t end = (<Job>job).stored + count * sizeof(uint64_t)
    if end > (<Job>job).capacity and not (<Job>job).grow(end + end // 8):
        return 1
    memcpy((<Job>job).target + (<Job>job).stored, lows, count * sizeof(uint64_t))
    (<Job>job).stored = end
    return 0


cdef int mark_primes(void *job, uint64_t high, const uint64_t *lows, size_t count) noexcept nogil:
    cdef char *marks = (<Job>job).target
    cdef uint64_t first = (<Job>job).first_marked
    cdef size_t i
    for i in range(count):
        marks[lows[i] - first] = 1
    return 0


cdef int keep_row(void *job, gpusieve_u128 x, const gpusieve_u128 *counts) noexcept nogil:
    return (<Job>job).keep(&x, 1) or (<Job>job).keep(counts, max((<Job>job).classes, 1))


cdef int keep_gaps(void *job, const gpusieve_wide_gap *gaps, size_t count) noexcept nogil:
    cdef size_t i
    for i in range(count):
        if (<Job>job).keep([gaps[i].start, gaps[i].size], 2):
            return 1
    return 0


cdef int keep_gaps_and_merits(void *job, const gpusieve_wide_gap *gaps,
                              size_t count) noexcept nogil:
    """A merit is the bits of a word."""
    cdef size_t i
    cdef uint64_t merit
    for i in range(count):
        memcpy(&merit, &gaps[i].merit, sizeof(merit))
        if (<Job>job).keep([gaps[i].start, gaps[i].size, merit], 3):
            return 1
    return 0


cdef bytearray histogram(const gpusieve_answer *answer):
    """Four values of 128 bits a row: size, count, first start, and is_record above the merit."""
    cdef gpusieve_u128[4] values
    cdef bytearray rows = bytearray(answer.gap_row_count * sizeof(values))
    cdef char *target = rows
    cdef uint64_t merit
    for row in answer.gap_rows[:answer.gap_row_count]:
        memcpy(&merit, &row.first.merit, sizeof(merit))
        values[:] = [row.first.size, row.count, row.first.start,
                     <gpusieve_u128>row.is_record << 64 | merit]
        memcpy(target, values, sizeof(values))
        target += sizeof(values)
    return rows


def count_bound(uint64_t start, uint64_t stop):
    return gpusieve_count_bound(start, stop)


def usable_memory():
    return gpusieve_usable_memory()
