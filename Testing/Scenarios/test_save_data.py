"""SaveData of grids to a .vtkhdf file: their division, and the file that is there."""

import copy
import os
import shutil

import h5py
import numpy as np
import pytest
from paraview import simple

from Support import ranks
from Support.model import assert_judge_reads, assert_we_read, blank_like, random_values
from Support.pipeline import last_error, output, save
from Support.solver import cells_of
from Support.sources import Series, random_steps, source_of, vtk_array

pytestmark = pytest.mark.ranks(1, 3)

GRID = (2, 8, -1, 3, 0, 3)
NO_TIME = float("nan")
LAST = ranks.COUNT - 1


def snapshots(path, name):
    with h5py.File(path) as file:
        return len(file["VTKHDF"][name])


@pytest.fixture
def path(tmp_path):
    yield tmp_path / "out.vtkhdf"
    assert not list(tmp_path.glob(".*"))


@pytest.fixture(params=["parallel", "serial"] if ranks.COUNT > 1 else [""])
def back_end(request):
    ranks.on_every_rank(lambda name: os.putenv("SIMHDF_BACK_END", name), request.param)
    yield
    ranks.on_every_rank(lambda: os.unsetenv("SIMHDF_BACK_END"))


@pytest.mark.quick
@pytest.mark.symmetric
@pytest.mark.ranks(1, 2, 3, 5)
@pytest.mark.parametrize(("ghost_layers", "level"), [(0, 0), (1, 0), (2, 4)])
def test_a_curved_series(path, judge, back_end, ghost_layers, level):
    steps = random_steps(GRID, [0.5, 1.0, 4.0])
    for time, step in steps.items():
        step.field_data = {"energy": np.array([[time, 1.0]]), "note": [f"t = {time}", "é"]}
    source = source_of(Series(GRID, steps, ghost_layers=ghost_layers))
    simple.SaveData(str(path), proxy=source, CompressionLevel=level)
    assert_judge_reads(judge, path, GRID, steps)
    assert_we_read(path, GRID, steps)
    assert snapshots(path, "Points") == 1


@pytest.mark.ranks(1, 2, 3, 5)
@pytest.mark.parametrize(
    "grid", [(0, 1, 0, 1, 0, 1), (0, 3, 0, 2, 0, 0), (0, 3, 5, 5, 0, 2), (5, 5, 0, 3, 0, 2)]
)
@pytest.mark.parametrize("holders", ["last rank", "every rank"])
def test_small_and_flat_grids_on_some_ranks(path, judge, back_end, grid, holders):
    steps = random_steps(grid, [0.0, 1.0, 2.0])
    steps[1.0].field_data = {"rank 0 may not know it": np.array([[3]], "i2")}
    owners = [LAST] if holders == "last rank" else range(ranks.COUNT)
    assert save(path, source_of(Series(grid, steps, [(rank, grid) for rank in owners]))) == ""
    assert_judge_reads(judge, path, grid, steps)


def test_a_composite_of_the_pieces_of_one_grid(path, judge):
    pieces = [(LAST, (2, 5, -1, 3, 0, 3)), (0, (5, 8, -1, 1, 0, 3)), (LAST, (5, 8, 1, 3, 0, 3))]
    steps = random_steps(GRID, [0.0, 1.0])
    assert save(path, source_of(Series(GRID, steps, pieces, 1, composite=True))) == ""
    assert_judge_reads(judge, path, GRID, steps)


def test_an_image_gets_its_coordinates(path, judge):
    turned = simple.ProgrammableFilter(
        Input=simple.Wavelet(WholeExtent=[-3, 4, 2, 6, -1, 1]),
        Script="""
image = self.GetOutputDataObject(0)
image.ShallowCopy(self.GetInputDataObject(0, 0))
image.SetOrigin(1, 2, 3)
image.SetSpacing(0.5, 2, 4)
image.SetDirectionMatrix(0, -1, 0, 1, 0, 0, 0, 0, 1)
""",
    )
    assert save(path, turned, AsStructuredGrid=1) == ""
    k, j, i = np.mgrid[-1:2, 2:7, -3:5].reshape(3, -1)
    (found,) = judge.read(path)
    np.testing.assert_array_equal(found.points, np.c_[1 - 2 * j, 2 + 0.5 * i, 3 + 4 * k])
    assert (found.kind, found.point_data.roles) == ("vtkStructuredGrid", {"Scalars": "RTData"})


