"""Sizes past 32 bits, sizes past the limits, too little memory, and cancelling."""

import resource
from contextlib import contextmanager
from pathlib import Path

import h5py
import numpy as np
import pytest
from paraview import simple

from Fixtures import h5c, pencil, vtkhdf
from Support import ranks
from Support.checks import assert_fails, assert_mesh, assert_values
from Support.datasets import copy_dataset
from Support.pipeline import last_error, pieces

MIB = 2**20


def cap_memory(on_ranks, spare):
    if ranks.RANK in on_ranks:
        mapped = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        limit = resource.RLIM_INFINITY if spare is None else mapped + spare
        resource.setrlimit(resource.RLIMIT_AS, (limit, resource.RLIM_INFINITY))


@contextmanager
def memory_capped(spare, on_ranks=range(ranks.COUNT)):
    ranks.on_every_rank(cap_memory, on_ranks, spare)
    try:
        yield
    finally:
        ranks.on_every_rank(cap_memory, on_ranks, None)


def last_error_here(algorithm):
    return str(algorithm).partition("LastError: ")[2].splitlines()[0]


def declare(file, name, shape, dtype="f8"):
    """A dataset that takes no room until something is written to it."""
    file.pop(name, None)
    return file.create_dataset(name, shape, dtype, chunks=tuple(min(n, 8) for n in shape))


def huge_nodes(path):
    with h5py.File(h5c.write_snapshot(path, {"m": h5c.hexahedra(1, 1, 1)}), "r+") as file:
        declare(file, "m/geometry/nodes", (2**46, 3))
    return simple.H5cMeshReader, "/m/geometry/nodes"


def huge_cells(path):
    with h5py.File(h5c.write_snapshot(path, {"m": h5c.hexahedra(1, 1, 1)}), "r+") as file:
        declare(file, "m/geometry/connectivity", (2**44, 8), "i8")
    return simple.H5cMeshReader, "/m/geometry/connectivity"


def huge_group(path):
    with h5py.File(path, "w") as file:
        declare(file, "a/data", (2**16, 2**16, 2**15))
        file["a/__partition__"] = [0, 2**16]
    return simple.H5cPartitionReader, "/a"


def huge_cloud_of_groups(path):
    with h5py.File(path, "w") as file:
        declare(file, "coords/data", (2**46, 3))
        file["coords/__partition__"] = [0, 2**46]
    return simple.H5cPartitionReader, "/coords"


def huge_snapshot(path):
    pencil.write_run(path.parent, pencil.Grid((1, 1, 1)))
    with h5py.File(path, "w") as file:
        declare(file, "data/ss", (2**16, 2**16, 2**15))
    return simple.PencilCodeReader, path


def huge_vtkhdf(path):
    with h5py.File(vtkhdf.write_series(path), "r+") as file:
        file["VTKHDF"].attrs["Dimensions"] = [2**15] * 3
        declare(file, "VTKHDF/Points", (2, 2**15, 2**15, 2**15, 3))
    return simple.VTKHDFStructuredGridReader, "/VTKHDF/Points"


@pytest.mark.ranks(1, 3)
@pytest.mark.parametrize(
    "write", [huge_nodes, huge_cells, huge_group, huge_cloud_of_groups, huge_snapshot, huge_vtkhdf]
)
def test_a_small_file_that_declares_a_petabyte_is_refused(tmp_path, messages, write):
    path = tmp_path / "huge.h5"
    reader, culprit = write(path)
    with memory_capped(256 * MIB):
        assert_fails(reader(FileName=[str(path)]), messages, path, culprit, "more memory than")


@pytest.mark.ranks(1, 3)
def test_one_rank_that_runs_out_of_memory_fails_all_and_they_recover(tmp_path, messages):
    mesh = h5c.hexahedra(5, 1, 1)
    path = h5c.write_snapshot(tmp_path / "a.h5", {"m": mesh})
    with h5py.File(path, "r+") as file:
        file.create_dataset("m/point_data/wide", (24, 2**16), "f8")
        for copy in range(40):
            file[f"m/point_data/wide{copy}"] = file["m/point_data/wide"]
    reader = simple.H5cMeshReader(FileName=[str(path)])
    with memory_capped(48 * MIB, [ranks.COUNT - 1]):
        assert_fails(reader, messages, path, "more memory than")
    assert set(ranks.on_every_rank(last_error_here, reader)) == {last_error(reader)}
    reader.PointArrays = []
    assert_mesh(pieces(reader), mesh)


