"""What pvbatch runs, on rank 0; ParaView drives the other ranks."""

import importlib
import logging
import os
import re
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from paraview import simple
from vtkmodules.util.misc import calldata_type
from vtkmodules.vtkCommonCore import VTK_STRING, vtkOutputWindow

TOOLS = Path(__file__).resolve().parents[1]
sys.path[0] = str(TOOLS)

from convert import ConvertError, inputs, listing, options, reading, warn, writing  # noqa: E402


def load_plugin() -> None:
    """Takes SIMHDF_PLUGIN, or the plugin installed with this program, or the checkout's build."""
    plugin = "paraview*/plugins/SimHDF/SimHDF.so"
    beside = [*TOOLS.parent.glob(plugin), *TOOLS.parent.glob(f"build/lib*/**/{plugin}")]
    path = os.environ.get("SIMHDF_PLUGIN") or next(map(str, beside), None)
    if path is None:
        raise ConvertError("there is no SimHDF.so: run Tools/build, or set SIMHDF_PLUGIN")
    try:
        simple.LoadPlugin(path, ns=vars(simple))
    except RuntimeError:
        raise ConvertError(f"this ParaView cannot load {path}: was it built for another?") from None
    # The wrappers give the readers' VTK objects their own methods.
    sys.path.append(str(Path(path).resolve().parents[3] / "simhdf/python"))
    importlib.import_module("simhdf.vtkSimHDFReaders")


def watch_messages() -> list[str]:
    """Prints VTK's warnings as they come, and collects its errors in the list returned."""
    errors = []

    @calldata_type(VTK_STRING)  # type: ignore[untyped-decorator]
    def on_message(_: Any, event: str, text: str) -> None:
        text = re.sub(r"\A.*, line \d+\n(\w+ \(0x\w+\): )?", "", text).strip()
        if event == "ErrorEvent":
            errors.append(text)
        else:
            warn(text)

    for event in ("ErrorEvent", "WarningEvent"):
        vtkOutputWindow.GetInstance().AddObserver(event, on_message)
    return errors


def run(chosen: Namespace) -> None:
    files = inputs.find_files(chosen.inputs)
    load_plugin()
    errors = watch_messages()
    reader = reading.open_reader(files, chosen)
    if chosen.list:
        for label, text in listing.describe(reader):
            print(f"{label + ':':14}{text}")
    else:
        writing.convert(reader, chosen, lambda line: None if chosen.quiet else print(line))
    if errors:  # ParaView's own filters have no LastError.
        raise ConvertError(errors[0])


# ParaView would send these through its own log.
sys.stdout = open(1, "w", buffering=1, errors="surrogateescape", closefd=False)  # noqa: SIM115
sys.stderr = sys.__stderr__
logging.getLogger("paraview").setLevel(logging.WARNING)  # --verbosity=OFF leaves it at DEBUG.
try:
    run(options.parse(sys.argv[sys.argv.index("--") + 1 :]))
except ConvertError as error:
    sys.exit(f"simhdf-convert: error: {error}")