@pytest.mark.parametrize("as_structured", [0, 1])
def test_a_rectilinear_grid_keeps_its_coordinates(path, judge, as_structured):
    source = simple.ProgrammableSource(
        OutputDataSetType="vtkRectilinearGrid",
        ScriptRequestInformation="from paraview import util\n"
        "util.SetOutputWholeExtent(self, [1, 3, 0, 1, 0, 0])",
        Script="""
import numpy as np
from Support.sources import vtk_array
grid = self.GetOutputDataObject(0)
grid.SetExtent(1, 3, 0, 1, 0, 0)
grid.SetXCoordinates(vtk_array("", np.array([[0], [1], [4]], "f4")))
grid.SetYCoordinates(vtk_array("", np.array([[0.1], [0.3]])))
grid.SetZCoordinates(vtk_array("", np.array([[7]], "i4")))
""",
    )
    assert save(path, source, AsStructuredGrid=as_structured) == ""
    assert (judge.read(path)[0].kind == "vtkStructuredGrid") == bool(as_structured)
    expected = [[x, y, 7] for y in (0.1, 0.3) for x in (0, 1, 4)]
    assert judge.read(path)[0].points.tolist() == expected


def test_blanking_component_names_and_active_attributes_survive(path, judge):
    def decorate(piece, _):
        if (stress := piece.GetCellData().GetArray("stress")) is not None:
            for component, name in enumerate(["XX", "YY", "ZZ", "XY", "YZ", "XZ"]):
                stress.SetComponentName(component, name)
            piece.GetCellData().SetActiveTensors("stress")
        piece.GetPointData().SetActiveScalars("p")
        if piece.GetExtent()[1] == GRID[1]:
            piece.BlankPoint(piece.GetNumberOfPoints() - 1)
            piece.BlankCell(piece.GetNumberOfCells() - 1)

    series = Series(GRID, random_steps(GRID, [0.0, 1.0]), ghost_layers=1, adjust=decorate)
    assert save(path, source_of(series)) == ""
    found = judge.read(path)[1]
    assert found.point_data["vtkGhostType"].tolist() == [0] * (found.point_count - 1) + [2]
    assert found.cell_data["vtkGhostType"].tolist() == [0] * (found.cell_count - 1) + [32]
    assert (found.point_data.roles, found.cell_data.roles) == (
        {"Scalars": "p"},
        {"Tensors": "stress"},
    )
    ours = output(simple.VTKHDFStructuredGridReader(FileName=str(path)))
    assert ours.cell_data.component_names["stress"] == ["XX", "YY", "ZZ", "XY", "YZ", "XZ"]


def test_awkward_names_stay_distinct(path, judge, messages):
    random = np.random.default_rng(5)
    steps = random_steps(GRID, [0.0, 1.0])
    names = {"a/b": "a_b_2", "a_b": "a_b", ".": "._2", "": "Unnamed", "%s é": "%s é"}
    for time, step in steps.items():
        step.point_data = {name: random_values(random, GRID) for name in names}
        step.field_data = {"Time": np.array([[time + 5]])}
    assert save(path, source_of(Series(GRID, steps))) == ""
    assert len(messages.take()) == 4
    stored, restored = copy.deepcopy(steps), copy.deepcopy(steps)
    for time, step in steps.items():
        stored[time].point_data = {names[n]: values for n, values in step.point_data.items()}
        stored[time].field_data = {"Time_2": step.field_data["Time"]}
        restored[time].point_data["Unnamed"] = restored[time].point_data.pop("")
    assert_judge_reads(judge, path, GRID, stored)
    assert_we_read(path, GRID, restored)


