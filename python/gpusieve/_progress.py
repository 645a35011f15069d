"""The bar that progress=True draws on standard error."""

import sys
import time
from collections.abc import Callable
from typing import TypeVar

from ._core import Call

Result = TypeVar("Result")

WIDTH = 30
SECONDS_BETWEEN_DRAWINGS = 0.05


def clock(seconds: float) -> str:
    minutes, second = divmod(round(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{second:02}"


class Bar:
    """Follows a call while it is entered. It is full at `end`, by default the call's stop."""

    def __init__(self, call: Call, end: int | None = None) -> None:
        self.call = call
        self.start = call.start
        self.width = max((call.stop if end is None else end) - call.start, 0) + 1
        self.began = self.drawn = time.monotonic()
        self.share = 0.0
        self.length = 0

    def __enter__(self) -> "Bar":
        self.call.on_progress = self.reach
        self.draw()
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        self.call.on_progress = None
        if failure is None:
            self.share = 1
        self.draw("\n")

    def reach(self, last: int) -> None:
        self.share = max(self.share, min((last - self.start + 1) / self.width, 0.999))
        if time.monotonic() - self.drawn >= SECONDS_BETWEEN_DRAWINGS:
            self.draw()

    def draw(self, end: str = "") -> None:
        self.drawn = time.monotonic()
        spent = self.drawn - self.began
        line = f"[{'#' * int(WIDTH * self.share):{WIDTH}}] {self.share:6.1%}  {clock(spent)}"
        if 0 < self.share < 1:
            line += f", {clock(spent * (1 - self.share) / self.share)} left"
        if sys.stderr is not None:  # or print() would use standard output
            print("\r" + line.ljust(self.length), end=end, file=sys.stderr, flush=True)
        self.length = len(line)


def ask(call: Call, progress: bool, question: Callable[..., Result], *arguments: object) -> Result:
    if not progress:
        return question(*arguments)
    with Bar(call):
        return question(*arguments)
