"""The programs in Examples/ write what they say."""

import h5py
import numpy as np
import pytest

from Support import programs


@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.parametrize("mode", ["fixed", "moving"])
def test_the_annular_strip(tmp_path, judge, mode, count):
    path = tmp_path / "strip.vtkhdf"
    with programs.start("annular-strip", count, mode, path) as example:
        assert example.wait() == 0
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
