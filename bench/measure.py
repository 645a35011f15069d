"""Times a row's programs in turn, so that a drifting machine affects them all alike."""

from process import run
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
        return run(program.command(Range(span.start, span.start + width))).seconds

    width = FIRST_PROBE_WIDTH
    seconds = probe(width)
    while width < whole:
        wider = min(4 * width, whole)
        extra = probe(wider) - seconds
        if extra > max(PROBE_SECONDS, seconds / 2):
            return seconds + extra * (whole - width) / (wider - width)
        width, seconds = wider, seconds + extra
    return seconds


def wants_another_run(timing: Timing, budget: float) -> bool:
    """Three runs make a median, which is worth up to twice the budget."""
    runs, spent = len(timing.all_seconds), sum(timing.all_seconds)
    if runs == 0 or (runs < 3 and 3 * spent / runs <= 2 * budget):
        return True
    return runs < MOST_RUNS and spent + spent / runs <= budget


def measure(row: Row, peer_limit: float, budget: float) -> Outcome:
    """Repeat each program for about `budget` seconds. A `peer_limit` of 0 runs no peer."""
    outcome = Outcome()
    entries = [(row.ours, outcome.ours)]
    for peer in row.peers if peer_limit > 0 else []:
        estimate = estimate_seconds(peer, row.span)
        if estimate > peer_limit:
            outcome.left_out[peer.name] = estimate
        else:
            entries.append((peer, outcome.peers.setdefault(peer.name, Timing())))
    if baseline := row.baseline:
        outcome.baseline = Timing()
        program = Program("baseline", lambda _: baseline, lambda _: Reading(frozenset()))
        entries.append((program, outcome.baseline))

    while entries := [entry for entry in entries if wants_another_run(entry[1], budget)]:
        for program, timing in entries:
            finished = run(program.command(row.span))
            timing.all_seconds.append(finished.seconds)
            timing.readings.append(program.read(finished.output))
            timing.peak_mib = max(timing.peak_mib, finished.peak_mib)
    return outcome


def expected_answer(row: Row, outcome: Outcome) -> int:
    if row.known_answer is not None:
        return row.known_answer
    (answer,) = outcome.ours.readings[0].numbers
    return answer


def disagreeing(row: Row, outcome: Outcome) -> list[str]:
    """The programs that, in any run, did not print the expected answer."""
    expected = expected_answer(row, outcome)
    return [
        name
        for name, timing in [(row.ours.name, outcome.ours), *outcome.peers.items()]
        if any(expected not in reading.numbers for reading in timing.readings)
    ]
