"""Every type of file, through random sessions of random steps, against a model of what it holds."""

import dataclasses
import os

import h5py
import numpy as np
import pytest

from Support import ranks, resources
from Support.leaves import Leaf, assert_our_reader_gives, assert_stock_vtk_gives
from Support.random_datasets import KINDS, RandomDataset
from Support.solver import (
    CLOSE,
    COMMIT,
    END,
    Add,
    Begin,
    Field,
    Outcome,
    Part,
    Put,
    PutCells,
    PutRows,
    play,
    split,
)

pytestmark = pytest.mark.ranks(1, 2, 3, 5)

LAST = ranks.COUNT - 1


class RandomFile:
    def __init__(self, seed, kind):
        self.random = random = np.random.default_rng(seed)
        names = ["first", "group/a b", "group/deeper/é", "Steps"]
        blocks = zip(random.permutation(KINDS), names) if kind == "MultiBlock" else [(kind, "")]
        self.datasets = [RandomDataset(random, str(kind), name) for kind, name in blocks]
        self.steps = {}

    def chance(self, probability):
        return self.random.random() < probability

    def next_leaf(self, dataset, before, calls, absent, may_remesh):
        """`before` is the block's last leaf, if any step before had it."""
        names = [name for name in ("p", "q", "cell r") if self.chance(0.5)]
        if before is None or (may_remesh and self.chance(0.4)):
            leaf = dataset.new_mesh(calls)
            if before and not absent:
                # On other parts, all that was there must be given again.
                names = sorted({*names, *before.point_data, *before.cell_data})
                leaf.field_data = before.field_data
        else:
            leaf = Leaf(before.points, before.grid, before.parts) if absent else before
            leaf = dataset.move(leaf, calls) if self.chance(0.3) else leaf
        for name in names:
            leaf = dataset.give(name, leaf, calls)
        values = self.random.normal(size=(self.random.integers(1, 4), self.random.integers(1, 3)))
        calls.append(Field("numbers", values, dataset.block))
        return dataclasses.replace(leaf, field_data=leaf.field_data | {"numbers": values})

    def session(self, number, restarts, absent):
        calls, own, previous = [dataset.add() for dataset in self.datasets], set(), None
        has_static = self.chance(0.5)
        for time in (self.random.integers(6, size=self.random.integers(1, 5)) / 2).tolist():
            if restarts and not own:
                self.steps = {t: step for t, step in self.steps.items() if t < time}
            upto = [t for t in sorted(self.steps) if t <= (previous if own else time)]
            upto = upto or sorted(self.steps)[:1]
            step = {} if absent or not upto else dict(self.steps[upto[-1]])
            calls.append(Begin(time))
            for dataset in self.datasets:
                # An image is in the first step once it is added.
                is_due = not dataset.block or (dataset.kind == "ImageData" and not own)
                if is_due or has_static or self.chance(0.7):
                    had = [
                        self.steps[t][dataset.block] for t in upto if dataset.block in self.steps[t]
                    ]
                    before = had[-1] if had else None
                    step[dataset.block] = self.next_leaf(
                        dataset, before, calls, absent, not has_static
                    )
            calls.append(END)
            self.steps[time], previous = step, time
            own.add(time)
        if has_static:
            dataset = self.datasets[0]
            name = f"static {number}"
            values = dataset.give(name, self.steps[previous][dataset.block], calls).point_data[name]
            for time in own:
                leaf = self.steps[time][dataset.block]
                leaf = dataclasses.replace(leaf, point_data=leaf.point_data | {name: values})
                self.steps[time] = self.steps[time] | {dataset.block: leaf}
        return [*calls, CLOSE]


@pytest.mark.quick
@pytest.mark.parametrize("kind", [*KINDS, "MultiBlock"])
@pytest.mark.parametrize("seed", range(int(os.environ.get("SIMHDF_SEEDS", 3))))
def test_random_sessions(tmp_path, judge, seed, kind):
    model, path = RandomFile([seed, ranks.COUNT], kind), tmp_path / "random.vtkhdf"
    random = model.random
    for number, existing_file in enumerate(["Replace", *random.choice(["Append", "Restart"], 3)]):
        absent = model.chance(0.5)
        outcome = play(
            path,
            None,
            model.session(number, existing_file == "Restart", absent),
            existing_file=existing_file,
            back_end=random.choice(["Parallel", "Serial"]),
            compression_level=int(random.choice([0, 0, 1])),
            largest_chunk=int(random.choice([50, 1000, 1 << 20])),
            left_out_is_absent=absent,
        )
        assert outcome.errors == []
        assert_stock_vtk_gives(judge, path, model.steps)
    assert_our_reader_gives(path, model.steps)
    assert list(tmp_path.iterdir()) == [path]


