import numpy as np

from ocr_sudoku.detection.layouts.partition import Partition, borders_of
from ocr_sudoku.detection.layouts.sums import sum_doubts
from ocr_sudoku.sudoku.layout import Cage, Layout

PAIRS = tuple(cell // 2 + 1 for cell in range(16))


def doubts_about(*readings):
    """A 4x4 of dominoes. Those with no reading given are surely 5."""
    chances = np.zeros((16, 46))
    chances[:, 5] = 1
    for number, reading in enumerate(readings):
        chances[2 * number] = [reading.get(total, 0) for total in range(46)]
    places = range(0, 16, 2)
    cages = tuple(Cage((at, at + 1), int(chances[at].argmax())) for at in places)
    doubts = sum_doubts(Layout((2, 2), cages=cages), places, chances)
    return [(doubt.cells, doubt.alternatives) for doubt in doubts]


def test_the_total_vouches_for_one_unclear_sum():
    assert doubts_about({5: 0.6, 6: 0.4}) == []


def test_the_total_cannot_vouch_for_two_sums_that_may_make_up_for_each_other():
    assert doubts_about({5: 0.6, 6: 0.4}, {5: 0.6, 4: 0.4}) == [
        (("r1c1",), (6,)),
        (("r1c3",), (4,)),
    ]


def test_a_wrong_total_points_at_the_sum_that_would_explain_it():
    assert doubts_about({5: 1}, {6: 0.999, 5: 0.001}) == [(("r1c3",), (5,))]


def test_a_wrong_total_casts_no_doubt_on_sums_that_are_clear():
    assert doubts_about({5: 1}, {6: 1}) == []


def test_clear_borders_have_no_rival_and_a_faint_one_has():
    odds = np.where(borders_of(PAIRS, 4), 8.0, -8.0)
    assert Partition(odds).labels == PAIRS
    assert not list(Partition(odds).rivals())
    odds[0, 0, 1] = 1  # between r1c2 and r1c3
    ((edge, rival, against),) = Partition(odds).rivals()
    assert (edge, rival.groups[0], against) == (1, (0, 1, 2, 3), 1)


def test_two_sums_never_share_a_cage():
    odds = np.where(borders_of(PAIRS, 4), 8.0, -8.0)
    odds[0, 0, 1] = -4
    assert Partition(odds, np.arange(16) % 2 == 0).labels == PAIRS
