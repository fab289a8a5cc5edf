"""Runs programs as a user would."""

import contextlib
import os
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).parents[2]
DATA = ROOT / "Data"
HAS_MPI = os.environ["SIMHDF_USE_MPI"] not in ("OFF", "FALSE")


def ranks_or_one(count: int) -> int:
    return count if HAS_MPI else 1


def run(
    *command: object, status: int | None = 0, cwd: Path | None = None, **variables: object
) -> subprocess.CompletedProcess[str]:
    """Runs a command with more environment variables, or without those given as None."""
    environment = os.environ | variables
    result = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env={name: str(value) for name, value in environment.items() if value is not None},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    assert status in (None, result.returncode), f"{command} said:\n{result.stdout}{result.stderr}"
    return result


@contextlib.contextmanager
def screen() -> Iterator[str]:
    """The name of a new X display. Unlike xvfb-run, Xvfb picks its number without a race."""
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1500x1300x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


def run_paraview(
    *command: object, cwd: Path, expected_error: str | None = None, **variables: object
) -> None:
    """Runs a command on a screen of its own, with the plugin loaded. Any other message fails it."""
    plugins = Path(os.environ["SIMHDF_PLUGIN"]).parents[1]
    with screen() as display:
        variables |= {"DISPLAY": display, "PV_PLUGIN_PATH": plugins, "XDG_RUNTIME_DIR": cwd}
        # It takes some ten seconds. The limit is for a hang, and leaves room for a busy machine.
        result = run("timeout", "800", *command, status=None, cwd=cwd, **variables)
    log = result.stdout + result.stderr
    if expected_error:
        log, count = re.subn(f"ERR\\|.*{expected_error}", "", log)
        assert count == 1, log
    # ParaView's window exits with 1 after any error message.
    assert result.returncode in ((0, 1) if expected_error else (0,)), log
    assert not any(word in log for word in ("ERR|", "WARN|", "Traceback", "HDF5-DIAG")), log
