"""Refuses a result that memory cannot hold. Linux may grant it, and kill the process later."""

import math

from ._core import Call, count_bound

ALWAYS_FITS = 2**26  # bytes; less is not worth reading the limits for
CGROUP_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")

# The most by which expected_count() falls short: q / phi(q) for a modulus below 2^64, and the
# Hardy-Littlewood constants of twins to sextuplets.
PROGRESSION_SHORTFALL = 7.3
TUPLET_SHORTFALL = 21


def expected_count(call: Call, stop: int) -> float:
    """About how many primes the call selects up to `stop`; for tuplets and progressions, fewer.

    The proven bound alone is up to four times too large, and would refuse lists that fit.
    """
    modulus, residue = call.progression
    if call.has_offsets or math.gcd(modulus, residue) > 1:
        return 0  # there may be next to none, however wide the range
    spacing = math.pow(math.log(stop + 16) - 1, call.member_count) * (modulus or 1)
    return min((stop - call.start) / spacing, count_bound(call.start, stop))


def lines_of(path: str) -> list[list[str]]:
    try:
        with open(path) as file:  # noqa: PTH123 (pathlib is slow to import)
            return [line.split() for line in file]
    except OSError:
        return []


def available_bytes() -> float:
    kib = {words[0]: int(words[1]) for words in lines_of("/proc/meminfo")}
    free = 1024 * (kib.get("MemAvailable:", math.inf) + kib.get("SwapFree:", 0))
    limits = [words[0] for path in CGROUP_LIMITS for words in lines_of(path)]
    return min([free, *(int(limit) for limit in limits if limit.isdigit())])


def require(size: float, advice: str) -> None:
    if size > ALWAYS_FITS and size > (available := available_bytes()):
        raise MemoryError(
            f"the result needs about {size / 1e9:,.1f} GB, and {available / 1e9:,.1f} GB are "
            f"available: {advice}"
        )


def require_for_list(call: Call, bytes_each: int, advice: str) -> None:
    if (call.stop - call.start) * bytes_each > ALWAYS_FITS:
        require(expected_count(call, call.stop) * bytes_each, advice)


def require_for_gaps(call: Call, least: int) -> None:
    """Large gaps rise with the count and then fall, so they are fewest at one of its limits."""
    fewest = most = expected_count(call, call.stop)
    if call.member_count > 1:
        most *= TUPLET_SHORTFALL
    elif call.progression[0] > 1:
        most *= PROGRESSION_SHORTFALL
    width = call.stop - call.start + 1
    large = min(count * math.exp(-least * count / width) for count in (fewest, most))
    require(16 * large, "choose a larger min_gap")
