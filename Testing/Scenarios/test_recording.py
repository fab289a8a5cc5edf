"""The filter and the extractor, which add each step that they see to one file."""

import subprocess

import numpy as np
import pytest
from paraview import simple

from Support.model import assert_judge_reads
from Support.pipeline import last_error, pieces
from Support.sources import Series, random_steps, source_of

pytestmark = pytest.mark.ranks(1, 3)

GRID = (0, 5, 0, 3, 0, 2)
STEPS = random_steps(GRID, [0.0, 1.0, 2.0, 3.0])


@pytest.fixture
def path(tmp_path):
    return tmp_path / "out.vtkhdf"


def recorder_of(steps, path, **settings):
    source = source_of(Series(GRID, steps))
    return simple.WriteVTKHDFStructuredGrid(Input=source, FileName=str(path), **settings)


def only(*times):
    return {time: STEPS[time] for time in times}


@pytest.mark.quick
@pytest.mark.symmetric
def test_scrubbing_keeps_every_step_and_rewrites_none(path, judge):
    recorder = recorder_of(STEPS, path)
    seen = []
    for time in [2.0, 0.0, 2.0, 3.0, 1.0]:
        recorder.UpdatePipeline(time)
        seen.append(time)
        assert_judge_reads(judge, path, GRID, only(*seen))
    modified = path.stat().st_mtime_ns
    for time in [0.0, 3.0, 1.5]:
        recorder.UpdatePipeline(time)
    assert path.stat().st_mtime_ns == modified


def test_the_input_is_passed_on(path):
    recorder = simple.WriteVTKHDFStructuredGrid(Input=simple.Wavelet(), FileName=str(path))
    for passed, given in zip(pieces(recorder), pieces(simple.Wavelet()), strict=True):
        assert passed.extent == given.extent
        np.testing.assert_array_equal(passed.point_data["RTData"], given.point_data["RTData"])


def test_an_existing_file_is_refused_until_the_user_chooses(path, judge, messages):
    path.write_text("old")
    recorder = recorder_of(STEPS, path)
    recorder.UpdatePipeline(0.0)
    messages.error("already exists", path)
    assert path.read_text() == "old"
    recorder.ExistingFile = "Replace"
    recorder.UpdatePipeline(1.0)
    assert last_error(recorder) == ""
    assert_judge_reads(judge, path, GRID, only(1.0))


def test_changing_a_setting_loses_no_step(path, judge):
    recorder = recorder_of(STEPS, path, ExistingFile="Replace")
    for time, setting, value in [
        (0.0, "CompressionLevel", 1),
        (1.0, "FileName", str(path) + "2"),
        (3.0, "FileName", str(path)),
        (2.0, "MeshMode", "Static"),
    ]:
        recorder.UpdatePipeline(time)
        setattr(recorder, setting, value)
    recorder.UpdatePipeline(3.0)
    assert_judge_reads(judge, path, GRID, STEPS)


def test_static_keeps_the_current_step_alone(path, judge):
    recorder = recorder_of(STEPS, path, MeshMode="Static")
    for time in [0.0, 2.0]:
        recorder.UpdatePipeline(time)
        assert_judge_reads(judge, path, GRID, only(time))


def test_a_changed_input_replaces_its_step(path, judge, messages):
    calculator = simple.Calculator(Input=simple.Wavelet(WholeExtent=[0, 3] * 3), Function="coordsX")
    recorder = simple.WriteVTKHDFStructuredGrid(Input=calculator, FileName=str(path))
    recorder.UpdatePipeline()
    calculator.Function = "coords"
    recorder.UpdatePipeline()
    messages.warning("later values are kept")
    (found,) = judge.read(path)
    np.testing.assert_array_equal(found.point_data["Result"], found.points)
    assert "RTData" in found.point_data


def test_a_file_that_others_change_between_steps(path, judge):
    first, second = recorder_of(STEPS, path), recorder_of(STEPS, path, ExistingFile="Append")
    for recorder, time in [(first, 0.0), (second, 1.0), (first, 2.0), (second, 3.0)]:
        recorder.UpdatePipeline(time)
    assert_judge_reads(judge, path, GRID, STEPS)
    path.unlink()
    first.UpdatePipeline(1.0)
    assert_judge_reads(judge, path, GRID, only(1.0))


def test_a_reader_that_holds_the_file_open_stops_nothing(path, judge):
    recorder = recorder_of(STEPS, path)
    recorder.UpdatePipeline(0.0)
    recorder.UpdatePipeline(1.0)
    script = "import h5py, sys; f = h5py.File(sys.argv[1]); print(flush=True); sys.stdin.read()"
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [judge.python, "-c", script, path], stdin=pipe, stdout=pipe, env={}
    ) as it:
        assert it.stdout.readline() == b"\n"
        recorder.UpdatePipeline(2.0)
    assert_judge_reads(judge, path, GRID, only(0.0, 1.0, 2.0))


# ParaView 6.1's own LoadState hangs under pvbatch on several ranks, with or without a plugin.
IS_PARAVIEW_5 = simple.servermanager.vtkSMProxyManager.GetVersionMajor() == 5
loads_a_state = pytest.mark.ranks(1, 3) if IS_PARAVIEW_5 else pytest.mark.ranks(1)


def reload_state(state):
    simple.SaveState(str(state))
    for extractor in simple.GetExtractors():
        simple.Delete(extractor)
    for source in reversed(list(simple.GetSources().values())):
        simple.Delete(source)
    simple.LoadState(str(state))


@loads_a_state
@pytest.mark.parametrize("existing_file", ["Fail", "Replace"])
def test_a_loaded_state_appends(path, tmp_path, judge, existing_file):
    recorder = recorder_of(STEPS, path, ExistingFile=existing_file, registrationName="recorder")
    recorder.UpdatePipeline(0.0)
    recorder.UpdatePipeline(3.0)
    reload_state(tmp_path / "state.pvsm")
    simple.FindSource("recorder").UpdatePipeline(2.0)
    assert_judge_reads(judge, path, GRID, only(0.0, 2.0, 3.0))


def extractor_of(steps, name, **settings):
    extractor = simple.CreateExtractor("VTKHDFStructuredGrid", source_of(Series(GRID, steps)))
    for setting, value in {"FileName": name, **settings}.items():
        setattr(extractor.Writer, setting, value)
    return extractor


def test_the_extractor_collects_all_steps(path, tmp_path, judge):
    extractor = extractor_of(STEPS, path.name, CompressionLevel=1)
    simple.SaveExtracts(ExtractsOutputDirectory=str(tmp_path))
    assert last_error(extractor.Writer) == ""
    assert_judge_reads(judge, path, GRID, STEPS)


@loads_a_state
def test_an_extractor_from_a_state_file_appends(path, tmp_path, judge):
    simple.SaveData(str(path), proxy=source_of(Series(GRID, only(0.0))))
    simple.Delete(simple.GetActiveSource())
    extractor_of(only(1.0, 2.0), path.name, ExistingFile="Replace")
    reload_state(tmp_path / "state.pvsm")
    simple.SaveExtracts(ExtractsOutputDirectory=str(tmp_path))
    assert_judge_reads(judge, path, GRID, only(0.0, 1.0, 2.0))
