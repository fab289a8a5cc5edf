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
# After these, nothing in the file says that it ever had the object.
LEAVE_NO_TRACE = {"remove", "empty_group", "named_type", "link_cycle", "dangling_link"}
LEAVE_NO_TRACE |= {"single_number", "null_space"}
GROUPS_OF_ARRAYS = {"/mesh", "/flow", "/a", "/b", "/c"}
# What goes with an object, besides the arrays that have its name in theirs.
MADE_OF = {
    "mesh": {"points", "v", "tau"},
    "point_data": {"v"},
    "cell_data": {"tau"},
    "PointData": {"p", "v"},
    "CellData": {"id", "cell c"},
    "PointDataOffsets": {"v"},
    **{f"u{axis}": {"uu", "curl_uu"} for axis in "xyz"},
    **{f"vp{axis}": {"vvp"} for axis in "xyz"},
}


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
    """The arrays that have changed or are gone."""
    return {key[1] for key in sound if not np.array_equal(actual.get(key), sound[key])}


def names_in(arrays):
    return {name for _, name in arrays}


def may_change_values(done, format_name):
    # A VTKHDF dataset may be longer than its steps need, so a huge one of zeros is sound.
    is_longer = done.kind == "huge_shape" and FORMATS[format_name][0] == "VTKHDFGenericReader"
    return is_longer or done.kind in MAY_CHANGE_VALUES


def gone_with(done, sound):
    """The arrays that are rightly missing, since the file no longer has what they are made of."""
    last = done.target.split("/")[-1]
    own = {name for name in names_in(sound) if last in name.split("/")}
    if done.kind in LEAVE_NO_TRACE or done.target in GROUPS_OF_ARRAYS:
        return own | {n for n in names_in(sound) if n.split("/")[-1] in MADE_OF.get(last, ())}
    return own if done.kind == "other_type" else set()  # Text is off by default.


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
        said = messages.take()
        errors, warnings = ([m.text for m in said if m.level == level] for level in ("ERR", "WARN"))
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
            if done.target.endswith("@SimHDFBlockPath") and len(actual) == len(sound):
                changed = set()  # The block has another name.
            dropped = changed - names_in(actual)
            assert not dropped or warnings, f"{about} dropped {dropped} in silence"
            assert changed == dropped or may_change_values(done, name), f"{about} changed {changed}"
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
