"""Lays the results out as one Markdown table."""

from measure import disagreeing, expected_answer
from process import memory_floor_mib
from rows import Outcome, Row, Target, Timing

LEGEND = (
    "Times are medians, with the number of runs in brackets; all but Kernel are whole processes.\n"
    "A peer's cell ends with its time divided by ours. Memory is the peak resident size."
)


def quantity(value: float | None, unit: str = "s") -> str:
    if value is None:
        return "-"
    if unit == "s" and abs(value) < 0.9995:
        value, unit = value * 1000, "ms"
    digits = f"{value:.3g}" if abs(value) < 999.5 else f"{value:.0f}"
    return f"{digits}x" if unit == "x" else f"{digits} {unit}"


def memory_text(peak_mib: float) -> str:
    floor = memory_floor_mib()
    return f"{peak_mib:.0f} MiB" if peak_mib > floor else f"<{floor + 1:.0f} MiB"


def time_text(timing: Timing) -> str:
    return f"{quantity(timing.seconds)} ({len(timing.all_seconds)})"


def peer_cell(name: str, outcome: Outcome) -> str:
    if name in outcome.left_out:
        return f"left out (about {quantity(outcome.left_out[name])})"
    if name not in outcome.peers:
        return "-"
    peer = outcome.peers[name]
    ratio = quantity(peer.seconds / outcome.ours.seconds, "x")
    return f"{time_text(peer)}, {memory_text(peer.peak_mib)}, {ratio}"


def answer_cell(row: Row, outcome: Outcome) -> str:
    expected = expected_answer(row, outcome)
    if wrong := disagreeing(row, outcome):
        return f"MISMATCH: {', '.join(wrong)} did not print {expected}"
    witnesses = ["known"] * (row.known_answer is not None) + ["peer"] * bool(outcome.peers)
    return f"{expected} ({', '.join(witnesses) or 'UNCHECKED'})"


def target_text(target: Target, outcome: Outcome) -> str:
    value = target.measure(outcome)
    if value is None:
        return f"{target.name} {quantity(target.must, target.unit)}: not measured"
    verdicts = (
        f"{label}{quantity(bound, target.unit)} {'met' if target.met(value, bound) else 'missed'}"
        for label, bound in (("", target.must), ("toward ", target.toward))
        if bound is not None
    )
    return f"{target.name} {', '.join(verdicts)}"


def lines_of(row: Row, outcome: Outcome | None, peers: list[str]) -> list[list[str]]:
    if outcome is None:
        return [[row.name, "skipped: no GPU"]]
    ours = outcome.ours
    cells = [row.name, quantity(ours.kernel_seconds), time_text(ours), memory_text(ours.peak_mib)]
    cells += [peer_cell(name, outcome) for name in peers]
    cells += [answer_cell(row, outcome), "; ".join(target_text(t, outcome) for t in row.targets)]
    if baseline := outcome.baseline:
        return [
            cells,
            ["empty CUDA process", "", time_text(baseline), memory_text(baseline.peak_mib)],
        ]
    return [cells]


def render(results: list[tuple[Row, Outcome | None]]) -> str:
    peers = list(dict.fromkeys(peer.name for row, _ in results for peer in row.peers))
    header = ["Work", "Kernel", "Process", "Memory", *peers, "Answer", "Targets"]
    lines = [header] + [line for row, outcome in results for line in lines_of(row, outcome, peers)]
    lines = [line + [""] * (len(header) - len(line)) for line in lines]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    rows = ("| " + " | ".join(map(str.ljust, line, widths)) + " |" for line in lines)
    return "\n".join([*rows, "", LEGEND])
