"""Draws the sweep as SVG: time against width, a line a height and a panel a backend."""

from itertools import cycle

from drawing import BOLD, COLOURS, GRID, Axis, card, line, powers_around, text
from sweep_cells import Cell
from table import quantity

TITLES = {"cpu": "CPU", "gpu": "GPU, without CUDA's start-up", "auto": "auto, with any start-up"}
LEFT, TOP, BOTTOM, GAP = 84, 72, 54, 40
PANEL_WIDTH, PANEL_HEIGHT, LEGEND_STEP = 270, 280, 76


def panel(title: str, cells: list[Cell], x: Axis, y: Axis, colours: dict[str, str]) -> list[str]:
    middle, right = x.start + x.length / 2, x.start + x.length
    parts = [
        text(middle, TOP - 12, title, extra=BOLD),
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
    backends = [backend for backend in TITLES if any(cell.backend == backend for cell in cells)]
    colours = dict(zip(sorted({cell.height for cell in cells}, key=float), cycle(COLOURS)))
    widths = powers_around([float(cell.width) for cell in cells])
    y = Axis(powers_around([cell.seconds for cell in cells]), TOP + PANEL_HEIGHT, -PANEL_HEIGHT)
    width = LEFT + len(backends) * (PANEL_WIDTH + GAP)
    height, middle = TOP + PANEL_HEIGHT + BOTTOM, TOP + PANEL_HEIGHT / 2
    parts = [
        text(0, 0, "Time to count", extra=f'transform="translate(20 {middle}) rotate(-90)"'),
        *(text(LEFT - 8, y.at(10**p) + 4, quantity(10**p), "end") for p in y.powers),
        *legend(colours),
    ]
    for index, backend in enumerate(backends):
        x = Axis(widths, LEFT + index * (PANEL_WIDTH + GAP), PANEL_WIDTH)
        parts += panel(TITLES[backend], [c for c in cells if c.backend == backend], x, y, colours)
    return card(
        "Time to count the primes of a range, by its width and height", width, height, parts
    )
