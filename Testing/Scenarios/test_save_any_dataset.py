"""Meshes, particles, surfaces, images and blocks, through the pipeline's writers."""

import dataclasses
import itertools

import h5py
import numpy as np
import pytest
from paraview import simple

from Fixtures import h5c
from Support import ranks
from Support.checks import assert_whole_grid
from Support.commands import DATA
from Support.datasets import copy_dataset
from Support.leaves import assert_our_reader_gives, assert_stock_vtk_gives, leaf_of, leaves_of
from Support.pipeline import output, pieces, save, times

pytestmark = pytest.mark.ranks(1, 3)

GHOST_LAYERS = int(ranks.COUNT > 1)
MESH_CASES = """components conn-widths empty-steps extras field-types float128-labelled linear-cells
    meshes-come-and-go missing-groups names point-cloud quadratic-cells ranks-joined real128
    same-name scalar-shapes series times-unordered example-h5c-parallel-viz example-h5c-serial-viz
    example-h5fortran-parallel-viz example-h5xdmf-sample vertex-cells vlen-strings
    fields-change""".split()  # noqa: SIM905


@pytest.fixture
def path(tmp_path):
    yield tmp_path / "out.vtkhdf"
    assert not list(tmp_path.glob(".*"))


def steps_of(source):
    """What the writer is given: each leaf's pieces, as the ranks make them."""
    steps = {}
    for time in times(source):
        of_ranks = [one.blocks or {"": [one]} for one in pieces(source, time, GHOST_LAYERS)]
        steps[time] = {n: leaf_of([p for one in of_ranks for p in one[n]]) for n in of_ranks[0]}
    return steps


def stored_name(group, name, values):
    """An array that changes its type or its components gets a dataset for each form."""
    names = (name if form == 1 else f"{name}_{form}" for form in itertools.count(1))
    form = (values.dtype, values.shape[1])
    return next(n for n in names if (group[n].dtype, (*group[n].shape, 1)[1]) == form)


def for_stock_vtk(path, steps):
    """It knows an array only by the name of its dataset."""

    def renamed(block, leaf):
        sides = {"point_data": block.get("PointData"), "cell_data": block.get("CellData")}
        arrays = {
            side: {stored_name(group, n, v): v for n, v in getattr(leaf, side).items()}
            for side, group in sides.items()
        }
        return dataclasses.replace(leaf, **arrays)

    with h5py.File(path) as file:
        return {
            time: {name: renamed(file["VTKHDF"][name or "."], leaf) for name, leaf in step.items()}
            for time, step in steps.items()
        }


@pytest.mark.ranks(1, 2, 3, 5)
@pytest.mark.parametrize("case", [*MESH_CASES, "pencil"])
def test_every_value_of_the_corpus_comes_back(corpus, path, judge, messages, case):
    if case == "pencil":
        reader = simple.PencilCodeReader(
            FileName=str(corpus / "pencil/particles/data/allprocs/PVAR*.h5")
        )
    else:
        reader = simple.H5cMeshReader(FileName=str(corpus / "h5c" / case))
    steps = steps_of(reader)
    for level in (0, 1):
        assert save(path, reader, CompressionLevel=level) == ""
        assert_stock_vtk_gives(judge, path, for_stock_vtk(path, steps))
        assert_our_reader_gives(path, steps)
    assert all(m.level == "WARN" for m in messages.take())


def test_tensors_and_ghosts_keep_their_meaning(path, judge):
    plate = simple.H5cMeshReader(FileName=str(DATA / "plate"), Meshes=["plate"])
    assert save(path, plate) == ""
    given, found = output(plate), output(simple.VTKHDFGenericReader(FileName=str(path)))
    assert found.point_data.component_names["stress"] == ["XX", "YY", "ZZ", "XY", "YZ", "XZ"]
    assert found.point_data.roles == given.point_data.roles
    assert judge.measure(path) == pytest.approx(judge.measure(save_on_one_rank(plate, path)))


