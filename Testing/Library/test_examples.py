"""The programs in Examples/ build against an installed SimHDF, and write what they say."""

import os
import shutil

import h5py
import numpy as np
import pytest

from Support.commands import ROOT, run
from Support.installed import RANK_COUNTS, run_on


@pytest.fixture(scope="module", params=["cmake", "make"])
def examples(request, installed, tmp_path_factory):
    folder = shutil.copytree(ROOT / "Examples", tmp_path_factory.mktemp("solver") / "Examples")
    if request.param == "cmake":
        run("cmake", ".", f"-DCMAKE_PREFIX_PATH={installed.prefix}", cwd=folder)
        run("cmake", "--build", ".", cwd=folder)
    else:
        run("make", f"PKG_CONFIG_PATH={installed.pkg_config_path}", cwd=folder)
    return folder


@pytest.mark.parametrize(("mode", "count"), [("fixed", 1), ("moving", RANK_COUNTS[-1])])
@pytest.mark.parametrize("program", ["annular-strip", "annular-strip-fortran"])
def test_the_annular_strip(examples, tmp_path, judge, program, mode, count):
    path = tmp_path / "strip.vtkhdf"
    run_on(count, examples / program, mode, path)
    steps = judge.read(path)
    assert [step.time for step in steps] == [0.25 * step for step in range(8)]
    j, i = np.mgrid[1:26, 1:6].reshape(2, -1)
    for number, step in enumerate(steps):
        turned = (0.75 + i / 4) * np.exp(1j * np.pi / 16 * (j - 1 + number * (mode == "moving")))
        expected = np.c_[turned.real, turned.imag, 0.05 * (j - 1)]
        np.testing.assert_allclose(step.points, expected, atol=1e-14)
        np.testing.assert_allclose(step.point_data["wave"], i * np.sin(j / 2 - step.time))
        assert step.cell_data["ring"].tolist() == [1, 2, 3, 4] * 24
        assert step.field_data["step"].tolist() == [number]
    with h5py.File(path) as file:
        assert file["VTKHDF/Points"].shape == (8,) * (mode == "moving") + (1, 25, 5, 3)
        assert len(file["VTKHDF/CellData/ring"]) == 1


def test_the_heated_rod_restarts_on_other_ranks(examples, tmp_path, judge):
    path = tmp_path / "rod.vtkhdf"
    run_on(1, examples / "heated-rod", path, 0, 9)
    run_on(RANK_COUNTS[-1], examples / "heated-rod", path, 4, 6)
    steps = judge.read(path)
    assert [step.time for step in steps] == [0.1 * step for step in range(6)]
    for step in steps:
        parts = [part for block in step.blocks.values() for part in block if part.cell_count] or [
            step
        ]
        assert len(parts) == (1 if step.time < 0.4 else RANK_COUNTS[-1])
        corners = np.concatenate([part.points[part.cells] for part in parts])
        assert corners.mean(axis=1).tolist() == [[cell + 0.5, 0.5, 0.5] for cell in range(12)]
        for part in parts:
            expected = step.time / (1 + part.points[:, 0])
            assert np.array_equal(part.point_data["temperature"], expected)


@pytest.mark.without_vtk
def test_a_solver_loads_no_vtk(examples):
    libraries = run("ldd", *(examples / name for name in ("annular-strip", "heated-rod"))).stdout
    assert "libsimhdf" in libraries
    assert "libvtk" not in libraries


@pytest.mark.without_vtk
def test_only_the_public_interface_is_installed(installed):
    headers = {path.name for path in installed.prefix.rglob("*.h")}
    assert headers == {
        name.removesuffix(".in") for name in os.listdir(ROOT / "Library/include/simhdf")
    }
    library = installed.pkg_config_path.parent / "libsimhdf.so"
    symbols = run("nm", "--dynamic", "--defined-only", "--demangle", "--just-symbols", library)
    public = ("simhdf_", "simhdf::File::", "simhdf::Dataset::")
    assert [name for name in symbols.stdout.splitlines() if not name.startswith(public)] == []
