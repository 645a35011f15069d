"""Time counts by width and height, on each backend; name the worst cells and draw all."""

import argparse
import sys
from pathlib import Path

from process import BenchError
from programs import describe_machine
from sweep_cells import Cell, read_cells, write_cells
from sweep_measure import Sweep
from sweep_picture import draw
from sweep_report import mismatches, report

HEIGHTS = ["1e10", "1e12", "1e14", "1e16", "1e18", "1.8e19"]
WIDTHS = [f"1e{power}" for power in range(2, 13)]


def parse_arguments(words: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--gpusieve", default="build/gpusieve", metavar="PATH")
    add("--tsv", type=Path, metavar="PATH", help="default: sweep.tsv beside gpusieve")
    add("--svg", type=Path, metavar="PATH", help="default: beside the TSV")
    add("--redraw", action="store_true", help="read the TSV, and time nothing")
    add("--heights", nargs="+", default=HEIGHTS, metavar="N")
    add("--widths", nargs="+", default=WIDTHS, metavar="N", help="ascending")
    add(
        "--limit",
        type=float,
        default=1,
        metavar="SECONDS",
        help="stop a CPU cell that takes longer, and leave out the wider ones (default: 1)",
    )
    return parser.parse_args(words)


def measure(sweep: Sweep) -> list[Cell]:
    machine = describe_machine(sweep.gpusieve_path)
    print(f"{machine.description}\n", flush=True)
    gpu = sweep.gpu_cells() if machine.gpu_bytes else []
    return [*sweep.command_cells("cpu", []), *gpu, *sweep.command_cells("auto", gpu)]


def main(words: list[str]) -> None:
    arguments = parse_arguments(words)
    tsv = arguments.tsv or Path(arguments.gpusieve).with_name("sweep.tsv")
    svg = arguments.svg or tsv.with_suffix(".svg")
    if not arguments.redraw:
        sweep = Sweep(arguments.gpusieve, arguments.heights, arguments.widths, arguments.limit)
        write_cells(tsv, measure(sweep))
    cells = read_cells(tsv)
    if not cells:
        raise BenchError("no cell finished within the limit")
    svg.write_text(draw(cells))
    print(f"{report(cells)}\nThe table is {tsv}, and the picture {svg}.")
    if mismatches(cells):
        raise BenchError("the answers do not agree")


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except (BenchError, OSError, ValueError) as error:
        sys.exit(f"sweep: {error}")
