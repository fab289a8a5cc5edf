"""Misuse of the library, and a hostile file system: one error on all ranks, and no harm."""

import os
import resource
import shutil
import signal

import h5py
import numpy as np
import pytest
from paraview import simple

from Support import ranks, resources
from Support.model import Step, assert_judge_reads, random_values
from Support.pipeline import last_error
from Support.solver import (
    CLOSE,
    END,
    FLUSH,
    Add,
    Begin,
    Field,
    OnLastRank,
    Outcome,
    Put,
    PutAxes,
    PutRows,
    cells_of,
    play,
    split,
)

pytestmark = [pytest.mark.ranks(1, 3), pytest.mark.quick]

GRID = (0, 8, 0, 3, 0, 2)
LAST = ranks.COUNT - 1
BACK_ENDS = ["Parallel", "Serial"] if ranks.COUNT > 1 else ["Auto"]
RANDOM = np.random.default_rng(0)
XYZ, P, Q = random_values(RANDOM, GRID, 3), random_values(RANDOM, GRID), random_values(RANDOM, GRID)
MESH = Put("Points", XYZ)
TWO_STEPS = [MESH, Begin(0), Put("p", P), END, Begin(1), Put("p", Q), END]
WRITTEN = {0: Step(XYZ, {"p": P}), 1: Step(XYZ, {"p": Q})}


@pytest.fixture
def path(tmp_path):
    yield tmp_path / "out.vtkhdf"
    assert not list(tmp_path.glob(".*"))


def assert_one_error(outcome, path, *phrases):
    (error,) = outcome.errors
    assert error.startswith(f"{path}: ")
    assert all(phrase in error for phrase in phrases), error


OVERLAPPING = [(0, (0, 4, 0, 3, 0, 2)), (LAST, (4, 8, 1, 3, 0, 2))]
MISUSE = {
    "overlap": (
        [Begin(2), Put("p", P, OVERLAPPING)],
        "given twice in [4..4, 1..3, 0..2]: by rank 0 as part of [0..4, 0..3, 0..2], and by rank "
        f"{LAST} as part of [4..8, 1..3, 0..2]",
    ),
    "overlap of two calls": ([Begin(2), Put("p", -P), Put("p", P, OVERLAPPING[1:])], "given twice"),
    "outside the grid": (
        [Begin(2), Put("p", P, [(LAST, (0, 9, 0, 3, 0, 2))])],
        f"rank {LAST} gives [0..9, 0..3, 0..2] of the point array",
    ),
    "cells with the points' bounds": (
        [Begin(2), Put("c", P, [(0, GRID)], True)],
        "[0..7, 0..2, 0..1]",
    ),
    "nested steps": ([Begin(2), Put("p", -P), Begin(3)], "before the last step's endStep"),
    "no step to end": ([END], "without a beginStep"),
    "mesh between steps": ([MESH], "between steps"),
    "a step's array between steps": ([Put("p", P)], "a step has given it before"),
    "axes of a curved grid": ([Begin(2), PutAxes([np.zeros(n) for n in (9, 4, 3)])], "no axes"),
    "rows of a grid": ([Begin(2), PutRows("q", [P[0, 0]] * ranks.COUNT)], "takes no rows"),
    "a block beside the grid": ([Add("UnstructuredGrid", block="more")], "holds one dataset"),
    "mesh after data": ([Begin(2), Put("p", -P), MESH], "after point or cell data"),
    "time that is no number": ([Begin(np.nan)], "time nan"),
    "another type": ([Begin(2), Put("p", P.astype("f4"))], "as 1 x float64, but this step"),
    "another type in a second call": (
        [Begin(2), Put("q", P, []), Put("q", P.astype("f4"))],
        "earlier call gave it as 1 x float64",
    ),
    "integer coordinates": ([Begin(2), Put("Points", XYZ.astype("i4"))], "float or double"),
    "half precision": ([Begin(2), Put("q", P.astype("f2"))], "which no file can hold"),
    "no name": ([Begin(2), Put("", P)], "needs a name"),
    "field twice": ([Begin(2), Field("f", ["a"]), Field("f", ["b"])], "twice in one step"),
}


