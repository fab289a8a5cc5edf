"""A writer that is killed, or whose disk fills up, loses no finished step.

SIMHDF_KILLS sets the number of random kills for each ExistingFile mode and back end, and
SIMHDF_TURNS the number of steps whose every write is tried.
"""

import contextlib
import os
import random
import shutil
import signal
import time

import h5py
import numpy as np
import pytest

from Support import programs
from Support.solver import CLOSE, END, Begin, Field, Put, play

GRID = (0, 10, 0, 2, 0, 3)
ROUTES = {"one rank": (1, "Auto"), "parallel": (2, "Parallel"), "serial": (2, "Serial")}


# The story of Testing/Writing/InterruptedWriter.cxx.
def time_of(turn):
    return turn - {3: 1.5, 5: 3}.get(turn % 7, 0)


def values_from(first, components=1):
    return (first + np.arange(132 * components)).astype("f4").reshape(4, 3, 11, components)


def story(turns):
    """The turn that each time has after those."""
    return {time_of(turn): turn for turn in turns}


def start(action, path, existing_file, route, turns, level=0):
    count, back_end = ROUTES[route]
    settings = [existing_file, back_end, level, turns.start, turns.stop]
    return programs.start("interrupted-writer", count, action, path, *settings)


def run(*arguments, **keywords):
    with start(*arguments, **keywords) as writer:
        printed = writer.stdout.read().decode()
    assert writer.returncode == 0
    return printed


def turns_in(judge, path):
    """The turn that stock VTK finds at each time, once all of its values have proved right."""
    with h5py.File(path) as file:
        # More times than NSteps corrupt stock VTK's heap, which it seldom notices.
        if steps := file.get("VTKHDF/Steps"):
            assert len(steps["Values"]) == steps.attrs["NSteps"]
    turns = {}
    for step in judge.read(path):
        turn = int(step.field_data["turn"][0])
        assert step.time in (None, time_of(turn))
        assert step.field_data["label"].tolist() == [f"turn {turn}"]
        assert np.array_equal(step.points.ravel(), values_from(turn // 4, 3).ravel())
        assert np.array_equal(step.point_data["p"], values_from(1000 * turn).ravel())
        if turn % 7 == 4:
            assert np.array_equal(step.point_data["late"], step.point_data["p"])
        else:
            assert np.isnan(step.point_data.get("late", np.nan)).all()
        turns[time_of(turn)] = turn
    return turns


def assert_append_carries_on(judge, path, found):
    """With one step at the end, and one before it."""
    turns, calls = [9002, 9001], []
    for turn in turns:
        calls += [Begin(time_of(turn)), Put("Points", values_from(turn // 4, 3))]
        calls += [Put("p", values_from(1000 * turn)), Field("turn", np.array([[turn]], "i4"))]
        calls += [Field("label", [f"turn {turn}"]), END]
    outcome = play(path, GRID, [*calls, CLOSE], existing_file="Append", left_out_is_absent=True)
    assert outcome.errors == []
    assert turns_in(judge, path) == found | story(turns)


@pytest.mark.parametrize("route", ["one rank", "parallel"])
def test_every_prefix_of_the_writes_is_a_sound_file(tmp_path, judge, route):
    path = tmp_path / "out.vtkhdf"
    turns = range(int(os.environ.get("SIMHDF_TURNS", 6 if route == "parallel" else 3)))
    run("record", path, "Replace", route, turns)
    copies = list(tmp_path.glob("out.vtkhdf.*"))
    assert len(copies) > 10 * len(turns)
    for copy in copies:
        turn = int(copy.suffixes[1][1:])
        found = turns_in(judge, copy)
        assert found in (story(range(turn)), story(range(turn + 1))), copy
        assert_append_carries_on(judge, copy, found)
        copy.unlink()


@pytest.mark.parametrize(("route", "level"), [("one rank", 0), ("serial", 1)])
def test_a_full_disk_at_any_write_leaves_the_file_as_it_was(tmp_path, judge, route, level):
    path = tmp_path / "out.vtkhdf"
    turns = range(1 if level else 4)
    printed = run("starve", path, "Fail", route, turns, level)
    assert all(int(failures) > 20 for failures in printed.split()[1::2])
    assert turns_in(judge, path) == story(turns)


def kill_at_random(writer, chance):
    victims = list(map(int, writer.stdout.readline().split()))
    time.sleep(0.1 * chance.random() ** 3)  # Often within the first step, which makes the file.
    for pid in chance.sample(victims, len(victims)):
        with contextlib.suppress(ProcessLookupError):  # mpirun may have been faster.
            os.kill(pid, signal.SIGKILL)
    writer.wait()


@pytest.mark.parametrize("route", ["parallel", "serial"])
@pytest.mark.parametrize("existing_file", ["Replace", "Append", "Fail"])
def test_a_kill_at_a_random_moment(tmp_path, judge, existing_file, route):
    old, path = tmp_path / "old.vtkhdf", tmp_path / "out.vtkhdf"
    run("run", old, "Fail", "one rank", range(1))
    chance = random.Random(existing_file + route)
    for _ in range(int(os.environ.get("SIMHDF_KILLS", 1))):
        path.unlink(missing_ok=True)
        if existing_file != "Fail":
            shutil.copy(old, path)
        with start("run", path, existing_file, route, range(1, 9000)) as writer:
            kill_at_random(writer, chance)
        last = path.with_suffix(".vtkhdf.turns").read_text().count("\n")
        first = 0 if existing_file == "Append" else 1
        found = turns_in(judge, path) if path.exists() else {}
        finished = story(range(first, last + 1)) or (
            story([0]) if existing_file == "Replace" else {}
        )
        assert found in (finished, story(range(first, last + 2)))
        assert_append_carries_on(judge, path, found)
