"""Builds a clone of the last commit, installs it in two ways, and uses it with the clone gone."""

import shutil
import sqlite3
from xml.etree import ElementTree

import h5py
import numpy as np
import pytest

from Support.commands import DATA, ROOT, run

# The limit is for a hang. On a busy machine with an empty cache, the build takes many minutes.
pytestmark = pytest.mark.timeout(3400)

# Nothing may lead back to this checkout's build.
CLEAN = dict.fromkeys(("SIMHDF_PLUGIN", "PYTHONPATH", "PV_PLUGIN_PATH"))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    clone = folder / "clone"
    run("git", "clone", f"file://{ROOT}", clone)
    run(clone / "Tools/run", **CLEAN)
    run(clone / "Tools/build")
    run("cmake", "--install", "build", "--prefix", folder / "prefix", cwd=clone)
    run("cpack", "--config", "build/CPackConfig.cmake", "-B", folder, cwd=clone)
    run("dpkg", "--extract", *folder.glob("*.deb"), folder)
    shutil.move(clone / "build/samples", folder)
    shutil.move(clone / "build/Plugin/paraview_help/SimHDF.qch", folder)
    shutil.move(clone / "Examples", folder)
    shutil.rmtree(clone)
    return folder


@pytest.fixture(params=["prefix", "usr"], ids=["cmake-install", "package"])
def prefix(request, folder):
    return folder / request.param


def assert_is_the_duct(path):
    with h5py.File(path) as written, h5py.File(DATA / "duct/duct_0003.h5") as source:
        np.testing.assert_array_equal(
            written["VTKHDF/PointData/pressure"][3], source["pressure/data"]
        )


def test_tools_run_ends_with_the_file_and_the_picture(folder):
    assert_is_the_duct(folder / "samples/duct.vtkhdf")
    picture = (folder / "samples/stress.png").read_bytes()
    assert picture.startswith(b"\x89PNG")
    assert len(picture) > 50_000, "an empty view compresses to far less"


def test_every_proxy_has_a_page_for_its_help_button(folder):
    expected = {
        f"{group.get('name')}.{proxy.get('name')}.html"
        for path in ROOT.glob("Plugin/*.xml")
        for group in ElementTree.parse(path).getroot()
        for proxy in group
        # ParaView makes no pages for extractors, its own included.
        if proxy.find("Documentation") is not None and group.get("name") != "extract_writers"
    }
    pages = sqlite3.connect(folder / "SimHDF.qch").execute("SELECT Name FROM FileNameTable")
    assert "sources.H5cMeshReader.html" in expected
    assert expected <= {name for (name,) in pages}


def test_the_main_job(prefix, tmp_path):
    output = tmp_path / "duct.vtkhdf"
    run(prefix / "bin/simhdf-convert", DATA / "duct", "-o", output, "--ranks", 2, **CLEAN)
    assert_is_the_duct(output)


def test_paraview_in_the_same_prefix_loads_the_plugin_by_itself(prefix):
    pvpython = shutil.copy(shutil.which("pvpython"), prefix / "bin")
    run(pvpython, "--dr", "-c", "from paraview.simple import H5cMeshReader", **CLEAN)


def test_a_solver_finds_the_package(prefix, folder, tmp_path):
    run("cmake", "-S", folder / "Examples", "-B", tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", tmp_path)
    run("mpirun", "-n", 2, tmp_path / "annular-strip", "moving", tmp_path / "strip.vtkhdf")
    with h5py.File(tmp_path / "strip.vtkhdf") as file:
        radii = np.linalg.norm(file["VTKHDF/Points"][..., :2], axis=-1)
    np.testing.assert_allclose(radii, np.broadcast_to(np.linspace(1, 2, 5), (8, 1, 25, 5)))


def test_the_python_modules(prefix):
    (modules,) = prefix.glob("lib*/**/simhdf/python")
    code = (
        "from simhdf.vtkSimHDFReaders import vtkPencilCodeReader as R; assert R().IsA(R.__name__)"
    )
    run("pvpython", "--dr", "-c", code, **CLEAN | {"PYTHONPATH": modules})
