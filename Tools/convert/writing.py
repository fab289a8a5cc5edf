"""Takes the reader's chosen steps, as a grid, to the writer."""

from argparse import Namespace
from collections.abc import Callable
from typing import Any

import numpy as np
from paraview import simple
from vtkmodules.vtkCommonDataModel import vtkDataObject

from convert import ConvertError, reading, resampling


def convert(reader: Any, options: Namespace, report: Callable[[str], None]) -> None:
    reading.select_mesh(reader, options.mesh)
    reading.select_arrays(reader, options.arrays)
    reader.UpdatePipelineInformation()
    reading.check(reader)

    source, times = reader, _chosen_times(reader, options)
    is_grid = reader.GetClientSideObject().GetOutputDataObject(0).IsA("vtkStructuredGrid")
    if not is_grid and reader.GetXMLName() != reading.READERS["mesh"]:
        raise ConvertError(
            "the input is a set of points, with no cells; "
            "partition groups of another shape can be chosen with --arrays or --set Layout=..."
        )
    if options.resample:
        source, times = resampling.resample(reader, times, options.resample)
    elif not is_grid:
        raise ConvertError("a mesh is not a grid: sample it onto one with --resample NX NY NZ")
    if len(times) < len(reading.times(reader)):
        steps = np.searchsorted(reading.times(reader), times).tolist()
        source = simple.ExtractTimeSteps(Input=source, TimeStepIndices=steps)

    writer = simple.VTKHDFStructuredGridWriter(
        Input=source,
        FileName=options.output,
        CompressionLevel=options.compress,
        ExistingFile="Append" if options.append else "Replace",
    )
    _report_steps(source, times, report)
    writer.UpdatePipeline()
    reading.check(reader)
    reading.check(writer)
    report(f"Wrote {options.output}")


def _chosen_times(reader: Any, options: Namespace) -> list[float]:
    times = reading.times(reader)
    chosen = [time for time in times if options.first <= time <= options.last]
    if not chosen:
        raise ConvertError(f"--from and --to leave no step of times {times[0]:g} to {times[-1]:g}")
    return chosen[:: options.every]


def _report_steps(source: Any, times: list[float], report: Callable[[str], None]) -> None:
    numbers = {time: number for number, time in enumerate(times, 1)}

    def on_read(algorithm: Any, _: str) -> None:
        time = algorithm.GetOutputDataObject(0).GetInformation().Get(vtkDataObject.DATA_TIME_STEP())
        if time in numbers:
            report(f"Step {numbers.pop(time)} of {len(times)}, time {time:g}")

    source.GetClientSideObject().AddObserver("EndEvent", on_read)
