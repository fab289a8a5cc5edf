"""What pvbatch runs, on rank 0; ParaView drives the other ranks."""

import logging
import os
import sys
from argparse import Namespace
from pathlib import Path

from paraview import simple

TOOLS = Path(__file__).resolve().parents[1]
sys.path[0] = str(TOOLS)

from convert import ConvertError, listing, options, reading, writing  # noqa: E402
from convert.messages import Messages  # noqa: E402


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
    sys.path.insert(0, str(Path(path).resolve().parents[3] / "simhdf/python"))
    reading.classes()


def require_joined_ranks() -> None:
    """Otherwise each rank would convert the whole series, into the same file."""
    started = max(int(os.environ.get(name, 1)) for name in ("OMPI_COMM_WORLD_SIZE", "PMI_SIZE"))
    if started > 1 and simple.servermanager.ActiveConnection.GetNumberOfDataPartitions() == 1:
        raise ConvertError(
            f"it was started on {started} ranks, but ParaView sees 1: it has no MPI, or another"
        )


def run(chosen: Namespace) -> None:
    if chosen.ranks != 1:
        require_joined_ranks()
    load_plugin()
    messages = Messages()
    # Finding the simplest type may read all the coordinates.
    keeps_type = chosen.list or writing.wants_structured(chosen)
    reader = reading.open_reader(chosen, "Structured" if keeps_type else "Simplest")
    if not (chosen.list or chosen.skip_unreadable):
        reading.require_all_readable(reader)
    messages.show_warnings()
    if chosen.list:
        print("\n".join(listing.describe(reader)))
    else:
        writing.convert(
            reader, chosen, messages, lambda line: None if chosen.quiet else print(line)
        )
    messages.check()


# ParaView would send these through its own log.
sys.stdout = open(1, "w", buffering=1, errors="surrogateescape", closefd=False)  # noqa: SIM115
sys.stderr = sys.__stderr__
logging.getLogger("paraview").setLevel(logging.WARNING)  # --verbosity=OFF leaves it at DEBUG.
try:
    run(options.parse(sys.argv[sys.argv.index("--") + 1 :]))
except ConvertError as error:
    sys.exit(f"simhdf-convert: error: {error}")
