"""A user's day in the real window. Starting it is slow, so each test is a whole story."""

import shutil

import h5py
import numpy as np
import pytest

from Fixtures import h5c
from Gui.gui import FORM, PANEL, WINDOW, Gui
from Support.commands import DATA, run_paraview

pytestmark = pytest.mark.timeout(1700)

DUCT = sorted(DATA.glob("duct/*.h5"))
SHOWN = (
    "(s.GetXMLName(), len(s.TimestepValues), GetDisplayProperties(s).Representation.GetData(), "
    "GetDisplayProperties(s).ColorArrayName[1])"
)
PRESSURE = "s.PointData['pressure'].GetRange()"


@pytest.fixture(params=[False, True], ids=["builtin", "remote"])
def gui(request, tmp_path):
    return Gui(tmp_path, remote=request.param)


def pressures(files):
    return np.stack([h5py.File(path)["pressure/data"] for path in files])


def pressure_range(path):
    values = pressures([path])
    return values.min(), values.max()


def assert_holds_pressures(path, files):
    with h5py.File(path) as file:
        np.testing.assert_array_equal(file["VTKHDF/PointData/pressure"], pressures(files))


def test_open_chooses_the_reader_and_apply_shows_a_surface(gui):
    gui.look("ranks", "servermanager.ActiveConnection.GetNumberOfDataPartitions()")
    gui.open(DATA / "plate/plate_..h5")
    gui.look("plate", SHOWN)
    gui.screenshot("plate")
    gui.delete()

    gui.open(DATA / "duct/duct_..h5")
    gui.look("duct", SHOWN)
    gui.screenshot("duct")
    gui.expect(f"{PANEL}/Tensor6Order", "visible", "true")
    gui.expect(f"{PANEL}/Origin", "visible", "false")
    gui.event(f"{PANEL}/Coordinates/ComboBox", "activated", "None")
    gui.expect(f"{PANEL}/Origin", "visible", "true")
    gui.delete()

    gui.open(DATA / "shell/data/allprocs/VAR..h5")
    gui.look("shell", SHOWN)
    gui.screenshot("shell")
    gui.look("stored", "'curl_aa' in s.PointData.keys()")
    gui.tick("PointArrays", 3, True)  # curl_aa
    gui.apply()
    gui.look("derived", "'curl_aa' in s.PointData.keys()")

    assert gui.play() == {
        "ranks": 2 if gui.remote else 1,
        "plate": ("H5cMeshReader", 4, "Surface", "von_mises"),
        "duct": ("H5cPartitionReader", 4, "Surface", "pressure"),
        "shell": ("PencilCodeReader", 2, "Surface", "lnrho"),
        "stored": False,
        "derived": True,
    }


