"""Reads .vtkhdf files with stock VTK 9.7, in a process of its own that has never loaded h5py."""

import os
import pickle
import subprocess
import sys
from pathlib import Path
from typing import Any, Self

import numpy as np


class Judge:
    """The `judge` fixture. One process serves all tests, and restarts if a file kills it."""

    def __init__(self, python: Path) -> None:
        self.python = python
        self._process: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._process:
            self._process.communicate()

    def read(self, path: str | Path) -> list[Any]:
        """A `Dataset` for each step; a static file has one, whose time is None.

        Any message from the stock reader fails the test.
        """
        return self._ask("read", path)

    def measure(self, path: str | Path) -> list[Any]:
        """The first step's volume, and the area of its surface, as stock filters find them."""
        return self._ask("measure", path)

    def _ask(self, question: str, path: str | Path) -> list[Any]:
        if not self._process or self._process.poll() is not None:
            self._process = subprocess.Popen(
                [self.python, "-Wignore::DeprecationWarning", "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env={"PYTHONPATH": str(Path(__file__).parents[1])},
            )
        pickle.dump((question, os.path.abspath(path)), self._process.stdin)
        self._process.stdin.flush()
        try:
            steps, messages = pickle.load(self._process.stdout)
        except EOFError:
            raise AssertionError(
                f"stock VTK exited with {self._process.wait()} on {path}"
            ) from None
        assert not messages, f"stock VTK complains about {path}:\n{messages}"
        return steps


class _PortablePickler(pickle.Pickler):
    """NumPy 1 cannot load the arrays that NumPy 2 pickles."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, np.ndarray):
            return np.ndarray, (value.shape, value.dtype.str, bytearray(value.tobytes()))
        return NotImplemented


def _measure(reader: Any) -> list[float]:
    from vtkmodules.vtkFiltersGeometry import vtkGeometryFilter
    from vtkmodules.vtkFiltersParallel import vtkIntegrateAttributes

    sizes = []
    for name, source in {"Volume": reader, "Area": reader >> vtkGeometryFilter()}.items():
        sizes.append(float((source >> vtkIntegrateAttributes())().cell_data[name][0]))
    return sizes


def _read_with_stock_vtk(question: str, path: str) -> tuple[list[Any], str]:
    from vtkmodules.vtkCommonCore import vtkOutputWindow, vtkStringOutputWindow
    from vtkmodules.vtkCommonExecutionModel import vtkStreamingDemandDrivenPipeline as Pipeline
    from vtkmodules.vtkIOHDF import vtkHDFReader

    from Support.datasets import copy_dataset

    window = vtkStringOutputWindow()
    vtkOutputWindow.SetInstance(window)
    reader = vtkHDFReader()
    reader.SetUseCache(False)
    reader.SetFileName(path)
    reader.UpdateInformation()
    if question == "measure":
        return _measure(reader), window.GetOutput()
    steps = []
    for time in reader.GetOutputInformation(0).Get(Pipeline.TIME_STEPS()) or [None]:
        if not (reader.UpdatePiece(0, 1, 0) if time is None else reader.UpdateTimeStep(time)):
            return [], window.GetOutput() or "the request failed"
        steps.append(copy_dataset(reader.GetOutputDataObject(0)))
        steps[-1].time = time
    return steps, window.GetOutput()


if __name__ == "__main__":
    while sys.stdin.buffer.peek():  # type: ignore[union-attr]
        _PortablePickler(sys.stdout.buffer).dump(
            _read_with_stock_vtk(*pickle.load(sys.stdin.buffer))
        )
        sys.stdout.buffer.flush()
