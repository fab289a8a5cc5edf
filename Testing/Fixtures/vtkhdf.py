"""Lays out a VTKHDF StructuredGrid file with h5py, as a writer other than ours would."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import h5py
import numpy as np

from Fixtures.h5c import lattice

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
