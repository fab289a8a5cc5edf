"""PencilCodeReader's derived fields, on states whose answers are known, and what it refuses."""

import os
from dataclasses import replace

import h5py
import numpy as np
import pytest
from paraview import simple

from Fixtures import pencil
from Fixtures.pencil_binary import BinaryRun
from Support.checks import assert_fails, assert_values, assert_whole_grid
from Support.pencil_runs import (
    BOX,
    DISC,
    IDEAL_GAS,
    assert_same_grid,
    grid_frames,
    interior_frames,
    open_run,
    random_fields,
)
from Support.pipeline import output, pieces

POTENTIAL = ["ax", "ay", "az"]
WALLS = replace(BOX, periodic=(True, False, True))


def potential(grid, function):
    """The local components of a Cartesian `function` of the Cartesian points, with ghosts."""
    points, directions = grid_frames(grid.system, *map(grid.axis, range(3)))
    return dict(zip(POTENTIAL, np.einsum("...ij,...j->i...", directions, function(points))))


def uniform(field):
    return lambda points: np.cross(field, points) / 2


def local_field(reader, grid, name):
    reader.Basis, reader.CloseSeam, reader.PointArrays = "Local", 0, [name]
    return output(reader).point_data[name].reshape(*grid.points[::-1], 3)


@pytest.mark.ranks(1, 3)
@pytest.mark.quick
@pytest.mark.parametrize("system", ["cartesian", "cylindric", "spherical"])
def test_field_and_current_on_a_grid_stretched_along_all_axes(tmp_path, system):
    grid = pencil.Grid((20, 36, 34), (1, 0.8, 0), (2, 1.6, 1), system=system, growth=(1.03,) * 3)

    def cycled(points):
        return np.roll(points, -1, -1)

    # The curl of (y^2, z^2, x^2) is -2 (z, x, y), and the curl of that is -2 (1, 1, 1).
    fields = potential(grid, lambda points: cycled(points) ** 2)
    parameters = {
        "init_pars": "MU0=4",
        "magnetic_init_pars": "B_EXT=3*9, J_EXT=0,0,0",
        "magnetic_run_pars": "B_EXT=1,2,3, LBEXT_CURVILINEAR=F, LCOVARIANT_MAGNETIC=T",
    }
    reader = open_run(tmp_path, grid, fields, parameters)
    assert set(output(reader).point_data) - {"vtkGhostType"} == {"aa"}
    reader.PointArrays = ["curl_aa", "bb", "jj"]
    points, _ = interior_frames(grid)
    curl = -2 * cycled(cycled(points))
    expected = {"curl_aa": curl, "bb": curl + [1, 2, 3], "jj": np.full(points.shape, -0.5)}
    assert_whole_grid(pieces(reader, ghost_levels=1), points, expected, tolerance=1e-5)


@pytest.mark.parametrize("ghosts", [1, 2, 3, 4, 5])
@pytest.mark.parametrize("bidiagonal", "TF")
def test_the_order_of_the_stencils_is_the_solvers(tmp_path, ghosts, bidiagonal):
    """They are exact up to their order, and for no higher power."""
    grid = pencil.Grid((4, 4, 1), (-1, -1, 0), (1, 1, 1), ghosts=ghosts)
    parameters = {"run_pars": f"LBIDIAGONAL_DERIJ={bidiagonal}", "magnetic_run_pars": "J_EXT=0,0,3"}
    s = grid.interior(grid.sample(lambda x, y, z: x + y / 2))
    for n, is_exact in ((2 * ghosts, True), (2 * ghosts + 2, False)):
        fields = {name: grid.sample(lambda *_: 0) for name in POTENTIAL}
        fields["ay"] = grid.sample(lambda x, y, z, n=n: (x + y / 2) ** n)
        reader = open_run(tmp_path, grid, fields, parameters)
        second = n * (n - 1) * s ** (n - 2)
        current = np.stack([second / 2, -second, 0 * s - 3], -1)
        assert np.allclose(local_field(reader, grid, "bb")[..., 2], n * s ** (n - 1)) == is_exact
        assert np.allclose(local_field(reader, grid, "jj"), current) == is_exact


