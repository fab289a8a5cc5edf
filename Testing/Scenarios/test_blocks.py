"""H5cPartitionReader: files with coordinates in several groups."""

import h5py
import numpy as np
import pytest
from paraview import simple

from Fixtures import h5c
from Support import ranks, resources
from Support.checks import assert_fails, assert_mesh, assert_whole_grid
from Support.pipeline import output, pieces

RANDOM = np.random.default_rng(0)


class Block:
    def __init__(self, *shape):
        self.points = RANDOM.random((*shape, 3))
        self.data = {name: RANDOM.random(shape) for name in "uvw"}

    def stored(self, grid, flow=None):
        """Its x, y and z in the group `grid`, and its arrays there or in `flow`."""
        arrays = {f"{grid}/{name}": self.points[..., i] for i, name in enumerate("xyz")}
        return arrays | {f"{flow or grid}/{name}": values for name, values in self.data.items()}


def read(tmp_path, arrays, **properties):
    path = h5c.write_plain(tmp_path / "blocks.h5", arrays)
    return simple.H5cPartitionReader(**properties, FileName=str(path))


def parts_of(name, parts):
    return [leaf for part in parts for leaf in part.blocks[name]]


@pytest.mark.ranks(1, 3)
def test_small_blocks_are_dealt_out_whole_and_large_ones_are_split(tmp_path):
    blocks = {
        "b1": Block(3, 4, 5),
        "b2": Block(3, 4, 5),
        "b10": Block(12, 9, 8),
        "b11": Block(2, 2, 4),
    }
    arrays = {key: v for name, block in blocks.items() for key, v in block.stored(name).items()}
    dust = h5c.Mesh(RANDOM.random((9, 3)), point_data={"mass": RANDOM.random(9)})
    arrays |= {"dust/pos": dust.nodes, "dust/mass": dust.point_data["mass"], "b1/id": 7, "Re": 1e3}
    reader = read(tmp_path, arrays)
    reader.Groups = [*reader.Groups, "velocity"]
    parts = pieces(reader, ghost_levels=1)
    assert list(parts[0].blocks) == [*blocks, "dust"]
    for name, block in blocks.items():
        velocity = np.stack(list(block.data.values()), axis=-1)
        assert_whole_grid(parts_of(name, parts), block.points, block.data | {"velocity": velocity})
    assert_mesh(parts_of("dust", parts), dust)
    assert [len(parts_of(name, parts)) for name in blocks] == [1, 1, ranks.COUNT, 1]
    assert (parts[-1].field_data["Re"], parts_of("b1", parts)[0].field_data["id"]) == (1e3, 7)


@pytest.mark.parametrize(
    ("grid", "flow", "names"),
    [
        ("b{}/grid", "b{}/flow", ("b1", "flow/u")),
        ("zones/b{}", None, ("zones/b1", "u")),
        ("grid/b{}", "flow/b{}", ("grid/b1", "flow/u")),
    ],
)
def test_an_array_belongs_to_the_block_that_its_path_names(tmp_path, grid, flow, names):
    blocks = {n: Block(3, 4, 5) for n in (1, 3)}
    arrays = {}
    for n, block in blocks.items():
        arrays |= block.stored(grid.format(n), flow and flow.format(n))
    collection = output(read(tmp_path, arrays))
    for n, block in blocks.items():
        found = collection[names[0].replace("1", str(n))]
        data = {names[1].replace("u", name): values for name, values in block.data.items()}
        assert_whole_grid([found], block.points, data)


@pytest.mark.parametrize("name", ["coords", "vertices"])
def test_coordinates_choose_a_block_whatever_is_ticked(tmp_path, name):
    blocks = {"b1": Block(3, 4, 5), "b2": Block(2, 4, 4), "b3": Block(3, 4, 5)}
    groups = {f"{key}/{name}": block.points for key, block in blocks.items()}
    groups |= {f"{key}/u": block.data["u"] for key, block in blocks.items()}
    path = h5c.write_partitions(tmp_path / "a.h5", groups, writers=1)
    reader = simple.H5cPartitionReader(Coordinates=f"b1/{name}", FileName=str(path))
    for key, block in blocks.items():
        reader.Coordinates = f"{key}/{name}"
        assert_whole_grid(pieces(reader), block.points, {f"{key}/u": block.data["u"]})
    reader.Coordinates = name
    assert list(output(reader).blocks) == list(blocks)


def test_arrays_of_the_coordinates_before_are_left_out_with_a_warning(tmp_path, messages):
    fine, coarse = Block(3, 4, 5), Block(2, 2, 4)
    arrays = {"fine": fine.points, "u": fine.data["u"], "coarse": coarse.points}
    reader = read(tmp_path, arrays, Coordinates="fine")
    reader.Groups, reader.Coordinates = ["u"], "coarse"
    assert_whole_grid(pieces(reader), coarse.points, {})
    messages.warning("/u", "left out")


def test_an_array_outside_the_blocks_must_fit_just_one(tmp_path, messages):
    first, second = Block(3, 4, 5), Block(3, 4, 5)
    reader = read(tmp_path, {"a/xyz": first.points, "b/xyz": second.points, "p": first.data["u"]})
    assert_fails(reader, messages, "/p", "(3, 4, 5)", '"a/xyz", "b/xyz"', "Coordinates")
    reader.Groups = ["b/xyz", "p"]
    assert_whole_grid(pieces(reader), second.points, {"p": first.data["u"]})


