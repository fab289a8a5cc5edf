"""PencilCodeReader, on Pencil's own runs and answers, and on fields whose answers are known."""

import itertools
import shutil

import h5py
import numpy as np
import pytest
from paraview import simple
from simhdf.vtkSimHDFReaders import vtkPencilCodeReader

from Fixtures import pencil
from Fixtures.h5c import Mesh, lattice
from Support import resources
from Support.checks import assert_fails, assert_grid, assert_mesh, assert_values, assert_whole_grid
from Support.pipeline import count_and_mean, output, pieces, times

VECTORS = {"uu": "u", "aa": "a", "uud1": "uud1", "uud2": "uud2"}
SHELL = pencil.Grid((5, 4, 6), (1, 0.5, 0), (2, 2.5, 2 * np.pi), (False, False, True), "spherical")
DISC = pencil.Grid((5, 6, 4), (1, 0, -1), (2, 2 * np.pi, 1), (False, True, False), "cylindric")
BOX = pencil.Grid((8, 6, 4), periodic=(True, True, True))


def frames(system, x, y, z):
    """The Cartesian points, and at each a matrix whose rows are the local directions."""
    zero, sin, cos = np.zeros_like(x), np.sin, np.cos
    points, rows = [x, y, z], [[zero + (i == j) for j in range(3)] for i in range(3)]
    if system == "cylindric":
        points = [x * cos(y), x * sin(y), z]
        rows[:2] = [cos(y), sin(y), zero], [-sin(y), cos(y), zero]
    elif system == "spherical":
        rows = [
            [sin(y) * cos(z), sin(y) * sin(z), cos(y)],
            [cos(y) * cos(z), cos(y) * sin(z), -sin(y)],
            [-sin(z), cos(z), zero],
        ]
        points = [x * component for component in rows[0]]
    return np.stack(points, -1), np.moveaxis(np.array(rows), (0, 1), (-2, -1))


def grid_frames(system, x, y, z):
    return frames(system, *np.meshgrid(z, y, x, indexing="ij")[::-1])


def interior_frames(grid):
    return grid_frames(grid.system, *(grid.axis(a)[grid.ghosts : -grid.ghosts] for a in range(3)))


def turned(components, directions):
    return np.einsum("i...,...ij->...j", np.array(components), directions)


def closed(values, axis):
    return np.concatenate([values, values.take([0], axis)], axis)


def open_run(tmp_path, grid, fields, **properties):
    path = pencil.write_run(tmp_path / "data", grid) / "VAR1.h5"
    pencil.write_snapshot(path, grid, fields)
    return simple.PencilCodeReader(FileName=[str(path)], **properties)


def random_fields(grid, names, seed=0):
    random = np.random.default_rng(seed)
    return {name: grid.sample(lambda x, y, z: random.random((x + y + z).shape)) for name in names}


@pytest.mark.ranks(1, 3)
@pytest.mark.parametrize(
    ("run", "system"),
    [(run, "cartesian") for run in ("cartesian", "2d-single", "1d", "downsampled", "particles")]
    + [("spherical", "spherical"), ("cylindrical", "cylindric")],
)
def test_real_runs_match_pencils_own_answers(corpus, run, system):
    folder = corpus / "pencil" / run
    stored = dict(np.load(folder / "expected.npz"))
    reader = simple.PencilCodeReader(FileName=[str(folder / str(stored.pop("file")))], CloseSeam=0)
    assert times(reader) == [pytest.approx(stored.pop("t"))]
    points, directions = grid_frames(system, *(stored.pop(axis) for axis in "xyz"))
    for name, stem in VECTORS.items():
        if stem + "x" in stored:
            stored[name] = turned([stored.pop(stem + axis) for axis in "xyz"], directions)
    single = run == "2d-single"
    parts = pieces(reader, ghost_levels=1)
    assert_whole_grid(parts, points, stored, tolerance=1e-6 if single else 1e-14)
    assert parts[0].point_data["uu"].dtype == (np.float32 if single else np.float64)
    assert list(parts[0].field_data["unit_system"]) == ["cgs"]

    if (folder / "expected_bb.npz").exists():
        reader.PointArrays = ["curl_aa"]
        field = {"curl_aa": turned(np.load(folder / "expected_bb.npz")["bb"], directions)}
        assert_whole_grid(pieces(reader), points, field, tolerance=2e-6 if single else 3e-7)


@pytest.mark.ranks(1, 3)
def test_real_particles(corpus):
    folder = corpus / "pencil/particles"
    expected = np.load(folder / "expected_particles.npz")
    reader = simple.PencilCodeReader(FileName=[str(folder / str(expected["file"]))])
    with h5py.File(folder / str(expected["file"])) as file:
        properties = {"vvp": expected["vvp"].T, "ID": file["part/ID"][()]}
    assert_mesh(pieces(reader), Mesh(expected["xxp"].T, point_data=properties))


