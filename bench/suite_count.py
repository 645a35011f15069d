"""Counting, from 0 and high up. The GPU targets are set for an H100."""

from dataclasses import replace

from program import Program
from rows import KERNEL, MEMORY, MEMORY_OVER_PEER, SPEEDUP, Metric, Row, Target
from tools import BY_SIEVE, CPU, DEFAULTS, GPU, NO_FORMULA, ONE_THREAD, Engine, Tools

BASE_PRIMES = Metric("base primes", "s", lambda row: row.ours.seconds("base_primes"))
OVER_EMPTY = Metric("over empty CUDA", "s", lambda row: row.ours.seconds() - row.baseline.seconds())


def count_row(tools: Tools, text: str, engine: Engine, *targets: Target) -> Row:
    ours, peers = tools.gpusieve.count(engine, text), tools.counting_peers(engine, text)
    return Row(f"count {text}, {engine.name}", ours, list(targets), peers)


def rows(tools: Tools) -> list[Row]:
    small = [count_row(tools, stop, DEFAULTS, Target(SPEEDUP, 1, 2)) for stop in ("1e6", "1e9")]
    cpu = [
        count_row(tools, stop, engine, Target(SPEEDUP, 2, 2.5))
        for stop in ("1e10", "1e11")
        for engine in (ONE_THREAD, CPU)
    ]
    # The target for the whole process is for a command that chooses the GPU by itself.
    targets = Target(KERNEL, 0.057, 0.045), Target(OVER_EMPTY, 0.15, 0.07)
    to_1e12 = count_row(tools, "1e12", replace(GPU, options=()), *targets)
    if empty_cuda := tools.gpusieve.helper("empty_cuda"):
        to_1e12.baseline = Program("empty CUDA process", [empty_cuda])
    to_1e13 = count_row(tools, "1e13", GPU, Target(KERNEL, 1.1, 0.6), Target(MEMORY, 100))
    small_tile = Row(
        f"count 1e12, {GPU.name}, a GeForce's 99 KiB tile",
        tools.gpusieve.count(GPU, "1e12", "--tile-size=99"),
        [Target(KERNEL, 0.082, 0.065)],
    )
    return [*small, *cpu, to_1e12, small_tile, to_1e13]


def high_rows(tools: Tools) -> list[Row]:
    gpusieve = tools.gpusieve
    top = gpusieve.count(GPU, "2^64-1e9:2^64-1")
    gpu = [
        count_row(tools, "1e15:+1e11", GPU, Target(KERNEL, 0.032, 0.018)),
        count_row(tools, "1e18:+1e11", GPU, Target(KERNEL, 0.052, 0.035)),
        count_row(tools, "1.8e19:+1e11", GPU, Target(KERNEL, 0.08, 0.05)),
        Row("count 1e18:+1e13, GPU", gpusieve.count(GPU, "1e18:+1e13"), [Target(KERNEL, 5, 3)]),
        Row("base primes to 2^32, GPU", top, [Target(BASE_PRIMES, 0.04, 0.015)]),
    ]
    cpu = [
        count_row(tools, text, engine, Target(SPEEDUP, must, 2), Target(MEMORY_OVER_PEER, 1.5))
        for text in ("1e13:+1e10", "1e15:+1e10", "1e18:+1e10")
        for engine, must in ((ONE_THREAD, 1.6), (CPU, 1.2))
    ]
    narrow = count_row(tools, "1e18:+1e6", DEFAULTS, Target(SPEEDUP, 10, 30))
    command = narrow.ours.command  # this row is about choosing the primality test
    command[command.index(BY_SIEVE)] = NO_FORMULA
    return [replace(row, name=f"high {row.name}") for row in (*gpu, *cpu, narrow)]
