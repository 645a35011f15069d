"""The sweep's results, and the TSV that holds them."""

import csv
from dataclasses import astuple, dataclass, fields
from pathlib import Path

from ranges import Range, parse_range


@dataclass(frozen=True)
class Cell:
    height: str
    width: str
    backend: str  # cpu, gpu or auto
    ran_on: str
    count: int
    seconds: float  # by the library's clock; only auto's includes CUDA's start-up
    process_seconds: float


def span_of(height: str, width: str) -> Range:
    return parse_range(f"{height}:+{width}")


def write_cells(path: Path, cells: list[Cell]) -> None:
    with path.open("w", newline="") as file:
        table = csv.writer(file, delimiter="\t", lineterminator="\n")
        table.writerow(field.name for field in fields(Cell))
        for cell in cells:
            table.writerow(f"{v:.6g}" if isinstance(v, float) else v for v in astuple(cell))


def read_cells(path: Path) -> list[Cell]:
    _, *lines = csv.reader(path.read_text().splitlines(), delimiter="\t")
    return [
        Cell(height, width, backend, ran_on, int(count), float(seconds), float(process))
        for height, width, backend, ran_on, count, seconds, process in lines
    ]
