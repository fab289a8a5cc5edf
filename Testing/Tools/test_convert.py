"""simhdf-convert as a job script uses it. Starting it is slow, so a test checks much."""

import os
import shutil
import signal
import subprocess
from dataclasses import replace

import h5py
import numpy as np
import pytest

from Fixtures import h5c
from Support.commands import DATA, HAS_MPI, ROOT, ranks_or_one, run

CONVERT = ROOT / "Tools/simhdf-convert"
DUCT = sorted(DATA.glob("duct/*.h5"))
ALONE = ("--ranks", 1)


def failure(*arguments):
    """The one line that a failed run prints, before mpirun adds its banner."""
    (line,) = run(CONVERT, *arguments, status=1).stderr.split("-" * 40)[0].splitlines()
    assert line.startswith("simhdf-convert: error: ")
    return line


def assert_are_duct_steps(steps, files, arrays=("pressure", "velocity", "strain_rate")):
    assert len(steps) == len(files)
    for step, path in zip(steps, files):
        found = step.point_data | step.cell_data | {"coords": step.points}
        assert set(found) == {"coords", *arrays}
        with h5py.File(path) as file:
            assert step.time == file.attrs["time"]
            assert step.dimensions == file["pressure/data"].shape[::-1]
            for name, values in found.items():
                np.testing.assert_array_equal(values.ravel(), file[name]["data"][()].ravel())


@pytest.fixture
def output(tmp_path):
    return tmp_path / "out.vtkhdf"


@pytest.fixture
def plate(tmp_path):
    return shutil.copy(DATA / "plate/plate_0001.h5", tmp_path)


def test_a_folder_on_two_ranks(output, judge):
    result = run(CONVERT, DATA / "duct", "-o", output, "--ranks", ranks_or_one(2))
    assert_are_duct_steps(judge.read(output), DUCT)
    assert result.stdout.splitlines() == [
        "Points from coords",
        *(f"Step {step + 1} of 4, time {step / 4:g}" for step in range(4)),
        f"Wrote {output}",
    ]
    assert result.stderr == ""


def test_choosing_steps_and_arrays_then_appending_under_mpirun(tmp_path, judge):
    output = tmp_path / "結果 & -o.vtkhdf"
    common = [DATA / "duct/duct_*.h5", "-o", output, "--arrays", "pressure", "--quiet"]
    assert run(CONVERT, *common, "--every", 2, "--compress", 1, *ALONE).stdout == ""
    assert_are_duct_steps(judge.read(output), DUCT[::2], ["pressure"])
    with h5py.File(output) as file:
        assert file["VTKHDF/PointData/pressure"].compression == "gzip"

    run(*["mpirun", "-n", 3] * HAS_MPI, CONVERT, *common, "--from", 0.2, "--to", 0.3, "--append")
    assert_are_duct_steps(judge.read(output), DUCT[:3], ["pressure"])


def test_a_pencil_run_and_back_from_vtkhdf(output, tmp_path, judge):
    arguments = ["--set", "CoordinateSystem=Cartesian", "--set", "CloseSeam=0", *ALONE]
    run(CONVERT, DATA / "shell", "-o", tmp_path / "all.vtkhdf", *arguments)
    assert set(judge.read(tmp_path / "all.vtkhdf")[0].point_data) == {"aa", "bb", "lnrho", "uu"}
    run(CONVERT, tmp_path / "all.vtkhdf", "-o", output, "--arrays", "point:uu", *ALONE)
    steps = judge.read(output)
    assert len(steps) == 2
    for number, step in enumerate(steps):
        with h5py.File(DATA / f"shell/data/allprocs/VAR{number}.h5") as file:
            stored = [file[f"data/u{axis}"][3:-3, 3:-3, 3:-3].ravel() for axis in "xyz"]
        assert list(step.point_data) == ["uu"]
        np.testing.assert_array_equal(step.point_data["uu"], np.column_stack(stored))


@pytest.mark.parametrize("ranks", [1, 3])
def test_resampling_keeps_every_array(plate, output, judge, ranks):
    with h5py.File(plate, "r+") as file:
        file["plate/point_data/ramp"] = file["plate/geometry/nodes"][()] @ [1.0, 2.0, 3.0]
        file.copy("plate/geometry/nodes", file.create_group("dust/geometry"))
        file["dust"].attrs.update(topology_type="Polyvertex", nodes_per_element=1)
        arrays = {*file["plate/point_data"], *file["plate/cell_data"]}
    run(CONVERT, plate, "-o", output, "--resample", 21, 13, 3, "--ranks", ranks_or_one(ranks))

    (grid,) = judge.read(output)
    assert grid.dimensions == (21, 13, 3)
    assert set(grid.point_data) == {*arrays, "vtkValidPointMask", "vtkGhostType"}
    inside = grid.point_data["vtkValidPointMask"] == 1
    radius = np.hypot(grid.points[:, 0], grid.points[:, 1])
    assert inside[(radius > 1.01) & (radius < 2.9)].all() and not inside[radius < 0.99].any(), (
        "the hole is hidden"
    )
    expected = grid.points[inside] @ [1, 2, 3]
    np.testing.assert_allclose(grid.point_data["ramp"][inside], expected, atol=1e-4)