def test_a_build_with_other_derivatives(tmp_path, messages):
    grid = pencil.Grid((5, 1, 1), upper=(4, 1, 1))
    fields = {name: grid.sample(lambda x, y, z: x**3) for name in POTENTIAL}
    (tmp_path / "src").mkdir()
    (tmp_path / "src/Makefile.local").write_text("#DERIV=deriv_alt\n DERIV = deriv_2nd_all # x\n")
    reader = open_run(tmp_path, grid, fields)
    assert_values(local_field(reader, grid, "bb")[..., 2], 3 * np.arange(5.0) ** 2 + 1)
    (tmp_path / "src/Makefile.local").write_text("DERIV=deriv_alt\n")
    simple.ReloadFiles(reader)
    assert_fails(reader, messages, "bb", "deriv_alt")


def test_on_the_axis_of_a_cylinder_the_vertical_field_comes_from_the_next_points(tmp_path):
    grid = pencil.Grid((9, 1, 4), system="cylindric")
    reader = open_run(tmp_path, grid, potential(grid, uniform([0, 0, 1])))
    assert_values(local_field(reader, grid, "bb"), np.tile([0.0, 0, 1], (4, 1, 9, 1)), 1e-13)
    assert_values(1 + local_field(reader, grid, "jj"), np.ones((4, 1, 9, 3)), 1e-11)
    reader.VOI, reader.PointArrays = [0, 1, 0, -1, 0, -1], ["bb"]
    assert_values(output(reader).point_data["bb"][:, 2], np.ones(8), 1e-13)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_at_the_poles_and_the_centre_the_singular_terms_are_dropped(tmp_path, dtype):
    grid = pencil.Grid((6, 33, 1), upper=(1, np.pi, 1), system="spherical", dtype=dtype)
    fields = {name: grid.sample(lambda *_: 0) for name in POTENTIAL}
    fields["az"] = grid.sample(lambda r, theta, _: r * np.sin(theta) / 2)
    theta = grid.interior(grid.sample(lambda r, theta, _: theta))
    expected = np.stack([np.cos(theta), -np.sin(theta), 0 * theta], -1)
    expected[:, [0, -1], :, 0] /= 2
    expected[:, :, 0] *= [0, 0.5, 0]
    assert_values(local_field(open_run(tmp_path, grid, fields), grid, "bb"), expected, 1e-5)


@pytest.mark.parametrize(("system", "curl"), [("cylindric", [0, 0, 1]), ("spherical", [0, -1, 1])])
def test_a_single_radius_keeps_the_terms_of_curvature(tmp_path, system, curl):
    grid = pencil.Grid((1, 1, 4), (1, 1, 0), (3, np.pi - 1, 1), system=system)
    reader = open_run(tmp_path, grid, {name: grid.sample(lambda *_: 2) for name in POTENTIAL})
    assert_values(local_field(reader, grid, "curl_aa"), np.tile(curl, (4, 1, 1, 1)), 1e-14)


@pytest.mark.ranks(1, 3)
@pytest.mark.parametrize(
    ("name", "stored_ghosts", "reason"),
    [("var.h5", 3, "noghost_for_isave"), ("VAR2.h5", 0, "0 ghost layers")],
)
def test_without_fresh_ghosts_a_curl_needs_periodic_axes(
    tmp_path, messages, name, stored_ghosts, reason
):
    fields = random_fields(BOX, POTENTIAL)
    parameters, arrays = {"run_pars": "NOGHOST_FOR_ISAVE=T"}, ["bb", "jj"]
    reference = open_run(tmp_path, BOX, fields, parameters, PointArrays=arrays)
    stale = {k: np.pad(BOX.interior(v), stored_ghosts) for k, v in fields.items()}
    reader = open_run(tmp_path, BOX, stale, parameters, name, PointArrays=arrays)
    assert_same_grid(reader, reference)
    for grid, physics, axis in ((WALLS, "LSHEAR=F", "y"), (BOX, "LSHEAR=T", "x")):
        pencil.write_run(tmp_path / "data", grid, lphysics=physics, **parameters)
        simple.ReloadFiles(reader)
        assert_fails(reader, messages, name, f"{axis} is not known to be periodic", reason)


def test_the_curl_of_an_auxiliary_vector_does_not_use_its_ghosts(tmp_path, messages):
    fields = random_fields(BOX, ["ux", "uy", "uz"])
    fields |= {f"o{axis}": np.pad(BOX.interior(fields[f"u{axis}"]), 3) for axis in "xyz"}
    run = BinaryRun(tmp_path / "data", BOX)
    run.describe(list(fields), auxiliaries=3)
    path = run.write_snapshot("VAR1", fields)
    reader = simple.PencilCodeReader(FileName=[str(path)], PointArrays=["curl_uu", "curl_oo"])
    assert_values(*output(reader).point_data.values())
    pencil.write_run(run.data, WALLS)
    simple.ReloadFiles(reader)
    assert_fails(reader, messages, "curl_oo", "auxiliary")


