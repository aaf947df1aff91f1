"""A board as lines of text, with marks that need no colour."""

from collections.abc import Callable, Collection, Iterable

from ocr_sudoku.results import Conflict
from ocr_sudoku.sudoku.layout import Layout

Paint = Callable[[str, str], str]  # (text, style) -> text

# By style: what stands before and after the digit, and what that means.
MARKS = {
    "conflict": ("[]", "repeated"),
    "doubtful": ("()", "doubtful"),
    "both": ("{}", "repeated but doubtful"),
    "fixed": (" *", "corrected by you"),
    "mistake": ("><", "wrong"),
    "righted": ("<>", "written differently"),
}


def style_cells(conflicts: Iterable[Conflict], doubtful: Collection[str]) -> dict[str, str]:
    """The style of each marked cell, by name."""
    repeated = [name for conflict in conflicts for name in conflict.cells]
    return (
        dict.fromkeys(repeated, "conflict")
        | dict.fromkeys(doubtful, "doubtful")
        | dict.fromkeys((name for name in repeated if name in doubtful), "both")
    )


def draw_board(board: str, layout: Layout, styles: dict[str, str], paint: Paint) -> list[str]:
    """Lines of one width, with rules round the boxes."""
    cells = [f" {value} " for value in board]
    for name, style in styles.items():
        index = layout.cell_index(name)
        cells[index] = _mark(board[index], style, paint)
    height, width = layout.box
    lefts = range(0, layout.size, width)
    rule = "+" + f"{'---' * width}+" * len(lefts)
    lines = [rule]
    for number, row in enumerate(layout.split_rows(cells), 1):
        lines.append(f"|{'|'.join(''.join(row[left : left + width]) for left in lefts)}|")
        if number % height == 0:
            lines.append(rule)
    return lines


def draw_legend(styles: Iterable[str], paint: Paint) -> str:
    """What the marks of these styles mean."""
    used = set(styles)
    return "   ".join(
        f"{_mark('n', style, paint)} {meaning}"
        for style, (_, meaning) in MARKS.items()
        if style in used
    ).strip()


def _mark(value: str, style: str, paint: Paint) -> str:
    return paint(value.join(MARKS[style][0]), style)
