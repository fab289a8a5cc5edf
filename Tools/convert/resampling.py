"""--resample: samples every step onto one evenly spaced grid, with ParaView's Resample To Image."""

from typing import Any

import numpy as np
from paraview import servermanager, simple

from convert import ConvertError, listed, reading, selecting, warn

GENERATED = {"vtkGhostType", "GlobalPointIds", "GlobalCellIds"}


def mesh_for(reader: Any, name: str | None) -> str | None:
    """The mesh to sample: the one that the user names, or else the only one with cells."""
    meshes = list(reading.on_offer(reader, "Meshes"))
    if not meshes or (name is not None and name not in meshes):
        return name
    with_cells = [mesh for mesh in meshes if not selecting.is_point_cloud(reader, mesh)]
    chosen = with_cells if name is None else [name]
    if len(chosen) > 1:
        raise ConvertError(f"several meshes have cells: choose from {listed(chosen)} with --mesh")
    if not chosen or chosen[0] not in with_cells:
        raise ConvertError(f"a point cloud has no cells to resample: {listed(chosen or meshes)}")
    return chosen[0]


def resample(reader: Any, times: list[float], dimensions: list[int]) -> tuple[Any, list[float]]:
    """The resampled source, and those of the times at which there is something to sample."""
    ranks = servermanager.ActiveConnection.GetNumberOfDataPartitions()
    if not can_divide(dimensions, ranks):
        raise ConvertError(
            f"ParaView cannot resample so few points on {ranks} ranks: use more points, "
            "or a power of two of ranks"
        )
    is_stored_as_points = reader.GetXMLName() in ("H5cPartitionReader", "PencilCodeReader")
    if is_stored_as_points and not reader.GetClientSideObject().GetHasGrid():
        raise ConvertError("the input is a set of points, with no cells to resample")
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
            found = getattr(reader, f"{kind}Data")
            names.update(found.keys())
            partial = [name for name in found.keys() if found[name].GetIsPartial()]  # noqa: SIM118
            if kind != "Field" and (lost := sorted(set(partial) - GENERATED)):
                raise ConvertError(
                    f"resampling would lose {listed(lost)}, which not all blocks have: "
                    "choose with --arrays or --mesh"
                )
    # Resampling turns cell arrays into point arrays, and keeps one of two with the same name.
    if shared := sorted(arrays["Point"] & arrays["Cell"] - {"vtkGhostType"}):
        raise ConvertError(
            f"resampling would lose an array, as {shared[0]!r} is both point and cell data: "
            f"choose with --arrays point:{shared[0]} or cell:{shared[0]}"
        )
    return bounds, arrays
