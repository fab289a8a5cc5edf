"""The jobs that write. Each takes a folder of .npy arrays, (z, y, x, components), to write."""

import importlib
import os
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from Benchmarks.contenders import (
    Settings,
    dataset_fingerprint,
    our_reader,
    paraview_with_plugin,
    vtk_class,
)
from Benchmarks.jobs import Fingerprint, Work

Arrays = dict[str, np.ndarray]


def load(folder: str) -> Arrays:
    return {path.stem: np.load(path) for path in sorted(Path(folder).glob("*.npy"))}


def grid_of(arrays: Arrays, axis: int = 0, part: int = 0, parts: int = 1) -> Any:
    """A piece along x, y or z, which shares a plane of points with the next."""
    to_vtk = importlib.import_module("vtkmodules.util.numpy_support").numpy_to_vtk
    extent = [bound for size in arrays["points"].shape[2::-1] for bound in (0, size - 1)]
    cells = extent[2 * axis + 1]
    extent[2 * axis : 2 * axis + 2] = cells * part // parts, cells * (part + 1) // parts
    box = tuple(slice(extent[i], extent[i + 1] + 1) for i in (4, 2, 0))
    grid = vtk_class("vtkCommonDataModel", "vtkStructuredGrid")
    grid.SetExtent(extent)
    grid.SetPoints(vtk_class("vtkCommonCore", "vtkPoints"))
    for name, values in arrays.items():
        array = to_vtk(np.ascontiguousarray(values[box]).reshape(-1, values.shape[-1]), deep=True)
        array.SetName(name)
        if name == "points":
            grid.GetPoints().SetData(array)
        else:
            grid.GetPointData().AddArray(array)
    return grid


def series_source(arrays: Arrays, steps: int) -> Any:
    """One mesh, and a scalar that differs in each step."""
    return source_of(
        [grid_of({**arrays, "pressure": arrays["pressure"] + n}) for n in range(steps)]
    )


def source_of(grids: Sequence[Any]) -> Any:
    """Steps that are made beforehand, at the times 0, 1 and so on."""
    base = importlib.import_module("vtkmodules.util.vtkAlgorithm").VTKPythonAlgorithmBase
    pipeline = vtk_class("vtkCommonExecutionModel", "vtkStreamingDemandDrivenPipeline")
    steps, kind = len(grids), grids[0].GetClassName()

    def inform(_: Any, __: Any, ___: Any, outputs: Any) -> int:
        output = outputs.GetInformationObject(0)
        if kind == "vtkStructuredGrid":
            output.Set(pipeline.WHOLE_EXTENT(), grids[0].GetExtent(), 6)
        output.Set(pipeline.TIME_STEPS(), list(range(steps)), steps)
        output.Set(pipeline.TIME_RANGE(), [0, steps - 1], 2)
        return 1

    def produce(source: Any, _: Any, __: Any, outputs: Any) -> int:
        step = outputs.GetInformationObject(0).Get(pipeline.UPDATE_TIME_STEP())
        source.GetOutputDataObject(0).ShallowCopy(grids[int(step)])
        return 1

    source_class = type("Series", (base,), {"RequestInformation": inform, "RequestData": produce})
    return source_class(nInputPorts=0, outputType=kind)


def last_step_fingerprint(path: str) -> Fingerprint:
    if path.endswith(".vts"):
        reader = vtk_class("vtkIOXML", "vtkXMLStructuredGridReader")
        reader.SetFileName(path)
    else:
        reader = our_reader("VTKHDFGenericReader", [path], {"Controller": None})
    reader.UpdateTimeStep(1e9)
    return dataset_fingerprint(reader.GetOutputDataObject(0))


def writing(path: str, write: Callable[[], Any], ranks: int = 1) -> Work:
    """Nobody syncs, and each run starts without a file."""
    figures: dict[str, float] = {}

    def fingerprint(_: Any) -> Fingerprint:
        figures["bytes"] = os.path.getsize(path)  # Later, another rank may have removed the file.
        return {name: total / ranks for name, total in last_step_fingerprint(path).items()}

    return Work(write, fingerprint, lambda _: Path(path).unlink(missing_ok=True), lambda _: figures)


