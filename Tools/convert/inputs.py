"""Turns the files, folders and patterns of the command line into a list of files."""

import glob
import re
from collections.abc import Iterable
from pathlib import Path

from convert import ConvertError

# The first pattern that matches gives a folder's series. A Pencil run also keeps a restart file,
# particles and averages beside its snapshots.
FOLDER_PATTERNS = [
    "data/allprocs/VAR[0-9]*.h5",
    "allprocs/VAR[0-9]*.h5",
    "VAR[0-9]*.h5",
    "*.h5",
    "*.hdf5",
]


def find_files(inputs: list[str]) -> list[str]:
    files = []
    for text in inputs:
        paths = [Path(text)] if Path(text).exists() else _in_order(map(Path, glob.glob(text)))
        if not paths:
            raise ConvertError(f"{text}: no such file or folder")
        for path in paths:
            files += _series_in(path) if path.is_dir() else [path]
    return list(dict.fromkeys(map(str, files)))


def _series_in(folder: Path) -> list[Path]:
    for pattern in FOLDER_PATTERNS:
        if files := _in_order(folder.glob(pattern)):
            return files
    raise ConvertError(f"{folder} holds no .h5 or .hdf5 files: name the files instead")


def _in_order(paths: Iterable[Path]) -> list[Path]:
    """step_9 before step_10, since the order of files without a time is their time."""
    return sorted(paths, key=lambda path: re.sub(r"\d+", lambda n: n[0].zfill(20), str(path)))
