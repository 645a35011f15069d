"""Time every question with every kind of selector, through the command, C and Python, and time
auto against each choice that it has. Check that all the answers agree, and name the worst cells.

A row is named like "cpu: gaps, twins, high, medium", for the backend cpu, gpu or auto.
"""

import argparse
import random
import re
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, replace
from functools import cache
from itertools import product
from math import inf

from matrix_cases import NAMED, SIZES, Case, Size, by_sieve, cases_of, count_of, job_of
from matrix_interfaces import Done, command, command_words, library, python
from matrix_report import AUTO, MOST_OVER_BEST, NOISE_SECONDS, Cell, report
from matrix_runs import Runs, SkippedError
from process import BenchError
from script import run_script, save, timing_parser
from timer import Job, Timer
from tools import Gpusieve

ROWS = {
    "cpu": cases_of("small", "medium", "large"),
    "gpu": cases_of("small", "medium", "huge"),
    AUTO: [*NAMED, *cases_of("small", "medium", "large")],
}
GPU_PROCESSES = ("low", "huge")  # to start CUDA for every height and size would take minutes
LEAST_LIMIT, LIMIT_OVER_SIZE, PROCESS_LIMIT = 1.5, 4, 20
HOPELESS = 4  # times the best time so far: a choice with a longer estimate is not tried


@cache
def seconds_a_byte() -> float:
    """To fill new memory."""
    size, began = 2**26, time.process_time()
    _ = b"\1" * size
    return (time.process_time() - began) / size


class Matrix:
    def __init__(self, gpusieve: Gpusieve, timer: Timer, threads: int, scale: float) -> None:
        self.timer, self.threads, self.scale = timer, threads, scale
        self.backends = gpusieve.backends
        self.runs = Runs()
        self.skipped = Counter[str]()
        self.counts: dict[tuple[str, Job], Done] = {}
        self.cold, self.process = library(timer, warm=False), command(gpusieve, whole=True)
        self.interfaces = {
            "C": library(timer, warm=True),
            "Python": python,
            "command": command(gpusieve, whole=False),
        }
        self.cuda_start = self.time_cuda_start() if gpusieve.gpu_bytes else 0

    def time_cuda_start(self) -> float:
        """What a process pays beyond a new context in the timer."""
        job = Job("count", 0, 10**6, backend="gpu", method="sieve")
        cold, process = (
            sorted(self.runs.once(interface, job, PROCESS_LIMIT).seconds for _ in range(3))[1]
            for interface in (self.cold, self.process)
        )
        return process - cold

    def size_and_limit(self, case: Case) -> tuple[Size, float]:
        backend, seconds = SIZES[case.size]
        seconds *= self.scale
        return Size(backend, seconds), LEAST_LIMIT + LIMIT_OVER_SIZE * seconds

    def time_job(self, name: str, job: Job, limit: float) -> Done:
        if name != "command":
            return self.runs.best(self.interfaces[name], job, limit, warm=True)
        if job.backend == "gpu":
            return self.runs.once(self.interfaces[name], job, limit + self.cuda_start)
        return self.runs.best(self.interfaces[name], job, limit, warm=False)

    def time_count(self, name: str, count: Job, limit: float) -> Done:
        if (name, count) not in self.counts:
            self.counts[name, count] = self.time_job(name, by_sieve(self.timer, count), limit)
        if self.counts[name, count].is_cut_off:
            raise SkippedError(f"the plain count was cut off: {' '.join(command_words(count))}")
        return self.counts[name, count]

    def question_cells(self, case: Case, backend: str) -> Iterator[Cell]:
        size, limit = self.size_and_limit(case)
        count = replace(count_of(self.timer, case, size, self.threads), backend=backend)
        job = job_of(case, size, count, self.time_count("C", count, limit).facts["count"])
        library_bytes = 0
        for name in self.interfaces:
            if (backend, name) == ("gpu", "command") and case[2:] != GPU_PROCESSES:
                continue
            try:
                done, counted = self.time_job(name, job, limit), self.time_count(name, count, limit)
            except SkippedError as why:
                if name == "C":  # the others rest on it
                    raise
                self.skipped[f"{name} cells, {why}"] += 1
                continue
            library_bytes = library_bytes or done.output_bytes
            output = (done.output_bytes or library_bytes) * seconds_a_byte()
            floor = max((counted.seconds, "count"), (output, "output"))
            words = " ".join(command_words(job))
            yield Cell(case, backend, name, words, done.seconds, *floor, done.is_cut_off)
            if done.is_cut_off:
                return
        if (backend, size.backend) == ("gpu", "cpu"):
            self.runs.once(self.interfaces["C"], replace(job, backend="cpu"), limit, digests=True)

    def auto_cell(self, case: Case) -> Cell:
        """Every run has a new context, and one on the GPU is charged CUDA's start-up."""
        if case in NAMED:
            job, limit = replace(NAMED[case], threads=self.threads), float(PROCESS_LIMIT)
            name, interface, start_up = "command", self.process, {}
        else:
            size, limit = self.size_and_limit(case)
            count = count_of(self.timer, case, size, self.threads)
            job = job_of(case, size, count, int(self.timer.estimate(count).selected))
            name, interface, start_up = "C", self.cold, {"gpu": self.cuda_start}
        job = replace(job, backend=AUTO if "gpu" in self.backends else "cpu")
        if case in NAMED and self.timer.estimate(job).seconds > HOPELESS * limit:
            raise SkippedError("estimated to take too long")

        auto = self.runs.best(interface, job, limit, warm=False)
        best = chosen = auto.seconds + start_up.get(auto.backend, 0), "its choice"
        for backend, method in product(self.backends, ("formula", "sieve", "test")):
            forced = replace(job, backend=backend, method=method)
            # A search for gaps may walk under auto, which its report does not tell.
            is_same = (backend, method) == (auto.backend, auto.method) and job.question != "search"
            to_beat = best[0] - start_up.get(backend, 0)
            if is_same or to_beat <= 0 or self.timer.estimate(forced).seconds > HOPELESS * best[0]:
                continue
            # A limit is by the wall, which on a busy machine runs ahead of the processor's time.
            room = to_beat * (3 if self.threads == 1 else 1) + NOISE_SECONDS
            done = self.runs.best(interface, forced, room, warm=False)
            best = min(best, (done.seconds + start_up.get(backend, 0), f"{backend} {method}"))
        if auto.is_cut_off and best[0] >= chosen[0]:
            raise SkippedError("cut off with every choice")
        words = f"{' '.join(command_words(job))} (took {auto.backend or '?'} {auto.method})"
        return Cell(case, AUTO, name, words, chosen[0], *best, auto.is_cut_off)

    def steady_auto_cell(self, case: Case) -> Cell:
        """Single runs of one plan can differ by as much as the target, so a miss is timed again."""
        cell = self.auto_cell(case)
        if cell.ratio <= MOST_OVER_BEST or not cell.is_slower:
            return cell
        cells = [cell, self.auto_cell(case), self.auto_cell(case)]
        return sorted(cells, key=lambda each: each.ratio)[1]

    def cells_of(self, backend: str, case: Case) -> list[Cell]:
        try:
            if backend == AUTO:
                return [self.steady_auto_cell(case)]
            if backend not in self.backends:
                raise SkippedError("no GPU")
            return list(self.question_cells(case, backend))
        except SkippedError as why:
            self.skipped[f"{backend} rows, {why}"] += 1
        except BenchError as error:
            self.runs.faults.append(f"FAILED {backend}: {case}: {error}")
        return []


