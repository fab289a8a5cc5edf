"""The rows for solvers that call the library, in each language."""

import ctypes
import math
import os
from pathlib import Path

import numpy as np

from Benchmarks import write_contenders
from Benchmarks.jobs import Job, Work
from Benchmarks.table import Rival, Table


def values_of(edge: int, steps: int) -> np.ndarray:
    return np.random.default_rng(0).random((steps, edge, edge, edge))


def call_solver(function: str, folder: str, edge: int, steps: int, syncs: bool = False) -> Work:
    library = next(Path(os.environ["SIMHDF_BUILD"]).glob("lib*/libbenchmark-solvers.so"))
    write, values = ctypes.CDLL(str(library))[function], values_of(edge, steps)
    path = f"{folder}/out.vtkhdf"
    arguments = path.encode(), edge, steps, ctypes.c_void_p(values.ctypes.data), int(syncs)
    return write_contenders.writing(path, lambda: write(*arguments) * len(values))


def write_steps(folder: str, edge: int, steps: int, syncs: bool = False) -> Work:
    """The floor: a write of each step."""
    values, path = values_of(edge, steps), Path(folder, "out.bytes")

    def run() -> None:
        with open(path, "wb", buffering=0) as file:
            for step in values:
                file.write(step.data)
                if syncs:
                    os.fdatasync(file.fileno())

    return Work(run, clean_up=lambda _: path.unlink())


def solver_series(table: Table, folder: Path) -> None:
    size = [folder, table.edge(160), 10]
    cxx = Job(call_solver, ["write_series_in_cxx", *size], runs=15)
    floor = Rival("`write`", Job(write_steps, size, runs=15), within=1.1)
    result, _ = table.race("A C++ solver writes 10 steps of an image", cxx, floor)
    table.at_most(
        "its file", result.figures["bytes"], "the values", 80 * table.edge(160) ** 3, 1.01
    )
    for language in ("C", "Fortran"):
        job = cxx.but(arguments=[f"write_series_in_{language.lower()}", *size])
        table.race(f"the same in {language}", job, Rival("C++", cxx, within=1.05))


def synced_steps(table: Table, folder: Path) -> None:
    for edge in (10, table.edge(160)):
        size = [folder, edge, 10, True]
        table.race(
            f"Write 10 steps of {edge**3:,} points, waiting for the disk",
            Job(call_solver, ["write_series_in_cxx", *size], runs=5),
            Rival("`write` and `fdatasync`", Job(write_steps, size, runs=5), within=math.inf),
        )


def many_boxes(table: Table, folder: Path) -> None:
    count = table.edge(54)
    seconds = table.measure(Job(call_solver, ["write_small_boxes", folder, 2 * count, 1])).seconds
    table.at_most(f"Write {count**3:,} boxes in one call", seconds, "a second", 1, 1, "s")


SECTIONS = [solver_series, synced_steps, many_boxes]
