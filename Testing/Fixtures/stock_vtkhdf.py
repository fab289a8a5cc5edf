"""Has stock VTK 9.7, in the judge's Python, write a file of each type into a folder."""

import sys
from typing import Any

import numpy as np
import vtk
from vtkmodules.util.numpy_support import numpy_to_vtk
from vtkmodules.util.vtkAlgorithm import VTKPythonAlgorithmBase

FOLDER = sys.argv[1]
Pipeline = vtk.vtkStreamingDemandDrivenPipeline


def filled(data: Any, time: float) -> Any:
    data.point_data["p"] = np.arange(3.0 * data.number_of_points).reshape(-1, 3) + time
    data.cell_data["c"] = np.arange(data.number_of_cells, dtype="i4") - int(time)
    return data


def image(time: float) -> Any:
    return filled(
        vtk.vtkImageData(dimensions=(4, 4, 4), origin=(1, 2, 3), spacing=(1, 2, 0.5)), time
    )


def axes(time: float) -> Any:
    x, y, z = np.cumsum(np.arange(12.0).reshape(3, 4) + 1 + time, axis=1)
    grid = vtk.vtkRectilinearGrid(
        dimensions=(4, 4, 4), x_coordinates=x, y_coordinates=y, z_coordinates=z
    )
    return filled(grid, time)


def mesh(time: float, kind: int = vtk.VTK_HEXAHEDRON, size: int = 0) -> Any:
    source = vtk.vtkCellTypeSource(cell_type=kind, blocks_dimensions=[size or 2 + int(time)] * 3)
    source.Update()
    return filled(source.output, time)


def parts(time: float) -> Any:
    whole = vtk.vtkPartitionedDataSet()
    for part in range(5):
        whole.SetPartition(part, mesh(time + part, size=2))
    return whole


def grouped(whole: Any, add: Any) -> Any:
    for number, (name, leaf) in enumerate({"z": mesh(0), "a": mesh(1, vtk.VTK_TETRA)}.items()):
        add(whole, number, leaf)
        whole.GetMetaData(number).Set(whole.NAME(), name)
    return whole


class Series(VTKPythonAlgorithmBase):  # type: ignore[misc]
    def __init__(self, make: Any) -> None:
        super().__init__(nInputPorts=0, outputType=make(0).GetClassName())
        self.make = make

    def RequestInformation(self, request: Any, inputs: Any, outputs: Any) -> int:
        output = outputs.GetInformationObject(0)
        output.Set(Pipeline.TIME_STEPS(), [0, 1, 2], 3)
        output.Set(Pipeline.TIME_RANGE(), [0, 2], 2)
        if self.make in (image, axes):
            output.Set(Pipeline.WHOLE_EXTENT(), [0, 3] * 3, 6)
        return 1

    def RequestData(self, request: Any, inputs: Any, outputs: Any) -> int:
        time = outputs.GetInformationObject(0).Get(Pipeline.UPDATE_TIME_STEP())
        self.GetOutputDataObject(0).ShallowCopy(self.make(time))
        return 1


for make in (image, axes, mesh, parts):
    source = Series(make)
    writer = vtk.vtkHDFWriter(
        file_name=f"{FOLDER}/{make.__name__}.vtkhdf", write_all_time_steps=True
    )
    writer.SetInputConnection(source.GetOutputPort())
    writer.Write()
polyhedra = vtk.vtkConvertToPolyhedra(input_data=mesh(0, vtk.VTK_WEDGE), output_all_cells=True)
polyhedra.Update()
points = vtk.vtkPoints(data=numpy_to_vtk(np.arange(60.0).reshape(20, 3)))
flat = vtk.vtkStructuredGrid(dimensions=(5, 4, 1), points=points)
for name, data in {
    "flat": filled(flat, 0),
    "polyhedra": polyhedra.output,
    "blocks": grouped(vtk.vtkMultiBlockDataSet(), lambda whole, i, leaf: whole.SetBlock(i, leaf)),
    "collection": grouped(
        vtk.vtkPartitionedDataSetCollection(), lambda whole, i, leaf: whole.SetPartition(i, 0, leaf)
    ),
}.items():
    vtk.vtkHDFWriter(file_name=f"{FOLDER}/{name}.vtkhdf", input_data=data).Write()