def choose_rows(pattern: str) -> list[tuple[str, Case]]:
    """Shuffled, so that a run which is ended early has seen some of every kind."""
    rows = [(backend, case) for backend in ROWS for case in ROWS[backend]]
    rows = [row for row in rows if re.search(pattern, f"{row[0]}: {row[1]}", re.IGNORECASE)]
    if not rows:
        raise BenchError('no row matches; they are named like "cpu: gaps, twins, high, medium"')
    random.Random(0).shuffle(rows)
    return sorted(rows, key=lambda row: row[1] not in NAMED)


def parse_arguments() -> argparse.Namespace:
    parser = timing_parser(__doc__, draws=False)
    add = parser.add_argument
    add("--rows", default="", metavar="REGEX", help="only the rows whose names match")
    add("--threads", type=int, default=0, help="with 1, the CPU is timed by the processor's clock")
    add("--scale", type=float, default=1, help="make every size so many times as long (1)")
    add("--seconds", type=float, default=inf, help="start no row after this time")
    add("--last", type=int, default=0, metavar="N", help="go on with N rows that ran out of time")
    add("--shown", type=int, default=25, help="how many of the worst cells to name (25)")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    end = time.monotonic() + arguments.seconds
    gpusieve, rows = Gpusieve(arguments.gpusieve), choose_rows(arguments.rows)[-arguments.last :]
    cells: list[Cell] = []
    with Timer(gpusieve) as timer:
        matrix = Matrix(gpusieve, timer, arguments.threads, arguments.scale)
        try:
            for row in rows:
                if time.monotonic() < end:
                    cells += matrix.cells_of(*row)
                else:
                    matrix.skipped["rows, out of time"] += 1
        finally:
            # A failure or an interruption does not waste the cells before it.
            results = {"cuda_start": matrix.cuda_start, "cells": list(map(asdict, cells))}
            save(arguments, {"machine": gpusieve.description, **results})
            print(f"{gpusieve.description}\n\n{report(cells, matrix.skipped, arguments.shown)}")
    print(f"{matrix.runs.agreements} facts of the answers agreed with an earlier run's.")
    if matrix.runs.faults:
        raise BenchError("\n".join(["some runs failed, or do not agree", *matrix.runs.faults]))


if __name__ == "__main__":
    run_script(main)
