"""The rows for reading."""

import math
from dataclasses import replace
from pathlib import Path

import numpy as np

from Benchmarks import contenders, inputs, numpy_contenders
from Benchmarks.jobs import Job
from Benchmarks.table import Rival, Table
from Fixtures import h5c, pencil

XDMF, HDF, FLOOR, NUMPY = "`vtkXdmf3Reader`", "`vtkHDFReader`", "`pread`", "h5py and NumPy"
LARGE_MESH = "Read a mesh of hexahedra"


def ours(path: Path, reader: str = "H5cMeshReader", /, **settings: object) -> Job:
    return Job(contenders.read_with_class, [reader, path, settings])


def stock(path: Path) -> Job:
    return Job(contenders.read_with_stock, [path], runs=5)


def write_mesh(folder: Path, mesh: h5c.Mesh) -> tuple[Path, Path, Path]:
    """The snapshot, its XDMF side file, and its converted copy."""
    path = h5c.write_snapshot(folder / "mesh.h5", {"mesh": mesh})
    return path, inputs.write_xdmf(folder / "mesh.xmf", [path], mesh), inputs.converted_copy(path)


def large_mesh(table: Table, folder: Path) -> None:
    path, xdmf, copy = write_mesh(folder, inputs.hexahedra(table.edge(160)))
    floor = Job(contenders.read_bytes, [path])
    rivals = [
        Rival(XDMF, stock(xdmf), 8),
        Rival(HDF, stock(copy), 4),
        Rival(FLOOR, floor, within=1.15),
    ]
    result, *_ = table.race(LARGE_MESH, ours(path), *rivals)
    table.at_most("its peak memory", result.peak_bytes, "the file", path.stat().st_size, 1.15)
    proxy = Job(contenders.read_with_proxy, ["H5cMeshReader", path], "pvpython")
    table.race("the same from pvpython", proxy, *rivals[:2])

    conditions: dict[str, dict[str, object]] = {
        "as the first read of a process": {"fresh": True, "runs": 3},
        "from a cold cache": {"cold": [path, copy], "runs": 3},
        "without huge pages": {"huge_pages": False, "runs": 3},
    }
    for name, condition in conditions.items():
        peers = [Rival(rival.name, rival.job.but(**condition), 1) for rival in rivals[:2]]
        table.race(f"the same {name}", ours(path).but(**condition), *peers)


def mesh_on_ranks(table: Table, folder: Path) -> None:
    path = h5c.write_snapshot(folder / "mesh.h5", {"mesh": inputs.hexahedra(table.edge(160))})

    def on(ranks: int, ghost_levels: int) -> Job:
        arguments = ["H5cMeshReader", path, ghost_levels]
        return Job(contenders.read_own_piece, arguments, "pvbatch", ranks, 11, core_per_rank=True)

    table.race(
        "The mesh on 2 ranks, a core each", on(2, 0), Rival("1 rank on 1 core", on(1, 0), 1.5)
    )
    one, two = (Job(contenders.read_bytes, [path, threads]) for threads in (1, 2))
    table.race("for scale: `pread` on 2 cores", two, Rival("`pread` on 1 core", one))
    table.race(
        "The mesh on 2 ranks, with a ghost layer", on(2, 1), Rival("without", on(2, 0), within=1.5)
    )


def mesh_variants(table: Table, folder: Path) -> None:
    def race(name: str, mesh: h5c.Mesh, stored: h5c.Mesh | None = None, **settings: int) -> None:
        path = h5c.write_snapshot(folder / "mesh.h5", {"mesh": mesh})
        copy = inputs.converted_copy(path)
        if stored:
            h5c.write_snapshot(path, {"mesh": stored})
        table.race(f"Read {name}", ours(path, **settings), Rival(HDF, stock(copy), 3))

    mesh = inputs.hexahedra(table.edge(131))
    assert mesh.connectivity is not None
    race("i32 connectivity", replace(mesh, connectivity=mesh.connectivity.astype(np.int32)))
    race("f32 nodes", replace(mesh, nodes=mesh.nodes.astype(np.float32)))
    by_rows = {"stress": mesh.cell_data["stress"][:, [0, 3, 5, 1, 4, 2]]}
    race('with `Tensor6Order="XDMF"`', mesh, replace(mesh, cell_data=by_rows), Tensor6Order=1)
    race("a point cloud", replace(mesh, connectivity=None, topology="Polyvertex", cell_data={}))
    race("tetrahedra", inputs.tetrahedra(table.edge(83)))
    # Sixteen bits name only 32,768 nodes, so a large mesh must use them again and again.
    small = inputs.hexahedra(min(30, table.edge(30)))
    assert small.connectivity is not None
    cells = np.tile(small.connectivity.astype(np.int16), (table.count(100), 1))
    stress = np.tile(small.cell_data["stress"], (table.count(100), 1))
    race("i16 connectivity", replace(small, connectivity=cells, cell_data={"stress": stress}))


def mesh_sizes(table: Table, folder: Path) -> None:
    for edge in (10, table.edge(47)):
        path, xdmf, copy = write_mesh(folder, inputs.hexahedra(edge))
        rivals = [Rival(n, stock(p).but(runs=31), 1) for n, p in ((XDMF, xdmf), (HDF, copy))]
        table.race(f"Read {edge**3:,} hexahedra", ours(path).but(runs=31), *rivals)


