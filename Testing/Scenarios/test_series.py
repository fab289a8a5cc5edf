"""The series logic that all readers share: times, order, and files that change or fail."""

import os
import resource
import shutil
import tempfile
from pathlib import Path
from time import monotonic, sleep

import h5py
import numpy as np
import pytest
from paraview import simple

from Fixtures import h5c
from Support import resources
from Support.checks import assert_fails
from Support.pipeline import last_error, output, pieces, times


def write_step(path, time, mark=0, cells=1):
    mesh = h5c.hexahedra(cells, 1, 1)
    mesh.cell_data["mark"] = np.full(cells, mark)
    return h5c.write_snapshot(path, {"mesh": mesh}, time)


def open_series(tmp_path, stored_times):
    """Each file's mark is its position in the list."""
    paths = [write_step(tmp_path / f"{i}.h5", time, i) for i, time in enumerate(stored_times)]
    return simple.H5cMeshReader(FileName=list(map(str, paths)))


def mark_at(reader, time):
    return output(reader, time).cell_data["mark"][0]


@pytest.mark.ranks(1, 3)
@pytest.mark.parametrize(
    ("stored", "expected"),
    [
        ([2.5], {2.5: 0}),
        ([3, -1, 2], {-1: 1, 2: 2, 3: 0}),
        ([0, 0, 0], {0: 0, 1: 1, 2: 2}),
        ([None, None], {0: 0, 1: 1}),
        (
            [1e-18, 2e-18, 8000000.2, 8000000.2001],
            {1e-18: 0, 2e-18: 1, 8000000.2: 2, 8000000.2001: 3},
        ),
    ],
)
def test_steps_are_ordered_by_time_or_else_numbered(tmp_path, stored, expected):
    reader = open_series(tmp_path, stored)
    assert {time: mark_at(reader, time) for time in times(reader)} == expected
    assert [output(reader, time).time for time in times(reader)] == list(expected)


@pytest.mark.ranks(1, 3)
def test_a_restarted_run_wins_and_the_user_is_told_once(tmp_path, messages):
    reader = open_series(tmp_path, [0, 1, 2, 3, 2, 3, 4])
    assert {time: mark_at(reader, time) for time in times(reader)} == {0: 0, 1: 1, 2: 4, 3: 5, 4: 6}
    reader.MergePoints = 1
    pieces(reader)
    messages.warning("4.h5 repeats the time 2", "2.h5")


def test_a_restart_wins_though_its_times_are_rounded_otherwise(tmp_path, messages):
    reader = open_series(tmp_path, [np.float32(0.3), 6 * 0.1, 0.7, 0.3, 0.6])
    assert {time: mark_at(reader, time) for time in times(reader)} == {0.3: 3, 0.6: 4, 0.7: 2}
    messages.warning("3.h5 repeats the time 0.3", "1 more")


@pytest.mark.ranks(1, 3)
@pytest.mark.parametrize("name", ["", "step_*.h5"])
def test_reloading_a_folder_or_a_pattern_finds_new_steps(tmp_path, messages, name):
    run = tmp_path if name else tmp_path / "run [1]"
    run.mkdir(exist_ok=True)
    paths = [run / f"step_{number}.h5" for number in (9, 10, 11)]
    reader = simple.H5cMeshReader(FileName=str(run / name))
    assert_fails(reader, messages, run, "no file")
    write_step(paths[1], None, mark=10)
    write_step(paths[0], None, mark=9)
    paths[2].write_text("not yet")
    simple.ReloadFiles(reader)
    assert [mark_at(reader, time) for time in times(reader)] == [9, 10]
    messages.warning(paths[2], "left out")
    assert list(reader.GetProperty("FilesRead")) == list(map(str, paths))
    assert list(reader.GetProperty("UnreadableFiles")) == [str(paths[2])]


def test_one_file_without_a_time_loses_no_step(tmp_path, messages):
    reader = open_series(tmp_path, [5, None, 7])
    assert [mark_at(reader, time) for time in times(reader)] == [0, 1, 2]
    messages.warning("1.h5", "stores no time")


def test_a_time_between_steps_shows_the_earlier_unless_it_is_only_rounded(tmp_path):
    reader = open_series(tmp_path, [0, np.float32(0.1), 0.1 + 0.2])
    assert [mark_at(reader, time) for time in (-1, 0.09, 0.1, 0.29, 0.3, 9)] == [0, 0, 1, 1, 2, 2]


