"""What a written file should hold, as plain arrays, and its comparison with what readers give."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from paraview import simple

from Support import pipeline
from Support.datasets import Dataset
from Support.solver import Extent, cells_of, shape_of, slices_of

NUMBER_TYPES = ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f4", "f8"]


@dataclass
class Step:
    """Grid arrays are (z, y, x, components); field arrays (tuples, components) or texts."""

    points: np.ndarray
    point_data: dict[str, np.ndarray] = field(default_factory=dict)
    cell_data: dict[str, np.ndarray] = field(default_factory=dict)
    field_data: dict[str, Any] = field(default_factory=dict)


def random_values(
    random: np.random.Generator, box: Extent, components: int = 1, dtype: str = "f8"
) -> np.ndarray:
    """Over the type's whole range, if it is an integer type."""
    shape = (*shape_of(box), components)
    if dtype[0] == "f":
        return random.normal(size=shape).astype(dtype)
    return np.frombuffer(random.bytes(int(np.prod(shape)) * int(dtype[1])), dtype).reshape(shape)


def blank_like(values: np.ndarray) -> np.ndarray:
    return np.full_like(values, np.nan if values.dtype.kind == "f" else 0)


def assert_judge_reads(judge: Any, path: Path, grid: Extent, steps: dict[float, Step]) -> None:
    found = judge.read(path)
    assert [step.time for step in found] == (sorted(steps) if len(steps) > 1 else [None])
    sizes = shape_of(grid)[::-1]
    for step, time in zip(found, sorted(steps)):
        assert list(step.dimensions) == sorted(sizes, key=lambda size: size == 1)
        if len(steps) > 1:
            del step.field_data["Time"]
        for name, values in list(step.field_data.items()):
            # It has no way to leave out a field array, and gives no numbers, or only empty texts.
            if name not in steps[time].field_data and set(values.ravel().tolist()) <= {""}:
                del step.field_data[name]
        _assert_holds(step, steps[time], grid, grid, f"stock VTK at time {time}")


def assert_we_read(path: Path, grid: Extent, steps: dict[float, Step]) -> None:
    reader = simple.VTKHDFStructuredGridReader(FileName=str(path))
    assert pipeline.times(reader) == sorted(steps)
    for time, step in steps.items():
        pieces = [piece for piece in pipeline.pieces(reader, time) if piece.point_count]
        assert sum(piece.owned_points.sum() for piece in pieces) == np.prod(shape_of(grid))
        for piece in pieces:
            piece.point_data.pop("vtkGhostType", None)
            piece.cell_data.pop("vtkGhostType", None)
            _assert_holds(piece, step, piece.extent, grid, f"our reader at time {time}")
    simple.Delete(reader)


def _assert_holds(found: Dataset, step: Step, part: Extent, grid: Extent, where: str) -> None:
    points, cells = slices_of(part, grid), slices_of(cells_of(part), grid)
    _assert_same({"": found.points}, {"": step.points[points]}, where)
    _assert_same(found.point_data, {n: v[points] for n, v in step.point_data.items()}, where)
    _assert_same(found.cell_data, {n: v[cells] for n, v in step.cell_data.items()}, where)
    _assert_same(found.field_data, step.field_data, where)


def _assert_same(found: dict[str, np.ndarray], expected: dict[str, Any], where: str) -> None:
    assert sorted(found) == sorted(expected), f"{sorted(found)}, not {sorted(expected)}: {where}"
    for name, values in expected.items():
        if isinstance(values, list):
            assert found[name].tolist() == values, f"{name}, {where}"
            continue
        tuples = values.reshape(-1, values.shape[-1]) if values.shape[-1] > 1 else values.ravel()
        np.testing.assert_array_equal(found[name], tuples, f"{name}, {where}", strict=True)
