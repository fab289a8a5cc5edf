"""simhdf.open, and the package in a Python that it was not built for."""

import json
import shutil
import sys
from pathlib import Path

import h5py
import pytest

import simhdf
from Fixtures import h5c
from Support.checks import assert_values
from Support.commands import DATA, run
from Support.datasets import copy_dataset


@pytest.mark.parametrize(
    ("name", "kind", "steps"),
    [
        ("plate", "vtkUnstructuredGrid", 4),
        ("duct/duct_000[01].h5", "vtkStructuredGrid", 2),
        ("shell", "vtkStructuredGrid", 2),
        ("cylinder/cylinder.h5", "vtkPartitionedDataSetCollection", 1),
    ],
)
def test_the_reader_is_chosen_by_content(name, kind, steps):
    assert [step.GetClassName() for step in simhdf.open(DATA / name)] == [kind] * steps


def test_steps_stay_as_they_were_read_and_have_the_arrays_asked_for():
    duct = simhdf.open(sorted(DATA.glob("duct/*.h5")), Stride=(2, 1, 1), Layout="Grid3D")
    last, first = duct.read(duct.times[-1], arrays=["pressure"]), duct[0]
    for step, number, names in ((last, 3, ["pressure"]), (first, 0, ["pressure", "velocity"])):
        assert list(copy_dataset(step).point_data) == names
        with h5py.File(DATA / f"duct/duct_000{number}.h5") as file:
            assert_values(
                copy_dataset(step).point_data["pressure"], file["pressure/data"][..., ::2]
            )
    assert "strain_rate_principal" in duct.arrays


def test_the_lists_of_the_proxies_are_keywords_too():
    plate = simhdf.open(DATA / "plate", PointArrays="stress_von_mises", CellArrays=[])
    step = copy_dataset(plate.read())
    assert (list(step.point_data), list(step.cell_data)) == (["stress_von_mises"], [])
    with pytest.raises(TypeError, match="no property Planes"):
        simhdf.open(DATA / "plate", Planes=["xy"])


def test_failures_are_exceptions_and_reload_finds_new_steps(tmp_path):
    with pytest.raises(simhdf.ReadError, match="no files"):
        simhdf.open(tmp_path)
    path = h5c.write_plain(tmp_path / "0.h5", {"p": h5c.lattice(4, 5, 2)}, 0)
    with pytest.raises(ValueError, match="simplest"):
        simhdf.open(tmp_path, GridType="Image")
    series = simhdf.open(tmp_path, GridType="Simplest")
    h5c.write_plain(tmp_path / "1.h5", {"p": h5c.lattice(4, 5, 2)}, 0.5)
    series.reload()
    assert (series.times, series[1].GetClassName()) == ([0, 0.5], "vtkImageData")
    with pytest.raises(simhdf.ReadError, match="no array 'q'"):
        series.read(arrays=["q"])
    path.unlink()
    with pytest.raises(simhdf.ReadError, match="0.h5"):
        series.read(0)


def test_another_python_is_told_which_one_to_use(tmp_path):
    package = shutil.copytree(Path(simhdf.__file__).parent, tmp_path / "simhdf")
    built = json.loads((package / "build.json").read_text()) | {"python": "3.1"}
    (package / "build.json").write_text(json.dumps(built))
    python = Path(sys.base_prefix, "bin/python3")
    errors = run(python, "-c", "import simhdf", status=1, PYTHONPATH=tmp_path).stderr
    assert f"built for Python 3.1 with VTK {built['vtk']}, in {built['executable']}" in errors
