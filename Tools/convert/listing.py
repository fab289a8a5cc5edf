"""--list: what the input holds, from its metadata alone."""

from collections.abc import Iterator
from typing import Any

from vtkmodules.vtkCommonExecutionModel import vtkStreamingDemandDrivenPipeline

from convert import reading


def describe(reader: Any) -> Iterator[tuple[str, str]]:
    """Gives a label and its text for each line."""
    yield "Reader", reader.GetXMLName()

    times = reading.times(reader)
    if len(times) > 1:
        yield "Steps", f"{len(times)}, from time {times[0]:g} to {times[-1]:g}"
    else:
        yield "Steps", f"1, at time {times[0]:g}"

    information = reader.GetClientSideObject().GetOutputInformation(0)
    if extent := information.Get(vtkStreamingDemandDrivenPipeline.WHOLE_EXTENT()):
        sizes = [str(high - low + 1) for low, high in zip(extent[::2], extent[1::2])]
        yield "Grid", " x ".join(sizes) + " points"

    for mesh in reading.on_offer(reader, "Meshes"):
        yield "Point cloud" if reading.is_point_cloud(reader, mesh) else "Mesh", mesh
    for listing in reading.ARRAY_LISTS:
        if names := reading.on_offer(reader, listing):
            yield listing.replace("Arrays", " arrays"), ", ".join(names)
