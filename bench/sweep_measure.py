"""Times the sweep's cells: the CPU and auto as real processes, and the GPU in one process."""

import json
import os
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median

from process import BenchError, OverLimitError, run
from programs import helper_beside
from sweep_cells import Cell, span_of

MOST_RUNS = 5
ENOUGH_SECONDS = 0.02
START_UP_RUNS = 3


@dataclass(frozen=True)
class Sweep:
    gpusieve_path: str
    heights: list[str]
    widths: list[str]
    limit: float

    def run_command(self, height: str, width: str, backend: str, limit: float | None) -> Cell:
        command = [self.gpusieve_path, "--json", f"--backend={backend}", height, "--dist", width]
        done = run(command, limit=limit)
        result = json.loads(done.output)
        seconds = result["seconds"]["total"]
        return Cell(
            height, width, backend, result["backend"], result["count"], seconds, done.seconds
        )

    def best_run(self, height: str, width: str, backend: str, limit: float) -> Cell:
        runs: list[Cell] = []
        while len(runs) < MOST_RUNS and sum(r.process_seconds for r in runs) < ENOUGH_SECONDS:
            runs.append(self.run_command(height, width, backend, limit))
        return min(runs, key=lambda cell: cell.process_seconds)

    def command_cells(self, backend: str, gpu_cells: list[Cell]) -> Iterator[Cell]:
        """Each may take the limit, plus the GPU's time. A height ends at the first that is over."""
        allowance = {(cell.height, cell.width): cell.process_seconds for cell in gpu_cells}
        for height in self.heights:
            for width in self.widths:
                try:
                    limit = self.limit + allowance.get((height, width), 0)
                    yield self.best_run(height, width, backend, limit)
                except OverLimitError:
                    break

    def gpu_cells(self) -> list[Cell]:
        """A process's time is the count's own, plus the start-up measured at the first cell."""
        driver = helper_beside(self.gpusieve_path, "time_counts")
        if driver is None:
            raise BenchError("bench/time_counts is not beside gpusieve; run make bench-programs")
        os.environ.setdefault("CUDA_DEVICE_MAX_CONNECTIONS", "2")  # as the command sets it
        places = [(height, width) for height in self.heights for width in self.widths]
        spans = [span_of(*place) for place in [places[0], *places]]  # the first starts CUDA
        output = run([driver, "gpu", *(str(n) for s in spans for n in (s.start, s.stop))]).output
        results = [(int(n), float(t)) for n, t in map(str.split, output.splitlines()[1:])]
        processes = (self.run_command(*places[0], "gpu", None) for _ in range(START_UP_RUNS))
        start_up = median(cell.process_seconds for cell in processes) - results[0][1]
        return [
            Cell(*place, "gpu", "gpu", count, seconds, seconds + start_up)
            for place, (count, seconds) in zip(places, results, strict=True)
        ]
