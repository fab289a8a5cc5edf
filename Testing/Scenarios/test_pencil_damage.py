"""One of a run's binary, text or slice files is damaged: a right result, or one error.

SIMHDF_DAMAGE_CASES sets the number of cases for each kind of run.
"""

import os

import numpy as np
import pytest
from paraview import simple

from Fixtures import pencil
from Fixtures.damage import damage
from Fixtures.pencil_binary import BinaryRun
from Support import ranks
from Support.checks import GENERATED
from Support.pencil_runs import DISC, IDEAL_GAS, random_fields
from Support.pipeline import last_error, pieces

CASES = int(os.environ.get("SIMHDF_DAMAGE_CASES", 40 if ranks.COUNT == 1 else 3))
NAMES = ["lnrho", "ax", "ay", "az"]
WORDS = [b"0", b"-1", b"2", b"7", b"2147483648", b"99999999999999999999", b"x", b"\xff", b""]
# Damage to these can leave a sound run with other parameters, names or values.
MAY_SAY_OTHERWISE = (".nml", ".pro", ".h5")


def write(data, kind):
    """Gives the reader's name, its file and its properties."""
    strategy, _, content = kind.partition(" ")
    fields = random_fields(DISC, NAMES)
    if strategy == "hdf5":
        pencil.write_run(data, DISC)
        for time in (0, 1):
            pencil.add_frame(data, DISC, "xy", 1, fields, time)
        return "PencilCodeSliceReader", data / "slices/ax_xy.h5", {}
    run = BinaryRun(data, DISC, (1, 2, 2), strategy)
    run.describe(NAMES, eos_init_pars=IDEAL_GAS, magnetic_run_pars="B_EXT=1,2,3")
    if content == "slices":
        for time in (0, 1):
            run.add_frame("xy", 1, fields, time)
        return "PencilCodeSliceReader", data / "proc0/slice_ax.xy", {}
    if content == "particles":
        stored = dict(zip(["xp", "yp", "zp", "ap"], np.random.default_rng(0).random((4, 9))))
        return (
            "PencilCodeReader",
            run.write_particles("PVAR1", np.arange(9), stored, [4, 0, 2, 3]),
            {},
        )
    return (
        "PencilCodeReader",
        run.write_snapshot("VAR1", fields),
        {"PointArrays": ["aa", "jj", "pp"]},
    )


def spoil(path, random):
    """A change to a file's structure. No format of Pencil's can tell a changed value."""
    content, choice = path.read_bytes(), random.random()
    if choice < 0.15:
        path.unlink()
    elif choice < 0.45:
        path.write_bytes(content[: random.integers(len(content))])
    elif path.suffix == ".h5":
        damage(path, random)
    elif content.isascii():
        words = content.split(b" ")
        words[random.choice([i for i, word in enumerate(words) if word])] = random.choice(WORDS)
        path.write_bytes(b" ".join(words))
    else:
        # Each marker holds the distance to its twin.
        words = np.frombuffer(content, "<i4").copy()
        small = np.flatnonzero((words > 0) & (words <= len(content)) & (words % 4 == 0))
        marks = [i for i in small if words[i] in words[i + 1 + words[i] // 4 :][:1]] or [0]
        at = random.choice(marks)
        words[at] = random.choice([0, -1, -words[at], words[at] + 4, 2**31 - 1, -(2**31)])
        path.write_bytes(words.tobytes())


def contents(reader):
    arrays = {}
    for rank, whole in enumerate(pieces(reader, 0)):
        for part in [leaf for leaves in whole.blocks.values() for leaf in leaves] or [whole]:
            found = {"points": part.points, **part.point_data}
            assert all(len(values) == part.point_count for values in found.values())
            arrays |= {(rank, n): v for n, v in found.items() if len(v) and n not in GENERATED}
    return arrays


@pytest.mark.ranks(1, 3)
@pytest.mark.quick
@pytest.mark.parametrize(
    "kind",
    ["dist", "collect", "collect_xy", "dist particles", "mpi2 particles", "dist slices", "hdf5"],
)
def test_damage_gives_a_right_result_or_one_error(tmp_path, messages, kind):
    name, first, properties = write(tmp_path / "data", kind)
    reader = getattr(simple, name)(FileName=[str(first)], **properties)
    sound, refused = contents(reader), 0
    files = sorted(path for path in tmp_path.rglob("*") if path.is_file())
    for case in range(CASES):
        random = np.random.default_rng([ranks.COUNT, case])
        path = files[random.integers(len(files))] if case else first
        before, about = path.read_bytes(), f"case {case}: {path}"
        spoil(path, random) if case else path.unlink()
        simple.ReloadFiles(reader)
        actual = contents(reader)
        errors = [message.text for message in messages.take() if message.level == "ERR"]
        if error := last_error(reader):
            refused += 1
            assert (len(errors), actual) == (1, {}), about
            assert error.startswith(str(tmp_path)), about
        else:
            assert errors == [], about
            if path.suffix not in MAY_SAY_OTHERWISE:
                # A field whose first file is cut short looks like one that is just starting.
                may_lack = {path.stem.removeprefix("slice_")}
                assert {name for _, name in actual.keys() ^ sound.keys()} <= may_lack, about
                assert all(np.allclose(actual[key], sound[key], 1e-9) for key in actual), about

        path.write_bytes(before)
        simple.ReloadFiles(reader)
        again = contents(reader)
        assert again.keys() == sound.keys(), about
        assert all(np.array_equal(again[key], sound[key]) for key in sound), about
    assert refused > 0
