"""Draws the sweep as SVG: time against width, a line a height and a panel a backend."""

from dataclasses import dataclass
from html import escape
from itertools import cycle
from math import ceil, floor, log10

from sweep_cells import Cell
from table import quantity

TITLES = {"cpu": "CPU", "gpu": "GPU, without CUDA's start-up", "auto": "auto, with any start-up"}
# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ("#56b4e9", "#0072b2", "#009e73", "#e69f00", "#d55e00", "#cc79a7")
INK, GRID = "#24292f", "#d8dee4"
LEFT, TOP, BOTTOM, GAP = 84, 72, 54, 40
PANEL_WIDTH, PANEL_HEIGHT, LEGEND_STEP = 270, 280, 76


@dataclass(frozen=True)
class Axis:
    """Logarithmic, from one power of 10 to another."""

    powers: range
    start: float
    length: float

    def at(self, value: float) -> float:
        return self.start + self.length * (log10(value) - self.powers[0]) / (len(self.powers) - 1)


def powers_around(values: list[float]) -> range:
    least = floor(log10(min(values)))
    return range(least, max(least + 1, ceil(log10(max(values)))) + 1)


def text(x: float, y: float, words: str, anchor: str = "middle", extra: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" {extra}>{escape(words)}</text>'


def line(points: list[tuple[float, float]], colour: str, width: int = 1) -> str:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


def panel(title: str, cells: list[Cell], x: Axis, y: Axis, colours: dict[str, str]) -> list[str]:
    middle, right = x.start + x.length / 2, x.start + x.length
    parts = [
        text(middle, TOP - 12, title, extra='font-weight="bold"'),
        text(middle, y.start + 40, "Width of the range"),
    ]
    parts += [line([(x.start, y.at(10**p)), (right, y.at(10**p))], GRID) for p in y.powers]
    for power in x.powers[::2]:
        across = x.at(10**power)
        parts += [
            line([(across, TOP), (across, y.start)], GRID),
            text(across, y.start + 18, f"1e{power}"),
        ]
    for height, colour in colours.items():
        points = [(x.at(float(c.width)), y.at(c.seconds)) for c in cells if c.height == height]
        parts.append(line(points, colour, 2))
        parts += [f'<circle cx="{a:.1f}" cy="{b:.1f}" r="2.5" fill="{colour}"/>' for a, b in points]
    return parts


def legend(colours: dict[str, str]) -> list[str]:
    parts = [text(LEFT - 10, 28, "Height", "end")]
    for index, (height, colour) in enumerate(colours.items()):
        left = LEFT + index * LEGEND_STEP
        parts += [
            line([(left, 24), (left + 18, 24)], colour, 3),
            text(left + 23, 28, height, "start"),
        ]
    return parts


def draw(cells: list[Cell]) -> str:
    """On a white card of its own, so that it reads the same on light and dark pages."""
    backends = [backend for backend in TITLES if any(cell.backend == backend for cell in cells)]
    colours = dict(zip(sorted({cell.height for cell in cells}, key=float), cycle(COLOURS)))
    widths = powers_around([float(cell.width) for cell in cells])
    y = Axis(powers_around([cell.seconds for cell in cells]), TOP + PANEL_HEIGHT, -PANEL_HEIGHT)
    width = LEFT + len(backends) * (PANEL_WIDTH + GAP)
    height, middle = TOP + PANEL_HEIGHT + BOTTOM, TOP + PANEL_HEIGHT / 2
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12" fill="{INK}">',
        "<title>Time to count the primes of a range, by its width and height</title>",
        f'<rect width="{width}" height="{height}" rx="8" fill="#fff"/>',
        text(0, 0, "Time to count", extra=f'transform="translate(20 {middle}) rotate(-90)"'),
        *(text(LEFT - 8, y.at(10**p) + 4, quantity(10**p), "end") for p in y.powers),
        *legend(colours),
    ]
    for index, backend in enumerate(backends):
        x = Axis(widths, LEFT + index * (PANEL_WIDTH + GAP), PANEL_WIDTH)
        parts += panel(TITLES[backend], [c for c in cells if c.backend == backend], x, y, colours)
    return "\n".join([*parts, "</svg>\n"])
