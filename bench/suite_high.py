"""Counting high up. The GPU targets are set for an H100; kernel times leave out base primes."""

from dataclasses import replace

from programs import Machine, Toolbox, helper_beside
from rows import Row, base_prime_time, kernel_time, memory_beside_peer, speedup
from suite_count import count_row


def gpu_rows(tools: Toolbox, machine: Machine) -> list[Row]:
    targets = {"1e15": (0.032, 0.018), "1e18": (0.052, 0.035), "1.8e19": (0.08, 0.05)}
    windows = [
        count_row(tools, machine, f"{height}:+1e11", "gpu", kernel_time(*seconds))
        for height, seconds in targets.items()
    ]
    wide = count_row(tools, machine, "1e18:+1e13", "gpu", kernel_time(5, 3))
    base_primes = replace(
        count_row(tools, machine, "2^64-1e9:2^64-1", "gpu", base_prime_time(0.04, 0.015)),
        name="base primes to 2^32, GPU",
        ours=tools.gpusieve("count", "gpu", "--backend=gpu", "--method=sieve"),
        peers=[],
    )
    return [*windows, replace(wide, peers=[]), base_primes]


def cpu_rows(tools: Toolbox, machine: Machine) -> list[Row]:
    targets = speedup(1.2, 2), memory_beside_peer(1.5)
    return [
        replace(
            count_row(tools, machine, f"{height}:+1e10", "cpu", *targets, threads=threads),
            memory_gauge=helper_beside(tools.gpusieve_path, "peak_memory"),
        )
        for height in ("1e13", "1e15", "1e18")
        for threads in (1, None)
    ]


def rows(tools: Toolbox, machine: Machine) -> list[Row]:
    narrow = count_row(tools, machine, "1e18:+1e6", None, speedup(10, 30))
    every = [*gpu_rows(tools, machine), *cpu_rows(tools, machine), narrow]
    return [replace(row, name=f"high {row.name}") for row in every]
