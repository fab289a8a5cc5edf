"""Thousands of requests, failed ones too, leave no memory, descriptor or HDF5 identifier behind.

SIMHDF_SOAK_STEPS sets their number.
"""

import os
import shutil

import pytest
from paraview import simple

from Fixtures import pencil
from Fixtures.formats import FORMATS, RUN
from Support import resources

STEPS = int(os.environ.get("SIMHDF_SOAK_STEPS", 500))


@pytest.mark.parametrize("name", FORMATS)
def test_nothing_grows(tmp_path, messages, name):
    reader_name, properties, write = FORMATS[name]
    sound = write(pencil.write_run(tmp_path, RUN) / "sound.h5").read_bytes()
    path = shutil.copy(tmp_path / "allprocs/sound.h5", tmp_path / "step.h5")
    algorithm = getattr(simple, reader_name)(
        FileName=[str(path)], **properties
    ).GetClientSideObject()

    def play(steps):
        for step in range(steps):
            is_sound = step % 10 != 5
            path.write_bytes(sound if is_sound else sound[: len(sound) // 2])
            algorithm.UpdateTimeStep(1 + step)
            assert (algorithm.GetOutput().GetNumberOfElements(0) > 0) == is_sound
        assert len(messages.take()) == steps // 10

    play(100)
    ids, descriptors, heap = (
        resources.Hdf5Ids(),
        resources.open_descriptors(),
        resources.heap_bytes(),
    )
    play(STEPS)
    growth = resources.heap_bytes() - heap
    print(f"{name}: the heap grew by {growth} bytes in {STEPS} steps")
    assert (ids.still_open(), resources.open_descriptors()) == (0, descriptors)
    # The smallest leak, one allocation in each step, would be 32 bytes a step.
    assert growth < 24 * STEPS