def assert_same_grid(reader, reference):
    for part, expected in zip(pieces(reader), pieces(reference)):
        assert (part.extent, set(part.point_data)) == (expected.extent, set(expected.point_data))
        assert_values(part.points, expected.points)
        for name, values in expected.point_data.items():
            assert_values(part.point_data[name], values)


@pytest.mark.ranks(1, 3)
@pytest.mark.parametrize("ghost_zones", [0, 1])
def test_real_indexed_files_equal_their_snapshot(corpus, ghost_zones):
    data = corpus / "pencil/cartesian/data"
    options = {"GhostZones": ghost_zones, "PointArrays": ["uu", "aa", "ss", "lnrho", "curl_uu"]}
    reference = simple.PencilCodeReader(FileName=[str(data / "allprocs/VAR2.h5")], **options)
    paths = sorted((data / "indexed").glob("*.h5"))
    assert len(paths) == 4
    for path in paths:
        assert_same_grid(simple.PencilCodeReader(FileName=[str(path)], **options), reference)


def test_a_real_series_is_ordered_by_time(corpus):
    paths = sorted((corpus / "pencil/cartesian/data/allprocs").glob("*.h5"), reverse=True)
    reader = simple.PencilCodeReader(FileName=list(map(str, paths)))
    assert times(reader) == pytest.approx([0, 0.1, 0.2, 0.24])


@pytest.mark.parametrize(
    "name",
    [
        "upstream-forcing/forcing_cont.h5",
        "upstream-hdf5-nogrid/data/allprocs/var.h5",
        "upstream-hdf5-novar/data/grid.h5",
        "downsampled/data/dim_down.h5",
    ],
)
def test_pencils_other_files_are_declined_and_named_for_what_they_lack(corpus, messages, name):
    path = str(corpus / "pencil" / name)
    reader = simple.PencilCodeReader(FileName=[path])
    assert not vtkPencilCodeReader().CanReadFile(path)
    assert_fails(reader, messages, path, "/data: is missing")


@pytest.mark.ranks(1, 2, 3, 5)
@pytest.mark.quick
@pytest.mark.parametrize(("grid", "azimuth"), [(SHELL, 0), (DISC, 1)])
def test_a_full_circle_closes_with_vectors_and_tensors_turned(tmp_path, grid, azimuth):
    symmetric = [f"tau_{pair}" for pair in ("xx", "yy", "zz", "xy", "yz", "xz")]
    full = [f"g_{i}{j}" for i in "xyz" for j in "xyz"]
    fields = random_fields(grid, ["lnrho", *symmetric, *full])
    fields |= {f"u{axis}": grid.sample(lambda *_, axis=axis: axis == "x") for axis in "xyz"}
    points, directions = interior_frames(grid)

    def cartesian(names):
        local = grid.interior(np.array([fields[name] for name in names]))
        local = local.reshape(3, 3, *local.shape[1:])
        tensor = np.einsum("...ia,ij...,...jb->...ab", directions, local, directions)
        return tensor.reshape(*points.shape[:3], 9)

    expected = {
        "lnrho": grid.interior(fields["lnrho"]),
        "uu": directions[..., 0, :],
        "g": cartesian(full),
        "tau": cartesian([symmetric[i] for i in (0, 3, 5, 3, 1, 4, 5, 4, 2)])[
            ..., [0, 4, 8, 1, 5, 2]
        ],
    }
    expected = {name: closed(values, azimuth) for name, values in expected.items()}
    reader = open_run(tmp_path, grid, fields)
    point_owners, cell_owners = assert_grid(
        pieces(reader, ghost_levels=1), closed(points, azimuth), expected, tolerance=1e-14
    )
    assert (cell_owners == 1).all()
    assert (np.delete(point_owners, -1, azimuth) == 1).all()
    assert not point_owners.take(-1, azimuth).any()

    density = grid.interior(fields["lnrho"])
    assert count_and_mean(reader, "lnrho") == (density.size, pytest.approx(density.mean()))


@pytest.mark.ranks(1, 3)
@pytest.mark.parametrize("ghosts", [1, 3, 5])
def test_ghost_zones_are_kept_and_flagged(tmp_path, ghosts):
    grid = pencil.Grid((4, 3, 5), ghosts=ghosts)
    fields = random_fields(grid, ["ss", "ux", "uy", "uz"])
    points, _ = grid_frames("cartesian", *map(grid.axis, range(3)))
    expected = {"ss": fields["ss"], "uu": np.stack([fields[f"u{axis}"] for axis in "xyz"], -1)}
    reader = open_run(tmp_path, grid, fields, GhostZones=1)
    point_owners, cell_owners = assert_grid(pieces(reader), points, expected)
    assert (point_owners == np.pad(np.ones((5, 3, 4)), ghosts)).all()
    assert (cell_owners == np.pad(np.ones((4, 2, 3)), ghosts)).all()