def test_streamlines_cross_the_blocks_after_one_tick(tmp_path):
    gui = Gui(tmp_path)
    gui.open(DATA / "cylinder/cylinder.h5")
    gui.look("blocks", "(s.GetXMLName(), GetDisplayProperties(s).ColorArrayName[1])")
    gui.expect(f"{PANEL}/Tensor6Order", "visible", "false")
    gui.tick("Groups", 21, True)  # velocity
    gui.apply()
    gui.screenshot("cylinder")
    gui.menu("menuFilters", "StreamTracer", "Alphabetical")
    gui.apply()
    gui.screenshot("streamlines")
    gui.python("lines = servermanager.Fetch(GetActiveSource())")
    gui.python("from vtkmodules.util.numpy_support import vtk_to_numpy as values")
    gui.look("points", "values(lines.GetPoints().GetData()).tolist()")
    gui.look("lines", "values(lines.GetLines().GetOffsetsArray()).tolist()")
    gui.look("order", "values(lines.GetLines().GetConnectivityArray()).tolist()")

    seen = gui.play()
    assert seen["blocks"] == ("H5cPartitionReader", "p")
    places = (np.array(seen["points"])[:, :2] @ [1, 1j])[seen["order"]]
    lines = np.split(places, seen["lines"][1:-1])
    assert max(np.ptp((line + 1 / line).imag) for line in lines) < 0.05, "the stream function"
    crossings = [len(set(np.angle(line) % (2 * np.pi) // (2 * np.pi / 3))) > 1 for line in lines]
    assert sum(crossings) > len(lines) / 4


def test_the_display_after_a_failed_apply_or_a_new_grid_type(tmp_path):
    gui = Gui(tmp_path)
    values = np.random.default_rng(0).random((5, 4, 3, 1, 1))
    displays = "[(d.GetXMLName(), d.ColorArrayName[1]) for d in GetRepresentations().values()]"
    gui.open(h5c.write_plain(tmp_path / "a.h5", {"p": values}))
    gui.event(f"{PANEL}/Layout/ComboBox", "activated", "Grid3D")
    gui.apply()
    gui.look("recovered", displays)
    gui.look("focus", "list(GetActiveCamera().GetFocalPoint())")
    gui.event(f"{PANEL}/GridType/ComboBox", "activated", "Simplest")
    gui.apply()
    gui.look("image", displays)
    gui.screenshot("recovered")
    gui.event(f"{WINDOW}/propertiesDock/propertiesPanel/Help")
    gui.screenshot("help")
    assert gui.play(expected_error="too many axes") == {
        "recovered": [("StructuredGridRepresentation", "p")],
        "focus": [1, 1.5, 2],
        "image": [("UniformGridRepresentation", "p")],
    }


def test_following_a_run_saving_it_and_coming_back_after_it_has_moved(gui, tmp_path):
    run, moved = tmp_path / "run", tmp_path / "moved"
    run.mkdir()
    for path in DUCT[:3]:
        shutil.copy(path, run)

    gui.open(run / "duct_..h5")
    gui.tick("Groups", 5, False)  # velocity
    gui.apply()
    gui.animate("Play")
    gui.look("played", PRESSURE)

    gui.python(f"import shutil; shutil.copy('{DUCT[3]}', '{run}')")
    gui.menu("menu_File", "actionReloadFiles")
    gui.event(f"{WINDOW}/reloadOptionsMessageBox/qt_msgbox_buttonbox/findNewFilesButton")
    gui.animate("LastFrame")
    gui.look("reloaded", PRESSURE)

    gui.save_data(tmp_path / "saved.vtkhdf")
    gui.choose_file("actionFileSaveServerState", "FileSaveServerStateDialog", tmp_path / "s.pvsm")
    gui.delete()
    gui.python(f"shutil.move('{run}', '{moved}')")

    gui.choose_file("actionFileLoadServerState", "FileLoadServerStateDialog", tmp_path / "s.pvsm")
    form = f"LoadStateOptionsDialog/{FORM}"
    search = "Search files under specified directory"
    gui.event(f"{form}/LoadStateDataFileOptions/ComboBox", "activated", search)
    gui.event(f"{form}/DataDirectory/FileChooser/FileLineEdit", "set_string", moved)
    gui.event("LoadStateOptionsDialog/widget/OKButton")
    gui.python("SetActiveSource(*GetSources().values())")
    gui.look("restored", f"({PRESSURE}, 'velocity' in s.PointData.keys())")
    gui.delete()

    gui.open(tmp_path / "saved.vtkhdf")
    gui.look("saved", SHOWN)
    gui.screenshot("saved")

    assert gui.play() == {
        "played": pressure_range(DUCT[2]),
        "reloaded": pressure_range(DUCT[3]),
        "restored": (pressure_range(DUCT[3]), False),
        "saved": ("VTKHDFStructuredGridReader", 4, "Surface", "pressure"),
    }
    assert_holds_pressures(tmp_path / "saved.vtkhdf", DUCT)


def test_the_extractor_the_filter_and_a_trace_of_them(gui, tmp_path):
    gui.menu("menuTools", "actionToolsStartStopTrace")
    gui.event("TraceOptionsDialog/widget/OKButton")
    gui.open(DATA / "duct/duct_..h5")
    gui.save_data(tmp_path / "saved.vtkhdf")

    gui.menu("menuFilters", "WriteVTKHDFStructuredGrid", "Alphabetical")
    gui.event(f"{PANEL}/FileName/FileChooser/FileLineEdit", "set_string", tmp_path / "seen.vtkhdf")
    gui.apply()
    gui.screenshot("filter")
    gui.animate("Play")

    gui.menu("menuExtractors", "VTKHDFStructuredGrid", "Data")
    gui.apply()
    gui.screenshot("extractor")
    gui.menu("menu_File", "actionFileSaveExtracts")
    folder = f"{WINDOW}/ProxyWidgetDialog/{FORM}/ExtractsOutputDirectory/FileChooser/FileLineEdit"
    gui.event(folder, "set_string", tmp_path / "extracts")
    gui.event(f"{WINDOW}/ProxyWidgetDialog/widget/OKButton")
    gui.look("trace", "__import__('paraview.smtrace').smtrace.get_current_trace_output()")
    trace = gui.play()["trace"]
    assert "Input=duct_" in trace
    # ParaView 6.1 crashes on this argument of SaveExtracts, which its own trace writes.
    (tmp_path / "trace.py").write_text(trace.replace("AnimationScene=animationScene1,", ""))

    (extract,) = tmp_path.glob(
        "extracts/*.vtkhdf"
    )  # Its default name depends on ParaView's version.
    files = [tmp_path / "saved.vtkhdf", tmp_path / "seen.vtkhdf", extract]
    for path in files:
        assert_holds_pressures(path, DUCT)
        path.unlink()
    run_paraview("pvpython", "--dr", "trace.py", cwd=tmp_path)
    for path in files:
        assert_holds_pressures(path, DUCT)


def test_a_mesh_is_saved_recorded_and_opened_again(gui, tmp_path, judge):
    gui.open(DATA / "plate/plate_..h5")
    gui.save_data(tmp_path / "saved.vtkhdf")
    gui.menu("menuFilters", "WriteVTKHDF", "Alphabetical")
    gui.event(f"{PANEL}/FileName/FileChooser/FileLineEdit", "set_string", tmp_path / "seen.vtkhdf")
    gui.apply()
    gui.screenshot("mesh-filter")
    gui.animate("Play")
    gui.menu("menuExtractors", "VTKHDFGeneric", "Data")
    gui.apply()
    gui.screenshot("mesh-extractor")
    gui.python(f"SaveExtracts(ExtractsOutputDirectory='{tmp_path}/extracts')")
    gui.open(tmp_path / "saved.vtkhdf", "VTKHDF Generic Reader")
    gui.look("saved", SHOWN)
    gui.screenshot("mesh-saved")
    assert gui.play() == {"saved": ("VTKHDFGenericReader", 4, "Surface", "von_mises")}

    for path in [tmp_path / "saved.vtkhdf", tmp_path / "seen.vtkhdf", *tmp_path.glob("extracts/*")]:
        for step, source in zip(judge.read(path), sorted(DATA.glob("plate/*.h5")), strict=True):
            parts = [part for leaves in step.blocks.values() for part in leaves] or [step]
            found = np.concatenate([part.point_data["stress"][part.owned_points] for part in parts])
            with h5py.File(source) as file:
                stored = file["plate/point_data/stress"][:]
            assert sorted(found.tolist()) == sorted(stored.tolist())
    assert len(list(tmp_path.glob("extracts/*"))) == 1