def cloud(counts, time=0):
    """A vertex for each point, with that many on each rank. Gives the calls and the leaf."""
    parts = [Part(n, [1] * n, [[i] for i in range(n)]) for n in counts]
    points = np.random.default_rng([time, *counts]).normal(size=(sum(counts), 3))
    of_ranks = np.split(points, np.cumsum(counts)[:-1])
    calls = [PutRows("Points", of_ranks), PutCells(parts), PutRows("v", of_ranks)]
    return calls, Leaf(points, (), parts, {"v": points})


MESH = Add("UnstructuredGrid")


@pytest.mark.parametrize("level", [0, 1])
def test_particles_that_start_as_none_and_become_many(tmp_path, judge, level):
    path, calls, steps = tmp_path / "cloud.vtkhdf", [MESH], {}
    for time, count in enumerate([0, 3, 0, 9000, 4]):
        given, leaf = cloud([count * (rank % 2 == 0) for rank in range(ranks.COUNT)], time)
        calls += [Begin(time), *given, END]
        steps[time] = {"": leaf}
    assert play(path, None, [*calls, CLOSE], compression_level=level) == Outcome()
    assert_stock_vtk_gives(judge, path, steps)
    assert_our_reader_gives(path, steps)
    with h5py.File(path) as file:
        assert file["VTKHDF/Points"].chunks[0] >= 9000


@pytest.mark.ranks(3)
def test_a_restart_with_more_parts_hides_none_from_stock_vtk(tmp_path, judge):
    path, steps = tmp_path / "cloud.vtkhdf", {}
    for time, counts in enumerate([(5, 0, 0), (0, 0, 6), (2, 3, 4)]):
        given, leaf = cloud(counts)
        calls = [MESH, *given[:2], Begin(time), given[2], CLOSE]
        assert play(path, None, calls, existing_file="Restart", mesh_mode="Fixed") == Outcome()
        steps[time] = {"": leaf}
        assert_stock_vtk_gives(judge, path, steps)


def test_a_fixed_mesh_is_stored_once(tmp_path):
    given, leaf = cloud([2000] * ranks.COUNT)
    calls = [call for time in range(4) for call in (Begin(time), *given, END)]
    assert play(path := tmp_path / "fixed.vtkhdf", None, [MESH, *calls, CLOSE]) == Outcome()
    with h5py.File(path) as file:
        rows = [len(file["VTKHDF"][n]) for n in ("Points", "Connectivity", "Types", "PointData/v")]
    assert rows == [len(leaf.points)] * 4


def spoiling(array, index, value):
    def spoil(arrays):
        if ranks.RANK == LAST:
            arrays[array][index] = value

    return spoil


TETRAHEDRA = [Part(5, [10, 10], [[0, 1, 2, 3], [1, 2, 3, 4]])] * ranks.COUNT
CORNERS = PutRows("Points", [np.eye(5, 3)] * ranks.COUNT)
BAD_MESHES = {
    "id too high": (
        [PutCells(TETRAHEDRA, spoil=spoiling(1, 7, 5))],
        f"rank {LAST}: has a cell with the point number 5",
    ),
    "negative id": ([PutCells(TETRAHEDRA, "i4", spoil=spoiling(1, 0, -1))], "point number -1"),
    "id past 32 bits": ([PutCells(TETRAHEDRA, spoil=spoiling(1, 0, 2**32))], "out of range"),
    "id 0 from 1": ([PutCells(TETRAHEDRA, first_id=1, spoil=spoiling(1, 0, 0))], "counted from 1"),
    "first offset": ([PutCells(TETRAHEDRA, spoil=spoiling(0, 0, 1))], "offsets from 1 to 8"),
    "falling offsets": ([PutCells(TETRAHEDRA, spoil=spoiling(0, 1, -2))], "decrease"),
    "size of a cell": ([PutCells(TETRAHEDRA, spoil=spoiling(0, 1, 3))], "that type needs 4"),
    "no faces": ([PutCells([Part(5, [42], [[0, 1, 2, 3]])] * ranks.COUNT)], "but no faces"),
    "face out of range": (
        [PutCells([Part(5, [42], [[0, 1, 2]], {0: [[0, 1, 7]]})] * ranks.COUNT)],
        "face with the point number 7",
    ),
    "other points": ([PutRows("Points", [np.eye(4, 3)] * ranks.COUNT)], "has 4 tuples for part 0"),
    "short array": ([PutRows("c", [np.ones((1, 1))] * ranks.COUNT, True)], "has 2 cells there"),
    "array left behind": (cloud([3] * ranks.COUNT)[0][:2], "must be given again"),
    "points twice": ([CORNERS, CORNERS], "given twice"),
    "boxes": (
        [lambda writer: writer.grids.update({"": (0, 1) * 3}), Put("p", np.ones((2, 2, 2, 1)))],
        "no boxes",
    ),
}


