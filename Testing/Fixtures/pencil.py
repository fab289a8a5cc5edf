"""Writes Pencil Code runs: their parameters, and HDF5 snapshots, particles and slices."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import h5py
import numpy as np

Fields = Mapping[str, np.ndarray]


@dataclass
class Grid:
    """Sequences run x, y, z; stored arrays run z, y, x."""

    points: Sequence[int]
    lower: Sequence[float] = (0, 0, 0)
    upper: Sequence[float] = (1, 1, 1)
    periodic: Sequence[bool] = (False, False, False)
    system: str = "cartesian"  # Or "cylindric" or "spherical", as param.nml spells them.
    ghosts: int = 3
    dtype: type = np.float64
    growth: Sequence[float] = (1, 1, 1)  # Of the spacing, from one point to the next.

    def spacing(self, axis: int) -> float:
        intervals = self.points[axis] - (0 if self.periodic[axis] else 1)
        return (self.upper[axis] - self.lower[axis]) / intervals if self.points[axis] > 1 else 0.0

    def axis(self, axis: int) -> np.ndarray:
        """The coordinates with ghosts. A periodic axis has them at cell centres."""
        count = self.points[axis]
        first = self.lower[axis] + (self.spacing(axis) / 2 if self.periodic[axis] else 0)
        if count == 1:
            first = (self.lower[axis] + self.upper[axis]) / 2
        steps = np.arange(-self.ghosts, count + self.ghosts)
        if (growth := self.growth[axis]) == 1:
            return first + self.spacing(axis) * steps
        length = self.upper[axis] - self.lower[axis]
        return first + length * (growth**steps - 1) / (growth ** (count - 1) - 1)

    def metric(self, axis: int) -> tuple[np.ndarray, np.ndarray]:
        """Pencil's dx_1 and dx_tilde."""
        along, rate = self.axis(axis), np.log(self.growth[axis])
        if self.points[axis] == 1:
            return 0 * along, 0 * along
        inverse = (np.expm1(rate) / rate if rate else 1) / np.diff(along)[0]
        inverse = inverse * np.exp(-rate * np.arange(len(along)))
        return inverse, -rate * inverse

    def sample(self, function: Callable[..., Any]) -> np.ndarray:
        """`function(x, y, z)` at every point, ghosts included."""
        z, y, x = np.meshgrid(self.axis(2), self.axis(1), self.axis(0), indexing="ij", sparse=True)
        shape = np.broadcast_shapes(x.shape, y.shape, z.shape)
        return np.broadcast_to(function(x, y, z), shape).astype(self.dtype)

    def interior(self, values: np.ndarray) -> np.ndarray:
        z, y, x = (slice(self.ghosts, self.ghosts + count) for count in reversed(self.points))
        return values[..., z, y, x]


def write_run(data_folder: Path, grid: Grid, **groups: str) -> Path:
    """Writes param.nml, and gives the folder in which whole snapshots belong.

    `groups` are further assignments by namelist, such as eos_init_pars="CP=1". Those for run.x go
    to param2.nml.
    """
    (data_folder / "allprocs").mkdir(parents=True, exist_ok=True)
    periodic = ",".join("T" if flag else "F" for flag in grid.periodic)
    lengths = np.subtract(grid.upper, grid.lower)
    groups["init_pars"] = (
        f"LPERI={periodic},\n COORD_SYSTEM='{grid.system}',\n LYINYANG=F,\n"
        f" XYZ0={','.join(map(str, grid.lower))},\n LXYZ={','.join(map(str, lengths))},\n "
    ) + groups.get("init_pars", "")
    for name, for_run in (("param.nml", False), ("param2.nml", True)):
        chosen = {group: text for group, text in groups.items() if ("run_" in group) == for_run}
        (data_folder / name).unlink(missing_ok=True)
        if chosen:
            text = "".join(f"&{group.upper()}\n {text}\n /\n" for group, text in chosen.items())
            (data_folder / name).write_text(text)
    return data_folder / "allprocs"


def write_snapshot(
    path: Path, grid: Grid, fields: Fields, time: float = 0.0, group: str = "data"
) -> Path:
    """`fields` are components such as ux, with ghosts; or, in the group `part`, of particles."""
    with h5py.File(path, "w") as file:
        _write_description(file, grid, time)
        for name, values in fields.items():
            file[f"{group}/{name}"] = values
    return path


def write_indexed(
    path: Path,
    grid: Grid,
    fields: Fields,
    ranks: Sequence[int] = (1, 1, 1),
    *,
    tiled: bool = True,
    chunk_per_variable: bool = True,
    **filters: Any,
) -> Path:
    """The chunked-indexed layout, for so many `ranks` along x, y and z."""
    stacked = np.stack(list(fields.values()))
    data = grid.interior(stacked)
    px, py, pz = ranks
    block = (grid.points[2] // pz, grid.points[1] // py, grid.points[0] // px)
    chunk: tuple[int, ...] = (1 if chunk_per_variable else len(fields), *block)
    if not tiled:
        data = data.reshape(-1, pz, block[0], py, block[1], px, block[2])
        data, chunk = data.transpose(1, 3, 5, 0, 2, 4, 6), (1, 1, 1, *chunk)
    with h5py.File(path, "w") as file:
        _write_description(file, grid, 0.0)
        file.create_dataset("data", data=data, chunks=chunk, **filters)
        for number, name in enumerate(fields, start=1):
            file[f"tags/{name}"] = np.array([number], np.int32)
        for name, axis in (("x", 3), ("y", 2), ("z", 1)):
            lower, stacked, upper = np.split(stacked, [grid.ghosts, -grid.ghosts], axis=axis)
            file[f"ghost/{name}"] = np.stack([lower, upper])
    return path


def add_frame(
    data_folder: Path, grid: Grid, plane: str, index: int, fields: Fields, time: float
) -> None:
    """Adds to the slices the `plane` at this interior `index` of `fields`, which have ghosts."""
    (data_folder / "slices").mkdir(exist_ok=True)
    write_snapshot(data_folder / "grid.h5", grid, {})
    for name, values in fields.items():
        with h5py.File(data_folder / f"slices/{name}_{plane}.h5", "a") as file:
            last = file.require_dataset("last", (1,), np.int32)
            earlier = [n for n in range(1, last[0] + 1) if file[f"{n}/time"][()] < time]
            last[0] = number = len(earlier) + 1
            file.pop(str(number), None)
            file[f"{number}/time"] = grid.dtype(time)
            file[f"{number}/position"] = grid.dtype(grid.axis(normal(plane))[grid.ghosts + index])
            file[f"{number}/data"] = grid.interior(values).take(index, 2 - normal(plane))


def normal(plane: str) -> int:
    return {"yz": 0, "xz": 1, "xy": 2}[plane[:2]]


def _write_description(file: Any, grid: Grid, time: float) -> None:
    file["time"] = grid.dtype(time)
    file["unit/length"] = 1.0
    file["unit/system"] = np.array([b"cgs"])
    file["settings/nghost"] = np.array([grid.ghosts], np.int32)
    for axis, name in enumerate("xyz"):
        coordinates = grid.axis(axis)
        file[f"grid/{name}"] = coordinates.astype(grid.dtype)
        for suffix, values in zip(("1", "tilde"), grid.metric(axis)):
            file[f"grid/d{name}_{suffix}"] = values.astype(grid.dtype)
        file[f"grid/O{name}"] = grid.dtype(grid.lower[axis])
        file[f"settings/n{name}"] = np.array([grid.points[axis]], np.int32)
        file[f"settings/m{name}"] = np.array([len(coordinates)], np.int32)
