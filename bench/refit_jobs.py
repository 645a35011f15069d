"""The jobs that prices are fitted to. Each is as wide as takes a set time on this machine."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from ranges import parse_number
from refit_model import Model, RefusedError, Values

# Beside the usual length. Short jobs show the set-up, and long ones the large wheels.
TINY, SHORT, LONG = 0.002, 0.05, 6
MOST_SETUP = 12  # likewise; a job whose base primes take longer is left out
WIDTHS = [first * 10**power for power in range(3, 22) for first in (1, 2, 3, 5, 7)]
SIMDS = {1: "portable", 2: "avx2"}  # by their numbers in gpusieve_simd


class Kind(NamedTuple):
    words: str
    height: str = "0"
    length: float = 1


def counts() -> Iterator[Kind]:
    for height, length in product(["0", "1e13", "1e16", "1e18"], [TINY, SHORT, 1]):
        yield Kind("method=sieve", height, length)
    for height in ["1e11", "1e14", "1e15", "1e17", "1.8e19", "1e20"]:
        yield Kind("method=sieve", height)
    for height in ["0", "1e18"]:
        yield Kind("method=sieve", height, LONG)
    for wheel, height in product([2, 30, 2310, 30030], ["0", "1e13", "1e16"]):
        yield Kind(f"method=sieve wheel={wheel}", height)
    for length in [SHORT, 1]:
        yield Kind("method=sieve wheel=510510", length=length)
    for tile, height in product([16, 47, 96], ["0", "1e14"]):
        yield Kind(f"method=sieve tile={tile}", height)
    for height, length in product(["1e15", "1e19", "1e21", "1e30", "1e37"], [TINY, 1]):
        yield Kind("method=test", height, length)
    for length in [TINY / 10, TINY, SHORT, 0.3, 1, LONG]:
        yield Kind("method=formula", length=length)


def questions() -> Iterator[Kind]:
    for words in [
        "question=sum",
        "question=reciprocals",
        "question=logs",
        "classes=4",
        "classes=1000",
        "classes=999983",
        "question=steps step=1000",
        "question=steps step=100000",
        "question=steps step=1000000 classes=4",
        "question=steps step=1000000 classes=1009",
        "question=list format=text",
        "question=list format=u64",
        "question=list format=text modulus=4",
        "question=gaps",
    ]:
        yield Kind(f"{words} method=sieve")
    for words in ["question=reciprocals", "question=logs", "classes=999983"]:
        yield Kind(f"{words} method=sieve", "1e12")
    for words in ["question=list format=text", "question=list format=u64", "question=gaps"]:
        yield Kind(f"{words} method=sieve", length=SHORT)
        yield Kind(f"{words} method=sieve", "1e16")
    for gap in [30, 100]:
        yield Kind(f"question=search min_gap={gap} method=sieve", "1e12")
    for height, gap in [("1e12", 400), ("1e15", 600), ("1e18", 1000), ("1e24", 1200)]:
        yield Kind(f"question=search min_gap={gap}", height)
    yield Kind("question=search min_gap=400 method=test", "1e22")
    for wheel, method in [(6, "auto"), (2310, "auto"), (2, "test"), (6, "test")]:
        yield Kind(f"question=search min_gap=500 wheel={wheel} method={method}", "1e15")


def selections() -> Iterator[Kind]:
    for modulus, height in product([4, 1000, 1000003], ["0", "1e16"]):
        yield Kind(f"modulus={modulus}", height)
    for tuplet, height in product([2, 4, 6, 8, 12], ["0", "1e15", "1e22"]):
        yield Kind(f"tuplet={tuplet}", height)
    for tuplet in [2, 6, 12]:
        yield Kind(f"tuplet={tuplet}", "1e12", TINY)
    for name in ["16", "sophie-germain", "cunningham1:6"]:
        yield Kind(f"tuplet={name}", "1e12")
    for tuplet in [2, 4, 6]:
        yield Kind(f"question=list format=text tuplet={tuplet}", "1e12")
    yield Kind("question=reciprocals tuplet=2")
    yield Kind("question=reciprocals tuplet=2 method=test", "1e20")
    yield Kind("tuplet=4", "1e20", SHORT)
    yield Kind("tuplet=12", "1e18", LONG)


def kinds(engine: str, machine: Values) -> Iterator[Kind]:
    shared = [*counts(), *questions(), *selections()]
    if engine == "gpu":
        # The host's threads only sort what is collected.
        yield from shared
        return
    for kind in shared:
        yield kind._replace(words=f"{kind.words} threads=1")
    samples = [Kind("method=sieve"), Kind("method=test", "1e21"), Kind("method=formula")]
    for (number, simd), kind in product(SIMDS.items(), samples):
        if number < machine["simd"]:
            yield kind._replace(words=f"{kind.words} threads=1 simd={simd}")
    if machine["cores"] > 1:
        for kind in [
            *samples,
            Kind("method=sieve", length=TINY),
            Kind("method=sieve", "1e16"),
            Kind("question=steps step=1000000 classes=4"),
            Kind("question=list format=text"),
            Kind("question=list format=u64"),
            Kind("tuplet=6"),
        ]:
            yield kind._replace(words=f"{kind.words} threads={machine['cores']:.0f}")


def sized(kind: Kind, model: Model, usual_seconds: float) -> str | None:
    """The widest job of a kind that should take no longer than its length, after its set-up."""
    start, widest = parse_number(kind.height), None
    with suppress(RefusedError):
        jobs = [f"{kind.words} start={start} stop={start + width}" for width in WIDTHS]
        setup = model.predict(jobs[0])
        if setup > MOST_SETUP * usual_seconds:
            return None
        for job in jobs:
            if model.predict(job) > setup + kind.length * usual_seconds:
                break
            widest = job
    return widest


def jobs_for(engine: str, model: Model, machine: Values, usual_seconds: float) -> list[str]:
    jobs = (sized(kind, model, usual_seconds) for kind in kinds(engine, machine))
    return list(dict.fromkeys(job for job in jobs if job))
