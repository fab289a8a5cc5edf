"""Writes a block of 4.3 GiB and 2.3 billion points from one rank, and checks every value.

build/launch -n 2 pvbatch --symmetric Testing/Writing/huge_sizes.py FOLDER
"""

import sys
import time
from pathlib import Path

import h5py
import numpy as np
from paraview import simple  # noqa: F401 (pvbatch needs it)

from Support import ranks
from Support.solver import CLOSE, Put, Writer, play

GRID = (0, 2047, 0, 1023, 0, 1100)
FIRST_PLANE, REST = (*GRID[:5], 0), (*GRID[:4], 1, GRID[5])
NOISE = np.random.default_rng(0).integers(16, size=(1024 + 1101, 2048, 2), dtype="u1")
# Plane k is the rows of the noise from k on, so no two are alike, and they take no memory.
VALUES = np.lib.stride_tricks.as_strided(
    NOISE, (1101, 1024, 2048, 2), (NOISE.strides[0], *NOISE.strides)
)


def give_values(writer: Writer) -> str:
    return Put("bytes", VALUES, [(0, FIRST_PLANE), (ranks.COUNT - 1, REST)])(writer)


def give_some_points(writer: Writer) -> str:
    origin = np.broadcast_to(np.float32(0), (*VALUES.shape[:3], 3))
    return Put("Points", origin, [(0, FIRST_PLANE)])(writer)


def check(path: Path) -> None:
    with h5py.File(path, rdcc_nbytes=1 << 26) as file:
        stored = file["VTKHDF/PointData/bytes"]
        assert all(np.array_equal(stored[k], VALUES[k]) for k in range(len(VALUES)))
    print(f"  {path.stat().st_size / 2**30:.2f} GiB, every value right", flush=True)
    path.unlink()


def main(path: Path) -> None:
    for back_end, largest_chunk, level in [
        ("Parallel", 4 << 20, 0),
        ("Parallel", 1 << 30, 0),
        ("Serial", 1 << 30, 0),
        ("Serial", 4 << 20, 1),
    ]:
        start = time.perf_counter()
        options = {"back_end": back_end, "largest_chunk": largest_chunk, "compression_level": level}
        outcome = play(path, GRID, [give_some_points, give_values, CLOSE], False, **options)
        assert not outcome.errors, outcome.errors
        ranks.on_rank_zero(print, f"{options}: {time.perf_counter() - start:.1f} s")
        ranks.on_rank_zero(check, path)


main(Path(sys.argv[1], "huge.vtkhdf"))
