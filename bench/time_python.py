"""time_python.py PACKAGE WORK START STOP: print the answer, and the best time of one call."""

import importlib
import sys
import time
from collections.abc import Callable
from typing import Any

SECONDS = 0.2
LEAST_CALLS = 2  # the first may wait for the system to find memory

# What is timed, and how its result becomes a count.
Work = tuple[Callable[[], Any], Callable[[Any], int]]


def choose(package: str, work: str, start: int, stop: int) -> Work:
    module = importlib.import_module(package)
    if package == "sympy":
        return lambda: list(module.primerange(start, stop + 1)), len
    if work == "count":
        count = module.count if package == "gpusieve" else module.count_primes
        return lambda: count(start, stop), int
    if package == "primesieve":
        module = importlib.import_module("primesieve.numpy")
    primes = module.primes
    return lambda: primes(start, stop), len


def main(package: str, work: str, start: str, stop: str) -> None:
    call, count_of = choose(package, work, int(start), int(stop))
    choose(package, work, 0, 10)[0]()  # lazy imports stay off the clock
    times: list[float] = []
    end = time.perf_counter() + SECONDS
    while len(times) < LEAST_CALLS or time.perf_counter() < end:
        began = time.perf_counter()
        result = call()
        times.append(time.perf_counter() - began)
        answer = count_of(result)
        del result
    print(answer, min(times))


if __name__ == "__main__":
    main(*sys.argv[1:])
