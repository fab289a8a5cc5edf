"""The VTKHDF readers, mostly on other writers' files, with stock VTK 9.7 as the judge."""

import shutil
import subprocess

import h5py
import numpy as np
import pytest
from paraview import simple
from simhdf.vtkSimHDFReaders import vtkVTKHDFGenericReader, vtkVTKHDFStructuredGridReader

from Fixtures import vtkhdf
from Fixtures.h5c import lattice
from Support.checks import assert_fails, assert_values, assert_whole_grid
from Support.commands import ROOT
from Support.leaves import assert_our_reader_gives, leaf_of, leaves_of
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
    assert not vtkVTKHDFGenericReader().CanReadFile(str(path))
    with h5py.File(path, "r+") as file:
        file["VTKHDF"].attrs["Type"] = np.bytes_("HyperTreeGrid")
    for reader in (vtkVTKHDFStructuredGridReader(), vtkVTKHDFGenericReader()):
        assert not reader.CanReadFile(str(path))
    assert_fails(read(path), messages, path, "HyperTreeGrid", "ParaView's own reader")


def test_a_step_that_fvtkhdf_has_only_begun_is_left_out(tmp_path, judge, messages):
    path = vtkhdf.write_series(tmp_path / "a.vtkhdf")
    finished = judge.read(path)
    with h5py.File(path, "r+") as file:
        del file["VTKHDF/Steps/Values"]
        file["VTKHDF/Steps/Values"], file["VTKHDF/Steps"].attrs["NSteps"] = [*vtkhdf.TIMES, 7], 4
    assert_as_judged(read(path), finished)
    messages.warning("last step is left out")


def test_fvtkhdfs_names_are_restored_where_they_are_unambiguous(tmp_path):
    path = vtkhdf.write_series(tmp_path / "a.vtkhdf")
    with h5py.File(path, "r+") as file:
        for name, given in {"PointData/p": "v", "PointData/v": "v", "CellData/id": "i.d"}.items():
            file["VTKHDF"][name].attrs["Name"] = given
    found = output(read(path))
    assert (set(found.point_data), set(found.cell_data)) == ({"p", "v"}, {"i.d"})


def test_a_step_reads_only_its_own_texts(tmp_path):
    path = vtkhdf.write_series(tmp_path / "a.vtkhdf")
    with h5py.File(path, "r+") as file:
        texts = file.create_dataset(
            "VTKHDF/FieldData/label", (2**40,), h5py.string_dtype(), chunks=(4,)
        )
        texts[2**39] = "far"
        file["VTKHDF/Steps/FieldDataOffsets/label"] = [0, 2**39, 1]
    assert output(read(path), 0.5).field_data["label"].tolist() == ["far"]


def test_an_array_that_stock_vtk_wrote_empty_is_named(stock_files, messages):
    path = stock_files / "flat.vtkhdf"
    assert_fails(read(path), messages, path, "CellData/c: is empty")


@pytest.fixture(scope="module")
def stock_files(judge, tmp_path_factory):
    folder = tmp_path_factory.mktemp("stock")
    subprocess.run(
        [judge.python, ROOT / "Testing/Fixtures/stock_vtkhdf.py", folder], env={}, check=True
    )
    return folder


@pytest.mark.ranks(1, 3)
@pytest.mark.parametrize(
    "name", ["mesh", "parts", "polyhedra", "image", "axes", "blocks", "collection"]
)
def test_stock_vtks_files_of_each_type(stock_files, judge, name):
    path = stock_files / f"{name}.vtkhdf"
    steps = {}
    for step in judge.read(path):
        leaves = step.blocks if name == "collection" else leaves_of(step)
        steps[step.time or 0] = {block: leaf_of(parts) for block, parts in leaves.items()}
        for leaf in steps[step.time or 0].values():
            leaf.field_data.pop("Time", None)
    assert len(steps) == (1 if name in ("polyhedra", "blocks", "collection") else 3)
    assert_our_reader_gives(path, steps)


@pytest.mark.ranks(3)
def test_parts_are_dealt_evenly(stock_files):
    parts = pieces(simple.VTKHDFGenericReader(FileName=str(stock_files / "parts.vtkhdf")))
    assert [part.cell_count for part in parts] == [2 * 8, 2 * 8, 8]