@pytest.mark.ranks(3)
def test_pieces_that_differ_in_a_field_array_are_reported(path, judge, messages):
    assert save(path, source_of(Series(GRID, random_steps(GRID, [0.0]), adjust=add_rank))) == ""
    messages.warning('differ in the field array "rank"')
    assert judge.read(path)[0].field_data["rank"] == 0


def add_rank(piece, time):
    piece.GetFieldData().AddArray(vtk_array("rank", np.array([[ranks.RANK]])))


def test_the_pipelines_own_time_array_is_not_stored(path, judge):
    def add(piece, time):
        piece.GetFieldData().AddArray(vtk_array("Time", np.array([[time]])))

    steps = random_steps(GRID, [0.0, 1.0])
    assert save(path, source_of(Series(GRID, steps, adjust=add))) == ""
    assert_judge_reads(judge, path, GRID, steps)


@pytest.mark.parametrize(("mode", "stored"), [("Auto", 2), ("Moving", 10)])
def test_a_mesh_is_stored_again_when_one_point_moves(path, judge, mode, stored):
    steps = random_steps(GRID, list(map(float, range(10))))
    moved = steps[0].points.copy()
    moved[1, 2, 3, 0] = np.nextafter(moved[1, 2, 3, 0], 9)
    for time in range(5, 10):
        steps[time].points = moved
    assert save(path, source_of(Series(GRID, steps)), MeshMode=mode) == ""
    assert_judge_reads(judge, path, GRID, steps)
    assert snapshots(path, "Points") == stored


def test_fixed_refuses_a_mesh_that_moves_and_keeps_the_old_file(path, judge, messages):
    steps = random_steps(GRID, [0.0, 1.0, 2.0])
    assert save(path, source_of(Series(GRID, steps)), MeshMode="Fixed") == ""
    with h5py.File(path) as file:
        assert file["VTKHDF/Points"].ndim == 4
        assert "PointOffsets" not in file["VTKHDF/Steps"]
    before = path.read_bytes()
    steps[2.0].points = steps[2.0].points + 1
    moving = source_of(Series(GRID, steps))
    assert "points at time 2 differ" in save(path, moving, MeshMode="Fixed")
    messages.error("fixed mesh", path)
    assert path.read_bytes() == before

    assert save(path, moving, ExistingFile="Append") == ""
    messages.warning("later values are kept")
    assert_judge_reads(judge, path, GRID, steps)


@pytest.mark.parametrize("settings", [{"MeshMode": "Static"}, {"WriteAllTimeSteps": 0}])
def test_the_current_step_alone_keeps_its_time(path, judge, settings):
    steps = random_steps(GRID, [0.5, 1.5, 2.5])
    source = source_of(Series(GRID, steps))
    source.UpdatePipeline(1.5)
    assert save(path, source, **settings) == ""
    assert_judge_reads(judge, path, GRID, {1.5: steps[1.5]})
    assert_we_read(path, GRID, {1.5: steps[1.5]})


def test_an_array_that_a_step_lacks_is_blank_there(path, judge, messages):
    steps = random_steps(GRID, [0.0, 1.0, 2.0])
    steps[1.0].cell_data["id"] = random_values(np.random.default_rng(6), cells_of(GRID), 1, "i4")
    p = steps[2.0].point_data.pop("p")
    assert save(path, source_of(Series(GRID, steps))) == ""
    messages.warning('"id" reads as 0')
    steps[2.0].point_data["p"] = blank_like(p)
    for time in (0.0, 2.0):
        steps[time].cell_data["id"] = blank_like(steps[1.0].cell_data["id"])
    assert_judge_reads(judge, path, GRID, steps)