def write_from(
    make_input: Callable[[], Any], writer: Sequence[str], path: str, settings: Settings
) -> Work:
    """`writer` is a module and a class. The input is an algorithm or a dataset."""
    vtk_class(*writer)  # Loads the libraries.

    def run() -> None:
        source, algorithm = make_input(), vtk_class(*writer)
        algorithm.SetFileName(path)
        if source.IsA("vtkAlgorithm"):
            algorithm.SetInputConnection(source.GetOutputPort())
        else:
            algorithm.SetInputDataObject(source)
        for setting, value in settings.items():
            getattr(algorithm, f"Set{setting}")(value)
        algorithm.Write()

    return writing(path, run)


def write_with_class(writer: Sequence[str], folder: str, steps: int, settings: Settings) -> Work:
    path = f"{folder}/out.{'vts' if 'XML' in writer[1] else 'vtkhdf'}"
    source = series_source(load(folder), steps) if steps else grid_of(load(folder))
    return write_from(lambda: source, writer, path, settings)


def write_own_piece(folder: str, axis: int) -> Work:
    paraview_with_plugin()
    path = f"{folder}/out.vtkhdf"
    writer = vtk_class("vtkSimHDFWriters", "vtkVTKHDFStructuredGridWriter")
    rank, ranks = (c := writer.GetController()).GetLocalProcessId(), c.GetNumberOfProcesses()
    writer.SetInputDataObject(grid_of(load(folder), axis, rank, ranks))
    writer.SetFileName(path)
    return writing(path, writer.Write, ranks)


def write_with_save_data(folder: str) -> Work:
    simple, path = paraview_with_plugin(), f"{folder}/out.vtkhdf"
    source = simple.TrivialProducer()
    source.GetClientSideObject().SetOutput(grid_of(load(folder)))
    source.UpdatePipeline()
    return writing(path, lambda: simple.SaveData(path, proxy=source))


def write_bytes(folder: str) -> Work:
    """The floor: a write of each array."""
    arrays, path = load(folder), Path(folder, "out.bytes")

    def run() -> None:
        with open(path, "wb") as file:
            for values in arrays.values():
                file.write(values.data)

    return Work(run, clean_up=lambda _: path.unlink())


def run_command(command: Sequence[str], output: str) -> Work:
    def run() -> None:
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)

    return Work(run, clean_up=lambda _: Path(output).unlink(missing_ok=True))


def keep_a_file(folder: str, path: str, level: int) -> Work:
    writer = vtk_class("vtkSimHDFWriters", "vtkVTKHDFStructuredGridWriter")
    writer.SetInputDataObject(grid_of(load(folder)))
    writer.SetFileName(path)
    writer.SetCompressionLevel(level)
    return Work(writer.Write)


def record_and_play(folder: str, steps: int) -> Work:
    """The figures are the median times of a step in the first and in the last tenth."""
    source, path = series_source(load(folder), steps), f"{folder}/long.vtkhdf"

    def each_step(verb: str, algorithm: Any) -> dict[str, float]:
        seconds = []
        for step in range(steps):
            start = time.perf_counter()
            algorithm.UpdateTimeStep(step)
            seconds.append(time.perf_counter() - start)
        tenths = {"first": seconds[: steps // 10], "last": seconds[-steps // 10 :]}
        return {f"{verb} {name}": statistics.median(part) for name, part in tenths.items()}

    def run() -> dict[str, float]:
        recorder = vtk_class("vtkSimHDFWriters", "vtkWriteVTKHDFStructuredGrid")
        recorder.SetInputConnection(source.GetOutputPort())
        recorder.SetFileName(path)
        reader = our_reader("VTKHDFStructuredGridReader", [path], {})
        return each_step("Write", recorder) | each_step("Play", reader)

    return Work(run, lambda _: last_step_fingerprint(path), figures=lambda figures: figures)
