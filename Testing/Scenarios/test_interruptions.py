"""A writer that is killed, whose disk fills up or whose machine crashes loses no finished step.

SIMHDF_KILLS sets the number of random kills for each case, and SIMHDF_MOMENTS the most moments of
each record at which a kill or a crash is replayed.
"""

import contextlib
import os
import random
import shutil
import signal
import time
from dataclasses import dataclass
from pathlib import Path

import h5py
import numpy as np
import pytest

from Support import programs
from Support.commands import ranks_or_one
from Support.crashes import History, Kind
from Support.leaves import leaf_of, leaves_of
from Support.solver import (
    CLOSE,
    END,
    Add,
    Begin,
    Field,
    Part,
    Put,
    PutAxes,
    PutCells,
    PutRows,
    play,
)

GRID = (0, 10, 0, 2, 0, 3)
ROUTES = {"one rank": (1, "Auto"), "parallel": (2, "Parallel"), "serial": (2, "Serial")}
TYPES = ["StructuredGrid", "ImageData", "RectilinearGrid", "UnstructuredGrid", "MultiBlock"]
MOMENTS = int(os.environ.get("SIMHDF_MOMENTS", 25))


# The story of Testing/Writing/InterruptedWriter.cxx.
def time_of(turn):
    return turn - {3: 1.5, 5: 3}.get(turn % 7, 0)


def values_from(first, count=132, components=1):
    return (first + np.arange(count * components)).astype("f4").reshape(count, components)


