"""simhdf-convert as a job script uses it. Starting it is slow, so a test checks much."""

import shutil
from dataclasses import replace

import h5py
import numpy as np
import pytest

from convert.inputs import find_files
from Fixtures import h5c
from Support.commands import DATA, ROOT, run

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
    result = run(CONVERT, DATA / "duct", "-o", output, "--ranks", 2)
    assert_are_duct_steps(judge.read(output), DUCT)
    assert result.stdout.splitlines() == [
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

    run("mpirun", "-n", 3, CONVERT, *common, "--from", 0.2, "--to", 0.3, "--append")
    assert_are_duct_steps(judge.read(output), DUCT[:3], ["pressure"])


def test_a_pencil_run_and_back_from_vtkhdf(output, tmp_path, judge):
    arguments = ["--set", "CoordinateSystem=Cartesian", "--set", "CloseSeam=0", *ALONE]
    run(CONVERT, DATA / "shell", "-o", tmp_path / "all.vtkhdf", *arguments)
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
    run(CONVERT, plate, "-o", output, "--resample", 21, 13, 3, "--ranks", ranks)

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
    result = run(CONVERT, tmp_path, "-o", output, "--resample", 4, 2, 2, "--ranks", 2)
    assert "no cells, at the times 1" in result.stderr

    steps = judge.read(output)
    for step in steps:
        np.testing.assert_allclose(step.points[:4, 0], np.linspace(0, 4, 4), atol=1e-4)
    assert [step.time for step in steps] == [0, 2]
    masks = [step.point_data["vtkValidPointMask"][:4].tolist() for step in steps]
    assert masks == [[1, 0, 0, 0], [0, 0, 0, 1]]


def test_a_division_that_would_crash_paraview_is_refused(plate, output):
    assert "power of two" in failure(plate, "-o", output, "--resample", 2, 2, 2, "--ranks", 3)


def test_a_mesh_needs_a_choice_and_resampling(plate, output):
    with h5py.File(plate, "r+") as file:
        file.copy("plate", "other")
        file["other/cell_data/stress"] = file["other/cell_data/material"][()]
    common = [plate, "-o", output, *ALONE]
    resample = ["--resample", 4, 4, 2]
    assert "'other', 'plate' with --mesh" in failure(*common, *resample)
    assert "--resample NX NY NZ" in failure(*common, "--mesh", "plate")
    assert "--arrays point:stress" in failure(*common, *resample, "--mesh", "other")
    assert not output.exists()
    run(CONVERT, *common, *resample, "--mesh", "plate")


def test_list():
    assert run(CONVERT, DATA / "plate", "--list", *ALONE).stdout.splitlines() == [
        "Reader:       H5cMeshReader",
        "Steps:        4, from time 0 to 0.75",
        "Mesh:         plate",
        "Point arrays: displacement, stress, von_mises",
        "Cell arrays:  material",
    ]


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["--arrays", "presure"], "no array 'presure'; the input has"),
        (["--from", 7], "leave no step of times 0 to 0.75"),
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


def test_a_damaged_step_leaves_the_old_file(tmp_path, output):
    folder = shutil.copytree(DATA / "duct", tmp_path / "duct")
    with h5py.File(folder / DUCT[2].name, "r+") as file:
        file["pressure/__partition__"][-1] += 1
    output.write_text("old")
    assert DUCT[2].name in failure(folder, "-o", output, "--ranks", 2)
    assert output.read_text() == "old"
    assert sorted(tmp_path.iterdir()) == [folder, output]


def test_an_unreadable_step_is_left_out_with_a_warning(tmp_path, output, judge):
    (tmp_path / "a.h5").write_bytes(DUCT[0].read_bytes()[:3000])
    result = run(CONVERT, tmp_path, *DUCT[1:], "-o", output, *ALONE)
    (line,) = result.stderr.splitlines()
    assert line.startswith("simhdf-convert: warning: ") and "a.h5" in line
    assert_are_duct_steps(judge.read(output), DUCT[1:])


@pytest.mark.parametrize(
    "arguments", [[], ["-o", "out.h5"], ["--list", "--every", 0], ["--list", "--set", "Layout"]]
)
def test_a_bad_command_line(arguments):
    assert "usage:" in run(CONVERT, DUCT[0], *arguments, status=2).stderr


def test_files_come_in_the_order_of_their_numbers(tmp_path):
    names = ["[a]_2.h5", "[a]_9.h5", "[a]_10.h5"]
    for name in names:
        (tmp_path / name).touch()
    expected = [str(tmp_path / name) for name in names]
    assert find_files([str(tmp_path)]) == find_files([f"{tmp_path}/*"]) == expected
    assert find_files([expected[2], *expected]) == [expected[2], *expected[:2]]
