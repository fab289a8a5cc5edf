"""A job is one contender's way to do one piece of work. Each is timed in a process of its own."""

import json
import os
import statistics
import subprocess
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

Fingerprint = Mapping[str, float]
TESTING = Path(__file__).parents[1]


@dataclass
class Work:
    """What a job's function returns. Only `run` is timed."""

    run: Callable[[], Any]
    # Numbers that stand for the values in a result; contenders must agree on those they share.
    fingerprint: Callable[[Any], Fingerprint] = lambda _: {}
    # Called after each run, with its result.
    clean_up: Callable[[Any], object] = lambda _: None
    # Figures for the table, such as the size of a file, from the first result.
    figures: Callable[[Any], Mapping[str, float]] = lambda _: {}


@dataclass
class Measurement:
    seconds: float
    peak_bytes: float  # How much the process's peak memory grew in its first run.
    fingerprint: Fingerprint
    figures: Mapping[str, float]


@dataclass(frozen=True)
class Job:
    """`function(*arguments)` gives a Work. It imports what it needs itself: runtimes differ."""

    function: Callable[..., Work]
    arguments: Sequence[Any] = ()
    # "vtk" is conda-forge's Python with VTK 9.7 and our modules; "pvpython" and "pvbatch" are
    # ParaView's. Under pvbatch all ranks run the job, and the slowest sets the time.
    runtime: str = "vtk"
    ranks: int = 1
    runs: int = 7
    cold: Sequence[str] = ()  # Files to drop from the page cache before each run.
    fresh: bool = False  # Each run is the first of a new process.
    huge_pages: bool = True
    core_per_rank: bool = False
    environment: Mapping[str, str] = field(default_factory=dict)

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)

    def measure(self, most_runs: int) -> Measurement:
        runs = min(self.runs, most_runs)
        if not self.fresh:
            return self._in_process(runs)
        all_runs = [self._in_process(0) for _ in range(runs)]
        return replace(all_runs[0], seconds=statistics.median(run.seconds for run in all_runs))

    def _in_process(self, runs: int) -> Measurement:
        order = {
            "module": self.function.__module__,
            "function": self.function.__name__,
            "arguments": self.arguments,
            "runs": runs,
            "cold": self.cold,
            "ranks": self.ranks,
            "huge_pages": self.huge_pages,
            "core_per_rank": self.core_per_rank,
        }
        command = [*self._launcher(), TESTING / "Benchmarks/worker.py"]
        settings = {**os.environ, **self.environment, "SIMHDF_JOB": json.dumps(order, default=str)}
        done = subprocess.run(command, env=settings, text=True, capture_output=True, check=False)
        _, found, answer = done.stdout.partition("MEASURED ")
        if done.returncode or not found or done.stderr.strip():
            raise RuntimeError(f"{order} failed:\n{done.stdout}{done.stderr}")
        return Measurement(**json.loads(answer.splitlines()[0]))

    def _launcher(self) -> list[str | Path]:
        if self.runtime == "vtk":
            return [Path(os.environ["SIMHDF_VTK_BUILD"], "launch"), os.environ["SIMHDF_JUDGE"]]
        launch = Path(os.environ["SIMHDF_BUILD"], "launch")
        if self.runtime == "pvpython":
            return [launch, "pvpython"]
        return [launch, "-n", str(self.ranks), "pvbatch", "--symmetric"]