def points_of(kind, turn):
    if kind in ("StructuredGrid", "UnstructuredGrid"):
        return values_from(turn // 2, components=3)
    return np.indices((4, 3, 11)).reshape(3, -1)[::-1].T + turn // 2 * (kind != "ImageData")


def story(turns):
    """The turn that each time has after those."""
    return {time_of(turn): turn for turn in turns}


@dataclass
class Job:
    path: Path
    type: str
    route: str = "one rank"

    @property
    def blocks(self):
        if self.type == "MultiBlock":
            return {kind: kind for kind in ("ImageData", "UnstructuredGrid")}
        return {"": self.type}

    def start(self, action, existing_file, turns, level=0):
        count, back_end = ROUTES[self.route]
        settings = [self.type, existing_file, back_end, level, turns.start, turns.stop]
        return programs.start(
            "interrupted-writer", ranks_or_one(count), action, self.path, *settings
        )

    def run(self, *arguments, status=0):
        with self.start(*arguments) as writer:
            printed = writer.stdout.read().decode()
        assert writer.returncode == status, printed
        return printed

    def record(self, action, existing_file, turns, level=0):
        old = (self.path.stat().st_ino, self.path.read_bytes()) if self.path.exists() else (0, b"")
        self.run(action, existing_file, turns, level)
        history = History(self.path.with_name("record"), old)
        assert history.after_kill(len(history.events)) == self.path.read_bytes()
        return history

    def turns_found(self, judge):
        """The turn that stock VTK finds at each time, once all of its values have proved right."""
        if not self.path.exists() or not self.path.stat().st_size:
            return {}
        with h5py.File(self.path) as file:
            # More times than NSteps corrupt stock VTK's heap, which it seldom notices.
            if steps := file.get("VTKHDF/Steps"):
                assert len(steps["Values"]) == steps.attrs["NSteps"]
        turns = {}
        for step in judge.read(self.path):
            leaves = {name: leaf_of(pieces) for name, pieces in leaves_of(step).items()}
            (turn,) = {self.turn_of(leaves[name], kind, step) for name, kind in self.blocks.items()}
            assert step.time in (None, time_of(turn))
            turns[time_of(turn)] = turn
        return turns

    @staticmethod
    def turn_of(leaf, kind, step):
        fields = {n: v.tolist() for n, v in step.field_data.items()} | leaf.field_data
        turn = int(np.ravel(fields["turn"])[0])
        assert fields["label"] == [f"turn {turn}"]
        assert np.array_equal(leaf.points, points_of(kind, turn))
        for part in leaf.parts:
            assert part.cells == [[i] for i in range(part.point_count - turn // 2 % 2)]
        assert np.array_equal(leaf.point_data["p"], values_from(1000 * turn))
        if turn % 7 == 4:
            assert np.array_equal(leaf.point_data["late"], leaf.point_data["p"])
        else:
            assert np.isnan(leaf.point_data.get("late", np.nan)).all()
        return turn

    def assert_append_carries_on(self, judge, found):
        """With one step at the end, and one before it."""
        turns, calls = [9005, 9004], [Add(kind, GRID, name) for name, kind in self.blocks.items()]
        for turn in turns:
            calls.append(Begin(time_of(turn)))
            for name, kind in self.blocks.items():
                calls += calls_for(turn, kind, name)
            calls.append(END)
        options = {"existing_file": "Append", "left_out_is_absent": True}
        assert play(self.path, None, [*calls, CLOSE], **options).errors == []
        assert self.turns_found(judge) == found | story(turns)


def calls_for(turn, kind, block):
    def put(name, values):
        if kind == "UnstructuredGrid":
            return PutRows(name, [values], block=block)
        return Put(name, values.reshape(4, 3, 11, -1), block=block)

    if kind == "RectilinearGrid":
        yield PutAxes([values_from(turn // 2, count) for count in (11, 3, 4)], block)
    elif kind != "ImageData":
        yield put("Points", points_of(kind, turn))
    if kind == "UnstructuredGrid":
        yield PutCells([Part(132, [1] * 132, [[i] for i in range(132)])], block=block)
    yield put("p", values_from(1000 * turn))
    yield Field("turn", np.array([[turn]], "i4"), block)
    yield Field("label", [f"turn {turn}"], block)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "out.vtkhdf"


def some_of(moments, chance):
    return sorted(chance.sample(moments, min(MOMENTS, len(moments))))


def metadata_writes(history):
    """The moment after each write that is larger than a chunk of values."""
    return [m for m in history.moments_of(Kind.WRITE) if len(history.events[m - 1].values) > 44]


@pytest.mark.parametrize(("kind", "route"), list(zip(TYPES, ["parallel", "one rank"] * 3)))
def test_a_kill_after_any_write_leaves_a_sound_file(path, judge, kind, route):
    job = Job(path, kind, route)
    history = job.record("record", "Replace", range(6))
    assert len(metadata_writes(history)) > 50
    for moment in some_of(metadata_writes(history), random.Random(kind)):
        path.write_bytes(history.after_kill(moment))
        turn, found = history.steps_finished(moment), job.turns_found(judge)
        assert found in (story(range(turn)), story(range(turn + 1))), moment
        job.assert_append_carries_on(judge, found)


CRASHES = [
    *((kind, "record", "Append", route, 0) for kind, route in zip(TYPES, [*ROUTES] * 2)),
    ("UnstructuredGrid", "record", "Append", "parallel", 1),
    ("StructuredGrid", "record", "Replace", "parallel", 0),
    ("StructuredGrid", "flush", "Fail", "parallel", 0),
    ("UnstructuredGrid", "wait", "Fail", "parallel", 0),
]


@pytest.mark.parametrize(("kind", "action", "existing_file", "route", "level"), CRASHES)
def test_a_crash_of_the_machine(path, judge, kind, action, existing_file, route, level):
    job, chance = Job(path, kind, route), random.Random(kind + action)
    if existing_file != "Fail":
        Job(path, kind).run("run", "Fail", range(1), level)
    history = job.record(action, existing_file, range(1, 6), level)
    # Of a new file, nothing is promised before the flush or the pause.
    start = max(history.moments_of(Kind.FLUSHED, Kind.TIME_PASSED), default=1)
    # The most can go wrong just before a sync.
    moments = {moment - 1 for moment in history.moments_of(Kind.SYNC)}
    moments |= {start, *history.moments_of(Kind.STEP_FINISHED, Kind.RENAME)}
    first = 0 if existing_file == "Append" else 1
    for moment in [start, *some_of(sorted(m for m in moments if m > start), chance)]:
        path.write_bytes(history.after_crash(moment, chance))
        last, found = history.steps_finished(moment), job.turns_found(judge)
        assert found in (story(range(first, last + 1)) or story([0]), story(range(first, last + 2)))
        job.assert_append_carries_on(judge, found)


def test_a_new_file_that_is_written_in_one_burst_waits_for_no_disk(path):
    history = Job(path, "StructuredGrid", "parallel").record("record", "Replace", range(4))
    assert history.moments_of(Kind.SYNC, Kind.SYNC_FOLDER) == []


@pytest.mark.parametrize(
    ("kind", "route", "level"),
    [*((kind, "one rank", 0) for kind in TYPES), (TYPES[0], "serial", 1)],
)
def test_a_full_disk_at_any_write_leaves_the_file_as_it_was(path, judge, kind, route, level):
    job, turns = Job(path, kind, route), range(1 if level else 4 if kind == TYPES[0] else 2)
    printed = job.run("starve", "Fail", turns, level)
    assert all(int(failures) > 5 for failures in printed.split()[1::2])
    assert job.turns_found(judge) == story(turns)


@pytest.mark.parametrize("existing_file", ["Replace", "Append"])
def test_a_quota_that_shows_only_on_closing_leaves_the_old_file(path, existing_file):
    job = Job(path, "StructuredGrid")
    job.run("record", "Fail", range(1))
    before = path.read_bytes()
    printed = job.run("quota", existing_file, range(1, 2), status=1)
    assert printed == f"{path}: cannot be written (Disk quota exceeded)\n"
    assert path.read_bytes() == before


def kill_at_random(writer, chance):
    victims = list(map(int, writer.stdout.readline().split()))
    time.sleep(0.1 * chance.random() ** 3)  # Often within the first step, which makes the file.
    for pid in chance.sample(victims, len(victims)):
        with contextlib.suppress(ProcessLookupError):  # mpirun may have been faster.
            os.kill(pid, signal.SIGKILL)
    writer.wait()


@pytest.mark.parametrize(
    ("kind", "existing_file", "route"),
    list(zip([*TYPES, TYPES[3]], ["Replace", "Append", "Fail"] * 2, ["parallel", "serial"] * 3)),
)
def test_a_kill_at_a_random_moment(path, judge, kind, existing_file, route):
    old, job = path.with_name("old.vtkhdf"), Job(path, kind, route)
    Job(old, kind).run("run", "Fail", range(1))
    chance = random.Random(existing_file + route)
    for _ in range(int(os.environ.get("SIMHDF_KILLS", 1))):
        path.unlink(missing_ok=True)
        if existing_file != "Fail":
            shutil.copy(old, path)
        with job.start("run", existing_file, range(1, 9000)) as writer:
            kill_at_random(writer, chance)
        last = path.with_name("turns").read_text().count("\n")
        first = 0 if existing_file == "Append" else 1
        before = story([0]) if existing_file == "Replace" else {}
        found = job.turns_found(judge)
        assert found in (story(range(first, last + 1)) or before, story(range(first, last + 2)))
        job.assert_append_carries_on(judge, found)