@pytest.mark.parametrize(("calls", "phrase"), MISUSE.values(), ids=MISUSE)
def test_misuse_drops_only_the_unfinished_step(path, tmp_path, calls, phrase):
    assert_one_error(play(path, GRID, [*TWO_STEPS, *calls]), path, phrase)
    sound = tmp_path / "sound.vtkhdf"
    assert play(sound, GRID, TWO_STEPS) == Outcome()
    assert path.read_bytes() == sound.read_bytes()


@pytest.mark.parametrize(
    ("calls", "options", "phrase"),
    [
        ([Begin(0), Put("p", P)], {}, "before the mesh"),
        ([Begin(0), END], {}, "before any mesh"),
        ([Put("p", P), Begin(0), MESH, Put("p", P)], {}, "is static"),
        ([MESH, Begin(0)], {"mesh_mode": "Static"}, "has no steps"),
        ([], {"compression_level": 10}, "not 0 to 9"),
        ([], {"largest_chunk": -1}, "largestChunk"),
    ],
)
def test_misuse_before_the_first_step_ends_leaves_the_old_file(path, calls, options, phrase):
    path.write_text("old")
    assert_one_error(play(path, GRID, calls, **options), path, phrase)
    assert path.read_text() == "old"


@pytest.mark.parametrize(
    "grid",
    [(0, 0, 0, 0, 0, 0), (0, 3, 2, 1, 0, 3), (0, 2**31, 0, 0, 0, 0), (-(2**63), 2**63 - 1) * 3],
)
def test_an_impossible_grid(path, grid):
    assert_one_error(play(path, grid, []), path, "grid")


@pytest.mark.ranks(3)
@pytest.mark.parametrize(
    "calls",
    [
        [OnLastRank(Begin(3), Begin(2))],
        [Begin(2), OnLastRank(Put("q", P), Put("p", P))],
        [Begin(2), OnLastRank(Put("p", P.astype("f4")), Put("p", P))],
        [Begin(2), OnLastRank(END, Put("p", P))],
        [Begin(2), OnLastRank(FLUSH, Field("f", ["a"]))],
    ],
)
def test_ranks_that_disagree(path, judge, calls):
    assert_one_error(play(path, GRID, [*TWO_STEPS, *calls]), path, "disagree", "but rank 2 has")
    assert_judge_reads(judge, path, GRID, WRITTEN)


def test_a_hole_is_a_warning_and_reads_as_nan(path, judge):
    some = split(cells_of(GRID), 0, 2)[:1]
    cells = random_values(RANDOM, cells_of(GRID), 2, "f4")
    calls = [Put("Points", XYZ, []), Put("c", cells, some, on_cells=True), CLOSE]
    outcome = play(path, GRID, calls, mesh_mode="Static")
    assert outcome.warnings == [
        f"{path}: the mesh is not given for 108 of its 108 points, which read as NaN",
        f'{path}: the cell array "c" is not given for 24 of its 48 cells, which read as NaN',
    ]
    cells[:, :, 4:] = np.nan
    assert_judge_reads(judge, path, GRID, {0: Step(XYZ * np.nan, {}, {"c": cells})})


def test_close_finishes_an_open_step_and_the_destructor_warns(path, judge):
    assert play(path, GRID, [*TWO_STEPS[:-1], CLOSE]) == Outcome()
    assert_judge_reads(judge, path, GRID, WRITTEN)
    (warning,) = play(path, GRID, TWO_STEPS[:-1]).warnings
    assert "was not closed" in warning
    assert_judge_reads(judge, path, GRID, {0: WRITTEN[0]})


def test_static_arrays_can_replace_a_lone_step(path, judge):
    assert play(path, GRID, [MESH, Begin(3), Put("p", P), END]) == Outcome()
    calls = [MESH, Put("p", Q), Begin(3), END]
    assert play(path, GRID, calls, existing_file="Append").errors == []
    assert_judge_reads(judge, path, GRID, {3: WRITTEN[1]})


def size_limit(rank, size):
    def call(_):
        if rank == ranks.RANK:
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    return call


