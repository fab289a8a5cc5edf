"""SimHDF's readers and writers for VTK.

    run = simhdf.open("Data/duct")
    print(run.times, run.arrays)
    grid = run.read(run.times[-1])

The classes themselves are in simhdf.vtkSimHDFReaders and simhdf.vtkSimHDFWriters.
"""

import json
import sys
from pathlib import Path


def _require_own_python() -> None:
    """Another Python or VTK would give a missing symbol, or a crash."""
    built = json.loads(Path(__file__).with_name("build.json").read_text())
    python = f"{sys.version_info.major}.{sys.version_info.minor}"
    try:
        from vtkmodules.vtkCommonCore import vtkVersion

        vtk = f"VTK {vtkVersion.GetVTKMajorVersion()}.{vtkVersion.GetVTKMinorVersion()}"
    except ImportError:
        vtk = "no VTK"
    if (python, vtk) != (built["python"], f"VTK {built['vtk']}"):
        raise ImportError(
            f"this simhdf was built for Python {built['python']} with VTK {built['vtk']}, in "
            f"{built['executable']}; but {sys.executable} is Python {python} with {vtk}"
        )


_require_own_python()

from simhdf.series import ReadError, Series, open  # noqa: E402

__all__ = ["ReadError", "Series", "open"]
