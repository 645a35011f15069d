"""The Python package beside primesieve's and SymPy, all as installed for the running Python."""

import sys
from importlib.util import find_spec
from pathlib import Path

from programs import PRIMESIEVE, Machine, Program, Toolbox
from ranges import known_values, parse_range
from rows import Row
from suite_library import read

TIMER = Path(__file__).with_name("time_python.py")
SYMPY = "sympy"

# SymPy lists a number at a time, so it joins only the narrow rows.
ROWS = (
    ("count", "1e3", [PRIMESIEVE]),
    ("count", "1e10", [PRIMESIEVE]),
    ("primes", "1e3", [PRIMESIEVE, SYMPY]),
    ("primes", "1e6", [PRIMESIEVE, SYMPY]),
    ("primes", "1e9", [PRIMESIEVE]),
    ("primes", "1e18:+1e5", [PRIMESIEVE, SYMPY]),
)


def python_row(work: str, text: str, peers: list[str]) -> Row:
    def program(package: str) -> Program:
        words = [sys.executable, str(TIMER), package, work]
        return Program(package, lambda span: [*words, str(span.start), str(span.stop)], read)

    lacking = "".join(f", {peer} not installed" for peer in peers if not find_spec(peer))
    span = parse_range(text)
    return Row(
        name=f"python {work} {text}{lacking}",
        span=span,
        ours=program("gpusieve"),
        peers=[program(peer) for peer in peers if find_spec(peer)],
        known_answer=known_values("count").get(span),
        skipped=None if find_spec("gpusieve") else "run pip install .",
    )


def rows(tools: Toolbox, machine: Machine) -> list[Row]:
    return [python_row(*row) for row in ROWS]
