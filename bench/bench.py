"""Time gpusieve beside primesieve 12 and other peers, and check every answer."""

import argparse
import re
import sys
import tempfile
from pathlib import Path

import chart
import suite_count
import suite_high
import suite_library
import suite_list
import suite_long
import suite_python
import suite_query
import sweep
from measure import Stopwatch, fault
from process import BenchError
from programs import PRIMESIEVE, Machine, Toolbox, describe_machine, helper_beside
from rows import Outcome, Row
from table import render

SUITES = (
    suite_count.rows,
    suite_list.rows,
    suite_library.rows,
    suite_high.rows,
    suite_query.rows,
    suite_long.rows,
    suite_python.rows,
)


def peer_option(text: str) -> tuple[str, str]:
    name, _, template = text.partition("=")
    if name in ("", PRIMESIEVE) or "{stop}" not in template:
        raise argparse.ArgumentTypeError(f"'{text}' needs a new NAME= and a command with {{stop}}")
    return name, template


def chart_option(text: str) -> Path:
    path = Path(text)
    if path.suffix != ".svg" or not path.parent.is_dir():
        raise argparse.ArgumentTypeError(f"'{text}' must be an .svg file in a folder that exists")
    return path


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("ranges", nargs="*", metavar="RANGE", help="STOP, START:STOP or START:+DISTANCE to count")
    add("--gpusieve", default="build/gpusieve", metavar="PATH")
    add("--primesieve", default=PRIMESIEVE, metavar="PATH")
    add("--sweep", action="store_true", help="then run sweep.py, with its defaults")
    add("--chart", type=chart_option, metavar="FILE.svg", help="draw the rows with a timed peer")
    add("--empty-cuda", metavar="PATH", help="default: bench/empty_cuda beside gpusieve")
    add("--mpirun", default="mpirun", metavar="COMMAND", help="launches gpusieve-mpi")
    add(
        "--peer",
        type=peer_option,
        action="append",
        default=[],
        metavar="NAME=COMMAND",
        help="another counter; {start}, {stop} and {threads} in COMMAND are filled in",
    )
    add("--scratch", metavar="FOLDER", help="where to write lists, 2 GB (default: TMPDIR)")
    add("--rows", default="", metavar="REGEX", help="only the rows whose names match")
    add(
        "--limit",
        type=float,
        default=30,
        metavar="SECONDS",
        help="leave a peer out where it would need longer; 0 runs no peer (default: 30)",
    )
    add(
        "--budget",
        type=float,
        default=1.5,
        metavar="SECONDS",
        help="how long to repeat each program in a row (default: 1.5)",
    )
    return parser.parse_intermixed_args()


def toolbox(arguments: argparse.Namespace, scratch: Path) -> Toolbox:
    empty_cuda = arguments.empty_cuda or helper_beside(arguments.gpusieve, "empty_cuda")
    peers = dict(arguments.peer)
    return Toolbox(
        arguments.gpusieve,
        arguments.primesieve,
        scratch,
        empty_cuda,
        peers,
        arguments.mpirun,
    )


def choose_rows(arguments: argparse.Namespace, tools: Toolbox, machine: Machine) -> list[Row]:
    rows = [row for text in arguments.ranges for row in suite_count.rows_for(tools, machine, text)]
    rows = rows or [row for suite in SUITES for row in suite(tools, machine)]
    chosen = [row for row in rows if re.search(arguments.rows, row.name, re.IGNORECASE)]
    if not chosen:
        raise BenchError("no row matches; the rows are: " + "; ".join(row.name for row in rows))
    return chosen


def benchmark(arguments: argparse.Namespace, tools: Toolbox) -> None:
    machine = describe_machine(tools.gpusieve_path)
    rows = choose_rows(arguments, tools, machine)
    beside = f", beside {tools.primesieve_version()}" if arguments.limit > 0 else ""

    stopwatch = Stopwatch(arguments.limit, arguments.budget)
    results: list[tuple[Row, Outcome | None]] = []
    try:
        for row in rows:
            if row.skipped:
                results.append((row, None))
                continue
            print(f"timing {row.name}", file=sys.stderr)
            results.append((row, stopwatch.measure(row)))
    finally:
        # A failure or an interruption does not waste the rows before it.
        if results:
            print(f"{machine.description}{beside}\n\n{render(results)}", flush=True)
    if any(outcome and fault(row, outcome) for row, outcome in results):
        raise BenchError("the answers do not agree")
    if arguments.chart:
        arguments.chart.write_text(chart.draw(results, machine.description + beside), "utf-8")


def main() -> None:
    arguments = parse_arguments()
    with tempfile.TemporaryDirectory(dir=arguments.scratch) as scratch:
        benchmark(arguments, toolbox(arguments, Path(scratch)))
    if arguments.sweep:
        sweep.main(["--gpusieve", arguments.gpusieve])


if __name__ == "__main__":
    try:
        main()
    except (BenchError, OSError, ValueError, re.error) as error:
        sys.exit(f"bench: {error}")
