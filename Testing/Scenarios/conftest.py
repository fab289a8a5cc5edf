"""Chooses the scenarios for this number of ranks, and gives each a clean ParaView."""

import gc
import shutil
import tempfile
from pathlib import Path

import pytest
from paraview import simple

from Support import ranks
from Support.messages import Messages

RANK_COUNTS = {1, 2, 3, 5}  # As in CMakeLists.txt.


def runs_here(test):
    if ranks.SYMMETRIC:
        return test.get_closest_marker("symmetric") is not None
    marker = test.get_closest_marker("ranks")
    counts = set(marker.args) if marker else {1}
    if not counts <= RANK_COUNTS:
        raise pytest.UsageError(f"{test.nodeid}: CTest runs only on {RANK_COUNTS} ranks")
    # Any other number of ranks, asked for by hand, gets all the parallel tests.
    return ranks.COUNT in counts if ranks.COUNT in RANK_COUNTS else counts != {1}


def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[test for test in items if not runs_here(test)])
    items[:] = filter(runs_here, items)


@pytest.fixture
def tmp_path():
    """An empty folder, the same one on all ranks."""
    path = Path(ranks.on_rank_zero(tempfile.mkdtemp, prefix="simhdf-"))
    yield path
    ranks.on_rank_zero(shutil.rmtree, path)


@pytest.fixture(scope="session")
def log():
    # ParaView collects garbage after each Programmable Source, which would be most of the time.
    ranks.on_every_rank(gc.freeze)
    with Messages() as messages:
        yield messages


@pytest.fixture(autouse=True)
def messages(log):
    """VTK's errors and warnings from all ranks. Any that the test does not take fails it."""
    yield log
    manager = simple.servermanager.ProxyManager()
    for group in ("extractors", "sources"):
        proxies = manager.GetProxiesInGroup(group).values()
        for proxy in sorted(proxies, key=lambda proxy: -proxy.GetGlobalID()):
            simple.Delete(proxy)
    assert log.take() == [], "unexpected messages from VTK"
