"""Files that earlier releases wrote open whole, and take further steps."""

import shutil

import h5py
import numpy as np
import pytest
from paraview import simple

from Support import pipeline
from Support.commands import DATA
from Support.leaves import assert_our_reader_gives, assert_stock_vtk_gives, leaf_of
from Support.solver import CLOSE, END, Begin, Field, Put, cells_of, play, shape_of

NAMES = ["duct-auto", "duct-fixed-compressed", "duct-one-step", "flat-image", "moving-out-of-order"]


@pytest.fixture
def released(corpus):
    return corpus / "released/format-1"


def steps_of(reader):
    return {t: {"": leaf_of([pipeline.output(reader, t)])} for t in pipeline.times(reader)}


def stored_steps(path):
    return steps_of(simple.VTKHDFStructuredGridReader(FileName=str(path)))


def calls_for(time, leaf):
    def put(name, values, on_cells=False):
        boxed = values.reshape(*shape_of(cells_of(leaf.grid) if on_cells else leaf.grid), -1)
        return Put(name, boxed, on_cells=on_cells)

    return [
        Begin(time),
        put("Points", leaf.points),
        *(put(name, values) for name, values in leaf.point_data.items()),
        *(put(name, values, True) for name, values in leaf.cell_data.items()),
        *(Field(name, values) for name, values in leaf.field_data.items()),
        END,
    ]


@pytest.mark.parametrize("name", ["duct-auto", "duct-fixed-compressed", "duct-one-step"])
def test_the_duct_is_whole(released, name):
    found = stored_steps(released / f"{name}.vtkhdf")
    assert len(found) == (1 if "one" in name else 4)
    for time, path in zip(found, sorted(DATA.glob("duct/*.h5"))["one" in name :]):
        leaf = found[time][""]
        with h5py.File(path) as source:
            assert np.array_equal(leaf.points.ravel(), source["coords/data"][:].ravel())
            for array, values in (leaf.point_data | leaf.cell_data).items():
                assert np.array_equal(values.ravel(), source[array]["data"][:].ravel())
        assert "pressure" in leaf.point_data


def test_the_moving_grid_is_whole(released):
    found = stored_steps(released / "moving-out-of-order.vtkhdf")
    assert list(found) == [0, 1, 2]
    k, j, i = np.mgrid[:3, :4, :5].reshape(3, -1, 1)
    for time, step in found.items():
        assert np.array_equal(step[""].points, np.c_[i + time, j, k])
        assert np.array_equal(step[""].point_data["a/b"], i + 10 * j + 100 * k + 1000 * time)
        assert np.array_equal(step[""].point_data.get("gap", []), [] if time == 1 else k + time)


@pytest.mark.parametrize("name", NAMES)
def test_old_steps_are_recognised_and_new_ones_added(released, tmp_path, judge, name):
    path = shutil.copyfile(released / f"{name}.vtkhdf", tmp_path / "copy.vtkhdf")
    steps, before = stored_steps(path), path.read_bytes()
    last = steps[max(steps)][""]
    options = {"existing_file": "Append", "left_out_is_absent": True}
    again = [call for time, step in steps.items() for call in calls_for(time, step[""])]
    assert play(path, last.grid, [*again, CLOSE], **options).errors == []
    assert path.read_bytes() == before

    for time in (99.0, -1.0, -2.0, -3.0):
        assert play(path, last.grid, [*calls_for(time, last), CLOSE], **options).errors == []
        steps[time] = {"": last}
    assert path.stat().st_size < len(before) + 150_000
    assert_our_reader_gives(path, steps)
    if name != "moving-out-of-order":  # Stock VTK does not restore the name a/b.
        assert_stock_vtk_gives(judge, path, steps)
