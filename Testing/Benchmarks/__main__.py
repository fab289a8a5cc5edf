"""Times SimHDF, its peers and the floor side by side, as in docs/performance.md."""

import argparse
import tempfile
from pathlib import Path

from Benchmarks import (
    chart,
    looking,
    mesh_series,
    pencil_reading,
    reading,
    scaling,
    solvers,
    writing,
)
from Benchmarks.table import HEADER, Table

MODULES = [reading, looking, pencil_reading, writing, solvers, mesh_series, scaling]
SECTIONS = [section for module in MODULES for section in module.SECTIONS]


def main() -> None:
    parser = argparse.ArgumentParser(prog="Tools/benchmark", description=__doc__)
    names = [section.__name__ for section in SECTIONS]
    parser.add_argument("only", nargs="?", default="", help=f"a pattern among: {', '.join(names)}")
    parser.add_argument("--scale", type=float, default=1, help="of the usual volume of data")
    parser.add_argument("--runs", type=int, default=99, help="the most timed runs for one figure")
    parser.add_argument("--chart", type=Path, help="where to draw the headline figures, as PNG")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory(prefix="simhdf-") as folder:
        table = Table(Path(folder), options.scale, options.runs, options.only)
        print(HEADER)
        for section in SECTIONS:
            if table.wants(section.__name__):
                with table.scratch() as scratch:
                    section(table, scratch)
    print(f"\n{table.missed} targets missed")
    if options.chart:
        chart.draw(table.speedups, options.chart)


main()
