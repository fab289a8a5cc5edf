"""PencilCodeReader on HDF5 files: layouts, names, geometry and particles."""

import itertools
import shutil
from dataclasses import replace

import h5py
import numpy as np
import pytest
from paraview import simple
from simhdf.vtkSimHDFReaders import vtkPencilCodeReader

from Fixtures import pencil
from Fixtures.h5c import lattice
from Support import resources
from Support.checks import assert_fails, assert_grid, assert_values, assert_whole_grid
from Support.pencil_runs import (
    BOX,
    DISC,
    SHELL,
    assert_same_grid,
    closed,
    frames,
    grid_frames,
    interior_frames,
    open_run,
    random_fields,
    turned,
)
from Support.pipeline import count_and_mean, output, pieces, times

VECTORS = {"uu": "u", "aa": "a", "uud1": "uud1", "uud2": "uud2"}
SIX = ("xx", "xy", "xz", "yy", "yz", "zz")
NINE = tuple(i + j for i in "xyz" for j in "xyz")
# For each tensor: the labels of its slots, and the elements that the solver puts in them.
TENSORS = {
    "tauSGSRey": (SIX, SIX),
    "Sij": (SIX, ("xx", "yy", "zz", "xy", "xz", "yz")),
    "Tij": (SIX, ("xx", "yy", "zz", "xy", "yz", "xz")),
    "KR_pres": (SIX, ("xx", "yy", "zz", "xy", "yz", "xz")),
    "bij": (NINE, tuple(pair[::-1] for pair in NINE)),
    "uschur_SH": (NINE, NINE),
}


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

    # On curved grids, Pencil's Python reader does not take the solver's form of the curl.
    if (folder / "expected_bb.npz").exists() and system == "cartesian":
        reader.PointArrays = ["curl_aa"]
        field = {"curl_aa": turned(np.load(folder / "expected_bb.npz")["bb"], directions)}
        assert_whole_grid(pieces(reader), points, field, tolerance=2e-6 if single else 3e-7)


@pytest.mark.ranks(1, 3)
def test_real_particles(corpus):
    folder = corpus / "pencil/particles"
    expected = np.load(folder / "expected_particles.npz")
    reader = simple.PencilCodeReader(FileName=[str(folder / str(expected["file"]))])
    parts = pieces(reader)
    assert_values(np.concatenate([part.points for part in parts]), expected["xxp"].T)
    assert_values(np.concatenate([part.point_data["vvp"] for part in parts]), expected["vvp"].T)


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
    fields = random_fields(grid, ["lnrho"])
    fields |= {f"u{axis}": grid.sample(lambda *_, axis=axis: axis == "x") for axis in "xyz"}
    points, directions = interior_frames(grid)
    expected = {"lnrho": grid.interior(fields["lnrho"]), "uu": directions[..., 0, :]}
    for seed, (name, (labels, elements)) in enumerate(TENSORS.items()):
        tensor = random_fields(grid, elements, seed)
        fields |= {f"{name}_{label}": tensor[element] for label, element in zip(labels, elements)}
        local = grid.interior(np.array([tensor.get(ij, tensor.get(ij[::-1])) for ij in NINE]))
        local = local.reshape(3, 3, *local.shape[1:])
        cartesian = np.einsum("...ia,ij...,...jb->...ab", directions, local, directions)
        cartesian = cartesian.reshape(*points.shape[:3], 9)
        expected[name] = cartesian if labels == NINE else cartesian[..., [0, 4, 8, 1, 5, 2]]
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
    pencil.write_snapshot(path, grid, dict(zip(names, stored)), group="part")
    points, directions = frames(grid.system, *stored[:3])
    parts = pieces(simple.PencilCodeReader(FileName=[str(path)]))
    assert_values(np.concatenate([part.points for part in parts]), points, 1e-14)
    velocities = np.concatenate([part.point_data["vvp"] for part in parts])
    assert_values(velocities, turned(stored[3:], directions), 1e-14)


@pytest.mark.ranks(1, 3)
def test_pathlines_follow_particles_that_change_their_order(tmp_path):
    folder, random = pencil.write_run(tmp_path, BOX), np.random.default_rng(0)
    for step in range(3):
        ids = random.permutation(12).astype(np.int32) + 1
        stored = {"ID": ids, "xp": ids / 100, "yp": 0 * ids + step / 100, "zp": 0.0 * ids}
        pencil.write_snapshot(folder / f"PVAR{step}.h5", BOX, stored, step, group="part")
    reader = simple.PencilCodeReader(FileName=[str(folder / "PVAR*.h5")], PointArrays=[])
    for part in pieces(reader, 1):
        assert_values(part.point_data[part.point_data.roles["GlobalIds"]] / 100, part.points[:, 0])
    if len(pieces(reader)) == 1:
        lines = simple.TemporalParticlesToPathlines(Input=reader, MaskPoints=1)
        for time in times(reader):
            lines.UpdatePipeline(time)
        trails = output(lines, 2).points.reshape(12, 3, 3)
        assert (trails[:, :, 0] == trails[:, :1, 0]).all()