def test_the_ghosts_of_a_communicated_auxiliary_are_used(tmp_path):
    fields = random_fields(WALLS, ["ux", "uy", "uz"])
    fields |= {f"uup{axis}": fields[f"u{axis}"] for axis in "xyz"}
    run = BinaryRun(tmp_path / "data", WALLS)
    run.describe(list(fields), auxiliaries=3)
    path = run.write_snapshot("VAR1", fields)
    reader = simple.PencilCodeReader(FileName=[str(path)], PointArrays=["curl_uu", "curl_uup"])
    assert_values(*output(reader).point_data.values())


def test_mu0_follows_units_that_a_restart_has_changed(tmp_path):
    fields, start = random_fields(BOX, POTENTIAL), {"init_pars": "MU0=1, UNIT_MAGNETIC=3"}
    before = local_field(open_run(tmp_path, BOX, fields, start), BOX, "jj")
    reader = open_run(tmp_path, BOX, fields, start | {"run_pars": "UNIT_MAGNETIC=6"})
    assert_values(local_field(reader, BOX, "jj"), 4 * before, 1e-14)


def test_the_coordinate_system_is_that_of_the_latest_run(tmp_path):
    fields, as_started = random_fields(DISC, POTENTIAL), replace(DISC, system="cartesian")
    reference = open_run(tmp_path / "disc", DISC, fields, PointArrays=["bb"])
    change = {"run_pars": "COORD_SYSTEM='cylindric'"}
    assert_same_grid(open_run(tmp_path, as_started, fields, change, PointArrays=["bb"]), reference)


@pytest.mark.parametrize("name", ["bb", "TT"])
def test_a_lost_or_cut_namelist_does_not_give_the_defaults(tmp_path, messages, name):
    parameters = {"eos_init_pars": IDEAL_GAS, "run_pars": "LPERI=T,T,T, COORD_SYSTEM='cartesian'"}
    reader = open_run(tmp_path, BOX, random_fields(BOX, ["lnrho", *POTENTIAL]), parameters)
    reader.PointArrays = [name]
    (tmp_path / "data/param.nml").unlink()
    simple.ReloadFiles(reader)
    assert_fails(reader, messages, name, "there is no param.nml")
    pencil.write_run(tmp_path / "data", BOX, **parameters)
    os.truncate(tmp_path / "data/param2.nml", 22)
    simple.ReloadFiles(reader)
    assert_fails(reader, messages, name, 'param2.nml" is cut short')


def test_a_restart_that_switches_to_the_linear_density(tmp_path, messages):
    """An HDF5 snapshot names what it holds. A binary one may hold either."""
    fields = random_fields(BOX, ["lnrho"])
    switch = {"density_init_pars": "LDENSITY_NOLOG=F", "density_run_pars": "LDENSITY_NOLOG=T"}
    reader = open_run(tmp_path / "hdf5", BOX, fields, switch, PointArrays=["rho"])
    assert_values(output(reader).point_data["rho"], np.exp(BOX.interior(fields["lnrho"])), 1e-14)
    run = BinaryRun(tmp_path / "data", BOX)
    run.describe(["rho"], **switch)
    reader = simple.PencilCodeReader(FileName=[str(run.write_snapshot("VAR1", fields))])
    assert list(output(reader).point_data) == ["lnrho_or_rho"]
    reader.PointArrays = ["rho"]
    assert_fails(reader, messages, "ldensity_nolog differs")


def test_a_downsampled_curl_needs_points_that_span_the_box(tmp_path, messages):
    fields = random_fields(WALLS, POTENTIAL)
    reference = open_run(tmp_path, WALLS, fields, PointArrays=["jj"])
    reader = open_run(tmp_path, WALLS, fields, name="VARd1.h5", PointArrays=["jj"])
    assert_same_grid(reader, reference)
    with h5py.File(tmp_path / "data/allprocs/VARd1.h5", "r+") as file:
        file["grid/Ly"] = 1.1
    simple.ReloadFiles(reader)
    assert_fails(reader, messages, "downsampled", "do not span the box along y")


