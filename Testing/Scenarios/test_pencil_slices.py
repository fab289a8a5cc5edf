"""PencilCodeSliceReader, on HDF5 and binary slices."""

import os
from dataclasses import replace

import h5py
import numpy as np
import pytest
from paraview import simple

from Fixtures import pencil
from Fixtures.pencil_binary import BinaryRun
from Support.checks import assert_fails, assert_grid, assert_values
from Support.pencil_runs import BOX, SHELL, closed, interior_frames, random_fields, turned
from Support.pipeline import output, pieces, times

FORMATS = ["hdf5", "dist", "collect", "mpi2"]
VELOCITY = ["uu1", "uu2", "uu3"]


def start_run(tmp_path, grid, strategy, ranks=(1, 2, 2)):
    """Gives the function that adds a frame."""
    if strategy == "hdf5":
        pencil.write_run(tmp_path / "data", grid)
        return lambda *frame: pencil.add_frame(tmp_path / "data", grid, *frame)
    run = BinaryRun(tmp_path / "data", grid, ranks, strategy, z_slowest=False)
    run.describe(["ss"])
    return run.add_frame


def open_slices(path, **properties):
    return simple.PencilCodeSliceReader(FileName=[str(path)], **properties)


@pytest.mark.ranks(1, 3)
@pytest.mark.quick
@pytest.mark.parametrize("strategy", FORMATS)
def test_planes_of_a_shell_lie_in_their_true_places(tmp_path, strategy):
    grid = replace(SHELL, growth=(1.2, 1, 1), dtype=np.float32 if strategy == "dist" else float)
    add_frame, places = start_run(tmp_path, grid, strategy), {"xy": 0, "xy2": 4, "xz": 2, "yz": 3}
    fields = random_fields(grid, [*VELOCITY, "nd1", "nd2", "nd3", "np_ap"])
    for plane, index in places.items():
        add_frame(plane, index, fields, 0.5)
    points, directions = interior_frames(grid)
    whole = {name: grid.interior(values) for name, values in fields.items()}
    whole["uu"] = turned([whole.pop(name) for name in VELOCITY], directions)

    parts = pieces(open_slices(tmp_path), ghost_levels=1)
    assert list(parts[0].blocks) == list(places)
    for plane, index in places.items():
        normal = pencil.normal(plane)

        def cut(values, index=index, normal=normal):
            return closed(values, 0).take([index], 2 - normal)

        _, cell_owners = assert_grid(
            [leaf for part in parts for leaf in part.blocks[plane]],
            cut(points),
            {name: cut(values) for name, values in whole.items()},
            corner=np.eye(3, dtype=int)[normal] * index,
            tolerance=1e-6,
        )
        assert (cell_owners == 1).all()


@pytest.mark.parametrize("strategy", FORMATS)
def test_a_live_run_is_followed_through_a_restart(tmp_path, strategy):
    add_frame, fields = start_run(tmp_path, BOX, strategy), {}

    def add(time, names=("ss", *VELOCITY), index=0):
        fields[time] = random_fields(BOX, names, len(fields) + index)
        add_frame("xy", index, fields[time], time)
        simple.ReloadFiles(reader)

    def assert_shows(time, index=0):
        plane = output(reader, time)["xy"]
        assert_values(plane.point_data["ss"], BOX.interior(fields[time]["ss"])[index])
        assert set(plane.points[:, 2]) == {BOX.axis(2)[3 + index]}

    add_frame("xy", 0, random_fields(BOX, VELOCITY), 1)
    reader = simple.OpenDataFile(str(next(tmp_path.glob("data/*/*uu2*"))))
    assert (reader.GetXMLName(), times(reader)) == ("PencilCodeSliceReader", [1])
    for time in (2, 3, 4):
        add(time)
    reader.PointArrays = ["uu", "ss"]
    assert set(output(reader, 1)["xy"].point_data) == {"uu"}
    add(3, index=1)
    assert times(reader) == [1, 2, 3]
    assert_shows(2)
    assert_shows(3, index=1)
    add(3.5, ("ss", "uu1"))
    assert times(reader) == [1, 2, 3]
    add(3.5, ("ss", "uu2", "uu3"))
    assert times(reader) == [1, 2, 3, 3.5]
    assert_shows(3.5)


