"""Time gpusieve beside primesieve 12 and other peers, and check every answer."""

import argparse
import re
import sys
from pathlib import Path

import suite_count
from measure import disagreeing, measure
from process import BenchError
from programs import PRIMESIEVE, Machine, Toolbox, describe_machine
from rows import Outcome, Row
from table import render

SUITES = (suite_count.rows,)


def peer_option(text: str) -> tuple[str, str]:
    name, _, template = text.partition("=")
    if name in ("", PRIMESIEVE) or "{stop}" not in template:
        raise argparse.ArgumentTypeError(f"'{text}' needs a new NAME= and a command with {{stop}}")
    return name, template


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("ranges", nargs="*", metavar="RANGE", help="STOP, START:STOP or START:+DISTANCE to count")
    add("--gpusieve", default="build/gpusieve", metavar="PATH")
    add("--primesieve", default=PRIMESIEVE, metavar="PATH")
    add("--empty-cuda", metavar="PATH", help="default: bench/empty_cuda beside gpusieve")
    add(
        "--peer",
        type=peer_option,
        action="append",
        default=[],
        metavar="NAME=COMMAND",
        help="another counter; {start}, {stop} and {threads} in COMMAND are filled in",
    )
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


def toolbox(arguments: argparse.Namespace) -> Toolbox:
    beside = Path(arguments.gpusieve).parent / "bench" / "empty_cuda"
    empty_cuda = arguments.empty_cuda or (str(beside) if beside.exists() else None)
    return Toolbox(arguments.gpusieve, arguments.primesieve, empty_cuda, dict(arguments.peer))


def choose_rows(arguments: argparse.Namespace, tools: Toolbox, machine: Machine) -> list[Row]:
    rows = [row for text in arguments.ranges for row in suite_count.rows_for(tools, machine, text)]
    rows = rows or [row for suite in SUITES for row in suite(tools, machine)]
    chosen = [row for row in rows if re.search(arguments.rows, row.name, re.IGNORECASE)]
    if not chosen:
        raise BenchError("no row matches; the rows are: " + "; ".join(row.name for row in rows))
    return chosen


def benchmark(arguments: argparse.Namespace) -> None:
    tools = toolbox(arguments)
    machine = describe_machine(tools.gpusieve_path)
    rows = choose_rows(arguments, tools, machine)
    beside = f", beside {tools.primesieve_version()}" if arguments.limit > 0 else ""

    results: list[tuple[Row, Outcome | None]] = []
    try:
        for row in rows:
            if row.needs_gpu and machine.gpu is None:
                results.append((row, None))
                continue
            print(f"timing {row.name}", file=sys.stderr)
            results.append((row, measure(row, arguments.limit, arguments.budget)))
    finally:
        # A failure or an interruption does not waste the rows before it.
        if results:
            print(f"{machine.description}{beside}\n\n{render(results)}", flush=True)
    if any(outcome and disagreeing(row, outcome) for row, outcome in results):
        raise BenchError("the answers do not agree")


if __name__ == "__main__":
    try:
        benchmark(parse_arguments())
    except (BenchError, ValueError, re.error) as error:
        sys.exit(f"bench: {error}")
