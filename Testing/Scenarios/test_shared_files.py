"""One file and several programs, or several jobs: each finished step keeps its own values.

SIMHDF_ROUNDS sets the number of random interleavings.
"""

import contextlib
import ctypes
import os
import shutil
import subprocess

import h5py
import numpy as np
import pytest
from simhdf.vtkSimHDFReaders import vtkVTKHDFGenericReader

from Support import ranks
from Support.datasets import copy_dataset
from Support.model import Step, assert_judge_reads, random_values
from Support.solver import CLOSE, END, Add, Begin, Outcome, Put, Writer, play

pytestmark = [pytest.mark.ranks(1, 3), pytest.mark.quick]

GRID = (0, 5, 0, 3, 0, 2)
RANDOM = np.random.default_rng(0)
XYZ, P = random_values(RANDOM, GRID, 3), random_values(RANDOM, GRID)
MESH = Put("Points", XYZ)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "out.vtkhdf"


def steps_at(*times, offset=0):
    return [call for t in times for call in (Begin(t), Put("p", P + t + offset), END)]


def written(*times, offset=0, points=XYZ, **static):
    return {time: Step(points, {"p": P + time + offset, **static}) for time in times}


def on_rank_zero(function):
    return lambda _: function() and None if ranks.RANK == 0 else None


class OtherProgram:
    """h5py in a process of its own."""

    SCRIPT = """import h5py, sys
for mode, _, path in (line[:-1].partition(" ") for line in sys.stdin):
    try:
        file = h5py.File(path, mode) if path else file.close()
        print("done", flush=True)
    except (OSError, RuntimeError):
        print("refused", flush=True)"""

    def __init__(self):
        clean = {"PATH": os.environ["PATH"]}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        python = os.environ["SIMHDF_JUDGE"]
        self.process = subprocess.Popen([python, "-c", self.SCRIPT], env=clean, text=True, **pipes)

    def tell(self, mode, path=""):
        """Opens the file with "r" or "r+"; closes it without a path."""
        print(mode, path, file=self.process.stdin, flush=True)
        return self.process.stdout.readline() == "done\n"


@pytest.fixture(scope="module")
def other():
    program = OtherProgram()
    with program.process:
        yield program


@pytest.mark.ranks(1)
def test_no_step_goes_into_a_file_that_is_open_for_writing(path, judge, other):
    writer = Writer(path)
    assert writer.run([Add("StructuredGrid", GRID), MESH, *steps_at(0, 1, 2)]) == ""
    assert other.tell("r+", path)
    assert "open for writing in another program" in writer.run(steps_at(3))
    assert other.tell("close")
    assert writer.run([Begin(5), Put("p", P + 5)]) == ""
    assert not other.tell("r+", path)
    assert other.tell("r", path)
    assert writer.run([END, *steps_at(6), CLOSE]) == ""
    assert other.tell("close")
    assert_judge_reads(judge, path, GRID, written(0, 1, 2, 5, 6))


def test_values_past_the_end_on_record_are_not_built_on(path):
    def forget_the_last_step():
        size = path.stat().st_size
        with path.open("r+b") as file:
            # In the superblock, the end is the only address that equals the file's size.
            file.seek(file.read(100).index(size.to_bytes(8, "little")))
            file.write((size - 8).to_bytes(8, "little"))

    calls = [MESH, *steps_at(0, 1, 2), on_rank_zero(forget_the_last_step), *steps_at(3)]
    (error,) = play(path, GRID, calls).errors
    assert "has values past the end" in error


def second_job(path, **options):
    def call(_):
        writer = Writer(path, **options)
        error = writer.error or writer.run(
            [Add("StructuredGrid", GRID), Put("Points", -XYZ), *steps_at(0, 1, 2, offset=9)]
        )
        writer.discard()
        return error

    return call


def test_a_job_does_not_go_on_in_the_file_of_another(path, judge):
    calls = [MESH, *steps_at(0, 1, 2), second_job(path), *steps_at(3)]
    (error,) = play(path, GRID, calls).errors
    assert "replaced or changed by another program" in error
    assert_judge_reads(judge, path, GRID, written(0, 1, 2, offset=9, points=-XYZ))


def test_a_file_is_not_replaced_inside_a_step(path, judge):
    calls = [MESH, *steps_at(0, 1), Begin(2), Put("p", P + 2), second_job(path), END, *steps_at(3)]
    (error,) = play(path, GRID, calls, go_on=True).errors
    assert "being written by another writer" in error
    assert_judge_reads(judge, path, GRID, written(0, 1, 2, 3))