def test_an_unchanged_mesh_is_read_once(tmp_path):
    reader = simple.VTKHDFGenericReader(
        FileName=str(vtkhdf.write_with_library(tmp_path / "a.vtkhdf", "UnstructuredGrid"))
    )
    algorithm, meshes = reader.GetClientSideObject(), []
    for time in (0, 1):
        algorithm.UpdateTimeStep(time)
        meshes.append((algorithm.GetOutput().GetPoints(), algorithm.GetOutput().GetCells()))
    assert [a is b for a, b in zip(*meshes)] == [True, True]


@pytest.mark.ranks(1, 3)
@pytest.mark.parametrize(
    ("dataset", "value", "phrase"),
    [
        ("Connectivity", 10**6, "out of range"),
        ("Connectivity", -1, "out of range"),
        ("Offsets", 1, "offsets from 1"),
        ("Types", 12, "that type needs 8"),
        ("Types", 200, "does not know"),
        ("NumberOfCells", 10**9, "rows, but step"),
        ("FaceConnectivity", 99, "face with the point number 99"),
    ],
)
def test_damaged_ids_are_refused(stock_files, tmp_path, messages, dataset, value, phrase):
    path = shutil.copy(stock_files / "polyhedra.vtkhdf", tmp_path)
    with h5py.File(path, "r+") as file:
        file["VTKHDF"][dataset][0] = value
    assert_fails(simple.VTKHDFGenericReader(FileName=str(path)), messages, path, phrase)


@pytest.mark.ranks(1, 3)
@pytest.mark.parametrize("kind", ["StructuredGrid", "ImageData", "RectilinearGrid"])
def test_part_of_a_grid_in_each_type(tmp_path, kind):
    path = str(vtkhdf.write_with_library(tmp_path / "a.vtkhdf", kind))
    leaf = vtkhdf.story_of(kind)[1]
    window = np.s_[1:4:2, ::3, 2:7]
    points, values = (a.reshape(5, 7, 8, -1)[window] for a in (leaf.points, leaf.point_data["p"]))
    for grid_type, expected in [("As Stored", f"vtk{kind}"), ("Structured", "vtkStructuredGrid")]:
        reader = simple.VTKHDFGenericReader(FileName=path, GridType=grid_type, CellArrays=[])
        reader.VOI, reader.Stride = [2, 6, 0, -1, 1, 3], [1, 3, 2]
        parts = pieces(reader, 0)
        corner = np.min([part.extent[::2] for part in parts if part.point_count], axis=0)
        assert_whole_grid(
            parts, points, {"p": values}, corner=corner, kind=expected, tolerance=1e-14
        )


def test_the_simplest_type_of_a_straight_structured_grid(tmp_path):
    path = str(tmp_path / "a.vtkhdf")
    simple.SaveData(path, proxy=simple.Wavelet(WholeExtent=[-2, 3, 0, 4, 1, 3]), AsStructuredGrid=1)
    stored = output(simple.VTKHDFStructuredGridReader(FileName=path))
    simplest = output(simple.VTKHDFStructuredGridReader(FileName=path, GridType="Simplest"))
    assert (stored.kind, simplest.kind) == ("vtkStructuredGrid", "vtkImageData")
    assert_values(simplest.points, stored.points)
    assert_values(simplest.point_data["RTData"], stored.point_data["RTData"])


@pytest.mark.parametrize("lost", ["Type", "link"])
def test_a_block_that_has_lost_its_type_or_its_link_is_not_dropped(tmp_path, messages, lost):
    path = vtkhdf.write_with_library(tmp_path / "blocks.vtkhdf", "MultiBlock")
    with h5py.File(path, "r+") as file:
        if lost == "Type":
            del file["VTKHDF/e"].attrs["Type"]
        else:
            del file["VTKHDF/Assembly/e"]
    assert_fails(simple.VTKHDFGenericReader(FileName=str(path)), messages, "/VTKHDF/e: is a block")


def test_text_on_points_does_not_keep_a_mesh_from_opening(stock_files, tmp_path):
    path = shutil.copy(stock_files / "polyhedra.vtkhdf", tmp_path)
    expected = output(simple.VTKHDFGenericReader(FileName=str(path)))
    with h5py.File(path, "r+") as file:
        file["VTKHDF/PointData/label"] = ["a"] * expected.point_count
    found = output(simple.VTKHDFGenericReader(FileName=str(path)))
    assert_values(found.points, expected.points)
    assert list(found.point_data) == list(expected.point_data)