def test_what_is_not_known_to_be_a_vector_or_a_tensor_stays_scalars(tmp_path):
    names = ["ux", "uy", "bx", "by", "bz", "bb", "nd1", "uu_sphx", "uu_sphy", "uu_sphz"]
    names += [f"tau_{pair}" for pair in SIX] + [f"g_{pair}" for pair in NINE]
    assert set(output(open_run(tmp_path, BOX, random_fields(BOX, names))).point_data) == set(names)


@pytest.mark.parametrize(
    ("stored", "parameters", "name"),
    [
        ("ss", {"run_pars": "PRETEND_LNTT=T"}, "lnTT"),
        ("lnrho", {"density_init_pars": "LDENSITY_NOLOG=T"}, "rho"),
        ("lnTT", {"entropy_init_pars": "LTEMPERATURE_NOLOG=T"}, "TT"),
    ],
)
def test_a_variable_is_named_for_what_it_holds(tmp_path, stored, parameters, name):
    fields = random_fields(BOX, [stored])
    arrays = output(open_run(tmp_path, BOX, fields, parameters)).point_data
    assert list(arrays) == [name]
    assert_values(arrays[name], BOX.interior(fields[stored]))


def test_full_and_downsampled_snapshots_are_never_one_series(corpus, messages):
    folder = corpus / "pencil-runs/downsampled-disc"
    for name in (folder, folder / "data/allprocs/VAR*.h5"):
        reader = simple.PencilCodeReader(FileName=[str(name)], CloseSeam=0)
        assert output(reader).dimensions == (32, 48, 1)
    messages.warning("VARd2.h5", "downsampled")
    reader.FileName = [str(folder / "data/allprocs/VARd*.h5")]
    assert output(reader).dimensions == (16, 24, 1)


@pytest.mark.ranks(1, 3)
def test_the_restart_file_is_refused_while_pencil_writes(tmp_path, messages):
    fields = random_fields(BOX, ["ss"])
    finished = open_run(tmp_path, BOX, fields)
    restart = open_run(tmp_path, BOX, fields, name="var.h5")
    restart.UpdatePipelineInformation()
    (tmp_path / "data/allprocs/varN.list").write_text("VAR1 0.0\n")
    (tmp_path / "WRITING").touch()
    assert_fails(restart, messages, "var.h5", tmp_path / "WRITING")
    assert_fails(open_run(tmp_path, BOX, fields, name="VAR2.h5"), messages, "VAR2.h5", "WRITING")
    assert pieces(finished)[0].point_count > 0
    (tmp_path / "WRITING").unlink()
    simple.ReloadFiles(restart)
    assert_same_grid(restart, finished)


@pytest.mark.ranks(1, 3)
@pytest.mark.parametrize("grid", [SHELL, DISC, replace(DISC, growth=(1.2, 1, 1))])
def test_cells_fill_the_box_and_a_local_basis_leaves_vectors_as_stored(tmp_path, grid):
    fields = random_fields(grid, ["ux", "uy", "uz"])
    local = [grid.interior(values) for values in fields.values()]
    faces = []
    for axis in range(3):
        centres = grid.axis(axis)[3:-3]
        faces.append([grid.lower[axis], *(centres[1:] + centres[:-1]) / 2, grid.upper[axis]])
    corners, _ = grid_frames(grid.system, *map(np.array, faces))
    reader = open_run(tmp_path, grid, fields, Centering="Cells")
    cells = {"uu": turned(local, interior_frames(grid)[1])}
    assert_whole_grid(pieces(reader, ghost_levels=1), corners, {}, cells, tolerance=1e-14)
    reader.Basis = "Local"
    assert_whole_grid(pieces(reader), corners, {}, {"uu": np.stack(local, -1)}, tolerance=1e-14)


@pytest.mark.parametrize(
    ("grid", "centering", "kind"),
    [
        (replace(BOX, dtype=np.float32), "Points", "vtkImageData"),
        (BOX, "Cells", "vtkImageData"),
        (pencil.Grid((4, 1, 5)), "Cells", "vtkRectilinearGrid"),
        (pencil.Grid((4, 3, 5), growth=(1, 1, 1.3)), "Points", "vtkRectilinearGrid"),
        (DISC, "Points", "vtkStructuredGrid"),
    ],
)
def test_the_simplest_type_has_the_same_points(tmp_path, grid, centering, kind):
    options = {"Centering": centering, "VOI": [1, 9, 0, -1, 0, 4], "Stride": [2, 1, 2]}
    reader = open_run(tmp_path, grid, random_fields(grid, ["ss"]), **options)
    structured = output(reader)
    reader.GridType = "Simplest"
    simplest = output(reader)
    assert (simplest.kind, simplest.extent) == (kind, structured.extent)
    assert_values(simplest.points, structured.points, 1e-6)
    assert_values(*({**each.point_data, **each.cell_data}["ss"] for each in (simplest, structured)))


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