@pytest.mark.ranks(1, 3)
@pytest.mark.quick
@pytest.mark.parametrize("system", ["cartesian", "cylindric", "spherical"])
def test_the_curl_of_a_rigid_rotation_is_twice_its_spin(tmp_path, system):
    grid = pencil.Grid((9, 70, 40), (1, 0.6, 0), (2, 2.4, 1), system=system)
    spin = np.array([1.0, -2, 0.5])
    points, directions = grid_frames(system, *map(grid.axis, range(3)))
    local = np.einsum("...ij,...j->i...", directions, np.cross(spin, points))
    fields = {f"u{axis}": values for axis, values in zip("xyz", local)}
    reader = open_run(tmp_path, grid, fields)
    assert "curl_uu" not in output(reader).point_data
    reader.PointArrays = ["curl_uu"]
    points, _ = interior_frames(grid)
    expected = {"curl_uu": np.broadcast_to(2 * spin, points.shape)}
    assert_whole_grid(pieces(reader, ghost_levels=1), points, expected, tolerance=1e-8)


@pytest.mark.ranks(1, 3)
@pytest.mark.quick
@pytest.mark.parametrize(
    ("tiled", "per_variable"), list(itertools.product([True, False], repeat=2))
)
@pytest.mark.parametrize("filters", [{}, {"compression": "gzip", "shuffle": True}])
def test_indexed_layouts_equal_pencils_own(tmp_path, tiled, per_variable, filters):
    fields = random_fields(BOX, ["ux", "uy", "uz", "ss"])
    options = {"GhostZones": 1, "PointArrays": ["uu", "ss", "curl_uu"]}
    reference = open_run(tmp_path, BOX, fields, **options)
    path = tmp_path / "data/indexed.h5"
    pencil.write_indexed(
        path, BOX, fields, (2, 3, 2), tiled=tiled, chunk_per_variable=per_variable, **filters
    )
    assert_same_grid(simple.PencilCodeReader(FileName=[str(path)], **options), reference)


def test_without_ghosts_a_curl_needs_periodic_axes(tmp_path, messages):
    fields = {
        name: np.pad(BOX.interior(values), 3, "wrap")
        for name, values in random_fields(BOX, ["ax", "ay", "az"]).items()
    }
    reference = open_run(tmp_path, BOX, fields, PointArrays=["aa", "curl_aa"])
    path = tmp_path / "data/bare.h5"
    pencil.write_snapshot(path, BOX, {name: BOX.interior(v) for name, v in fields.items()})
    reader = simple.PencilCodeReader(FileName=[str(path)], PointArrays=["aa", "curl_aa"])
    assert_same_grid(reader, reference)
    pencil.write_run(tmp_path / "data", pencil.Grid(BOX.points, periodic=(True, False, True)))
    simple.ReloadFiles(reader)
    assert_fails(reader, messages, path, "0 ghost layers along y")


def test_an_indexed_file_needs_only_data_and_tags(tmp_path):
    fields = random_fields(BOX, ["ss"])
    path = pencil.write_indexed(tmp_path / "bare.h5", BOX, fields)
    with h5py.File(path, "r+") as file:
        del file["ghost"], file["grid"], file["settings"], file["time"]
    reader = simple.PencilCodeReader(FileName=[str(path)], CoordinateSystem="Cartesian")
    assert_whole_grid(pieces(reader), lattice(*BOX.points), {"ss": BOX.interior(fields["ss"])})


def test_a_snapshot_without_its_grid_takes_the_runs(tmp_path):
    reference = open_run(tmp_path, DISC, random_fields(DISC, ["ss"]))
    pencil.write_snapshot(tmp_path / "data/grid.h5", DISC, {})
    path = shutil.copy(tmp_path / "data/allprocs/VAR1.h5", tmp_path / "data/allprocs/VAR2.h5")
    with h5py.File(path, "r+") as file:
        del file["grid"], file["settings"]
    assert_same_grid(simple.PencilCodeReader(FileName=[str(path)]), reference)


@pytest.mark.parametrize("indexed", [False, True])
def test_one_variable_of_eight_reads_an_eighth(tmp_path, indexed):
    grid = pencil.Grid((64, 64, 64))
    path = pencil.write_run(tmp_path, grid) / "VAR1.h5"
    fields = random_fields(grid, "abcdefgh")
    if indexed:
        pencil.write_indexed(path, grid, fields, (2, 2, 2))
    else:
        pencil.write_snapshot(path, grid, fields)
    reader = simple.PencilCodeReader(FileName=[str(path)], PointArrays=["c"])
    before = resources.bytes_read()
    assert_values(output(reader).point_data["c"], grid.interior(fields["c"]))
    assert resources.bytes_read() - before < path.stat().st_size / 8


