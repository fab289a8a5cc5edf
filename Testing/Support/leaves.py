"""What a dataset of any type should hold in one step, compared with what readers give."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from paraview import simple

from Support import pipeline
from Support.datasets import Arrays, Dataset
from Support.solver import Extent, Part, cells_of, shape_of, slices_of

HIDDEN_CELL = 32


@dataclass
class Leaf:
    """Arrays are (tuples, components), over all parts in turn or over the whole grid."""

    points: np.ndarray
    grid: Extent = ()  # Empty for an unstructured grid.
    parts: list[Part] = field(default_factory=list)
    point_data: dict[str, np.ndarray] = field(default_factory=dict)
    cell_data: dict[str, np.ndarray] = field(default_factory=dict)
    field_data: dict[str, Any] = field(default_factory=dict)


# The leaves of each step, by their paths. A file of one dataset has the path "".
Steps = dict[float, dict[str, Leaf]]


def leaves_of(step: Dataset) -> dict[str, list[Dataset]]:
    if step.kind == "vtkMultiBlockDataSet":
        return step.leaves
    return {"": [leaf for one in step.blocks.values() for leaf in one] if step.blocks else [step]}


def part_of(piece: Dataset) -> Part:
    cells = np.split(piece.connectivity, piece.offsets[1:-1]) if piece.cell_count else []
    return Part(
        piece.point_count, piece.cell_types.tolist(), [one.tolist() for one in cells], piece.faces
    )


def joined(parts: list[Part]) -> Part:
    whole = Part()
    for part in parts:
        shift = whole.point_count
        for cell, faces in part.faces.items():
            whole.faces[len(whole.cells) + cell] = [[i + shift for i in face] for face in faces]
        whole.cells += [[i + shift for i in cell] for cell in part.cells]
        whole.types += part.types
        whole.point_count += part.point_count
    return whole


def _rows(values: np.ndarray) -> np.ndarray:
    return values.reshape(len(values), values.shape[1] if values.ndim > 1 else 1)


def _join_arrays(of_pieces: list[Arrays]) -> dict[str, np.ndarray]:
    names = {name for arrays in of_pieces for name in arrays}
    return {n: np.concatenate([_rows(arrays[n]) for arrays in of_pieces]) for n in names}


def leaf_of(pieces: list[Dataset]) -> Leaf:
    """The pieces of an unstructured grid, or one whole grid, as a reader gave them."""
    filled = [piece for piece in pieces if piece.point_count]
    fields = {name: values for piece in pieces for name, values in piece.field_data.items()}
    return Leaf(
        np.concatenate([piece.points for piece in filled] or [np.empty((0, 3))]),
        filled[0].extent if filled else (),
        [part_of(piece) for piece in filled if not piece.extent],
        _join_arrays([piece.point_data for piece in filled]),
        _join_arrays([piece.cell_data for piece in filled if piece.cell_count]),
        {n: v.tolist() if v.dtype.kind == "U" else _rows(v) for n, v in fields.items()},
    )


def _is_blank(values: Any) -> bool:
    if isinstance(values, list):
        return not any(values)
    return bool(np.isnan(values).all() if values.dtype.kind == "f" else not values.any())


def assert_same_leaf(found: Leaf, expected: Leaf, where: str, is_stock: bool = False) -> None:
    """Stock VTK cannot leave an array out, and has its own `Time`."""
    rounding = 1e-12 if expected.grid else 0
    np.testing.assert_allclose(found.points, expected.points, rounding, rounding, err_msg=where)
    assert joined(found.parts) == joined(expected.parts), where
    for side in ("point_data", "cell_data", "field_data"):
        got = dict(getattr(found, side))
        for name, values in getattr(expected, side).items():
            if len(values):
                assert name in got, f"{name} is missing, {where}"
                np.testing.assert_array_equal(
                    got.pop(name), values, f"{name}, {where}", strict=True
                )
        extra = [n for n, v in got.items() if not (is_stock and (n == "Time" or _is_blank(v)))]
        assert not extra, f"{extra} should not be there, {where}"


def _cut(leaf: Leaf, extent: Extent) -> Leaf:
    def within(values: np.ndarray, whole: Extent, part: Extent) -> np.ndarray:
        boxed = values.reshape(*shape_of(whole), -1)[slices_of(part, whole)]
        return boxed.reshape(-1, values.shape[-1])

    cells = cells_of(leaf.grid), cells_of(extent)
    return Leaf(
        within(leaf.points, leaf.grid, extent),
        extent,
        [],
        {name: within(values, leaf.grid, extent) for name, values in leaf.point_data.items()},
        {name: within(values, *cells) for name, values in leaf.cell_data.items()},
        leaf.field_data,
    )


def assert_stock_vtk_gives(judge: Any, path: Path, steps: Steps) -> None:
    found = judge.read(path)
    assert [step.time for step in found] == (sorted(steps) if len(steps) > 1 else [None])
    for step, time in zip(found, sorted(steps)):
        leaves = {name: leaf_of(pieces) for name, pieces in leaves_of(step).items()}
        for name, leaf in steps[time].items():
            assert_same_leaf(leaves.pop(name), leaf, f"stock VTK, {name!r} at {time}", True)
        for name, absent in leaves.items():
            flags = absent.cell_data.get("vtkGhostType", np.zeros(1))
            assert not len(absent.points) or (flags == HIDDEN_CELL).all(), f"{name} at {time}"


def assert_our_reader_gives(path: Path, steps: Steps) -> None:
    reader = simple.VTKHDFGenericReader(FileName=str(path))
    assert pipeline.times(reader) == sorted(steps)
    for time, expected in steps.items():
        of_ranks = [leaves_of(piece) for piece in pipeline.pieces(reader, time)]
        leaves = {name: [p for one in of_ranks for p in one[name]] for name in of_ranks[0]}
        assert {name for name, pieces in leaves.items() if pieces} == set(expected), time
        for name, leaf in expected.items():
            where = f"our reader, {name!r} at {time}"
            if not leaf.grid:
                assert_same_leaf(leaf_of(leaves[name]), leaf, where)
                continue
            pieces = [piece for piece in leaves[name] if piece.point_count]
            assert sum(piece.owned_points.sum() for piece in pieces) == len(leaf.points), where
            for piece in pieces:
                for found, given in (
                    (piece.point_data, leaf.point_data),
                    (piece.cell_data, leaf.cell_data),
                ):
                    if "vtkGhostType" not in given:
                        found.pop("vtkGhostType", None)
                assert_same_leaf(leaf_of([piece]), _cut(leaf, piece.extent), where)
    simple.Delete(reader)
