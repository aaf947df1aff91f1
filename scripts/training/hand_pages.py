"""Pages on which the hand is the only difficulty: the paper, pen and camera are ordinary."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from synth.filling import Habits, fill_in
from synth.glyphs import DIGITS, Glyphs
from synth.pen import Nib, Pen, random_nib
from synth.strangers import Stranger
from synth.writers import Crowd
from training.drafting import (
    Picture,
    Stock,
    any_hand,
    any_newspaper,
    any_typeface,
    as_jpeg,
    capture,
    print_in_colour,
    random_board,
    random_entries,
)


def one_hand_page(rng: np.random.Generator, stock: Stock) -> Picture:
    hands = [_often_a_stranger(rng, stock.wider_crowd)]
    return _page(rng, stock, hands, random_entries(rng), _plain_nib(rng), _usual_height(rng))


def begun_page(rng: np.random.Generator, stock: Stock) -> Picture:
    """So few entries that the hand cannot be learnt from them."""
    board = random_board(rng, rng.uniform(0.02, 0.15), 0)
    hands = [any_hand(rng, stock.wider_crowd)]
    return _page(rng, stock, hands, board, _plain_nib(rng), _usual_height(rng))


def lopsided_page(rng: np.random.Generator, stock: Stock) -> Picture:
    """A few digits fill the grid, so that `context` does not learn to expect nine of each."""
    chances = rng.dirichlet(np.full(9, rng.choice([0.03, 0.2, 1])))
    digits = rng.choice(list(DIGITS), 81, p=chances)
    board = "".join(np.where(rng.random(81) < rng.uniform(0.3, 1.6), digits, "."))
    hands = [any_hand(rng, stock.wider_crowd)]
    return _page(rng, stock, hands, board, _plain_nib(rng), _usual_height(rng))


def three_hands_page(rng: np.random.Generator, stock: Stock) -> Picture:
    """One pen, so that only their shapes tell the hands apart."""
    hands = [_often_a_stranger(rng, stock.wider_crowd) for _ in range(3)]
    board = random_board(rng, 1, 0)
    return _page(rng, stock, hands, board, _plain_nib(rng), _usual_height(rng), givens=0.05)


def class_page(rng: np.random.Generator, stock: Stock) -> Picture:
    """Hardly two digits by one hand, mostly small and as heavy as they were scanned."""
    hands = [stock.crowd.writer(rng) for _ in range(30)]
    nib = replace(random_nib(rng), opacity=1, width=None, digital=rng.random() < 0.75)
    habits = Habits(lapses=rng.choice([0, 0, 0.3]))
    return _page(rng, stock, hands, random_board(rng, 1, 0), nib, rng.uniform(0.33, 0.6), habits)


def outsize_page(rng: np.random.Generator, stock: Stock) -> Picture:
    """Digits that fill their cells: broad and gone over, or fine, and perhaps in rings."""
    nib, habits = _plain_nib(rng), Habits()
    if rng.random() < 0.5:
        nib = replace(nib, width=rng.uniform(0.1, 0.24), fattest=0.25, gone_over=rng.random() / 3)
    else:
        nib = replace(nib, width=rng.uniform(0.012, 0.03))
        habits = Habits(circles=rng.choice([0, 0.3, 1]))
    hands = [_often_a_stranger(rng, stock.wider_crowd)]
    return _page(rng, stock, hands, random_entries(rng), nib, rng.uniform(0.7, 0.98), habits)


def _often_a_stranger(rng: np.random.Generator, crowd: Crowd) -> Glyphs:
    return crowd.writer(rng) if rng.random() < 0.4 else Stranger(rng, crowd, rng.uniform(0.2, 0.9))


def _plain_nib(rng: np.random.Generator) -> Nib:
    return replace(random_nib(rng, faintest=0.3), width=rng.triangular(0.02, 0.04, 0.08))


def _usual_height(rng: np.random.Generator) -> float:
    return rng.triangular(0.38, 0.58, 0.85)


def _page(
    rng: np.random.Generator,
    stock: Stock,
    hands: Sequence[Glyphs],
    board: str,
    nib: Nib,
    height: float,
    habits: Habits = Habits(),  # noqa: B008 - it is immutable
    givens: float = 0.35,
) -> Picture:
    """Written on a real newspaper photo, or on a generated page that is then photographed."""
    is_real = rng.random() < 0.55
    if is_real:
        canvas = any_newspaper(rng, stock.backdrops)
        nib = replace(nib, softness=0 if nib.digital else rng.uniform(0.003, 0.02))
    else:
        printed = random_board(rng, givens * (rng.random() < 0.9), 0)
        canvas = print_in_colour(rng, printed, any_typeface(rng))
    pen = Pen(rng, hands[0], rng.uniform(0.1, 0.6), nib)
    pen.height = height
    fill_in(rng, canvas, board, pen, habits, hands)
    return as_jpeg(rng, canvas) if is_real else capture(rng, canvas, 0.25)
