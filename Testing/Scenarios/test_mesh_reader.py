"""H5cMeshReader: topologies, tensors, names, merging, and what it keeps between requests."""

import h5py
import numpy as np
import pytest
from paraview import simple
from vtkmodules.vtkCommonCore import vtkVersion

from Fixtures import h5c
from Support import resources
from Support.checks import assert_fails, assert_mesh, assert_values
from Support.pipeline import output, pieces

pytestmark = pytest.mark.quick

TOPOLOGIES = {
    "Polyvertex": (1, 2),
    "Polyline": (5, 4),
    "Polygon": (7, 7),
    "Triangle": (3, 5),
    "Quadrilateral": (4, 9),
    "Tetrahedron": (4, 10),
    "Pyramid": (5, 14),
    "Wedge": (6, 13),
    "Hexahedron": (8, 12),
    "Edge_3": (3, 21),
    "Triangle_6 Tri_6": (6, 22),
    "Quadrilateral_8 Quad_8": (8, 23),
    "Quadrilateral_9 Quad_9": (9, 28),
    "Tetrahedron_10 Tet_10": (10, 24),
    "Pyramid_13": (13, 27),
    "Wedge_15": (15, 26),
    "Wedge_18": (18, 32),
    "Hexahedron_20 Hex_20": (20, 25),
    "Hexahedron_24": (24, 33),
    "Hexahedron_27": (27, 29),
}


def read(tmp_path, mesh, **properties):
    path = h5c.write_snapshot(tmp_path / "step.h5", {"mesh": mesh})
    return simple.H5cMeshReader(FileName=[str(path)], **properties)


def test_every_topology_in_any_letter_case(tmp_path):
    meshes, cell_types = {}, {}
    for names, (nodes, cell_type) in TOPOLOGIES.items():
        for name in (case(n) for n in names.split() for case in (str, str.upper, str.lower)):
            meshes[name] = h5c.Mesh(np.zeros((nodes, 3)), np.arange(nodes)[None, ::-1], name)
            cell_types[name] = cell_type
    path = h5c.write_snapshot(tmp_path / "all.h5", meshes)
    collection = output(simple.H5cMeshReader(FileName=[str(path)]))
    for name, mesh in meshes.items():
        assert list(collection[name].cell_types) == [cell_types[name]]
        assert_mesh([collection[name]], mesh)


@pytest.mark.parametrize(
    ("order", "stored"),
    [
        ("VTK", [11, 22, 33, 12, 23, 13]),
        ("XDMF", [11, 12, 13, 22, 23, 33]),
        ("Voigt", [11, 22, 33, 23, 13, 12]),
        ("Abaqus", [11, 22, 33, 12, 13, 23]),
    ],
)
@pytest.mark.parametrize("dtype", [np.int8, np.float32, np.float64])
def test_the_stored_tensor_order_is_declared(tmp_path, order, stored, dtype):
    mesh = h5c.hexahedra(1, 1, 1)
    mesh.cell_data["stress"] = np.array([stored], dtype)
    reader = read(tmp_path, mesh, Tensor6Order=order)
    cells = output(reader).cell_data
    assert_values(cells["stress"], np.array([11, 22, 33, 12, 23, 13], dtype))
    assert cells.component_names["stress"] == ["XX", "YY", "ZZ", "XY", "YZ", "XZ"]
    reader.ExpandTensor6 = 1
    expanded = np.array([11, 12, 13, 12, 22, 23, 13, 23, 33], dtype)
    assert_values(output(reader).cell_data["stress"], expanded)


def test_tensor_filters_take_the_output_as_it_is(tmp_path):
    # Its principal values are 3, 1 and 0.5, and the first lies along (1, 1, 0).
    stress = np.array([[2, 2, 0.5, 1, 0, 0]])
    cloud = h5c.Mesh(np.zeros((1, 3)), point_data={"stress": stress, "speed": np.ones((1, 3))})
    reader = read(tmp_path, cloud)
    assert output(reader).point_data.roles == {"Vectors": "speed", "Tensors": "stress"}

    glyph = simple.TensorGlyph(Input=reader, GlyphType="Box")
    glyph.ScaleFactor = 1
    principal_axes = np.array([[1, 1, 0], [1, -1, 0], [0, 0, 2**0.5]]) / 2**0.5
    sizes = np.ptp(output(glyph).points @ principal_axes.T, axis=0)
    np.testing.assert_allclose(sizes, [3, 1, 0.5], atol=1e-6)

    if hasattr(simple, "TensorPrincipalInvariants"):  # From ParaView 5.12 on.
        invariants = simple.TensorPrincipalInvariants(Input=reader, PointTensors=["stress"])
        values = output(invariants).point_data
        sigmas = [values[f"stress - Sigma {i}"][0] for i in (1, 2, 3)]
        np.testing.assert_allclose(sigmas, [3, 1, 0.5])


