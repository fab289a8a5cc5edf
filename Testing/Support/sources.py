"""Pipeline sources of grids with known values, divided among the ranks in any way."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from paraview import simple
from vtkmodules.util.numpy_support import numpy_to_vtk
from vtkmodules.vtkCommonCore import vtkPoints, vtkStringArray
from vtkmodules.vtkCommonDataModel import vtkDataObject, vtkStructuredGrid
from vtkmodules.vtkCommonExecutionModel import vtkAlgorithm
from vtkmodules.vtkCommonExecutionModel import vtkStreamingDemandDrivenPipeline as Pipeline

from Support import ranks
from Support.model import Step, random_values
from Support.solver import Extent, cells_of, shape_of, slices_of


@dataclass
class Series:
    grid: Extent
    steps: dict[float, Step]  # One step under the time NaN stands for data without a time.
    # Each piece's rank and extent. By default the ranks share the grid along x, on common planes.
    pieces: list[tuple[int, Extent]] | None = None
    ghost_layers: int = 0  # They hold wrong values, so that writing one shows.
    composite: bool = False
    # Called with each piece, as a vtkStructuredGrid, and its time.
    adjust: Any = field(default=lambda piece, time: None)


_series: list[Series] = []


def random_steps(grid: Extent, times: list[float], seed: int = 0) -> dict[float, Step]:
    """A fixed, curved mesh with a point scalar and a cell tensor."""
    random = np.random.default_rng(seed)
    points = random_values(np.random.default_rng(0), grid, 3)
    return {
        time: Step(
            points,
            {"p": random_values(random, grid, 1, "f4")},
            {"stress": random_values(random, cells_of(grid), 6)},
        )
        for time in times
    }


def source_of(series: Series) -> Any:
    key = ranks.on_every_rank(_register, series)[0]
    call = f"import Support.sources; Support.sources.{{}}(self, {key})"
    return simple.ProgrammableSource(
        OutputDataSetType="vtkMultiblockDataSet" if series.composite else "vtkStructuredGrid",
        Script=call.format("produce"),
        ScriptRequestInformation=call.format("announce"),
    )


def _register(series: Series) -> int:
    _series.append(series)
    return len(_series) - 1


def _times(series: Series) -> list[float]:
    return [time for time in series.steps if not np.isnan(time)]


def announce(algorithm: Any, key: int) -> None:
    series, output = _series[key], algorithm.GetOutputInformation(0)
    output.Set(vtkAlgorithm.CAN_HANDLE_PIECE_REQUEST(), 1)
    if not series.composite:
        output.Set(Pipeline.WHOLE_EXTENT(), series.grid, 6)
    if times := _times(series):
        output.Set(Pipeline.TIME_STEPS(), times, len(times))
        output.Set(Pipeline.TIME_RANGE(), [times[0], times[-1]], 2)


def produce(algorithm: Any, key: int) -> None:
    series, output = _series[key], algorithm.GetOutputDataObject(0)
    wanted = algorithm.GetOutputInformation(0).Get(Pipeline.UPDATE_TIME_STEP())
    time = max((t for t in _times(series) if t <= wanted), default=next(iter(series.steps)))
    low, high = series.grid[:2]
    ends = [low + (high - low) * rank // ranks.COUNT for rank in range(ranks.COUNT + 1)]
    shares = [(r, (ends[r], ends[r + 1], *series.grid[2:])) for r in range(ranks.COUNT)]
    for block, (rank, extent) in enumerate(series.pieces or shares):
        if rank == ranks.RANK:
            piece = _piece(series, series.steps[time], extent)
            series.adjust(piece, time)
            output.SetBlock(block, piece) if series.composite else output.ShallowCopy(piece)
    if _times(series):
        output.GetInformation().Set(vtkDataObject.DATA_TIME_STEP(), time)


def _cells(extent: Extent, grid: Extent) -> Extent:
    return tuple(b - (g - c) for b, g, c in zip(extent, grid, cells_of(grid)))


def _piece(series: Series, step: Step, core: Extent) -> Any:
    grid, layers = series.grid, series.ghost_layers
    held = tuple(
        min(b + layers, grid[i]) if i % 2 else max(b - layers, grid[i]) for i, b in enumerate(core)
    )
    piece = vtkStructuredGrid()
    piece.SetExtent(held)
    piece.SetPoints(vtkPoints())
    piece.GetPoints().SetData(vtk_array("", step.points[slices_of(held, grid)]))
    sides = [
        (piece.GetPointData(), step.point_data, held, core),
        (piece.GetCellData(), step.cell_data, _cells(held, grid), _cells(core, grid)),
    ]
    for target, arrays, box, own in sides:
        ghosts = np.ones((*shape_of(box), 1), np.uint8)
        ghosts[slices_of(own, box)] = 0
        for name, values in arrays.items():
            part = values[slices_of(box, grid)]
            target.AddArray(vtk_array(name, np.where(ghosts, 77, part).astype(part.dtype)))
        if layers:
            target.AddArray(vtk_array("vtkGhostType", ghosts))
    for name, values in step.field_data.items():
        piece.GetFieldData().AddArray(vtk_array(name, values))
    return piece


def vtk_array(name: str, values: Any) -> Any:
    if isinstance(values, list):
        array = vtkStringArray()
        for value in values:
            array.InsertNextValue(value)
    else:
        array = numpy_to_vtk(values.reshape(-1, values.shape[-1]), deep=True)
    array.SetName(name or None)
    return array
