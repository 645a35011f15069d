"""The C library beside libprimesieve, both timed from within by bench/library."""

from dataclasses import replace

from programs import PRIMESIEVE, SONAME, Machine, Program, Reading, Toolbox, helper_beside
from ranges import known_values, parse_range
from rows import Row, Target, speedup, warm_time

SPARE_DEVICE_BYTES = 2 * 10**9


def read(output: str) -> Reading:
    answer, seconds = output.split()
    return Reading(frozenset([int(answer)]), warm_seconds=float(seconds))


def library_row(tools: Toolbox, work: str, text: str, how: str, target: Target) -> Row:
    timer = helper_beside(tools.gpusieve_path, "time_library")
    peer_library = tools.libprimesieve()

    def program(name: str, *library: str) -> Program:
        return Program(
            name, lambda span: [str(timer), work, str(span.start), str(span.stop), *library], read
        )

    return Row(
        name=f"library {work} {text}, {how}",
        span=parse_range(text),
        ours=program("gpusieve"),
        peers=[program(PRIMESIEVE, str(peer_library))] if peer_library else [],
        known_answer=None,
        targets=(target,),
        skipped=None if timer else "run make bench-programs",
        budget_share=0.3,
    )


def host_row(tools: Toolbox, work: str, text: str, how: str, target: Target) -> Row:
    row = library_row(tools, work, text, how, target)
    return row if row.peers else replace(row, skipped=f"no {SONAME}")


def device_row(tools: Toolbox, machine: Machine) -> Row:
    row = library_row(tools, "device", "1e11", "GPU", warm_time(0.06, 0.025))
    count = known_values("count")[row.span]
    needed = 8 * count + SPARE_DEVICE_BYTES
    too_small = f"needs {needed / 1e9:.0f} GB on the GPU" if machine.gpu_bytes < needed else None
    skipped = row.skipped or machine.lacks("gpu") or too_small
    return replace(row, peers=[], known_answer=count, output_bytes=8 * count, skipped=skipped)


def rows(tools: Toolbox, machine: Machine) -> list[Row]:
    lists = [
        host_row(tools, work, f"{height}:+5e8", "CPU, 1 thread", speedup(1, 1.5))
        for work in ("array", "iterator")
        for height in ("1e9", "1e15")
    ]
    counts = [
        host_row(tools, "count", f"{height}:+1e6", "defaults", speedup(1 / 1.5, 1))
        for height in ("1e9", "1e12", "1e15")
    ]
    return [device_row(tools, machine), *lists, *counts]