def save_on_one_rank(reader, beside):
    from simhdf.vtkSimHDFReaders import vtkH5cMeshReader
    from simhdf.vtkSimHDFWriters import vtkVTKHDFGenericWriter

    alone, writer = vtkH5cMeshReader(), vtkVTKHDFGenericWriter()
    alone.SetController(None)
    alone.SetFileName(reader.FileName[0])
    alone.UpdateInformation()
    alone.GetMeshSelection().DisableAllArrays()
    alone.GetMeshSelection().EnableArray("plate")
    writer.SetController(None)
    writer.SetInputConnection(alone.GetOutputPort())
    writer.SetFileName(str(path := beside.with_name("alone.vtkhdf")))
    assert writer.Write()
    return path


def small_wavelet(extent=(0, 3, 0, 2, 0, 2), **settings):
    return simple.Wavelet(WholeExtent=extent, **settings)


@pytest.mark.parametrize("extent", [(-3, 4, 2, 6, -1, 1), (2, 5, 7, 7, -1, 3), (1, 1, 0, 3, 2, 4)])
def test_an_image_stays_an_image(path, judge, extent):
    wavelet = small_wavelet(extent)
    assert save(path, wavelet) == ""
    (found,) = judge.read(path)
    k, j, i = np.mgrid[tuple(slice(extent[a], extent[a + 1] + 1) for a in (4, 2, 0))].reshape(3, -1)
    assert (found.kind, found.points.tolist()) == ("vtkImageData", np.c_[i, j, k].tolist())
    ours = simple.OpenDataFile(str(path))
    assert output(ours).kind == "vtkImageData"
    structured = simple.VTKHDFStructuredGridReader(FileName=str(path))
    assert output(structured).kind == "vtkStructuredGrid"
    structured.UpdatePipeline()
    assert structured.GetDataInformation().GetExtent() == extent


def test_appending_an_image_to_a_structured_grid(path, judge):
    assert save(path, small_wavelet(), AsStructuredGrid=1) == ""
    assert save(path, small_wavelet(Maximum=9), ExistingFile="Append") == ""
    assert [step.kind for step in judge.read(path)] == ["vtkStructuredGrid"] * 2


def named(name, source):
    simple.RenameSource(name, source)
    return source


@pytest.mark.parametrize("second", [(0, 3, 0, 2, 0, 2), (3, 5, 0, 2, 0, 2)], ids=["same", "beside"])
def test_two_grids_are_two_blocks_or_an_error(path, judge, messages, second):
    sources = [named("a", small_wavelet()), named("b", small_wavelet(second, Maximum=9))]
    both = simple.GroupDatasets(Input=sources)
    assert save(path, both) == ""
    (found,) = judge.read(path)
    highest = [pieces[0].point_data["RTData"].max() for pieces in found.leaves.values()]
    assert highest == [source.PointData["RTData"].GetRange()[1] for source in sources]

    only_grids = simple.WriteVTKHDFStructuredGrid(Input=both, FileName=str(path) + "2")
    only_grids.UpdatePipeline()
    messages.error("not pieces of one grid", "different values")


def test_a_lone_block_that_another_joins_later_is_saved_as_blocks(tmp_path, path):
    points = h5c.lattice(5, 4, 7)
    for time, names in enumerate(["a", "ab"]):
        arrays = {f"{name}/xyz": points + 10 * ord(name) for name in names}
        arrays |= {f"{name}/p": points[..., 0] + time for name in names}
        h5c.write_plain(tmp_path / f"{time}.h5", arrays, time)
    assert save(path, simple.H5cPartitionReader(FileName=str(tmp_path))) == ""
    saved = simple.VTKHDFGenericReader(FileName=str(path))
    for time, name in [(0, "a"), (1, "a"), (1, "b")]:
        parts = [leaf for part in pieces(saved, time) for leaf in part.blocks[name]]
        assert_whole_grid(parts, points + 10 * ord(name), {"p": points[..., 0] + time})