@pytest.mark.parametrize("back_end", BACK_ENDS)
@pytest.mark.parametrize("stage", ["values", "holes", "step"])
def test_one_rank_cannot_write_and_all_go_on_afterwards(path, judge, back_end, stage):
    # The last rank writes only under the parallel back end, and never the step's tables.
    rank = LAST if back_end == "Parallel" and stage != "step" else 0
    grid = (0, 95, 0, 31, 0, 15)
    xyz, p = random_values(RANDOM, grid, 3), random_values(RANDOM, grid)
    starve, feed = size_limit(rank, 100_000), size_limit(rank, resource.RLIM_INFINITY)
    failing = {
        "values": [starve, Put("p", p)],
        "holes": [Put("p", p, [(rank, (0, 0, 0, 0, 0, 0))]), starve, END],
        "step": [Put("p", p), starve, END],
    }
    calls = [Put("Points", xyz), Begin(0), Put("p", -p), END, Begin(1), END]
    calls += [Begin(2), *failing[stage], feed, Begin(3), Put("p", 2 * p), END]
    outcome = play(path, grid, calls, go_on=True, back_end=back_end, largest_chunk=1 << 16)
    assert_one_error(outcome, path, "cannot be written")
    steps = {time: Step(xyz, {"p": f * p}) for time, f in [(0, -1), (1, -1), (3, 2)]}
    assert_judge_reads(judge, path, grid, steps)


def test_a_missing_folder_and_a_name_that_is_no_file(tmp_path):
    missing = tmp_path / "missing" / "out.vtkhdf"
    assert_one_error(play(missing, GRID, TWO_STEPS), missing, "No such file or directory")
    assert_one_error(play(tmp_path, GRID, TWO_STEPS), tmp_path, "not a regular file")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.ranks(1)
@pytest.mark.parametrize("protected", ["folder", "file"])
@pytest.mark.parametrize("existing_file", ["Replace", "Append"])
def test_what_is_read_only_stays_as_it_is(path, judge, protected, existing_file):
    assert play(path, GRID, TWO_STEPS[:4]) == Outcome()
    before = path.read_bytes()
    path.parent.chmod(0o555 if protected == "folder" else 0o777)
    path.chmod(0o444 if protected == "file" else 0o666)
    user, nobody = os.getuid(), 65534  # Root may write anything.
    os.setresuid(user or nobody, user or nobody, user)
    try:
        outcome = play(path, GRID, TWO_STEPS, existing_file=existing_file)
    finally:
        os.setresuid(user, user, user)
        path.parent.chmod(0o700)
    if (protected, existing_file) == ("folder", "Append"):  # That needs no second file.
        assert_judge_reads(judge, path, GRID, WRITTEN)
        return
    assert_one_error(outcome, path, "Permission denied", *["folder"] * (protected == "folder"))
    assert path.read_bytes() == before


@pytest.mark.parametrize("target_exists", [True, False])
def test_replace_writes_through_a_link_and_keeps_permissions(path, tmp_path, judge, target_exists):
    target = tmp_path / "elsewhere" / "a:b.vtkhdf"
    target.parent.mkdir()
    path.symlink_to("elsewhere/a:b.vtkhdf")
    if target_exists:
        target.write_text("old")
        target.chmod(0o640)
    assert play(path, GRID, TWO_STEPS) == Outcome()
    assert path.is_symlink()
    assert not target_exists or target.stat().st_mode & 0o777 == 0o640
    assert_judge_reads(judge, target, GRID, WRITTEN)


def test_a_long_name(tmp_path, judge):
    path = tmp_path / ("x" * 248 + ".vtkhdf")
    assert play(path, GRID, TWO_STEPS) == Outcome()
    assert_judge_reads(judge, path, GRID, WRITTEN)


def repack(path):
    with h5py.File(path, "r+") as file:
        values = file["VTKHDF/PointData/p"][:]
        del file["VTKHDF/PointData/p"]
        file["VTKHDF/PointData/p"] = values


def repack_to_the_newest_format(path):
    with h5py.File(path) as old, h5py.File(path.with_name("new"), "w", libver="latest") as new:
        old.copy("VTKHDF", new)
    path.with_name("new").replace(path)


def from_the_future(path):
    with h5py.File(path, "r+") as file:
        file["VTKHDF"].attrs["SimHDFFormat"] = 2


