"""The primes below 2^64, from a segmented sieve on the GPU or the CPU.

A range is `stop` or `start, stop`, and includes both ends. Every function that sieves takes
`backend` ("auto", "cpu" or "gpu"), `threads` and `progress`.
"""

from ._core import VERSION, GPUError, release
from ._device import DeviceArray
from ._lists import batches, primes, tuplets
from ._queries import Gaps, count, gaps, nth, residues, sum
from ._single import is_prime, next_prime, prev_prime

__version__ = VERSION
__all__ = [
    "DeviceArray",
    "GPUError",
    "Gaps",
    "batches",
    "count",
    "gaps",
    "is_prime",
    "next_prime",
    "nth",
    "prev_prime",
    "primes",
    "release",
    "residues",
    "sum",
    "tuplets",
]
