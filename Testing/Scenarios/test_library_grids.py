"""What the library is given is what stock VTK and our reader give back."""

import copy
import os

import h5py
import numpy as np
import pytest

from Support import ranks
from Support.model import (
    NUMBER_TYPES,
    Step,
    assert_judge_reads,
    assert_we_read,
    blank_like,
    random_values,
)
from Support.solver import (
    CLOSE,
    END,
    FLUSH,
    Begin,
    Field,
    Outcome,
    Put,
    cells_of,
    play,
    slices_of,
    split,
)

pytestmark = pytest.mark.ranks(1, 2, 3, 5)

BACK_ENDS = ["Parallel", "Serial"] if ranks.COUNT > 1 else ["Auto"]
# Compressed chunks take the same way under both back ends.
ROUTES = [(back_end, 0) for back_end in BACK_ENDS] + [(BACK_ENDS[0], 1)]
GRIDS = {
    "3-D": (-2, 4, 1, 5, 0, 2),
    "xy": (0, 3, 0, 2, 7, 7),
    "xz": (0, 3, 7, 7, 0, 2),
    "yz": (7, 7, 0, 3, 0, 2),
    "x": (0, 6, 0, 0, 0, 0),
    "z": (0, 0, 0, 0, -3, 3),
    "one cell": (0, 1, 0, 1, 0, 1),
}


def puts_of(step, grid):
    slowest = max(axis for axis in range(3) if grid[2 * axis + 1] > grid[2 * axis])
    cells = split(cells_of(grid), slowest)
    return (
        [Put(name, values, halo=1) for name, values in step.point_data.items()]
        + [Put(name, values, cells, on_cells=True) for name, values in step.cell_data.items()]
        + [Field(name, values) for name, values in step.field_data.items()]
    )


@pytest.mark.parametrize(("back_end", "level"), ROUTES)
@pytest.mark.parametrize("grid", GRIDS.values(), ids=GRIDS)
def test_every_mode_and_type(tmp_path, judge, grid, back_end, level):
    random = np.random.default_rng(1)
    for turn, mode in enumerate(["Static", "Fixed", "Moving"]):
        # Each type gets a turn in each mode on the 3-D grid, and in some mode on the others.
        types = NUMBER_TYPES if grid == GRIDS["3-D"] else NUMBER_TYPES[turn::3]
        steps, calls = {}, []
        for time in [0.0] if mode == "Static" else [0.5, 1.5]:
            moves = not steps or mode == "Moving"
            step = steps[time] = Step(
                random_values(random, grid, 3, "f4" if turn == 1 else "f8")
                if moves
                else steps[0.5].points,
                {t: random_values(random, grid, 1 + i % 3, t) for i, t in enumerate(types)},
                {t: random_values(random, cells_of(grid), 6, t) for t in types[:2]},
                {t: random_values(random, (0, 1, 0, 0, 0, 0), 2, t)[0, 0] for t in types},
            )
            given = [Put("Points", step.points)] * moves + puts_of(step, grid)
            calls += given if mode == "Static" else [Begin(time), *given, END, FLUSH]
        path = tmp_path / f"{mode}.vtkhdf"
        options = {"mesh_mode": mode, "back_end": back_end, "compression_level": level}
        assert play(path, grid, [*calls, CLOSE], largest_chunk=400, **options) == Outcome()
        assert_judge_reads(judge, path, grid, steps)


@pytest.mark.parametrize("back_end", BACK_ENDS)
def test_seven_steps_with_geometry_at_three_store_three(tmp_path, judge, back_end):
    grid, random = GRIDS["3-D"], np.random.default_rng(2)
    material = random_values(random, cells_of(grid), 1, "i4")
    steps, calls = {}, [Put("material", material, on_cells=True)]
    for time in range(7):
        calls.append(Begin(time))
        if time in (0, 2, 4):
            points = random_values(random, grid, 3)
            calls.append(Put("Points", points))
        if time in (0, 3):
            p = random_values(random, grid)
            calls.append(Put("p", p))
        calls.append(END)
        steps[time] = Step(points, {"p": p}, {"material": material})
    path = tmp_path / "moving.vtkhdf"
    assert play(path, grid, [*calls, CLOSE], mesh_mode="Moving", back_end=back_end) == Outcome()
    assert_judge_reads(judge, path, grid, steps)
    with h5py.File(path) as file:
        stored = [len(file["VTKHDF"][n]) for n in ("Points", "PointData/p", "CellData/material")]
        assert stored == [3, 2, 1]
        assert file["VTKHDF/Steps/PointOffsets"][:].tolist() == [0, 0, 1, 1, 2, 2, 2]


