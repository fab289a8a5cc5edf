"""Writes Pencil Code runs in Fortran binary files, by any of its strategies."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from Fixtures import pencil
from Fixtures.pencil import Fields, Grid

STRATEGIES = ("dist", "collect", "mpi2", "collect_xy", "collect_xy_direct")
Box = tuple[slice, ...]  # Along x, y and z, in an array with ghosts.


@dataclass
class BinaryRun:
    data: Path
    grid: Grid
    ranks: Sequence[int] = (1, 1, 1)
    strategy: str = "dist"
    z_slowest: bool = True
    flat: bool = False  # lwrite_2d
    byte_order: str = "<"
    marker_bytes: int = 4
    longest_record: int = 2**31 - 9  # gfortran splits longer ones.

    def describe(self, names: Sequence[str], auxiliaries: int = 0, **groups: str) -> None:
        """Writes all but the snapshots. `groups` are as for `pencil.write_run`."""
        groups["init_pars"] = f"LWRITE_2D={'FT'[self.flat]}, " + groups.get("init_pars", "")
        pencil.write_run(self.data, self.grid, **groups)
        (self.data / "index.pro").write_text(_index(names))

        def write_dimensions(folder: Path, box: Box, last_line: Sequence[int]) -> None:
            sizes = [len(axis) for axis in self._along(box)]
            precision = "S" if self.grid.dtype == np.float32 else "D"
            counts = [*sizes, len(names) - auxiliaries, auxiliaries, 0]
            lines: list[Sequence[object]] = [counts, precision, [self.grid.ghosts] * 3, last_line]
            text = "".join("".join(f"{word:>7}" for word in line) + "\n" for line in lines)
            (folder / "dim.dat").write_text(text)

        write_dimensions(self.data, _WHOLE, [*self.ranks, int(self.z_slowest)])
        self._write_grid(self.data / "allprocs", _WHOLE)
        for folder, place, box in self._shares():
            folder.mkdir(exist_ok=True)
            if self.strategy not in ("collect", "mpi2"):
                write_dimensions(folder, box, place)
            if self.strategy == "dist":
                self._write_grid(folder, box)

    def write_snapshot(self, name: str, fields: Fields, time: float = 0.0) -> Path:
        """`fields` have ghosts, and are in the order of their slots. Gives the first file."""

        def values(box: Box) -> np.ndarray:
            if self.flat:
                flat = list(self.grid.points).index(1)
                box = (*box[:flat], slice(self.grid.ghosts, self.grid.ghosts + 1), *box[flat + 1 :])
            return self._reals(*(field[box[::-1]] for field in fields.values()))

        if self.strategy in ("collect", "mpi2"):
            path = self.data / "allprocs" / name
            path.write_bytes(values(_WHOLE).tobytes() + self._time_record(time, _WHOLE))
            return path
        for folder, place, box in self._shares():
            if self.strategy == "dist":
                content = self._record(values(box)) + self._time_record(time, box)
            elif place[:2] == (0, 0):
                layer = values((*_WHOLE[:2], box[2]))
                content = layer.tobytes() if "direct" in self.strategy else self._record(layer)
                content += self._record(self._reals(time))
                if place[2] == 0:
                    content += self._record(self._reals(*self._along(_WHOLE), self._spacings()))
            else:
                continue
            (folder / name).write_bytes(content)
        return self.data / "proc0" / name

    def write_particles(
        self, name: str, ids: np.ndarray, properties: Fields, counts: Sequence[int], time: float = 0
    ) -> Path:
        """Each rank takes the next of `counts` particles."""
        (self.data / "particle_index.pro").write_text(_index(list(properties)))
        (self.data / "pdim.dat").write_text(f"{len(ids):9}{len(properties):9}{0:9}{0:9}\n")
        integers = self.byte_order + "i4"
        if self.strategy == "mpi2":
            content = np.array([len(ids), *ids], integers).tobytes()
            path = self.data / "allprocs" / name
            path.write_bytes(content + self._reals(*properties.values(), time).tobytes())
            return path
        for (folder, _, box), count, end in zip(self._shares(), counts, np.cumsum(counts)):
            rows = slice(end - count, end)
            content = self._record(np.array([count], integers))
            if count:
                content += self._record(ids[rows].astype(integers))
                content += self._record(self._reals(*(each[rows] for each in properties.values())))
            (folder / name).write_bytes(content + self._time_record(time, box))
        return self.data / "proc0" / name

    def add_frame(self, plane: str, index: int, fields: Fields, time: float) -> None:
        """As `pencil.add_frame`."""
        normal, ghosts = pencil.normal(plane), self.grid.ghosts
        position = self.grid.axis(normal)[ghosts + index]
        shares = [(folder, box) for folder, _, box in self._shares()]
        if self.strategy == "mpi2":
            whole = tuple(slice(0, count + 2 * ghosts) for count in self.grid.points)
            shares = [(self.data / "allprocs", whole)]
        for (name, field), (folder, box) in itertools.product(fields.items(), shares):
            inner = [slice(each.start + ghosts, each.stop - ghosts) for each in box]
            if inner[normal].start <= ghosts + index < inner[normal].stop:
                inner[normal] = slice(ghosts + index, ghosts + index + 1)
                frame = [field[tuple(inner[::-1])], time, position]
                with open(folder / f"slice_{name}.{plane}", "ab") as file:
                    if self.strategy == "mpi2":
                        file.write(self._reals(*frame).tobytes())
                    else:
                        file.write(self._record(self._reals(*frame, time)))

    def _shares(self) -> Iterator[tuple[Path, tuple[int, ...], Box]]:
        """Each rank's folder, place and box, in the order of the ranks."""
        order = (2, 1, 0) if self.z_slowest else (1, 2, 0)
        sizes = [count // ranks for count, ranks in zip(self.grid.points, self.ranks)]
        for rank, at in enumerate(np.ndindex(*(self.ranks[axis] for axis in order))):
            place = tuple(at[order.index(axis)] for axis in range(3))
            box = tuple(
                slice(p * size, (p + 1) * size + 2 * self.grid.ghosts)
                for p, size in zip(place, sizes)
            )
            yield self.data / f"proc{rank}", place, box

    def _along(self, box: Box) -> list[np.ndarray]:
        return [self.grid.axis(axis)[box[axis]] for axis in range(3)]

    def _spacings(self) -> list[float]:
        return [self.grid.spacing(axis) for axis in range(3)]

    def _time_record(self, time: float, box: Box) -> bytes:
        return self._record(self._reals(time, *self._along(box), self._spacings()))

    def _write_grid(self, folder: Path, box: Box) -> None:
        records = [self._reals(self._spacings()), self._reals(self.grid.upper)]
        for which in (0, 1):
            records.append(self._reals(*(self.grid.metric(a)[which][box[a]] for a in range(3))))
        content = self._time_record(0, box) + b"".join(map(self._record, records))
        (folder / "grid.dat").write_bytes(content)

    def _reals(self, *parts: Any) -> np.ndarray:
        real = f"{self.byte_order}f{np.dtype(self.grid.dtype).itemsize}"
        return np.concatenate([np.ravel(part) for part in parts]).astype(real)

    def _record(self, values: np.ndarray) -> bytes:
        def marker(length: int, is_negative: bool) -> bytes:
            kind = f"{self.byte_order}i{self.marker_bytes}"
            return np.array(-length if is_negative else length, kind).tobytes()

        content, segments = values.tobytes(), []
        for begin in range(0, len(content), self.longest_record):
            part = content[begin : begin + self.longest_record]
            goes_on = begin + len(part) < len(content)
            segments += [marker(len(part), goes_on), part, marker(len(part), begin > 0)]
        return b"".join(segments)


_WHOLE: Box = (slice(None),) * 3


def _index(names: Sequence[str]) -> str:
    return "".join(f" i{name}={slot}\n" for slot, name in enumerate(names, start=1)) + " nname=7\n"
