"""Simulation-like inputs, and the side files and converted copies that the peers need."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from Benchmarks.contenders import output_of, vtk_class
from Benchmarks.jobs import Job, Work
from Fixtures import h5c, pencil


def smooth(points: np.ndarray, components: int) -> np.ndarray:
    """Waves, whose values use all their bits as a solver's do."""
    waves = np.random.default_rng(components).random((3, components)) / 9
    values = np.sin(points @ waves)
    return values[..., 0] if components == 1 else values


def with_fields(mesh: h5c.Mesh) -> h5c.Mesh:
    mesh.nodes = mesh.nodes + 0.2 * smooth(mesh.nodes, 3)
    mesh.point_data = {"pressure": smooth(mesh.nodes, 1), "velocity": smooth(mesh.nodes, 3)}
    if mesh.connectivity is not None:
        corners = mesh.nodes[mesh.connectivity[:, 0]]
        mesh.cell_data = {"stress": smooth(corners, 6).astype(np.float32)}
    return mesh


def hexahedra(edge: int) -> h5c.Mesh:
    return with_fields(h5c.hexahedra(edge, edge, edge))


def tetrahedra(edge: int) -> h5c.Mesh:
    cubes = h5c.hexahedra(edge, edge, edge)
    assert cubes.connectivity is not None
    six = [[0, a, b, 6] for a, b in ((1, 2), (2, 3), (3, 7), (7, 4), (4, 5), (5, 1))]
    return with_fields(
        h5c.Mesh(cubes.nodes, cubes.connectivity[:, six].reshape(-1, 4), "Tetrahedron")
    )


def write_xdmf(path: Path, snapshots: Sequence[Path], mesh: h5c.Mesh) -> Path:
    """The side file that h5xdmf would write for snapshots of this mesh, at times 0, 1 and so on."""

    def item(snapshot: Path, name: str, values: np.ndarray) -> str:
        kind = "Float" if values.dtype.kind == "f" else "Int"
        return (
            f'<DataItem Dimensions="{" ".join(map(str, values.shape))}" NumberType="{kind}" '
            f'Precision="{values.itemsize}" Format="HDF">{snapshot}:/mesh/{name}</DataItem>'
        )

    def grid(time: int, snapshot: Path) -> str:
        cells = mesh.nodes if mesh.connectivity is None else mesh.connectivity
        text = f'<Grid Name="mesh"><Time Value="{time}"/>'
        text += f'<Topology TopologyType="{mesh.topology}" NumberOfElements="{len(cells)}">'
        text += item(snapshot, "geometry/connectivity", cells) + "</Topology>"
        text += '<Geometry GeometryType="XYZ">'
        text += item(snapshot, "geometry/nodes", mesh.nodes) + "</Geometry>"
        for kind, center in (("point_data", "Node"), ("cell_data", "Cell")):
            for name, values in getattr(mesh, kind).items():
                role = h5c.ATTRIBUTE_TYPES[values[0].size]
                text += f'<Attribute Name="{name}" Center="{center}" AttributeType="{role}">'
                text += item(snapshot, f"{kind}/{name}", values) + "</Attribute>"
        return text + "</Grid>"

    grids = "".join(grid(time, snapshot) for time, snapshot in enumerate(snapshots))
    if len(snapshots) > 1:
        grids = f'<Grid GridType="Collection" CollectionType="Temporal">{grids}</Grid>'
    path.write_text(f'<?xml version="1.0"?><Xdmf Version="3.0"><Domain>{grids}</Domain></Xdmf>')
    return path


def converted_copy(snapshot: Path) -> Path:
    """The mesh as vtkHDFWriter stores it. Stock VTK runs apart from h5py."""
    copy = snapshot.with_suffix(".vtkhdf")
    Job(_convert, [snapshot, copy]).measure(most_runs=0)
    return copy


def _convert(snapshot: str, copy: str) -> Work:
    reader = vtk_class("vtkSimHDFReaders", "vtkH5cMeshReader")
    reader.SetFileName(snapshot)
    writer = vtk_class("vtkIOHDF", "vtkHDFWriter")
    writer.SetInputData(output_of(reader))
    writer.SetFileName(copy)
    return Work(writer.Write)


def write_partitioned_grid(path: Path, edge: int, time: float = 0) -> Path:
    points = h5c.lattice(edge + 11, edge, edge - 1)
    points += 0.2 * smooth(points, 3)
    groups = {"coords": points, "pressure": smooth(points + time, 1), "velocity": smooth(points, 3)}
    groups["stress"] = smooth(points[1:, 1:, 1:], 6).astype(np.float32)
    return h5c.write_partitions(path, groups, writers=64, time=time)


def pencil_fields(grid: pencil.Grid) -> dict[str, np.ndarray]:
    names = ["ux", "uy", "uz", "lnrho", "ss", "ax", "ay", "az"]
    return {
        name: grid.sample(
            lambda x, y, z, i=i: np.sin(i * x + 1) * np.cos(3 * y + i) + np.sin(i * z)
        )
        for i, name in enumerate(names, start=1)
    }