@pytest.mark.parametrize("back_end", BACK_ENDS)
@pytest.mark.parametrize(("axis", "cut"), [(0, 1), (0, 49), (0, 60), (1, 27), (2, 2), (2, 21)])
def test_an_uneven_division_wastes_no_space(tmp_path, back_end, axis, cut):
    grid = (0, 96, 0, 52, 0, 40)
    low, high = list(grid), list(grid)
    low[2 * axis + 1], high[2 * axis] = cut - 1, cut
    boxes = [(0, tuple(low)), *split(tuple(high), (axis + 1) % 3, max(ranks.COUNT - 1, 1))]
    boxes[1:] = [((rank + 1) % ranks.COUNT, box) for rank, box in boxes[1:]]
    points = random_values(np.random.default_rng(3), grid, 3, "f4")
    path = tmp_path / "uneven.vtkhdf"
    calls = [Put("Points", points, boxes), CLOSE]
    assert play(path, grid, calls, back_end=back_end, largest_chunk=1 << 19) == Outcome()
    assert path.stat().st_size <= 1.05 * points.nbytes
    with h5py.File(path) as file:
        np.testing.assert_array_equal(file["VTKHDF/Points"], points)


@pytest.mark.parametrize("back_end", BACK_ENDS)
def test_no_chunk_or_transfer_exceeds_the_limit(tmp_path, judge, back_end):
    grid = (0, 299, 0, 4, 0, 2)
    points = random_values(np.random.default_rng(4), grid, 3)
    boxes = [(ranks.COUNT - 1, (0, 298, 0, 4, 0, 2)), (0, (299, 299, 0, 4, 0, 2))]
    path = tmp_path / "split.vtkhdf"
    calls = [Put("Points", points, boxes), CLOSE]
    assert play(path, grid, calls, back_end=back_end, largest_chunk=1024) == Outcome()
    with h5py.File(path) as file:
        assert np.prod(file["VTKHDF/Points"].chunks) * 8 <= 1024
    assert_judge_reads(judge, path, grid, {0: Step(points)})


@pytest.mark.parametrize("back_end", BACK_ENDS)
def test_indices_past_32_bits(tmp_path, back_end):
    grid = (-(2**30), 2**30 - 2, 0, 2, 0, 1)
    corner = (grid[1] - 4, grid[1], 1, 2, 1, 1)
    path = tmp_path / "sparse.vtkhdf"

    def put_corner(writer):
        # Each rank makes its own: pickling would spell out all the values.
        points = np.broadcast_to(np.float32([1, 2, 3]), (2, 3, 2**31 - 1, 3))
        return Put("Points", points, [(ranks.COUNT - 1, corner)])(writer)

    calls = [put_corner, CLOSE]
    (warning,) = play(path, grid, calls, back_end=back_end, largest_chunk=1 << 16).warnings
    assert "12884901872 of its 12884901882 points" in warning
    with h5py.File(path) as file:
        found = file["VTKHDF/Points"][1, :, -6:]
    expected = np.full((3, 6, 3), np.nan)
    expected[1:, 1:] = [1, 2, 3]
    np.testing.assert_array_equal(found, expected)


@pytest.mark.ranks(1)
def test_a_large_first_step_is_recognised_later(tmp_path):
    grid, path = (0, 79, 0, 63, 0, 63), tmp_path / "large.vtkhdf"
    points = random_values(np.random.default_rng(5), grid, 3, "f4")
    for time, boxes in enumerate([None, [(0, box) for _, box in split(grid, 0, 3)]]):
        calls = [Begin(time), Put("Points", points, boxes), CLOSE]
        assert play(path, grid, calls, existing_file="Append") == Outcome()
    with h5py.File(path) as file:
        assert file["VTKHDF/Steps/PointOffsets"][:].tolist() == [0, 0]


