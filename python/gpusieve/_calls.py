"""Turns the arguments that the sieving functions share into a call."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, TypeAlias

from ._core import BACKENDS, MOST_MEMBERS, Call
from ._numbers import Number, integer, whole

Backend: TypeAlias = Literal["auto", "cpu", "gpu"]
Pattern: TypeAlias = "Number | Iterable[Number]"


def make_call(first: Number, second: Number | None, backend: str, threads: int | None) -> Call:
    if second is None:
        start, stop = 0, whole(first, "stop")
    else:
        start, stop = whole(first, "start"), whole(second, "stop")
    if start > stop:
        raise ValueError(f"start {start} is above stop {stop}")
    if backend not in BACKENDS:
        raise ValueError(f"backend must be 'auto', 'cpu' or 'gpu', not {backend!r}")
    most_threads = 0 if threads is None else whole(threads, "threads", 1)
    return Call(start, stop, BACKENDS[backend], most_threads)


def select_tuplets(call: Call, pattern: Pattern) -> None:
    is_scalar = isinstance(pattern, str | bytes) or getattr(pattern, "ndim", None) == 0
    if is_scalar or not isinstance(pattern, Iterable):
        call.select_tuplets(whole(pattern, "a tuplet's size", 2, 6), None)
        return
    offsets = [whole(offset, "an offset", 0, 2**32 - 1) for offset in pattern]
    call.select_tuplets(whole(len(offsets), "the number of offsets", 2, MOST_MEMBERS), offsets)


def select(call: Call, tuplet: Pattern | None, mod: Number | None, residue: Number | None) -> None:
    if mod is not None and residue is not None:
        modulus = whole(mod, "mod", 1)
        call.select_progression(modulus, integer(residue, "residue") % modulus)
    elif mod is not None or residue is not None:
        raise ValueError("mod and residue go together; residues() counts every class")
    if tuplet is not None:
        select_tuplets(call, tuplet)
