"""Times a row's programs in turn, so that a drifting machine affects them all alike."""

import shlex
from dataclasses import dataclass, field

from process import Finished, memory_floor_mib, run
from programs import Program, Reading
from ranges import Range
from rows import Outcome, Row, Timing

MOST_RUNS = 101
FIRST_PROBE_WIDTH = 10**7
PROBE_SECONDS = 0.15


def estimate_seconds(program: Program, span: Range) -> float:
    """Time ever wider starts of the range; the last two give a rate that is free of start-up."""
    whole = span.stop - span.start
    if whole <= FIRST_PROBE_WIDTH:
        return 0

    def probe(width: int) -> float:
        return run_once(program, Range(span.start, span.start + width)).seconds

    width = FIRST_PROBE_WIDTH
    seconds = probe(width)
    while width < whole:
        wider = min(4 * width, whole)
        extra = probe(wider) - seconds
        if extra > max(PROBE_SECONDS, seconds):
            return seconds + extra * (whole - width) / (wider - width)
        width, seconds = wider, seconds + extra
    return seconds


def wants_another_run(timing: Timing, budget: float) -> bool:
    """Three runs make a median, which is worth up to twice the budget."""
    runs, spent = len(timing.all_seconds), sum(timing.all_seconds)
    if runs == 0 or (runs < 3 and 3 * spent / runs <= 2 * budget):
        return True
    return runs < MOST_RUNS and spent + spent / runs <= budget


def run_once(program: Program, span: Range) -> Finished:
    if program.writes:
        program.writes.unlink(missing_ok=True)
    return run(program.command(span), discard_output=program.read is None)


def gauge_memory(gauge: str, command: list[str], timing: Timing) -> float:
    if timing.peak_mib > memory_floor_mib():
        return timing.peak_mib
    return int(run([gauge, *command]).output.split()[-1]) / 1024


@dataclass
class Stopwatch:
    """Repeats each program for about `budget` seconds. A `peer_limit` of 0 runs no peer."""

    peer_limit: float
    budget: float
    shared_timings: dict[str, Timing] = field(default_factory=dict)
    peer_digests: dict[str, str] = field(default_factory=dict)

    def measure(self, row: Row) -> Outcome:
        outcome = Outcome()
        entries = [(row.ours, outcome.ours)]
        for peer in row.peers if self.peer_limit > 0 else []:
            key = shlex.join(peer.command(row.span))
            if key in self.shared_timings:
                outcome.peers[peer.name] = self.shared_timings[key]
            elif (estimate := estimate_seconds(peer, row.span)) > self.peer_limit:
                outcome.left_out[peer.name] = estimate
            else:
                entries.append((peer, outcome.peers.setdefault(peer.name, Timing())))
                if peer.shared:
                    self.shared_timings[key] = outcome.peers[peer.name]
        if row.baseline:
            outcome.baseline = Timing()
            if row.baseline.shared:
                key = shlex.join(row.baseline.command(row.span))
                outcome.baseline = self.shared_timings.setdefault(key, outcome.baseline)
            entries.append((row.baseline, outcome.baseline))

        time_in_turn(entries, row.span, self.budget * row.budget_share)
        if row.memory_gauge:
            for program, timing in entries:
                timing.gauged_mib = gauge_memory(
                    row.memory_gauge, program.command(row.span), timing
                )
        if row.digests and self.peer_limit > 0:
            outcome.same_bytes = self.same_output(*row.digests)
        return outcome

    def same_output(self, ours: list[str], peers: list[str]) -> bool:
        key = shlex.join(peers)
        if key not in self.peer_digests:
            self.peer_digests[key] = run(peers).output
        return run(ours).output == self.peer_digests[key]


def time_in_turn(entries: list[tuple[Program, Timing]], span: Range, budget: float) -> None:
    while entries := [entry for entry in entries if wants_another_run(entry[1], budget)]:
        for program, timing in entries:
            finished = run_once(program, span)
            timing.all_seconds.append(finished.seconds)
            timing.readings.append(program.read(finished.output) if program.read else Reading())
            timing.peak_mib = max(timing.peak_mib, finished.peak_mib)


def expected_answer(row: Row, outcome: Outcome) -> int:
    if row.known_answer is not None:
        return row.known_answer
    (answer,) = outcome.ours.readings[0].numbers or frozenset()
    return answer


def disagreeing(row: Row, outcome: Outcome) -> list[str]:
    """The programs that, in any run, did not print the expected answer."""
    expected = expected_answer(row, outcome)
    timings = [(row.ours.name, outcome.ours), *outcome.peers.items()]
    if row.baseline and outcome.baseline and not row.baseline_differs:
        timings.append((row.baseline.name, outcome.baseline))
    return [
        name
        for name, timing in timings
        if any(r.numbers is not None and expected not in r.numbers for r in timing.readings)
    ]


def fault(row: Row, outcome: Outcome) -> str | None:
    if wrong := disagreeing(row, outcome):
        return f"{', '.join(wrong)} did not print {expected_answer(row, outcome)}"
    return "the lists differ" if outcome.same_bytes is False else None
