"""What the SVG pictures share: colours, a logarithmic axis, shapes, and the card behind them."""

from dataclasses import dataclass
from html import escape
from math import ceil, floor, log10

# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ("#56b4e9", "#0072b2", "#009e73", "#e69f00", "#d55e00", "#cc79a7")
INK, GRID = "#24292f", "#d8dee4"
BOLD = 'font-weight="bold"'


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


def box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height}" fill="{colour}"/>'


def card(title: str, width: int, height: int, parts: list[str], font_size: int = 12) -> str:
    """A whole picture, on white of its own so that it reads the same on light and dark pages."""
    opening = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="{font_size}" '
        f'fill="{INK}">',
        f"<title>{escape(title)}</title>",
        f'<rect width="{width}" height="{height}" rx="8" fill="#fff"/>',
    ]
    return "\n".join([*opening, *parts, "</svg>\n"])
