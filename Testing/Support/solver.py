"""Plays a list of a solver's calls to the library, through its C interface, on all ranks.

outcome = play(path, grid, [Put("Points", xyz), Begin(0.5), Put("p", p), END, CLOSE])
"""

import os
from collections.abc import Callable, Sequence
from ctypes import byref, c_char_p, c_double, c_int64, c_void_p
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from Support import c_interface as c
from Support import ranks

Extent = tuple[int, ...]  # Inclusive bounds: x low, x high, y low, ...
Call = Callable[["Writer"], str | None]  # Gives an error.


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
class Options:
    mesh_mode: str = "Auto"
    existing_file: str = "Replace"
    compression_level: int = 0
    back_end: str = "Auto"
    largest_chunk: int = 4 << 20
    left_out_is_absent: bool = False
    replace_on_close: bool = False
    arrays_may_change_type: bool = False


class Writer:
    """One rank's handles of one file. `error` says why it could not be opened."""

    def __init__(self, path: str | Path, **settings: Any) -> None:
        options = Options(**settings)
        self.file = c_void_p()
        self.datasets: dict[str, c_void_p] = {}
        self.grids: dict[str, Extent] = {}
        self.warnings: list[str] = []
        self._options = c.Options(
            ["Auto", "Static", "Fixed", "Moving"].index(options.mesh_mode),
            ["Replace", "Append", "Fail", "Restart"].index(options.existing_file),
            options.compression_level,
            options.left_out_is_absent,
            options.replace_on_close,
            options.arrays_may_change_type,
            ["Auto", "Parallel", "Serial"].index(options.back_end),
            c.array_of(c_char_p, [b"romio_ds_write", b"disable", None]),
            options.largest_chunk,
            c.Warn(lambda message, _: self.warnings.append(message.decode())),
        )
        arguments = os.fsencode(path), byref(self._options), byref(self.file)
        if ranks.COUNT > 1:
            from mpi4py import MPI

            self.error = c.call("open_fortran_mpi", MPI.COMM_WORLD.py2f(), *arguments)
        else:
            self.error = c.call("open", *arguments)

    def run(self, calls: Sequence[Call]) -> str:
        """Up to the first error, which it gives."""
        return next(filter(None, (call(self) for call in calls)), "")

    def discard(self) -> None:
        c.call("discard", self.file)


@dataclass
class Add:
    """Says what the file is, or with a name adds a block."""

    kind: str
    grid: Extent = ()
    block: str = ""
    geometry: Sequence[Sequence[float]] = ((0, 0, 0), (1, 1, 1), (1, 0, 0, 0, 1, 0, 0, 0, 1))

    def __call__(self, writer: Writer) -> str:
        bounds = c.array_of(c_int64, self.grid)
        name, *arguments = {
            "StructuredGrid": ["structured_grid", bounds],
            "RectilinearGrid": ["rectilinear_grid", bounds],
            "ImageData": ["image", bounds, *(c.array_of(c_double, part) for part in self.geometry)],
            "UnstructuredGrid": ["unstructured_grid"],
        }[self.kind]
        handle = writer.datasets[self.block] = c_void_p()
        writer.grids[self.block] = self.grid
        return c.call(f"add_{name}", writer.file, self.block.encode(), *arguments, byref(handle))


def _describe(name: str, values: np.ndarray, on_cells: bool, is_static: bool) -> Any:
    location = c.POINTS if name == "Points" else c.CELL_DATA if on_cells else c.POINT_DATA
    return byref(
        c.Array(name.encode(), location, c.type_of(values), values.shape[-1], is_static=is_static)
    )


@dataclass
class Put:
    """Boxes of `values`, which is a grid's whole array as (z, y, x, components)."""

    name: str  # "Points" for the mesh.
    values: np.ndarray
    boxes: list[tuple[int, Extent]] | None = None  # With their ranks. By default, slabs along x.
    on_cells: bool = False
    halo: int = 0
    block: str = ""
    is_static: bool = False

    def __call__(self, writer: Writer) -> str:
        grid = writer.grids[self.block]
        whole = cells_of(grid) if self.on_cells else grid
        buffers, boxes = [], []
        for rank, box in split(whole, 0) if self.boxes is None else self.boxes:
            if rank == ranks.RANK:
                padding = [(self.halo, self.halo)] * 3 + [(0, 0)]
                part = self.values[slices_of(box, whole)]
                part = np.pad(part, padding, constant_values=99) if self.halo else part
                buffers.append(np.ascontiguousarray(part))
                held = [b + (self.halo if i % 2 else -self.halo) for i, b in enumerate(box)]
                bounds = (c.array_of(c_int64, each) for each in (held, box))
                boxes.append(c.Box(c.address_of(buffers[-1]), *bounds))
        array = _describe(self.name, self.values, self.on_cells, self.is_static)
        dataset = writer.datasets[self.block]
        return c.call("write_boxes", dataset, array, c.array_of(c.Box, boxes), c_int64(len(boxes)))


