"""Draws samples side by side. Usage: pvpython Data/render.py OUT.png [plate] [duct] [shell]

The plugin must be on PV_PLUGIN_PATH, and there must be a display, such as xvfb-run's.
"""

import sys
from pathlib import Path
from typing import Any

from paraview import simple

DATA = Path(__file__).parent
SIZE = (640, 560)
BACKGROUND = [0.09, 0.1, 0.13]

Camera = tuple[list[float], list[float]]  # From where, to where.


def series(pattern: str) -> list[str]:
    return sorted(map(str, DATA.glob(pattern)))


def show(source: Any, view: Any, colour: tuple[str, ...], title: str, preset: str) -> Any:
    display = simple.Show(source, view)
    simple.ColorBy(display, colour)
    display.RescaleTransferFunctionToDataRange(False)
    display.Ambient, display.Diffuse, display.EdgeColor = 0.25, 0.8, [0.12, 0.12, 0.16]
    display.LookupTable.ApplyPreset(preset, True)
    display.SetScalarBarVisibility(view, True)
    bar = simple.GetScalarBar(display.LookupTable, view)
    bar.Title, bar.ComponentTitle, bar.Orientation = title, "", "Horizontal"
    bar.WindowLocation, bar.ScalarBarLength, bar.AddRangeLabels = "Lower Center", 0.6, 0
    bar.TitleFontSize, bar.LabelFontSize = 20, 16
    return display


def plate(view: Any) -> Camera:
    reader = simple.H5cMeshReader(FileName=series("plate/*.h5"))
    bent = simple.WarpByVector(Input=reader, Vectors=["POINTS", "displacement"], ScaleFactor=60)
    display = show(bent, view, ("POINTS", "stress", "XX"), "h5c mesh: stress XX, MPa", "Turbo")
    display.Representation = "Surface With Edges"
    return [3.4, -9.2, 10.2], [0.2, -0.6, -0.3]


def duct(view: Any) -> Camera:
    reader = simple.H5cPartitionReader(FileName=series("duct/*.h5"))
    title = "Partition groups: pressure"
    display = show(reader, view, ("POINTS", "pressure"), title, "Viridis (matplotlib)")
    display.Representation = "Surface With Edges"
    return [3.4, -6.6, 6.6], [0, 0, 0.5]


def shell(view: Any) -> Camera:
    reader = simple.PencilCodeReader(FileName=series("shell/data/allprocs/VAR*.h5"))
    show(reader, view, ("POINTS", "uu", "Magnitude"), "Pencil Code: speed", "Inferno (matplotlib)")
    return [4, -1.6, 1.6], [0, 0, -0.15]


def main(output: str, *names: str) -> None:
    samples = {sample.__name__: sample for sample in (plate, duct, shell)}
    chosen = [samples[name] for name in names or samples]
    layout = simple.CreateLayout()
    cell = 0
    for number, sample in enumerate(chosen):
        view = simple.CreateView("RenderView", OrientationAxesVisibility=0, UseFXAA=1)
        view.UseColorPaletteForBackground, view.Background = 0, BACKGROUND
        if remaining := len(chosen) - 1 - number:
            cell = layout.SplitHorizontal(cell, 1 / (remaining + 1))
        layout.AssignView(cell, view)
        cell += 1
        camera = sample(view)
        simple.Render(view)  # The first render moves the camera.
        view.CameraPosition, view.CameraFocalPoint = camera
        view.CameraViewUp = (0, 0, 1)
    layout.SetSize(SIZE[0] * len(chosen), SIZE[1])
    simple.SaveScreenshot(output, layout, SeparatorColor=BACKGROUND)


main(*sys.argv[1:])
