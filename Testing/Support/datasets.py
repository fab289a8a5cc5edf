"""A copy of a VTK dataset in NumPy arrays, which can be compared and sent between processes."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonCore import vtkIdList
from vtkmodules.vtkCommonDataModel import (
    VTK_POLYHEDRON,
    vtkCompositeDataSet,
    vtkDataObject,
    vtkDataSetAttributes,
)


class Arrays(dict[str, np.ndarray]):
    """Point, cell or field arrays by name: (tuples,), or (tuples, components) for several."""

    def __init__(self, data: Any = None) -> None:
        super().__init__()
        self.component_names: dict[str, list[str | None]] = {}
        self.roles: dict[str, str] = {}  # Such as {"Vectors": "velocity"}.
        for index in range(data.GetNumberOfArrays() if data is not None else 0):
            array = data.GetAbstractArray(index)
            self[array.GetName()] = _values(array)
            self.component_names[array.GetName()] = [
                array.GetComponentName(c) for c in range(array.GetNumberOfComponents())
            ]
        if isinstance(data, vtkDataSetAttributes):
            for role in range(data.NUM_ATTRIBUTES):
                if (array := data.GetAbstractAttribute(role)) is not None:
                    self.roles[data.GetAttributeTypeAsString(role)] = array.GetName()

    def owned(self, count: int) -> np.ndarray:
        """A mask of the tuples that are not marked as another rank's duplicates."""
        return self.get("vtkGhostType", np.zeros(count, np.uint8)) & 1 == 0


@dataclass
class Dataset:
    """Any VTK output. What does not apply to its kind is left empty."""

    kind: str  # The class, such as "vtkStructuredGrid".
    time: float | None = None
    point_count: int = 0
    cell_count: int = 0
    points: np.ndarray = field(default_factory=lambda: np.empty((0, 3)))
    point_data: Arrays = field(default_factory=Arrays)
    cell_data: Arrays = field(default_factory=Arrays)
    field_data: Arrays = field(default_factory=Arrays)
    mesh_time: int = 0
    # Grids
    extent: tuple[int, ...] = ()
    # Unstructured grids and the polygons of surfaces
    cell_types: np.ndarray = field(default_factory=lambda: np.empty(0, np.uint8))
    offsets: np.ndarray = field(default_factory=lambda: np.zeros(1, int))
    connectivity: np.ndarray = field(default_factory=lambda: np.empty(0, int))
    faces: dict[int, list[list[int]]] = field(default_factory=dict)  # Of each polyhedron.
    # Multi-blocks: the pieces of each leaf, by a path such as "group/leaf"
    leaves: dict[str, list["Dataset"]] = field(default_factory=dict)
    # Composites: the non-null leaves of each child, by the child's name
    blocks: dict[str, list["Dataset"]] = field(default_factory=dict)

    @property
    def dimensions(self) -> tuple[int, ...]:
        """A grid's points along x, y and z."""
        return tuple(high - low + 1 for low, high in zip(self.extent[::2], self.extent[1::2]))

    @property
    def cells(self) -> np.ndarray:
        """The connectivity with a row for each cell, when all cells are of one size."""
        return self.connectivity.reshape(self.cell_count, -1 if self.cell_count else 0)

    @property
    def owned_points(self) -> np.ndarray:
        return self.point_data.owned(self.point_count)

    @property
    def owned_cells(self) -> np.ndarray:
        return self.cell_data.owned(self.cell_count)

    def __getitem__(self, name: str) -> "Dataset":
        """The one dataset in a composite's entry."""
        (leaf,) = self.blocks[name]
        return leaf