def test_units_become_field_data(tmp_path):
    mesh = h5c.hexahedra(1, 1, 1)
    mesh.point_data["p"], mesh.cell_data["p"] = np.zeros(8), np.zeros(1)
    path = h5c.write_snapshot(tmp_path / "step.h5", {"mesh": mesh})
    with h5py.File(path, "r+") as file:
        h5c.write_text(file["mesh/geometry/nodes"], "units", "m  ")
        file["mesh/point_data/p"].attrs["units"] = "µPa"
        file["mesh/cell_data/p"].attrs["units"] = np.bytes_("bar")
    fields = output(simple.H5cMeshReader(FileName=[str(path)])).field_data
    units = {name: value for name, (value,) in fields.items()}
    assert units == {"nodes_units": "m", "p_units": "µPa", "p_cell_units": "bar"}


@pytest.mark.ranks(1, 3)
def test_a_partition_group_may_stand_for_any_dataset(tmp_path):
    mesh = h5c.hexahedra(3, 2, 2)
    mesh.point_data["p"], mesh.cell_data["v"] = np.arange(36.0), np.arange(36).reshape(12, 3)
    path = h5c.write_snapshot(tmp_path / "step.h5", {"mesh": mesh})
    with h5py.File(path, "r+") as file:
        for name in ("geometry/nodes", "geometry/connectivity", "point_data/p", "cell_data/v"):
            h5c.write_partition(file["mesh"], name, file["mesh"].pop(name)[()], 5)
    assert_mesh(pieces(simple.H5cMeshReader(FileName=[str(path)])), mesh)


def test_names_stay_text(tmp_path):
    mesh = h5c.hexahedra(1, 1, 1)
    mesh.point_data = {name: np.arange(8) for name in ["a<b> & 'c'", "圧力", "kg/m3", "%s %n"]}
    path = h5c.write_snapshot(tmp_path / "step.h5", {"other": mesh, "mesh": mesh})
    with h5py.File(path, "r+") as file:
        file.id.links.move(b"mesh", file.id, "流体".encode()[:-1])  # As Fortran cuts it.
    reader = simple.H5cMeshReader(FileName=[str(path)])
    assert_mesh([output(reader)["流\\xe4\\xbd"]], mesh)


@pytest.mark.ranks(3)
def test_stored_arrays_survive_beside_generated_ones(tmp_path):
    mesh = h5c.hexahedra(3, 1, 1)
    mesh.cell_data = {"GlobalCellIds": np.array([7.0, 8, 9]), "vtkGhostType": np.uint8([0, 32, 0])}
    first = pieces(read(tmp_path, mesh), ghost_levels=1)[0].cell_data
    assert list(first["GlobalCellIds"]) == [0, 1]
    assert list(first["GlobalCellIds_stored"]) == [7, 8]
    assert list(first["vtkGhostType"]) == [0, 33]


@pytest.mark.ranks(1, 3)
@pytest.mark.parametrize("dtype", [np.int8, np.uint8, ">i4", np.uint32, np.int64, np.uint64])
@pytest.mark.parametrize("bad", [4, -1])
def test_node_indices_are_checked(tmp_path, messages, dtype, bad):
    cells = np.array([[0, 1, 2, 3], [0, 1, 2, 3], [1, 2, bad, 3]]).astype(dtype)
    reader = read(tmp_path, h5c.Mesh(np.eye(4, 3), cells, "Tetrahedron"))
    phrases = ["/mesh/geometry/connectivity", "cell 2", f"index {cells[2, 2]},", "0 to 3"]
    assert_fails(reader, messages, tmp_path, *phrases)


def test_an_index_that_fits_only_when_cut_to_32_bits_is_refused(tmp_path, messages):
    reader = read(tmp_path, h5c.Mesh(np.eye(3), np.array([[0, 1, 2**32 + 2]]), "Triangle"))
    assert_fails(reader, messages, 2**32 + 2)


@pytest.mark.parametrize("shape", [(3, 3), (3, 2)])
def test_a_field_of_the_wrong_shape_fails_only_while_selected(tmp_path, messages, shape):
    mesh = h5c.hexahedra(2, 1, 1)
    mesh.cell_data = {"flux": np.zeros(shape), "id": np.arange(2)}
    reader = read(tmp_path, mesh)
    assert_fails(reader, messages, "/mesh/cell_data/flux", shape, "expected is (2, 3)")
    reader.CellArrays = ["id"]
    del mesh.cell_data["flux"]
    assert_mesh(pieces(reader), mesh)


