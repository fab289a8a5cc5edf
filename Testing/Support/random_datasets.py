"""Random datasets of every type, with the calls that write them."""

import dataclasses
from typing import Any

import numpy as np

from Support import ranks
from Support.leaves import Leaf
from Support.model import NUMBER_TYPES, random_values
from Support.solver import Add, Call, Part, Put, PutAxes, PutCells, PutRows, cells_of, shape_of

KINDS = ["StructuredGrid", "ImageData", "RectilinearGrid", "UnstructuredGrid"]
# VTK's codes, with their numbers of points. The polygon may have any.
CELL_SIZES = {1: 1, 3: 2, 5: 3, 7: 5, 10: 4, 12: 8, 24: 10}
POLYHEDRON, TETRAHEDRON_FACES = 42, [(0, 2, 1), (0, 1, 3), (1, 2, 3), (0, 3, 2)]


def random_part(random: np.random.Generator, with_polyhedra: bool) -> Part:
    part = Part(int(random.choice([0, 10, 13, 400], p=[0.3, 0.3, 0.3, 0.1])))
    for cell in range(random.integers(part.point_count + 1) // 2):
        code = int(random.choice([*CELL_SIZES, *[POLYHEDRON] * 2 * with_polyhedra]))
        points = random.permutation(part.point_count)[: CELL_SIZES.get(code, 4)].tolist()
        part.types.append(code)
        part.cells.append(points)
        if code == POLYHEDRON:
            part.faces[cell] = [[points[i] for i in face] for face in TETRAHEDRON_FACES]
    return part


class RandomDataset:
    """Each method adds the calls that give something, and returns the leaf as it then is."""

    def __init__(self, random: np.random.Generator, kind: str, block: str = "") -> None:
        self.random, self.kind, self.block = random, kind, block
        self.is_mesh = kind == "UnstructuredGrid"
        sizes = random.choice([1, 2, 3, 6], 3)
        sizes[random.integers(3)] += 1
        lows = random.integers(-5, 5, 3)
        bounds = tuple(int(b) for low, n in zip(lows, sizes) for b in (low, low + n - 1))
        self.grid = () if self.is_mesh else bounds
        turned = np.linalg.qr(random.normal(size=(3, 3)))[0]
        self.geometry = random.normal(size=3), 0.5 + random.random(3), turned.ravel()
        self.precision = str(random.choice(["f4", "f8"]))
        self.forms: dict[str, tuple[int, str]] = {}
        self.earlier_parts: list[list[Part]] = []

    def add(self) -> Call:
        return Add(self.kind, self.grid, self.block, [part.tolist() for part in self.geometry])

    def _values(self, count: int, components: int, dtype: str) -> np.ndarray:
        row = (0, count - 1, 0, 0, 0, 0)
        return random_values(self.random, row, components, dtype).reshape(count, components)

    def _put(self, name: str, values: np.ndarray, leaf: Leaf, **settings: Any) -> Call:
        on_cells = name.startswith("cell")
        if self.is_mesh:
            counts = [len(p.cells) if on_cells else p.point_count for p in leaf.parts]
            of_ranks = np.split(values, np.cumsum(counts)[:-1])
            return PutRows(name, of_ranks, on_cells, self.block, **settings)
        boxed = values.reshape(*shape_of(cells_of(self.grid) if on_cells else self.grid), -1)
        return Put(name, boxed, None, on_cells, 1, self.block, **settings)

    def new_mesh(self, calls: list[Call]) -> Leaf:
        random = self.random
        if not self.is_mesh:
            return self.move(Leaf(np.empty((0, 3)), self.grid), calls)
        if not self.earlier_parts or random.random() < 0.7:
            with_polyhedra = random.random() < 0.3
            self.earlier_parts.append(
                [random_part(random, with_polyhedra) for _ in range(ranks.COUNT)]
            )
        parts = self.earlier_parts[random.integers(len(self.earlier_parts))]
        cells = PutCells(
            parts, str(random.choice(["i4", "i8"])), int(random.integers(2)), self.block
        )
        position = len(calls) + int(random.integers(2))
        leaf = self.move(Leaf(np.empty((0, 3)), (), parts), calls)
        calls.insert(position, cells)
        return leaf

    def move(self, leaf: Leaf, calls: list[Call]) -> Leaf:
        if self.kind == "ImageData":
            k, j, i = (np.arange(self.grid[a], self.grid[a + 1] + 1) for a in (4, 2, 0))
            indices = np.stack(np.meshgrid(k, j, i, indexing="ij")[::-1], -1).reshape(-1, 3)
            origin, spacing, direction = self.geometry
            points = origin + (indices * spacing) @ direction.reshape(3, 3).T
        elif self.kind == "RectilinearGrid":
            z, y, x = (
                np.sort(self._values(n, 1, self.precision).ravel()) for n in shape_of(self.grid)
            )
            points = np.stack(np.meshgrid(z, y, x, indexing="ij")[::-1], -1).reshape(-1, 3)
            calls.append(PutAxes([x, y, z], self.block))
        else:
            count = (
                sum(p.point_count for p in leaf.parts)
                if self.is_mesh
                else np.prod(shape_of(self.grid))
            )
            # Only a mesh's points may change their precision.
            precision = str(self.random.choice(["f4", "f8"])) if self.is_mesh else self.precision
            points = self._values(int(count), 3, precision)
            calls.append(self._put("Points", points, leaf))
        return dataclasses.replace(leaf, points=points)

    def give(self, name: str, leaf: Leaf, calls: list[Call], **settings: Any) -> Leaf:
        """A name that starts with "cell" is a cell array's."""
        form = int(self.random.choice([1, 1, 3])), str(self.random.choice(NUMBER_TYPES))
        side, count = "point_data", len(leaf.points)
        if name.startswith("cell"):
            cells = np.prod(shape_of(cells_of(self.grid))) if self.grid else 0
            side, count = "cell_data", int(cells) + sum(len(part.cells) for part in leaf.parts)
        values = self._values(count, *self.forms.setdefault(name, form))
        calls.append(self._put(name, values, leaf, **settings))
        return dataclasses.replace(leaf, **{side: getattr(leaf, side) | {name: values}})
