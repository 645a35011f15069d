"""Counting. The GPU targets are set for an H100."""

from dataclasses import replace

from programs import Machine, Program, Toolbox, engine_name, engine_options
from ranges import known_values, parse_range
from rows import Row, Target, kernel_time, memory, speedup, time_over_baseline


def count_row(
    tools: Toolbox,
    machine: Machine,
    text: str,
    backend: str | None,
    *targets: Target,
    threads: int | None = None,
) -> Row:
    span = parse_range(text)
    primesieve = tools.primesieve(*engine_options(None, threads))
    return Row(
        name=f"count {text}, {engine_name(backend, threads)}",
        span=span,
        ours=tools.gpusieve("count", backend, "--count", *engine_options(backend, threads)),
        peers=[primesieve, *tools.other_peers(span, threads, machine.cores)],
        known_answer=known_values("count").get(span),
        targets=targets,
        skipped=machine.lacks(backend),
    )


def rows_for(tools: Toolbox, machine: Machine, text: str) -> list[Row]:
    """A range of the user's choosing, on each backend."""
    return [count_row(tools, machine, text, backend) for backend in ("cpu", "gpu")]


def rows(tools: Toolbox, machine: Machine) -> list[Row]:
    small = [count_row(tools, machine, stop, None, speedup(1, 2)) for stop in ("1e6", "1e9")]
    cpu = [
        count_row(tools, machine, stop, "cpu", speedup(1.5, 2), threads=threads)
        for stop in ("1e10", "1e11")
        for threads in (1, None)
    ]
    empty_cuda = tools.empty_cuda_path
    # The whole-process target is for the plain command, which must choose the GPU by itself.
    to_1e12 = replace(
        count_row(
            tools, machine, "1e12", "gpu", kernel_time(0.09, 0.05), time_over_baseline(0.15, 0.07)
        ),
        ours=tools.gpusieve("count", "gpu", "--count"),
        baseline=Program("empty CUDA process", lambda _: [empty_cuda]) if empty_cuda else None,
    )
    to_1e13 = count_row(tools, machine, "1e13", "gpu", kernel_time(1.1, 0.6), memory(100))
    return [*small, *cpu, to_1e12, to_1e13]
