import io
import os
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import pytest

import ocr_sudoku
from command import in_empty_folder, write_boards
from drawing import LEGAL, OTHER_LEGAL, draw_grid

pytestmark = pytest.mark.usefixtures(in_empty_folder.__name__)


def summary(results):
    return [(each.source, each.error_code or each.puzzles[0].board) for each in results]


def test_an_open_file_is_read_from_where_it_stands_and_left_open():
    draw_grid(LEGAL).save("a.png")
    with open("a.png", "rb") as file:
        assert summary(ocr_sudoku.check(file)) == [("a.png", LEGAL)]
        assert summary(ocr_sudoku.check(file)) == [("a.png", "empty")]
    assert summary(ocr_sudoku.check(file)) == [("a.png", "unreadable")]
    assert '"rb"' in ocr_sudoku.check(io.StringIO(LEGAL))[0].error


def test_one_open_file_is_not_a_list_of_lines():
    results = ocr_sudoku.check_many(io.BytesIO(f"{LEGAL}\n{OTHER_LEGAL}".encode()))
    assert summary(results) == [("<file>", LEGAL), ("<file>", OTHER_LEGAL)]


def test_open_files_and_relative_folders_reach_workers_in_another_folder():
    draw_grid(LEGAL).save("a.png")
    os.mkdir("elsewhere")
    folders = {"debug_dir": "debug", "annotate_dir": "drawn"}
    with (
        ProcessPoolExecutor(1, get_context("spawn"), os.chdir, ("elsewhere",)) as pool,
        write_boards("b.sdm", OTHER_LEGAL).open("rb") as file,
    ):
        results = [*ocr_sudoku.check_many(["a.png", file, io.StringIO()], executor=pool, **folders)]
    assert summary(results) == [("a.png", LEGAL), ("b.sdm", OTHER_LEGAL), ("<file>", "unsupported")]
    assert Path(results[0].annotated).is_file() and os.listdir("elsewhere") == []
    assert results[:1] == ocr_sudoku.check("a.png", **folders)
