"""A scanned book goes through check, review, audit and export."""

from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from browsing import DESKTOP, button, cell
from collections_of_boards import findings, run
from command import check, in_empty_folder
from drawing import ILLEGAL_ROW, LEGAL, draw_grid
from ocr_sudoku.batch.results_reader import read_results
from planted_book import plant_faults, scan_book
from reviewing import reviewing

pytestmark = pytest.mark.usefixtures(in_empty_folder.__name__)


def settle(page):
    expect(page.locator("main")).to_have_attribute("aria-busy", "false", timeout=120_000)


def press(page, key):
    page.keyboard.press(key)
    settle(page)


def review_by_keys(page, printed):
    """Answer as someone with the book at hand. Returns the number of keys."""
    settle(page)
    keys = 0
    while where := page.locator("#where").inner_text():
        board = printed.get(where)
        classes = page.get_by_role("gridcell").evaluate_all("all => all.map(c => c.className)")
        asked = [number for number, names in enumerate(classes) if "asked" in names]
        if board and len({board[number] for number in asked}) > 1:
            button(page, "They differ").click()
        else:
            press(page, board[asked[0]] if board and asked else "Enter")
        keys += 1
        assert keys < len(printed), f"the review is stuck at {where}"
    return keys


def take_book_all_the_way(visit, puzzles, dpi):
    book = plant_faults(puzzles)
    places = scan_book(book, Path("book.pdf"), dpi)
    boards = book.puzzles + book.solutions
    planted = {
        kind: [{"source": "book.pdf", **places[number]} for number in numbers]
        for kind, numbers in book.faults.items()
    }
    check("book.pdf", "--output", "results.csv", "--jobs", 1)
    doubts = [each["places"] for each in findings("results.csv") if each["kind"] == "uncertain"]
    assert planted.pop("uncertain") in doubts

    names = ("book.pdf, page {page}, grid {grid}".format(**place) for place in places)
    with reviewing("results.csv") as review:
        page = visit(review.url, **DESKTOP)
        keys = review_by_keys(page, dict(zip(names, boards, strict=True)))
        expect(page.get_by_role("heading", level=2)).to_have_text("Nothing is left to review")
        review.kill()

    assert [(each["kind"], each["places"]) for each in findings("results.csv")] == [
        *planted.items()
    ]
    flags = "--only", "unique", "--distinct", "--no-solutions"
    run("export", "results.csv", "--output", "book.sdm", *flags)
    flawed = [
        book.faults[kind][-1]
        for kind in ("illegal", "no_solution", "multiple_solutions", "duplicate")
    ]
    sound = [board for number, board in enumerate(book.puzzles) if number not in flawed]
    assert Path("book.sdm").read_text().replace("0", ".").split() == sound
    return len(doubts), keys


def test_every_fault_of_a_scanned_book_is_found_and_nothing_else(visit):
    take_book_all_the_way(visit, puzzles=12, dpi=150)


def test_undo_skip_corners_and_a_source_that_moved(visit):
    Image.new("L", (300, 200), 255).save("<b>blank.png")
    for name in "a.png", "gone.png":
        draw_grid(ILLEGAL_ROW).save(name)
    check("a.png", "gone.png", "<b>blank.png", "--output", "r.jsonl", "--jobs", 1)
    Path("gone.png").unlink()

    def first_row():
        return read_results(Path("r.jsonl")).pages[0].rows[0]

    with reviewing("r.jsonl") as review:
        page = visit(review.url, **DESKTOP)
        headline = page.get_by_role("heading", level=2)
        settle(page)
        expect(page.get_by_role("listitem")).to_have_text("Left out: gone.png has moved or gone")
        expect(page.get_by_role("status")).to_have_text("2 problems left")
        expect(page.get_by_role("img", name="in the picture")).to_be_in_viewport()

        cell(page, "r1c7").click()
        press(page, "0")
        expect(headline).to_have_text("Legal")
        cell(page, "r1c1").click()
        press(page, "e")
        assert (first_row().values, first_row().given_values) == (LEGAL, f".{LEGAL[1:]}")
        press(page, "u")
        press(page, "u")
        expect(headline).to_have_text("Illegal")
        assert first_row().values == ILLEGAL_ROW

        button(page, "Place the corners").click()
        button(page, "Read this grid").click()
        settle(page)
        assert '"corners"' in Path("r.corrections.csv").read_text()
        assert first_row().values == ILLEGAL_ROW

        press(page, "n")
        expect(page.locator("#where")).to_have_text("<b>blank.png, page 1")
        press(page, "Enter")
        expect(headline).to_have_text("The end of the queue")
        press(page, "p")
        press(page, "p")
        expect(headline).to_have_text("Illegal")

        review.kill()
        press(page, "3")
        expect(page.get_by_role("alert")).to_contain_text("nothing more is saved")
