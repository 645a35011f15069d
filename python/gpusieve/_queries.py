"""The functions that reduce a range to a number or a table.

`tuplet` selects tuplets, each known by its first member; `mod` and `residue` select a progression.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from ._calls import Backend, Pattern, make_call, select
from ._core import MOST_CLASSES
from ._numbers import LARGEST, Number, Words, whole
from ._numpy import np
from ._progress import Bar, ask
from ._room import require_for_gaps

if TYPE_CHECKING:
    from numpy.typing import NDArray

SIZE_FIELDS = [
    ("size", "u8"),
    ("count", "u8"),
    ("first_start", "u8"),
    ("merit", "f8"),
    ("is_record", "?"),
]
GAP_FIELDS = [("start", "u8"), ("size", "u8")]


def count(
    start_or_stop: Number,
    stop: Number | None = None,
    /,
    *,
    tuplet: Pattern | None = None,
    mod: Number | None = None,
    residue: Number | None = None,
    backend: Backend = "auto",
    threads: int | None = None,
    progress: bool = False,
) -> int:
    """The number of primes in a range, or of its tuplets, or of the primes in a progression."""
    call = make_call(start_or_stop, stop, backend, threads)
    select(call, tuplet, mod, residue)
    return ask(call, progress, call.count)


def sum(
    start_or_stop: Number,
    stop: Number | None = None,
    /,
    *,
    tuplet: Pattern | None = None,
    mod: Number | None = None,
    residue: Number | None = None,
    backend: Backend = "auto",
    threads: int | None = None,
    progress: bool = False,
) -> int:
    """The exact sum of what count() counts. A tuplet adds its first member."""
    call = make_call(start_or_stop, stop, backend, threads)
    select(call, tuplet, mod, residue)
    return ask(call, progress, call.sum)


def nth(
    n: Number,
    start: Number = 0,
    *,
    tuplet: Pattern | None = None,
    mod: Number | None = None,
    residue: Number | None = None,
    backend: Backend = "auto",
    threads: int | None = None,
    progress: bool = False,
) -> int:
    """The nth prime above `start`, counting from 1; or the nth tuplet's first member."""
    index = whole(n, "n", 1)
    call = make_call(min(whole(start, "start") + 1, LARGEST), LARGEST, backend, threads)
    select(call, tuplet, mod, residue)
    if not progress:
        return call.nth(index)
    with Bar(call, call.estimate_nth(index)):
        return call.nth(index)


def residues(
    mod: Number,
    start_or_stop: Number,
    stop: Number | None = None,
    /,
    *,
    backend: Backend = "auto",
    threads: int | None = None,
    progress: bool = False,
) -> Words:
    """An array whose element `a` is the number of a range's primes that are `a` modulo `mod`."""
    counts = np.empty(whole(mod, "mod", 1, MOST_CLASSES), np.uint64)
    call = make_call(start_or_stop, stop, backend, threads)
    ask(call, progress, call.count_classes, counts)
    return counts


class Gaps(NamedTuple):
    """The gaps between the consecutive primes of a range."""

    first: int | None
    """The range's first prime, or None if it has none."""
    last: int | None
    total: int
    """The number of gaps."""
    sizes: NDArray[np.void]
    """A row for each size that occurs: size, count, first_start, merit and is_record."""
    large: NDArray[np.void]
    """A row for each gap of at least `min_gap`: start and size."""


def gaps(
    start_or_stop: Number,
    stop: Number | None = None,
    /,
    *,
    min_gap: Number | None = None,
    tuplet: Pattern | None = None,
    mod: Number | None = None,
    residue: Number | None = None,
    backend: Backend = "auto",
    threads: int | None = None,
    progress: bool = False,
) -> Gaps:
    """The histogram of the gaps between what count() counts, and each of at least `min_gap`."""
    call = make_call(start_or_stop, stop, backend, threads)
    select(call, tuplet, mod, residue)
    least = 0 if min_gap is None else max(whole(min_gap, "min_gap"), 1)
    if least:
        require_for_gaps(call, least)
    first, last, total, sizes, large = ask(call, progress, call.gaps, least)
    tables = np.array(sizes, SIZE_FIELDS), np.frombuffer(large, GAP_FIELDS)
    return Gaps(first or None, last or None, total, *tables)