@pytest.mark.parametrize("strategy", ["hdf5", "dist"])
def test_a_frame_that_is_being_written_is_left_out(tmp_path, strategy):
    add_frame = start_run(tmp_path, BOX, strategy)
    for time in (1, 2):
        add_frame("xy", 0, random_fields(BOX, ["ss", "TT"]), time)
    if strategy == "hdf5":
        with h5py.File(tmp_path / "data/slices/TT_xy.h5", "r+") as file:
            del file["2/data"]
    else:
        path = max(tmp_path.glob("data/*/slice_TT.xy"))
        os.truncate(path, path.stat().st_size - 5)
    assert times(open_slices(tmp_path / "data")) == [1]


@pytest.mark.ranks(1, 3)
def test_a_plane_can_move_to_other_ranks_and_a_lost_file_is_named(tmp_path, messages):
    add_frame, fields = start_run(tmp_path, BOX, "dist"), random_fields(BOX, ["ss"])
    add_frame("xy", 0, fields, 1)
    add_frame("xy", 3, fields, 2)
    add_frame("yz", 3, fields, 2)
    reader = open_slices(tmp_path, Planes=["xy"])
    assert [output(reader, time)["xy"].extent[4] for time in (1, 2)] == [0, 3]
    assert list(output(reader).blocks) == ["xy"]
    lost = tmp_path / "data/proc3/slice_ss.xy"
    lost.unlink()
    simple.ReloadFiles(reader)
    assert_fails(reader, messages, lost, "is missing", time=2)


@pytest.mark.parametrize("rank", [0, 1])
def test_a_file_that_is_cut_short_hides_no_frame(tmp_path, messages, rank):
    add_frame = start_run(tmp_path, BOX, "dist", (2, 1, 1))
    for time in (1, 2, 3):
        add_frame("xy", 0, random_fields(BOX, ["ss"]), time)
    short = tmp_path / f"data/proc{rank}/slice_ss.xy"
    os.truncate(short, short.stat().st_size // 3)
    reader = open_slices(tmp_path)
    assert times(reader) == [1, 2, 3]
    assert_fails(reader, messages, short, time=2)


@pytest.mark.parametrize("rank", [0, 1])
def test_a_restart_may_append_to_half_a_frame(tmp_path, rank):
    add_frame, fields = start_run(tmp_path, BOX, "dist", (2, 1, 1)), random_fields(BOX, ["ss"], 1)
    for time in (1, 2):
        add_frame("xy", 0, random_fields(BOX, ["ss"]), time)
    torn = tmp_path / f"data/proc{rank}/slice_ss.xy"
    os.truncate(torn, torn.stat().st_size - 100)
    for time in (2, 3):
        add_frame("xy", 0, fields, time)
    reader = open_slices(tmp_path)
    assert times(reader) == [1, 2, 3]
    assert_values(output(reader, 2)["xy"].point_data["ss"], BOX.interior(fields["ss"])[0])


def test_a_restart_that_moves_a_plane_to_other_ranks_replaces_its_frames(tmp_path):
    add_frame, fields = start_run(tmp_path, BOX, "dist"), random_fields(BOX, ["ss"])
    for index, time in [(0, 1), (0, 2), (0, 3), (3, 1.5), (3, 2.5)]:
        add_frame("xy", index, fields, time)
        add_frame("yz", 0, fields, time)
    assert times(open_slices(tmp_path)) == [1, 1.5, 2.5]


def test_the_files_that_read_videofiles_has_joined(tmp_path):
    fields = random_fields(BOX, ["ss"])
    start_run(tmp_path, BOX, "dist", (1, 1, 1))("xz", 1, fields, 1)
    (tmp_path / "data/proc0/slice_ss.xz").rename(tmp_path / "data/slice_ss.xz")
    (tmp_path / "data/slice_position.dat").touch()
    for name in (".", "data/slice_*"):
        plane = output(open_slices(tmp_path / name))["xz"]
        assert_values(plane.point_data["ss"], BOX.interior(fields["ss"])[:, 1])


def test_a_spoilt_grid_h5_gives_way_to_a_snapshots_grid(tmp_path, messages):
    start_run(tmp_path, BOX, "hdf5")("xz", 1, random_fields(BOX, ["ss"]), 1)
    reader = open_slices(tmp_path)
    points = output(reader)["xz"].points
    with h5py.File(tmp_path / "data/grid.h5", "r+") as file:
        file["grid/x"][:7] *= 2
    simple.ReloadFiles(reader)
    assert_fails(reader, messages, "ss_xz.h5", "grid.h5")
    pencil.write_snapshot(tmp_path / "data/allprocs/var.h5", BOX, {})
    simple.ReloadFiles(reader)
    assert_values(output(reader)["xz"].points, points)