def test_one_grid_covers_a_mesh_that_moves_and_vanishes(tmp_path, output, judge):
    cube = h5c.hexahedra(1, 1, 1)
    for time, shift in enumerate([0, None, 3]):
        mesh = replace(cube, nodes=cube.nodes + [shift or 0, 0, 0], point_data={"f": np.ones(8)})
        h5c.write_snapshot(tmp_path / f"{time}.h5", {} if shift is None else {"cube": mesh}, time)
    result = run(CONVERT, tmp_path, "-o", output, "--resample", 4, 2, 2, "--ranks", ranks_or_one(2))
    assert "no cells, at the times 1" in result.stderr

    steps = judge.read(output)
    for step in steps:
        np.testing.assert_allclose(step.points[:4, 0], np.linspace(0, 4, 4), atol=1e-4)
    assert [step.time for step in steps] == [0, 2]
    masks = [step.point_data["vtkValidPointMask"][:4].tolist() for step in steps]
    assert masks == [[1, 0, 0, 0], [0, 0, 0, 1]]


def test_a_division_that_would_crash_paraview_is_refused(plate, output):
    if HAS_MPI:
        assert "power of two" in failure(
            plate, "-o", output, "--resample", 2, 2, 2, "--ranks", ranks_or_one(3)
        )


def test_all_meshes_are_converted_but_only_one_is_resampled(plate, output, judge):
    with h5py.File(plate, "r+") as file:
        file.copy("plate", "other")
        file["other/cell_data/stress"] = file["other/cell_data/material"][()]
        file["other/cell_data/label"] = file["other/cell_data/material"][()].astype("S1")
        stress, cells = file["plate/point_data/stress"][()], file["plate/geometry/connectivity"][()]
    common = [plate, "-o", output, *ALONE]
    resample = ["--resample", 4, 4, 2]
    assert "'other', 'plate' with --mesh" in failure(*common, *resample)
    assert "--arrays point:stress" in failure(
        *common, *resample, "--mesh", "other", "--arrays", "s*"
    )
    assert not output.exists()

    assert "leaving out 'label'" in run(CONVERT, *common).stderr
    (step,) = judge.read(output)
    assert [list(step[name].cell_data) for name in step.blocks] == [
        ["material", "stress"],
        ["material"],
    ]
    np.testing.assert_array_equal(step["plate"].point_data["stress"], stress)
    np.testing.assert_array_equal(step["other"].cells, cells)


def test_blocks_become_one_file_or_one_of_them_a_grid(output, judge):
    source = DATA / "cylinder/cylinder.h5"
    run(
        CONVERT,
        source,
        "-o",
        output,
        "--arrays",
        "p",
        "vel*",
        "--stride",
        1,
        2,
        1,
        "--ranks",
        ranks_or_one(2),
    )
    (step,) = judge.read(output)
    assert list(step.blocks) == ["block1", "block2", "block3"]
    with h5py.File(source) as file:
        for name, block in file.items():
            x, y, z, u, v, w, p = (block[key][:, ::2].ravel() for key in "xyzuvwp")
            np.testing.assert_array_equal(step[name].points, np.column_stack([x, y, z]))
            expected = {"p": p, "velocity": np.column_stack([u, v, w])}
            np.testing.assert_equal(dict(step[name].point_data), expected)
    run(CONVERT, source, "-o", output, "--mesh", "block3", "--voi", 0, -1, 0, -1, 1, 1, *ALONE)
    (grid,) = judge.read(output)
    assert (grid.dimensions, list(grid.point_data)) == (
        (12, 17, 1),
        [f"block3_{n}" for n in "puvw"],
    )


def write_marked(folder, times):
    """Steps of an even grid, whose values are their positions in the series."""
    folder.mkdir()
    for number, time in enumerate(times):
        arrays = {"x": np.arange(4.0), "y": np.arange(5.0), "mark": np.full((5, 4), number)}
        h5c.write_plain(folder / f"{number}.h5", arrays, time)
    return folder


