"""Plays a list of calls to simhdf::StructuredGridFile on all ranks.

outcome = play(path, grid, [Put("Points", xyz), Begin(0.5), Put("p", p), END, CLOSE])
"""

import ctypes
import functools
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from Support import ranks

Extent = tuple[int, ...]  # Inclusive bounds: x low, x high, y low, ...
Call = Callable[[Extent], str | None]  # Takes the grid, and gives an error.


@functools.cache
def _library() -> Any:
    library = ctypes.CDLL(os.environ["SIMHDF_BUILD"] + "/lib/libregion-calls.so")
    for name in ("Open", "Begin", "Write", "Numbers", "Texts", "End", "Flush", "Close", "Drop"):
        getattr(library, "region" + name).restype = ctypes.c_char_p
    return library


def _call(name: str, *arguments: Any) -> str:
    return str(getattr(_library(), "region" + name)(*arguments).decode())


def _bounds(values: Sequence[int]) -> Any:
    return (ctypes.c_int64 * len(values))(*values)


def _type_of(values: np.ndarray) -> tuple[Any, int]:
    return ctypes.c_char(values.dtype.kind.encode()), values.itemsize


def cells_of(grid: Extent) -> Extent:
    return tuple(
        bound - (i % 2 if grid[i | 1] > grid[i & ~1] else 0) for i, bound in enumerate(grid)
    )


def shape_of(box: Extent) -> tuple[int, ...]:
    """In NumPy's order: z, y, x."""
    return tuple(box[i + 1] - box[i] + 1 for i in (4, 2, 0))


def slices_of(box: Extent, whole: Extent) -> tuple[slice, ...]:
    return tuple(slice(box[i] - whole[i], box[i + 1] - whole[i] + 1) for i in (4, 2, 0))


def split(box: Extent, axis: int, parts: int = ranks.COUNT) -> list[tuple[int, Extent]]:
    """A slab for each rank; some are empty if the axis is short."""
    low, size = box[2 * axis], box[2 * axis + 1] - box[2 * axis] + 1
    ends = [low + size * part // parts for part in range(parts + 1)]
    return [
        (part, (*box[: 2 * axis], ends[part], ends[part + 1] - 1, *box[2 * axis + 2 :]))
        for part in range(parts)
    ]


@dataclass
class Put:
    """Boxes of `values`, which is the whole array as (z, y, x, components)."""

    name: str  # "Points" for the mesh.
    values: np.ndarray
    boxes: list[tuple[int, Extent]] | None = None  # With their ranks. By default, slabs along x.
    on_cells: bool = False
    halo: int = 0

    def __call__(self, grid: Extent) -> str:
        whole = cells_of(grid) if self.on_cells else grid
        buffers, bounds = [], []
        for rank, box in split(whole, 0) if self.boxes is None else self.boxes:
            if rank == ranks.RANK:
                padding = [(self.halo, self.halo)] * 3 + [(0, 0)]
                part = self.values[slices_of(box, whole)]
                part = np.pad(part, padding, constant_values=99) if self.halo else part
                buffers.append(np.ascontiguousarray(part))
                bounds += [b + (self.halo if i % 2 else -self.halo) for i, b in enumerate(box)]
                bounds += box
        return _call(
            "Write",
            0 if self.name == "Points" else 2 if self.on_cells else 1,
            self.name.encode(),
            *_type_of(self.values),
            self.values.shape[-1],
            len(buffers),
            (ctypes.c_void_p * len(buffers))(*(buffer.ctypes.data for buffer in buffers)),
            _bounds(bounds),
        )


@dataclass
class Field:
    name: str
    values: np.ndarray | list[str]  # Numbers are (tuples, components).

    def __call__(self, _: Extent) -> str:
        if isinstance(self.values, list):
            texts = (ctypes.c_char_p * len(self.values))(*(t.encode() for t in self.values))
            return _call("Texts", self.name.encode(), texts, len(texts))
        address = ctypes.c_void_p(self.values.ctypes.data)
        return _call(
            "Numbers", self.name.encode(), *_type_of(self.values), address, *self.values.shape
        )


@dataclass
class Begin:
    time: float

    def __call__(self, _: Extent) -> str:
        return _call("Begin", ctypes.c_double(self.time))


@dataclass
class _Plain:
    name: str

    def __call__(self, _: Extent) -> str:
        return _call(self.name)


END, FLUSH, CLOSE = _Plain("End"), _Plain("Flush"), _Plain("Close")


@dataclass
class OnLastRank:
    """One call on the last rank, and another on all the rest."""

    last: Call
    others: Call = lambda _: None

    def __call__(self, grid: Extent) -> str | None:
        return (self.last if ranks.RANK == ranks.COUNT - 1 else self.others)(grid)


@dataclass
class Options:
    mesh_mode: str = "Auto"
    existing_file: str = "Replace"
    compression_level: int = 0
    back_end: str = "Auto"
    largest_chunk: int = 4 << 20
    left_out_is_absent: bool = False
    replace_on_close: bool = False


@dataclass
class Outcome:
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def play(
    path: Path, grid: Extent, calls: Sequence[Call], go_on: bool = False, **options: Any
) -> Outcome:
    """Stops at the first error unless told to go on. All ranks must get the same errors."""
    outcomes = ranks.on_every_rank(_play, str(path), grid, calls, go_on, Options(**options))
    assert all(outcome.errors == outcomes[0].errors for outcome in outcomes), outcomes
    first: Outcome = outcomes[0]
    return first


def _play(path: str, grid: Extent, calls: Sequence[Call], go_on: bool, options: Options) -> Outcome:
    error = _call(
        "Open",
        os.fsencode(path),
        _bounds(grid),
        ["Auto", "Static", "Fixed", "Moving"].index(options.mesh_mode),
        ["Replace", "Append", "Fail"].index(options.existing_file),
        options.compression_level,
        ["Auto", "Parallel", "Serial"].index(options.back_end),
        options.largest_chunk,
        options.left_out_is_absent,
        options.replace_on_close,
    )
    if error:
        return Outcome([error])
    errors = []
    for call in calls:
        if failure := call(grid):
            errors.append(failure)
            if not go_on:
                break
    return Outcome(errors, _call("Drop").splitlines())