@pytest.mark.ranks(1, 3)
def test_without_param_nml_the_grid_is_as_stored_until_the_user_says(tmp_path, messages):
    fields = random_fields(SHELL, ["ss"])
    path = pencil.write_snapshot(tmp_path / "VAR1.h5", SHELL, fields)
    reader, values = simple.PencilCodeReader(FileName=[str(path)]), SHELL.interior(fields["ss"])
    stored, _ = grid_frames("cartesian", *(SHELL.axis(axis)[3:-3] for axis in range(3)))
    assert_whole_grid(pieces(reader), stored, {"ss": values})
    messages.warning("param.nml", "CoordinateSystem")
    reader.CoordinateSystem = "Spherical"
    points = closed(interior_frames(SHELL)[0], 0)
    assert_grid(pieces(reader), points, {"ss": closed(values, 0)}, tolerance=1e-14)


@pytest.mark.ranks(1, 3)
@pytest.mark.parametrize("grid", [SHELL, DISC])
def test_particles_lie_in_the_space_of_their_grid(tmp_path, grid):
    stored = np.random.default_rng(1).random((6, 50))
    names = ["xp", "yp", "zp", "vpx", "vpy", "vpz"]
    path = pencil.write_run(tmp_path, grid) / "PVAR1.h5"
    pencil.write_particles(path, grid, dict(zip(names, stored)))
    points, directions = frames(grid.system, *stored[:3])
    parts = pieces(simple.PencilCodeReader(FileName=[str(path)]))
    assert_values(np.concatenate([part.points for part in parts]), points, 1e-14)
    velocities = np.concatenate([part.point_data["vvp"] for part in parts])
    assert_values(velocities, turned(stored[3:], directions), 1e-14)


def test_incomplete_vectors_and_taken_names_stay_scalars(tmp_path):
    names = ["ux", "uy", "bx", "by", "bz", "bb", "uu_sphx", "uu_sphy", "uu_sphz", "nd1"]
    arrays = output(open_run(tmp_path, BOX, random_fields(BOX, names))).point_data
    assert set(arrays) == {"ux", "uy", "bx", "by", "bz", "bb", "uu_sph", "nd1"}


def test_a_fixed_grid_is_handed_on(tmp_path):
    folder = pencil.write_run(tmp_path, SHELL)
    paths = [
        pencil.write_snapshot(folder / f"VAR{i}.h5", SHELL, random_fields(SHELL, ["ss"], i), i)
        for i in range(2)
    ]
    reader = simple.PencilCodeReader(FileName=list(map(str, paths)))

    def points_at(time):
        algorithm = reader.GetClientSideObject()
        algorithm.UpdateTimeStep(time)
        return algorithm.GetOutput().GetPoints()

    assert points_at(0) is points_at(1)
    assert (output(reader, 0).point_data["ss"] != output(reader, 1).point_data["ss"]).all()


@pytest.mark.ranks(1, 3)
@pytest.mark.parametrize(
    ("name", "value", "phrases"),
    [
        ("tags/ss", 3, ["/tags/ss", "is 3", "1 to 2"]),
        ("tags/ss", 0, ["/tags/ss", "is 0"]),
        ("settings/nx", 9, ["/settings/mx", "is 14", "make 15"]),
        ("settings/nghost", -1, ["/settings/nghost", "is -1"]),
    ],
)
def test_numbers_that_disagree(tmp_path, messages, name, value, phrases):
    path = pencil.write_run(tmp_path, BOX) / "VAR1.h5"
    with h5py.File(
        pencil.write_indexed(path, BOX, random_fields(BOX, ["rho", "ss"])), "r+"
    ) as file:
        file[name][0] = value
    assert_fails(simple.PencilCodeReader(FileName=[str(path)]), messages, path, *phrases)


def test_data_that_disagrees_with_settings(tmp_path, messages):
    reader = open_run(tmp_path, BOX, {"ss": np.zeros((10, 12, 15))})
    assert_fails(reader, messages, "/data/ss", "(10, 12, 15)", "settings give (10, 12, 14)")


@pytest.mark.ranks(1, 3)
def test_yin_yang_is_refused_by_name(tmp_path, messages):
    path = pencil.write_snapshot(tmp_path / "VAR1.h5", SHELL, random_fields(SHELL, ["ss"]))
    (tmp_path / "param.nml").write_text("&init_pars coord_system='spherical' lyinyang=.true. /")
    assert_fails(simple.PencilCodeReader(FileName=[str(path)]), messages, "param.nml", "Yin-Yang")