@dataclass
class PutAxes:
    axes: Sequence[np.ndarray]
    block: str = ""

    def __call__(self, writer: Writer) -> str:
        addresses = c.array_of(c_void_p, list(map(c.address_of, self.axes)))
        counts = c.array_of(c_int64, list(map(len, self.axes)))
        dataset = writer.datasets[self.block]
        return c.call("write_axes", dataset, c.type_of(self.axes[0]), addresses, counts)


@dataclass
class PutRows:
    """An unstructured grid's array, as (tuples, components) for each rank."""

    name: str  # "Points" for the coordinates.
    of_ranks: Sequence[np.ndarray]
    on_cells: bool = False
    block: str = ""
    is_static: bool = False

    def __call__(self, writer: Writer) -> str:
        values = np.ascontiguousarray(self.of_ranks[ranks.RANK])
        array = _describe(self.name, values, self.on_cells, self.is_static)
        dataset = writer.datasets[self.block]
        return c.call("write_rows", dataset, array, c.address_of(values), c_int64(len(values)))


@dataclass
class Part:
    """One rank's cells: for each its type, its points, and if it is a polyhedron its faces."""

    point_count: int = 0
    types: list[int] = field(default_factory=list)
    cells: list[list[int]] = field(default_factory=list)
    faces: dict[int, list[list[int]]] = field(default_factory=dict)


@dataclass
class PutCells:
    of_ranks: Sequence[Part]
    id_type: str = "i8"
    first_id: int = 0
    block: str = ""
    # Changes the offsets and ids, as NumPy arrays, before the call.
    spoil: Callable[[list[np.ndarray]], None] = lambda _: None

    def __call__(self, writer: Writer) -> str:
        part = self.of_ranks[ranks.RANK]
        faces = [face for cell in sorted(part.faces) for face in part.faces[cell]]
        numbers = iter(range(len(faces)))
        of_cells = [[next(numbers) for _ in part.faces.get(i, [])] for i in range(len(part.cells))]
        arrays = [
            np.array(values, self.id_type) + self.first_id
            for lists in ([part.cells, of_cells, faces] if faces else [part.cells])
            for values in (np.cumsum([0, *map(len, lists)]), [i for one in lists for i in one])
        ]
        self.spoil(arrays)
        types = np.array(part.types, "u1")
        ids = (c.Ids(c.address_of(array), len(array), c.type_of(array)) for array in arrays)
        cells = c.Cells(part.point_count, c.address_of(types), len(types), *ids)
        cells.first_id = self.first_id
        return c.call("write_cells", writer.datasets[self.block], byref(cells))


@dataclass
class Field:
    name: str
    values: np.ndarray | list[str]  # Numbers are (tuples, components).
    block: str = ""
    is_static: bool = False

    def __call__(self, writer: Writer) -> str:
        if isinstance(self.values, list):
            text = c.TYPES.index("text")
            array = byref(c.Array(self.name.encode(), type=text, is_static=self.is_static))
            values = c.array_of(c_char_p, [value.encode() for value in self.values])
        else:
            array = _describe(self.name, self.values, False, self.is_static)
            values = c.address_of(self.values)
        dataset = writer.datasets[self.block]
        return c.call("write_field", dataset, array, values, c_int64(len(self.values)))


@dataclass
class Begin:
    time: float

    def __call__(self, writer: Writer) -> str:
        return c.call("begin_step", writer.file, c_double(self.time))


@dataclass
class _Plain:
    name: str

    def __call__(self, writer: Writer) -> str:
        return c.call(self.name, writer.file)


END, COMMIT, FLUSH, CLOSE = map(_Plain, ["end_step", "commit", "flush", "close"])


@dataclass
class OnLastRank:
    """One call on the last rank, and another on all the rest."""

    last: Call
    others: Call = lambda _: None

    def __call__(self, writer: Writer) -> str | None:
        return (self.last if ranks.RANK == ranks.COUNT - 1 else self.others)(writer)


@dataclass
class Outcome:
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def play(
    path: Path, grid: Extent | None, calls: Sequence[Call], go_on: bool = False, **options: Any
) -> Outcome:
    """With a `grid`, the file is that StructuredGrid; without, the calls say what it is.

    Stops at the first error unless told to go on. All ranks must get the same errors.
    """
    first: list[Call] = [] if grid is None else [Add("StructuredGrid", grid)]
    outcomes = ranks.on_every_rank(_play, str(path), [*first, *calls], go_on, options)
    assert all(outcome.errors == outcomes[0].errors for outcome in outcomes), outcomes
    outcome: Outcome = outcomes[0]
    return outcome


def _play(path: str, calls: Sequence[Call], go_on: bool, options: dict[str, Any]) -> Outcome:
    writer = Writer(path, **options)
    if writer.error:
        return Outcome([writer.error])
    errors = [call(writer) for call in calls] if go_on else [writer.run(calls)]
    writer.discard()
    return Outcome([error for error in errors if error], writer.warnings)
