"""Listing as text. The GPU targets are set for an H100 on PCIe 5.

Every count is checked, and bytes are compared with the peer's by size and CRC: those of the timed
file itself, and otherwise those of a second run over at most the top DIGEST_WIDTH of the range.
"""

import os
from dataclasses import dataclass, replace

from process import in_shell
from programs import PRIMESIEVE, Machine, Program, Toolbox, engine_name, engine_options
from ranges import Range, known_values, parse_range
from rows import Row, Target, rate, share_of_baseline, speedup

DIGEST_WIDTH = 2 * 10**9
SINK_RANGE = "2e9"  # 1 GB of text: files and pipes are too slow for more
PCIE_GIGABYTES_A_SECOND = 49
DRAIN = "| cat >/dev/null"


def primes_to(stop: int) -> int:
    return known_values("count")[Range(0, stop)]


def text_bytes(stop: int) -> int:
    """Each prime has a digit and a newline, and one more digit for each power of 10 below it."""
    powers = (10**exponent for exponent in range(1, len(str(stop))))
    return 2 * primes_to(stop) + sum(primes_to(stop) - primes_to(power) for power in powers)


def digest(command: list[str]) -> list[str]:
    return in_shell('"$@" | cksum', command)


@dataclass(frozen=True)
class Lister:
    """The rows of one engine."""

    tools: Toolbox
    machine: Machine
    backend: str | None
    threads: int | None = None

    def writing_to(self, path: str) -> Program:
        options = ["--list", f"--output={path}", *engine_options(self.backend, self.threads)]
        return self.tools.gpusieve("count", self.backend, *options, warm=self.backend == "gpu")

    def printing(self, span: Range) -> list[str]:
        options = engine_options(self.backend, self.threads)
        return [self.tools.gpusieve_path, "--list", *options, str(span.start), str(span.stop)]

    def peer_printing(self, span: Range) -> list[str]:
        return self.tools.primesieve("--print").command(span)

    def row(self, text: str, sink: str, ours: Program, *targets: Target) -> Row:
        """Both ends need known counts, and the start must not be prime."""
        span = parse_range(text)
        top = Range(max(span.start, span.stop - DIGEST_WIDTH), span.stop)
        return Row(
            name=f"list {text} to {sink}, {engine_name(self.backend, self.threads)}",
            span=span,
            ours=ours,
            peers=[Program(PRIMESIEVE, self.peer_printing, shared=ours.read is not None)],
            known_answer=primes_to(span.stop) - primes_to(span.start),
            targets=targets,
            skipped=self.machine.lacks(self.backend),
            output_bytes=text_bytes(span.stop) - text_bytes(span.start),
            digests=(digest(self.printing(top)), digest(self.peer_printing(top))),
            budget_share=0.5,
        )

    def to_nowhere(self, text: str, *targets: Target) -> Row:
        return self.row(text, os.devnull, self.writing_to(os.devnull), *targets)

    def plain_command(self, text: str, *targets: Target) -> Row:
        return self.row(text, os.devnull, Program("gpusieve", self.printing), *targets)

    def beside_dd(self, sink: str, ours: Program, least_speedup: float) -> tuple[Row, list[str]]:
        """A slow sink excuses a missed speed-up, and a fast one a missed share of dd."""
        targets = share_of_baseline("of dd", 0.8), speedup(least_speedup, name="or speed-up")
        row = self.row(SINK_RANGE, sink, ours, *targets)
        size = f"count={row.output_bytes}"
        return row, ["dd", "if=/dev/zero", "bs=1M", "iflag=count_bytes", size]

    def to_file(self, least_speedup: float) -> Row:
        path, zeros = self.tools.scratch / "primes.txt", self.tools.scratch / "zeros"
        ours = replace(self.writing_to(str(path)), writes=path)
        row, dd = self.beside_dd("a file", ours, least_speedup)
        return replace(
            row,
            baseline=Program("dd to a file", lambda _: [*dd, f"of={zeros}"], writes=zeros),
            digests=(in_shell('cksum <"$1"', [str(path)]), digest(self.peer_printing(row.span))),
        )

    def to_pipe(self, least_speedup: float) -> Row:
        writer = self.writing_to("/dev/fd/3")
        script = f'{{ "$@" 3>&1 >&4 {DRAIN}; }} 4>&1'  # the list is piped, and the JSON is not
        ours = replace(writer, command=lambda span: in_shell(script, writer.command(span)))
        row, dd = self.beside_dd("a pipe", ours, least_speedup)
        piped_dd = Program("dd to a pipe", lambda _: in_shell(f'"$@" {DRAIN}', dd))
        return replace(row, baseline=piped_dd)


def rows(tools: Toolbox, machine: Machine) -> list[Row]:
    gpu, cpu = Lister(tools, machine, "gpu"), Lister(tools, machine, "cpu")
    scaling = max(1, machine.cores / 2)  # two of the cores may be threads of one
    return [
        gpu.to_nowhere("1e10", speedup(25), rate(text_bytes(10**10), PCIE_GIGABYTES_A_SECOND)),
        replace(cpu, threads=1).to_nowhere("1e10", speedup(2, 4)),
        cpu.to_nowhere("1e10", speedup(2 * scaling, 4 * scaling)),
        gpu.to_file(25),
        cpu.to_file(2 * scaling),
        gpu.to_pipe(25),
        cpu.to_pipe(2 * scaling),
        Lister(tools, machine, None).plain_command("1e6:1e7", speedup(2)),
    ]
