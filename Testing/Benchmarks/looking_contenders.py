"""The jobs of looking.py: SimHDF through simhdf.open, and the same work with h5py and NumPy."""

import importlib
import time
from collections.abc import Sequence
from typing import Any

import numpy as np

from Benchmarks.contenders import fingerprint_of
from Benchmarks.jobs import Fingerprint, Work
from Support.resources import drop_from_cache


def point_fingerprint(data: Any) -> Fingerprint:
    if not data.IsA("vtkDataSet"):
        return {}
    to_numpy = importlib.import_module("vtkmodules.util.numpy_support").vtk_to_numpy
    arrays = map(data.GetPointData().GetArray, range(data.GetPointData().GetNumberOfArrays()))
    return fingerprint_of({array.GetName(): to_numpy(array) for array in arrays})


def read_with_open(path: str, settings: dict[str, Any]) -> Work:
    simhdf, arrays = importlib.import_module("simhdf"), settings.pop("arrays", None)
    simhdf.open(path, **settings)  # Loads the libraries.
    return Work(lambda: simhdf.open(path, **settings).read(arrays=arrays), point_fingerprint)


def read_strided(path: str, stride: int) -> Work:
    h5py = importlib.import_module("h5py")

    def run() -> dict[str, np.ndarray]:
        with h5py.File(path) as file:
            return {"p": file["p"][::stride, ::stride, ::stride]}

    return Work(run, fingerprint_of)


def derive(path: str, name: str) -> Work:
    h5py = importlib.import_module("h5py")

    def run() -> dict[str, np.ndarray]:
        with h5py.File(path) as file:
            stress = file["s"][()].reshape(-1, 6)
        if name == "s_principal":
            return {name: np.linalg.eigvalsh(stress[:, [[0, 3, 5], [3, 1, 4], [5, 4, 2]]])[:, ::-1]}
        xx, yy, zz, xy, yz, xz = stress.T
        normal = (xx - yy) ** 2 + (yy - zz) ** 2 + (zz - xx) ** 2
        return {name: np.sqrt(normal / 2 + 3 * (xy**2 + yz**2 + xz**2))}

    return Work(run, fingerprint_of)


def play(paths: Sequence[str], pause: float, is_cold: bool) -> Work:
    """Each run is the next step. The pause between them stands for rendering."""
    series = importlib.import_module("simhdf").open(paths)
    for path in paths if is_cold else ():
        drop_from_cache(path)
    times = iter(series.times)

    def next_step() -> None:
        series.reader.UpdateTimeStep(next(times))

    next_step()
    return Work(next_step, clean_up=lambda _: time.sleep(pause))