@pytest.mark.ranks(1, 3)
@pytest.mark.parametrize("merge", [0, 1])
def test_an_unchanged_mesh_is_handed_on(tmp_path, merge):
    mesh, paths, meshes = h5c.hexahedra(4, 3, 2), [], []
    for step in range(5):
        mesh = h5c.Mesh(mesh.nodes.copy(), mesh.connectivity.copy(), mesh.topology)
        mesh.point_data["step"] = np.full(len(mesh.nodes), step)
        if step == 2:
            mesh.nodes[0, 0] -= 1e-9
        if step == 4:
            mesh.connectivity[[0, -1]] = mesh.connectivity[[-1, 0]]
        meshes.append(mesh)
        paths.append(str(h5c.write_snapshot(tmp_path / f"{step}.h5", {"mesh": mesh}, step)))
    reader = simple.H5cMeshReader(FileName=paths, MergePoints=merge)
    mesh_times = []
    for step, mesh in enumerate(meshes):
        parts = pieces(reader, step, ghost_levels=1)
        assert_mesh(parts, mesh, ghost_levels=min(len(parts) - 1, 1))
        mesh_times.append([part.mesh_time for part in parts])
    changed = [after != before for before, after in zip(mesh_times, mesh_times[1:])]
    assert changed == [False, True, False, True]


def test_changing_the_selection_reads_only_what_was_added(tmp_path):
    mesh = h5c.hexahedra(30, 30, 30)
    mesh.point_data = {name: np.full(len(mesh.nodes), float(i)) for i, name in enumerate("abc")}
    reader = read(tmp_path, mesh, PointArrays=["a", "b"])
    mesh_time = output(reader).mesh_time
    reader.PointArrays = ["a", "b", "c"]
    before = resources.bytes_read()
    reader.UpdatePipeline()
    assert 1 <= (resources.bytes_read() - before) / mesh.point_data["c"].nbytes < 1.2
    assert output(reader).mesh_time == mesh_time
    assert_mesh(pieces(reader), mesh)


@pytest.mark.ranks(1, 3)
@pytest.mark.parametrize("begun", ["with empty datasets", "with no datasets", "not at all"])
def test_particles_that_appear_after_the_start(tmp_path, begun):
    cloud = h5c.Mesh(np.eye(3), point_data={"radius": np.arange(3.0)})
    first = h5c.write_snapshot(tmp_path / "0.h5", {"dust": h5c.Mesh(np.empty((0, 3)))}, 0)
    with h5py.File(first, "r+") as file:
        if begun != "with empty datasets":
            del file["dust" if begun == "not at all" else "dust/geometry/nodes"]
    second = h5c.write_snapshot(tmp_path / "1.h5", {"dust": cloud}, 1)
    reader = simple.H5cMeshReader(FileName=[str(first), str(second)], PointArrays=["radius"])
    for time in (0, 1, 0):
        parts = pieces(reader, time)
        if time:
            assert_mesh(parts, cloud)
            assert all(set(part.cell_types) == {1} for part in parts)
        else:
            assert all(part.point_count == 0 and "radius" not in part.point_data for part in parts)


def test_text_is_off_by_default_and_complex_numbers_have_two_parts(tmp_path, messages):
    mesh = h5c.hexahedra(1, 1, 1)
    wave = np.arange(8) * (1 - 2j)
    mesh.point_data = {"label": np.full(8, b"a"), "p": np.arange(8.0), "wave": wave.astype("c8")}
    mesh.cell_data = {"field": np.array([[1j, 2, 3 + 4j]])}
    reader = read(tmp_path, mesh)
    points, cells = output(reader).point_data, output(reader).cell_data
    assert (set(points), points.component_names["wave"]) == ({"p", "wave"}, ["real", "imag"])
    assert_values(points["wave"], np.float32([wave.real, wave.imag]).T)
    assert (cells["field"].tolist(), cells.roles) == ([[0, 1, 2, 0, 3, 4]], {})
    reader.PointArrays = ["label"]
    assert_fails(reader, messages, "/mesh/point_data/label", "holds text")


def test_a_mesh_without_connectivity_is_told_how_to_be_a_cloud(tmp_path, messages):
    reader = read(tmp_path, h5c.Mesh(np.eye(3), topology="Hexahedron"))
    assert_fails(reader, messages, "/mesh/geometry/connectivity", "missing", "Polyvertex")


def test_wedges_keep_the_winding_that_the_manual_states(tmp_path):
    clockwise_from_above = [[0, 0, 0], [0, 1, 0], [1, 0, 0]]
    nodes = np.concatenate([clockwise_from_above, np.add(clockwise_from_above, [0, 0, 1])])
    reader = read(tmp_path, h5c.Mesh(nodes.astype(float), np.arange(6)[None], "Wedge"))
    sign = (
        -1 if vtkVersion.GetVTKMajorVersion() * 100 + vtkVersion.GetVTKMinorVersion() > 906 else 1
    )
    assert output(simple.CellSize(Input=reader)).cell_data["Volume"] == pytest.approx([sign * 0.5])