@pytest.mark.ranks(1, 3)
@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "No such file"),
        (lambda path: path.mkdir(), "a folder with no files"),
        (os.mkfifo, "not a regular file"),
        (lambda path: path.write_text("text"), "cannot be opened as an HDF5 file"),
        (lambda path: h5py.File(path, "w").close(), "scheme_version"),
        (lambda path: write_step(path, np.nan), "not a finite number"),
    ],
)
def test_a_bad_file_is_an_error_alone_and_a_warning_in_a_series(tmp_path, messages, make, cause):
    bad = tmp_path / "bad.h5"
    make(bad)
    reader = simple.H5cMeshReader(FileName=[str(bad)])
    assert_fails(reader, messages, bad, cause)
    reader.FileName = [str(bad), str(write_step(tmp_path / "good.h5", 4, mark=7))]
    assert (times(reader), mark_at(reader, 4), last_error(reader)) == ([4], 7, "")
    messages.warning(bad, cause, "left out")


@pytest.mark.ranks(1, 3)
def test_files_that_are_rewritten_and_deleted(tmp_path, messages):
    reader = open_series(tmp_path, [0, 1])
    assert mark_at(reader, 0) == 0
    write_step(tmp_path / "0.h5", 0.5, mark=9, cells=6)
    simple.ReloadFiles(reader)
    assert (times(reader), mark_at(reader, 0.5)) == ([0.5, 1], 9)
    assert sum(part.cell_count for part in pieces(reader, 0.5)) == 6

    (tmp_path / "1.h5").unlink()
    assert_fails(reader, messages, tmp_path / "1.h5", "No such file", time=1)
    assert (mark_at(reader, 0.5), last_error(reader)) == (9, "")


def test_a_failed_step_shows_nothing_below_the_reader_and_the_others_still_show(tmp_path, messages):
    reader = open_series(tmp_path, [0, 1])
    below = simple.CellSize(Input=reader)

    def cells_at(time):
        below.UpdatePipeline(time)
        return below.GetDataInformation().GetNumberOfCells()

    assert cells_at(0) == 1
    (tmp_path / "1.h5").unlink()
    assert cells_at(1) == 0
    messages.error(tmp_path / "1.h5")
    assert (cells_at(0), last_error(reader)) == (1, "")


@pytest.mark.ranks(1, 3)
def test_a_file_that_now_has_another_time_is_not_shown_at_the_old_one(tmp_path, messages):
    reader = open_series(tmp_path, [0, 1])
    assert mark_at(reader, 0) == 0
    write_step(tmp_path / "1.h5", 9)
    assert_fails(reader, messages, "1.h5", "no longer has the time 1", "reload", time=1)


def test_a_file_that_is_half_written_for_a_moment_is_read_again(tmp_path):
    cloud = h5c.Mesh(np.ones((9999, 3)), point_data={"a": np.ones(9999)})
    path = h5c.write_snapshot(tmp_path / "step.h5", {"cloud": cloud})
    whole, seen = path.read_bytes(), []

    def cut_then_restore(algorithm, _):
        if algorithm.GetProgress() > 0 and not seen:
            seen.append(os.truncate(path, 9999))
        elif algorithm.GetProgress() == 0 and seen == [None]:
            seen.append(path.write_bytes(whole))

    reader = simple.H5cMeshReader(FileName=[str(path)])
    reader.GetClientSideObject().AddObserver("ProgressEvent", cut_then_restore)
    assert (output(reader).point_data["a"].sum(), seen) == (9999, [None, len(whole)])


def test_a_file_that_is_rewritten_during_a_request_gives_no_mixture(tmp_path):
    def write(value):
        cloud = h5c.Mesh(np.full((9, 3), value), point_data={"a": np.full(9, value)})
        return shutil.copy(
            h5c.write_snapshot(tmp_path / "new", {"cloud": cloud}), tmp_path / "step.h5"
        )

    def rewrite_once_the_points_are_read(algorithm, _):
        if algorithm.GetProgress() > 0.5 and pending:
            write(pending.pop())

    pending = [2.0]
    reader = simple.H5cMeshReader(FileName=[str(write(1.0))])
    reader.GetClientSideObject().AddObserver("ProgressEvent", rewrite_once_the_points_are_read)
    cloud = output(reader)
    assert not pending
    assert set(cloud.points.ravel()) == set(cloud.point_data["a"]) == {2.0}


