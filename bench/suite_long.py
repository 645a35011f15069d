"""Long runs: what their safeguards cost, and what a second MPI rank gains. The GPU targets are set
for an H100."""

import os
import shlex
import shutil
from dataclasses import replace

from programs import Machine, Program, Toolbox
from rows import Outcome, Row, Target, memory
from suite_count import count_row

# Allow root and more ranks than Open MPI finds cores for, and keep to this machine.
LAUNCHER_ENVIRONMENT = (
    "OMPI_ALLOW_RUN_AS_ROOT=1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1",
    "OMPI_MCA_rmaps_base_oversubscribe=1",
    "OMPI_MCA_hwloc_base_binding_policy=none",
    "OMPI_MCA_pml=ob1",
    "OMPI_MCA_btl=self,vader",
    "OMPI_MCA_oob_tcp_if_include=lo",
    "UCX_TLS=self,sm",
)


def warm_ratio(outcome: Outcome) -> float | None:
    """Our time over the baseline's. Starting CUDA or MPI varies by more than is being measured."""
    return outcome.ours.work_seconds / outcome.baseline.work_seconds if outcome.baseline else None


def percent_lost(outcome: Outcome) -> float | None:
    ratio = warm_ratio(outcome)
    return 100 * (ratio - 1) if ratio else None


def gain(outcome: Outcome) -> float | None:
    ratio = warm_ratio(outcome)
    return 1 / ratio if ratio else None


def gpu_rows(tools: Toolbox, machine: Machine) -> list[Row]:
    def count(*options: str) -> Program:
        return tools.gpusieve("count", "gpu", "--count", "--backend=gpu", *options, warm=True)

    # Far more often than by default, or no checkpoint would fall within these runs.
    checkpoint = tools.scratch / "long.checkpoint"
    guarded = replace(
        count("--progress", f"--checkpoint={checkpoint}", "--checkpoint-every=0.25"),
        writes=checkpoint,
    )
    bare = replace(count("--quiet", "--spot-checks=never"), name="the same with no safeguards")
    whole_time = Target("process", "s", lambda outcome: outcome.ours.seconds, 16, 8)
    to_1e14 = count_row(tools, machine, "1e14", "gpu", whole_time, memory(100))
    to_1e13 = count_row(tools, machine, "1e13", "gpu", Target("cost", "%", percent_lost, 2))
    return [
        replace(to_1e14, ours=guarded),
        replace(
            to_1e13, name="safeguards on 1e13, GPU", ours=guarded, baseline=bare, budget_share=4
        ),
    ]


def mpi_row(tools: Toolbox, machine: Machine) -> Row:
    path = f"{tools.gpusieve_path}-mpi"
    launcher = shlex.split(tools.mpirun)
    count = replace(tools, gpusieve_path=path).gpusieve(
        "count", "cpu", "--count", "--backend=cpu", "--threads=1", warm=True
    )

    def on_ranks(ranks: int) -> Program:
        prefix = ["env", *LAUNCHER_ENVIRONMENT, *launcher, "-n", str(ranks)]
        return replace(count, command=lambda span: [*prefix, *count.command(span)])

    lacks = {
        "no gpusieve-mpi (make mpi)": not os.access(path, os.X_OK),
        f"no {launcher[0]}": shutil.which(launcher[0]) is None,
        "one core": machine.cores < 2,
    }
    return replace(
        count_row(tools, machine, "1e11", "cpu", Target("gain", "x", gain, 1.9)),
        name="count 1e11, 2 MPI ranks of 1 thread",
        ours=on_ranks(2),
        baseline=replace(on_ranks(1), name="the same on 1 rank"),
        skipped=next((reason for reason, holds in lacks.items() if holds), None),
    )


def rows(tools: Toolbox, machine: Machine) -> list[Row]:
    every = [*gpu_rows(tools, machine), mpi_row(tools, machine)]
    return [replace(row, name=f"long {row.name}", peers=[]) for row in every]
