"""The C library beside its peer, timed from within."""

import shutil
from pathlib import Path

from ranges import Range, known_values
from rows import SPEEDUP, WARM, Row, Target
from tools import PRIMESIEVE, Tools

SONAME = "libprimesieve.so.12"
SPARE_DEVICE_BYTES = 2 * 10**9


def find_libprimesieve(primesieve_path: str) -> Path | None:
    """The library that was built or installed with the primesieve command."""
    command = shutil.which(primesieve_path)
    if command is None:
        return None
    folder = Path(command).resolve().parent
    places = (folder.name, "lib*", "lib/*-linux-*")
    return next(
        (path for place in places for path in folder.parent.glob(f"{place}/{SONAME}")), None
    )


def c_rows(tools: Tools) -> list[Row]:
    peer_library = find_libprimesieve(tools.primesieve_path)

    def row(work: str, text: str, place: str, target: Target) -> Row:
        ours = tools.library_timer("gpusieve", "gpusieve", work, text)
        return Row(f"library {work} {text}, {place}", ours, [target], budget_share=0.3)

    def beside_peer(work: str, text: str, place: str, target: Target) -> Row:
        raced = row(work, text, place, target)
        raced.peers = [tools.library_timer(PRIMESIEVE, str(peer_library), work, text)]
        if peer_library is None:
            raced.ours.left_out = f"no {SONAME}"
        return raced

    device = row("device", "1e11", "GPU", Target(WARM, 0.06, 0.025))
    device.ours.known = known_values("count")[Range(0, 10**11)]
    device.output_bytes = 8 * device.ours.known
    if tools.gpusieve.gpu_bytes < (needed := device.output_bytes + SPARE_DEVICE_BYTES):
        device.ours.left_out = f"no GPU with {needed / 1e9:.0f} GB"
    lists = [
        beside_peer(work, f"{height}:+5e8", "CPU, 1 thread", Target(SPEEDUP, *bounds))
        for work, height, *bounds in (
            ("array", "1e9", 1, 1.5),
            ("array", "1e15", 1, 1.5),
            ("iterator", "1e9", 1, 1.5),
            ("iterator", "1e15", 1.3, 2),
        )
    ]
    counts = [
        beside_peer("count", f"{height}:+1e6", "defaults", Target(SPEEDUP, 1 / 1.5, 1))
        for height in ("1e9", "1e12", "1e15")
    ]
    return [device, *lists, *counts]
