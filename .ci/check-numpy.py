"""check-numpy.py GPUSIEVE: NumPy loads its .npy files, whole and memory-mapped."""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

# With many primes, with none, and with primes above 2^63.
RANGES = (("0", "1e7", 664579), ("24", "28", 0), ("2^64-216", "2^64-1", 5))


def check(folder: str, start: str, stop: str, count: int) -> None:
    command = [sys.argv[1], "--list", start, stop]
    expected = [int(line) for line in subprocess.check_output(command).split()]
    written, piped = Path(folder, "written.npy"), Path(folder, "piped.npy")
    subprocess.check_call([*command, "--output", str(written)])
    piped.write_bytes(subprocess.check_output([*command, "--format", "npy"]))
    for path in (written, piped):
        for primes in (np.load(path), np.load(path, mmap_mode="r")):
            if (primes.dtype, primes.shape, primes.tolist()) != (np.uint64, (count,), expected):
                sys.exit(f"check-numpy: {path.name} from {start} to {stop} loads as {primes!r}")


for case in RANGES:
    with tempfile.TemporaryDirectory() as scratch:
        check(scratch, *case)
print(f"NumPy {np.__version__} loads the .npy files")