@pytest.mark.quick
@pytest.mark.ranks(1, 3)
@pytest.mark.parametrize(("calls", "phrase"), BAD_MESHES.values(), ids=BAD_MESHES)
def test_a_bad_mesh_drops_only_its_step(tmp_path, calls, phrase):
    path, sound = tmp_path / "bad.vtkhdf", tmp_path / "sound.vtkhdf"
    first = [
        MESH,
        Begin(0),
        CORNERS,
        PutCells(TETRAHEDRA),
        dataclasses.replace(CORNERS, name="p"),
        END,
    ]
    (error,) = play(path, None, [*first, Begin(1), *calls, END]).errors
    assert error.startswith(f"{path}: ")
    assert phrase in error
    assert play(sound, None, first) == Outcome()
    assert path.read_bytes() == sound.read_bytes()


@pytest.mark.ranks(1, 3)
@pytest.mark.parametrize("level", [0, 1])
def test_a_static_array_can_come_box_by_box_between_steps(tmp_path, judge, level):
    path, grid = tmp_path / "static.vtkhdf", (0, 8, 0, 3, 0, 5)
    image = RandomDataset(np.random.default_rng(0), "ImageData")
    image.grid = grid
    values = np.random.default_rng(1).normal(size=(6, 4, 9, 1))
    boxes = [
        Put("s", values, [(n % ranks.COUNT, box)], is_static=True) for n, box in split(grid, 2, 4)
    ]
    calls = [image.add(), boxes[0], Begin(0), END, boxes[1], COMMIT, Begin(1), boxes[2], END]
    calls += [Begin(2), END, boxes[3], CLOSE]
    assert play(path, None, calls, compression_level=level, largest_chunk=2400) == Outcome()
    leaf = dataclasses.replace(image.new_mesh([]), point_data={"s": values.reshape(-1, 1)})
    assert_stock_vtk_gives(judge, path, {time: {"": leaf} for time in range(3)})


@pytest.mark.ranks(1, 3)
def test_an_array_that_may_change_its_type_gets_a_dataset_for_each(tmp_path):
    path, (given, leaf), steps, calls = tmp_path / "types.vtkhdf", cloud([4] * ranks.COUNT), {}, []
    for time, values in enumerate([leaf.points, leaf.points[:, :1].astype("i2"), -leaf.points]):
        calls += [Begin(time), PutRows("v", np.split(values, ranks.COUNT)), END]
        steps[time] = {"": dataclasses.replace(leaf, point_data={"v": values})}
    outcome = play(path, None, [MESH, *given[:2], *calls, CLOSE], arrays_may_change_type=True)
    assert 'as "v_2" in the steps where it is 1 x int16' in outcome.warnings[0]
    assert_our_reader_gives(path, steps)


@pytest.mark.ranks(1)
@pytest.mark.parametrize(
    ("first", "second", "phrase"),
    [
        ([Add("ImageData", (0, 1) * 3)], [MESH], "holds the type ImageData"),
        (
            [Add("ImageData", (0, 1) * 3)],
            [Add("ImageData", (0, 1) * 3, "", ([1, 0, 0], [1] * 3, np.eye(3).ravel().tolist()))],
            "another origin",
        ),
        ([Add("ImageData", (0, 1) * 3, "a")], [MESH], "holds blocks"),
        (
            [Add("ImageData", (0, 1) * 3, "a")],
            [Add("ImageData", (0, 1) * 3, "a/b"), Begin(1), END],
            "cannot hold both",
        ),
        (
            [Add("ImageData", (0, 1) * 3, "a")],
            [Add("ImageData", (0, 1) * 3, "b//c")],
            "needs fewer than",
        ),
    ],
)
def test_appending_another_kind_of_dataset(tmp_path, first, second, phrase):
    path = tmp_path / "out.vtkhdf"
    assert play(path, None, [*first, Begin(0), CLOSE]) == Outcome()
    before = path.read_bytes()
    (error,) = play(path, None, second, existing_file="Append").errors
    assert phrase in error
    assert path.read_bytes() == before


@pytest.mark.ranks(3)
@pytest.mark.parametrize("kind", ["StructuredGrid", "UnstructuredGrid"])
def test_each_rank_writes_its_own_compressed_chunks(tmp_path, kind):
    path, grid, random = tmp_path / "shares.vtkhdf", (0, 59, 0, 39, 0, 29), np.random.default_rng(0)
    calls = [Add(kind, grid)]
    for time in range(2):
        points = Put("Points", random.normal(size=(30, 40, 60, 3)))
        given = cloud([20_000] * 3, time)[0] if kind == "UnstructuredGrid" else [points]
        calls += [Begin(time), *given, END]
    before = ranks.on_every_rank(resources.proc_number, "io", "wchar")
    assert play(path, None, [*calls, CLOSE], compression_level=1, back_end="Parallel") == Outcome()
    after = ranks.on_every_rank(resources.proc_number, "io", "wchar")
    shares = np.subtract(after, before) / path.stat().st_size
    assert shares.sum() > 0.95
    assert shares.max() < 0.45
