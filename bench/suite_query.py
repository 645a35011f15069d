"""Tuplets, gaps, sums, classes, steps and the nth prime. The GPU targets are set for an H100."""

from dataclasses import replace

from identities import class_total, gap_total, last_step
from programs import PRIMESIEVE, Answer, Machine, Program, Toolbox, engine_name, read_numbers
from ranges import Range, known_values, parse_range
from rows import Row, Target, kernel_beside_count, kernel_time, speedup
from suite_count import count_row

BUDGET_SHARE = 0.5


def tuplet_row(
    tools: Toolbox, machine: Machine, size: int, text: str, backend: str, target: Target
) -> Row:
    row = count_row(tools, machine, text, backend, target)
    name = {2: "twins", 6: "sextuplets"}[size]
    return replace(
        row,
        name=f"{name} {text}, {engine_name(backend, None)}",
        ours=tools.gpusieve("count", backend, f"--backend={backend}", f"--tuplet={size}"),
        peers=[tools.primesieve(f"--count={size}")] if backend == "cpu" else [],
        known_answer=known_values(f"tuplet{size}")[row.span],
    )


def nth_program(tools: Toolbox, backend: str, n: int) -> Program:
    words = [tools.gpusieve_path, "--json", f"--backend={backend}", f"--nth={n}"]
    return replace(tools.gpusieve("prime", backend), command=lambda _: words)


def cpu_nth_row(tools: Toolbox, text: str) -> Row:
    """The span's stop holds n, so that the peer's time can be estimated from smaller ones."""
    span = parse_range(text)
    words = [tools.primesieve_path, "--nth-prime", "--quiet"]
    return Row(
        name=f"nth {text}, {engine_name('cpu', None)}",
        span=span,
        ours=nth_program(tools, "cpu", span.stop),
        peers=[Program(PRIMESIEVE, lambda part: [*words, str(part.stop)], read_numbers)],
        known_answer=known_values("nth")[span],
        targets=(speedup(1.5),),
    )


def reducer_rows(tools: Toolbox, machine: Machine) -> list[Row]:
    def beside_count(
        name: str,
        text: str,
        key: str | Answer,
        options: str,
        must: float = 1.5,
        toward: float = 1.1,
    ) -> Row:
        count = count_row(tools, machine, text, "gpu", kernel_beside_count(must, toward))
        return replace(
            count,
            name=f"{name} {text}, GPU",
            ours=tools.gpusieve(key, "gpu", "--backend=gpu", *options.split()),
            peers=[],
            baseline=replace(count.ours, name="(a count of that range)", shared=True),
            baseline_differs=key in ("sum", "prime"),
        )

    span = parse_range("1e12")
    n = known_values("count")[span]
    return [
        beside_count("gap histogram", "1e12", gap_total, "--gaps", 3, 2),
        beside_count("gaps from 1000,", "1e18:+1e12", gap_total, "--gaps --min-gap=1000", 2, 1.2),
        replace(
            beside_count("sum", "1e12", "sum", "--sum"), known_answer=known_values("sum")[span]
        ),
        beside_count("classes mod 4,", "1e12", class_total, "--count --mod=4"),
        beside_count("classes mod 30,", "1e12", class_total, "--count --mod=30"),
        beside_count("steps of 1e10,", "1e12", last_step, "--count --step=1e10"),
        replace(
            beside_count("nth, the last below", "1e12", "prime", ""),
            ours=nth_program(tools, "gpu", n),
            known_answer=known_values("nth")[Range(0, n)],
        ),
    ]


def rows(tools: Toolbox, machine: Machine) -> list[Row]:
    every = [
        tuplet_row(tools, machine, 2, "1e12", "gpu", kernel_time(0.11, 0.05)),
        tuplet_row(tools, machine, 6, "1e14", "gpu", kernel_time(1.5, 0.5)),
        *reducer_rows(tools, machine),
        tuplet_row(tools, machine, 2, "1e11", "cpu", speedup(2)),
        tuplet_row(tools, machine, 6, "1e11", "cpu", speedup(10)),
        cpu_nth_row(tools, "1e9"),
    ]
    return [replace(row, name=f"query {row.name}", budget_share=BUDGET_SHARE) for row in every]
