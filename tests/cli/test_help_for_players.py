"""`--mistakes`, `--hint`, `--explain` and `--grade` through each front end."""

import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import ocr_sudoku
from command import check, in_empty_folder, write_boards
from drawing import LEGAL, SOLUTION, UNSOLVABLE, draw_grid
from serving import serving, upload

pytestmark = pytest.mark.usefixtures(in_empty_folder.__name__)
ASKED = dict.fromkeys(["mistakes", "hint", "explain", "grade"], True)
MANUAL = (Path(__file__).parents[2] / "docs" / "hints.md").read_text(encoding="utf-8")


def test_flags_keywords_and_routes_agree():
    path = write_boards("a.sdm", LEGAL)
    (record,) = check(path, "--format", "jsonl", *(f"--{name}" for name in ASKED)).records
    (puzzle,) = record["puzzles"]
    assert {"mistakes", "hint", "steps", "difficulty"} <= set(puzzle) and "solution" not in puzzle
    assert ocr_sudoku.to_record(*ocr_sudoku.check(path, **ASKED)) == record
    assert ocr_sudoku.to_record(*ocr_sudoku.check_many([path], **ASKED)) == record
    with serving() as client:
        assert upload(client, LEGAL.encode(), "a.sdm", **ASKED).json() == [record]
        assert client.post("/api/validate", json={"board": LEGAL} | ASKED).json() == puzzle
        # An answer that is sent back asks for nothing.
        assert "hint" not in client.post("/api/validate", json=puzzle).raise_for_status().json()


def test_mistakes_are_marked_in_the_text_with_no_right_digit():
    outcome = check(write_boards("a.sdm", UNSOLVABLE), "--mistakes")
    assert outcome.code == 0 and "| 5  3 >1<|" in outcome.out and "Mistakes: r1c3." in outcome.out
    assert outcome.out.count("+---------+---------+---------+") == 4  # one board


def test_a_fix_says_whose_digit_is_whose():
    path = write_boards("a.sdm", LEGAL)
    out = check(path, "--mistakes", "--fix", "r1c3=1:entry", "--fix", "r9c1=2:entry").out
    assert "2 entries differ from the solution of the givens: r1c3 and r9c1." in out


def test_the_text_has_a_hint_without_its_digit_and_a_sentence_for_each_step():
    path = write_boards("a.sdm", LEGAL)
    hinted = set(check(path, "--hint").out.splitlines()) - set(check(path).out.splitlines())
    assert len(hinted) == 2 and all(line in MANUAL for line in hinted)
    assert not re.search(r"\b\d\b", " ".join(hinted))
    placed = re.findall(r"\d+\. .*, so r(\d)c(\d) is (\d)\.\n", check(path, "--explain").out)
    assert len(placed) == 51
    assert all(SOLUTION[9 * int(row) + int(column) - 10] == value for row, column, value in placed)


def test_the_annotated_picture_marks_a_mistake_only_on_request():
    draw_grid(UNSOLVABLE).save("a.png")
    reds = []
    for mistakes in False, True:
        (result,) = ocr_sudoku.check("a.png", mistakes=mistakes, annotate_dir=f"{mistakes}")
        red, green, _ = np.asarray(Image.open(result.annotated), int).transpose(2, 0, 1)
        reds.append(np.argwhere(red - green > 120))
    assert not len(reds[0])
    assert reds[1].mean(axis=0) / 48 == pytest.approx([1.5, 3.5], abs=0.2)
