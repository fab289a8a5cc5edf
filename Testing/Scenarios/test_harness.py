"""The support code itself, on ParaView's own sources: a harness that sees nothing passes all."""

import pytest
from paraview import simple

from Support import ranks
from Support.pipeline import output, pieces

pytestmark = [pytest.mark.ranks(1, 2, 3, 5), pytest.mark.symmetric, pytest.mark.quick]


def test_pieces_are_each_ranks_own():
    wavelet = simple.Wavelet(WholeExtent=[0, 9, 0, 4, 0, 5])
    found = pieces(wavelet, ghost_levels=1)
    assert len({piece.extent for piece in found}) == ranks.COUNT
    assert sum(piece.owned_cells.sum() for piece in found) == 9 * 4 * 5
    assert found[0].point_data.roles == {"Scalars": "RTData"}


def test_composites_keep_their_names():
    group = simple.GroupDatasets(Input=[simple.Cone(), simple.Sphere()], BlockNames=["a", "b"])
    assert list(output(group).blocks) == ["a", "b"]


def test_an_exception_on_one_rank_reaches_the_test():
    with pytest.raises((AssertionError, ZeroDivisionError), match="division by zero"):
        ranks.on_every_rank(lambda: 1 / (ranks.COUNT - 1 - ranks.RANK))


def complain_on_last_rank(algorithm):
    if ranks.RANK == ranks.COUNT - 1:
        algorithm.GetOutputPort(7)


def test_messages_come_from_every_rank(messages):
    ranks.on_every_rank(complain_on_last_rank, simple.Cone())
    messages.error("vtkConeSource", "port index 7")