@pytest.mark.ranks(1)
def test_a_composite_and_its_block_keep_their_field_arrays_of_one_name(tmp_path, path, messages):
    points = h5c.lattice(5, 4, 7)
    arrays = {"a/xyz": points, "a/id": 1, "b/xyz": points, "id": 2}
    source = h5c.write_plain(tmp_path / "a.h5", arrays)
    assert save(path, simple.H5cPartitionReader(FileName=str(source))) == ""
    messages.warning('"id_2"')
    saved = output(simple.VTKHDFGenericReader(FileName=str(path)))
    assert (saved["a"].field_data, saved["b"].field_data) == ({"id": 1, "id_2": 2}, {"id": 2})


IN_PIECES = "self.GetOutputInformation(0).Set(self.CAN_HANDLE_PIECE_REQUEST(), 1)"
MIXED = """
from vtkmodules.vtkCommonDataModel import vtkMultiBlockDataSet, vtkUnstructuredGrid
from vtkmodules.vtkFiltersCore import vtkAppendPolyData, vtkConvertToPolyhedra, vtkStripper
from vtkmodules.vtkFiltersSources import (
    vtkCellTypeSource, vtkConeSource, vtkLineSource, vtkPointSource)
from Support import ranks

def made(algorithm, *inputs):
    for data in inputs:
        algorithm.AddInputData(data)
    algorithm.Update()
    return algorithm.GetOutput()

cone = made(vtkConeSource())
others = made(vtkLineSource()), made(vtkPointSource()), made(vtkStripper(), cone)
surface = made(vtkAppendPolyData(), cone, *others)
solids = made(vtkConvertToPolyhedra(), made(vtkCellTypeSource()))
top, inner = self.GetOutputDataObject(0), vtkMultiBlockDataSet()
for tree, number, name, child in [
    (inner, 0, "a/b", surface), (inner, 1, "a/b", solids), (inner, 2, "nothing", None),
    (top, 0, "in ner", inner), (top, 1, "", vtkUnstructuredGrid()),
]:
    tree.SetBlock(number, child if ranks.RANK == ranks.COUNT - 1 or child is inner else None)
    if name:
        tree.GetMetaData(number).Set(tree.NAME(), name)
"""


def test_a_tree_of_surfaces_and_polyhedra(path, judge):
    source = simple.ProgrammableSource(
        OutputDataSetType="vtkMultiblockDataSet",
        Script=MIXED,
        ScriptRequestInformation=IN_PIECES,
    )
    assert save(path, source) == ""

    def as_meshes(algorithm):
        from vtkmodules.vtkFiltersCore import vtkAppendFilter

        meshes = []
        for number in range(2 * (ranks.RANK == ranks.COUNT - 1)):
            append = vtkAppendFilter()
            append.AddInputData(algorithm.GetOutputDataObject(0).GetBlock(0).GetBlock(number))
            append.Update()
            meshes.append(leaf_of([copy_dataset(append.GetOutput())]))
        return meshes

    surface, solids = ranks.on_every_rank(as_meshes, source)[-1]
    assert set(surface.parts[0].types) == {2, 3, 5, 6, 7}
    assert solids.parts[0].faces
    empty = leaf_of([])
    assert_our_reader_gives(
        path, {0: {"in ner/a/b": surface, "in ner/a/b_2": solids, "Block1": empty}}
    )
    assert_stock_vtk_gives(
        judge, path, {0: {"in ner/a_b": surface, "in ner/a_b_2": solids, "Block1": empty}}
    )


@pytest.mark.ranks(1)
def test_what_save_data_leaves_to_paraview():
    factory = simple.servermanager.vtkSMProxyManager.GetProxyManager().GetWriterFactory()
    factory.UpdateAvailableWriters()
    for source, offered in [
        (simple.Wavelet(), True),
        (simple.Tetrahedralize(Input=small_wavelet()), True),
        (simple.GroupDatasets(Input=[simple.Sphere()]), True),
        (simple.Sphere(), False),
        (simple.HyperTreeGridRandom(), False),
        (simple.Histogram(Input=small_wavelet()), False),
    ]:
        source.UpdatePipeline()
        assert ("(SimHDF)" in factory.GetSupportedFileTypes(source.SMProxy, 0)) == offered


