"""Finds the sweep's wrong answers and its worst cells."""

from collections import defaultdict
from itertools import pairwise

from ranges import known_values
from sweep_cells import Cell, span_of
from table import quantity

SHOWN = 6


def by_place(cells: list[Cell]) -> list[dict[str, Cell]]:
    places: dict[tuple[str, str], dict[str, Cell]] = defaultdict(dict)
    for cell in cells:
        places[cell.height, cell.width][cell.backend] = cell
    return list(places.values())


def place_name(cell: Cell) -> str:
    return f"{cell.width} wide at {cell.height}"


def witnesses(place: dict[str, Cell]) -> dict[str, int]:
    cell = next(iter(place.values()))
    known = known_values("count").get(span_of(cell.height, cell.width))
    counts = {backend: each.count for backend, each in place.items()}
    return counts if known is None else {**counts, "known": known}


def mismatches(cells: list[Cell]) -> list[str]:
    return [
        f"MISMATCH {place_name(next(iter(place.values())))}: {witnesses(place)}"
        for place in by_place(cells)
        if len(set(witnesses(place).values())) > 1
    ]


def steps(cells: list[Cell]) -> list[tuple[float, str]]:
    """The ratios of neighbouring widths. Above 10 or below 1, one of the two is badly planned."""
    return [
        (
            wide.seconds / narrow.seconds,
            f"{wide.backend} at {wide.height}: {quantity(narrow.seconds)} for {narrow.width}, "
            f"{quantity(wide.seconds)} for {wide.width}",
        )
        for narrow, wide in pairwise(cells)
        if (narrow.height, narrow.backend) == (wide.height, wide.backend) and wide.backend != "auto"
    ]


def auto_losses(cells: list[Cell]) -> list[tuple[float, str]]:
    losses = []
    for place in by_place(cells):
        auto = place.pop("auto", None)
        if not place:
            continue
        best = min(place.values(), key=lambda cell: cell.process_seconds)
        ratio, outcome = float("inf"), "was left out, over the limit"
        if auto:
            ratio = auto.process_seconds / best.process_seconds
            outcome = f"chose the {auto.ran_on}, {quantity(auto.process_seconds)}"
        better = f"the {best.backend} takes {quantity(best.process_seconds)}"
        losses.append((ratio, f"{place_name(best)}: auto {outcome}; {better}"))
    return losses


def report(cells: list[Cell]) -> str:
    sections = {
        "Largest jumps to ten times the width": sorted(steps(cells), reverse=True),
        "Wider, yet quicker": sorted(step for step in steps(cells) if step[0] < 1),
        "auto against the better backend, whole process": sorted(auto_losses(cells), reverse=True),
    }
    lines = []
    for title, entries in sections.items():
        worst = [f"{quantity(ratio, 'x'):>8}  {text}" for ratio, text in entries[:SHOWN]]
        lines += [f"{title}:", *(worst or ["    none"]), ""]
    places = by_place(cells)
    compared = sum(len(witnesses(place).keys() - {"auto"}) > 1 for place in places)
    lines.append(
        f"{compared} of {len(places)} counts were compared with the other backend or a known value."
    )
    return "\n".join(lines + mismatches(cells))
