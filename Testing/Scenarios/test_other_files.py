"""Values that lie in other files than the step's, and files that a solver holds open."""

import os
import subprocess
import sys

import h5py
import numpy as np
import pytest
from paraview import simple

from Fixtures import h5c
from Support.checks import assert_fails, assert_values
from Support.commands import run
from Support.pipeline import output, pieces

PYTHON = os.path.join(sys.base_prefix, "bin/python3")


def write_cloud(path, add_fields, **options):
    """Eight points, whose fields `add_fields` makes in the group that it is given."""
    model = h5c.write_snapshot(path.with_suffix(".model"), {"dust": h5c.Mesh(np.zeros((8, 3)))})
    with h5py.File(model) as old, h5py.File(path, "w", **options) as new:
        new.attrs.update(old.attrs)
        old.copy("dust", new)
        add_fields(new.create_group("dust/point_data"))
    return path


def values_of(reader, name):
    return np.concatenate([part.point_data[name] for part in pieces(reader)]).tolist()


@pytest.mark.ranks(1, 3)
@pytest.mark.parametrize(
    ("lose", "cause"),
    [
        (lambda path: path.unlink(), "is missing"),
        (lambda path: h5c.write_plain(path, {"other": [0]}), "/a: is missing"),
        (lambda path: path.write_text("cut short"), "cannot be opened"),
    ],
)
def test_a_virtual_dataset_needs_all_its_sources(tmp_path, messages, lose, cause):
    layout = h5py.VirtualLayout((8,), "f8")
    for half in (0, 1):
        h5c.write_plain(tmp_path / f"rank{half}.h5", {"a": np.full(4, half + 1.0)})
        layout[4 * half : 4 * half + 4] = h5py.VirtualSource(f"rank{half}.h5", "a", (4,))
    path = write_cloud(tmp_path / "all.h5", lambda group: group.create_virtual_dataset("a", layout))
    reader = simple.H5cMeshReader(FileName=str(path))
    assert values_of(reader, "a") == [1] * 4 + [2] * 4
    lose(tmp_path / "rank1.h5")
    simple.ReloadFiles(reader)
    assert_fails(reader, messages, path, "/dust/point_data/a", "rank1.h5", cause)


@pytest.mark.ranks(1, 3)
def test_a_rewritten_target_of_a_link_gives_no_mixture(tmp_path):
    def write_fields(value):
        h5c.write_plain(tmp_path / "fields.h5", {name: np.full(8, value) for name in "ab"})

    write_fields(1)
    links = {name: h5py.ExternalLink("fields.h5", name) for name in "ab"}
    path = write_cloud(tmp_path / "step.h5", lambda group: group.update(links))
    reader = simple.H5cMeshReader(FileName=str(path), PointArrays=["a"])
    assert values_of(reader, "a") == [1] * 8
    write_fields(2)
    reader.PointArrays = ["a", "b"]
    assert values_of(reader, "a") == values_of(reader, "b") == [2] * 8


@pytest.mark.parametrize("user_block", [0, 512])
def test_raw_storage_is_found_beside_the_file_and_must_be_whole(tmp_path, messages, user_block):
    def add_fields(group):
        group.create_dataset("a", (8,), "f8", external=[("a.raw", 0, 64)])

    np.arange(8.0).tofile(tmp_path / "a.raw")
    path = write_cloud(tmp_path / "step.h5", add_fields, userblock_size=user_block)
    reader = simple.H5cMeshReader(FileName=str(path))
    assert_values(output(reader).point_data["a"], np.arange(8.0))
    os.truncate(tmp_path / "a.raw", 56)
    simple.ReloadFiles(reader)
    assert_fails(reader, messages, "/dust/point_data/a", "a.raw", "too short")


SOLVER = """
import sys, h5py
with h5py.File(sys.argv[1], "r+", libver=sys.argv[2]) as file:
    values = file["dust/point_data/a"]
    if sys.argv[3] == "True":
        file.swmr_mode = True
    values[0] = 5
    file.flush()
    print(flush=True)
    input()
"""

READER = """
import sys
from simhdf.vtkSimHDFReaders import vtkH5cMeshReader
reader = vtkH5cMeshReader()
reader.SetFileName(sys.argv[1])
reader.Update()
print(reader.GetOutput().GetPointData().GetArray("a").GetValue(0))
"""


@pytest.mark.parametrize(
    ("version", "swmr"), [("earliest", False), ("latest", False), ("latest", True)]
)
def test_a_solver_can_open_a_loaded_file_and_keep_it_open(tmp_path, version, swmr):
    path = tmp_path / "step.h5"
    write_cloud(path, lambda group: group.update(a=np.zeros(8)), libver=version)
    reader = simple.H5cMeshReader(FileName=str(path))
    assert values_of(reader, "a")[0] == 0
    command = [PYTHON, "-c", SOLVER, path, version, str(swmr)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as solver:
        solver.stdout.readline()
        simple.ReloadFiles(reader)
        assert values_of(reader, "a")[0] == 5
        if version == "earliest":
            strict = run("pvpython", "--no-mpi", "-c", READER, path, HDF5_USE_FILE_LOCKING="TRUE")
            assert strict.stdout.strip() == "5.0"
        solver.communicate(b"\n")
    simple.ReloadFiles(reader)
    assert (values_of(reader, "a")[0], solver.returncode) == (5, 0)
