"""VTKHDF files: laid out with h5py, written by stock VTK, or written by our library."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import h5py
import numpy as np

from Fixtures.h5c import lattice
from Support.leaves import Leaf
from Support.random_datasets import KINDS, RandomDataset
from Support.solver import CLOSE, END, Begin, Call, play

TIMES = [0, 0.5, 1]


def write_series(path: Path, dimensions: Sequence[int] = (5, 3, 4), **storage: Any) -> Path:
    """Three steps. The mesh moves in the last, the cell array never changes, and the rest do."""
    points = lattice(*dimensions)
    shape = points.shape[:3]
    random = np.random.default_rng(0)
    cell_ids = np.arange(np.prod(np.subtract(shape, 1)), dtype=np.int32)
    arrays = {
        "Points": np.stack([points, 2 * points]),
        "PointData/p": random.random((3, *shape), np.float32),
        "PointData/v": random.random((3, *shape, 3)),
        "CellData/id": cell_ids.reshape(1, *np.subtract(shape, 1)),
        "FieldData/probes": random.random((6, 2)),
    }
    tables = {
        "Values": TIMES,
        "PointOffsets": [0, 0, 1],
        "PointDataOffsets/p": [0, 1, 2],
        "PointDataOffsets/v": [2, 1, 0],
        "CellDataOffsets/id": [0, 0, 0],
        "FieldDataOffsets/probes": [0, 1, 3],
        "FieldDataSizes/probes": [[2, 1], [2, 2], [2, 3]],
    }
    with h5py.File(path, "w") as file:
        root = file.create_group("VTKHDF")
        root.attrs.update(Type=np.bytes_("StructuredGrid"), Version=[2, 7], Dimensions=dimensions)
        for name, values in arrays.items():
            root.create_dataset(name, data=values, **storage)
        root["PointData/v"].attrs["Attribute"] = np.bytes_("Vectors")
        root.create_group("Steps").update(tables)
        root["Steps"].attrs["NSteps"] = len(TIMES)
    return path


def story_of(kind: str) -> tuple[list[Call], Leaf]:
    """The calls for two steps on one mesh, and a leaf of the first."""
    random = np.random.default_rng(3)
    blocks = zip(KINDS, ["a", "b/c", "b/d", "e"]) if kind == "MultiBlock" else [(kind, "")]
    datasets = [RandomDataset(random, *block) for block in blocks]
    calls: list[Call] = []
    leaves = []
    for dataset in datasets:
        dataset.grid = dataset.grid and (0, 7, 0, 6, 0, 4)
        calls.append(dataset.add())
        while True:  # Some random meshes have no cells.
            leaf = dataset.new_mesh(mesh_calls := list[Call]())
            if leaf.grid or leaf.parts[0].cells:
                break
        calls += mesh_calls
        leaves.append(leaf)
    firsts = []
    for time in (0, 1):
        calls.append(Begin(time))
        for dataset, leaf in zip(datasets, leaves):
            firsts.append(dataset.give("cell c", dataset.give("p", leaf, calls), calls))
        calls.append(END)
    return [*calls, CLOSE], firsts[0]


def write_with_library(path: Path, kind: str) -> Path:
    assert not play(path, None, story_of(kind)[0]).errors
    return path
