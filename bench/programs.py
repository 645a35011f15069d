"""The programs being compared: how to call each, and how to read its answer."""

import json
import re
import shlex
from collections.abc import Callable
from dataclasses import dataclass, field

from process import BenchError, run
from ranges import Range

PRIMESIEVE = "primesieve"
PRIMESIEVE_ADVICE = (
    "Install primesieve 12 (conda-forge has it) and name it with make bench PRIMESIEVE=PATH or "
    "--primesieve PATH, or leave out all peers with --limit 0."
)


@dataclass(frozen=True)
class Reading:
    numbers: frozenset[int]  # the answer must be one of these
    kernel_seconds: float | None = None


@dataclass(frozen=True)
class Program:
    name: str
    command: Callable[[Range], list[str]]
    read: Callable[[str], Reading]


def read_numbers(output: str) -> Reading:
    """Find every whole number in free text, with or without commas between the thousands."""
    words = re.findall(r"(?<![\d.])\d+(?:,\d{3})*(?!\.?\d)", output)
    return Reading(frozenset(int(word.replace(",", "")) for word in words))


@dataclass(frozen=True)
class Toolbox:
    """The paths of the programs, from which a suite builds its rows."""

    gpusieve_path: str
    primesieve_path: str
    empty_cuda_path: str | None = None
    peer_templates: dict[str, str] = field(default_factory=dict)

    def gpusieve(self, key: str, backend: str | None, *options: str) -> Program:
        """`key` holds the answer in the JSON. Unless `backend` is None, the run must be there."""

        def read(output: str) -> Reading:
            result = json.loads(output)
            if backend not in (None, result["backend"]):
                raise BenchError(f"gpusieve ran on the {result['backend']}, not the {backend}")
            return Reading(frozenset([result[key]]), result["seconds"]["kernel"])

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
    gpu: str | None
    description: str


def describe_machine(gpusieve_path: str) -> Machine:
    info = json.loads(run([gpusieve_path, "--info", "--json"]).output)
    gpu = info["gpus"][0]["name"] if info["gpus"] else None
    hardware = f"{info['cores']} cores ({info['simd']}), {gpu or 'no GPU'}"
    return Machine(info["cores"], gpu, f"gpusieve {info['version']} on {hardware}")
