"""H5cPartitionReader: layouts, coordinates, halos, times and messages."""

import h5py
import numpy as np
import pytest
from paraview import simple

from Fixtures import h5c
from Support import ranks
from Support.checks import assert_fails, assert_grid, assert_mesh, assert_values, assert_whole_grid
from Support.datasets import copy_dataset
from Support.pipeline import output, pieces, times


def counting(*shape):
    return np.arange(np.prod(shape), dtype=float).reshape(shape)


def read(tmp_path, groups, writers=2, **properties):
    path = h5c.write_partitions(tmp_path / "groups.h5", groups, writers)
    return simple.H5cPartitionReader(FileName=[str(path)], **properties)


def places(dataset):
    """Where each array ended up, and with how many components."""
    kinds = {"point": dataset.point_data, "cell": dataset.cell_data, "field": dataset.field_data}
    return {
        name: (kind, values.size // len(values))
        for kind, arrays in kinds.items()
        for name, values in arrays.items()
    }


@pytest.mark.ranks(1, 2, 3, 5)
@pytest.mark.symmetric
@pytest.mark.quick
@pytest.mark.parametrize("case", range(8))
def test_random_curved_grids(tmp_path, case):
    random = np.random.default_rng([ranks.COUNT, case])
    shape = tuple(random.integers(2, 3 if case == 0 else 9, 2 + case % 2))
    cell_shape = tuple(size - 1 for size in shape)
    coordinates = random.random((*shape, random.choice([2, 3]))).astype(random.choice(["f4", "f8"]))
    point_data = {"flow/p": random.random(shape), "q": random.integers(0, 9, (*shape, 4))}
    cell_data = {"stress": random.random((*cell_shape, 6)).astype("f4")}
    storage = random.choice([{}, {"chunks": True, "compression": "gzip"}])
    path = ranks.on_rank_zero(
        h5c.write_partitions,
        tmp_path / "grid.h5",
        {"mesh/XYZ": coordinates, **point_data, **cell_data},
        int(random.integers(1, 12)),
        **storage,
    )
    points = np.zeros((*(1, *shape)[-3:], 3), coordinates.dtype)
    points[..., : coordinates.shape[-1]] = coordinates
    parts = pieces(simple.H5cPartitionReader(FileName=[str(path)]), ghost_levels=case % 3)
    assert_whole_grid(parts, points, point_data, cell_data)


@pytest.mark.parametrize(
    ("shapes", "dimensions", "expected"),
    [
        ({"a": (5, 4)}, (4, 5, 1), {"a": ("point", 1)}),
        ({"a": (5, 3)}, (), {"a": ("point", 3)}),
        ({"a": (5, 4, 6)}, (4, 5, 1), {"a": ("point", 6)}),
        ({"a": (5, 4, 7)}, (7, 4, 5), {"a": ("point", 1)}),
        ({"a": (5, 4, 3, 2)}, (3, 4, 5), {"a": ("point", 2)}),
        ({"a": (5, 4), "b": (5,)}, (), {"a": ("point", 4), "b": ("point", 1)}),
        ({"a": (5, 4, 3), "b": (5, 4, 3, 3)}, (3, 4, 5), {"a": ("point", 1), "b": ("point", 3)}),
        ({"a": (5, 4, 3), "b": (4, 3, 2)}, (3, 4, 5), {"a": ("point", 1), "b": ("cell", 1)}),
        ({"a": (5, 4, 3), "b": (4, 3, 2, 6)}, (3, 4, 5), {"a": ("point", 1), "b": ("cell", 6)}),
        ({"a": (5, 4, 2), "b": (4, 3)}, (4, 5, 1), {"a": ("point", 2), "b": ("cell", 1)}),
        ({"a": (5, 4, 3), "b": (4, 3, 3)}, (4, 5, 1), {"a": ("point", 3), "b": ("cell", 3)}),
        ({"a": (5, 4), "dt": (2,)}, (4, 5, 1), {"a": ("point", 1), "dt": ("field", 1)}),
        ({"a": (5,), "box": (2, 8)}, (), {"a": ("point", 1), "box": ("field", 8)}),
        ({"a": (2, 4, 5), "b": (1, 3, 4)}, (5, 4, 2), {"a": ("point", 1), "b": ("cell", 1)}),
        ({"a": (5, 4), "misfit": (7,)}, (4, 5, 1), {"a": ("point", 1)}),
        ({"Position": (5, 2), "a": (5, 3, 3)}, (), {"a": ("point", 9)}),
    ],
)
def test_auto_decides_from_the_shapes(tmp_path, shapes, dimensions, expected):
    groups = {name: counting(*shape) for name, shape in shapes.items()}
    dataset = output(read(tmp_path, groups, Coordinates="Auto" if "Position" in groups else "None"))
    assert dataset.kind == ("vtkStructuredGrid" if dimensions else "vtkUnstructuredGrid")
    assert (dataset.dimensions, places(dataset)) == (dimensions, expected)


@pytest.mark.parametrize(
    ("shape", "declared", "dimensions"),
    [((5, 4, 3), "Scalar", (3, 4, 5)), ((5, 4, 2), "VECTOR", (4, 5, 1))],
)
def test_attribute_type_settles_the_last_extent(tmp_path, shape, declared, dimensions):
    with h5py.File(tmp_path / "a.h5", "w") as file:
        h5c.write_text(
            h5c.write_partition(file, "a", counting(*shape), 2), "attribute_type", declared
        )
    reader = simple.H5cPartitionReader(FileName=[str(tmp_path / "a.h5")])
    assert output(reader).dimensions == dimensions


@pytest.mark.ranks(1, 3)
def test_what_auto_cannot_decide_is_settled_by_the_property_it_names(tmp_path, messages):
    groups = {"mass": counting(5), "speed": counting(5, 3), "stress": counting(5, 3, 3)}
    reader = read(tmp_path, groups, Coordinates="None")
    assert_fails(reader, messages, "/speed", "mass (5)", "stress (5, 3, 3)", "Layout")
    reader.Layout = "Points"
    assert_mesh(pieces(reader), h5c.Mesh(h5c.lattice(5, 1, 1)[0, 0], point_data=groups))


@pytest.mark.ranks(1, 3)
def test_a_selected_group_that_does_not_fit_is_named_with_both_shapes(tmp_path, messages):
    reader = read(tmp_path, {"a": counting(5, 4), "b": counting(7)}, Groups=["a", "b"])
    assert_fails(reader, messages, "/b", "(7)", "(5, 4)", "Groups")
    reader.Groups, reader.Coordinates = ["b"], "None"
    assert_mesh(pieces(reader), h5c.Mesh(h5c.lattice(7, 1, 1)[0, 0], point_data={"b": counting(7)}))


def test_the_default_groups_follow_the_layout(tmp_path):
    path = h5c.write_partitions(tmp_path / "a.h5", {"a": counting(5, 4, 7), "b": counting(5, 2)})
    points = {"Layout": "Points", "Coordinates": "None"}
    readers = [simple.H5cPartitionReader(**points, FileName=[str(path)])]
    if simple.servermanager.vtkSMProxyManager.GetVersionMajor() < 6:
        readers.append(simple.H5cPartitionReader(FileName=[str(path)], **points))
    for reader in readers:
        assert places(output(reader)) == {"a": ("point", 28), "b": ("point", 2)}


def test_several_groups_of_coordinates(tmp_path, messages):
    groups = {
        "dust/coords": counting(5, 3),
        "gas/coords": counting(4, 5, 3),
        "gas/p": counting(4, 5),
    }
    reader = read(tmp_path, groups)
    assert list(output(reader).blocks) == ["dust", "gas"]
    reader.Groups = ["gas/p"]
    assert_whole_grid(pieces(reader), groups["gas/coords"][None], {"gas/p": groups["gas/p"]})
    reader.Coordinates = "None"
    assert_whole_grid(pieces(reader), h5c.lattice(5, 4, 1), {"gas/p": groups["gas/p"]})
    reader.Coordinates = "gas/xyz"
    assert_fails(reader, messages, "gas/xyz", "not a partition group")


@pytest.mark.ranks(1, 3)
@pytest.mark.parametrize("shape", [(7, 5, 4), (7, 1, 1)])
def test_origin_and_spacing_place_a_grid(tmp_path, shape):
    origin, spacing, data = [1, -2, 3], [0.5, 2, -4], {"a": counting(*shape)}
    reader = read(tmp_path, data, Layout="Grid3D", Origin=origin, Spacing=spacing)
    assert_whole_grid(pieces(reader), h5c.lattice(*shape[::-1]) * spacing + origin, data)


@pytest.mark.ranks(1, 3, 5)
def test_halos_are_dropped_and_cells_know_their_writer(tmp_path, messages):
    whole = counting(9, 4, 5)
    halo = np.full((2, 4, 5), -1.0)
    blocks = [np.concatenate([halo, whole[rows], halo]) for rows in np.s_[:2, 2:3, 3:]]
    with h5py.File(tmp_path / "a.h5", "w") as file:
        h5c.write_partition(file, "a", np.concatenate(blocks), [0, 6, 6, 11, 21])
    reader = simple.H5cPartitionReader(
        FileName=[str(tmp_path / "a.h5")], HaloLayers=2, GeneratePartitionIds=1
    )
    writers = np.repeat(np.int32([0, 0, 2, 3, 3, 3, 3, 3]), 12)
    parts = pieces(reader, ghost_levels=1)
    assert_whole_grid(parts, h5c.lattice(5, 4, 9), {"a": whole}, {"PartitionId": writers})
    reader.HaloLayers = 3
    assert_fails(reader, messages, "/a", "5 rows", "HaloLayers")


@pytest.mark.ranks(1, 3)
def test_50000_writer_ranks(tmp_path):
    values = counting(50_000, 4)
    properties = {"HaloLayers": 1, "GeneratePartitionIds": 1, "Coordinates": "None"}
    reader = read(tmp_path, {"a": values.ravel()}, 50_000, **properties)
    writers = np.repeat(np.arange(50_000, dtype=np.int32), 2)
    expected = h5c.Mesh(h5c.lattice(100_000, 1, 1)[0, 0], point_data={"a": values[:, 1:3].ravel()})
    expected.cell_data["PartitionId"] = writers
    assert_mesh(pieces(reader), expected)


@pytest.mark.parametrize(
    "lists",
    [
        {"rank_starts": [0, 2, 5]},
        {"n": [2, 3], "first": [0, 2]},
        {"__count__": [2, 3], "o": [0, 2]},
    ],
)
def test_renamed_lists_are_known_by_their_content(tmp_path, lists):
    with h5py.File(tmp_path / "a.h5", "w") as file:
        file["xyz/data"] = counting(5, 3)
        file["xyz"].update({name: np.int32(values) for name, values in lists.items()})
    reader = simple.H5cPartitionReader(FileName=[str(tmp_path / "a.h5")], GeneratePartitionIds=1)
    assert list(output(reader).cell_data["PartitionId"]) == [0, 0, 1, 1, 1]


@pytest.mark.parametrize(
    ("time_path", "store"),
    [
        ("Auto", lambda file, time: file.attrs.create("time", [time])),
        ("Auto", lambda file, time: file.create_dataset("time", data=np.float32(time))),
        ("Auto", lambda file, time: h5c.write_partition(file, "time", np.full(2, time), 2)),
        ("/run/t", lambda file, time: file.create_dataset("run/t", data=time)),
        ("a/data/stamp", lambda file, time: file["a/data"].attrs.create("stamp", time)),
    ],
)
def test_the_time_comes_from_time_path(tmp_path, time_path, store):
    paths = [str(tmp_path / f"{i}.h5") for i in range(2)]
    for path, time in zip(paths, [2.5, 0.5]):
        with h5py.File(h5c.write_partitions(path, {"a": np.full(5, time)}), "r+") as file:
            store(file, time)
    reader = simple.H5cPartitionReader(FileName=paths, TimePath=time_path, Coordinates="None")
    assert times(reader) == [0.5, 2.5]
    assert_values(output(reader, 2.5).point_data["a"], np.full(5, 2.5))


def test_a_time_of_day_is_not_taken_for_the_time(tmp_path):
    with h5py.File(h5c.write_partitions(tmp_path / "a.h5", {"xyz": counting(5, 3)}), "r+") as file:
        file.attrs["time"] = "12:30"
    reader = simple.H5cPartitionReader(FileName=[str(tmp_path / "a.h5")])
    assert (times(reader), output(reader).point_count) == ([0], 5)


def test_a_time_path_that_leads_nowhere_is_an_error(tmp_path, messages):
    assert_fails(read(tmp_path, {"a": counting(5)}, TimePath="t"), messages, "/t", "TimePath")


@pytest.mark.ranks(1, 3)
def test_a_grid_may_change_its_size_and_be_empty(tmp_path):
    shapes = [(0, 4, 5), (3, 4, 5), (7, 2, 4)]
    paths = [
        h5c.write_partitions(tmp_path / f"{i}.h5", {"a": counting(*shape)})
        for i, shape in enumerate(shapes)
    ]
    reader = simple.H5cPartitionReader(FileName=list(map(str, paths)))
    for time in (1, 2):
        shape = shapes[time]
        assert_whole_grid(pieces(reader, time), h5c.lattice(*shape[::-1]), {"a": counting(*shape)})
    assert all(part.point_count == 0 for part in pieces(reader, 0))


@pytest.mark.parametrize(
    ("asked", "given"),
    [((1, 3, 0, 2, 2, 4), (1, 3, 0, 2, 2, 4)), ((0, 4, 0, 3, 6, 6), (0, 4, 0, 3, 5, 6))],
)
def test_only_the_extent_that_is_asked_for_is_read(tmp_path, asked, given):
    groups = {"a": counting(7, 4, 5), "b": counting(6, 3, 4)}
    algorithm = read(tmp_path, groups).GetClientSideObject()
    algorithm.UpdateExtent(asked)
    part = copy_dataset(algorithm.GetOutput())
    assert part.extent == given
    assert_grid([part], h5c.lattice(5, 4, 7), {"a": groups["a"]}, {"b": groups["b"]})
