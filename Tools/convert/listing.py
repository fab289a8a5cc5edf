"""--list: what the input holds, from its metadata alone."""

from collections.abc import Iterator
from typing import Any

from convert import reading, selecting


def describe(reader: Any) -> Iterator[str]:
    arrays = selecting.arrays_of(reader)
    for label, text in _facts(reader):
        yield f"{label + ':':13}{text}"

    rows = [("Array", "Place", "Mesh or block", "Shape", "Type")]
    rows += [(a.name, a.place, a.block, a.shape, a.type) for a in arrays]
    columns = [column for column in zip(*rows) if any(column[1:])]
    widths = [max(map(len, column)) for column in columns]
    yield ""
    for row in zip(*columns):
        yield "  ".join(map(str.ljust, row, widths)).rstrip()


def _facts(reader: Any) -> Iterator[tuple[str, str]]:
    algorithm, times = reader.GetClientSideObject(), reading.times(reader)
    yield "Reader", reader.GetXMLName()
    if algorithm.GetTimesArePositions():
        yield "Steps", f"{len(times)}, numbered from 0"
    elif len(times) > 1:
        yield "Steps", f"{len(times)}, from time {times[0]:g} to {times[-1]:g}"
    else:
        yield "Steps", f"1, at time {times[0]:g}"
    if size := algorithm.GetFullSize():
        is_one_grid = algorithm.GetOutputDataObject(0).IsA("vtkDataSet")
        yield "Grid", f"{size} points" if is_one_grid else f"blocks of up to {size} points"
    if source := algorithm.GetPointsSource():
        yield "Points from", source
    for mesh in reading.on_offer(reader, "Meshes"):
        yield "Point cloud" if selecting.is_point_cloud(reader, mesh) else "Mesh", mesh
