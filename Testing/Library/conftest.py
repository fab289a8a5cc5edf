"""An installed copy of this build, for the tests that compile solvers against it."""

import os

import pytest

from Support.commands import run
from Support.installed import Installed


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    prefix = tmp_path_factory.mktemp("prefix")
    run("cmake", "--install", os.environ["SIMHDF_BUILD"], "--prefix", prefix)
    return Installed(prefix)
