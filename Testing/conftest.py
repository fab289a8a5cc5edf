"""Fixtures for every kind of Python test."""

import os
from pathlib import Path

import pytest

from Support.judge import Judge


def required(variable, remedy):
    """The path in an environment variable. Its absence skips a user's test, and fails CI's."""
    path = Path(os.environ[variable])
    if not path.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{path} is missing: {remedy}")
    return path.resolve()


@pytest.fixture(scope="session")
def corpus():
    """The folder of outside test files, with h5c/, pencil/ and vtkhdf/ in it."""
    return required("SIMHDF_CORPUS", "set SIMHDF_CORPUS to the folder of outside test files")


@pytest.fixture(scope="session")
def judge():
    """Stock VTK 9.7: `judge.read(path)` gives the steps of a .vtkhdf file."""
    python = required("SIMHDF_JUDGE", "install micromamba or conda, and run Tools/test again")
    with Judge(python) as judge:
        yield judge