@pytest.mark.ranks(1, 3)
@pytest.mark.parametrize("after", [0, 0.3, 0.6])
def test_a_cancel_on_one_rank_leaves_all_empty_and_ready(tmp_path, after):
    mesh = h5c.hexahedra(5, 1, 1)
    mesh.point_data = {name: np.arange(24) for name in "abcd"}
    reader = simple.H5cMeshReader(
        FileName=[str(h5c.write_snapshot(tmp_path / "a.h5", {"m": mesh}))]
    )

    def cancel_once(algorithm):
        pending = [True]  # VTK crashes on an observer that holds its object or removes itself.

        def cancel(caller, _):
            if caller.GetProgress() > after and pending:
                caller.SetAbortExecute(pending.pop())

        if ranks.RANK == ranks.COUNT - 1:
            algorithm.AddObserver("ProgressEvent", cancel)

    ranks.on_every_rank(cancel_once, reader)
    assert [part.point_count for part in pieces(reader)] == [0] * ranks.COUNT
    assert "cancelled" in last_error(reader)
    simple.ReloadFiles(reader)
    assert_mesh(pieces(reader), mesh)


def last_piece(reader, count):
    algorithm = reader.GetClientSideObject()
    algorithm.UpdatePiece(count - 1, count, 0)
    return copy_dataset(algorithm.GetOutputDataObject(0))


def test_rows_of_a_partition_past_32_bits(tmp_path):
    rows, values = 2**33, np.arange(24.0).reshape(8, 3)
    with h5py.File(tmp_path / "a.h5", "w") as file:
        declare(file, "xyz/data", (rows, 3))[-8:] = values
        file["xyz/__partition__"] = [0, rows - 4, rows]
    reader = simple.H5cPartitionReader(FileName=[str(tmp_path / "a.h5")], GeneratePartitionIds=1)
    part = last_piece(reader, 2**30)
    assert_values(part.points, values)
    assert list(part.point_data["GlobalPointIds"]) == list(range(rows - 8, rows))
    assert list(part.cell_data["PartitionId"]) == [0] * 4 + [1] * 4


def test_node_indices_past_32_bits(tmp_path):
    rows, pieces_asked = 2**32 + 2**16, 2**16
    cells = np.array([[7, 2**31 + 1, rows - 1]])
    mesh = h5c.Mesh(np.eye(3), cells.repeat(pieces_asked, axis=0), "Triangle")
    with h5py.File(h5c.write_snapshot(tmp_path / "a.h5", {"m": mesh}), "r+") as file:
        nodes = file["m/geometry"].pop("nodes")[()]
        huge = file.create_dataset("m/geometry/nodes", (rows, 3), "f8", chunks=(4096, 3))
        for row, node in zip(cells[0], nodes):
            huge[row] = node
    part = last_piece(simple.H5cMeshReader(FileName=[str(tmp_path / "a.h5")]), pieces_asked)
    assert_values(part.points[part.cells], nodes)
    assert_values(part.point_data["GlobalPointIds"][part.cells], cells)


def nested_too_deep(file):
    h5c.write_partition(file, "/".join("g" * 70), np.zeros(3), 1)
    return "limit of 64"


def too_many_groups(file):
    group = h5c.write_partition(file, "a", np.zeros(3), 1)
    file.update({f"link{i}": group for i in range(10_000)})
    return "limit of 10000"


def too_many_components(file):
    h5c.write_partition(file, "coords", np.zeros((3, 3)), 1)
    h5c.write_partition(file, "a", np.zeros((3, 2**16 + 1), "i1"), 1)
    return "limits are 1 and 65536"


def too_long_an_axis(file):
    declare(file, "a/data", (2**31, 2))
    file["a/__partition__"] = [0, 2**31]
    return "32 bits"


@pytest.mark.parametrize(
    "write", [nested_too_deep, too_many_groups, too_many_components, too_long_an_axis]
)
def test_input_past_a_limit_is_refused(tmp_path, messages, write):
    with h5py.File(tmp_path / "a.h5", "w") as file:
        limit = write(file)
    reader = simple.H5cPartitionReader(FileName=[str(tmp_path / "a.h5")])
    assert_fails(reader, messages, tmp_path / "a.h5", limit)