@pytest.mark.parametrize("is_inside_step", [False, True])
@pytest.mark.parametrize("change", ["move", "copy"])
def test_a_file_that_is_moved_or_copied_over(path, tmp_path, judge, change, is_inside_step):
    aside = tmp_path / "aside.vtkhdf"
    assert play(aside, GRID, [MESH, *steps_at(0, 1, offset=9)]) == Outcome()
    act = on_rank_zero(
        lambda: path.replace(aside) if change == "move" else shutil.copy(aside, path)
    )
    last = steps_at(2)
    last.insert(2 if is_inside_step else 0, act)
    (error,) = play(path, GRID, [MESH, *steps_at(0, 1), *last]).errors
    assert "by another program" in error
    assert path.exists() == (change == "copy")
    assert_judge_reads(
        judge,
        aside if change == "move" else path,
        GRID,
        written(0, 1, offset=9 * (change == "copy")),
    )


def test_restart_drops_the_steps_of_the_run_that_died(path, judge):
    drifting = np.cumsum([0] + [0.1] * 11).tolist()
    assert play(path, GRID, [MESH, *steps_at(*drifting)]) == Outcome()
    again = [6 * 0.1, 7 * 0.1]
    assert again[0] != drifting[6]
    assert (
        play(path, GRID, [MESH, *steps_at(*again, offset=9)], existing_file="Restart") == Outcome()
    )
    new = written(*again, offset=9)
    expected = written(*drifting[:6]) | {drifting[6]: new[again[0]], again[1]: new[again[1]]}
    assert_judge_reads(judge, path, GRID, expected)


def test_a_restart_whose_first_step_fails_drops_nothing(path, judge):
    assert play(path, GRID, [MESH, *steps_at(0, 1, 2)]) == Outcome()
    before = path.read_bytes()
    assert play(path, GRID, [Begin(1), Put("p", P), Put("p", P)], existing_file="Restart").errors
    assert path.read_bytes() == before


def test_append_keeps_one_step_for_each_time_and_says_that_restart_exists(path, judge):
    assert play(path, GRID, [MESH, *steps_at(0, 0.6, 1)]) == Outcome()
    outcome = play(path, GRID, steps_at(6 * 0.1, 0.7, 0.8, offset=9), existing_file="Append")
    assert ["Restart" in warning for warning in outcome.warnings] == [False, True]
    expected = (
        written(0, 1) | written(0.7, 0.8, offset=9) | {0.6: written(6 * 0.1, offset=9)[6 * 0.1]}
    )
    assert_judge_reads(judge, path, GRID, expected)


@pytest.mark.parametrize("absent", [False, True])
def test_a_static_array_holds_for_all_steps_or_is_asked_for_again(path, judge, absent):
    static, failing = Put("s", -P), [Begin(0), Begin(0)]
    calls = [MESH, static, *failing, Begin(0), MESH, END, MESH, static, *steps_at(0, 1, 2)]
    errors = play(path, GRID, calls, go_on=True, left_out_is_absent=absent).errors
    assert len(errors) == 2
    assert 'the point array "s" was dropped with the step that failed; give it again' in errors[1]
    assert_judge_reads(judge, path, GRID, written(0, 1, 2, s=-P))


def test_zeros_that_change_places_with_a_hole_are_a_change(path, judge):
    for half in [(0, 2, 0, 3, 0, 2), (3, 5, 0, 3, 0, 2)]:
        calls = [MESH, Begin(0), Put("p", 0 * P, [(0, half)]), END]
        assert play(path, GRID, calls, existing_file="Append").errors == []
    expected = 0 * P
    expected[:, :, :3] = np.nan
    assert_judge_reads(judge, path, GRID, {0: Step(XYZ, {"p": expected})})


def test_no_step_is_stored_twice(path):
    grid = (0, 39, 0, 39, 0, 39)
    mesh = Put("Points", random_values(RANDOM, grid, 3))
    for steps in ([Begin(0), END], [Begin(0), END, Begin(1), END]):
        path.write_text("old")
        assert play(path, grid, [mesh, *steps, CLOSE], replace_on_close=True) == Outcome()
        assert path.stat().st_size < 1.05 * mesh.values.nbytes