def test_a_file_that_is_truncated_during_a_request_is_one_error(tmp_path, messages):
    cloud = h5c.Mesh(np.ones((9999, 3)), point_data={"a": np.ones(9999)})
    path = h5c.write_snapshot(tmp_path / "step.h5", {"cloud": cloud})
    reader = simple.H5cMeshReader(FileName=[str(path)])
    reader.GetClientSideObject().AddObserver(
        "ProgressEvent",
        lambda algorithm, _: algorithm.GetProgress() > 0 and os.truncate(path, 9999),
    )
    assert_fails(reader, messages, path, "truncated")


def test_a_selection_outlasts_files_that_lack_its_names(tmp_path):
    reader = open_series(tmp_path, [0])
    reader.CellArrays = []
    reader.FileName = [
        str(h5c.write_snapshot(tmp_path / "bare.h5", {"mesh": h5c.hexahedra(1, 1, 1)}))
    ]
    pieces(reader)
    reader.FileName = [str(tmp_path / "0.h5")]
    assert (output(reader).cell_count, output(reader).cell_data) == (1, {})


@pytest.mark.ranks(1, 3)
def test_a_mistyped_name_is_pointed_out(tmp_path, messages):
    reader = open_series(tmp_path, [0])
    reader.Meshes = ["mash"]
    assert output(reader).blocks == {}
    messages.warning('"mash" is selected', 'on offer: "mesh"')


def test_1100_steps_play_with_64_descriptors_and_leave_nothing_open(tmp_path, messages):
    template = write_step(tmp_path / "template", 123.456, mark=0x0123456789ABCDEF).read_bytes()
    paths = [tmp_path / f"{step}.h5" for step in range(1100)]
    for step, path in enumerate(paths):
        stamped = template.replace(np.float64(123.456).tobytes(), np.float64(step).tobytes())
        path.write_bytes(
            stamped.replace(np.int64(0x0123456789ABCDEF).tobytes(), np.int64(step).tobytes())
        )
    with h5py.File(paths[500], "r+") as file:
        file["mesh/geometry/connectivity"][0, 0] = -1

    ids, descriptors = resources.Hdf5Ids(), resources.open_descriptors()
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (64, limits[1]))
    try:
        reader = simple.H5cMeshReader(FileName=list(map(str, paths)))
        algorithm, marks = reader.GetClientSideObject(), []
        for time in times(reader):
            algorithm.UpdateTimeStep(time)
            if algorithm.GetOutput().GetNumberOfCells():
                marks.append(algorithm.GetOutput().GetCellData().GetArray("mark").GetValue(0))
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    assert marks == [step for step in range(1100) if step != 500]
    messages.error(paths[500], "index -1")
    assert (ids.still_open(), resources.open_descriptors()) == (0, descriptors)


def test_playing_fetches_the_selected_arrays_of_the_next_step():
    size = 1 << 19
    cloud = h5c.Mesh(np.ones((size, 3), "f4"), point_data={name: np.ones(size) for name in "ab"})
    # The usual temporary folder may lie in memory.
    with tempfile.TemporaryDirectory(dir=os.environ["SIMHDF_BUILD"]) as folder:
        paths = [h5c.write_snapshot(Path(folder, f"{t}.h5"), {"m": cloud}, t) for t in range(3)]
        with h5py.File(paths[2]) as file:
            starts = {name: file[f"m/point_data/{name}"].id.get_offset() for name in "ab"}
        reader = simple.H5cMeshReader(FileName=folder, PointArrays=["b"])
        assert times(reader) == [0, 1, 2]
        resources.drop_from_cache(paths[2])
        for time in (0, 1):
            assert resources.cached_fraction(paths[2], starts["b"], 8 * size) == 0
            reader.UpdatePipeline(time)
        deadline = monotonic() + 60
        while resources.cached_fraction(paths[2], starts["b"], 8 * size) < 1:
            assert monotonic() < deadline
            sleep(0.01)
        assert resources.cached_fraction(paths[2], starts["a"], 8 * size) < 0.1
