"""--resample: samples every step onto one evenly spaced grid, with ParaView's Resample To Image."""

from typing import Any

import numpy as np
from paraview import servermanager, simple

from convert import ConvertError, reading, warn


def resample(reader: Any, times: list[float], dimensions: list[int]) -> tuple[Any, list[float]]:
    """The resampled source, and those of the times at which there is something to sample."""
    ranks = servermanager.ActiveConnection.GetNumberOfDataPartitions()
    if not can_divide(dimensions, ranks):
        raise ConvertError(
            f"ParaView cannot resample so few points on {ranks} ranks: use more points, "
            "or a power of two of ranks"
        )
    bounds, arrays = _survey(reader, times)
    if not bounds:
        raise ConvertError("no step has any cells to resample")
    # Sampling nothing crashes ParaView on several ranks.
    if empty := [f"{time:g}" for time in times if time not in bounds]:
        warn(f"leaving out the steps that have no cells, at the times {', '.join(empty)}")
    corners = np.reshape(list(bounds.values()), (-1, 3, 2))
    low, high = corners.min(axis=(0, 2)), corners.max(axis=(0, 2))
    margin = (high - low) * 1e-6  # Rounding must not put the outermost samples outside.
    box = np.column_stack([low + margin, high - margin]).ravel().tolist()

    # The ids that the reader adds on several ranks would make the file depend on their number.
    if "GlobalCellIds" not in reading.on_offer(reader, "CellArrays"):
        arrays["Cell"].discard("GlobalCellIds")
    kept = simple.PassArrays(Input=reader)
    for kind, names in arrays.items():
        setattr(kept, f"{kind}DataArrays", sorted(names))
    grid = simple.ResampleToImage(
        Input=kept, UseInputBounds=0, SamplingBounds=box, SamplingDimensions=dimensions
    )
    return grid, sorted(bounds)


def can_divide(dimensions: list[int], ranks: int) -> bool:
    """Whether vtkPResampleToImage leaves each rank a block. It crashes where it does not."""
    # It gives each prime factor of the ranks to the axis whose blocks are the longest.
    parts = [1, 1, 1]
    for factor in reversed(_prime_factors(ranks)):
        axis = max(range(3), key=lambda axis: (dimensions[axis] // parts[axis], -parts[axis]))
        parts[axis] *= factor
    # It then halves each axis as often as it can, and makes all the other cuts at once.
    for points, count in zip(dimensions, parts):
        if points < count:
            return False
        lengths = {points}
        while count % 2 == 0:
            count //= 2
            lengths = {half for n in lengths for half in (n // 2, min(n, (n + 1) // 2 + 1))}
        if any((count - 1) * -(-n // count) > n for n in lengths):
            return False
    return True


def _prime_factors(number: int) -> list[int]:
    factors = []
    for candidate in range(2, number + 1):
        while number % candidate == 0:
            factors.append(candidate)
            number //= candidate
    return factors


def _survey(reader: Any, times: list[float]) -> tuple[dict[float, Any], dict[str, set[str]]]:
    """The bounds of each step that has cells, and all their arrays. It is cheap beside sampling."""
    bounds = {}
    arrays: dict[str, set[str]] = {"Point": set(), "Cell": set(), "Field": set()}
    for time in reversed(times):
        reader.UpdatePipeline(time)
        reading.check(reader)
        if reader.GetDataInformation().GetNumberOfCells():
            bounds[time] = reader.GetDataInformation().GetBounds()
        for kind, names in arrays.items():
            names.update(getattr(reader, f"{kind}Data").keys())
    # Resampling turns cell arrays into point arrays, and keeps one of two with the same name.
    if shared := sorted(arrays["Point"] & arrays["Cell"] - {"vtkGhostType"}):
        raise ConvertError(
            f"resampling would lose an array, as {shared[0]!r} is both point and cell data: "
            f"choose with --arrays point:{shared[0]} or cell:{shared[0]}"
        )
    return bounds, arrays
