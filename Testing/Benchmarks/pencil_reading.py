"""The rows for the Pencil Code's binary snapshots, and the same work done with NumPy."""

import math
import resource
from pathlib import Path
from typing import Any

import numpy as np

from Benchmarks import contenders, inputs
from Benchmarks.jobs import Job, Work
from Benchmarks.table import Rival, Table
from Fixtures import pencil
from Fixtures.pencil_binary import BinaryRun

NUMPY = "NumPy"
IMPOSED_FIELD = (0.1, 0.2, 0.3)
MU0 = 2.0


def with_numpy(data: str, wanted: str) -> Work:
    """`wanted` is bb, jj or stored."""

    def run() -> dict[str, np.ndarray]:
        slots = range(8) if wanted == "stored" else range(5, 8)
        values, axes = _assemble(Path(data), slots)
        x, y, z = (axis[3:-3] for axis in axes)
        points = np.stack(np.broadcast_arrays(x, y[:, None], z[:, None, None]), -1)
        if wanted != "stored":
            derive = _field if wanted == "bb" else _current
            inverse_spacings = [1 / (axis[1] - axis[0]) for axis in axes]
            return {"points": points, wanted: np.stack(derive(values, inverse_spacings), -1)}
        inner = values[:, 3:-3, 3:-3, 3:-3]
        vectors = {"uu": np.stack([*inner[:3]], -1), "aa": np.stack([*inner[5:]], -1)}
        return {"points": points, "lnrho": inner[3].copy(), "ss": inner[4].copy(), **vectors}

    return Work(run, contenders.fingerprint_of)


def _assemble(data: Path, slots: range) -> tuple[np.ndarray, list[np.ndarray]]:
    """The whole grid's variables and axes, with ghosts, reading only the wanted slots."""

    def numbers(folder: Path) -> tuple[list[int], list[int]]:
        lines = [line.split() for line in (folder / "dim.dat").read_text().splitlines()]
        return [int(word) for word in lines[0][:4]], [int(word) for word in lines[3][:3]]

    (*sizes, count), ranks = numbers(data)
    values, axes = np.empty((len(slots), *sizes[::-1])), [np.empty(size) for size in sizes]
    for rank in range(math.prod(ranks)):
        (*own, _), place = numbers(data / f"proc{rank}")
        box = [slice(at * (size - 6), at * (size - 6) + size) for at, size in zip(place, own)]
        path, volume = data / f"proc{rank}/VAR1", math.prod(own)
        stored = np.fromfile(path, count=len(slots) * volume, offset=4 + 8 * slots[0] * volume)
        values[:, box[2], box[1], box[0]] = stored.reshape(-1, *own[::-1])
        along = np.fromfile(path, count=sum(own), offset=20 + 8 * count * volume)
        for axis, part, coordinates in zip(axes, box, np.split(along, np.cumsum(own))):
            axis[part] = coordinates
    return values, axes


def _shifted(values: np.ndarray, steps: dict[int, int]) -> Any:
    shifts = [steps.get(axis, 0) for axis in (2, 1, 0)]
    return values[tuple(slice(3 + by, by - 3 or None) for by in shifts)]


def _field(potential: np.ndarray, scales: list[float]) -> list[Any]:
    def first(f: np.ndarray, axis: int) -> Any:
        d1, d2, d3 = (_shifted(f, {axis: k}) - _shifted(f, {axis: -k}) for k in (1, 2, 3))
        return (45 * d1 - 9 * d2 + d3) * (scales[axis] / 60)

    return [
        first(potential[k], j) - first(potential[j], k) + imposed
        for (j, k), imposed in zip(((1, 2), (2, 0), (0, 1)), IMPOSED_FIELD)
    ]


def _current(potential: np.ndarray, scales: list[float]) -> list[Any]:
    def second(f: np.ndarray, a: int) -> Any:
        s1, s2, s3 = (_shifted(f, {a: k}) + _shifted(f, {a: -k}) for k in (1, 2, 3))
        return (270 * s1 - 27 * s2 + 2 * s3 - 490 * _shifted(f, {})) * (scales[a] ** 2 / 180)

    def mixed(f: np.ndarray, a: int, b: int) -> Any:
        d1, d2, d3 = (
            _shifted(f, {a: k, b: k})
            - _shifted(f, {a: -k, b: k})
            + _shifted(f, {a: -k, b: -k})
            - _shifted(f, {a: k, b: -k})
            for k in (1, 2, 3)
        )
        return (270 * d1 - 27 * d2 + 2 * d3) * (scales[a] * scales[b] / 720)

    def term(i: int, a: int) -> Any:
        return mixed(potential[a], a, i) - second(potential[i], a)

    return [(term(i, (i + 1) % 3) + term(i, (i + 2) % 3)) / MU0 for i in range(3)]


def with_few_files(data: str) -> Work:
    resource.setrlimit(resource.RLIMIT_NOFILE, (128, 128))
    return contenders.read_with_class("PencilCodeReader", data)


def _write(data: Path, ranks: int, edge: int, also_hdf5: bool = False) -> None:
    """A cube of `ranks` along each axis, each with `edge` points along each axis."""
    grid = pencil.Grid((ranks * edge,) * 3, (1, 0.5, 0), (2, 2.5, 3))
    run, fields = BinaryRun(data, grid, (ranks,) * 3), inputs.pencil_fields(grid)
    imposed = f"B_EXT={','.join(map(str, IMPOSED_FIELD))}"
    run.describe(list(fields), init_pars=f"MU0={MU0}", magnetic_run_pars=imposed)
    run.write_snapshot("VAR1", fields)
    if also_hdf5:
        pencil.write_snapshot(data / "same.h5", grid, fields)


def pencil_binary(table: Table, folder: Path) -> None:
    def ours(path: Path, **settings: str) -> Job:
        return Job(contenders.read_with_class, ["PencilCodeReader", path, settings])

    edge = table.edge(64)
    _write(folder, 4, edge, also_hdf5=True)
    array_bytes = 8 * (4 * edge) ** 3
    result, *_ = table.race(
        "Read a binary Pencil snapshot of 64 ranks",
        ours(folder / "proc0/VAR1"),
        Rival(NUMPY, Job(with_numpy, [folder, "stored"], runs=3), 3),
        Rival("the same data in HDF5", ours(folder / "same.h5"), within=1.3),
    )
    table.at_most("its peak memory", result.peak_bytes, "the output", 11 * array_bytes, 1.15)
    for name in ("bb", "jj"):
        rival = Rival(NUMPY, Job(with_numpy, [folder, name], runs=1), 8)
        job = ours(folder / "proc0/VAR1", PointArrays=name)
        result, _ = table.race(f"Derive `{name}` from it", job, rival)
        table.at_most("its peak memory", result.peak_bytes, "the output", 6 * array_bytes, 1.15)


def pencil_many_ranks(table: Table, folder: Path) -> None:
    most, seconds = min(16, table.edge(16)), []
    for ranks in (most // 2, most):
        _write(folder / str(ranks), ranks, 8)
        seconds.append(table.measure(Job(with_few_files, [folder / str(ranks)])).seconds / ranks**3)
    work = f"Read a Pencil snapshot of {most**3:,} ranks with 128 open files at most, for each rank"
    table.at_most(work, seconds[1], f"with {(most // 2) ** 3:,} ranks", seconds[0], 1.5, "s")


SECTIONS = [pencil_binary, pencil_many_ranks]
