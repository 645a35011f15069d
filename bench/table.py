"""Lays the results out as one Markdown table."""

from measure import expected_answer, fault
from process import memory_floor_mib
from rows import Outcome, Row, Target, Timing, gigabytes_a_second

LEGEND = (
    "Times are medians, with the number of runs in brackets; Warm leaves out start-up, and is\n"
    "what Rate and the ratios use where it is given; otherwise they use the whole process.\n"
    "A peer's cell ends with its time divided by ours. Memory is the peak resident size."
)


def quantity(value: float | None, unit: str = "s") -> str:
    if value is None:
        return "-"
    if unit == "s" and abs(value) < 0.9995:
        value, unit = value * 1000, "ms"
    digits = f"{value:.3g}" if abs(value) < 999.5 else f"{value:.0f}"
    return f"{digits}x" if unit == "x" else f"{digits} {unit}"


def memory_text(timing: Timing) -> str:
    floor, peak_mib = memory_floor_mib(), timing.gauged_mib or timing.peak_mib
    return (
        f"{peak_mib:.0f} MiB" if timing.gauged_mib or peak_mib > floor else f"<{floor + 1:.0f} MiB"
    )


def time_text(timing: Timing, seconds: float | None = None) -> str:
    return f"{quantity(seconds or timing.seconds)} ({len(timing.all_seconds)})"


def own_cells(name: str, row: Row, timing: Timing) -> list[str]:
    rate = gigabytes_a_second(row.output_bytes, timing) if row.output_bytes else None
    times = [quantity(timing.kernel_seconds), quantity(timing.warm_seconds), time_text(timing)]
    return [name, *times, quantity(rate, "GB/s"), memory_text(timing)]


def peer_cell(name: str, outcome: Outcome) -> str:
    if name in outcome.left_out:
        return f"left out (about {quantity(outcome.left_out[name])})"
    if name not in outcome.peers:
        return "-"
    peer = outcome.peers[name]
    ratio = quantity(peer.work_seconds / outcome.ours.work_seconds, "x")
    return f"{time_text(peer, peer.work_seconds)}, {memory_text(peer)}, {ratio}"


def answer_cell(row: Row, outcome: Outcome) -> str:
    if wrong := fault(row, outcome):
        return f"MISMATCH: {wrong}"
    witnesses = {
        "known": row.known_answer is not None,
        "peer": any(peer.readings[0].numbers for peer in outcome.peers.values()),
        "peer's bytes": outcome.same_bytes,
    }
    names = ", ".join(name for name, agrees in witnesses.items() if agrees)
    return f"{expected_answer(row, outcome)} ({names or 'UNCHECKED'})"


def target_text(target: Target, outcome: Outcome) -> str:
    value = target.measure(outcome)
    if value is None:
        return f"{target.name} {quantity(target.must or target.toward, target.unit)}: not measured"
    verdicts = (
        f"{label}{quantity(bound, target.unit)} {'met' if target.met(value, bound) else 'missed'}"
        for label, bound in (("", target.must), ("toward ", target.toward))
        if bound is not None
    )
    return f"{target.name} {quantity(value, target.unit)}: {', '.join(verdicts)}"


def lines_of(row: Row, outcome: Outcome | None, peers: list[str]) -> list[list[str]]:
    if outcome is None:
        return [[row.name, f"skipped: {row.skipped}"]]
    cells = own_cells(row.name, row, outcome.ours)
    cells += [peer_cell(name, outcome) for name in peers]
    cells += [answer_cell(row, outcome), "; ".join(target_text(t, outcome) for t in row.targets)]
    if row.baseline and outcome.baseline:
        return [cells, own_cells(row.baseline.name, row, outcome.baseline)]
    return [cells]


def render(results: list[tuple[Row, Outcome | None]]) -> str:
    peers = list(dict.fromkeys(peer.name for row, _ in results for peer in row.peers))
    header = ["Work", "Kernel", "Warm", "Process", "Rate", "Memory", *peers, "Answer", "Targets"]
    lines = [header] + [line for row, outcome in results for line in lines_of(row, outcome, peers)]
    lines = [line + [""] * (len(header) - len(line)) for line in lines]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    rows = ("| " + " | ".join(map(str.ljust, line, widths)) + " |" for line in lines)
    return "\n".join([*rows, "", LEGEND])
