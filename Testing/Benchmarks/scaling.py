"""Counts what a step costs each rank. Counts, unlike times, carry over from two cores to many."""

import ctypes
import importlib
import os
from pathlib import Path
from typing import Any

import numpy as np

from Benchmarks import contenders, inputs
from Benchmarks.jobs import Job, Work
from Benchmarks.table import Table
from Fixtures import h5c
from Support import resources

HEADER = """
| Step | Ranks | Most that a rank reads, in shares | Opens | Messages | Collective calls |
|---|--:|--:|--:|--:|--:|"""


def counts_so_far() -> np.ndarray:
    calls = (ctypes.c_long * 3)()
    ctypes.CDLL(None).simhdfCallCounts(calls)
    return np.array([resources.bytes_read(), *calls])


def count_steps(mesh: list[str], grid: list[str], output: str) -> Work:
    """Counts the last step of each series. A figure is the most that any rank has."""
    contenders.paraview_with_plugin()
    world = importlib.import_module("mpi4py.MPI").COMM_WORLD

    def last_step(algorithm: Any, steps: int, ghost_levels: int, upstream: Any = None) -> Any:
        for time in range(steps):
            piece = (time, world.rank, world.size, ghost_levels)
            if upstream:
                upstream.UpdateTimeStep(*piece)
            before = counts_so_far()
            if not algorithm.UpdateTimeStep(*piece):
                raise RuntimeError(algorithm.GetLastError())
        return np.max(world.allgather(counts_so_far() - before), axis=0).tolist()

    def run() -> dict[str, Any]:
        reader = contenders.our_reader("H5cPartitionReader", grid, {})
        writer = contenders.vtk_class("vtkSimHDFWriters", "vtkWriteVTKHDFStructuredGrid")
        writer.SetInputConnection(reader.GetOutputPort())
        writer.SetFileName(output)
        return {
            "Read a new mesh, with a ghost layer": last_step(
                contenders.our_reader("H5cMeshReader", mesh, {}), len(mesh), 1
            ),
            "Read a partitioned grid": last_step(reader, len(grid), 0),
            "Write a grid": last_step(writer, len(grid), 0, reader),
        }

    return Work(run, figures=lambda counts: counts)


def rank_counts(table: Table, folder: Path) -> None:
    edge = table.edge(96)
    meshes = [
        h5c.write_snapshot(folder / f"mesh{time}.h5", {"mesh": inputs.hexahedra(edge + time)}, time)
        for time in range(2)
    ]
    grids = [inputs.write_partitioned_grid(folder / f"grid{t}.h5", edge, t) for t in range(4)]
    counter = next(Path(os.environ["SIMHDF_BUILD"]).glob("lib*/libcall-counter.so"))
    rows = []
    for ranks in (2, 4, 8, 16) if table.scale >= 1 else (2,):
        arguments = [meshes, grids, folder / f"{ranks}.vtkhdf"]
        job = Job(
            count_steps, arguments, "pvbatch", ranks, 0, environment={"LD_PRELOAD": str(counter)}
        )
        for order, (step, counts) in enumerate(table.measure(job).figures.items()):
            read, *calls = np.ravel(counts)
            share = (meshes if order == 0 else grids)[-1].stat().st_size / ranks
            rows.append((order, ranks, [step, ranks, f"{read / share:.2f}", *calls]))
    print(HEADER)
    for *_, cells in sorted(rows):
        print("|", " | ".join(map(str, cells)), "|")


SECTIONS = [rank_counts]
