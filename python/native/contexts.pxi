# A pool of contexts, guarded by the GIL. A call takes one out for as long as it runs, so threads,
# and calls from within a signal handler, never share one.

from posix.dlfcn cimport RTLD_LAZY, dlclose, dlopen

cdef extern from "<dlfcn.h>":
    enum: RTLD_NOLOAD

cdef extern from "Python.h":
    unsigned long PyThread_get_thread_ident()

cdef extern from "sigint.h":
    bint gs_sigint_watch(gpusieve_context *)
    void gs_sigint_unwatch()

cdef list idle_contexts = []
cdef unsigned long main_thread = threading.main_thread().ident
cdef unsigned long forks = 0  # between the process that imported this and the present one
cdef set open_to_gpu = set()  # the contexts of running calls that may use it
cdef bint gpu_was_allowed = False
cdef bint gpu_is_lost = False
cdef bint exiting = False


@cython.final
@cython.internal
cdef class Context:
    cdef gpusieve_context *handle
    cdef unsigned long forks

    def __cinit__(self):
        self.forks = forks
        if gpusieve_create(&self.handle) != GPUSIEVE_OK:
            raise MemoryError

    def __dealloc__(self):
        if self.forks == forks:  # or it is the parent's
            gpusieve_destroy(self.handle)


cdef Context take_context():
    return idle_contexts.pop() if idle_contexts else Context()


cdef give_back(Context context):
    if context.forks == forks:
        idle_contexts.append(context)


def release():
    """Free the base primes and the host and GPU buffers that are kept between calls."""
    idle_contexts.clear()


cdef bint driver_is_loaded() noexcept:
    cdef void *driver = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD)
    if driver:
        dlclose(driver)
    return driver != NULL


def start_afresh_in_child():
    global forks, main_thread, gpu_is_lost
    forks += 1
    idle_contexts.clear()
    main_thread = PyThread_get_thread_ident()
    gs_sigint_unwatch()
    # CUDA is left without its threads, and perhaps with a lock held: a call into it could hang.
    gpu_is_lost = gpu_is_lost or len(open_to_gpu) > 0 or (gpu_was_allowed and driver_is_loaded())
    open_to_gpu.clear()


def stop_daemon_threads():
    """CUDA shuts down at exit, which it must not do under a running call."""
    global exiting
    exiting = True
    for context in open_to_gpu:
        gpusieve_interrupt((<Context>context).handle)
    while open_to_gpu:
        sleep(0.001)


cdef leave_if_exiting():
    if exiting and PyThread_get_thread_ident() != main_thread:
        raise SystemExit  # which ends a thread in silence


os.register_at_fork(after_in_child=start_afresh_in_child)
atexit.register(stop_daemon_threads)