def mesh_growth(table: Table, folder: Path) -> None:
    results = []
    for edge in (table.edge(160), table.edge(345)):
        path = h5c.write_snapshot(folder / "mesh.h5", {"mesh": inputs.hexahedra(edge)})
        results.append((table.measure(ours(path)), path.stat().st_size))
    (usual, usual_size), (large, large_size) = results
    growth, work = large_size / usual_size, "Read a mesh ten times as large"
    table.at_most(work, large.seconds, "the usual one, scaled", usual.seconds * growth, 1.1, "s")
    table.at_most("its peak memory", large.peak_bytes, "the file", large_size, 1.15)


def next_step(table: Table, folder: Path) -> None:
    mesh, paths = inputs.hexahedra(table.edge(120)), []
    for time in (0, 1):
        mesh.point_data["pressure"] += 1
        paths.append(h5c.write_snapshot(folder / f"{time}.h5", {"mesh": mesh}, time))
    xdmf = Job(
        contenders.next_surface, [[inputs.write_xdmf(folder / "a.xmf", paths, mesh)]], runs=3
    )
    work = "Next step of an unchanged mesh, through its surface"
    table.race(work, Job(contenders.next_surface, [paths]), Rival(XDMF, xdmf, 3))


def merged_mesh(table: Table, folder: Path) -> None:
    half = inputs.hexahedra(table.edge(90))
    assert half.connectivity is not None
    nodes = np.concatenate([half.nodes, half.nodes])
    cells = np.concatenate([half.connectivity, half.connectivity + len(half.nodes)])
    mesh = inputs.with_fields(h5c.Mesh(nodes, cells, half.topology))
    path = h5c.write_snapshot(folder / "mesh.h5", {"mesh": mesh})
    stock_route = Job(contenders.read_and_merge, [inputs.converted_copy(path)], runs=3)
    rival = Rival(f"{HDF} and `vtkStaticCleanUnstructuredGrid`", stock_route, 2)
    table.race("Read with `MergePoints`", ours(path, MergePoints=True), rival)


def compressed_mesh(table: Table, folder: Path) -> None:
    mesh = inputs.hexahedra(table.edge(100))
    path = h5c.write_snapshot(folder / "a.h5", {"mesh": mesh}, compression="gzip", shuffle=True)
    xdmf = inputs.write_xdmf(folder / "a.xmf", [path], mesh)
    table.race("Read a gzip-repacked mesh", ours(path), Rival(XDMF, stock(xdmf), 3))


def long_series(table: Table, folder: Path) -> None:
    mesh, seconds = inputs.hexahedra(2), []
    for count in (table.count(500), table.count(5000)):
        for time in range(count):
            h5c.write_snapshot(folder / f"{time}.h5", {"mesh": mesh}, time)
        job = Job(contenders.open_series, [folder], runs=3)
        rival = Rival(
            "h5py, reading only the times", job.but(function=numpy_contenders.read_times), 1
        )
        seconds.append(
            table.race(f"Open a series of {count:,} files", job, rival)[0].seconds / count
        )
    table.at_most(
        "the time for each file", seconds[1], "in the shorter series", seconds[0], 1.2, "s"
    )


def partitioned_grid(table: Table, folder: Path) -> None:
    path = inputs.write_partitioned_grid(folder / "grid.h5", table.edge(160))
    table.race(
        "Read a partitioned grid",
        ours(path, "H5cPartitionReader"),
        Rival(NUMPY, Job(numpy_contenders.read_partitions, [path]), 1),
        Rival(FLOOR, Job(contenders.read_bytes, [path]), within=1.15),
    )


def many_writers(table: Table, folder: Path) -> None:
    writers = table.count(50_000)
    coordinates = h5c.lattice(20 * writers, 1, 1)[0, 0]
    groups = {"coords": coordinates, "velocity": inputs.smooth(coordinates, 3)}
    path = h5c.write_partitions(folder / "particles.h5", groups, writers)
    job = ours(path, "H5cPartitionReader", HaloLayers=1, GeneratePartitionIds=True)
    work = f"Read particles of {writers:,} writer ranks, without their halos"
    table.at_most(work, table.measure(job).seconds, "a second", 1, 1, "s")


def pencil_snapshots(table: Table, folder: Path) -> None:
    edge = 2 * (table.edge(164) // 2)
    grid = pencil.Grid((edge + 8, edge, edge - 2), (1, 0.5, 0), (2, 2.5, 3))
    fields = inputs.pencil_fields(grid)
    path = pencil.write_snapshot(pencil.write_run(folder, grid) / "VAR1.h5", grid, fields)
    indexed = pencil.write_indexed(path.with_name("indexed.h5"), grid, fields, (2, 2, 2))

    def race(name: str, snapshot: Path, spherical: bool = False) -> float:
        rival = Rival(NUMPY, Job(numpy_contenders.read_snapshot, [snapshot, spherical], runs=3), 2)
        return table.race(f"Read {name}", ours(snapshot, "PencilCodeReader"), rival)[0].peak_bytes

    peak = race("a Cartesian Pencil snapshot", path)
    table.at_most("its peak memory", peak, "the output", 11 * 8 * math.prod(grid.points), 1.15)
    race("an indexed Pencil snapshot", indexed)
    curl = Rival(NUMPY, Job(numpy_contenders.derive_curl, [path], runs=3), 2)
    table.race("Derive `curl_aa`", ours(path, "PencilCodeReader", PointArrays="curl_aa"), curl)
    pencil.write_run(folder, replace(grid, system="spherical"))
    race("a spherical Pencil snapshot", path, spherical=True)


SECTIONS = [
    large_mesh,
    mesh_variants,
    mesh_sizes,
    mesh_growth,
    next_step,
    mesh_on_ranks,
    merged_mesh,
    compressed_mesh,
    long_series,
    partitioned_grid,
    many_writers,
    pencil_snapshots,
]
