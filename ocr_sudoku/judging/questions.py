"""The fewest questions that settle a verdict."""

from collections.abc import Sequence
from dataclasses import replace

from ocr_sudoku.judging.explanations import Misreading, Weighing, weigh
from ocr_sudoku.judging.odds import chances_of, is_illegible
from ocr_sudoku.results import Cell, Question
from ocr_sudoku.sudoku.layout import Layout

# A verdict that is more likely than this to be wrong is `uncertain`. Missing a repeat is worse
# than reporting one, which the player can look at and dismiss.
MAX_RISK_OF_LEGAL, MAX_RISK_OF_ILLEGAL = 0.01, 0.05
# A less likely reading is not offered as an answer, unless the verdict hangs on it.
MIN_OFFERED = 0.05


def is_settled(weighing: Weighing) -> bool:
    return weighing.risk <= (MAX_RISK_OF_LEGAL if weighing.is_legal else MAX_RISK_OF_ILLEGAL)


def find_questions(cells: Sequence[Cell], weighing: Weighing, layout: Layout) -> list[Question]:
    """Ask about the likeliest rival, suppose the likeliest answer, and go on until settled."""
    answered = list(cells)
    marks: dict[object, list[Misreading]] = {}
    while not is_settled(weighing):
        is_repaired = not weighing.is_legal and weighing.risk > 1 / 2
        # A rival's unlikeliest misreading is the one whose denial is soonest to end the matter.
        asked = sorted(weighing.rival)[: None if is_repaired else 1]
        for misreading in asked:
            cell = cells[misreading.cell]
            answer = misreading.value if is_repaired else cell.value
            # Marks that are read alike, doubted alike and expected to fit get one question.
            is_shared = (is_repaired or weighing.is_legal) and not is_illegible(cell)
            mark = (cell.value, cell.ink, misreading.value, answer) if is_shared else misreading
            marks.setdefault(mark, []).append(misreading)
            answered[misreading.cell] = replace(cell, value=answer, confidence=1, alternatives=())
        weighing = weigh(answered, layout)
    return [_question(cells, mark, layout) for mark in marks.values()]


def _question(cells: Sequence[Cell], mark: Sequence[Misreading], layout: Layout) -> Question:
    names = tuple(layout.cell_name(index) for index in sorted(each.cell for each in mark))
    cell = cells[mark[0].cell]
    chances = chances_of(cell, layout)
    values = [
        value
        for value in sorted(chances, key=chances.__getitem__, reverse=True)
        if value in (cell.value, mark[0].value)
        or chances[value] >= MIN_OFFERED
        or is_illegible(cell)
    ]
    return Question(names, tuple(values))
