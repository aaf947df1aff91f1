"""A board as lines of text, with marks that need no colour."""

from collections.abc import Callable, Collection, Iterable

from ocr_sudoku.rules.board import cell_name

Paint = Callable[[str, str], str]  # (text, style) -> text

RULE = "+---------+---------+---------+"
# By style: what stands before and after the digit, and what that means.
MARKS = {
    "conflict": ("[]", "repeated"),
    "doubtful": ("()", "doubtful"),
    "both": ("{}", "repeated but doubtful"),
    "fixed": (" *", "corrected by you"),
    "mistake": ("<>", "written differently"),
}


def style_cells(conflicts: Collection[str], doubtful: Collection[str]) -> dict[str, str]:
    """The style of each marked cell, by name."""
    return (
        dict.fromkeys(conflicts, "conflict")
        | dict.fromkeys(doubtful, "doubtful")
        | dict.fromkeys((name for name in conflicts if name in doubtful), "both")
    )


def draw_board(board: str, styles: dict[str, str], paint: Paint) -> list[str]:
    """Thirteen lines, each as wide as RULE."""
    cells = [f" {value} " for value in board]
    if styles:
        for index, value in enumerate(board):
            if style := styles.get(cell_name(index)):
                cells[index] = _mark(value, style, paint)
    boxes = ["".join(cells[start : start + 3]) for start in range(0, 81, 3)]
    rows = [f"|{'|'.join(boxes[start : start + 3])}|" for start in range(0, 27, 3)]
    return [RULE, *rows[:3], RULE, *rows[3:6], RULE, *rows[6:], RULE]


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
