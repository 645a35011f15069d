"""The programs being compared: how to call each, and how to read its answer."""

import json
import re
import shlex
import shutil
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from process import BenchError, run
from ranges import Range

PRIMESIEVE = "primesieve"
SONAME = "libprimesieve.so.12"
PRIMESIEVE_ADVICE = (
    "Install primesieve 12 (conda-forge has it) and name it with make bench PRIMESIEVE=PATH or "
    "--primesieve PATH, or leave out all peers with --limit 0."
)

Json = dict[str, Any]
Answer = Callable[[Json, list[Json]], int]  # from the summary, and the rows printed before it


@dataclass(frozen=True)
class Reading:
    numbers: frozenset[int] | None = None  # the answer must be one of these; None if it gives none
    kernel_seconds: float | None = None
    warm_seconds: float | None = None  # the work without start-up, by the program's own clock
    base_prime_seconds: float | None = None


@dataclass(frozen=True)
class Program:
    name: str
    command: Callable[[Range], list[str]]
    read: Callable[[str], Reading] | None = None  # None sends its output to /dev/null
    shared: bool = False  # slow, so it is timed once for all the rows that have it
    writes: Path | None = None  # removed before each run, off the clock


def read_numbers(output: str) -> Reading:
    """Find every whole number in free text, with or without commas between the thousands."""
    words = re.findall(r"(?<![\d.])\d+(?:,\d{3})*(?!\.?\d)", output)
    return Reading(frozenset(int(word.replace(",", "")) for word in words))


def helper_beside(gpusieve_path: str, name: str) -> str | None:
    path = Path(gpusieve_path).parent / "bench" / name
    return str(path) if path.exists() else None


def engine_options(backend: str | None, threads: int | None) -> list[str]:
    """`backend` None is the command's defaults; `threads` None is all cores."""
    return [f"--backend={backend}"] * bool(backend) + [f"--threads={threads}"] * bool(threads)


def engine_name(backend: str | None, threads: int | None) -> str:
    cpu = f"CPU, {threads or 'all'} thread{'s' * (threads != 1)}"
    return {None: "defaults", "gpu": "GPU", "cpu": cpu}[backend]


@dataclass(frozen=True)
class Toolbox:
    """The paths of the programs, from which a suite builds its rows."""

    gpusieve_path: str
    primesieve_path: str
    scratch: Path
    empty_cuda_path: str | None = None
    peer_templates: dict[str, str] = field(default_factory=dict)
    mpirun: str = "mpirun"

    def gpusieve(
        self, key: str | Answer, backend: str | None, *options: str, warm: bool = False
    ) -> Program:
        """`key` finds the answer in the JSON. Unless `backend` is None, the run must be there."""

        def read(output: str) -> Reading:
            *rows, result = map(json.loads, output.splitlines())
            answer = result[key] if isinstance(key, str) else key(result, rows)
            if backend not in (None, result["backend"]):
                raise BenchError(f"gpusieve ran on the {result['backend']}, not the {backend}")
            seconds = result["seconds"]
            warm_seconds = seconds["total"] - seconds["setup"] if warm else None
            return Reading(
                frozenset([answer]), seconds["kernel"], warm_seconds, seconds["base_primes"]
            )

        prefix = [self.gpusieve_path, "--json", *options]
        return Program("gpusieve", lambda span: [*prefix, str(span.start), str(span.stop)], read)

    def primesieve(self, *options: str) -> Program:
        path = self.primesieve_path
        return Program(
            PRIMESIEVE,
            lambda span: [path, str(span.start), str(span.stop), "--quiet", *options],
            read_numbers,
        )

    def other_peers(self, span: Range, threads: int | None, cores: int) -> list[Program]:
        """The peers whose templates can express this job. `threads` is None for all cores."""

        def peer(name: str, template: str) -> Program:
            words = shlex.split(template.replace("{threads}", str(threads or cores)))
            return Program(
                name,
                lambda part: [
                    word.replace("{start}", str(part.start)).replace("{stop}", str(part.stop))
                    for word in words
                ],
                read_numbers,
            )

        return [
            peer(name, template)
            for name, template in self.peer_templates.items()
            if (span.start == 0 or "{start}" in template)
            and (threads is None or "{threads}" in template)
        ]

    def libprimesieve(self) -> Path | None:
        """The library that was built or installed with the primesieve command."""
        command = shutil.which(self.primesieve_path)
        if command is None:
            return None
        folder = Path(command).resolve().parent
        places = (folder.name, "lib*", "lib/*-linux-*")
        found = (path for place in places for path in folder.parent.glob(f"{place}/{SONAME}"))
        return next(found, None)

    def primesieve_version(self) -> str:
        try:
            banner = run([self.primesieve_path, "--version"]).output
        except BenchError as error:
            raise BenchError(f"{error}. {PRIMESIEVE_ADVICE}") from error
        version = re.search(r"primesieve (\d+)\.\d+", banner)
        if version is None or int(version[1]) < 12:
            found = version[0] if version else "not primesieve"
            raise BenchError(f"{self.primesieve_path} is {found}. {PRIMESIEVE_ADVICE}")
        return version[0]


@dataclass(frozen=True)
class Machine:
    cores: int
    gpu_bytes: int  # 0 without a GPU
    description: str

    def lacks(self, backend: str | None) -> str | None:
        return "no GPU" if backend == "gpu" and not self.gpu_bytes else None


def describe_machine(gpusieve_path: str) -> Machine:
    info = json.loads(run([gpusieve_path, "--info", "--json"]).output)
    gpus = [(gpu["name"], gpu["memory_bytes"]) for gpu in info["gpus"]]
    gpu, gpu_bytes = gpus[0] if gpus else ("no GPU", 0)
    hardware = f"{info['cores']} cores ({info['simd']}), {gpu}"
    return Machine(info["cores"], gpu_bytes, f"gpusieve {info['version']} on {hardware}")
