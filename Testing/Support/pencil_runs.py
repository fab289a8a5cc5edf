"""What the tests of the Pencil Code's readers share: small runs, and their true geometry."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from paraview import simple

from Fixtures import pencil
from Support.checks import assert_values
from Support.pipeline import pieces

SHELL = pencil.Grid((5, 4, 6), (1, 0.5, 0), (2, 2.5, 2 * np.pi), (False, False, True), "spherical")
DISC = pencil.Grid((5, 6, 4), (1, 0, -1), (2, 2 * np.pi, 1), (False, True, False), "cylindric")
BOX = pencil.Grid((8, 6, 4), periodic=(True, True, True))
IDEAL_GAS = "XHE=0, CP=2.5, CS0=0.8, RHO0=1.2, GAMMA=1.4"
Frames = tuple[np.ndarray, np.ndarray]


def frames(system: str, x: np.ndarray, y: np.ndarray, z: np.ndarray) -> Frames:
    """The Cartesian points, and at each a matrix whose rows are the local directions."""
    zero, sin, cos = np.zeros_like(x), np.sin, np.cos
    points, rows = [x, y, z], [[zero + (i == j) for j in range(3)] for i in range(3)]
    if system == "cylindric":
        points = [x * cos(y), x * sin(y), z]
        rows[:2] = [cos(y), sin(y), zero], [-sin(y), cos(y), zero]
    elif system == "spherical":
        rows = [
            [sin(y) * cos(z), sin(y) * sin(z), cos(y)],
            [cos(y) * cos(z), cos(y) * sin(z), -sin(y)],
            [-sin(z), cos(z), zero],
        ]
        points = [x * component for component in rows[0]]
    return np.stack(points, -1), np.moveaxis(np.array(rows), (0, 1), (-2, -1))


def grid_frames(system: str, x: np.ndarray, y: np.ndarray, z: np.ndarray) -> Frames:
    return frames(system, *np.meshgrid(z, y, x, indexing="ij")[::-1])


def interior_frames(grid: pencil.Grid) -> Frames:
    return grid_frames(grid.system, *(grid.axis(a)[grid.ghosts : -grid.ghosts] for a in range(3)))


def turned(components: Any, directions: np.ndarray) -> np.ndarray:
    """Cartesian vectors, from components on the local directions."""
    return np.einsum("i...,...ij->...j", np.array(components), directions)


def closed(values: np.ndarray, axis: int) -> np.ndarray:
    return np.concatenate([values, values.take([0], axis)], axis)


def random_fields(grid: pencil.Grid, names: Iterable[str], seed: int = 0) -> dict[str, np.ndarray]:
    """With ghosts, which along periodic axes repeat the interior."""
    random, fields = np.random.default_rng(seed), {}
    for name in names:
        values = grid.sample(lambda x, y, z: random.random((x + y + z).shape))
        for axis in np.flatnonzero(grid.periodic).tolist():
            wrapped = np.arange(-grid.ghosts, grid.points[axis] + grid.ghosts) % grid.points[axis]
            values = values.take(grid.ghosts + wrapped, 2 - axis)
        fields[name] = values
    return fields


def open_run(
    folder: Path,
    grid: pencil.Grid,
    fields: pencil.Fields,
    parameters: dict[str, str] | None = None,
    name: str = "VAR1.h5",
    **properties: Any,
) -> Any:
    """A reader of one new HDF5 snapshot. `parameters` are as for `pencil.write_run`."""
    path = pencil.write_run(folder / "data", grid, **(parameters or {})) / name
    pencil.write_snapshot(path, grid, fields)
    return simple.PencilCodeReader(FileName=[str(path)], **properties)


def assert_same_grid(reader: Any, reference: Any, tolerance: float = 0) -> None:
    parts: Sequence[Any] = pieces(reader)
    assert parts[0].point_count > 0
    for part, expected in zip(parts, pieces(reference)):
        assert part.extent == expected.extent
        assert_values(part.points, expected.points)
        for arrays, expected_arrays in (
            (part.point_data, expected.point_data),
            (part.cell_data, expected.cell_data),
        ):
            assert set(arrays) == set(expected_arrays)
            for name, values in expected_arrays.items():
                assert_values(arrays[name], values, tolerance)
