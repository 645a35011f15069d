"""The gaps between consecutive primes: their histogram, and the search for large ones."""

from __future__ import annotations

from functools import cache
from math import isfinite
from typing import TYPE_CHECKING, Any, NamedTuple, Unpack

from ._core import GAP_SEARCH, GAPS, Job
from ._dtypes import Element, element_for_range
from ._jobs import Options, make_job
from ._numbers import LARGEST, WIDEST, Array, Number, whole
from ._numpy import np
from ._room import require_for_gaps

if TYPE_CHECKING:
    from numpy.typing import NDArray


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
    """A row for each gap that search_gaps() would find: start and size."""


class GapSearch(NamedTuple):
    """The large gaps of a range."""

    first: int | None
    """The range's first prime, or None if it has none."""
    last: int | None
    large: NDArray[np.void]
    """A row for each gap, in order: start, size and merit."""


@cache
def gap_types(number: np.dtype[Any]) -> tuple[np.dtype[Any], np.dtype[Any]]:
    """Of the rows of `sizes` and `large`. To make them takes longer than a small call."""
    size, start = ("size", number), ("start", number)
    rest = [("count", number), ("first_start", number), ("merit", "f8"), ("is_record", "?")]
    return np.dtype([size, *rest]), np.dtype([start, size])


def choose_gaps(job: Job, min_gap: Number | None, min_merit: Any, records: object) -> None:
    """Any of the three has the job list gaps, which its min_gap then says."""
    if type(records) is not bool and not isinstance(records, np.bool_):
        raise TypeError(f"records must be True or False, not {type(records).__name__}")
    if min_gap is not None:
        job.min_gap = whole(min_gap, "min_gap", 0, WIDEST) or 1
    if min_merit is not None:
        if isinstance(min_merit, bool | np.bool_ | str) or not hasattr(min_merit, "__float__"):
            raise TypeError(f"min_merit must be a number, not {type(min_merit).__name__}")
        if not (isfinite(min_merit) and min_merit >= 0):
            raise ValueError(f"min_merit must be a finite number from 0 on, not {min_merit}")
        job.min_gap, job.min_merit = job.min_gap or 1, min_merit
    if records:
        job.min_gap, job.records = job.min_gap or 1, True


def find_gaps(job: Job, question: int, dtype: Any) -> Element:
    element = element_for_range(dtype, job.stop)
    if job.min_gap and not job.records:
        require_for_gaps(job, (2 if question == GAPS else 8) * element.bytes_each)
    element.require_for_selected(job)
    job.run(question)
    return element


def rows_of(row_type: np.dtype[Any], *columns: Array) -> NDArray[np.void]:
    rows = np.empty(len(columns[0]), row_type)
    for name, column in zip(row_type.names or (), columns, strict=True):
        rows[name] = column
    return rows


def sizes_of(histogram: bytearray, element: Element, last: int) -> NDArray[np.void]:
    words, limbs = np.frombuffer(histogram, np.uint64).reshape(-1, 4, 2), 1 + (last > LARGEST)
    numbers = element.of_table(words[:, :3, :limbs].flatten(), 8 * limbs, last).reshape(-1, 3)
    merits, is_record = words[:, 3, 0].view(np.float64), words[:, 3, 1]
    return rows_of(gap_types(element.dtype)[0], *numbers.T, merits, is_record)


def gaps(
    start_or_stop: Number | None = None,
    /,
    stop: Number | None = None,
    *,
    start: Number | None = None,
    min_gap: Number | None = None,
    min_merit: Number | None = None,
    records: bool = False,
    dtype: Any = None,
    **options: Unpack[Options],
) -> Gaps:
    """The histogram of the gaps between what count() counts, and what search_gaps() finds."""
    job = make_job(gaps, start_or_stop, stop, start, options)
    choose_gaps(job, min_gap, min_merit, records)
    element = find_gaps(job, GAPS, dtype)
    first, last, total, histogram = job.gaps
    gap_type = gap_types(element.dtype)[1]
    pairs: Any = element.of_table(job.table, job.word_bytes, last)
    if gap_type.hasobject:
        large = rows_of(gap_type, pairs[::2], pairs[1::2])
    else:
        large = np.frombuffer(pairs, gap_type)
    return Gaps(first or None, last or None, total, sizes_of(histogram, element, last), large)


def search_gaps(
    start_or_stop: Number | None = None,
    /,
    stop: Number | None = None,
    *,
    start: Number | None = None,
    min_gap: Number | None = None,
    min_merit: Number | None = None,
    records: bool = False,
    dtype: Any = None,
    **options: Unpack[Options],
) -> GapSearch:
    """The gaps of at least `min_gap` and `min_merit`; with `records`, only those that are larger
    than all before them in the range. It keeps no histogram, and so is quicker than gaps().

    Among all primes a gap belongs to the range that holds its start, and may end past the stop.
    """
    job = make_job(search_gaps, start_or_stop, stop, start, options)
    choose_gaps(job, min_gap, min_merit, records)
    if not job.min_gap:
        raise TypeError("search_gaps() needs min_gap, min_merit or records")
    element = find_gaps(job, GAP_SEARCH, dtype)
    first, last, _, _ = job.gaps
    words = np.frombuffer(job.table, np.uint64).reshape(-1, 3, job.word_bytes // 8)
    pairs = element.of_table(words[:, :2].flatten(), job.word_bytes, last)
    row_type = np.dtype([*gap_types(element.dtype)[1].descr, ("merit", "f8")])
    large = rows_of(row_type, pairs[::2], pairs[1::2], words[:, 2, 0].view(np.float64))
    return GapSearch(first or None, last or None, large)