def copy_dataset(data: Any) -> Dataset:
    copy = Dataset(data.GetClassName(), field_data=Arrays(data.GetFieldData()))
    if data.GetInformation().Has(vtkDataObject.DATA_TIME_STEP()):
        copy.time = data.GetInformation().Get(vtkDataObject.DATA_TIME_STEP())
    if data.IsA("vtkDataObjectTree"):
        copy.blocks = _blocks(data)
        if data.IsA("vtkMultiBlockDataSet"):
            copy.leaves = dict(_named_leaves(data, iter(sum(copy.blocks.values(), []))))
    elif data.IsA("vtkTable"):
        copy.field_data = Arrays(data.GetRowData())
    elif data.IsA("vtkDataSet"):
        _copy_mesh(data, copy)
    return copy


def _copy_mesh(data: Any, copy: Dataset) -> None:
    copy.point_count, copy.cell_count = data.GetNumberOfPoints(), data.GetNumberOfCells()
    copy.point_data, copy.cell_data = Arrays(data.GetPointData()), Arrays(data.GetCellData())
    if hasattr(data, "GetMeshMTime"):
        copy.mesh_time = data.GetMeshMTime()
    if hasattr(data, "GetExtent"):
        copy.extent = tuple(data.GetExtent())
    if data.IsA("vtkPointSet") and data.GetPoints() is not None:
        copy.points = _values(data.GetPoints().GetData())
    elif copy.point_count:
        copy.points = np.array([data.GetPoint(i) for i in range(copy.point_count)])
    if copy.cell_count and (data.IsA("vtkUnstructuredGrid") or data.IsA("vtkPolyData")):
        cells = data.GetPolys() if data.IsA("vtkPolyData") else data.GetCells()
        copy.offsets = _values(cells.GetOffsetsArray())
        copy.connectivity = _values(cells.GetConnectivityArray())
        copy.cell_types = np.array([data.GetCellType(i) for i in range(copy.cell_count)], np.uint8)
        for cell in np.flatnonzero(copy.cell_types == VTK_POLYHEDRON).tolist():
            copy.faces[cell] = _faces(data, cell)


def _faces(grid: Any, cell: int) -> list[list[int]]:
    stream = vtkIdList()
    grid.GetFaceStream(cell, stream)
    ids = map(stream.GetId, range(stream.GetNumberOfIds()))
    return [[next(ids) for _ in range(next(ids))] for _ in range(next(ids))]


def _named_leaves(tree: Any, copies: Iterator[Dataset]) -> Iterator[tuple[str, list[Dataset]]]:
    for index in range(tree.GetNumberOfBlocks()):
        name, child = tree.GetMetaData(index).Get(vtkCompositeDataSet.NAME()), tree.GetBlock(index)
        if child is not None and child.IsA("vtkMultiBlockDataSet"):
            yield from ((f"{name}/{path}", one) for path, one in _named_leaves(child, copies))
        else:
            yield name, [next(copies) for _ in _leaves(child)]


def _blocks(tree: Any) -> dict[str, list[Dataset]]:
    blocks: dict[str, list[Dataset]] = {}
    children = tree.NewTreeIterator()
    children.VisitOnlyLeavesOff()
    children.TraverseSubTreeOff()
    children.SkipEmptyNodesOff()
    children.InitTraversal()
    while not children.IsDoneWithTraversal():
        name = children.GetCurrentMetaData().Get(vtkCompositeDataSet.NAME()) or str(len(blocks))
        blocks[name] = _leaves(children.GetCurrentDataObject())
        children.GoToNextItem()
    if tree.IsA("vtkPartitionedDataSet"):
        # Stock VTK puts the field data of a mesh of several parts here.
        for (part,) in filter(None, blocks.values()):
            part.field_data.update(Arrays(tree.GetFieldData()))
    return blocks


def _leaves(data: Any) -> list[Dataset]:
    if data is None:
        return []
    if data.IsA("vtkDataObjectTree"):
        return [leaf for leaves in _blocks(data).values() for leaf in leaves]
    return [copy_dataset(data)]


def _values(array: Any) -> np.ndarray:
    if array.IsA("vtkDataArray"):
        return vtk_to_numpy(array).copy()
    return np.array([array.GetValue(i) for i in range(array.GetNumberOfValues())])
