"""Any number of ranks gives the result of one, and each reads only its share."""

import numpy as np
import pytest
from paraview import simple

from Fixtures import h5c
from Support import ranks, resources
from Support.checks import assert_mesh
from Support.datasets import copy_dataset
from Support.pipeline import count_and_mean, output, pieces

TYPES = ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f4", "f8", ">f8", ">i2"]
STORAGES = [
    {},
    {"chunks": True},
    {"compression": "gzip", "shuffle": True},
    {"compression": "gzip", "fletcher32": True},
]


def random_mesh(random, repeated_nodes):
    """Part of a block, so that some nodes are unused, numbered in order or at random."""
    mesh = h5c.hexahedra(*random.integers(1, 7, 3))
    cells = mesh.connectivity[random.random(len(mesh.connectivity)) < random.choice([0.1, 0.7, 1])]
    nodes = mesh.nodes
    if repeated_nodes:
        copies = random.integers(0, 3, cells.shape)
        nodes, cells = np.concatenate([nodes, nodes, nodes * 1.0]), cells + copies * len(nodes)
        nodes[-len(mesh.nodes) :][mesh.nodes == 0] = -0.0
    if random.random() < 0.5:
        order = random.permutation(len(nodes))
        nodes, cells = nodes[order], random.permutation(np.argsort(order)[cells])

    def fields(count):
        shapes = [(count,), (count, 1), (count, 3), (count, 6), (count, random.integers(2, 12))]
        return {
            f"f{i}": random.integers(0, 100, shape).astype(random.choice(TYPES))
            for i, shape in enumerate(shapes)
        }

    return h5c.Mesh(
        nodes.astype(random.choice(["f4", "f8"])),
        cells.astype(random.choice(["i2", "u2", "i4", "u4", "i8", ">i8"])),
        "Hexahedron",
        fields(len(nodes)),
        fields(len(cells)),
    )


def merged(mesh):
    """The mesh without repeated nodes, and the file's row of each node that stays."""
    _, first, group = np.unique(mesh.nodes + 0.0, axis=0, return_index=True, return_inverse=True)
    kept = np.sort(first)
    cells = np.searchsorted(kept, first[group.ravel()])[mesh.connectivity]
    point_data = {name: values[kept] for name, values in mesh.point_data.items()}
    return h5c.Mesh(mesh.nodes[kept], cells, mesh.topology, point_data, mesh.cell_data), kept


def check_random_mesh(tmp_path, seed, read_pieces):
    random = np.random.default_rng(seed)
    merge, ghost_levels = seed % 3 == 0, int(random.integers(0, 3))
    mesh = random_mesh(random, repeated_nodes=merge)
    path = tmp_path / "mesh.h5"
    ranks.on_rank_zero(h5c.write_snapshot, path, {"mesh": mesh}, **random.choice(STORAGES))
    parts = read_pieces(simple.H5cMeshReader(FileName=[str(path)], MergePoints=merge), ghost_levels)
    if merge:
        mesh, kept = merged(mesh)
        for part in parts if len(parts) > 1 else []:
            rows = part.point_data["GlobalPointIds"]
            assert np.isin(rows, kept).all()
            rows[:] = np.searchsorted(kept, rows)
    assert_mesh(parts, mesh, ghost_levels if len(parts) > 1 else 0)


@pytest.mark.ranks(1, 2, 3, 5)
@pytest.mark.symmetric
@pytest.mark.quick
@pytest.mark.parametrize("case", range(12))
def test_random_meshes(tmp_path, case):
    seed = 100 * ranks.COUNT + case
    check_random_mesh(tmp_path, seed, lambda reader, ghosts: pieces(reader, ghost_levels=ghosts))


@pytest.mark.parametrize("seed", range(12))
def test_pieces_one_after_another_on_one_rank(tmp_path, seed):
    def read_pieces(reader, ghost_levels):
        algorithm, count, parts = reader.GetClientSideObject(), 2 + seed % 5, []
        for piece in range(count):
            algorithm.UpdatePiece(piece, count, ghost_levels)
            parts.append(copy_dataset(algorithm.GetOutputDataObject(0)))
        return parts

    check_random_mesh(tmp_path, seed, read_pieces)