class Interleaving:
    """Two jobs, h5py, a user who moves and copies files, and a reader, all on one name.

    A step's values tell its job and its time. `expected` has, for each file, the job of each time.
    """

    def __init__(self, folder, other, seed):
        self.random = np.random.default_rng(seed)
        self.path, self.aside, self.other = folder / "out.vtkhdf", folder / "aside.vtkhdf", other
        self.expected = {self.path: {}, self.aside: {}}
        self.jobs, self.jobs_started, self.is_held = [None, None], 0, False
        self.reader = vtkVTKHDFGenericReader()
        self.reader.AddObserver("ErrorEvent", lambda *_: None)
        self.reader.SetFileName(str(self.path))

    def start_job(self, slot):
        self.jobs_started += 1
        mode = str(self.random.choice(["Replace", "Append", "Restart"]))
        writer = Writer(self.path, existing_file=mode)
        if not writer.error:
            self.jobs[slot] = {"writer": writer, "id": self.jobs_started, "mode": mode, "calls": []}
            self.jobs[slot] |= {
                "next": [Add("StructuredGrid", GRID), Put("Points", XYZ + self.jobs_started)]
            }

    def advance_job(self, slot):
        job = self.jobs[slot]
        if job is None:
            return self.start_job(slot)
        if not job["calls"]:
            job["time"] = time = float(self.random.integers(6))
            job["calls"] = [
                *job.pop("next", []),
                Begin(time),
                Put("p", P + 100 * job["id"] + time),
                END,
            ]
        for _ in range(self.random.integers(1, len(job["calls"]) + 1)):
            if job["calls"].pop(0)(job["writer"]):
                job["writer"].discard()
                self.jobs[slot] = None
                return None
        if not job["calls"]:
            keeps = {"Replace": -1, "Restart": job["time"]}.get(job.pop("mode", ""), np.inf)
            kept = {t: who for t, who in self.expected[self.path].items() if t < keeps}
            self.expected[self.path] = kept | {job["time"]: job["id"]}
        return None

    def use_h5py(self):
        if self.is_held:
            self.is_held = not self.other.tell("close")
        else:
            self.is_held = self.other.tell(self.random.choice(["r", "r+"]), self.path)

    def move_or_copy(self):
        source, target = self.random.permutation([self.path, self.aside])
        is_copy = self.random.random() < 0.5
        # HDF5 itself damages a file that is copied over while it has it open to write.
        if source.exists() and not (is_copy and self.is_held):
            (shutil.copy if is_copy else os.replace)(source, target)
            self.expected[target] = self.expected[source]
            self.expected[source] = self.expected[source] if is_copy else {}

    def read(self):
        time = float(self.random.integers(6))
        if self.random.random() < 0.3:
            self.reader.Reload()
        self.reader.UpdateTimeStep(time)
        found = copy_dataset(self.reader.GetOutputDataObject(0))
        assert bool(self.reader.GetLastError()) == (found.point_count == 0)
        if found.point_count:
            job = round(found.points[0, 0] - XYZ[0, 0, 0, 0])
            assert np.array_equal(found.points, (XYZ + job).reshape(-1, 3))
            assert np.array_equal(found.point_data["p"], (P + 100 * job + found.time).ravel())

    def check_files(self):
        for path, expected in self.expected.items():
            assert path.exists() == bool(expected)
            with h5py.File(path, locking=False) if expected else contextlib.nullcontext() as file:
                for step, time in enumerate(sorted(expected)):
                    job, root = expected[time], file["VTKHDF"]
                    times = (
                        root["Steps/Values"][:] if "Steps" in root else [root.attrs["SimHDFTime"]]
                    )
                    assert list(times) == sorted(expected)
                    points, p = (
                        root[name][root["Steps"][table][step] if "Steps" in root else ...]
                        for name, table in [
                            ("Points", "PointOffsets"),
                            ("PointData/p", "PointDataOffsets/p"),
                        ]
                    )
                    assert np.array_equal(points, XYZ + job)
                    assert np.array_equal(p, (P + 100 * job + time)[..., 0])

    def run(self):
        actions = [lambda: self.advance_job(0), lambda: self.advance_job(1)] * 4
        actions += [self.use_h5py, self.move_or_copy, self.read]
        for _ in range(50):
            actions[self.random.integers(len(actions))]()
        if self.is_held:
            self.use_h5py()
        for job in filter(None, self.jobs):
            job["writer"].discard()
        self.check_files()
        return sum(map(len, self.expected.values()))


@pytest.mark.ranks(1)
def test_random_interleavings(tmp_path, other):
    rounds, steps_checked = int(os.environ.get("SIMHDF_ROUNDS", 25)), 0
    for seed in range(rounds):
        (folder := tmp_path / str(seed)).mkdir()
        steps_checked += Interleaving(folder, other, seed).run()
        shutil.rmtree(folder)
    assert steps_checked > rounds


@pytest.mark.ranks(1)
def test_a_reader_whose_file_has_gone_gives_only_its_own_error(path):
    assert play(path, GRID, [MESH, *steps_at(0, 1)]) == Outcome()
    reader = vtkVTKHDFGenericReader()
    reader.AddObserver("ErrorEvent", lambda *_: None)
    reader.SetFileName(str(path))
    reader.UpdateTimeStep(0)
    path.unlink()
    reader.UpdateTimeStep(1)
    reader.Reload()
    reader.UpdateTimeStep(0)
    assert "cannot be opened" in reader.GetLastError()


@pytest.mark.ranks(3)
def test_a_semaphore_that_a_killed_writer_has_left_to_open_mpi_stops_nothing(tmp_path, judge):
    path = tmp_path / "killed.vtkhdf"
    for name in (b"OMPIO_killed.vtkhdf", b"OMPIO_.killed.vtkhdf.partial"):
        assert ctypes.CDLL(None).sem_open(name, os.O_CREAT, 0o644, 0)
    calls = [MESH, *steps_at(0, 1)]
    assert play(path, GRID, calls, back_end="Parallel", largest_chunk=64) == Outcome()
    assert_judge_reads(judge, path, GRID, written(0, 1))
