"""Draws whole-process times beside the peers' as SVG: a group of bars a row, on a log axis."""

import re
from itertools import cycle

from drawing import BOLD, COLOURS, GRID, Axis, box, card, line, powers_around, text
from process import BenchError
from rows import Outcome, Row
from table import quantity

TITLE = "Time of the whole process (shorter is better)"
OURS = "gpusieve"
OUR_COLOUR, PEER_COLOURS = COLOURS[1], (*COLOURS[3:], COLOURS[2])
WIDTH, MARGIN, LEFT, RIGHT, TOP, BOTTOM = 820, 20, 290, 80, 100, 58
BAR, BAR_STEP, GROUP_GAP, LETTER_WIDTH = 16, 18, 16, 8
MUTED = 'fill="#57606a"'

# Applied in order to a row's name. What follows the first comma is its second line.
PLAIN_WORDS = (
    (r"^(high|query|long) ", ""),
    (r"^(count|list) ", r"\1 primes "),
    (r"^(twins|sextuplets) ", r"count \1 "),
    (r"^library (\w+) ", r"C \1: "),
    (r" ([^ :]+):\+([^ ,]+)", r" \2 wide at \1"),
    (r" ([^ :]+):([^ ,]+)", r" from \1 to \2"),
    (r"(primes|twins|sextuplets) (\d(?!.* wide))", r"\1 to \2"),
    (r"^nth ", "find prime number "),
    (r" to /dev/null", " as text"),
    (r", GPU$", ", gpusieve on the GPU"),
    (r", CPU, ", ", on the CPU, "),
    (r", defaults$", ", with no options"),
)


def plain_name(name: str) -> tuple[str, str]:
    """What a row does, and where."""
    for pattern, words in PLAIN_WORDS:
        name = re.sub(pattern, words, name)
    work, _, place = name.partition(", ")
    return work[0].upper() + work[1:], place


def times_of(outcome: Outcome) -> dict[str, float]:
    return {OURS: outcome.ours.seconds} | {name: t.seconds for name, t in outcome.peers.items()}


def legend(colours: dict[str, str]) -> list[str]:
    parts, left = [], LEFT
    for name, colour in colours.items():
        parts += [box(left, TOP - 26, 12, 12, colour), text(left + 18, TOP - 15, name, "start")]
        left += 40 + LETTER_WIDTH * len(name)
    return parts


def group(
    name: str, times: dict[str, float], top: float, x: Axis, colours: dict[str, str]
) -> list[str]:
    work, place = plain_name(name)
    parts = [
        text(LEFT - 12, top + 13, work, "end"),
        text(LEFT - 12, top + 13 + BAR_STEP, place, "end", MUTED),
    ]
    for index, (program, seconds) in enumerate(times.items()):
        y, end = top + index * BAR_STEP, x.at(seconds)
        parts += [
            box(LEFT, y, end - LEFT, BAR, colours[program]),
            text(end + 6, y + 13, quantity(seconds), "start", BOLD * (program == OURS)),
        ]
    return parts


def draw(results: list[tuple[Row, Outcome | None]], subtitle: str) -> str:
    rows = [(row.name, times_of(done)) for row, done in results if done and done.peers]
    if not rows:
        raise BenchError("there is no chart to draw: no row has a timed peer")
    peers = dict.fromkeys(name for _, times in rows for name in times if name != OURS)
    colours = {OURS: OUR_COLOUR} | dict(zip(peers, cycle(PEER_COLOURS)))
    seconds = [value for _, times in rows for value in times.values()]
    # The axis starts well below the least time, or its bar could have no length.
    x = Axis(powers_around([min(seconds) / 1.5, max(seconds)]), LEFT, WIDTH - LEFT - RIGHT)

    bars, bottom = [], TOP + GROUP_GAP // 2
    for name, times in rows:
        bars += group(name, times, bottom, x, colours)
        bottom += len(times) * BAR_STEP + GROUP_GAP
    parts = [
        text(MARGIN, 32, TITLE, "start", f'font-size="17" {BOLD}'),
        text(MARGIN, 54, subtitle, "start", MUTED),
        text(LEFT + x.length / 2, bottom + 42, "Logarithmic scale", extra=MUTED),
        *legend(colours),
    ]
    for power in x.powers:
        across = x.at(10**power)
        parts += [
            line([(across, TOP), (across, bottom)], GRID),
            text(across, bottom + 18, quantity(10**power), extra=MUTED),
        ]
    return card(TITLE, WIDTH, bottom + BOTTOM, parts + bars, font_size=14)
