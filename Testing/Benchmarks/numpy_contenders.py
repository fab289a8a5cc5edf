"""The same reading done as a capable user would do it, with h5py and NumPy."""

import os
from typing import Any

import h5py
import numpy as np

from Benchmarks.contenders import fingerprint_of
from Benchmarks.jobs import Work

INTERIOR = (slice(3, -3),) * 3


def read_times(folder: str) -> Work:
    paths = [entry.path for entry in os.scandir(folder)]

    def time_of(path: str) -> float:
        with h5py.File(path) as file:
            return float(file.attrs["time"])

    return Work(lambda: list(map(time_of, paths)), lambda times: {"times": sum(times)})


def read_partitions(path: str) -> Work:
    def run() -> dict[str, np.ndarray]:
        with h5py.File(path) as file:
            arrays = {name: group["data"][()] for name, group in file.items()}
        arrays["points"] = arrays.pop("coords")
        return arrays

    return Work(run, fingerprint_of)


def read_snapshot(path: str, spherical: bool) -> Work:
    def run() -> dict[str, np.ndarray]:
        with h5py.File(path) as file:
            if "tags" in file:
                data = file["data"][()]
                stored = {name: data[tag[0] - 1] for name, tag in file["tags"].items()}
            else:
                stored = {name: values[()][INTERIOR] for name, values in file["data"].items()}
            x, y, z = _coordinates(file)
        arrays = {name: np.ascontiguousarray(stored[name]) for name in ("lnrho", "ss")}
        vectors = {2 * stem: [stored[stem + axis] for axis in "xyz"] for stem in "ua"}
        points = [x, y, z]
        if spherical:
            points = [x * (np.sin(y) * np.cos(z)), x * (np.sin(y) * np.sin(z)), x * np.cos(y)]
            vectors = {name: _turned(local, y, z) for name, local in vectors.items()}
        return arrays | _stacked(points=points, **vectors)

    return Work(run, fingerprint_of)


def derive_curl(path: str) -> Work:
    def run() -> dict[str, np.ndarray]:
        with h5py.File(path) as file:
            potential = [file[f"data/a{axis}"][()] for axis in "xyz"]
            spacings = _coordinates(file, "grid/d{}_1")
            points = _coordinates(file)

        def derivative(component: int, axis: int) -> Any:
            def shifted(by: int) -> Any:
                box = list(INTERIOR)
                box[2 - axis] = slice(3 + by, by - 3 or None)
                return potential[component][tuple(box)]

            steps = [shifted(by) - shifted(-by) for by in (1, 2, 3)]
            return (45 * steps[0] - 9 * steps[1] + steps[2]) * (spacings[axis] / 60)

        curl = [derivative(k, j) - derivative(j, k) for j, k in ((1, 2), (2, 0), (0, 1))]
        return _stacked(points=points, curl_aa=curl)

    return Work(run, fingerprint_of)


def _coordinates(file: Any, pattern: str = "grid/{}") -> list[np.ndarray]:
    x, y, z = (file[pattern.format(axis)][3:-3] for axis in "xyz")
    return [x, y[:, None], z[:, None, None]]


def _turned(local: list[np.ndarray], colatitude: np.ndarray, azimuth: np.ndarray) -> list[Any]:
    radial, south, east = local
    outward = radial * np.sin(colatitude) + south * np.cos(colatitude)
    return [
        outward * np.cos(azimuth) - east * np.sin(azimuth),
        outward * np.sin(azimuth) + east * np.cos(azimuth),
        radial * np.cos(colatitude) - south * np.sin(colatitude),
    ]


def _stacked(**vectors: list[Any]) -> dict[str, np.ndarray]:
    return {name: np.stack(np.broadcast_arrays(*parts), axis=-1) for name, parts in vectors.items()}
