"""Starts the build's own programs from within a test."""

import os
import subprocess
from pathlib import Path


def start(name: str, ranks: int, *arguments: object) -> subprocess.Popen[bytes]:
    """With its standard output in a pipe."""
    build = Path(os.environ["SIMHDF_BUILD"])
    launcher = [build / "launch", *(["-n", ranks] if ranks > 1 else [])]
    command = [str(word) for word in (*launcher, build / "bin" / name, *arguments)]
    # The tests' process is an MPI job itself, and the new one must not take it for its parent.
    clean = {k: v for k, v in os.environ.items() if not k.startswith(("OMPI_", "PMIX_", "ORTE_"))}
    clean["OMPI_MCA_odls_base_sigkill_timeout"] = "0"  # mpirun ends at once when a rank is killed.
    return subprocess.Popen(command, stdout=subprocess.PIPE, env=clean)