def marks(steps):
    return [(step.time, step.point_data["mark"][0]) for step in steps]


def test_jobs_that_take_turns_miss_no_float32_time_and_a_restart_drops_the_rest(
    tmp_path, output, judge
):
    times = np.float32(np.arange(10) / 10)
    common = [write_marked(tmp_path / "run", times), "-o", output, *ALONE]
    for part in (
        ["--to", 0.3],
        ["--from", 0.4, "--to", 0.6, "--append"],
        ["--from", 0.7, "--append"],
    ):
        run(CONVERT, *common, *part)
    steps = judge.read(output)
    assert (steps[0].kind, marks(steps)) == ("vtkImageData", list(zip(times, range(10))))
    run(CONVERT, write_marked(tmp_path / "again", [0.2, 0.25]), *common[1:], "--restart")
    assert [mark for _, mark in marks(judge.read(output))] == [0, 1, 0, 1]


def test_steps_without_times_keep_their_numbers_in_a_structured_file(tmp_path, output, judge):
    folder = write_marked(tmp_path / "run", [None] * 6)
    run(CONVERT, folder, "-o", output, "--to", 2, "--structured", *ALONE)
    run(CONVERT, folder, "-o", output, "--from", 3, "--append", *ALONE)
    run(CONVERT, folder / "1.h5", folder / "1.h5", "-o", output, "--append", *ALONE)
    assert "--from" in failure(folder / "5.h5", "-o", output, "--restart", *ALONE)
    steps = judge.read(output)
    assert (steps[0].kind, marks(steps)) == ("vtkStructuredGrid", [*enumerate(range(6)), (6, 1)])


def test_list():
    assert run(CONVERT, DATA / "duct", "--list", *ALONE).stdout.splitlines() == [
        "Reader:      H5cPartitionReader",
        "Steps:       4, from time 0 to 0.75",
        "Grid:        30 x 9 x 7 points",
        "Points from: coords",
        "",
        "Array                  Place        Shape          Type",
        "coords                 coordinates  (7, 9, 30, 3)  float32",
        "pressure               points       (7, 9, 30)     float32",
        "strain_rate            cells        (6, 8, 29, 6)  float32",
        "velocity               points       (7, 9, 30, 3)  float32",
        "strain_rate_von_mises  cells                       derived",
        "strain_rate_principal  cells                       derived",
        "time                   field        ()             float64",
    ]
    lines = run(CONVERT, DATA / "plate", "--list", *ALONE).stdout.splitlines()
    assert ["material", "cells", "plate", "(1120)", "int8"] in map(str.split, lines)
    assert "check Coordinates" in failure(DATA / "duct", "--list", "--set", "Coordinates=a", *ALONE)


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["--arrays", "presure"], "no array 'presure'; the input has"),
        (["--from", 7], "leave no step of times 0 to 0.75"),
        (["--set", "Coordinates=typo"], "typo: is not a partition group or dataset"),
        (["--set", "Layout=3"], "choose from 'Auto', 'Points'"),
    ],
)
def test_a_bad_choice_shows_the_good_ones(output, arguments, advice):
    assert advice in failure(DATA / "duct", "-o", output, *ALONE, *arguments)


def test_a_file_that_is_not_hdf5(tmp_path, output):
    (tmp_path / "notes.h5").write_text("notes")
    assert "notes.h5" in failure(tmp_path, "-o", output, *ALONE)


def test_a_missing_output_folder(tmp_path):
    assert "absent" in failure(DATA / "duct", "-o", tmp_path / "absent/out.vtkhdf", *ALONE)


def test_a_group_that_does_not_fit_is_not_dropped(tmp_path, output):
    path = shutil.copy(DUCT[0], tmp_path)
    with h5py.File(path, "r+") as file:
        file["probes/data"], file["probes/__partition__"] = np.arange(17.0), [0, 17]
    assert "probes" in failure(path, "-o", output, *ALONE)
    assert "probes" in failure(path, "-o", output, "--arrays", "*", *ALONE)


def test_a_pattern_takes_the_arrays_on_faces(tmp_path, output, judge):
    arrays = {"x": np.arange(5.0), "y": np.arange(4.0), "p": np.ones((3, 4))}
    path = h5c.write_plain(tmp_path / "a.h5", arrays | {"u": np.tile(np.arange(5.0), (3, 1))})
    run(CONVERT, path, "-o", output, "--arrays", "*", *ALONE)
    (step,) = judge.read(output)
    assert step.cell_data["u_at_cells"].tolist() == [0.5, 1.5, 2.5, 3.5] * 3


