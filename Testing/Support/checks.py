"""Compares the pieces that the ranks made with a plain model of the whole, value for value."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from Fixtures.h5c import Mesh
from Support.datasets import Dataset
from Support.pipeline import last_error, pieces

GENERATED = {"vtkGhostType", "GlobalPointIds", "GlobalCellIds"}
Fields = Mapping[str, np.ndarray]


def assert_values(actual: np.ndarray, expected: np.ndarray, tolerance: float = 0) -> None:
    """`expected` may have any shape. Without a tolerance, the types must be the same too."""
    assert actual.size == expected.size, f"{actual.shape} is not {expected.shape}"
    expected = expected.reshape(actual.shape)
    if tolerance:
        scale = np.nanmax(np.abs(expected), initial=0)
        np.testing.assert_allclose(actual, expected, rtol=0, atol=tolerance * scale)
    else:
        stored = np.dtype(np.int8) if expected.dtype == bool else expected.dtype
        assert actual.dtype == stored.newbyteorder("=")
        np.testing.assert_array_equal(actual, expected)


def assert_mesh(parts: Sequence[Dataset], mesh: Mesh, ghost_levels: int = 0) -> None:
    """Every value is in place, copies too; all has one owner; the ghost layers are exact."""
    cells = np.arange(len(mesh.nodes)) if mesh.connectivity is None else mesh.connectivity
    cells = cells.reshape(len(cells), int(np.prod(cells.shape[1:])))
    point_owners, cell_owners = np.zeros(len(mesh.nodes), int), np.zeros(len(cells), int)
    for part in parts:
        point_rows, cell_rows = np.arange(part.point_count), np.arange(part.cell_count)
        if len(parts) > 1:
            point_rows = part.point_data[part.point_data.roles["GlobalIds"]]
            cell_rows = part.cell_data[part.cell_data.roles["GlobalIds"]]
        assert_values(part.points, mesh.nodes[point_rows])
        np.testing.assert_array_equal(point_rows[part.connectivity], cells[cell_rows].ravel())
        _assert_fields(part.point_data, mesh.point_data, point_rows)
        _assert_fields(part.cell_data, mesh.cell_data, cell_rows)
        np.add.at(point_owners, point_rows[part.owned_points], 1)
        np.add.at(cell_owners, cell_rows[part.owned_cells], 1)

        held = cell_rows[part.owned_cells]
        for _ in range(ghost_levels):
            held = np.flatnonzero(np.isin(cells, cells[held]).any(axis=1))
        assert sorted(cell_rows) == list(held)
    assert (point_owners == 1).all()
    assert (cell_owners == 1).all()


def assert_grid(
    parts: Sequence[Dataset],
    points: np.ndarray,
    point_data: Fields,
    cell_data: Fields | None = None,
    *,
    corner: Sequence[int] = (0, 0, 0),
    tolerance: float = 0,
    kind: str = "vtkStructuredGrid",
) -> tuple[np.ndarray, np.ndarray]:
    """`points` is (nz, ny, nx, 3). Gives how many pieces own each point and each cell."""
    point_shape = points.shape[:3]
    cell_shape = tuple(max(size - 1, 1) for size in point_shape)
    point_owners, cell_owners = np.zeros(point_shape, int), np.zeros(cell_shape, int)
    for part in parts:
        assert part.kind == kind
        starts = [low - first for low, first in zip(part.extent[::2], corner)][::-1]
        sizes = [max(size, 0) for size in part.dimensions[::-1]]
        cell_sizes = [size - 1 if size > 1 else size for size in sizes]
        point_rows = _rows_in_box(point_shape, starts, sizes)
        cell_rows = _rows_in_box(cell_shape, starts, cell_sizes)
        # VTK computes the points of images and rectilinear grids, as doubles.
        rounding = tolerance or (0 if kind == "vtkStructuredGrid" else 1e-6)
        assert_values(part.points, points.reshape(-1, 3)[point_rows], rounding)
        _assert_fields(part.point_data, _by_row(point_data, point_owners), point_rows, tolerance)
        _assert_fields(part.cell_data, _by_row(cell_data or {}, cell_owners), cell_rows, tolerance)
        point_owners.flat[point_rows[part.owned_points]] += 1
        cell_owners.flat[cell_rows[part.owned_cells]] += 1
    return point_owners, cell_owners


def assert_whole_grid(parts: Sequence[Dataset], *expected: Any, **options: Any) -> None:
    """As `assert_grid`, and every point and cell has exactly one owner."""
    for owners in assert_grid(parts, *expected, **options):
        assert (owners == 1).all()


def assert_fails(reader: Any, messages: Any, *phrases: object, time: float | None = None) -> None:
    """One error with all the phrases, the same LastError, and empty output on every rank."""
    for part in pieces(reader, time):
        assert (part.point_count, part.blocks, dict(part.point_data)) == (0, {}, {})
    assert last_error(reader) != ""
    assert last_error(reader) in messages.error(*phrases)


def _rows_in_box(shape: Sequence[int], starts: Sequence[int], sizes: Sequence[int]) -> np.ndarray:
    box = tuple(slice(start, start + size) for start, size in zip(starts, sizes))
    return np.arange(np.prod(shape)).reshape(shape)[box].ravel()


def _by_row(fields: Fields, grid: np.ndarray) -> Fields:
    return {name: values.reshape(grid.size, -1) for name, values in fields.items()}


def _assert_fields(
    actual: Fields, expected: Fields, rows: np.ndarray, tolerance: float = 0
) -> None:
    assert set(actual) - GENERATED == set(expected)
    for name, values in expected.items():
        assert_values(actual[name], values[rows], tolerance)
