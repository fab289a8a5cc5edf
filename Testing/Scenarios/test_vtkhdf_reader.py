"""VTKHDFStructuredGridReader on other writers' files, with stock VTK 9.7 as the judge."""

import h5py
import numpy as np
import pytest
from paraview import simple
from simhdf.vtkSimHDFReaders import vtkVTKHDFStructuredGridReader

from Fixtures import vtkhdf
from Fixtures.h5c import lattice
from Support.checks import assert_fails, assert_values, assert_whole_grid
from Support.pipeline import output, pieces, times

FILES = """fixed-2d fixed-3d moving-2d moving-3d static-1d static-2d static-3d stock-static
    stock-temporal""".split()  # noqa: SIM905


def read(path, **properties):
    return simple.VTKHDFStructuredGridReader(FileName=str(path), **properties)


def assert_as_judged(reader, steps):
    assert times(reader) == [step.time or 0 for step in steps]
    for step in steps:
        parts = pieces(reader, step.time, ghost_levels=1)
        points = step.points.reshape(*step.dimensions[::-1], 3)
        assert_whole_grid(parts, points, step.point_data, step.cell_data)
        step.field_data.pop("Time", None)  # The stock reader's own.
        for part in parts:
            assert set(part.field_data) - {"Time"} == set(step.field_data)
            for name, values in step.field_data.items():
                assert_values(part.field_data[name], values)
            assert part.point_data.roles == step.point_data.roles


@pytest.mark.ranks(1, 3)
@pytest.mark.parametrize("name", FILES)
def test_outside_files_read_as_in_stock_vtk(corpus, judge, name):
    path = corpus / "vtkhdf" / f"{name}.vtkhdf"
    assert_as_judged(read(path), judge.read(path))


@pytest.mark.ranks(1, 3, 5)
@pytest.mark.parametrize(
    "storage",
    [{}, {"chunks": True}, {"compression": "gzip", "shuffle": True}, {"fletcher32": True}],
)
def test_any_storage_reads_as_in_stock_vtk(tmp_path, judge, storage):
    path = vtkhdf.write_series(tmp_path / "a.vtkhdf", (40, 30, 20), **storage)
    assert_as_judged(read(path), judge.read(path))


@pytest.mark.quick
def test_steps_share_what_the_file_stores_once(tmp_path):
    algorithm = read(vtkhdf.write_series(tmp_path / "a.vtkhdf")).GetClientSideObject()

    def objects_at(time):
        algorithm.UpdateTimeStep(time)
        grid = algorithm.GetOutput()
        return (
            grid.GetPoints(),
            grid.GetCellData().GetArray("id"),
            grid.GetPointData().GetArray("p"),
        )

    first, second, third = map(objects_at, vtkhdf.TIMES)
    assert [a is b for a, b in zip(first, second)] == [True, True, False]
    assert [a is b for a, b in zip(second, third)] == [False, True, False]


@pytest.mark.ranks(1, 3)
def test_blanking_is_read_whatever_is_selected(tmp_path):
    path = vtkhdf.write_series(tmp_path / "a.vtkhdf")
    hidden = np.zeros((1, 3, 2, 4), np.uint8)
    hidden[0, 2, 1, 3] = 32
    with h5py.File(path, "r+") as file:
        file["VTKHDF/CellData/vtkGhostType"] = hidden
    parts = pieces(read(path, PointArrays=[], CellArrays=[]), ghost_levels=1)
    assert_whole_grid(parts, lattice(5, 3, 4), {})
    flags = np.concatenate([part.cell_data["vtkGhostType"][part.owned_cells] for part in parts])
    assert_values(flags, hidden)


def test_files_of_a_restarted_run_make_one_series(tmp_path, messages):
    paths = [vtkhdf.write_series(tmp_path / name) for name in ("a.vtkhdf", "b.vtkhdf")]
    with h5py.File(paths[1], "r+") as file:
        file["VTKHDF/Steps/Values"][:] = [1, 2, 3]
        file["VTKHDF/PointData/p"][0] = -1
    reader = simple.VTKHDFStructuredGridReader(FileName=list(map(str, paths)))
    assert times(reader) == [0, 0.5, 1, 2, 3]
    assert (output(reader, 1).point_data["p"] == -1).all()
    messages.warning("repeats the time 1")


def test_other_vtkhdf_types_are_declined(tmp_path, messages):
    path = vtkhdf.write_series(tmp_path / "a.vtkhdf")
    assert vtkVTKHDFStructuredGridReader().CanReadFile(str(path))
    with h5py.File(path, "r+") as file:
        file["VTKHDF"].attrs["Type"] = np.bytes_("ImageData")
    assert not vtkVTKHDFStructuredGridReader().CanReadFile(str(path))
    assert_fails(read(path), messages, path, "ImageData")
