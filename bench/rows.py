"""A row of the table: what is run, what came of it, and the targets that it is held to."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from statistics import median

from programs import PRIMESIEVE, Program, Reading
from ranges import Range


def median_of_known(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return median(known) if known else None


@dataclass
class Timing:
    """Every run of one program in one row."""

    all_seconds: list[float] = field(default_factory=list)
    readings: list[Reading] = field(default_factory=list)
    peak_mib: float = 0
    gauged_mib: float | None = None  # exact, even below process.memory_floor_mib()

    @property
    def seconds(self) -> float:
        return median(self.all_seconds)

    @property
    def kernel_seconds(self) -> float | None:
        return median_of_known(reading.kernel_seconds for reading in self.readings)

    @property
    def warm_seconds(self) -> float | None:
        return median_of_known(reading.warm_seconds for reading in self.readings)

    @property
    def work_seconds(self) -> float:
        """The time that is compared: without start-up where the row says so."""
        return self.warm_seconds or self.seconds


@dataclass
class Outcome:
    ours: Timing = field(default_factory=Timing)
    peers: dict[str, Timing] = field(default_factory=dict)
    left_out: dict[str, float] = field(default_factory=dict)  # a peer's estimated seconds
    baseline: Timing | None = None
    same_bytes: bool | None = None  # None if the lists were not compared


@dataclass(frozen=True)
class Target:
    name: str
    unit: str  # more is better for "x" and "GB/s", and less for the others
    measure: Callable[[Outcome], float | None]  # None if it was not measured
    must: float | None
    toward: float | None = None

    def met(self, value: float, bound: float) -> bool:
        return value >= bound if self.unit in ("x", "GB/s") else value <= bound


@dataclass(frozen=True)
class Row:
    name: str
    span: Range
    ours: Program
    peers: list[Program]
    known_answer: int | None
    targets: tuple[Target, ...] = ()
    skipped: str | None = None  # why it cannot run here
    baseline: Program | None = None  # is timed alongside
    baseline_differs: bool = False  # it answers another question
    output_bytes: int | None = None
    digests: tuple[list[str], list[str]] | None = None  # ours and the peer's, run after the timing
    budget_share: float = 1
    memory_gauge: str | None = None  # the path of peak_memory, for a row that compares memory


def kernel_time(must: float, toward: float) -> Target:
    return Target("kernel", "s", lambda outcome: outcome.ours.kernel_seconds, must, toward)


def base_prime_time(must: float, toward: float) -> Target:
    def measure(outcome: Outcome) -> float | None:
        return median_of_known(reading.base_prime_seconds for reading in outcome.ours.readings)

    return Target("base primes", "s", measure, must, toward)


def warm_time(must: float, toward: float) -> Target:
    return Target("warm", "s", lambda outcome: outcome.ours.warm_seconds, must, toward)


def gigabytes_a_second(size: int, timing: Timing) -> float:
    return size / 1e9 / timing.work_seconds


def rate(size: int, toward: float) -> Target:
    return Target("rate", "GB/s", lambda done: gigabytes_a_second(size, done.ours), None, toward)


def share_of_baseline(name: str, must: float) -> Target:
    def measure(outcome: Outcome) -> float | None:
        return outcome.baseline.seconds / outcome.ours.work_seconds if outcome.baseline else None

    return Target(name, "x", measure, must)


def speedup(must: float, toward: float | None = None, name: str = "speed-up") -> Target:
    def measure(outcome: Outcome) -> float | None:
        peer = outcome.peers.get(PRIMESIEVE)
        return peer.work_seconds / outcome.ours.work_seconds if peer else None

    return Target(name, "x", measure, must, toward)


def kernel_beside_count(must: float, toward: float) -> Target:
    """The row's baseline is the count."""

    def measure(outcome: Outcome) -> float | None:
        ours, count = outcome.ours.kernel_seconds, (outcome.baseline or Timing()).kernel_seconds
        return ours / count if ours and count else None

    return Target("kernel", "times a count's", measure, must, toward)


def time_over_baseline(must: float, toward: float) -> Target:
    def measure(outcome: Outcome) -> float | None:
        return outcome.ours.seconds - outcome.baseline.seconds if outcome.baseline else None

    return Target("over empty CUDA", "s", measure, must, toward)


def memory_beside_peer(must: float) -> Target:
    def measure(outcome: Outcome) -> float | None:
        ours, peers = outcome.ours.gauged_mib, outcome.peers.get(PRIMESIEVE, Timing()).gauged_mib
        return ours / peers if ours and peers else None

    return Target("memory", "times the peer's", measure, must)


def memory(must: float) -> Target:
    return Target("memory", "MiB", lambda outcome: outcome.ours.peak_mib, must)
