"""H5cPartitionReader: one grid, in every way that solvers store it, whole and in part."""

import h5py
import numpy as np
import pytest
from paraview import simple

from Fixtures import h5c
from Support import ranks, resources
from Support.checks import assert_fails, assert_mesh, assert_values, assert_whole_grid
from Support.pipeline import output, pieces, times

KINDS = {"even": "vtkImageData", "straight": "vtkRectilinearGrid", "curved": "vtkStructuredGrid"}


class Grid:
    """A random grid with an array on its points, one in its cells, and one on each kind of face."""

    def __init__(self, random, form):
        self.shape = tuple(random.permutation([7, 8, 10]))
        self.axes = [
            0.25 * (n + 1) * np.arange(size) - n for n, size in enumerate(self.shape[::-1])
        ]
        if form != "even":
            self.axes = [np.cumsum(random.random(len(axis)) + 0.1) for axis in self.axes]
        self.points = np.stack(np.meshgrid(*self.axes[::-1], indexing="ij")[::-1], axis=-1)
        if form == "curved":
            self.points[-1, 3, 3, 0] += 0.01
        cells = np.subtract(self.shape, 1)
        self.arrays = {"T": random.random((*self.shape, 2)), "p": random.random(cells).astype("f4")}
        self.arrays |= {
            n: random.random(cells + np.eye(3, dtype=int)[2 - i]) for i, n in enumerate("uvw")
        }

    def columns(self, names="xyz"):
        return dict(zip(names, np.moveaxis(self.points, -1, 0)))

    def part(self, voi, stride):
        """The points, point data and cell data that VOI and Stride choose, and the first index."""
        kept = [
            np.arange(max(low, 0), min(high + 1, size), step)
            for low, high, size, step in zip(voi[::2], voi[1::2], self.shape[::-1], stride)
        ][::-1]
        cells = [np.minimum(at[: max(len(at) - 1, 1)], n - 2) for at, n in zip(kept, self.shape)]
        u, v, w = (self.arrays[name] for name in "uvw")
        means = {
            "u_at_cells": (u[:, :, 1:] + u[:, :, :-1]) / 2,
            "v_at_cells": (v[:, 1:] + v[:, :-1]) / 2,
            "w_at_cells": (w[1:] + w[:-1]) / 2,
            "p": self.arrays["p"],
        }
        return (
            self.points[np.ix_(*kept)],
            {"T": self.arrays["T"][np.ix_(*kept)]},
            {name: values[np.ix_(*cells)] for name, values in means.items()},
        ), [at[0] // step for at, step in zip(kept[::-1], stride)]


def by_three_ranks(path, grid, arrays, halo=0, shared=False):
    """Partition groups, each rank's rows with `halo` wrong ones on both sides."""
    with h5py.File(path, "w") as file:
        for name, values in arrays.items():
            more = int(shared and len(values) == grid.shape[0])
            rows = [values[: 2 + more], values[2 : 4 + more], values[4:]]
            wrong = np.full((halo, *values.shape[1:]), -1, values.dtype)
            rows = [np.concatenate([wrong, part, wrong]) for part in rows]
            h5c.write_partition(file, name, np.concatenate(rows), np.cumsum([0, *map(len, rows)]))
    return path


def groups_and_plain(path, grid, plain, **options):
    with h5py.File(by_three_ranks(path, grid, grid.arrays, **options), "r+") as file:
        file.update(plain)
    return path


def layouts(folder, grid, form):
    """The reader's properties for each way to store the grid. The first step may be another."""

    def plain(name, arrays, **options):
        return str(h5c.write_plain(folder / f"{name}.h5", arrays, **options))

    def groups(name, arrays, **options):
        return str(by_three_ranks(folder / f"{name}.h5", grid, grid.arrays | arrays, **options))

    coords, alone = {"coords": grid.points}, plain("alone", grid.arrays, time=1)
    yield {"FileName": groups("coords", coords)}
    yield {"FileName": groups("halos", grid.columns("XYZ"), halo=1), "HaloLayers": 1}
    yield {"FileName": groups("shared", coords, shared=True)}
    yield {"FileName": groups("both", grid.columns(), halo=2, shared=True), "HaloLayers": 2}
    yield {"FileName": plain("pos", grid.arrays | {"mesh/pos": grid.points}, compression="gzip")}
    yield {"FileName": plain("named", grid.arrays | grid.columns("abc")), "Coordinates": "a, b, c"}
    yield {"FileName": alone, "GridFile": plain("grid", grid.columns())}
    yield {"FileName": [alone, plain("listed", coords)]}
    yield {"FileName": [alone, plain("first", coords | {"T": 0 * grid.arrays["T"]}, time=0)]}
    mixed = groups_and_plain(folder / "mixed.h5", grid, coords, shared=True)
    yield {"FileName": str(mixed), "SharedPlanes": 1}
    yield {"FileName": plain("stacked", grid.arrays | {"xyz": np.moveaxis(grid.points, -1, 0)})}
    if form != "curved":
        x, y, z = grid.axes
        yield {"FileName": plain("axes", grid.arrays | {"x": x, "y": y, "z": z})}
        x_first = {name: values.swapaxes(0, 2) for name, values in grid.arrays.items()}
        yield {"FileName": plain("x_first", x_first | {"x": x, "y": y, "z": z})}
        broadcast = {"x": x[None, None], "y": y[None, :, None], "z": z[:, None, None]}
        yield {"FileName": plain("open", grid.arrays | broadcast)}
        with h5py.File(groups("axis", {"z": z}, shared=True), "r+") as file:
            file.update(x=x, y=y)
        yield {"FileName": str(folder / "axis.h5")}
    if form == "even":
        origin, spacing = [[axis[i] - i * axis[0] for axis in grid.axes] for i in (0, 1)]
        yield {"FileName": alone, "Origin": origin, "Spacing": spacing}


@pytest.mark.ranks(1, 3)
@pytest.mark.quick
@pytest.mark.parametrize("form", KINDS)
def test_every_layout_gives_the_same_grid(tmp_path, form):
    random = np.random.default_rng([ranks.COUNT, len(form)])
    grid = Grid(random, form)
    for number, properties in enumerate(layouts(tmp_path, grid, form)):
        files = {"FileName": properties.pop("FileName")}
        reader = simple.H5cPartitionReader(**properties, **files)
        assert times(reader) in ([0], [1], [0, 1])
        assert_whole_grid(pieces(reader, 1), *grid.part([0, 99] * 3, [1] * 3)[0])
        for simplest in (number % 2, 1 - number % 2):
            voi = np.sort(random.integers(-2, 12, (3, 2))).clip([-2, 0], [6, 12]).ravel().tolist()
            stride = random.integers(1, 4, 3).tolist()
            reader.VOI, reader.Stride, reader.GridType = voi, stride, simplest
            expected, corner = grid.part(voi, stride)
            parts = pieces(reader, 1, ghost_levels=number % 3)
            kind = KINDS[form if simplest else "curved"]
            assert_whole_grid(parts, *expected, corner=corner, kind=kind)
        simple.Delete(reader)


def read(tmp_path, arrays, **properties):
    return simple.H5cPartitionReader(
        **properties, FileName=str(h5c.write_plain(tmp_path / "plain.h5", arrays))
    )


def counting(*shape):
    return np.arange(np.prod(shape), dtype=float).reshape(shape)


@pytest.mark.parametrize("shape", [(4, 4, 4), (4, 4)])
def test_equally_long_x_y_and_z_are_axes_if_a_grid_lies_on_them(tmp_path, shape):
    lines = dict.fromkeys("xyz"[: len(shape)], np.arange(4.0))
    points = h5c.lattice(*(*shape, 1)[:3])
    data = {"p": counting(*shape)}
    assert_whole_grid(pieces(read(tmp_path, lines | data)), points, data)


@pytest.mark.ranks(1, 3)
@pytest.mark.parametrize("names", ["xyz", "XY"])
def test_equally_long_x_y_and_z_are_otherwise_particles(tmp_path, names):
    nodes = counting(7, 3).astype("f4") * [1, 1, len(names) - 2]
    data = {"mass": counting(7), "speed": counting(7, 3)}
    reader = read(tmp_path, dict(zip(names, nodes.T)) | data)
    assert_mesh(pieces(reader), h5c.Mesh(nodes, point_data=data))


def test_profiles_beside_a_cube_do_not_make_it_particles(tmp_path):
    lines, data = dict.fromkeys("xyz", counting(7)), {"p": counting(7, 7, 7)}
    reader = read(tmp_path, lines | data | {"mean": counting(7), "rms": counting(7)})
    assert_whole_grid(pieces(reader), h5c.lattice(7, 7, 7), data)


@pytest.mark.ranks(1, 3)
def test_components_may_be_stored_first(tmp_path):
    points, velocity = h5c.lattice(7, 5, 4), counting(3, 4, 5, 7)
    reader = read(tmp_path, {"coords": points, "u": velocity})
    assert_whole_grid(pieces(reader), points, {"u": np.moveaxis(velocity, 0, -1)})
    reader = read(tmp_path, {"pos": counting(3, 50), "m": counting(50)})
    assert_mesh(pieces(reader), h5c.Mesh(counting(3, 50).T, point_data={"m": counting(50)}))


@pytest.mark.parametrize(
    ("axes", "shape", "offset"),
    [
        ({"x": counting(7), "y": 3.0, "z": counting(4)}, (4, 1, 7), [0, 3, 0]),
        ({"x": counting(7), "y": counting(4), "z": 3.0}, (1, 4, 7), [0, 0, 3]),
        ({"x": counting(7), "z": counting(4)}, (1, 4, 7), [0, 0, 0]),
    ],
)
def test_a_plane_may_have_a_scalar_or_nothing_for_its_third_axis(tmp_path, axes, shape, offset):
    data = {"p": counting(4, 7)}
    assert_whole_grid(pieces(read(tmp_path, axes | data)), h5c.lattice(*shape[::-1]) + offset, data)


def test_a_letter_of_the_other_case(tmp_path):
    points, values = h5c.lattice(7, 5, 4), counting(4, 5, 7)
    arrays = dict(zip("XYZ", np.moveaxis(points, -1, 0))) | dict.fromkeys("yuvW", values)
    reader = read(tmp_path, arrays)
    reader.Groups = ["y", "velocity"]
    assert_whole_grid(pieces(reader), points, {"y": values, "velocity": np.stack([values] * 3, -1)})
    sheet = {"x": points[0, ..., 0], "y": points[0, ..., 1], "Z": values[1]}
    assert_whole_grid(pieces(read(tmp_path, sheet)), points[:1], {"Z": values[1]})


def test_a_z_that_does_not_go_with_x_and_y_is_named(tmp_path, messages):
    x, y, z = np.moveaxis(h5c.lattice(7, 5, 4), -1, 0)
    output(read(tmp_path, {"x": x[0], "y": y[0], "z": z, "h": counting(5, 7)}))
    messages.warning("z (4, 5, 7)", "the points lie at z = 0")


def test_three_by_three_components_need_no_coordinates(tmp_path):
    data = {"s": counting(4, 5, 7, 3, 3)}
    assert_whole_grid(pieces(read(tmp_path, data)), h5c.lattice(7, 5, 4), data)


@pytest.mark.parametrize("counts", [(2, 1, 0), (1,)])
def test_a_step_may_hold_one_particle(tmp_path, counts):
    for time, count in enumerate(counts):
        arrays = {name: counting(count) + n for n, name in enumerate("xyzm")}
        h5c.write_plain(tmp_path / f"{time}.h5", arrays, time)
    reader = simple.H5cPartitionReader(FileName=str(tmp_path))
    particle = h5c.Mesh(counting(1, 3), point_data={"m": np.array([3.0])})
    assert_mesh(pieces(reader, counts.index(1)), particle)


def test_groups_named_grid_and_data_are_not_a_pencil_snapshot(tmp_path):
    axes = {f"grid/{name}": counting(count) for name, count in zip("xyz", (12, 11, 10))}
    data = {"data/p": counting(10, 11, 12), "T": counting(10, 11, 12)}
    reader = simple.OpenDataFile(str(h5c.write_plain(tmp_path / "a.h5", axes | data)))
    assert_whole_grid(pieces(reader), h5c.lattice(12, 11, 10), data)


def test_a_staggered_grid_needs_no_coordinates(tmp_path, messages):
    arrays = {"p": counting(4, 5, 6), "u": counting(4, 5, 7), "v": counting(4, 6, 6)}
    reader = read(tmp_path, arrays | {"w": counting(5, 5, 6)})
    grid = output(reader)
    assert (grid.dimensions, dict(grid.point_data)) == ((7, 6, 5), {})
    means = np.column_stack([grid.cell_data[f"{name}_at_cells"] for name in "uvw"])
    reader.Groups = ["velocity"]
    assert_values(output(reader).cell_data["velocity"], means)
    reader.Groups = ["p", "u"]
    assert_fails(reader, messages, "/u", "select u_at_cells")
    reader.Groups = ["u"]
    assert_whole_grid(pieces(reader), h5c.lattice(7, 5, 4), {"u": arrays["u"]})


def test_shared_planes_without_coordinates(tmp_path):
    grid = Grid(np.random.default_rng(0), "even")
    point_data, cell_data = {"T": grid.arrays["T"]}, {"p": grid.arrays["p"]}
    path = by_three_ranks(tmp_path / "a.h5", grid, point_data | cell_data, shared=True)
    reader = simple.H5cPartitionReader(SharedPlanes=1, FileName=str(path))
    points = h5c.lattice(*grid.shape[::-1])
    assert_whole_grid(pieces(reader), points, point_data, cell_data)
    reader.Groups, reader.GeneratePartitionIds = ["p"], 1
    writers = np.int32(np.minimum(np.indices(cell_data["p"].shape)[0] // 2, 2))
    assert_whole_grid(pieces(reader), points, {}, cell_data | {"PartitionId": writers})


def test_scalars_and_attributes_are_field_data_and_text_is_off(tmp_path, messages):
    arrays = {"p": counting(4, 5), "run/step": np.int32(7), "title": np.bytes_("a run")}
    path = h5c.write_plain(tmp_path / "a.h5", arrays | {"psi": counting(4, 5) * 1j}, time=2)
    with h5py.File(path, "r+") as file:
        file.attrs.update(seed=np.int64(2**62 + 1), box=[1.0, 2.0], code="ours")
    reader = simple.H5cPartitionReader(FileName=str(path))
    grid = output(reader)
    fields = {name: values.tolist() for name, values in grid.field_data.items()}
    assert fields == {"run/step": [7], "time": [2], "seed": [2**62 + 1], "box": [1, 2]}
    assert grid.point_data.component_names == {"p": [None], "psi": ["real", "imag"]}
    assert_values(grid.point_data["psi"], np.outer(counting(20), [0.0, 1.0]))
    reader.Groups = ["p", "title"]
    assert_fails(reader, messages, "/title", "holds text")


def test_plain_datasets_do_not_push_out_partition_groups(tmp_path, messages):
    data = {"p": counting(4, 5)}
    with h5py.File(h5c.write_partitions(tmp_path / "a.h5", data), "r+") as file:
        file.update(log=counting(900, 2), points=counting(7, 3), mask=counting(3, 4))
    reader = simple.H5cPartitionReader(FileName=str(tmp_path / "a.h5"))
    assert_whole_grid(pieces(reader), h5c.lattice(5, 4, 1), data, {"mask": counting(3, 4)})
    messages.warning("points (7, 3)", "p (4, 5)", "do not fit")


def test_the_user_is_told_when_no_array_fits_or_early_steps_lack_the_grid(tmp_path, messages):
    reader = read(tmp_path, {"x": counting(5), "y": counting(4), "p": counting(6, 7)})
    assert output(reader).point_data == {}
    messages.warning("/p", "(6, 7)", "x (5)", "no other array fits")

    late = h5c.write_plain(tmp_path / "1.h5", {"xyz": counting(6, 7, 2), "p": counting(6, 7)}, 1)
    reader.FileName = [str(h5c.write_plain(tmp_path / "0.h5", {"p": counting(6, 7)}, 0)), str(late)]
    reader.Groups = ["p"]
    output(reader, 0)
    messages.warning(late, "GridFile")
    reader.GridFile = str(tmp_path / "0.h5")
    assert_fails(reader, messages, "0.h5", "has no coordinates")


def test_the_simplest_type_holds_every_step(tmp_path):
    points = h5c.lattice(5, 4, 3)
    steps = [points, points + 1, points + counting(3, 4, 5, 1) / 1000]
    paths = [
        str(h5c.write_plain(tmp_path / f"{time}.h5", {"xyz": xyz}, time))
        for time, xyz in enumerate(steps)
    ]
    for count, kind in enumerate(KINDS.values(), 1):
        reader = simple.H5cPartitionReader(FileName=paths[:count], GridType="Simplest")
        assert_whole_grid(pieces(reader, count), steps[count - 1], {}, kind=kind)


def test_the_panel_has_the_full_size_and_a_bad_part_is_refused(tmp_path, messages):
    reader = read(tmp_path, {"p": counting(4, 5, 7)}, VOI=[1, 2, 0, -1, 0, -1])
    assert output(reader).extent == (1, 2, 0, 4, 0, 3)
    assert reader.GetPropertyValue("FullSize") == "7 x 5 x 4"
    assert reader.GetPropertyValue("PointsFrom") == "Origin and Spacing"
    reader.VOI = [7, 9, 0, -1, 0, -1]
    assert output(reader).point_count == 0
    messages.warning("VOI lies outside", "[0..6, 0..4, 0..3]")
    reader.VOI = [0, -1, 3, 2, 0, -1]
    assert_fails(reader, messages, "from 3 down to 2 along y")
    reader.VOI, reader.Stride = [0, -1] * 3, [1, 1, 0]
    assert_fails(reader, messages, "Stride is 0 along z")


def test_a_stride_skips_the_rows_between(tmp_path):
    values = np.zeros((32, 32, 512))
    reader = read(tmp_path, {"p": values}, Stride=[4, 4, 4], GridType="Simplest")
    reader.UpdatePipelineInformation()
    before = resources.bytes_read()
    reader.UpdatePipeline()
    assert 1 / 17 < (resources.bytes_read() - before) / values.nbytes < 1 / 14
