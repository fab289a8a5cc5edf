"""A live binary run of the Pencil Code, in the real window."""

import shutil

import numpy as np

from Fixtures import pencil
from Fixtures.pencil_binary import BinaryRun
from Gui.gui import PANEL, WINDOW, Gui

DISC = pencil.Grid(
    (12, 48, 6), (1, 0, -0.4), (2, 2 * np.pi, 0.4), (False, True, False), "cylindric"
)
SHOWN = (
    "(s.GetXMLName(), len(s.TimestepValues), sorted(set(s.PointData.keys()) - {'vtkGhostType'}))"
)
BLOCKS = "s.GetDataInformation().GetNumberOfDataSets()"


def spiral(time):
    return DISC.sample(lambda r, phi, z: np.sin(2 * phi - 5 * r + time) + z)


def write_run(data, frames):
    run = BinaryRun(data, DISC, (1, 2, 2))
    fields = {"lnrho": spiral(0), **{f"a{axis}": spiral(1) for axis in "xyz"}}
    run.describe(list(fields))
    for time in range(frames):
        run.write_snapshot(f"VAR{time}", fields, time)
        for plane, index in (("xy", 0), ("xz", 30), ("yz", 0)):
            run.add_frame(plane, index, {"lnrho": spiral(time)}, time)


def test_snapshots_and_slices_open_and_the_slices_follow_the_run(tmp_path):
    run, later, gui = tmp_path / "run", tmp_path / "later", Gui(tmp_path)
    write_run(later / "data", 3)
    write_run(run / "data", 2)
    shutil.copytree(run, tmp_path / "box")
    pencil.write_run(tmp_path / "box/data", pencil.Grid(DISC.points))

    gui.open(run / "data/proc3/VAR..")
    gui.look("snapshots", SHOWN)
    gui.screenshot("pencil-snapshots")
    gui.expect(f"{PANEL}/Basis", "visible", "true")
    gui.delete()
    gui.open(tmp_path / "box/data/proc0/VAR1")
    gui.expect(f"{PANEL}/Basis", "visible", "false")
    gui.delete()

    gui.open(run / "data/proc0/slice_lnrho.xy")
    gui.look("slices", f"({SHOWN}, {BLOCKS})")
    gui.screenshot("pencil-slices")
    gui.python(f"import shutil; shutil.copytree({str(later)!r}, {str(run)!r}, dirs_exist_ok=True)")
    gui.menu("menu_File", "actionReloadFiles")
    gui.event(f"{WINDOW}/reloadOptionsMessageBox/qt_msgbox_buttonbox/reloadExistingButton")
    gui.tick("Planes", 2, False)
    gui.apply()
    gui.look("reloaded", f"({SHOWN}, {BLOCKS})")

    assert gui.play() == {
        "snapshots": ("PencilCodeReader", 2, ["aa", "lnrho"]),
        "slices": (("PencilCodeSliceReader", 2, ["lnrho"]), 3),
        "reloaded": (("PencilCodeSliceReader", 3, ["lnrho"]), 2),
    }
