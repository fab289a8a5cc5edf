"""Takes the reader's chosen steps to the writer."""

from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from paraview import simple
from vtkmodules.vtkCommonDataModel import vtkDataObject

from convert import ConvertError, launching, reading, resampling, selecting, warn
from convert.messages import Messages

Report = Callable[[str], None]


def wants_structured(options: Namespace) -> bool:
    """A file that is continued keeps its type, and its points must be made in the same way."""
    is_continued = options.append or options.restart
    judge = reading.classes().vtkVTKHDFStructuredGridReader()
    return options.structured or bool(is_continued and judge.CanReadFile(options.output))


def convert(reader: Any, options: Namespace, messages: Messages, report: Report) -> None:
    is_numbered = reader.GetClientSideObject().GetTimesArePositions()
    if options.restart and is_numbered and options.first is None and Path(options.output).exists():
        raise ConvertError(
            "--restart cannot tell where files without times belong: "
            "give all of them, and the first new step's number with --from"
        )
    mesh = resampling.mesh_for(reader, options.mesh) if options.resample else options.mesh
    selecting.select(reader, mesh, options.arrays, messages)
    _tell_points_source(reader, options, report)
    source, times = reader, _chosen_times(reader, options)
    if options.resample:
        source, times = resampling.resample(reader, times, options.resample)
    elif options.structured and not reader.GetClientSideObject().GetHasGrid():
        raise ConvertError("--structured needs a grid: sample onto one with --resample NX NY NZ")
    if len(times) < len(reading.times(reader)):
        steps = np.searchsorted(reading.times(reader), times).tolist()
        source = simple.ExtractTimeSteps(Input=source, TimeStepIndices=steps)

    writer = simple.VTKHDFGenericWriter(
        Input=source,
        FileName=options.output,
        CompressionLevel=options.compress,
        AsStructuredGrid=options.structured,
        ExistingFile="Restart" if options.restart else "Append" if options.append else "Replace",
    )
    _report_steps(source, times, report)
    input_errors = _cancel_after_an_error(source, writer, messages)
    remove_new_file = _removal_of_new_file(source, options)
    writer.UpdatePipeline()
    errors = [reading.last_error(reader), *input_errors, reading.last_error(writer)]
    if error := next(filter(None, errors), None):
        remove_new_file()
        raise ConvertError(error)
    messages.check()
    report(f"Wrote {options.output}")


def _tell_points_source(reader: Any, options: Namespace, report: Report) -> None:
    source = reader.GetClientSideObject().GetPointsSource()
    is_meant = {"Origin", "Spacing", "Coordinates"} & {name for name, _ in options.settings}
    if (
        "Origin and Spacing" in source
        and not is_meant
        and reader.GetClientSideObject().GetHasGrid()
    ):
        warn(
            "no coordinates are found, so the points are their indices; "
            "see --set Coordinates=..., GridFile=... and Spacing=..."
        )
    elif source:
        report(f"Points from {source}")


def _chosen_times(reader: Any, options: Namespace) -> list[float]:
    def is_in_order(a: float | None, b: float | None) -> bool:
        return (
            a is None or b is None or a <= b or reading.classes().vtkSimHDFFormats.IsSameTime(a, b)
        )

    times = reading.times(reader)
    chosen = [t for t in times if is_in_order(options.first, t) and is_in_order(t, options.last)]
    if not chosen:
        raise ConvertError(f"--from and --to leave no step of times {times[0]:g} to {times[-1]:g}")
    return chosen[:: options.every]


def _cancel_after_an_error(source: Any, writer: Any, messages: Messages) -> list[str]:
    """A filter may report an error and still give output, which must not replace the old file.

    The list that is returned gets the errors that come from the source.
    """
    errors: list[str] = []
    source.GetClientSideObject().AddObserver("EndEvent", lambda *_: errors.extend(messages.errors))
    writer.GetClientSideObject().AddObserver(
        "ProgressEvent", lambda algorithm, _: errors and algorithm.SetAbortExecute(1)
    )
    return errors


def _removal_of_new_file(source: Any, options: Namespace) -> Callable[[], None]:
    """A new file appears with its first step. One that takes its name later is another job's."""
    path = launching.new_file(options)
    inodes: list[int | None] = []

    def inode() -> int | None:
        return path.stat().st_ino if path and path.exists() else None

    def remove() -> None:
        if path and next(filter(None, inodes), 0) == inode():
            path.unlink(missing_ok=True)

    source.GetClientSideObject().AddObserver("EndEvent", lambda *_: inodes.append(inode()))
    return remove


def _report_steps(source: Any, times: list[float], report: Report) -> None:
    numbers = {time: number for number, time in enumerate(times, 1)}

    def on_read(algorithm: Any, _: str) -> None:
        time = algorithm.GetOutputDataObject(0).GetInformation().Get(vtkDataObject.DATA_TIME_STEP())
        if time in numbers:
            report(f"Step {numbers.pop(time)} of {len(times)}, time {time:g}")

    source.GetClientSideObject().AddObserver("EndEvent", on_read)
