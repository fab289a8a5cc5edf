"""Loads the plugin and runs pytest inside pvpython or pvbatch. build/scenarios starts this."""

import os
import sys

import pytest
from paraview import simple

from Support import ranks

# ParaView sends Python's output through VTK's log, where the tests look for errors.
sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
simple.LoadPlugin(os.environ["SIMHDF_PLUGIN"], ns=vars(simple))

if status := pytest.main([] if ranks.RANK == 0 else ["--no-header", "-qq"]):
    print(flush=True)
    os._exit(status)  # pvbatch would exit with 0.
