import random
from itertools import combinations, permutations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from drawing import LEGAL
from ocr_sudoku.sudoku.layout import CLASSIC, Cage, Layout
from ocr_sudoku.sudoku.symmetry import canonical_form, name_disguise
from synth.setter import disguise

PATTERN = "".join(str((3 * (r % 3) + r // 3 + c) % 9 + 1) for r in range(9) for c in range(9))


@given(st.integers(0, 2**32), st.sampled_from([(3, 3), (2, 3), (2, 2)]), st.floats(0, 0.6))
def test_every_disguise_has_the_same_form(seed, box, share):
    rng, layout = random.Random(seed), Layout(box)
    digits = (rng.choice(layout.values[1:]) for _ in range(layout.cell_count))
    board = "".join(digit if rng.random() < share else "." for digit in digits)
    assert canonical_form(disguise(rng, board, layout), layout) == canonical_form(board, layout)


@pytest.mark.parametrize(
    "board", ["." * 81, "1" * 81, "123456789" + "." * 72, PATTERN[:27] + "." * 54]
)
def test_boards_with_many_symmetries_too(board):
    forms = {canonical_form(disguise(random.Random(n), board), CLASSIC) for n in range(3)}
    assert len(forms) == 1


def test_the_classes_are_those_that_trying_every_disguise_gives():
    orders = [p for p in permutations(range(4)) if {p[0], p[1]} in ({0, 1}, {2, 3})]

    def by_force(board):
        return min(
            "".join(board[down * r + across * c] for r in rows for c in columns).translate(digits)
            for rows, columns in product(orders, orders)
            for down, across in ((4, 1), (1, 4))
            for digits in ({}, str.maketrans("12", "21"))
        )

    boards = [
        "".join(dict(zip(cells, "112", strict=True)).get(cell, ".") for cell in range(16))
        for cells in combinations(range(16), 3)
    ][::4]
    pairs = {(by_force(board), canonical_form(board, Layout((2, 2)))) for board in boards}
    assert len(pairs) == len(dict(pairs)) == len({form for _, form in pairs}) > 10


def test_a_variant_is_disguised_only_by_what_keeps_its_rules():
    def killer(*cells):
        return Layout((3, 3), cages=(Cage(cells, 8),))

    diagonal = Layout((3, 3), diagonals=True)
    relabelled, swapped = LEGAL.translate(str.maketrans("12", "21")), LEGAL[27:] + LEGAL[:27]
    form = canonical_form(LEGAL, diagonal)
    assert canonical_form(relabelled[::-1], diagonal) == form
    assert form not in (canonical_form(swapped, diagonal), canonical_form(LEGAL, CLASSIC))
    form = canonical_form(LEGAL, killer(0, 1))
    assert canonical_form(LEGAL[::-1], killer(79, 80)) == form
    assert canonical_form(LEGAL[::-1], killer(0, 1)) != form
    assert canonical_form(relabelled, killer(0, 1)) != form
    lying = "12...3.4" + "." * 28
    standing = "".join(lying[column::6] for column in range(6))
    assert canonical_form(lying, Layout((2, 3))) == canonical_form(standing, Layout((3, 2)))


def test_a_disguise_is_named():
    shifted = LEGAL.translate(str.maketrans("123456789", "234567891"))
    turned = "".join(LEGAL[column::9][::-1] for column in range(9))
    copies = LEGAL, shifted, turned, shifted[::-1], LEGAL[27:] + LEGAL[:27]
    assert [name_disguise(copy, LEGAL, CLASSIC) for copy in copies] == [
        "",
        "relabelled",
        "turned or mirrored",
        "turned or mirrored, and relabelled",
        "with rows or columns swapped",
    ]
