"""The rows for writing, and for reading what was written."""

import math
import os
from pathlib import Path

import numpy as np

from Benchmarks import inputs, reading
from Benchmarks import write_contenders as contenders
from Benchmarks.jobs import TESTING, Job
from Benchmarks.table import Rival, Table
from Fixtures import h5c

OURS = ["vtkSimHDFWriters", "vtkVTKHDFStructuredGridWriter"]
STOCK, STOCK_NAME = ["vtkIOHDF", "vtkHDFWriter"], "`vtkHDFWriter`"
LARGE = (192, 176, 160)


def save_arrays(folder: Path, *sizes: int, series: bool = False) -> int:
    """A curved grid and its point arrays. Gives their bytes."""
    points = h5c.lattice(*sizes)
    points += 0.2 * inputs.smooth(points, 3)
    arrays = {"points": points, "pressure": inputs.smooth(points, 1)[..., None]}
    if series:
        arrays["pressure"] = arrays["pressure"].astype(np.float32)
    else:
        arrays["velocity"] = inputs.smooth(points, 3).astype(np.float32)
    for name, values in arrays.items():
        np.save(folder / name, values)
    return sum(values.nbytes for values in arrays.values())


def by_class(writer: list[str], folder: Path, steps: int = 0, **settings: int) -> Job:
    return Job(contenders.write_with_class, [writer, folder, steps, settings], runs=11)


def write_static(table: Table, folder: Path) -> None:
    size = save_arrays(folder, *map(table.edge, LARGE))
    floor = Rival("`write`", Job(contenders.write_bytes, [folder], runs=11), within=1.2)
    stock = Rival(STOCK_NAME, by_class(STOCK, folder), 1)
    result, *_ = table.race("Write a static grid", by_class(OURS, folder), stock, floor)
    table.at_most("its extra memory", result.peak_bytes, "the data", size, 0.1)
    table.at_most("its file", result.figures["bytes"], "the data", size, 1.05)
    save_data = Job(contenders.write_with_save_data, [folder], "pvpython", runs=11)
    table.race("the same through SaveData", save_data, stock)


def write_on_ranks(table: Table, folder: Path) -> None:
    save_arrays(folder, *map(table.edge, LARGE))
    alone = Rival("1 rank", Job(contenders.write_own_piece, [folder, 0], "pvbatch"), within=1.5)
    for back_end in ("parallel", "serial"):
        for axis, name in enumerate("xyz"):
            job = Job(contenders.write_own_piece, [folder, axis], "pvbatch", 2, core_per_rank=True)
            job = job.but(environment={"SIMHDF_BACK_END": back_end})
            table.race(f"The grid on 2 ranks along {name}, {back_end} back end", job, alone)


def write_sizes(table: Table, folder: Path) -> None:
    for edge in (10, table.edge(53)):
        save_arrays(folder, edge + 1, edge + 1, edge + 1)
        stock = Rival(STOCK_NAME, by_class(STOCK, folder).but(runs=31), 1)
        table.race(f"Write {edge**3:,} cells", by_class(OURS, folder).but(runs=31), stock)


def write_growth(table: Table, folder: Path) -> None:
    per_gibibyte = []
    for factor in (1, 10):
        size = save_arrays(folder, *(table.edge(round(n * factor ** (1 / 3))) for n in LARGE))
        per_gibibyte.append(
            table.measure(by_class(OURS, folder).but(runs=3)).seconds / size * 2**30
        )
    usual, tenfold = per_gibibyte
    table.at_most("Write ten times that grid, per GiB", tenfold, "the usual size", usual, 1.2, "s")


def write_series(table: Table, folder: Path) -> None:
    # vtkHDFWriter hangs on a series that is not cubic.
    save_arrays(folder, *[table.edge(128)] * 3, series=True)
    stock = Rival(STOCK_NAME, by_class(STOCK, folder, 10, WriteAllTimeSteps=1).but(runs=5), 5)
    ours, theirs = table.race("Write 10 steps on a fixed mesh", by_class(OURS, folder, 10), stock)
    table.at_most("its file", ours.figures["bytes"], STOCK_NAME, theirs.figures["bytes"], 0.25)


def write_compressed(table: Table, folder: Path) -> None:
    save_arrays(folder, *map(table.edge, LARGE))
    xml = ["vtkIOXML", "vtkXMLStructuredGridWriter"]
    vts = by_class(xml, folder, CompressionLevel=4, EncodeAppendedData=0).but(runs=0)
    name = "`.vts`, zlib 4"
    job = by_class(OURS, folder, CompressionLevel=1).but(runs=5)
    ours, theirs = table.race("Write with `CompressionLevel=1`", job, Rival(name, vts, 15))
    table.at_most("its file", ours.figures["bytes"], name, theirs.figures["bytes"], 1)


def read_written(table: Table, folder: Path) -> None:
    save_arrays(folder, *map(table.edge, LARGE))
    for name, level in (("Read our VTKHDF", 0), ("the same compressed", 1)):
        path = folder / "grid.vtkhdf"
        table.measure(Job(contenders.keep_a_file, [folder, path, level], runs=0))
        stock = Rival(reading.HDF, reading.stock(path).but(runs=1 if level else 5), 3)
        table.race(name, reading.ours(path, "VTKHDFStructuredGridReader"), stock)


def write_many_steps(table: Table, folder: Path) -> None:
    save_arrays(folder, 11, 11, 11, series=True)
    steps = table.count(5000)
    figures = table.measure(Job(contenders.record_and_play, [folder, steps], runs=0)).figures
    for verb in ("Write", "Play"):
        work, first = f"{verb} the last of {steps:,} steps", figures[f"{verb} first"]
        table.at_most(work, figures[f"{verb} last"], "the first", first, 1.2, "s")


def convert_command(table: Table, folder: Path) -> None:
    steps = [
        inputs.write_partitioned_grid(folder / f"{t}.h5", table.edge(128), t) for t in range(4)
    ]
    launch, output = Path(os.environ["SIMHDF_BUILD"], "launch"), folder / "out.vtkhdf"

    def command(*words: object) -> Job:
        return Job(contenders.run_command, [[launch, *words], output], runs=3)

    start = folder / "start.py"
    start.write_text("import paraview.simple")
    size = sum(step.stat().st_size for step in steps)
    table.race(
        f"`simhdf-convert` on 4 steps, {size / 2**20:.0f} MiB",
        command(TESTING.parent / "Tools/simhdf-convert", *steps, "-o", output),
        Rival("only starting `pvbatch`", command("pvbatch", "--dr", start), within=math.inf),
    )


SECTIONS = [
    write_static,
    write_on_ranks,
    write_sizes,
    write_growth,
    write_series,
    write_compressed,
    read_written,
    write_many_steps,
    convert_command,
]