@pytest.mark.parametrize(
    ("spoil", "phrase"),
    [
        (lambda path: path.write_text("text"), "cannot be opened as an HDF5 file"),
        (lambda path: h5py.File(path, "w").close(), "/VTKHDF: is missing"),
        (lambda path: os.truncate(path, 9000), "truncated"),
        (
            lambda path: play(path, (1, 9, 0, 3, 0, 2), TWO_STEPS),
            "holds the grid [1..9, 0..3, 0..2]",
        ),
        (repack, "repacked"),
        (repack_to_the_newest_format, "newer HDF5 format"),
        (from_the_future, "version 2"),
    ],
)
def test_appending_to_a_file_that_does_not_fit(path, spoil, phrase):
    assert play(path, GRID, TWO_STEPS) == Outcome()
    spoil(path)
    before = path.read_bytes()
    calls = [Begin(2), Put("Points", -XYZ), Put("p", -P), END]
    assert_one_error(play(path, GRID, calls, existing_file="Append"), path, phrase)
    assert path.read_bytes() == before


def test_appending_to_stock_vtks_file(path, corpus):
    shutil.copyfile(corpus / "vtkhdf/stock-temporal.vtkhdf", path)
    outcome = play(path, (0, 3) * 3, [], existing_file="Append")
    assert_one_error(outcome, path, "not written by SimHDF")
    assert path.read_bytes() == (corpus / "vtkhdf/stock-temporal.vtkhdf").read_bytes()


def test_a_file_that_appears_during_the_first_step_is_kept(path):
    def intrude(_):
        if ranks.RANK == 0:
            path.write_text("theirs")

    for existing_file, phrase in [("Fail", "already exists"), ("Append", "another program")]:
        path.unlink(missing_ok=True)
        calls = [Begin(0), MESH, intrude, END]
        assert_one_error(play(path, GRID, calls, existing_file=existing_file), path, phrase)
        assert path.read_text() == "theirs"


@pytest.mark.ranks(1)
def test_a_second_writer_is_refused_in_the_middle_of_a_step(path, judge):
    def intrude(_):
        wavelet = simple.Wavelet(WholeExtent=GRID)
        writer = simple.CreateWriter(str(path), wavelet, ExistingFile="Append")
        writer.GetClientSideObject().AddObserver("ErrorEvent", lambda *_: None)
        writer.UpdatePipeline()
        assert "is being written by another writer" in last_error(writer)

    assert play(path, GRID, [*TWO_STEPS[:-1], intrude, END]) == Outcome()
    assert_judge_reads(judge, path, GRID, WRITTEN)


def test_steps_that_go_in_before_the_end_do_not_leave_their_tables_behind(path):
    sizes = []
    for times in [range(1000, 2000), range(10), range(10, 20)]:
        calls = [call for time in times for call in (Begin(time), END)]
        assert play(path, GRID, [MESH, Put("p", P), *calls], existing_file="Append").errors == []
        sizes.append(path.stat().st_size)
    assert sizes[2] - sizes[1] < 10 * 4000  # The tables take 56,000 bytes.


@pytest.mark.ranks(1, 2)
def test_a_long_run_with_failures_holds_on_to_nothing(path):
    """SIMHDF_SOAK_STEPS lengthens it."""
    steps = int(os.environ.get("SIMHDF_SOAK_STEPS", 300))
    marks = {}

    def start(_):
        marks.update(ids=resources.Hdf5Ids(), files=resources.open_descriptors())
        marks.update(heap=resources.heap_bytes())

    def finish(_):
        assert marks["ids"].still_open() == 0
        assert resources.open_descriptors() == marks["files"]
        # The index of times and snapshots takes about 300 bytes for each step.
        assert resources.heap_bytes() - marks["heap"] < 500 * steps + (1 << 18)

    def run(times):
        def calls(writer):
            for time in times:
                assert not any(call(writer) for call in (Begin(time), Put("p", P + time)))
                failed = END(writer) if time % 50 else Put("p", P)(writer)
                assert bool(failed) == (time % 50 == 0)

        return calls

    calls = [*TWO_STEPS, run(range(2, 60)), start, run(range(60, 60 + steps)), finish]
    assert play(path, GRID, calls) == Outcome()
