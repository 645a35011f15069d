# The parts of gpusieve.h that the binding uses.

from libc.stdint cimport uint32_t, uint64_t

cdef extern from "gpusieve.h" nogil:
    const char *GPUSIEVE_VERSION
    enum:
        GPUSIEVE_MOST_MEMBERS
        GPUSIEVE_MOST_CLASSES

    ctypedef enum gpusieve_status:
        GPUSIEVE_OK
        GPUSIEVE_ERR_ARGUMENT
        GPUSIEVE_ERR_MEMORY
        GPUSIEVE_ERR_NO_GPU
        GPUSIEVE_ERR_SYSTEM
        GPUSIEVE_FULL
        GPUSIEVE_END
        GPUSIEVE_INTERRUPTED

    ctypedef enum gpusieve_backend:
        GPUSIEVE_BACKEND_AUTO
        GPUSIEVE_BACKEND_CPU
        GPUSIEVE_BACKEND_GPU

    ctypedef enum gpusieve_setting:
        GPUSIEVE_BACKEND
        GPUSIEVE_THREADS
        GPUSIEVE_DEVICE

    ctypedef struct gpusieve_context

    ctypedef struct gpusieve_query:
        uint64_t start, stop, modulus, residue
        uint32_t tuplet
        const uint32_t *offsets

    ctypedef struct gpusieve_sum:
        uint64_t low, high

    ctypedef struct gpusieve_gap:
        uint64_t start, size

    ctypedef struct gpusieve_gap_size:
        uint64_t size, count, first_start
        double merit
        int is_record

    ctypedef struct gpusieve_gaps:
        uint64_t first, last, count
        size_t size_count
        const gpusieve_gap_size *sizes

    ctypedef int (*gpusieve_progress_fn)(void *, uint64_t, uint64_t) noexcept
    ctypedef int (*gpusieve_gap_fn)(void *, const gpusieve_gap *, size_t) noexcept

    gpusieve_status gpusieve_create(gpusieve_context **)
    void gpusieve_destroy(gpusieve_context *)
    const char *gpusieve_message(const gpusieve_context *)
    gpusieve_status gpusieve_set(gpusieve_context *, gpusieve_setting, uint64_t)
    gpusieve_status gpusieve_set_progress(gpusieve_context *, gpusieve_progress_fn, void *)
    void gpusieve_interrupt(gpusieve_context *)
    gpusieve_status gpusieve_save(gpusieve_context *, const void **, size_t *)
    gpusieve_status gpusieve_resume(gpusieve_context *, const void *, size_t)

    uint64_t gpusieve_count_bound(uint64_t, uint64_t)
    gpusieve_status gpusieve_primes_into(gpusieve_context *, uint64_t, uint64_t, uint64_t *, size_t,
                                         size_t *)
    gpusieve_status gpusieve_device_primes(gpusieve_context *, uint64_t, uint64_t, uint64_t **,
                                           size_t *)
    gpusieve_status gpusieve_count_classes(gpusieve_context *, uint64_t, uint64_t, uint32_t,
                                           uint64_t *)

    size_t gpusieve_query_members(const gpusieve_query *, const uint64_t *, size_t, uint64_t *)
    double gpusieve_query_estimate(const gpusieve_query *)
    uint64_t gpusieve_query_estimate_nth(const gpusieve_query *, uint64_t)
    gpusieve_status gpusieve_query_count(gpusieve_context *, const gpusieve_query *, uint64_t *)
    gpusieve_status gpusieve_query_primes(gpusieve_context *, const gpusieve_query *, uint64_t **,
                                          size_t *)
    gpusieve_status gpusieve_query_nth(gpusieve_context *, const gpusieve_query *, uint64_t,
                                       uint64_t *)
    gpusieve_status gpusieve_query_sum(gpusieve_context *, const gpusieve_query *, gpusieve_sum *)
    gpusieve_status gpusieve_query_gaps(gpusieve_context *, const gpusieve_query *, uint64_t,
                                        gpusieve_gap_fn, void *, const gpusieve_gaps **)

    int gpusieve_is_prime(uint64_t)
    uint64_t gpusieve_next_prime(uint64_t)
    uint64_t gpusieve_previous_prime(uint64_t)
