"""PencilCodeReader on Fortran binary files."""

import os
import resource
import shutil

import numpy as np
import pytest
from paraview import simple

import simhdf
from Fixtures import pencil
from Fixtures.pencil_binary import STRATEGIES, BinaryRun
from Support import ranks, resources
from Support.checks import assert_fails, assert_grid, assert_values
from Support.datasets import copy_dataset
from Support.pencil_runs import BOX, IDEAL_GAS, assert_same_grid, open_run, random_fields
from Support.pipeline import output, pieces, times

NAMES = ["ux", "uy", "uz", "lnrho", "ss", "ax", "ay", "az"]
PARAMETERS = {"eos_init_pars": IDEAL_GAS, "magnetic_run_pars": "B_EXT=1,2,3"}


def random_run(data, random):
    counts, sizes = random.integers(1, 4, 3), random.integers(3, 6, 3)
    strategy, flat = random.choice(STRATEGIES), random.random() < 0.3
    if flat:
        axis = random.integers(3) if strategy == "dist" else 1
        counts[axis] = sizes[axis] = 1
    periodic = random.random(3) < 0.5
    grid = pencil.Grid(
        list(counts * sizes),
        (1, 0.5, 0),
        (2, 2.5, 2 * np.pi),
        periodic,
        random.choice(["cartesian", "cylindric", "spherical"]),
        int(random.choice([1, 3, 3])),
        random.choice([np.float32, np.float64]),
        np.where(periodic | (sizes == 1), 1, random.choice([1, 1.1], 3)),
    )
    return BinaryRun(
        data,
        grid,
        counts,
        strategy,
        z_slowest=random.random() < 0.5,
        flat=bool(flat and "xy" not in strategy and random.random() < 0.7),
        byte_order=random.choice(["<", ">"]),
        marker_bytes=random.choice([4, 8]),
        longest_record=random.choice([2**31 - 9, 1001]),
    )


def write_box(tmp_path, steps=(1,), **options):
    run, fields = BinaryRun(tmp_path / "data", BOX, (2, 2, 1), **options), random_fields(BOX, NAMES)
    run.describe(NAMES)
    for step in steps:
        run.write_snapshot(f"VAR{step}", fields, step)
    return run, fields


