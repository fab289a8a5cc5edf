"""Runs the job that SIMHDF_JOB describes, and prints what it measured."""

import ctypes
import gc
import importlib
import json
import os
import statistics
import time
import warnings
from pathlib import Path
from typing import Any

from Support.resources import drop_from_cache, proc_number

PR_SET_THP_DISABLE = 41


class Alone:
    """Stands in for MPI's communicator."""

    rank = 0

    def allgather(self, value: Any) -> list[Any]:
        return [value]


def main(order: dict[str, Any]) -> None:
    warnings.simplefilter("ignore", DeprecationWarning)
    world: Any = Alone()
    if order["ranks"] > 1:
        world = importlib.import_module("mpi4py.MPI").COMM_WORLD
    if order["core_per_rank"]:
        cores = sorted(os.sched_getaffinity(0))
        os.sched_setaffinity(0, {cores[world.rank % len(cores)]})
    if not order["huge_pages"]:
        ctypes.CDLL(None).prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0)
    work = getattr(importlib.import_module(order["module"]), order["function"])(*order["arguments"])

    def timed() -> tuple[float, Any]:
        for path in order["cold"]:
            drop_from_cache(path)
        gc.collect()
        world.allgather(None)
        start = time.perf_counter()
        result = work.run()
        return max(world.allgather(time.perf_counter() - start)), result

    Path("/proc/self/clear_refs").write_text("5")  # Resets the peak.
    before = proc_number("status", "VmRSS")
    first, result = timed()
    answer = {"peak_bytes": 1024 * max(world.allgather(proc_number("status", "VmHWM") - before))}
    # Each rank's fingerprint covers what it owns, so they add up to one rank's.
    prints = world.allgather(work.fingerprint(result))
    answer["fingerprint"] = {name: sum(each[name] for each in prints) for name in prints[0]}
    answer["figures"] = work.figures(result)

    seconds = []
    for _ in range(order["runs"]):
        work.clean_up(result)
        del result
        elapsed, result = timed()
        seconds.append(elapsed)
    work.clean_up(result)
    if world.rank == 0:
        print("MEASURED", json.dumps({**answer, "seconds": statistics.median(seconds or [first])}))


main(json.loads(os.environ["SIMHDF_JOB"]))
