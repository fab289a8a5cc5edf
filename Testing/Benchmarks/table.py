"""Measures contenders side by side, and keeps the rows of the table."""

import math
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from Benchmarks.jobs import Job, Measurement

HEADER = "| Work | SimHDF | Against | Its figure | Ratio | Target |\n|---|--:|---|--:|--:|---|"


@dataclass
class Rival:
    """A peer or a floor. The target is `faster` times its speed, or `within` times its time."""

    name: str
    job: Job
    faster: float | None = None
    within: float | None = None


@dataclass
class Table:
    folder: Path
    scale: float = 1  # Of the usual volume of data.
    most_runs: int = 99
    only: str = ""
    speedups: dict[tuple[str, str], float] = field(default_factory=dict)
    missed: int = 0

    def edge(self, usual: int) -> int:
        """The length of a cube's edge at this scale."""
        return max(4, round(usual * self.scale ** (1 / 3)))

    def count(self, usual: int) -> int:
        return max(10, round(usual * min(self.scale, 1)))

    def wants(self, section: str) -> bool:
        return re.search(self.only, section) is not None

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        folder = self.folder / "inputs"
        folder.mkdir()
        try:
            yield folder
        finally:
            shutil.rmtree(folder)

    def measure(self, job: Job) -> Measurement:
        os.sync()  # Writing out the inputs would take a core from some contenders and not others.
        return job.measure(self.most_runs)

    def race(self, work: str, ours: Job, *rivals: Rival) -> list[Measurement]:
        """A row for each rival, once their values agree with ours. Gives ours, then theirs."""
        results = [self.measure(ours)]
        for rival in rivals:
            results.append(self.measure(rival.job))
            _require_agreement(f"{work}, {rival.name}", results[0], results[-1])
            mine, theirs = results[0].seconds, results[-1].seconds
            if rival.within is None:
                self.speedups[work, rival.name] = theirs / mine
                met = rival.faster is None or theirs / mine >= rival.faster
                target = f"{rival.faster:g}x" if rival.faster else ""
                ratio = f"{theirs / mine:.2f}x as fast"
                self._print(work, duration(mine), rival.name, duration(theirs), ratio, target, met)
            else:
                self.at_most(work, mine, rival.name, theirs, rival.within, "s")
        return results

    def at_most(
        self, work: str, ours: float, against: str, theirs: float, limit: float, unit: str = "MiB"
    ) -> None:
        """A row for bytes, or for seconds, that may be `limit` times the other figure."""
        show = duration if unit == "s" else lambda size: f"{size / 2**20:.0f} MiB"
        ratio = ours / theirs
        target = f"at most {limit:g}" if math.isfinite(limit) else ""
        self._print(work, show(ours), against, show(theirs), f"{ratio:.2f}", target, ratio <= limit)

    def _print(self, *cells: object) -> None:
        *shown, target, met = cells
        self.missed += not met
        print(
            "|",
            " | ".join(map(str, [*shown, target if met else f"{target}, **missed**"])),
            "|",
            flush=True,
        )


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def _require_agreement(about: str, ours: Measurement, theirs: Measurement) -> None:
    for name, value in theirs.fingerprint.items():
        if not math.isclose(ours.fingerprint[name], value, rel_tol=1e-6):
            raise RuntimeError(f"{about}: {name} is {ours.fingerprint[name]}, against {value}")
