"""Builds and runs solvers against an installed SimHDF."""

import os
import subprocess
import tempfile
from pathlib import Path

from Support.commands import HAS_MPI, run

BUILD = Path(os.environ["SIMHDF_BUILD"])
RANK_COUNTS = [1, 3] if HAS_MPI else [1]


class Installed:
    def __init__(self, prefix: Path) -> None:
        self.prefix = prefix
        (self.pkg_config_path,) = prefix.glob("lib*/**/pkgconfig")

    def compile_fortran(self, source: str, program: Path) -> Path:
        program.with_suffix(".f90").write_text(source)
        query = ["pkg-config", "--cflags", "--libs", "simhdf-fortran"]
        flags = run(*query, PKG_CONFIG_PATH=self.pkg_config_path).stdout.split()
        flags += ["-ffree-line-length-none", *os.environ.get("LDFLAGS", "").split()]
        run("gfortran", program.with_suffix(".f90"), *flags, "-o", program)
        return program


def run_on(ranks: int, *command: object, status: int = 0) -> subprocess.CompletedProcess[str]:
    launcher = [BUILD / "launch", *(["-n", ranks] if ranks > 1 else [])]
    # Open MPI's daemon now and then fails to start, and one rank needs none. Jobs without it all
    # have the same number, so each gets its own folder.
    with tempfile.TemporaryDirectory() as folder:
        alone = {"OMPI_MCA_ess_singleton_isolated": 1, "OMPI_MCA_orte_tmpdir_base": folder}
        return run(*launcher, *command, status=status, cwd=None, **(alone if ranks == 1 else {}))
