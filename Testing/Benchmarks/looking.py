"""The rows for looking at data: part of a huge grid, derived arrays, many blocks, and playback."""

import shutil
from pathlib import Path

import h5py
import numpy as np

from Benchmarks import contenders, inputs, looking_contenders
from Benchmarks.jobs import Job
from Benchmarks.reading import FLOOR, NUMPY
from Benchmarks.table import Rival, Table
from Fixtures import h5c


def ours(path: Path, **settings: object) -> Job:
    return Job(looking_contenders.read_with_open, [path, settings])


def uniform_grid(table: Table, folder: Path) -> None:
    edge = 4 * (table.edge(512) // 4)
    values = np.random.default_rng(0).random((edge,) * 3, np.float32)
    path = h5c.write_plain(folder / "grid.h5", {"p": values})
    floor = Rival(FLOOR, Job(contenders.read_bytes, [path]), within=1.15)
    whole, _ = table.race("Read a uniform grid as an image", ours(path, GridType="Simplest"), floor)
    table.at_most("its peak memory", whole.peak_bytes, "the values", values.nbytes, 1.1)
    part, _ = table.race(
        "the same with `Stride` 4",
        ours(path, GridType="Simplest", Stride=[4] * 3),
        Rival("h5py's strided read", Job(looking_contenders.read_strided, [path, 4]), 3),
    )
    table.at_most(
        "its peak memory", part.peak_bytes, "the values of the whole", values.nbytes, 0.05
    )


def stresses(table: Table, folder: Path) -> None:
    edge = table.edge(160)
    stress = np.random.default_rng(0).normal(size=(edge, edge, edge, 6))
    path = h5c.write_plain(folder / "grid.h5", {"s": stress})
    for name in ("s_von_mises", "s_principal"):
        rival = Rival(NUMPY, Job(looking_contenders.derive, [path, name], runs=3), 5)
        table.race(f"Derive `{name}`", ours(path, GridType="Simplest", arrays=[name]), rival)


def many_blocks(table: Table, folder: Path) -> None:
    points, seconds = h5c.lattice(8, 8, 8), []
    for count in (table.count(200), table.count(2000)):
        with h5py.File(folder / f"{count}.h5", "w") as file:
            file.update({f"b0/{name}": points[..., i % 3] for i, name in enumerate("xyzuvw")})
            for number in range(1, count):
                file.copy("b0", f"b{number}")
        seconds.append(table.measure(ours(folder / f"{count}.h5").but(runs=3)).seconds / count)
    work = f"Open and read {count:,} blocks, for each"
    table.at_most(work, seconds[1], "a tenth as many", seconds[0], 1.2, "s")


def playback(table: Table, folder: Path) -> None:
    first = h5c.write_snapshot(folder / "0.h5", {"mesh": inputs.hexahedra(table.edge(100))})
    paths = [first, *(Path(shutil.copy(first, folder / f"{time}.h5")) for time in range(1, 10))]
    for time, path in enumerate(paths):
        with h5py.File(path, "r+") as file:
            file.attrs["time"] = float(time)
    pause = 0.2 * min(table.scale, 1)
    warm, cold = (Job(looking_contenders.play, [paths, pause, is_cold]) for is_cold in (0, 1))
    work = "Wait for a step from a cold cache, with 200 ms of rendering between steps"
    table.race(work, cold, Rival("from a warm cache", warm, within=1.5))


SECTIONS = [uniform_grid, stresses, many_blocks, playback]
