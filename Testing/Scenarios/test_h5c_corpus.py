"""The outside h5c files, against what h5py reads from them."""

import h5py
import numpy as np
import pytest
from paraview import simple

from Fixtures import h5c
from Support import ranks
from Support.checks import assert_fails, assert_mesh, assert_values, assert_whole_grid
from Support.pipeline import last_error, output, pieces, times

EXAMPLES = [
    "example-h5c-parallel-viz",
    "example-h5c-serial-viz",
    "example-h5fortran-parallel-viz",
    "example-h5xdmf-sample",
]
SOUND = """components conn-widths empty-steps extras field-types fields-change float128-labelled
    linear-cells meshes-come-and-go missing-groups names point-cloud quadratic-cells ranks-joined
    real128 repacked same-name scalar-shapes series times-unordered vertex-cells
    vlen-strings""".split()  # noqa: SIM905


def files_of(corpus, case):
    return sorted((corpus / "h5c" / case).glob("*.h5"))


def open_case(corpus, case, reader="H5cMeshReader", **properties):
    return getattr(simple, reader)(FileName=list(map(str, files_of(corpus, case))), **properties)


def meshes_in(path):
    def values(dataset):
        if dataset.id.get_type().get_size() == 16:
            return np.load(path.parent / "expected.npz")[f"{path.name}:{dataset.name}"]
        return dataset[()]

    def fields(mesh, kind):
        return {name: values(dataset) for name, dataset in mesh.get(kind, {}).items()}

    with h5py.File(path) as file:
        return {
            name: h5c.Mesh(
                values(mesh["geometry/nodes"]),
                mesh["geometry/connectivity"][()] if "connectivity" in mesh["geometry"] else None,
                point_data=fields(mesh, "point_data"),
                cell_data=fields(mesh, "cell_data"),
            )
            for name, mesh in file.items()
            if isinstance(mesh, h5py.Group) and "geometry" in mesh
        }


def assert_series(reader, steps):
    """`steps` gives the file that belongs to each time."""
    assert times(reader) == sorted(steps)
    names = list(reader.Meshes)
    for time, path in steps.items():
        parts, expected = pieces(reader, time, ghost_levels=1), meshes_in(path)
        assert set(expected) <= set(names)
        for name in names:
            mesh_parts = [part[name] if len(names) > 1 else part for part in parts]
            if name in expected:
                assert_mesh(mesh_parts, expected[name], ghost_levels=min(ranks.COUNT - 1, 1))
            else:
                assert all(part.point_count == 0 and not part.point_data for part in mesh_parts)
    assert last_error(reader) == ""


def steps_of(paths):
    stored = {}
    for path in paths:
        with h5py.File(path) as file:
            if "time" in file.attrs:
                stored[path] = float(file.attrs["time"])
    if len(stored) > 1 and len(set(stored.values())) == 1:
        return dict(enumerate(stored))
    return {time: path for path, time in stored.items()}


@pytest.mark.ranks(1, 3)
@pytest.mark.symmetric
@pytest.mark.parametrize("case", EXAMPLES)
def test_examples_match_h5py(corpus, case):
    assert_series(open_case(corpus, case), steps_of(files_of(corpus, case)))


@pytest.mark.ranks(1, 3)
@pytest.mark.parametrize("case", SOUND)
def test_sound_meshes_match_h5py(corpus, messages, case):
    assert_series(open_case(corpus, case), steps_of(files_of(corpus, case)))
    # ParaView itself remarks on one name with two component counts in a collection.
    assert all("mismatching in number of components" in m.text for m in messages.take())


@pytest.mark.ranks(1, 3)
@pytest.mark.parametrize(
    ("case", "left_out", "cause"),
    [
        ("bad-truncated", 2, "truncated"),
        ("snapshot-complete", 2, "incomplete"),
        ("times-duplicate", 1, "repeats the time"),
    ],
)
def test_a_file_is_left_out_with_one_warning(corpus, messages, case, left_out, cause):
    paths = files_of(corpus, case)
    culprit = paths.pop(left_out)
    assert_series(open_case(corpus, case), steps_of(paths))
    messages.warning(culprit, cause)


@pytest.mark.ranks(1, 3)
@pytest.mark.parametrize(
    ("case", "phrases"),
    [
        ("bad-conn-range", ["/broken/geometry/connectivity", "cell 1", "index 12", "0 to 11"]),
        ("bad-field-length", ["/broken/point_data/too_short", "(9)", "(12)"]),
        ("bad-topology", ["/broken", "Tetrahedron", "nodes_per_element is 8"]),
        ("bad-unfinished", ["/broken/geometry/nodes", "missing"]),
    ],
)
def test_a_broken_mesh_fails_and_its_neighbour_loads(corpus, messages, case, phrases):
    (path,) = files_of(corpus, case)
    reader = open_case(corpus, case)
    assert_fails(reader, messages, path, *phrases)
    reader.Meshes = ["good"]
    with h5py.File(path) as file:
        nodes = file["good/geometry/nodes"][()]
    owned = [part.points[part.owned_points] for part in pieces(reader)]
    assert sorted(map(tuple, np.concatenate(owned))) == sorted(map(tuple, nodes))
    assert last_error(reader) == ""