def test_an_array_of_a_block_without_coordinates_is_not_put_on_another(tmp_path):
    first, other = Block(3, 4, 5), Block(3, 4, 5)
    arrays = {"b1/xyz": first.points, "b1/u": first.data["u"], "b3/u": other.data["u"]}
    assert_whole_grid(pieces(read(tmp_path, arrays)), first.points, {"b1/u": first.data["u"]})


def test_the_user_is_told_when_the_arrays_are_of_another_block(tmp_path, messages):
    first, second = Block(3, 4, 5), Block(3, 4, 5)
    reader = read(tmp_path, first.stored("b1") | second.stored("b2"), Coordinates="b1/x,b1/y,b1/z")
    reader.Groups = ["b2/u"]
    assert_whole_grid(pieces(reader), first.points, {})
    messages.warning("of other blocks", "Coordinates")


def test_a_name_from_the_block_down_selects_it_in_all_blocks(tmp_path):
    blocks = {"b1": Block(3, 4, 5), "b2": Block(2, 4, 4)}
    reader = read(tmp_path, blocks["b1"].stored("b1") | blocks["b2"].stored("b2"))
    reader.Groups = ["u"]
    for name, block in blocks.items():
        assert_whole_grid([output(reader)[name]], block.points, {"u": block.data["u"]})


def test_a_group_of_only_x_y_and_z_on_the_points_is_a_vector(tmp_path):
    block = Block(3, 4, 5)
    arrays = {f"grid/{name}": block.points[..., i] for i, name in enumerate("xyz")}
    reader = read(tmp_path, arrays | dict(zip(["B/x", "B/y", "B/z"], block.data.values())))
    reader.Groups = ["B"]
    assert_whole_grid(pieces(reader), block.points, {"B": np.stack([*block.data.values()], -1)})


@pytest.mark.parametrize(("grid", "vector"), [("grid", "B"), ("domain", "fields/B"), ("a", "b/B")])
def test_a_group_of_only_x_y_and_z_on_axes_is_a_vector(tmp_path, grid, vector):
    values = RANDOM.random((3, 4, 5, 3))
    arrays = {f"{grid}/{name}": np.arange(5.0 - i) for i, name in enumerate("xyz")}
    arrays |= {f"{vector}/{name}": values[..., i] for i, name in enumerate("xyz")}
    reader = read(tmp_path, arrays)
    reader.Groups = [vector]
    assert_whole_grid(pieces(reader), h5c.lattice(5, 4, 3), {vector: values})


@pytest.mark.ranks(1, 3)
def test_blocks_come_and_go_and_a_fixed_one_is_stored_once(tmp_path):
    gas, dust = Block(3, 4, 5), Block(6)
    steps = [
        gas.stored("gas"),
        dust.stored("dust") | {"gas/u": gas.data["v"]},
        {"gas/u": gas.data["w"]},
    ]
    for time, arrays in enumerate(steps):
        h5c.write_plain(tmp_path / f"{time}.h5", arrays, time)
    reader = simple.H5cPartitionReader(FileName=str(tmp_path))
    for time in (1, 2):
        parts = pieces(reader, time)
        assert_whole_grid(parts_of("gas", parts), gas.points, {"u": steps[time]["gas/u"]})
        assert sum(part.point_count for part in parts_of("dust", parts)) == (6 if time == 1 else 0)


@pytest.mark.ranks(1, 3)
def test_many_blocks_list_each_name_once_and_each_rank_reads_its_own(tmp_path):
    block = Block(4, 5, 6)
    with h5py.File(tmp_path / "a.h5", "w") as file:
        file.update(block.stored("b0"))
        for n in range(1, 210):
            file.copy("b0", f"b{n}")
    reader = simple.H5cPartitionReader(FileName=str(tmp_path / "a.h5"))
    assert reader.Groups.Available == [*"uvwxyz", "velocity"]
    before = ranks.on_every_rank(resources.bytes_read)
    reader.UpdatePipeline()
    shares = np.subtract(ranks.on_every_rank(resources.bytes_read), before)
    assert shares.max() < 1.6 * (tmp_path / "a.h5").stat().st_size / ranks.COUNT
    assert reader.GetDataInformation().GetNumberOfPoints() == 210 * 120
    reader.Groups = ["b7/u"]
    assert_whole_grid(pieces(reader), block.points, {"b7/u": block.data["u"]})


def test_a_series_may_grow_past_the_number_of_paths_that_are_listed(tmp_path):
    block = Block(2, 2, 4)
    for time, count in enumerate([2, 170]):
        arrays = {key: v for n in range(count) for key, v in block.stored(f"b{n}").items()}
        h5c.write_plain(tmp_path / f"{time}.h5", arrays, time)
    reader = simple.H5cPartitionReader(FileName=str(tmp_path))
    assert reader.Groups.Available == [*"uvwxyz", "velocity"]
    for time, last in enumerate(["b1", "b169"]):
        assert_whole_grid([output(reader, time)[last]], block.points, block.data)
