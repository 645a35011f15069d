"""Long runs: what their safeguards cost, and what a second MPI rank gains. The GPU targets are set
for an H100. Warm times are compared, as starting CUDA or MPI varies by more than is measured."""

import shutil

from program import Program
from rows import KERNEL, MEMORY, Metric, Row, Target, speedup_over_baseline
from tools import GPU, ONE_THREAD, Tools

# Allow root and more ranks than Open MPI finds cores for, and keep to this machine.
MPI_ENVIRONMENT = (
    "OMPI_ALLOW_RUN_AS_ROOT=1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1",
    "OMPI_MCA_rmaps_base_oversubscribe=1",
    "OMPI_MCA_hwloc_base_binding_policy=none",
    "OMPI_MCA_pml=ob1",
    "OMPI_MCA_btl=self,vader",
    "OMPI_MCA_oob_tcp_if_include=lo",
    "UCX_TLS=self,sm",
)

COST = Metric("cost", "%", lambda row: 100 * (1 / speedup_over_baseline(row) - 1))
GAIN = Metric("gain", "x", speedup_over_baseline)


def with_safeguards(tools: Tools, text: str) -> Program:
    checkpoint = tools.scratch / "long.checkpoint"
    # Far more often than by default, or no checkpoint would fall within these runs.
    options = "--progress", f"--checkpoint={checkpoint}", "--checkpoint-every=0.25"
    count = tools.gpusieve.count(GPU, text, *options, warm=True)
    count.writes = checkpoint
    return count


def on_ranks(tools: Tools, ranks: int, name: str) -> Program:
    path = f"{tools.gpusieve.path}-mpi"
    count = tools.gpusieve.count(ONE_THREAD, "1e11", warm=True)
    count.name = name
    count.command[:1] = ["env", *MPI_ENVIRONMENT, "mpirun", "-n", str(ranks), path]
    if not (shutil.which(path) and shutil.which("mpirun") and tools.gpusieve.cores >= ranks):
        count.left_out = f"needs gpusieve-mpi (make mpi), mpirun and {ranks} cores"
    return count


def rows(tools: Tools) -> list[Row]:
    bare = tools.gpusieve.count(GPU, "1e13", "--quiet", "--spot-checks=never", warm=True)
    bare.name = "the same with no safeguards"
    return [
        Row(
            "long count 1e14, GPU",
            with_safeguards(tools, "1e14"),
            [Target(KERNEL, 11, 8), Target(MEMORY, 100)],
        ),
        Row(
            "long safeguards on 1e13, GPU",
            with_safeguards(tools, "1e13"),
            [Target(COST, 2)],
            baseline=bare,
            budget_share=4,
        ),
        Row(
            "long count 1e11, 2 MPI ranks of 1 thread",
            on_ranks(tools, 2, "gpusieve"),
            [Target(GAIN, 1.9)],
            baseline=on_ranks(tools, 1, "the same on 1 rank"),
        ),
    ]