@pytest.mark.ranks(1, 3)
@pytest.mark.quick
@pytest.mark.parametrize("seed", range(20) if ranks.COUNT == 1 else range(20, 25))
def test_any_binary_run_equals_its_hdf5_and_any_part_equals_the_whole(tmp_path, seed):
    random = np.random.default_rng(seed)
    run = random_run(tmp_path / "binary/data", random)
    fields = random_fields(run.grid, NAMES, seed)
    run.describe(NAMES, **PARAMETERS)
    run.write_snapshot("VAR1", fields)
    options = {"PointArrays": ["uu", "ss", "bb", "jj", "pp"], "GhostZones": seed % 3 == 0}
    options["Centering"] = "Cells" if seed % 4 == 1 else "Points"
    reader = simple.PencilCodeReader(FileName=[str(run.data.parent)], **options)
    assert_same_grid(reader, open_run(tmp_path, run.grid, fields, PARAMETERS, **options))

    reader.Centering = "Points"
    algorithm = reader.GetClientSideObject().NewInstance()
    algorithm.SetController(None)
    algorithm.SetFileName(str(run.data))
    algorithm.SetGhostZones(options["GhostZones"])
    algorithm.UpdateInformation()
    for name in options["PointArrays"]:
        algorithm.GetPointDataArraySelection().EnableArray(name)
    algorithm.Update()
    whole = copy_dataset(algorithm.GetOutput())
    low = random.integers(whole.dimensions)
    high, stride = random.integers(low, np.add(whole.dimensions, 2)), random.choice([1, 2, 3, 8], 3)
    reader.VOI, reader.Stride = np.stack([low, high], -1).ravel().tolist(), stride.tolist()

    def part_of(values):
        return values.reshape(*whole.dimensions[::-1], -1)[
            tuple(map(slice, low, high + 1, stride))[::-1]
        ]

    expected = {name: part_of(whole.point_data[name]) for name in options["PointArrays"]}
    assert_grid(pieces(reader), part_of(whole.points), expected, corner=low // stride)


@pytest.mark.parametrize("name", [".", "data", "data/proc3", "data/proc2/VAR*", "data/proc*/VAR*"])
def test_a_live_run_is_followed_by_any_of_its_names(tmp_path, name):
    run, fields = write_box(tmp_path, steps=(2, 10))
    run.write_snapshot("var.dat", fields, 11)
    reader = simple.PencilCodeReader(FileName=[str(tmp_path / name)])
    assert times(reader) == [2, 10]
    run.write_snapshot("VAR11", fields, 12)
    simple.ReloadFiles(reader)
    assert times(reader) == [2, 10, 12]
    assert_values(output(reader, 12).point_data["ss"], BOX.interior(fields["ss"]))


def test_file_open_knows_snapshots_by_their_content(tmp_path):
    run, fields = write_box(tmp_path)
    for path in (run.data / "proc2/VAR1", run.write_snapshot("var.dat", fields)):
        assert simple.OpenDataFile(str(path)).GetXMLName() == "PencilCodeReader"
    (run.data / "proc0/VAR2").write_text("some text")
    can_read = simple.GetActiveSource().GetClientSideObject().CanReadFile
    assert not any(can_read(str(run.data / "proc0" / n)) for n in ("VAR2", "grid.dat", "dim.dat"))


@pytest.mark.ranks(1, 3)
def test_one_error_names_all_the_files_at_fault(tmp_path, messages):
    run, _ = write_box(tmp_path, steps=(1, 2))
    missing, short, stale = (run.data / f"proc{rank}/VAR2" for rank in (1, 2, 3))
    missing.unlink()
    os.truncate(short, 1000)
    shutil.copy(stale.with_name("VAR1"), stale)
    reader = simple.PencilCodeReader(FileName=[str(tmp_path)])
    faults = [f"{missing}: is missing", f"{short}: is cut short", f"{stale}: has the time 1"]
    assert_fails(reader, messages, *faults, time=2)
    assert pieces(reader, 1)[0].point_count > 0
    reader.VOI = [0, 3, 0, 2, 0, -1]
    assert pieces(reader, 2)[0].point_count > 0


def test_a_snapshot_is_noticed_as_long_as_one_rank_has_its_file(tmp_path, messages):
    run, _ = write_box(tmp_path, steps=(1, 2))
    for rank in range(3):
        (run.data / f"proc{rank}/VAR2").unlink()
    assert_fails(simple.PencilCodeReader(FileName=[str(tmp_path)]), messages, "is missing", time=2)


def test_a_damaged_run_is_not_taken_for_its_slices(tmp_path):
    run, fields = write_box(tmp_path)
    run.add_frame("xy", 0, fields, 1)
    for path in run.data.glob("*/VAR1"):
        os.truncate(path, 1000)
    with pytest.raises(simhdf.ReadError, match="VAR1"):
        simhdf.open(tmp_path)


@pytest.mark.parametrize(
    ("strategy", "setting", "reason"),
    [
        ("collect", "LWRITE_2D=T", "only one plane"),
        ("collect_xy_stream", "", "io_collect_xy_f2003"),
        ("collect", "LYINYANG=T", "Yin-Yang"),
    ],
)
def test_runs_that_cannot_be_read_are_refused(tmp_path, messages, strategy, setting, reason):
    run, _ = write_box(tmp_path, strategy="collect")
    pencil.write_run(run.data, BOX, init_pars=setting, io_pars=f"IO_STRATEGY='{strategy}  '")
    assert_fails(simple.PencilCodeReader(FileName=[str(tmp_path)]), messages, reason)


def test_ranks_are_placed_by_their_own_dim_dat(tmp_path, messages):
    run, fields = write_box(tmp_path)
    for old, new in (("proc1", "moved"), ("proc2", "proc1"), ("moved", "proc2")):
        (run.data / old).rename(run.data / new)
    reader = simple.PencilCodeReader(FileName=[str(tmp_path)])
    assert_values(output(reader).point_data["ss"], BOX.interior(fields["ss"]))
    shutil.copy(run.data / "proc1/VAR1", run.data / "proc2/VAR1")
    simple.ReloadFiles(reader)
    assert_fails(reader, messages, "proc2/VAR1", "not those of its rank's place")


@pytest.mark.parametrize("strategy", ["dist", "collect", "collect_xy"])
def test_the_grid_comes_from_the_snapshot_if_grid_dat_is_lost(tmp_path, messages, strategy):
    grid = pencil.Grid((8, 6, 6), growth=(1, 1, 1.1))
    run, fields = (
        BinaryRun(tmp_path / "data", grid, (2, 1, 2), strategy),
        random_fields(grid, NAMES),
    )
    run.describe(NAMES)
    reader = simple.PencilCodeReader(FileName=[str(run.write_snapshot("VAR1", fields))])
    for path in run.data.glob("*/grid.dat"):
        path.unlink()
    simple.ReloadFiles(reader)
    assert_same_grid(reader, open_run(tmp_path / "hdf5", grid, fields))
    reader.PointArrays = ["bb"]
    assert_fails(reader, messages, "z is stretched", "grid.dat")


@pytest.mark.parametrize("strategy", ["dist", "mpi2"])
def test_each_file_has_its_own_slots_and_species_have_names(tmp_path, strategy):
    names = ["lnrho", "chemspec1", "chemspec2", "shock"]
    run, fields = BinaryRun(tmp_path / "data", BOX, (1, 2, 1), strategy), random_fields(BOX, names)
    run.describe(names, auxiliaries=1, run_pars="NV1_CAPITALVAR=2, LWRITE_AUX=T")
    (run.data / "varname.dat").write_text("   1  lnrho\n   2  H2\n   3  O2   \n   4  shock\n")
    shown = dict(zip(names, ["lnrho", "H2", "O2", "shock"]))
    for file, stored in {"VAR0": names[:3], "VAR1": names[1:], "var.dat": names}.items():
        path = run.write_snapshot(file, {name: fields[name] for name in stored})
        arrays = output(simple.PencilCodeReader(FileName=[str(path)])).point_data
        assert set(arrays) == {shown[name] for name in stored}
        for name in stored:
            assert_values(arrays[shown[name]], BOX.interior(fields[name]))


@pytest.mark.ranks(1, 3)
@pytest.mark.parametrize("strategy", ["dist", "mpi2"])
def test_particles_with_empty_ranks(tmp_path, messages, strategy):
    run, _ = write_box(tmp_path, steps=(), strategy=strategy)
    names, ids = ["xp", "yp", "zp", "ap"], np.arange(7, 0, -1, np.int32)
    stored = dict(zip(names, np.random.default_rng(0).random((4, 7))))
    path = run.write_particles("PVAR1", ids, stored, [0, 5, 0, 2], 0.5)
    reader = simple.PencilCodeReader(FileName=[str(path)])
    assert times(reader) == [0.5]
    parts = pieces(reader)
    assert_values(
        np.concatenate([p.points for p in parts]), np.stack(list(stored.values())[:3], -1)
    )
    assert_values(np.concatenate([p.point_data["ap"] for p in parts]), stored["ap"])
    assert_values(np.concatenate([p.point_data["ID"] for p in parts]), ids)

    last = max(run.data.glob("*/PVAR1"))
    os.truncate(last, last.stat().st_size - 7 * 8)
    simple.ReloadFiles(reader)
    assert_fails(reader, messages, last, "cut short")


def test_one_variable_of_many_ranks_is_read_alone_with_few_files_open(tmp_path):
    grid = pencil.Grid((64, 48, 48), ghosts=1)
    run, fields = BinaryRun(tmp_path / "data", grid, (8, 4, 4)), random_fields(grid, "abcdefgh")
    run.describe(list(fields))
    size = 128 * run.write_snapshot("VAR1", fields).stat().st_size
    reader = simple.PencilCodeReader(FileName=[str(tmp_path)], PointArrays=["c"])
    reader.UpdatePipelineInformation()
    limits, before = resource.getrlimit(resource.RLIMIT_NOFILE), resources.bytes_read()
    room = resources.open_descriptors() + 40 + os.cpu_count()
    resource.setrlimit(resource.RLIMIT_NOFILE, (room, limits[1]))
    try:
        assert_values(output(reader).point_data["c"], grid.interior(fields["c"]))
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    assert resources.bytes_read() - before < size / 7
