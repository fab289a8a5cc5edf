"""A state file that an earlier release saved loads, and gives what it gave then."""

import shutil

import h5py
import numpy as np

from Support.commands import DATA, run_paraview

SCRIPT = """
import numpy
from paraview.simple import *
from vtkmodules.util.numpy_support import vtk_to_numpy

LoadState("everything.pvsm")
for name in ("duct", "saved", "recorder", "plate", "shell"):
    array = {"plate": "von_mises", "shell": "uu"}.get(name, "pressure")
    source = FindSource(name)
    source.UpdatePipeline(0)
    values = source.GetClientSideObject().GetOutputDataObject(0).GetPointData().GetArray(array)
    numpy.save(name, vtk_to_numpy(values))
SaveExtracts(ExtractsOutputDirectory=".")
"""


def test_the_state_of_format_1(corpus, tmp_path, judge):
    released = corpus / "released/format-1"
    (tmp_path / "Data").symlink_to(DATA)
    for name in ("everything.pvsm", "duct-auto.vtkhdf"):
        shutil.copyfile(released / name, tmp_path / name)
    (tmp_path / "load.py").write_text(SCRIPT)
    run_paraview("pvpython", "--dr", "load.py", cwd=tmp_path)

    def stored(path, name):
        with h5py.File(DATA / path) as file:
            return file[name][:]

    pressure = stored("duct/duct_0000.h5", "pressure/data").ravel()
    for name in ("duct", "saved", "recorder"):
        assert np.array_equal(np.load(tmp_path / f"{name}.npy"), pressure)
    von_mises = stored("plate/plate_0000.h5", "plate/point_data/von_mises")
    assert np.array_equal(np.load(tmp_path / "plate.npy"), von_mises)
    local = [stored("shell/data/allprocs/VAR0.h5", f"data/u{a}")[3:-3, 3:-3, 3:-3] for a in "xyz"]
    speed = np.linalg.norm(local, axis=0).ravel()
    found = np.linalg.norm(np.load(tmp_path / "shell.npy"), axis=1)
    np.testing.assert_allclose(found[: speed.size], speed, rtol=1e-5)
    for name in ("recorded", "extracted"):
        assert np.array_equal(
            judge.read(tmp_path / f"{name}.vtkhdf")[0].point_data["pressure"], pressure
        )