def test_appending_from_another_division_creates_continues_and_reuses(path, judge, back_end):
    steps = random_steps(GRID, [0.0, 1.0, 2.0, 3.0])
    along_z = [(0, (*GRID[:4], 0, 1)), (LAST, (*GRID[:4], 1, 3))]
    for times, pieces in [([0.0], None), ([1.0], along_z), ([2.0, 3.0], [(LAST, GRID)])]:
        series = Series(GRID, {t: steps[t] for t in times}, pieces, composite=bool(pieces))
        assert save(path, source_of(series), ExistingFile="Append") == ""
    assert_judge_reads(judge, path, GRID, steps)
    assert snapshots(path, "Points") == 1


def test_appending_replaces_the_times_that_it_repeats(path, judge, messages):
    first, second = random_steps(GRID, [0.0, 1.0, 2.0, 3.0]), random_steps(GRID, [2.0, 3.0, 4.0], 1)
    assert save(path, source_of(Series(GRID, first))) == ""
    assert save(path, source_of(Series(GRID, second)), ExistingFile="Append") == ""
    messages.warning("later values are kept", path)
    assert_judge_reads(judge, path, GRID, first | second)


def empty_at_first(piece, time):
    if time == 1:
        piece.Initialize()


def test_a_restart_whose_first_step_is_left_out_drops_from_that_time(path, judge, messages):
    dead, again = random_steps(GRID, [0.0, 1.0, 2.0, 3.0]), random_steps(GRID, [1.0, 2.0], 1)
    assert save(path, source_of(Series(GRID, dead))) == ""
    source = source_of(Series(GRID, again, adjust=empty_at_first))
    assert save(path, source, ExistingFile="Restart") == ""
    messages.warning("without any points is left out")
    assert_judge_reads(judge, path, GRID, {0.0: dead[0.0], 2.0: again[2.0]})


@pytest.mark.parametrize("existing_file", ["Append", "Restart"])
def test_data_without_a_time_is_appended_after_the_last_step(path, judge, existing_file):
    steps = random_steps(GRID, [0.0, 1.0, 7.5, 8.0])
    for time, given in [(0.0, NO_TIME), (1.0, NO_TIME), (7.5, 7.5), (8.0, NO_TIME)]:
        source = source_of(Series(GRID, {given: steps[time]}))
        assert save(path, source, ExistingFile=existing_file) == ""
    assert_judge_reads(judge, path, GRID, steps)


def test_a_series_of_positions_is_appended_after_the_last_step(path, tmp_path, judge):
    parts = [tmp_path / f"part{i}.vtkhdf" for i in range(2)]
    steps = random_steps(GRID, [0.0, 1.0])
    for part, step in zip(parts, steps.values()):
        assert save(part, source_of(Series(GRID, {NO_TIME: step}))) == ""
    series = simple.PassArrays(
        Input=simple.VTKHDFStructuredGridReader(FileName=list(map(str, parts)))
    )
    series.PointDataArrays, series.CellDataArrays = ["p"], ["stress"]
    for _ in range(2):
        assert save(path, series, ExistingFile="Append") == ""
    assert_judge_reads(judge, path, GRID, {float(t): steps[t % 2] for t in range(4)})


def test_the_file_that_the_input_reads_is_not_overwritten(path, tmp_path, messages):
    assert save(path, source_of(Series(GRID, random_steps(GRID, [0.0, 1.0])))) == ""
    before = path.read_bytes()
    (link := tmp_path / "link.vtkhdf").symlink_to(path)
    derived = simple.Calculator(Input=simple.VTKHDFStructuredGridReader(FileName=str(path)))
    derived.Function = "2 * p"
    assert "is read by the input" in save(link, derived)
    messages.error("is read by the input", link)
    assert path.read_bytes() == before


def shrink_later(piece, time):
    if time > 0 and piece.GetNumberOfPoints():
        piece.Crop([*piece.GetExtent()[:5], 1])


def retype_on_last_rank(piece, time):
    if time > 0 and ranks.RANK == LAST:
        piece.GetPointData().AddArray(
            vtk_array("p", np.zeros((piece.GetNumberOfPoints(), 1), "i4"))
        )


