"""The jobs that read: SimHDF through each interface, the peers, and the floor."""

import importlib
import mmap
import os
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from typing import Any

import numpy as np

from Benchmarks.jobs import Fingerprint, Work

Settings = Mapping[str, Any]


def vtk_class(module: str, name: str) -> Any:
    package = "simhdf" if module.startswith("vtkSimHDF") else "vtkmodules"
    return getattr(importlib.import_module(f"{package}.{module}"), name)()


def fingerprint_of(arrays: Mapping[str, np.ndarray]) -> Fingerprint:
    """Sums that change when a value does, or moves to another tuple or component."""
    sums = {}
    for name, values in arrays.items():
        flat = values.reshape(-1)
        for period in (1, 7, 1009):
            sums[f"{name} / {period}"] = float(np.abs(flat[::period]).sum(dtype=float))
    return sums


def dataset_fingerprint(data: Any) -> Fingerprint:
    to_numpy = importlib.import_module("vtkmodules.util.numpy_support").vtk_to_numpy
    data = data.GetPartition(0) if data.IsA("vtkPartitionedDataSet") else data
    arrays = {"points": data.GetPoints().GetData()} if data.IsA("vtkPointSet") else {}
    for attributes in (data.GetPointData(), data.GetCellData()):
        for i in range(attributes.GetNumberOfArrays()):
            arrays[attributes.GetArrayName(i)] = attributes.GetArray(i)
    if data.IsA("vtkUnstructuredGrid"):
        arrays["cells"] = data.GetCells().GetConnectivityArray()
    return fingerprint_of({name: to_numpy(array) for name, array in arrays.items()})


def owned_fingerprint(data: Any) -> Fingerprint:
    """Sums over what a piece owns, which add up over the ranks."""
    to_numpy = importlib.import_module("vtkmodules.util.numpy_support").vtk_to_numpy
    sums = {}
    for attributes in (data.GetPointData(), data.GetCellData()):
        flags = attributes.GetArray("vtkGhostType")
        owned = to_numpy(flags) == 0 if flags else slice(None)
        for name in map(attributes.GetArrayName, range(attributes.GetNumberOfArrays())):
            if not name.startswith(("vtk", "Global")):
                sums[name] = float(to_numpy(attributes.GetArray(name))[owned].sum(dtype=float))
    return sums


def our_reader(name: str, paths: Sequence[str], settings: Settings) -> Any:
    reader = vtk_class("vtkSimHDFReaders", f"vtk{name}")
    for path in paths:
        reader.AddFileName(path)
    for setting, value in settings.items():
        if setting == "PointArrays":
            reader.UpdateInformation()
            reader.GetPointDataArraySelection().DisableAllArrays()
            reader.GetPointDataArraySelection().EnableArray(value)
        else:
            getattr(reader, f"Set{setting}")(value)
    return reader


def stock_reader(path: str) -> Any:
    if path.endswith(".xmf"):
        reader = vtk_class("vtkIOXdmf3", "vtkXdmf3Reader")
    else:
        reader = vtk_class("vtkIOHDF", "vtkHDFReader")
    reader.SetFileName(path)
    return reader


def output_of(reader: Any, *piece: int) -> Any:
    if not reader.UpdatePiece(*piece or (0, 1, 0)):
        raise RuntimeError(f"{reader.GetClassName()} failed")
    return reader.GetOutputDataObject(0)


def reading(
    make_reader: Callable[[], Any], fingerprint: Callable[[Any], Fingerprint], *piece: int
) -> Work:
    """The result is the reader, since vtkXdmf3Reader's output dies with it."""
    make_reader()  # Loads the libraries.

    def run() -> Any:
        reader = make_reader()
        output_of(reader, *piece)
        return reader

    return Work(run, lambda reader: fingerprint(reader.GetOutputDataObject(0)))


def read_with_class(name: str, path: str, settings: Settings | None = None) -> Work:
    return reading(lambda: our_reader(name, [path], settings or {}), dataset_fingerprint)


def read_with_stock(path: str) -> Work:
    return reading(lambda: stock_reader(path), dataset_fingerprint)


def read_and_merge(path: str) -> Work:
    def make_filter() -> Any:
        merge = vtk_class("vtkFiltersCore", "vtkStaticCleanUnstructuredGrid")
        reader = stock_reader(path)
        merge.SetInputConnection(reader.GetOutputPort())
        return merge

    return reading(make_filter, dataset_fingerprint)


def paraview_with_plugin() -> Any:
    simple = importlib.import_module("paraview.simple")
    simple.LoadPlugin(os.environ["SIMHDF_PLUGIN"], ns=vars(simple))
    return simple


def read_with_proxy(name: str, path: str) -> Work:
    simple = paraview_with_plugin()

    def run() -> Any:
        reader = getattr(simple, name)(FileName=[path])
        reader.UpdatePipeline()
        return reader

    def fingerprint(reader: Any) -> Fingerprint:
        return dataset_fingerprint(reader.GetClientSideObject().GetOutputDataObject(0))

    return Work(run, fingerprint, simple.Delete)


def read_own_piece(name: str, path: str, ghost_levels: int) -> Work:
    paraview_with_plugin()
    ranks = our_reader(name, [], {}).GetController()
    piece = (ranks.GetLocalProcessId(), ranks.GetNumberOfProcesses(), ghost_levels)
    return reading(lambda: our_reader(name, [path], {}), owned_fingerprint, *piece)


def next_surface(paths: Sequence[str]) -> Work:
    """Steps back and forth between two times, through the filter that ParaView 6.2 draws with."""
    is_ours = paths[0].endswith(".h5")
    reader = our_reader("H5cMeshReader", paths, {}) if is_ours else stock_reader(paths[0])
    surface = vtk_class("vtkFiltersParallel", "vtkGeometryFilterDispatcher")
    surface.SetUseOutline(0)
    surface.SetInputConnection(reader.GetOutputPort())
    surface.UpdateTimeStep(0)
    times = cycle([1, 0])
    return Work(
        lambda: surface.UpdateTimeStep(next(times)),
        lambda _: owned_fingerprint(surface.GetOutputDataObject(0)),
    )


def open_series(folder: str) -> Work:
    paths = [entry.path for entry in os.scandir(folder)]
    pipeline = vtk_class("vtkCommonExecutionModel", "vtkStreamingDemandDrivenPipeline")

    def run() -> Any:
        reader = our_reader("H5cMeshReader", paths, {})
        reader.UpdateInformation()
        return reader.GetOutputInformation(0).Get(pipeline.TIME_STEPS())

    return Work(run, lambda times: {"times": sum(times)})


def read_bytes(path: str, threads: int = 0) -> Work:
    """The floor: pread into fresh huge pages, on all cores by default."""
    size, threads = os.path.getsize(path), threads or len(os.sched_getaffinity(0))
    part = -(-size // threads)

    def run() -> Any:
        memory = mmap.mmap(-1, size, mmap.MAP_PRIVATE)
        memory.madvise(mmap.MADV_HUGEPAGE)

        def read(start: int) -> None:
            end = min(start + part, size)
            while start < end:
                start += os.preadv(file.fileno(), [memoryview(memory)[start:end]], start)

        with open(path, "rb") as file, ThreadPoolExecutor(threads) as pool:
            list(pool.map(read, range(0, size, part)))
        return memory

    return Work(run)
