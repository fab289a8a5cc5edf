"""The rows for a whole job: a series on a fixed mesh is written as one file, and played."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from Benchmarks import contenders, inputs, write_contenders
from Benchmarks.contenders import Settings, vtk_class
from Benchmarks.jobs import Job, Work
from Benchmarks.reading import HDF, XDMF
from Benchmarks.table import Rival, Table
from Benchmarks.writing import STOCK, STOCK_NAME
from Fixtures import h5c

OURS = ["vtkSimHDFWriters", "vtkVTKHDFGenericWriter"]
STEPS = 10
CONVERT = "Convert a mesh series to one file"
PLAY = "Play that file"


def write_snapshots(folder: Path, edge: int) -> tuple[Path, int]:
    """Gives their XDMF side file, and the bytes of a step."""
    mesh, paths = inputs.hexahedra(edge), []
    assert mesh.connectivity is not None
    for time in range(STEPS):
        moved = mesh.nodes + time
        mesh.point_data = {
            "pressure": inputs.smooth(moved, 1),
            "velocity": inputs.smooth(moved, 3).astype(np.float32),
        }
        mesh.cell_data = {"density": 2 + mesh.point_data["pressure"][mesh.connectivity[:, 6]]}
        paths.append(h5c.write_snapshot(folder / f"{time}.h5", {"mesh": mesh}, time))
    return inputs.write_xdmf(folder / "mesh.xmf", paths, mesh), paths[0].stat().st_size


def reader_for(path: str, is_ours: bool) -> Any:
    name = "VTKHDFGenericReader" if path.endswith(".vtkhdf") else "H5cMeshReader"
    return contenders.our_reader(name, [path], {}) if is_ours else contenders.stock_reader(path)


def write_from_memory(writer: Sequence[str], xdmf: str, settings: Settings) -> Work:
    """Each step has its own copy of the mesh, as from any series of files."""
    reader, steps = contenders.stock_reader(xdmf), []
    for time in range(STEPS):
        reader.UpdateTimeStep(time)
        steps.append(vtk_class("vtkCommonDataModel", "vtkUnstructuredGrid"))
        steps[-1].DeepCopy(reader.GetOutputDataObject(0))
    source = write_contenders.source_of(steps)
    return write_contenders.write_from(lambda: source, writer, f"{xdmf}.vtkhdf", settings)


def convert(writer: Sequence[str], series: str, path: str, settings: Settings) -> Work:
    reader_for(series, writer == OURS)  # Loads the libraries.
    return write_contenders.write_from(
        lambda: reader_for(series, writer == OURS), writer, path, settings
    )


def keep_converted(writer: Sequence[str], series: str, path: str, settings: Settings) -> Work:
    return Work(convert(writer, series, path, settings).run)


def play(path: str, is_ours: bool) -> Work:
    reader_for(path, is_ours)  # Loads the libraries.

    def run() -> Any:
        reader = reader_for(path, is_ours)
        for time in range(STEPS):
            reader.UpdateTimeStep(time)
        return reader

    return Work(run, lambda reader: contenders.dataset_fingerprint(reader.GetOutputDataObject(0)))


def mesh_series(table: Table, folder: Path) -> None:
    xdmf, step_bytes = write_snapshots(folder, table.edge(126))
    output = folder / "out.vtkhdf"
    for level, (whole_job, from_memory, space) in enumerate([(6, 2.5, 0.35), (25, 25, 1)]):
        ending = ", compressed" * level
        settings, runs = {"CompressionLevel": level, "WriteAllTimeSteps": 1}, 0 if level else 3
        stock = Job(convert, [STOCK, xdmf, output, settings], runs=runs)
        table.race(
            CONVERT + ending,
            Job(convert, [OURS, folder, output, settings], runs=5),
            Rival(f"{XDMF} into {STOCK_NAME}", stock, whole_job),
        )
        ours, theirs = table.race(
            "only its writing" + ending,
            Job(write_from_memory, [OURS, xdmf, settings], runs=5),
            Rival(
                STOCK_NAME, Job(write_from_memory, [STOCK, xdmf, settings], runs=runs), from_memory
            ),
        )
        table.at_most("its file", ours.figures["bytes"], STOCK_NAME, theirs.figures["bytes"], space)
        table.at_most("its extra memory", ours.peak_bytes, "a step", step_bytes, 0.1)

    for work, writer, series in [(PLAY, OURS, folder), (f"Play {STOCK_NAME}'s file", STOCK, xdmf)]:
        table.measure(
            Job(keep_converted, [writer, series, output, {"WriteAllTimeSteps": 1}], runs=0)
        )
        table.race(
            work, Job(play, [output, True]), Rival(HDF, Job(play, [output, False], runs=3), 4)
        )
        output.unlink()


SECTIONS = [mesh_series]
