"""Fails if an include points up the table of folders in docs/architecture.md.

Usage: check_includes.py FILE...    (relative to the project root)
"""

import re
import sys
from pathlib import Path

# Each of these may include its own files and those of the folders before it.
LAYERS = [
    "Library/include",
    "Library/System",
    "Library/Base",
    "Library/Hdf5",
    "Library/Transaction",
    "Library/Vtkhdf",
    "Library/Write",
    "Library/Api",
    "Core",
]
READING = [*LAYERS, "Readers/Common"]
ALLOWED = {folder: LAYERS[:position] for position, folder in enumerate(LAYERS)} | {
    "Library/C": ["Library/include"],
    "Library/Fortran": ["Library/include"],
    "Readers/Common": LAYERS,
    "Readers/H5c": READING,
    "Readers/H5cMesh": [*READING, "Readers/H5c"],
    # A file that has Pencil's marks is not taken for plain HDF5.
    "Readers/H5cPartition": [*READING, "Readers/H5c", "Readers/Pencil"],
    "Readers/Pencil": READING,
    "Readers/Vtkhdf": READING,
    "Readers": LAYERS,
    "Writers": LAYERS,
    "Plugin": [*LAYERS, "Readers", "Writers"],
    "Examples": ["Library/include"],
}


def is_allowed(source: str, header: str) -> bool:
    if source.startswith("Testing/"):
        return True
    if re.match("vtk(PV|SM|SI)", header):
        return source.startswith("Plugin/")
    if re.match("vtk[A-Z]", header):
        return not source.startswith(("Library/", "Examples/"))
    header = re.sub("^simhdf/", "Library/include/simhdf/", header)
    folder = next(folder for folder in ALLOWED if source.startswith(folder + "/"))
    is_ours = "/" in header and Path(header.split("/")[0]).is_dir()
    return not is_ours or header.startswith(tuple(f"{f}/" for f in [folder, *ALLOWED[folder]]))


if __name__ == "__main__":
    faults = [
        f"{source}: may not include {header}"
        for source in sys.argv[1:]
        for header in re.findall(r'^#include [<"](.*)[>"]', Path(source).read_text(), re.MULTILINE)
        if not is_allowed(source, header)
    ]
    sys.exit("\n".join(faults) or None)
