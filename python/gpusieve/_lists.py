"""The functions that list primes."""

from __future__ import annotations

from collections.abc import Generator
from contextlib import nullcontext
from typing import Any, Literal, overload

from ._calls import Backend, Pattern, make_call, select, select_tuplets
from ._core import Call, count_bound
from ._device import DeviceArray, device_number
from ._numbers import Number, Words, whole
from ._numpy import np
from ._progress import Bar, ask
from ._room import require, require_for_list


def host_array(call: Call, progress: bool) -> Words:
    memory: Any = ask(call, progress, call.primes)  # NumPy's types know of few buffers before 3.12
    return np.frombuffer(memory, np.uint64)


@overload
def primes(  # type: ignore[overload-overlap]  # no type is every string but "cpu"
    start_or_stop: Number,
    stop: Number | None = None,
    /,
    *,
    mod: Number | None = None,
    residue: Number | None = None,
    device: Literal["cpu"] = "cpu",
    backend: Backend = "auto",
    threads: int | None = None,
    progress: bool = False,
) -> Words: ...
@overload
def primes(
    start_or_stop: Number,
    stop: Number | None = None,
    /,
    *,
    device: str,
    backend: Backend = "auto",
    threads: int | None = None,
    progress: bool = False,
) -> DeviceArray: ...
def primes(
    start_or_stop: Number,
    stop: Number | None = None,
    /,
    *,
    mod: Number | None = None,
    residue: Number | None = None,
    device: str = "cpu",
    backend: Backend = "auto",
    threads: int | None = None,
    progress: bool = False,
) -> Words | DeviceArray:
    """The primes of a range, or those that are `residue` modulo `mod`, as a uint64 array.

    With `device` "cuda" or "cuda:N" they stay in the memory of that GPU, as a DeviceArray.
    """
    call = make_call(start_or_stop, stop, backend, threads)
    select(call, None, mod, residue)
    if device == "cpu":
        require_for_list(call, 8, "use batches(), or a narrower range")
        return host_array(call, progress)
    number = device_number(device)
    if mod is not None or backend == "cpu":
        raise ValueError(f"device={device!r} goes with neither mod nor backend='cpu'")
    return DeviceArray(ask(call, progress, call.device_primes, number))


def tuplets(
    pattern: Pattern,
    start_or_stop: Number,
    stop: Number | None = None,
    /,
    *,
    backend: Backend = "auto",
    threads: int | None = None,
    progress: bool = False,
) -> Words:
    """The tuplets that lie wholly in a range, as an (n, k) uint64 array.

    `pattern` is 2 to 6, for twins to sextuplets, or offsets such as (0, 2, 6).
    """
    call = make_call(start_or_stop, stop, backend, threads)
    select_tuplets(call, pattern)
    advice = "take the range in parts"
    require_for_list(call, 8 * (call.member_count + 1), advice)
    firsts = host_array(call, progress)
    require(firsts.nbytes * call.member_count, advice)
    rows = np.empty((len(firsts), call.member_count), np.uint64)
    call.members(firsts, rows)
    return rows


def batches(
    start_or_stop: Number,
    stop: Number | None = None,
    /,
    *,
    size: Number = 2**22,
    backend: Backend = "auto",
    threads: int | None = None,
    progress: bool = False,
) -> Generator[Words, None, None]:
    """The primes of a range of any width, in new uint64 arrays of `size`; the last may be shorter.

    Nothing runs between batches, so the generator may be dropped at any point.
    """
    call = make_call(start_or_stop, stop, backend, threads)
    capacity = min(whole(size, "size", 1), count_bound(call.start, call.stop))
    require(8 * capacity, "choose a smaller size")
    return generate_batches(call, capacity, progress)


def generate_batches(call: Call, capacity: int, progress: bool) -> Generator[Words, None, None]:
    start = call.start
    with Bar(call) if progress else nullcontext() as bar:
        while start <= call.stop:
            batch = np.empty(capacity, np.uint64)
            stored = call.primes_into(start, batch)
            start = int(batch[-1]) + 1 if stored == capacity else call.stop + 1
            if bar:
                bar.reach(start - 1)
            if stored:
                yield batch[:stored]