def test_the_filter_and_the_extractor_take_a_mesh_and_restart(tmp_path, path, judge):
    plate = simple.H5cMeshReader(FileName=str(DATA / "plate"))
    steps = steps_of(plate)
    first, second, *_ = steps
    extractor = simple.CreateExtractor("VTKHDFGeneric", plate)
    extractor.Writer.FileName = path.name
    simple.SaveExtracts(ExtractsOutputDirectory=str(tmp_path))
    assert_stock_vtk_gives(judge, path, steps)

    recorder = simple.WriteVTKHDF(Input=plate, FileName=str(path), ExistingFile="Restart")
    for time in (second, first):
        recorder.UpdatePipeline(time)
    assert_stock_vtk_gives(judge, path, {time: steps[time] for time in (first, second)})

    plate.UpdatePipeline(first)
    assert save(path, plate, ExistingFile="Restart", WriteAllTimeSteps=0) == ""
    assert_our_reader_gives(path, {first: steps[first]})


def test_the_filter_takes_a_lone_surface(path, judge):
    sphere = simple.Sphere()
    simple.WriteVTKHDF(Input=sphere, FileName=str(path)).UpdatePipeline()
    (found,) = judge.read(path)
    assert sum(piece.owned_cells.sum() for piece in leaves_of(found)[""]) == 96
    assert np.allclose(np.linalg.norm(leaf_of(leaves_of(found)[""]).points, axis=1), 0.5)


def test_changing_a_setting_does_not_repeat_data_without_a_time(path, judge):
    recorder = simple.WriteVTKHDF(Input=small_wavelet(), FileName=str(path))
    for level in (0, 1, 2):
        recorder.CompressionLevel = level
        recorder.UpdatePipeline()
    assert len(judge.read(path)) == 1


def update_after_a_failure(path):
    from simhdf.vtkSimHDFWriters import vtkWriteVTKHDFStructuredGrid
    from vtkmodules.util.vtkAlgorithm import VTKPythonAlgorithmBase
    from vtkmodules.vtkImagingCore import vtkRTAnalyticSource

    class FailsOnLastRank(VTKPythonAlgorithmBase):
        def RequestData(self, request, inputs, outputs):
            self.GetOutputDataObject(0).ShallowCopy(self.GetInputDataObject(0, 0))
            if ranks.RANK == ranks.COUNT - 1:
                self.InvokeEvent("ErrorEvent", "the disk is on fire")
            return int(ranks.RANK < ranks.COUNT - 1)

    source, recorder = vtkRTAnalyticSource(), vtkWriteVTKHDFStructuredGrid()
    failing = FailsOnLastRank(inputType="vtkImageData", outputType="vtkImageData")
    failing.SetInputConnection(source.GetOutputPort())
    recorder.SetInputConnection(failing.GetOutputPort())
    recorder.SetFileName(path)
    errors = []
    for _ in range(2):  # The second time, VTK counts the failed algorithm as up to date.
        recorder.Modified()
        recorder.Update()
        errors.append(recorder.GetLastError())
    return errors


def test_a_failure_upstream_on_one_rank_is_one_error_on_all(path, messages):
    of_ranks = ranks.on_every_rank(update_after_a_failure, str(path))
    assert len({error for errors in of_ranks for error in errors}) == 1
    assert "the input has failed: vtkPythonAlgorithm: the disk is on fire" in of_ranks[0][0]
    assert not path.exists()
    assert messages.take()


@pytest.mark.parametrize("has_run", [False, True])
def test_a_filter_that_gives_an_error_and_nothing_else_leaves_the_old_file(path, messages, has_run):
    mesh = simple.Tetrahedralize(Input=small_wavelet((0, 6, 0, 2, 0, 2)))
    assert save(path, mesh) == ""
    before = path.read_bytes()
    gradient = simple.Gradient(Input=mesh, ScalarArray=["POINTS", "misspelt"])
    if has_run:
        gradient.UpdatePipeline()
    assert "the input has failed" in save(path, gradient)
    assert path.read_bytes() == before
    assert messages.take()


def test_amr_is_refused(path, messages):
    assert "only grids, meshes" in save(path, simple.AMRGaussianPulseSource())
    messages.error("AMR")
