"""Writes the samples beside this file, from formulas.

Usage: build/launch /usr/bin/python3 Data/generate.py
"""

import shutil
from pathlib import Path

import numpy as np
from numpy import cos, pi, sin

from Fixtures import h5c, pencil

DATA = Path(__file__).parent
TIMES = (0.0, 0.25, 0.5, 0.75)


def columns(*components: np.ndarray | float) -> np.ndarray:
    return np.stack(np.broadcast_arrays(*components), axis=-1).astype(np.float32)


def plate(time: float) -> h5c.Mesh:
    """A steel plate with a hole of radius 1, pulled ever harder along x: Kirsch's solution."""
    rings, sectors = 14, 80
    block = h5c.hexahedra(rings, sectors, 1)
    assert block.connectivity is not None
    # Bend the block around the hole, and join its two ends.
    block.nodes[:, 1] %= sectors
    nodes, joined = np.unique(block.nodes, axis=0, return_inverse=True)
    ring, sector, layer = nodes.T
    angle = 2 * pi * sector / sectors
    rim = 3 / (cos(angle) ** 12 + sin(angle) ** 12) ** (1 / 12)
    r = rim ** (ring / rings)

    load, shear_modulus, kappa = 100 * (1 + time), 80e3, 2.08  # MPa; plane stress
    c, s = (np.array([f(n * angle) for n in range(5)]) for f in (cos, sin))
    xx = load * (1 - (1.5 * c[2] + c[4]) / r**2 + 1.5 * c[4] / r**4)
    yy = load * (-(0.5 * c[2] - c[4]) / r**2 - 1.5 * c[4] / r**4)
    xy = load * (-(0.5 * s[2] + s[4]) / r**2 + 1.5 * s[4] / r**4)
    ux = r * (kappa + 1) * c[1] + 2 * ((1 + kappa) * c[1] + c[3]) / r - 2 * c[3] / r**3
    uy = r * (kappa - 3) * s[1] + 2 * ((1 - kappa) * s[1] + s[3]) / r - 2 * s[3] / r**3

    return h5c.Mesh(
        columns(r * c[1], r * s[1], 0.4 * (layer - 0.5)),
        joined.ravel()[block.connectivity].astype(np.int16),
        "Hexahedron",
        point_data={
            "displacement": columns(ux, uy, 0) * np.float32(load / (8 * shear_modulus)),
            "stress": columns(xx, yy, 0, xy, 0, 0),
            "von_mises": np.sqrt(xx**2 - xx * yy + yy**2 + 3 * xy**2).astype(np.float32),
        },
        cell_data={"material": (np.arange(rings * sectors) % rings >= 4).astype(np.int8)},
    )


def duct(time: float) -> dict[str, np.ndarray]:
    """A pressure wave in the flow through a rising bend, on 30 x 9 x 7 points."""
    along, across, up = (h5c.lattice(30, 9, 7) / [29, 8, 6]).transpose(3, 0, 1, 2)
    angle, radius = 1.5 * pi * along, 2 - across
    speed = 16 * across * (1 - across) * up * (1 - up) * (1 + 0.3 * sin(2 * pi * time))

    def at_cells(values: np.ndarray) -> np.ndarray:
        return (values[:-1, :-1, :-1] + values[1:, 1:, 1:]) / 2

    # Shear across the bend and along z, turned from the bend's axes to x and y.
    turn = at_cells(angle)
    radial, axial = (
        at_cells(np.gradient(speed, h, axis=i)) / 2 for i, h in ((1, -1 / 8), (0, 0.7 / 6))
    )
    normal = radial * sin(2 * turn)
    return {
        "coords": columns(radius * cos(angle), radius * sin(angle), 0.7 * up + 1.2 * along),
        "pressure": (1 - along - across / 4 + sin(2 * pi * (3 * along - time)) / 6).astype("f4"),
        "velocity": columns(-speed * sin(angle), speed * cos(angle), speed * 0.8 / (pi * radius)),
        "strain_rate": columns(
            -normal, normal, 0, radial * cos(2 * turn), axial * cos(turn), -axial * sin(turn)
        ),
    }


def cylinder() -> dict[str, np.ndarray]:
    """Potential flow past a cylinder of radius 1, in three blocks of 12 x 17 x 4 points."""
    arrays: dict[str, np.ndarray] = {}
    for block in range(3):
        outward, around, up = (h5c.lattice(12, 17, 4) / [11, 16, 3]).transpose(3, 0, 1, 2)
        place = 4**outward * np.exp(2j * pi * (block + around) / 3)
        velocity = np.conj(1 - 1 / place**2)
        fields = {"x": place.real, "y": place.imag, "z": up, "p": (1 - abs(velocity) ** 2) / 2}
        fields |= {"u": velocity.real, "v": velocity.imag, "w": 0 * up}
        arrays |= {f"block{block + 1}/{name}": a.astype("f4") for name, a in fields.items()}
    return arrays


SHELL = pencil.Grid(
    points=(4, 20, 40),
    lower=(0.7, 0.2, 0),
    upper=(1, pi - 0.2, 2 * pi),
    periodic=(False, False, True),
    system="spherical",
    dtype=np.float32,
)
IDEAL_GAS = "XHE=0, CP=1, CS0=1, RHO0=1, GAMMA=1.66666667,"


def write_shell_slices() -> None:
    """The inner surface and a plane near the equator."""
    names = {"lnrho": "lnrho", "ux": "uu1", "uy": "uu2", "uz": "uu3"}
    shutil.rmtree(DATA / "shell/data/slices", ignore_errors=True)
    for time in (0, 0.1, 0.2):
        fields = {name: shell(time)[stored] for stored, name in names.items()}
        for plane, index in (("yz", 0), ("xz", 10)):
            pencil.add_frame(DATA / "shell/data", SHELL, plane, index, fields, time)


def shell(time: float) -> dict[str, np.ndarray]:
    """Convection columns drifting in a spherical shell, under a dipole."""

    def wave(theta: np.ndarray, phi: np.ndarray) -> np.ndarray:
        return sin(theta) ** 3 * cos(5 * (phi - time) + 3 * cos(2 * theta))

    formulas = {
        "lnrho": lambda r, theta, phi: -3 * np.log(r) + 0.05 * wave(theta, phi),
        "ux": lambda r, theta, phi: 0.2 * (1 - r) * (r - 0.7) * wave(theta, phi),
        "uy": lambda r, theta, phi: 0.03 * sin(2 * theta),
        "uz": lambda r, theta, phi: r * sin(theta) * (0.3 + 0.2 * wave(theta, phi)),
        "ax": lambda r, theta, phi: 0,
        "ay": lambda r, theta, phi: 0,
        "az": lambda r, theta, phi: sin(theta) / r**2,
    }
    return {name: SHELL.sample(formula) for name, formula in formulas.items()}


def main() -> None:
    for name in ("plate", "duct", "cylinder"):
        (DATA / name).mkdir(exist_ok=True)
    for step, time in enumerate(TIMES):
        h5c.write_snapshot(DATA / f"plate/plate_{step:04}.h5", {"plate": plate(time)}, time)
        h5c.write_partitions(DATA / f"duct/duct_{step:04}.h5", duct(time), writers=3, time=time)
    h5c.write_plain(DATA / "cylinder/cylinder.h5", cylinder())
    snapshots = pencil.write_run(DATA / "shell/data", SHELL, eos_init_pars=IDEAL_GAS)
    for step, time in enumerate(TIMES[:2]):
        pencil.write_snapshot(snapshots / f"VAR{step}.h5", SHELL, shell(time), time)
    write_shell_slices()


if __name__ == "__main__":
    main()
