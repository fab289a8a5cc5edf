"""Takes the reader's chosen steps, as a grid, to the writer."""

from argparse import Namespace
from collections.abc import Callable
from typing import Any

from paraview import simple
from vtkmodules.vtkCommonDataModel import vtkDataObject

from convert import ConvertError, reading


def convert(reader: Any, options: Namespace, report: Callable[[str], None]) -> None:
    reading.select_mesh(reader, options.mesh)
    reading.select_arrays(reader, options.arrays)
    reader.UpdatePipelineInformation()
    reading.check(reader)

    source, times = _select_steps(reader, options)
    if options.resample:
        _refuse_shared_names(reader, times)
        source = simple.ResampleToImage(Input=source, SamplingDimensions=options.resample)
    elif not reader.GetClientSideObject().GetOutputDataObject(0).IsA("vtkStructuredGrid"):
        raise ConvertError("the input is not a grid: sample it onto one with --resample NX NY NZ")

    writer = simple.VTKHDFStructuredGridWriter(
        Input=source,
        FileName=options.output,
        CompressionLevel=options.compress,
        ExistingFile="Append" if options.append else "Replace",
    )
    _report_steps(reader, times, report)
    writer.UpdatePipeline()
    reading.check(reader)
    reading.check(writer)
    report(f"Wrote {options.output}")


def _select_steps(reader: Any, options: Namespace) -> tuple[Any, list[float]]:
    times = reading.times(reader) or [0.0]
    steps = [step for step, time in enumerate(times) if options.first <= time <= options.last]
    if not steps:
        raise ConvertError(f"--from and --to leave no step of times {times[0]:g} to {times[-1]:g}")
    steps = steps[:: options.every]
    if len(steps) < len(times):
        reader = simple.ExtractTimeSteps(Input=reader, TimeStepIndices=steps)
    return reader, [times[step] for step in steps]


def _refuse_shared_names(reader: Any, times: list[float]) -> None:
    """Resampling turns cell arrays into point arrays, and keeps one of two with the same name."""
    if not reading.on_offer(reader, "CellArrays"):
        return
    if not set(reader.PointArrays) & set(reader.CellArrays):
        return
    # The lists cover all meshes and steps, so only the data can tell.
    for time in times:
        reader.UpdatePipeline(time)
        if shared := sorted(set(reader.PointData.keys()) & set(reader.CellData.keys())):
            raise ConvertError(
                f"resampling would lose an array, as {shared[0]!r} is both point and cell data: "
                f"choose with --arrays point:{shared[0]} or cell:{shared[0]}"
            )


def _report_steps(reader: Any, times: list[float], report: Callable[[str], None]) -> None:
    numbers = {time: number for number, time in enumerate(times, 1)}

    def on_read(algorithm: Any, _: str) -> None:
        time = algorithm.GetOutputDataObject(0).GetInformation().Get(vtkDataObject.DATA_TIME_STEP())
        if time in numbers:
            report(f"Step {numbers.pop(time)} of {len(times)}, time {time:g}")

    reader.GetClientSideObject().AddObserver("EndEvent", on_read)