def test_a_symmetric_tensor_has_its_invariants(tmp_path):
    slots = dict(zip(["xx", "xy", "xz", "yy", "yz", "zz"], [1, 3, 2, 0, 0, 0]))
    fields = {f"Sij_{label}": DISC.sample(lambda *_, v=value: v) for label, value in slots.items()}
    reader = open_run(tmp_path, DISC, fields, PointArrays=["Sij_principal"])
    assert np.allclose(output(reader).point_data["Sij_principal"], [3, 2, 1])


@pytest.mark.parametrize("density", ["lnrho", "rho"])
@pytest.mark.parametrize("thermal", ["ss", "lnTT", "TT", "eth", "isentropic", "isothermal"])
def test_each_pair_of_variables_gives_the_same_gas(tmp_path, density, thermal):
    rho, temperature = (1 + values for values in random_fields(BOX, "ab").values())
    gamma, cp = (1.0 if thermal == "isothermal" else 1.4), 2.5
    isentropic = 0.8**2 / (cp * (gamma - 1 or 1)) * (rho / 1.2) ** (gamma - 1)
    temperature = isentropic if thermal.startswith("is") else temperature
    pressure = 0.8**2 * rho if gamma == 1 else (cp - cp / gamma) * rho * temperature
    state = {"rho": rho, "lnrho": np.log(rho), "TT": temperature, "lnTT": np.log(temperature)}
    state |= {"ss": cp / gamma * np.log(temperature / isentropic), "eth": pressure / 0.4}
    fields = {name: state[name] for name in (density, thermal) if name in state}
    parameters = {"eos_init_pars": IDEAL_GAS, "eos_run_pars": f"GAMMA={gamma}"}
    reader = open_run(tmp_path, BOX, fields, parameters, PointArrays=["rho", "TT", "pp"])
    arrays = output(reader).point_data
    for name, values in {"rho": rho, "TT": temperature, "pp": pressure}.items():
        assert_values(arrays[name], BOX.interior(values), 1e-14)


@pytest.mark.parametrize(
    ("name", "group", "setting", "reason"),
    [
        ("bb", "magnetic_run_pars", "B_EXT=0,1,0, OMEGA_BZ_EXT=1", "omega_Bz_ext"),
        ("bb", "magnetic_run_pars", "B_EXT=0,1,0, T_BEXT=5", "t_bext"),
        ("bb", "magnetic_run_pars", "B_EXT=0,1,0, LBEXT_MOVING_LAYER=T", "lbext_moving_layer"),
        ("bb", "magnetic_run_pars", "B0_EXT_Z=1", "B0_ext_z"),
        ("bb", "magnetic_run_pars", "LADD_GLOBAL_FIELD=T", "ladd_global_field"),
        ("jj", "magnetic_init_pars", "DIPOLE_MOMENT=2", "dipole_moment"),
        ("jj", "magnetic_run_pars", "J_EXT=1,0,0, J_EXT_QUENCH=1", "J_ext_quench"),
        ("jj", "run_pars", "DER2_TYPE='tuned1'", "tuned1"),
        ("curl_aa", "init_pars", "NCOARSE=2", "ncoarse"),
        ("TT", "eos_init_pars", "XHE=0.1, YMETALS=0", "ionisation"),
        ("pp", "eos_init_pars", "MU=1, CP=1, CS0=1, RHO0=1, GAMMA=1.4, CP_CONST=1", "chemistry"),
        ("pp", "eos_init_pars", "", "not eos_idealgas"),
        ("pp", "init_pars", "LLOCAL_ISO=T", "locally isothermal"),
        ("TT", "lphysics", "LENTROPY=T", "lacks the run's thermal variable"),
        ("TT", "density_init_pars", "IREFERENCE_STATE='adiabatic'", "reference state"),
        ("rho", "eos_init_pars", "LSTRATZ=T", "stratification"),
    ],
)
def test_what_cannot_be_reproduced_is_refused(tmp_path, messages, name, group, setting, reason):
    fields = random_fields(DISC, ["lnrho", *POTENTIAL])
    reader = open_run(tmp_path, DISC, fields, {"eos_init_pars": IDEAL_GAS, group: setting})
    assert {"lnrho", "aa"} <= set(output(reader).point_data)
    reader.PointArrays = [name]
    assert_fails(reader, messages, f"VAR1.h5: {name}: cannot be derived", reason)