def shorten_on_last_rank(piece, time):
    if time > 0 and ranks.RANK == LAST:
        piece.GetPointData().AddArray(vtk_array("p", np.zeros((2, 1), "f4")))


@pytest.mark.quick
@pytest.mark.parametrize(
    ("fault", "phrase"),
    [
        (shrink_later, "grid cannot change"),
        *[(retype_on_last_rank, "1 x int32")] * (ranks.COUNT > 1),
        (shorten_on_last_rank, "has 2 tuples"),
    ],
)
def test_a_fault_in_a_later_step_leaves_the_old_file(path, messages, back_end, fault, phrase):
    path.write_text("old")
    writer = simple.CreateWriter(
        str(path), source_of(Series(GRID, random_steps(GRID, [0.0, 1.0]), adjust=fault))
    )
    writer.UpdatePipeline()
    messages.error(phrase)
    assert phrase in last_error(writer)
    assert all(last_error(writer) in printed for printed in ranks.on_every_rank(str, writer))
    assert path.read_text() == "old"


@pytest.mark.parametrize("lost", [0, 2])
def test_a_step_that_cannot_be_read_fails_the_write(path, tmp_path, messages, lost):
    parts = [tmp_path / f"part{i}.vtkhdf" for i in range(3)]
    for part, (time, step) in zip(parts, random_steps(GRID, [0.0, 1.0, 2.0]).items()):
        assert save(part, source_of(Series(GRID, {time: step}))) == ""
    reader = simple.VTKHDFStructuredGridReader(FileName=list(map(str, parts)))
    reader.UpdatePipeline(1.0)
    path.write_text("old")
    writer = simple.CreateWriter(str(path), reader)
    parts[lost].unlink()
    writer.UpdatePipeline()
    assert "the input has failed" in last_error(writer)
    assert len(messages.take()) == 2
    assert path.read_text() == "old"


@pytest.mark.ranks(1)
def test_the_empty_output_of_an_earlier_failure_fails_the_write(path, tmp_path, messages):
    parts = [tmp_path / f"plate_000{i}.h5" for i in range(2)]
    for part in parts:
        shutil.copy(f"Data/plate/{part.name}", part)
    reader = simple.H5cMeshReader(FileName=list(map(str, parts)))
    first, second = reader.TimestepValues
    grid = simple.ResampleToImage(Input=reader, SamplingDimensions=[4, 4, 4])
    grid.UpdatePipeline(second)
    writer = simple.CreateWriter(str(path), grid)
    parts[0].unlink()
    grid.UpdatePipeline(first)
    messages.error("cannot be opened", parts[0])
    writer.UpdatePipeline()
    messages.error(f"the input has failed: {parts[0]}", path)
    assert not path.exists()


@pytest.mark.quick
@pytest.mark.parametrize("existing_file", ["Replace", "Append"])
def test_cancelling_leaves_only_finished_steps(path, judge, back_end, existing_file):
    old, new = random_steps(GRID, [0.0, 1.0]), random_steps(GRID, [2.0, 3.0, 4.0], 1)
    assert save(path, source_of(Series(GRID, old))) == ""
    writer = simple.CreateWriter(
        str(path), source_of(Series(GRID, new)), ExistingFile=existing_file
    )

    def cancel_in_second_step(algorithm):
        def on_progress(caller, _):
            if 0.4 < caller.GetProgress() < 0.67:
                caller.RemoveObserver(tag)
                caller.SetAbortExecute(1)

        tag = algorithm.AddObserver("ProgressEvent", on_progress) if ranks.RANK == LAST else None

    ranks.on_every_rank(cancel_in_second_step, writer)
    writer.UpdatePipeline()
    assert "cancelled" in last_error(writer)
    kept = {2.0: new[2.0]} if existing_file == "Append" else {}
    assert_judge_reads(judge, path, GRID, old | kept)
    writer.UpdatePipeline()
    assert_judge_reads(judge, path, GRID, old | new if existing_file == "Append" else new)
