"""One thing is changed in a sound file. The reader gives a right result, or one error.

SIMHDF_DAMAGE_CASES sets the number of cases for each format.
"""

import os
import shutil

import h5py
import numpy as np
import pytest
from paraview import simple

from Fixtures import h5c, pencil
from Fixtures.damage import damage
from Fixtures.formats import FORMATS, RUN
from Support import ranks
from Support.checks import GENERATED
from Support.pipeline import last_error, pieces

CASES = int(os.environ.get("SIMHDF_DAMAGE_CASES", 60 if ranks.COUNT == 1 else 10))
# These leave a file that says something else, which is then the right thing to show.
MAY_CHANGE_VALUES = {"wild_value", "other_rank", "other_shape", "single_number", "other_type"}
# After these, an array or a group of them looks as if it had never been written.
LEAVE_NO_TRACE = {"remove", "empty_group", "named_type", "link_cycle", "dangling_link"}
HOLD_EVERYTHING = {"mesh"}
MADE_OF = {"point_data": {"v"}, "cell_data": {"tau"}}


def contents(reader):
    """Every array of every piece, after a check that each has a tuple for each point or cell."""
    arrays = {}
    for rank, whole in enumerate(pieces(reader, 0, ghost_levels=1)):
        parts = [(name, leaf) for name, leaves in whole.blocks.items() for leaf in leaves]
        for block, part in parts or [("", whole)]:
            assert len(part.points) == part.point_count
            assert all(len(values) == part.point_count for values in part.point_data.values())
            assert all(len(values) == part.cell_count for values in part.cell_data.values())
            assert ((part.connectivity >= 0) & (part.connectivity < part.point_count)).all()
            found = {"points": part.points, **part.point_data, **part.cell_data}
            arrays |= {
                (rank, f"{block}/{name}".lstrip("/")): values
                for name, values in found.items()
                if len(values) and name not in GENERATED
            }
    return arrays


def differing(actual, sound):
    """The arrays that have changed, or are gone."""
    return {
        name
        for (rank, name), values in sound.items()
        if not np.array_equal(actual.get((rank, name)), values)
    }


def gone_with(done, sound):
    """The arrays that the file no longer claims to have, which are then rightly missing."""
    parts = done.target.strip("/").split("/")
    if done.kind not in LEAVE_NO_TRACE or "@" in done.target:
        return set()
    if parts[-1] in HOLD_EVERYTHING:
        return {name for _, name in sound}
    return {
        name
        for _, name in sound
        if parts[-1] in name.split("/") or name in MADE_OF.get(parts[-1], ())
    }


@pytest.mark.ranks(1, 3)
@pytest.mark.quick
@pytest.mark.parametrize("name", FORMATS)
def test_damage_gives_a_right_result_or_one_error(tmp_path, messages, name):
    reader_name, properties, write = FORMATS[name]
    sound_path = write(pencil.write_run(tmp_path, RUN) / "sound.h5")
    reader = getattr(simple, reader_name)(FileName=[str(sound_path)], **properties)
    sound, refused = contents(reader), 0
    for case in range(CASES):
        path = shutil.copy(sound_path, sound_path.with_name(f"{case}.h5"))
        done = damage(path, np.random.default_rng([ranks.COUNT, case]))
        about = f"case {case}: {done}"
        reader.FileName = [str(path)]
        actual = contents(reader)
        errors = [message.text for message in messages.take() if message.level == "ERR"]
        if error := last_error(reader):
            refused += 1
            assert (len(errors), actual) == (1, {}), about
            assert error in errors[0], about
            assert error.startswith(f"{path}: "), about
            assert done.kind != "other_width", about
        else:
            assert errors == [], about
            # Without a group of coordinates, the points are placed by origin and spacing.
            made_up = {"points"} if done.target == "/coords" else set()
            changed = differing(actual, sound) - made_up - gone_with(done, sound)
            assert not changed or done.kind in MAY_CHANGE_VALUES, f"{about} changed {changed}"
            assert done.kind != "other_width" or (actual.keys() == sound.keys()), about

        reader.FileName = [str(sound_path)]
        again = contents(reader)
        assert (again.keys(), differing(again, sound)) == (sound.keys(), set()), about
        path.unlink()
    print(f"{name}: {refused} of {CASES} refused")
    assert refused > 0


@pytest.mark.ranks(1, 3)
def test_a_damaged_compressed_chunk_fails_on_all_ranks(tmp_path, messages):
    cloud = h5c.Mesh(np.zeros((30, 3)))
    path = h5c.write_snapshot(tmp_path / "a.h5", {"m": cloud}, chunks=(10, 3), compression="gzip")
    with h5py.File(path, "r+") as file:
        file["m/geometry/nodes"].id.write_direct_chunk((20, 0), b"not a zlib stream")
    reader = simple.H5cMeshReader(FileName=[str(path)])
    assert contents(reader) == {}
    messages.error(path, "/m/geometry/nodes", "damaged compressed chunk at (20, 0)")
