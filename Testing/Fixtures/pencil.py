"""Writes Pencil Code runs: snapshots in Pencil's layout and the indexed one, and param.nml."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import h5py
import numpy as np

Fields = Mapping[str, np.ndarray]


@dataclass
class Grid:
    """An evenly spaced grid. Sequences run x, y, z; stored arrays run z, y, x."""

    points: Sequence[int]
    lower: Sequence[float] = (0, 0, 0)
    upper: Sequence[float] = (1, 1, 1)
    periodic: Sequence[bool] = (False, False, False)
    system: str = "cartesian"  # Or "cylindric" or "spherical", as param.nml spells them.
    ghosts: int = 3
    dtype: type = np.float64

    def spacing(self, axis: int) -> float:
        intervals = self.points[axis] - (0 if self.periodic[axis] else 1)
        return (self.upper[axis] - self.lower[axis]) / intervals if self.points[axis] > 1 else 0.0

    def axis(self, axis: int) -> np.ndarray:
        """The coordinates with ghosts. A periodic axis has them at cell centres."""
        count = self.points[axis]
        first = self.lower[axis] + (self.spacing(axis) / 2 if self.periodic[axis] else 0)
        if count == 1:
            first = (self.lower[axis] + self.upper[axis]) / 2
        return first + self.spacing(axis) * np.arange(-self.ghosts, count + self.ghosts)

    def sample(self, function: Callable[..., Any]) -> np.ndarray:
        """`function(x, y, z)` at every point, ghosts included."""
        z, y, x = np.meshgrid(self.axis(2), self.axis(1), self.axis(0), indexing="ij", sparse=True)
        shape = np.broadcast_shapes(x.shape, y.shape, z.shape)
        return np.broadcast_to(function(x, y, z), shape).astype(self.dtype)

    def interior(self, values: np.ndarray) -> np.ndarray:
        z, y, x = (slice(self.ghosts, self.ghosts + count) for count in reversed(self.points))
        return values[..., z, y, x]


def write_run(data_folder: Path, grid: Grid) -> Path:
    """Writes param.nml, and gives the folder in which the snapshots belong."""
    (data_folder / "allprocs").mkdir(parents=True, exist_ok=True)
    periodic = ",".join("T" if flag else "F" for flag in grid.periodic)
    (data_folder / "param.nml").write_text(
        f"&INIT_PARS\n LPERI={periodic},\n COORD_SYSTEM='{grid.system}',\n LYINYANG=F,\n /\n"
    )
    return data_folder / "allprocs"


def write_snapshot(path: Path, grid: Grid, fields: Fields, time: float = 0.0) -> Path:
    """`fields` are scalars and components, such as lnrho and ux, with ghosts."""
    with h5py.File(path, "w") as file:
        _write_description(file, grid, time)
        for name, values in fields.items():
            file[f"data/{name}"] = values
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


def write_particles(path: Path, grid: Grid, properties: Fields, time: float = 0.0) -> Path:
    with h5py.File(path, "w") as file:
        _write_description(file, grid, time)
        for name, values in properties.items():
            file[f"part/{name}"] = values
    return path


def _write_description(file: Any, grid: Grid, time: float) -> None:
    file["time"] = grid.dtype(time)
    file["unit/length"] = 1.0
    file["unit/system"] = ["cgs"]
    file["settings/nghost"] = np.array([grid.ghosts], np.int32)
    for axis, name in enumerate("xyz"):
        coordinates = grid.axis(axis)
        inverse_spacing = 1 / grid.spacing(axis) if grid.points[axis] > 1 else 0
        file[f"grid/{name}"] = coordinates.astype(grid.dtype)
        file[f"grid/d{name}_1"] = np.full(len(coordinates), inverse_spacing, grid.dtype)
        file[f"grid/O{name}"] = grid.dtype(grid.lower[axis])
        file[f"settings/n{name}"] = np.array([grid.points[axis]], np.int32)
        file[f"settings/m{name}"] = np.array([len(coordinates)], np.int32)
