"""Writes h5c files as the C and Fortran libraries do: scheme 1 snapshots and partition groups."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import h5py
import numpy as np

ATTRIBUTE_TYPES = {1: "Scalar", 3: "Vector", 6: "Tensor6", 9: "Tensor"}


@dataclass
class Mesh:
    """A mesh, or a point cloud if it has no connectivity."""

    nodes: np.ndarray
    connectivity: np.ndarray | None = None
    topology: str = "Polyvertex"
    point_data: dict[str, np.ndarray] = field(default_factory=dict)
    cell_data: dict[str, np.ndarray] = field(default_factory=dict)


def lattice(nx: int, ny: int, nz: int) -> np.ndarray:
    """The points of a grid with unit spacing, of shape (nz, ny, nx, 3)."""
    z, y, x = np.indices((nz, ny, nx), dtype=float)
    return np.stack([x, y, z], axis=-1)


def hexahedra(nx: int, ny: int, nz: int) -> Mesh:
    """A block of so many unit cubes, with nodes and cells numbered x fastest."""
    ids = np.arange((nx + 1) * (ny + 1) * (nz + 1)).reshape(nz + 1, ny + 1, nx + 1)
    square = [(0, 0), (1, 0), (1, 1), (0, 1)]
    corners = [ids[k : k + nz, j : j + ny, i : i + nx] for k in (0, 1) for i, j in square]
    connectivity = np.stack(corners, axis=-1).reshape(-1, 8)
    return Mesh(lattice(nx + 1, ny + 1, nz + 1).reshape(-1, 3), connectivity, "Hexahedron")


def write_text(owner: Any, name: str, text: str) -> None:
    """A string attribute as h5c writes it: space-padded, and exactly as long as the text."""
    encoded = text.encode() or b" "
    kind = h5py.h5t.C_S1.copy()
    kind.set_size(len(encoded))
    kind.set_strpad(h5py.h5t.STR_SPACEPAD)
    attribute = h5py.h5a.create(owner.id, name.encode(), kind, h5py.h5s.create(h5py.h5s.SCALAR))
    attribute.write(np.array(encoded), mtype=kind)


def write_snapshot(
    path: Path, meshes: Mapping[str, Mesh], time: float | None = 0.0, **storage: Any
) -> Path:
    """`storage` goes to h5py's create_dataset, for chunks and filters."""
    with h5py.File(path, "w") as file:
        file.attrs["scheme_version"] = np.int32(1)
        if time is not None:
            file.attrs["time"] = float(time)
        for name, mesh in meshes.items():
            _write_mesh(file.create_group(name), mesh, storage)
    return path


def write_partition(
    parent: Any, name: str, data: np.ndarray, boundaries: int | Sequence[int], **storage: Any
) -> Any:
    """One partition group. A number for `boundaries` divides the rows evenly among so many."""
    if isinstance(boundaries, int):
        boundaries = [len(data) * rank // boundaries for rank in range(boundaries + 1)]
    group = parent.create_group(name)
    _write_dataset(group, "data", data, storage)
    group["__partition__"] = np.array(boundaries, np.int64)
    return group


def write_partitions(
    path: Path,
    groups: Mapping[str, np.ndarray],
    writers: int = 2,
    time: float | None = None,
    **storage: Any,
) -> Path:
    """A file of partition groups, each divided evenly among `writers` ranks."""
    with h5py.File(path, "w") as file:
        if time is not None:
            file.attrs["time"] = float(time)
        for name, data in groups.items():
            write_partition(file, name, data, writers, **storage)
    return path


def write_plain(
    path: Path, arrays: Mapping[str, np.ndarray], time: float | None = None, **storage: Any
) -> Path:
    """A file of plain datasets, as a serial program writes it."""
    with h5py.File(path, "w") as file:
        if time is not None:
            file.attrs["time"] = float(time)
        for name, values in arrays.items():
            _write_dataset(file, name, np.asarray(values), storage)
    return path


def _write_mesh(group: Any, mesh: Mesh, storage: Mapping[str, Any]) -> None:
    write_text(group, "topology_type", mesh.topology)
    nodes_per_element = 1 if mesh.connectivity is None else _components(mesh.connectivity)
    group.attrs["nodes_per_element"] = np.int32(nodes_per_element)
    _write_dataset(group, "geometry/nodes", mesh.nodes, storage)
    if mesh.connectivity is not None:
        _write_dataset(group, "geometry/connectivity", mesh.connectivity, storage)
    for kind, fields in (("point_data", mesh.point_data), ("cell_data", mesh.cell_data)):
        for name, values in fields.items():
            dataset = _write_dataset(group, f"{kind}/{name}", values, storage)
            if attribute_type := ATTRIBUTE_TYPES.get(_components(values)):
                write_text(dataset, "attribute_type", attribute_type)


def _write_dataset(parent: Any, name: str, values: np.ndarray, storage: Mapping[str, Any]) -> Any:
    return parent.create_dataset(name, data=values, **(storage if values.size else {}))


def _components(values: np.ndarray) -> int:
    return int(np.prod(values.shape[1:]))
