import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import ocr_sudoku
from drawing import ILLEGAL_ROW, LEGAL, OTHER_LEGAL, SOLUTION, draw_grid, draw_grids
from encoding import encode_pages
from ocr_sudoku import UsageError, check
from ocr_sudoku.options import parse_corners, parse_fix

CORNERS = [(48, 48), (480, 48), (480, 480), (48, 480)]
TWO_BOARDS = f"{LEGAL}\n{ILLEGAL_ROW}\n".encode()
TWO_GRIDS = draw_grids(LEGAL, ILLEGAL_ROW)
TWO_PAGES = encode_pages([draw_grid(OTHER_LEGAL), draw_grid(ILLEGAL_ROW)], "TIFF")


def only_puzzle(source, **options):
    [result] = check(source, **options)
    [puzzle] = result.puzzles
    return puzzle


def test_a_path_gives_a_typed_result(tmp_path):
    draw_grid(ILLEGAL_ROW).save(tmp_path / "photo.png")
    [result] = check(tmp_path / "photo.png")
    [puzzle] = result.puzzles
    assert (result.source, result.page, result.status) == (str(tmp_path / "photo.png"), 1, "ok")
    assert (puzzle.board, puzzle.verdict) == (ILLEGAL_ROW, "illegal")
    assert puzzle.conflicts == (ocr_sudoku.Conflict("row", 1, "3", ("r1c2", "r1c7")),)
    assert np.abs(np.subtract(puzzle.corners, CORNERS)).max() <= 3
    assert check(str(tmp_path / "photo.png")) == [result]


def test_corners_start_at_r1c1_in_a_turned_picture():
    puzzle = only_puzzle(draw_grid(LEGAL).rotate(-90))
    assert puzzle.board == LEGAL
    assert np.abs(np.subtract(puzzle.corners, CORNERS[1:] + CORNERS[:1])).max() <= 3


def test_every_public_name_exists_and_no_other():
    assert all(hasattr(ocr_sudoku, name) for name in ocr_sudoku.__all__)
    assert not hasattr(ocr_sudoku, "chekc")


def test_a_text_board_loads_no_imaging_library():
    program = (
        f"import sys, ocr_sudoku; print(ocr_sudoku.check(b'{LEGAL}')[0].status, "
        "*{'cv2', 'numpy', 'PIL', 'pypdfium2'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["ok"]


def test_page_and_grid_select_and_keep_their_numbers():
    [second] = check(TWO_PAGES, page=2)
    assert (second.page, second.puzzles[0].board) == (2, ILLEGAL_ROW)
    puzzle = only_puzzle(TWO_GRIDS, grid=2)
    assert (puzzle.grid, puzzle.board) == (2, ILLEGAL_ROW)


@pytest.mark.parametrize(
    ("source", "options", "error"),
    [
        (TWO_PAGES, {"page": 3}, "there is no page 3: it has 2 pages"),
        (TWO_BOARDS, {"page": 3}, "there is no page 3: it has 2 boards"),
        (TWO_GRIDS, {"grid": 3}, "there is no grid 3: it has 2 grids"),
        (LEGAL.encode(), {"grid": 2}, "there is no grid 2: it has 1 grid"),
    ],
    ids=range(4),
)
def test_a_selection_past_the_end_is_an_error_result(source, options, error):
    assert [(r.status, r.error) for r in check(source, **options)] == [("error", error)]


@pytest.mark.parametrize(
    ("source", "selection"),
    [(TWO_BOARDS, "page"), (TWO_PAGES, "page"), (TWO_GRIDS, "grid")],
    ids=["boards", "pages", "grids"],
)
def test_a_fix_needs_one_grid_and_is_marked_as_the_users(source, selection):
    with pytest.raises(UsageError, match=f"add --{selection} N"):
        check(source, fixes={"r1c7": "."})
    puzzle = only_puzzle(source, fixes={"r1c7": "."}, solve=True, **{selection: 2})
    assert (puzzle.board, puzzle.verdict, puzzle.solution) == (LEGAL, "legal", SOLUTION)
    assert [index for index, cell in enumerate(puzzle.cells) if cell.fixed] == [6]


def test_corners_choose_the_grid_in_either_direction():
    corners = [(x + 528, y) for x, y in CORNERS]
    assert only_puzzle(TWO_GRIDS, corners=corners).board == ILLEGAL_ROW
    assert only_puzzle(TWO_GRIDS, corners=corners[::-1]).board == ILLEGAL_ROW


@pytest.mark.parametrize(
    ("source", "options", "words"),
    [
        (TWO_PAGES, {"corners": CORNERS}, "add --page N"),
        (LEGAL.encode(), {"corners": CORNERS}, "needs a picture"),
        (TWO_GRIDS, {"corners": CORNERS, "grid": 2}, "places one grid"),
        (TWO_GRIDS, {"corners": [(9 * x, 9 * y) for x, y in CORNERS]}, "outside the picture"),
        (TWO_GRIDS, {"corners": CORNERS[:3]}, "four points"),
        (TWO_GRIDS, {"corners": range(8)}, "four .x, y. pairs"),
        (TWO_GRIDS, {"engine": "magic"}, "builtin and tesseract"),
        (TWO_GRIDS, {"page": 0}, "numbered from 1"),
        (TWO_GRIDS, {"grid": "1"}, "numbered from 1"),
        (TWO_GRIDS, {"fixes": {"r1c1": 10}}, "r3c5=7"),
    ],
    ids=range(10),
)
def test_options_that_make_no_sense_raise(source, options, words):
    with pytest.raises(UsageError, match=words):
        check(source, **options)


def test_corners_as_typed_or_as_a_record_gives_them():
    for text in "48,48,480,48,480,480,48,480", "[[48, 48], [480, 48], [480, 480], [48, 480]]":
        assert list(parse_corners(text)) == CORNERS


def test_fixes_as_typed():
    typed = ["r3c5=7", "R3C5 = .", "r9c9=0"]
    assert [parse_fix(text) for text in typed] == [("r3c5", "7"), ("r3c5", "."), ("r9c9", ".")]
    for text in "r3c5", "r3c5=", "r0c5=7", "r3c10=7", "r3c5=x", "=7":
        with pytest.raises(UsageError, match="should look like"):
            parse_fix(text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1,2,3", "eight numbers"),
        ("a,b,c,d,e,f,g,h", "eight numbers"),
        ("0,0,90,0,90,nan,0,90", "four points"),
        ("0,0,90,0,0,90,90,90", "go round the grid"),
        ("0,0,50,0,90,0,0,90", "in line"),
        ("0,0,1,0,1,1,0,1", "too close"),
    ],
)
def test_corners_that_are_no_grid(text, words):
    with pytest.raises(UsageError, match=words):
        parse_corners(text)


def test_the_manuals_examples_run(monkeypatch, capsys):
    monkeypatch.chdir(Path(__file__).parents[2])
    manual = Path("docs/python.md").read_text(encoding="utf-8")
    for example in re.findall(r"```python\n(.*?)```", manual, re.DOTALL):
        exec(example, {})
    assert "repeats in row" in capsys.readouterr().out
