"""A small sound file of each format: its reader, that reader's properties, and what writes it."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from Fixtures import h5c, pencil, vtkhdf

RANDOM = np.random.default_rng(0)
RUN = pencil.Grid((4, 6, 4), (1, 0, 0), (2, 2 * np.pi, 1), (False, True, False), "cylindric")
VARIABLES = {name: RANDOM.random((10, 12, 10)) for name in ("ux", "uy", "uz", "ss")}
PARTICLES = {name: RANDOM.random(9) for name in ("xp", "yp", "zp", "vpx", "vpy", "vpz", "ap")}
GROUPS = {"coords": RANDOM.random((6, 4, 5, 3)), "flow/p": RANDOM.random((6, 4, 5))}
GROUPS |= {"flow/tau": RANDOM.random((5, 3, 4, 6)), "dt": RANDOM.random(2)}
BLOCKS = {f"{block}/{name}": RANDOM.random((4, 5)) for block in "ac" for name in "xyu"}
BLOCKS |= {"b/x": np.arange(5.0), "b/y": np.arange(4.0), "b/u": RANDOM.random((3, 4))}
MESH = h5c.hexahedra(3, 2, 2)
MESH.point_data["v"], MESH.cell_data["tau"] = RANDOM.random((36, 3)), RANDOM.random((12, 6))

WITH_CURL = {"PointArrays": ["uu", "ss", "curl_uu"]}
FORMATS: dict[str, tuple[str, dict[str, Any], Callable[[Path], Path]]] = {
    "mesh": ("H5cMeshReader", {}, lambda path: h5c.write_snapshot(path, {"mesh": MESH})),
    "groups": ("H5cPartitionReader", {}, lambda path: h5c.write_partitions(path, GROUPS, time=0)),
    "blocks": ("H5cPartitionReader", {}, lambda path: h5c.write_plain(path, BLOCKS, time=0)),
    "pencil": ("PencilCodeReader", WITH_CURL, lambda p: pencil.write_snapshot(p, RUN, VARIABLES)),
    "indexed": (
        "PencilCodeReader",
        WITH_CURL,
        lambda path: pencil.write_indexed(path, RUN, VARIABLES, (1, 2, 2), tiled=False),
    ),
    "particles": (
        "PencilCodeReader",
        {},
        lambda path: pencil.write_snapshot(path, RUN, PARTICLES, group="part"),
    ),
    "vtkhdf": ("VTKHDFStructuredGridReader", {}, vtkhdf.write_series),
} | {
    kind: ("VTKHDFGenericReader", {}, functools.partial(vtkhdf.write_with_library, kind=kind))
    for kind in ("ImageData", "RectilinearGrid", "UnstructuredGrid", "MultiBlock")
}
