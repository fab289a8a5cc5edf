"""Draws the speed-ups of whole jobs for the README."""

from collections.abc import Mapping
from pathlib import Path

from matplotlib.figure import Figure

HEADLINES = (
    "Convert a mesh series to one file",
    "Convert a mesh series to one file, compressed",
    "Play that file",
    "Next step of an unchanged mesh, through its surface",
    "Read a mesh of hexahedra",
    "Derive `s_von_mises`",
    "Read a binary Pencil snapshot of 64 ranks",
    "Derive `bb` from it",
)


def draw(speedups: Mapping[tuple[str, str], float], path: Path) -> None:
    bars = {
        f"{work}\nagainst {rival}".replace("`", ""): speedup
        for headline in HEADLINES
        for (work, rival), speedup in speedups.items()
        if work == headline
    }
    figure = Figure(figsize=(8, 0.42 * len(bars) + 0.7), layout="constrained")
    axes = figure.subplots()
    axes.bar_label(axes.barh(list(bars), list(bars.values()), color="#3b6ea5"), fmt=" %.1fx")
    axes.axvline(1, color="#555555", linewidth=0.8, linestyle="--")
    axes.invert_yaxis()
    axes.margins(x=0.08, y=0.01)
    axes.tick_params(axis="y", labelsize=8.5, length=0)
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_xlabel("times as fast as the peer, on two cores")
    figure.savefig(path, dpi=110)
