"""A row of the table: what is run, what came of it, and the targets that it is held to."""

from collections.abc import Callable
from dataclasses import dataclass, field
from statistics import median

from programs import PRIMESIEVE, Program, Reading
from ranges import Range


@dataclass
class Timing:
    """Every run of one program in one row."""

    all_seconds: list[float] = field(default_factory=list)
    readings: list[Reading] = field(default_factory=list)
    peak_mib: float = 0

    @property
    def seconds(self) -> float:
        return median(self.all_seconds)

    @property
    def kernel_seconds(self) -> float | None:
        times = [r.kernel_seconds for r in self.readings if r.kernel_seconds is not None]
        return median(times) if times else None


@dataclass
class Outcome:
    ours: Timing = field(default_factory=Timing)
    peers: dict[str, Timing] = field(default_factory=dict)
    left_out: dict[str, float] = field(default_factory=dict)  # a peer's estimated seconds
    baseline: Timing | None = None


@dataclass(frozen=True)
class Target:
    name: str
    unit: str  # "s", "x" or "MiB"; only for "x" is more better
    measure: Callable[[Outcome], float | None]  # None if it was not measured
    must: float
    toward: float | None = None

    def met(self, value: float, bound: float) -> bool:
        return value >= bound if self.unit == "x" else value <= bound


@dataclass(frozen=True)
class Row:
    name: str
    span: Range
    ours: Program
    peers: list[Program]
    known_answer: int | None
    targets: tuple[Target, ...] = ()
    needs_gpu: bool = False
    baseline: list[str] | None = None  # a command that is timed alongside and has no answer


def kernel_time(must: float, toward: float) -> Target:
    return Target("kernel", "s", lambda outcome: outcome.ours.kernel_seconds, must, toward)


def speedup(must: float, toward: float) -> Target:
    def measure(outcome: Outcome) -> float | None:
        peer = outcome.peers.get(PRIMESIEVE)
        return peer.seconds / outcome.ours.seconds if peer else None

    return Target("speed-up", "x", measure, must, toward)


def time_over_baseline(must: float, toward: float) -> Target:
    def measure(outcome: Outcome) -> float | None:
        return outcome.ours.seconds - outcome.baseline.seconds if outcome.baseline else None

    return Target("over empty CUDA", "s", measure, must, toward)


def memory(must: float) -> Target:
    return Target("memory", "MiB", lambda outcome: outcome.ours.peak_mib, must)
