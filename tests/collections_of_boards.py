"""Results files made without pictures, and the commands that read them."""

import contextlib
import io
import json
import os
from pathlib import Path
from unittest import mock

from command import Outcome
from ocr_sudoku.cli.main import main
from ocr_sudoku.judging.puzzles import build_puzzle, cells_of_board
from ocr_sudoku.render.formats import Printer
from ocr_sudoku.results import Cell, GridDoubt, Result


def run(*arguments):
    out, err = io.TextIOWrapper(io.BytesIO(), encoding="utf-8"), io.StringIO()
    with (
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
        mock.patch.dict(os.environ),
    ):
        code = main(list(map(str, arguments)))
    return Outcome(code, out.buffer.getvalue().decode(), err.getvalue())


def findings(results):
    code, out, _ = run("audit", results, "--format", "json")
    found = json.loads(out)["findings"]
    assert code == bool(found)
    return found


def pages_by_kind(results):
    return [
        (each["kind"], [place["page"] for place in each["places"]]) for each in findings(results)
    ]


def played(puzzle, board):
    """A puzzle that a player has filled in as far as `board`."""
    return build_puzzle(
        [
            Cell(value, ink="printed" if given == value else "handwritten", given=given == value)
            if value != "."
            else Cell(".")
            for given, value in zip(puzzle, board, strict=True)
        ]
    )


def doubted(board):
    return build_puzzle(cells_of_board(board), doubt=GridDoubt(1.0, "It is blurred."))


def write_results(path, *boards, source="book.pdf"):
    """One a page. A board may be a Puzzle already."""
    path = Path(path)
    with path.open("w", encoding="utf-8", newline="") as file:
        printer = Printer(file.write, path.suffix[1:])
        for page, board in enumerate(boards, 1):
            puzzle = build_puzzle(cells_of_board(board)) if isinstance(board, str) else board
            printer.add(Result(source, page, "ok", puzzles=(puzzle,)), len(boards))
        printer.finish()
    return path
