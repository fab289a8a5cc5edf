"""Looks at what a ParaView proxy has made."""

from typing import Any

from paraview import simple

from Support import ranks
from Support.datasets import Dataset, copy_dataset


def pieces(
    proxy: Any, time: float | None = None, ghost_levels: int = 0, port: int = 0
) -> list[Dataset]:
    """Asks each rank's algorithm for its piece, and gives what it made, in rank order."""
    proxy.UpdatePipelineInformation()
    return ranks.on_every_rank(_piece, proxy, time, ghost_levels, port)


def output(proxy: Any, time: float | None = None, port: int = 0) -> Dataset:
    """Rank 0's piece: everything on one rank, or the result of a filter that reduces."""
    return pieces(proxy, time, port=port)[0]


def times(proxy: Any) -> list[float]:
    """The time steps that a reader offers."""
    proxy.UpdatePipelineInformation()
    steps = proxy.SMProxy.GetProperty("TimestepValues")
    return [steps.GetElement(i) for i in range(steps.GetNumberOfElements())]


def last_error(proxy: Any) -> str:
    """The LastError property as a user's script sees it: empty after a success."""
    error = proxy.SMProxy.GetProperty("LastError")
    proxy.SMProxy.UpdatePropertyInformation(error)
    return error.GetElement(0) or ""


def save(path: object, source: Any, **settings: Any) -> str:
    """Save Data. Gives the writer's LastError."""
    writer = simple.CreateWriter(str(path), source, **settings)
    writer.UpdatePipeline()
    return last_error(writer)


def count_and_mean(proxy: Any, point_array: str) -> tuple[int, float]:
    """What the Descriptive Statistics filter finds over all ranks."""
    statistics = simple.DescriptiveStatistics(Input=proxy)
    statistics.VariablesofInterest = [point_array]
    statistics.Task = 0
    (model,) = output(statistics).blocks["Primary Statistics"]
    row = list(model.field_data["Variable"]).index(point_array)
    return model.field_data["Cardinality"][row], model.field_data["Mean"][row]


def _piece(algorithm: Any, time: float | None, ghost_levels: int, port: int) -> Dataset:
    if time is None:
        algorithm.UpdatePiece(ranks.RANK, ranks.COUNT, ghost_levels)
    else:
        algorithm.UpdateTimeStep(time, ranks.RANK, ranks.COUNT, ghost_levels)
    return copy_dataset(algorithm.GetOutputDataObject(port))