def block_with_fields(tmp_path, kind, size):
    """A reader of unit cells whose point field f is x + 2y + 3z, and the cell field g."""
    points = h5c.lattice(*(n + 1 for n in size))
    f = points @ [1.0, 2, 3]
    g = np.sin(np.arange(np.prod(size), dtype=float)).reshape(size[::-1])
    path = tmp_path / "block.h5"
    if kind == "grid":
        h5c.write_partitions(path, {"coords": points, "f": f, "g": g}, writers=8)
        return simple.H5cPartitionReader(FileName=[str(path)]), path, f, g
    mesh = h5c.hexahedra(*size)
    mesh.point_data["f"], mesh.cell_data["g"] = f.ravel(), g.ravel()
    h5c.write_snapshot(path, {"mesh": mesh})
    return simple.H5cMeshReader(FileName=[str(path)]), path, f, g


def owned_area(parts):
    area = 0
    for part in parts:
        for cell in np.flatnonzero(part.owned_cells):
            corners = part.points[part.connectivity[part.offsets[cell] : part.offsets[cell + 1]]]
            area += np.linalg.norm(np.cross(corners, np.roll(corners, 1, axis=0)).sum(axis=0)) / 2
    return area


@pytest.mark.ranks(1, 2, 3, 5)
@pytest.mark.parametrize("kind", ["mesh", "grid"])
class TestFiltersGiveTheResultOfOneRank:
    SIZE = (7, 4, 3)

    def test_integrate_variables(self, tmp_path, kind):
        reader, _, f, g = block_with_fields(tmp_path, kind, self.SIZE)
        pieces(reader, ghost_levels=1)
        totals = output(simple.IntegrateVariables(Input=reader))
        assert totals.cell_data["Volume"] == pytest.approx(g.size)
        assert totals.cell_data["g"] == pytest.approx(g.sum())
        assert totals.point_data["f"] == pytest.approx(f.mean() * g.size)

    @pytest.mark.parametrize("ghost_levels", [0, 1])
    def test_descriptive_statistics(self, tmp_path, kind, ghost_levels):
        reader, _, f, _ = block_with_fields(tmp_path, kind, self.SIZE)
        pieces(reader, ghost_levels=ghost_levels)
        assert count_and_mean(reader, "f") == (f.size, pytest.approx(f.mean()))

    def test_contour(self, tmp_path, kind):
        reader, *_ = block_with_fields(tmp_path, kind, self.SIZE)
        contour = simple.Contour(Input=reader, ContourBy=["POINTS", "f"], Isosurfaces=[5.5])
        # The plane cuts the axes at 5.5, 5.5 / 2 and 5.5 / 3, all inside the block.
        assert owned_area(pieces(contour)) == pytest.approx(5.5**2 * 14**0.5 / 12, rel=1e-5)

    def test_cell_data_to_point_data(self, tmp_path, kind):
        reader, _, f, g = block_with_fields(tmp_path, kind, self.SIZE)
        around = np.lib.stride_tricks.sliding_window_view(
            np.pad(g, 1, constant_values=np.nan), (2, 2, 2)
        )
        expected, owned = np.nanmean(around, axis=(3, 4, 5)), 0
        for part in pieces(simple.CellDatatoPointData(Input=reader, PieceInvariant=1)):
            x, y, z = part.points[part.owned_points].astype(int).T
            np.testing.assert_allclose(part.point_data["g"][part.owned_points], expected[z, y, x])
            owned += len(x)
        assert owned == f.size

    def test_extract_surface(self, tmp_path, kind):
        reader, *_ = block_with_fields(tmp_path, kind, self.SIZE)
        x, y, z = self.SIZE
        assert owned_area(pieces(simple.ExtractSurface(Input=reader))) == 2 * (
            x * y + y * z + x * z
        )


def read_and_held(algorithm):
    algorithm.UpdateInformation()
    read, held = resources.bytes_read(), resources.resident_bytes()
    algorithm.UpdatePiece(ranks.RANK, ranks.COUNT, 1)
    return resources.bytes_read() - read, resources.resident_bytes() - held


@pytest.mark.ranks(3, 5)
@pytest.mark.parametrize("kind", ["mesh", "grid"])
def test_each_rank_reads_and_holds_only_its_share(tmp_path, kind):
    reader, path, *_ = block_with_fields(tmp_path, kind, (63, 63, 63))
    reader.UpdatePipelineInformation()
    shares = np.array(ranks.on_every_rank(read_and_held, reader)) / path.stat().st_size
    print(f"fractions of the file that the ranks read and hold: {shares.round(3).tolist()}")
    assert shares.min() > 0.8 / ranks.COUNT
    assert shares.max() < 1.35 / ranks.COUNT