class RandomRun:
    """Random sessions of random steps on one file, beside a model of what it should then hold."""

    def __init__(self, seed):
        self.random = random = np.random.default_rng(seed)
        sizes = random.choice([1, 2, 3, 5, 8], 3)
        sizes[random.integers(3)] += 1
        lows = random.integers(-5, 5, 3)
        self.grid = tuple(int(b) for low, n in zip(lows, sizes) for b in (low, low + n - 1))
        self.kinds = {"Points": (3, random.choice(["f4", "f8"]))} | {
            name: (int(random.choice([1, 1, 3, 6])), random.choice(NUMBER_TYPES))
            for name in ("p", "q", "cell r", "cell s")
        }
        self.steps = {}
        self.earlier = {name: [] for name in self.kinds}

    def boxes(self, box):
        axis = self.random.integers(3)
        low, high = box[2 * axis : 2 * axis + 2]
        if low == high or self.random.random() < 0.25:
            return [(int(self.random.integers(ranks.COUNT)), box)]
        cut = int(self.random.integers(low, high))
        halves = [
            (*box[: 2 * axis], *r, *box[2 * axis + 2 :]) for r in ((low, cut), (cut + 1, high))
        ]
        return self.boxes(halves[0]) + self.boxes(halves[1])

    def give(self, name, calls):
        """Adds the calls for one snapshot, and returns what it should read as."""
        random, on_cells = self.random, name.startswith("cell")
        whole = cells_of(self.grid) if on_cells else self.grid
        if self.earlier[name] and random.random() < 0.3:
            values = self.earlier[name][random.integers(len(self.earlier[name]))]
        else:
            values = random_values(random, whole, *self.kinds[name])
            self.earlier[name].append(values)
        boxes = self.boxes(whole)
        if random.random() < 0.2:
            boxes = [box for box in boxes if random.random() < 0.7]
        turns = random.integers(random.choice([1, 1, 3]), size=len(boxes))
        for turn in range(max(turns, default=0) + 1):
            some = [box for box, t in zip(boxes, turns) if t == turn]
            calls.append(Put(name, values, some, on_cells, int(random.integers(3))))
        expected = blank_like(values)
        for _, box in boxes:
            expected[slices_of(box, whole)] = values[slices_of(box, whole)]
        return expected

    def session(self, left_out_is_absent):
        random, calls, previous = self.random, [], None
        for time in random.integers(6, size=random.integers(1, 5)) / 2:
            before = [
                t for t in sorted(self.steps) if t <= (time if previous is None else previous)
            ]
            base = self.steps[before[-1] if before else min(self.steps)] if self.steps else None
            step = copy.deepcopy(base) if base else Step(None)
            if left_out_is_absent:
                step = Step(step.points)
            calls.append(Begin(time))
            if not base or random.random() < 0.4:
                step.points = self.give("Points", calls)
            for name in [n for n in self.kinds if n != "Points" and random.random() < 0.5]:
                arrays = step.cell_data if name.startswith("cell") else step.point_data
                arrays[name] = self.give(name, calls)
            fields = {
                "numbers": random.normal(size=(random.integers(4), random.integers(1, 4))),
                "texts": ["é/%s" * i for i in random.integers(3, size=random.integers(3))],
            }
            for name in [name for name in fields if random.random() < 0.5]:
                calls.append(Field(name, fields[name]))
                step.field_data[name] = fields[name]
                if len(fields[name]) == 0:
                    del step.field_data[name]
            calls.append(END)
            self.steps[time], previous = step, time
        return [*calls, CLOSE]

    def expected(self, path):
        """For stock VTK, an array that the file has is blank in the steps that lack it."""
        steps = copy.deepcopy(self.steps)
        with h5py.File(path) as file:
            for name, values in self.earlier.items():
                group = "CellData" if name.startswith("cell") else "PointData"
                if len(steps) > 1 and f"VTKHDF/{group}/{name}" in file:
                    for step in steps.values():
                        arrays = step.cell_data if group == "CellData" else step.point_data
                        arrays.setdefault(name, blank_like(values[0]))
        return steps


@pytest.mark.quick
@pytest.mark.parametrize("seed", range(int(os.environ.get("SIMHDF_SEEDS", 12))))
def test_random_boxes_halos_owners_and_steps(tmp_path, judge, seed):
    run, path = RandomRun([seed, ranks.COUNT]), tmp_path / "random.vtkhdf"
    random = run.random
    for existing_file in ["Replace", "Append", "Append"]:
        absent = bool(random.integers(2))
        if existing_file == "Replace" and random.integers(2):
            path.write_text("an old file")
        outcome = play(
            path,
            run.grid,
            run.session(absent),
            existing_file=existing_file,
            mesh_mode=random.choice(["Auto", "Moving"]),
            back_end=random.choice(BACK_ENDS),
            compression_level=int(random.choice([0, 0, 1, 6])),
            largest_chunk=int(random.choice([1, 100, 1000, 1 << 20])),
            left_out_is_absent=absent,
            replace_on_close=bool(random.integers(2)),
        )
        assert outcome.errors == []
        assert_judge_reads(judge, path, run.grid, run.expected(path))
    assert_we_read(path, run.grid, run.steps)
    assert list(tmp_path.iterdir()) == [path]
