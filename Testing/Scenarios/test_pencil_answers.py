"""Both readers, on real runs of the Pencil Code, against the solver's own values."""

import shutil

import h5py
import numpy as np
import pytest
from paraview import simple

from Support.checks import assert_fails, assert_grid, assert_values, assert_whole_grid
from Support.pencil_runs import grid_frames, turned
from Support.pipeline import output, pieces, times

SYSTEMS = {"spherical": "spherical", "collect": "cylindric"}
DERIVED = {"bb": "bb", "jj": "jj", "curl_uu": "vort", "rho": "rho", "TT": "TT", "pp": "pp"}


def writable_copy(source, target):
    shutil.copytree(source, target)
    for path in [target, *target.rglob("*")]:
        path.chmod(0o755)
    return target


def answers_of(corpus, run):
    with h5py.File(corpus / "pencil-runs" / run / "answers.h5") as file:
        found = {}
        file.visititems(
            lambda name, item: found.update({name: item[()]} if hasattr(item, "shape") else {})
        )
    return found


def below(answers, group):
    return {k.removeprefix(group + "/"): v for k, v in answers.items() if k.startswith(group + "/")}


@pytest.mark.ranks(1, 3)
@pytest.mark.parametrize("run", ["mhd", "spherical", "shear", "2d", "collect", "hdf5-derived"])
def test_stored_values_are_exact_and_derived_ones_right_to_rounding(corpus, tmp_path, run):
    folder = writable_copy(corpus / "pencil-runs" / run, tmp_path / run)
    answers = answers_of(corpus, run)
    reader = simple.PencilCodeReader(FileName=[str(folder)], CloseSeam=0, Basis="Local")
    assert times(reader) == [answers["VAR1/time"], answers["VAR2/time"]]
    on_by_default = list(reader.PointArrays)
    for expected in (below(answers, "VAR1"), below(answers, "VAR2")):
        time, single = float(expected["time"]), expected["x"].dtype == np.float32
        points, directions = grid_frames(
            SYSTEMS.get(run, "cartesian"), *(expected[axis].astype(float) for axis in "xyz")
        )
        stored = {name: values for name, values in expected.items() if values.ndim == 3}
        for stem in "ua":
            stored[2 * stem] = np.stack([stored.pop(stem + axis) for axis in "xyz"], -1)
        stored = {
            name: stored[name] for name in stored if name in on_by_default or name not in DERIVED
        }
        reader.Basis, reader.PointArrays = "Local", on_by_default
        parts = pieces(reader, time, ghost_levels=1)
        assert_whole_grid(parts, points, stored, tolerance=1e-7 if single else 1e-15)
        for part in parts:
            part.points = np.zeros_like(part.points)
        assert_grid(parts, np.zeros(points.shape, parts[0].points.dtype), stored)
        assert (
            list(parts[-1].field_data.get("deltay", []))
            == [expected.get("deltay")][: run == "shear"]
        )

        if run == "shear":
            # The solver leaves TT unset in an isothermal run. Its lnTT is ln(cs0^2 / cp), here 0.
            expected["TT"] += 1
        derived = {name: expected[answer] for name, answer in DERIVED.items()}
        derived |= {n: turned(v, directions) for n, v in derived.items() if v.ndim == 4}
        reader.Basis, reader.PointArrays = "Cartesian", list(derived)
        tolerance = 3e-6 if single else 1e-13
        assert_whole_grid(pieces(reader, time), points, derived, tolerance=tolerance)

    latest = folder / "data/param2.nml"
    latest.chmod(0o644)
    latest.write_text(latest.read_text().replace("LBIDIAGONAL_DERIJ=T", "LBIDIAGONAL_DERIJ=F"))
    reader.PointArrays = ["jj"]
    plain = {"jj": turned(expected["jj_plain"], directions)}
    assert_whole_grid(pieces(reader, time), points, plain, tolerance=tolerance)


@pytest.mark.ranks(1, 3)
def test_binary_particles_and_the_cells_that_hold_them(corpus):
    folder = corpus / "pencil-runs/shear"
    expected = below(answers_of(corpus, "shear"), "VAR2/particles")
    reader = simple.PencilCodeReader(FileName=[str(folder / "data/proc*/PVAR*")])
    assert len(times(reader)) == 2
    parts = pieces(reader, times(reader)[1])
    ids = np.concatenate([part.point_data["ID"] for part in parts])
    points = np.concatenate([part.points for part in parts])[np.argsort(ids)]
    velocities = np.concatenate([part.point_data["vvp"] for part in parts])[np.argsort(ids)]
    np.testing.assert_array_equal(np.sort(ids), expected["ID"])
    assert_values(points, np.stack([expected[f"{axis}p"] for axis in "xyz"], -1))
    assert_values(velocities, np.stack([expected[f"vp{axis}"] for axis in "xyz"], -1))

    gas = simple.PencilCodeReader(FileName=[str(folder)], Centering="Cells")
    corners = np.concatenate([part.points for part in pieces(gas)])
    assert ((corners.min(0) <= points) & (points <= corners.max(0))).all()
    centres = [answers_of(corpus, "shear")[f"VAR2/{axis}"] for axis in "xyz"]
    volume = np.prod([len(along) * (along[1] - along[0]) for along in centres])
    assert output(simple.IntegrateVariables(Input=gas)).cell_data["Volume"] == pytest.approx(
        volume, 1e-5
    )


@pytest.mark.ranks(1, 3)
def test_slices(corpus):
    answers = answers_of(corpus, "hdf5-derived")
    reader = simple.PencilCodeSliceReader(FileName=[str(corpus / "pencil-runs/hdf5-derived")])
    assert times(reader) == list(answers["slices/xy/time"])
    for frame, time in enumerate(times(reader)):
        parts = pieces(reader, time, ghost_levels=1)
        assert list(parts[0].blocks) == ["xy", "xy2", "xz", "yz"]
        for plane in parts[0].blocks:
            expected = {k: v[frame] for k, v in below(answers, f"slices/{plane}").items()}
            axes = [answers[f"VAR1/{a}"] if a in plane else [expected["position"]] for a in "xyz"]
            corner = [np.abs(answers[f"VAR1/{a}"] - at[0]).argmin() for a, at in zip("xyz", axes)]
            arrays = {"TT": expected["TT"], "uu": np.stack([expected[f"uu{i}"] for i in "123"], -1)}
            points, _ = grid_frames("cartesian", *axes)
            assert_whole_grid([part[plane] for part in parts], points, arrays, corner=corner)


def test_the_curl_of_a_downsampled_stretched_grid_is_refused(corpus, tmp_path, messages):
    folder = writable_copy(corpus / "pencil-runs/downsampled-disc/data", tmp_path / "data")
    path = folder / "allprocs/VARd2.h5"
    reader = simple.PencilCodeReader(FileName=[str(path)], PointArrays=["curl_uu"])
    assert_fails(reader, messages, path, "curl_uu", "downsampled", "x is stretched")
    reader.FileName = [str(shutil.copy(path, folder / "renamed.h5"))]
    assert_fails(reader, messages, "renamed.h5", "dx_1 is that of an even grid")