@pytest.mark.ranks(1, 3)
@pytest.mark.parametrize(
    ("case", "cause"), [("bad-conn-negative", "index -128"), ("bad-scheme-version", "version 2")]
)
def test_a_broken_file_fails(corpus, messages, case, cause):
    assert_fails(open_case(corpus, case), messages, files_of(corpus, case)[0], cause)


@pytest.mark.ranks(1, 2, 3, 5)
@pytest.mark.parametrize(("merge", "faces"), [(0, 320), (1, 272)])
def test_merging_removes_the_wall_between_writer_ranks(corpus, merge, faces):
    reader = open_case(corpus, EXAMPLES[2], Meshes=["fluid"], MergePoints=merge)
    surface = pieces(simple.ExtractSurface(Input=reader))
    assert sum(part.owned_cells.sum() for part in surface) == faces


def partition_data(path):
    found = {}

    def visit(name, item):
        if name.endswith("/data"):
            found[name.removesuffix("/data")] = item[()]

    with h5py.File(path) as file:
        file.visititems(visit)
    return found


def evenly_spaced(count):
    return h5c.lattice(count, 1, 1).reshape(-1, 3)


@pytest.mark.ranks(1, 3)
@pytest.mark.symmetric
@pytest.mark.parametrize(
    ("case", "coordinates"),
    [
        ("example-h5c-parallel", "coords"),
        ("example-h5c-parallel-interleaved", None),
        ("example-h5fortran-parallel", None),
        ("extras", None),
        ("part-count-offset", "coords"),
        ("part-particles", "particles/coords"),
    ],
)
def test_partition_groups_match_h5py(corpus, messages, case, coordinates):
    data = partition_data(*files_of(corpus, case))
    nodes = data.pop(coordinates) if coordinates else evenly_spaced(len(*data.values()))
    reader = open_case(corpus, case, "H5cPartitionReader")
    assert_mesh(pieces(reader), h5c.Mesh(nodes, point_data=data))
    if not coordinates:
        messages.warning("no coordinates", "on a line")


@pytest.mark.ranks(1, 3)
@pytest.mark.parametrize("case", ["part-empty-ranks", "part-ranks-1d-4d"])
def test_each_group_loads_alone_as_points(corpus, case):
    reader = open_case(corpus, case, "H5cPartitionReader", Layout="Points", Coordinates="None")
    for name, data in partition_data(*files_of(corpus, case)).items():
        reader.Groups = [name]
        assert_mesh(pieces(reader), h5c.Mesh(evenly_spaced(len(data)), point_data={name: data}))


@pytest.mark.ranks(1, 3)
def test_the_group_with_the_most_points_sets_the_shape(corpus):
    data = partition_data(*files_of(corpus, "part-ranks-1d-4d"))
    reader = open_case(corpus, "part-ranks-1d-4d", "H5cPartitionReader")
    assert_whole_grid(pieces(reader), h5c.lattice(3, 2, 12), {"a4d_4": data["a4d_4"]})


@pytest.mark.ranks(1, 3)
def test_values_of_ranks_are_field_data(corpus):
    data = partition_data(*files_of(corpus, "part-scalars"))
    reader = open_case(corpus, "part-scalars", "H5cPartitionReader", Coordinates="None")
    assert_mesh(pieces(reader), h5c.Mesh(evenly_spaced(8), point_data={"mask": data.pop("mask")}))
    assert set(output(reader).field_data) == {*data, "plain_scalar"}
    for name, values in data.items():
        assert_values(output(reader).field_data[name], values)


@pytest.mark.ranks(1, 3)
@pytest.mark.parametrize(
    ("case", "cause"), [("end", "ends at 14"), ("order", "decreases"), ("start", "starts at 2")]
)
def test_a_broken_group_fails_and_its_neighbour_loads(corpus, messages, case, cause):
    (path,) = files_of(corpus, f"bad-partition-{case}")
    reader = simple.H5cPartitionReader(FileName=[str(path)], Coordinates="None")
    assert_fails(reader, messages, path, "/broken/__partition__", cause)
    reader.Groups = ["good"]
    good = {"good": partition_data(path)["good"]}
    assert_mesh(pieces(reader), h5c.Mesh(evenly_spaced(9), point_data=good))
