"""Starts pvbatch or mpirun, and stays to tidy up if the user or the batch system stops the job.

ParaView answers a signal with a stack trace, so pvbatch never gets one: it is killed. The writer
is made for that. A file that is replaced stays, and one that is appended to keeps its steps.
"""

import ctypes
import os
import signal
import subprocess
import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

STARTED_BY_US = "SIMHDF_CONVERT_IS_RANK"
_STOPS = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}
_RANK_VARIABLES = ["OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK", "SLURM_PROCID"]
_PR_SET_PDEATHSIG = 1


def new_file(options: Namespace) -> Path | None:
    """The output, if the job is to make it anew. Call it before the job starts."""
    path = Path(options.output).resolve()
    return None if options.append or options.restart or os.path.lexists(path) else path


def unfinished_files(options: Namespace) -> list[Path]:
    """What a job that does not finish must not leave. Call it before the job starts."""
    if not options.output:
        return []
    path = Path(options.output).resolve()
    stem = os.fsdecode(os.fsencode(path.name)[:240])  # As the writer names its draft.
    return [path.with_name(f".{stem}.partial"), *filter(None, [new_file(options)])]


def run_pvbatch(arguments: list[str], unfinished: list[Path]) -> int:
    def end_with_parent() -> None:
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)

    rank = next((os.environ[name] for name in _RANK_VARIABLES if name in os.environ), "0")
    speaks = rank == "0" and STARTED_BY_US not in os.environ
    return _supervise(["pvbatch", *arguments], end_with_parent, signal.SIGKILL, unfinished, speaks)


def run_mpirun(ranks: int, command: list[str], unfinished: list[Path]) -> int:
    def hear_only_from_parent() -> None:
        os.setpgid(0, 0)
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)
        signal.pthread_sigmask(signal.SIG_SETMASK, [])

    # As variables rather than options, so that other MPIs than Open MPI pass over them.
    for name, value in {
        "OMPI_MCA_rmaps_base_oversubscribe": "1",
        "OMPI_MCA_hwloc_base_binding_policy": "none",
        "PRTE_MCA_mapby": ":oversubscribe",
        "PRTE_MCA_bindto": "none",
        STARTED_BY_US: "1",
    }.items():
        os.environ.setdefault(name, value)
    command = ["mpirun", "-n", str(ranks), *command]
    return _supervise(command, hear_only_from_parent, signal.SIGTERM, unfinished, True)


def _supervise(
    command: list[str], prepare: Callable[[], None], end: int, unfinished: list[Path], speaks: bool
) -> int:
    """The child inherits the blocked signals, unless `prepare` lets them through."""
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    awaited = {stop for stop in _STOPS if signal.getsignal(stop) != signal.SIG_IGN}  # As by nohup.
    signal.pthread_sigmask(signal.SIG_BLOCK, _STOPS | {signal.SIGCHLD})
    try:
        # Some MPIs hand each rank an open descriptor.
        child = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, close_fds=False, preexec_fn=prepare
        )
    except OSError as error:
        sys.exit(f"simhdf-convert: error: cannot run {command[0]}: {error.strerror}")
    while (received := signal.sigwait(awaited | {signal.SIGCHLD})) == signal.SIGCHLD:
        if (status := child.poll()) is not None:
            return status if status >= 0 else 128 - status
    child.send_signal(end)
    child.wait()
    for path in unfinished:
        path.unlink(missing_ok=True)
    if speaks:
        print(f"simhdf-convert: stopped by {signal.Signals(received).name}", file=sys.stderr)
    return 128 + received