def test_a_step_that_the_writer_refuses_leaves_no_new_file(tmp_path, output):
    for time in (0, 1):
        h5c.write_plain(tmp_path / f"{time}.h5", {"xyz": h5c.lattice(7, 5 + time, 4)}, time)
    assert "grid cannot change" in failure(tmp_path, "-o", output, *ALONE)
    assert not output.exists()


def test_a_damaged_step_leaves_the_old_file(tmp_path, output):
    folder = shutil.copytree(DATA / "duct", tmp_path / "duct")
    with h5py.File(folder / DUCT[2].name, "r+") as file:
        file["pressure/__partition__"][-1] += 1
    output.write_text("old")
    assert DUCT[2].name in failure(folder, "-o", output, "--ranks", ranks_or_one(2))
    assert output.read_text() == "old"
    assert sorted(tmp_path.iterdir()) == [folder, output]
    assert DUCT[2].name in failure(folder, "-o", tmp_path / "new.vtkhdf", *ALONE)
    assert sorted(tmp_path.iterdir()) == [folder, output]


def test_an_unreadable_step_is_left_out_only_on_request(tmp_path, output, judge):
    (tmp_path / "a.h5").write_bytes(DUCT[0].read_bytes()[:3000])
    arguments = [tmp_path, *DUCT[1:], "-o", output, *ALONE]
    assert "a.h5" in failure(*arguments) and not output.exists()
    result = run(CONVERT, *arguments, "--skip-unreadable")
    (line,) = result.stderr.splitlines()
    assert line.startswith("simhdf-convert: warning: ") and "a.h5" in line
    assert_are_duct_steps(judge.read(output), DUCT[1:])


@pytest.mark.parametrize(
    "arguments", [[], ["-o", "out.h5"], ["--list", "--every", 0], ["--list", "--set", "Layout"]]
)
def test_a_bad_command_line(arguments):
    assert "usage:" in run(CONVERT, DUCT[0], *arguments, status=2).stderr


def test_a_filter_that_reports_an_error_leaves_the_old_file(plate, output, tmp_path):
    # The converter as it is, but with a filter that fails in place of Resample To Image.
    (tmp_path / "sitecustomize.py").write_text(FAULTY_RESAMPLING)
    output.write_text("old")
    arguments = [plate, "-o", output, "--resample", 4, 4, 2, *ALONE]
    assert "no good" in run(CONVERT, *arguments, status=1, PYTHONPATH=tmp_path).stderr
    assert output.read_text() == "old"


FAULTY_RESAMPLING = """
import sys

def spoil(frame, event, result):
    if event == "return" and frame.f_code.co_name == "resample":
        from vtkmodules.vtkCommonCore import vtkOutputWindow
        complain = lambda *_: vtkOutputWindow.GetInstance().DisplayErrorText("no good")
        result[0].GetClientSideObject().AddObserver("StartEvent", complain)
        sys.setprofile(None)

sys.setprofile(spoil)
"""


@pytest.mark.parametrize(("stop", "ranks"), [(signal.SIGINT, 1), (signal.SIGTERM, 2)])
def test_a_signal_gives_one_line_and_leaves_no_file(tmp_path, stop, ranks):
    folder = write_marked(tmp_path / "run", [None])
    for number in range(1, 700):
        os.link(folder / "0.h5", folder / f"{number}.h5")
    old = [tmp_path / "out.vtkhdf"] if ranks == 1 else []
    for path in old:
        path.write_text("old")
    command = [CONVERT, folder, "-o", tmp_path / "out.vtkhdf", "--ranks", str(ranks_or_one(ranks))]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        pipesize=4096,  # The job then waits for the test, long before its last step.
        start_new_session=True,
        preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL),
    ) as job:
        while not job.stdout.readline().startswith("Step 3 "):
            assert job.poll() is None
        assert len(list(tmp_path.iterdir())) == 2 + len(old), "the unfinished file"
        os.killpg(job.pid, stop)
        errors = job.communicate()[1]
    assert (job.returncode, errors) == (128 + stop, f"simhdf-convert: stopped by {stop.name}\n")
    assert sorted(tmp_path.iterdir()) == [*old, folder]
    assert all(path.read_text() == "old" for path in old)


def test_ranks_that_paraview_does_not_join_do_not_each_write_the_file(output):
    result = run(
        CONVERT, DATA / "duct", "-o", output, status=1, PMI_SIZE=2, OMPI_MCA_ess="singleton"
    )
    assert "was started on 2 ranks, but ParaView sees 1" in result.stderr
    assert not output.exists()
