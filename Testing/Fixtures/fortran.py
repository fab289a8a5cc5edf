"""Fortran programs that use nothing but fVTKHDF's public names."""

from collections.abc import Iterable

import numpy as np

from Support.commands import HAS_MPI

LOW, HIGH = (-1, 2, 0), (3, 5, 6)  # Of the grid's points.
COMM = "MPI_COMM_WORLD, " if HAS_MPI else ""

_HELPERS = """
  !> This rank's layers of the grid's points, or with shrink = 1 of its cells. The third has none.
  function owned(shrink)
    integer :: shrink, owned(3, 2), layers
    owned = grid
    owned(:, 2) = owned(:, 2) - shrink
    layers = owned(3, 2) - owned(3, 1) + 1
    owned(3, :) = grid(3, 1) + min(layers * [rank, rank + 1] / min(ranks, 2), layers) - [0, 1]
  end function

  !> The upper or lower half of those, along y.
  function half(shrink, side)
    integer :: shrink, side, half(3, 2)
    half = owned(shrink)
    half(2, side) = grid(2, 1) + 2 - side
  end function

  function halo_origin(shrink)
    integer :: shrink, halo_origin(3), box(3, 2)
    box = owned(shrink)
    halo_origin = box(:, 1) - 1
  end function

  !> pattern() for this rank's layers, with a halo around them.
  function vectors(shrink, step, components)
    integer :: shrink, step, components, box(3, 2), n(3), c, i, j, k
    integer, allocatable :: vectors(:, :, :, :)
    box = owned(shrink) - spread(grid(:, 1), 2, 2)
    n = grid(:, 2) - grid(:, 1) + 1 - shrink
    vectors = reshape([((((value(c, i + n(1) * (j + n(2) * k), step), c = 0, components - 1), &
      i = box(1, 1) - 1, box(1, 2) + 1), j = box(2, 1) - 1, box(2, 2) + 1), &
      k = box(3, 1) - 1, box(3, 2) + 1)], [components, box(:, 2) - box(:, 1) + 3])
  end function

  function scalars(shrink, step)
    integer :: shrink, step
    integer, allocatable :: scalars(:, :, :)
    scalars = sum(vectors(shrink, step, 1), 1)
  end function

  !> The points of this rank's polygonal line, or with shrink = 1 its cells. The third has none.
  integer function rows(shrink)
    integer :: shrink
    rows = merge(0, line_length - shrink, rank == 2)
  end function

  function vector_rows(shrink, step, components)
    integer :: shrink, step, components, c, i
    integer, allocatable :: vector_rows(:, :)
    vector_rows = reshape([((value(c, rank * rows(shrink) + i, step), c = 0, components - 1), &
      i = 0, rows(shrink) - 1)], [components, rows(shrink)])
  end function

  function cnode()
    integer, allocatable :: cnode(:)
    cnode = [(i, i + 1, i = 1, rows(1))]
  end function

  function xcnode()
    integer, allocatable :: xcnode(:)
    xcnode = [(2 * i + 1, i = 0, rows(1))]
  end function

  function types()
    integer(int8), allocatable :: types(:)
    types = [(VTK_LINE, i = 1, rows(1))]
  end function

  integer function value(component, tuple, step)
    integer :: component, tuple, step
    value = modulo(5 * tuple + component + 7 * step, 201) - 100
  end function
"""


def pattern(tuples: int, step: int, components: int) -> np.ndarray:
    """The values that the programs write, as (tuples, components)."""
    return (5 * np.arange(tuples)[:, None] + np.arange(components) + 7 * step) % 201 - 100


def program(statements: Iterable[str], mpi_module: str) -> str:
    """It has a file of each type, and its first two arguments as `path` and `choice`."""
    types = ["image", "rectilinear", "structured", "unstructured"]
    start = [
        "call MPI_Init(stat)",
        "call MPI_Comm_rank(MPI_COMM_WORLD, rank, stat)",
        "call MPI_Comm_size(MPI_COMM_WORLD, ranks, stat)",
    ]
    lines = [
        "use, intrinsic :: iso_fortran_env",
        "use vtkhdf_vtk_cell_types",
        *(f"use vtkhdf_{name}_file_type" for name in types),
        f"use {mpi_module}" * HAS_MPI,
        "implicit none",
        *(f"type(vtkhdf_{name}_file) :: {name}" for name in types),
        *(f"type(vtkhdf_{at}_data_handle) :: {at}_var(0:20)" for at in ("point", "cell", "field")),
        f"integer, parameter :: grid(3, 2) = reshape({[*LOW, *HIGH]}, [3, 2])",
        "integer :: rank = 0, ranks = 1, line_length = 4, stat, i",
        "integer, allocatable :: strided(:, :)",
        "character(:), allocatable :: errmsg",
        "character(500) :: path, choice",
        "call get_command_argument(1, path)",
        "call get_command_argument(2, choice)",
        *start * HAS_MPI,
        *statements,
        "call MPI_Finalize(stat)" * HAS_MPI,
        f"contains\n{_HELPERS}\nend program\n",
    ]
    return "\n".join(lines)
