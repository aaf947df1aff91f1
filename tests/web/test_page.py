"""The page in a real browser, against `ocr-sudoku serve`.

Set SCREENSHOTS to a folder to keep a picture of each test's last screen.
"""

import json
import os
import re
import shutil
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from benchmarking.server import running_server
from drawing import ILLEGAL_ROW, LEGAL, OTHER_LEGAL, SOLUTION, draw_grid, draw_grids, with_cell
from ocr_sudoku.web.access import Access
from serving import encode, serving

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on PATH")

DESKTOP = {"viewport": {"width": 1280, "height": 860}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def url():
    with running_server() as server:
        yield server.url


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser, url, request):
    """Opens the page. A script error or a request to anywhere else fails the test."""
    pages, faults = [], []

    def open_page(address=url, **device):
        page = browser.new_page(**device)
        home = address.partition("?")[0]
        page.route(
            re.compile(f"^(?!{re.escape(home)})"),
            lambda route: (faults.append(route.request.url), route.abort()),
        )
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.goto(address)
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=Path(folder, f"{request.node.name}.png"))
        page.close()
    assert faults == []


@pytest.fixture
def page(visit):
    return visit(**DESKTOP)


def button(page, name):
    return page.get_by_role("button", name=name, exact=isinstance(name, str))


def cell(page, name):
    return page.get_by_role("gridcell", name=f"Row {name[1]}, column {name[3]},")


def choose(page, content, name="puzzle.png", source="Choose a file"):
    with page.expect_file_chooser() as chooser:
        button(page, source).click()
    chooser.value.set_files({"name": name, "mimeType": "image/png", "buffer": content})


def expect_verdict(page, headline):
    expect(page.get_by_role("heading", level=2)).to_have_text(headline)


def expect_board(page, board):
    expect(page.get_by_role("gridcell")).to_have_text([value.strip(".") for value in board])


def downloaded_record(page):
    with page.expect_download() as download:
        button(page, "Download the record").click()
    return json.loads(download.value.path().read_text())


def reread_as(page, url, change):
    """Alters the first puzzle's readings on their way to the page, and has them judged again."""

    def answer(route):
        (record,) = checked
        change(record["puzzles"][0])
        record["puzzles"][0] = page.request.post(
            f"{url}api/validate", data=record["puzzles"][0]
        ).json()
        route.fulfill(json=[record])

    picture = {"name": "puzzle.png", "mimeType": "image/png", "buffer": encode(draw_grid(LEGAL))}
    form = {"file": picture, "preview": "true"}
    checked = page.request.post(f"{url}api/check", multipart=form).json()
    page.route("**/api/check", answer)
    choose(page, picture["buffer"])


def doubt_two_cells(puzzle):
    for index, other in (0, "3"), (80, "7"):
        alternatives = [{"value": other, "confidence": 0.4}]
        puzzle["cells"][index] |= {"confidence": 0.6, "alternatives": alternatives}


def test_a_conflict_is_shown_corrected_and_restored(page):
    choose(page, encode(draw_grid(ILLEGAL_ROW)))
    expect_verdict(page, "Illegal")
    expect_board(page, ILLEGAL_ROW)
    expect(page.locator("#summary")).to_contain_text("3 appears twice in row 1")
    expect(page.locator("#findings")).to_contain_text("row 1: columns 2 and 7")
    expect(page.get_by_role("gridcell", name="repeats")).to_have_count(2)
    expect(page.locator("#outlines polygon")).to_be_visible()

    cell(page, "r1c7").click()
    expect(page.get_by_role("img", name="Row 1, column 7 in the picture")).to_be_visible()
    button(page, "Empty").click()
    expect_verdict(page, "Legal")
    (puzzle,) = downloaded_record(page)["puzzles"]
    assert (puzzle["board"], puzzle["cells"][6]["fixed"]) == (LEGAL, True)
    assert puzzle["corners"][0] == pytest.approx([48, 48], abs=4)

    button(page, "Undo").click()
    expect_verdict(page, "Illegal")
    expect(button(page, "Undo")).to_be_disabled()


def test_the_keyboard_alone_corrects_a_board(page):
    choose(page, ILLEGAL_ROW.encode(), "board.sdm")
    expect_verdict(page, "Illegal")
    page.keyboard.press("Tab")
    expect(cell(page, "r1c2")).to_be_focused()
    for key in ("End", "ArrowLeft", "ArrowLeft", "Delete", "ArrowDown", "1", "3"):
        page.keyboard.press(key)
    expect_board(page, with_cell(LEGAL, "r2c7", "3"))
    page.keyboard.press("Control+z")
    expect_board(page, with_cell(LEGAL, "r2c7", "1"))
    page.keyboard.press("u")
    expect_verdict(page, "Legal")
    expect(cell(page, "r2c7")).to_be_focused()


def test_doubtful_cells_are_stepped_through_and_confirmed(page, url):
    reread_as(page, url, doubt_two_cells)
    expect_verdict(page, "Not sure")
    expect(page.get_by_role("gridcell", name="doubtful")).to_have_count(2)
    expect(button(page, "3 40%")).to_be_visible()
    button(page, "5 60%").click()
    button(page, "Next doubtful cell (1)").click()
    expect(cell(page, "r9c9")).to_be_focused()
    expect_verdict(page, "Not sure")
    page.keyboard.press("9")
    expect_verdict(page, "Legal")


def test_the_doubt_that_the_verdict_hangs_on_comes_first(page, url):
    def doubt(puzzle):
        for index, value, confidence in (0, "5", 0.9), (6, "3", 0.8), (80, "9", 0.7):
            puzzle["cells"][index] = {"value": value, "confidence": confidence}
        puzzle["board"] = ILLEGAL_ROW

    reread_as(page, url, doubt)
    for name in "r1c7", "r9c9", "r1c1", "r1c7":
        expect(cell(page, name)).to_have_attribute("aria-selected", "true")
        button(page, re.compile("Next doubtful")).click()


def test_a_bad_page_does_not_hide_the_pages_after_it(page):
    choose(page, f"{LEGAL[:80]}\n{OTHER_LEGAL}".encode(), "week.sdm")
    expect_verdict(page, "This page cannot be read")
    button(page, "Next page").click()
    expect_board(page, OTHER_LEGAL)


def test_doubt_about_the_grid_outlasts_a_correction(page, url):
    doubt = {"chance": 0.5, "reason": "The boxes may be irregular."}
    reread_as(page, url, lambda puzzle: puzzle.update(grid_doubt=doubt))
    cell(page, "r1c3").click()
    page.keyboard.press("4")
    expect_board(page, with_cell(LEGAL, "r1c3", "4"))
    expect_verdict(page, "Not sure")
    expect(page.get_by_text(doubt["reason"])).to_be_visible()


def test_a_written_mistake_is_counted_and_named_only_on_request(page, url):
    def write(puzzle):
        for index, value in (2, "1"), (3, "6"):
            puzzle["cells"][index] = {"value": value, "ink": "handwritten"}
        puzzle["board"] = "".join(each["value"] for each in puzzle["cells"])

    reread_as(page, url, write)
    expect(page.locator("#summary")).to_contain_text("cannot be completed")
    expect(page.get_by_text("1 handwritten entry differs")).not_to_contain_text("row")
    button(page, "Show the solution").click()
    expect(cell(page, "r1c3")).to_have_accessible_name(re.compile("differs.*solution 4"))


def test_a_bad_file_is_explained_and_its_name_stays_text(page):
    choose(page, LEGAL.encode())
    expect_verdict(page, "Legal")
    choose(page, b"", "<b>holiday<b>.jpg")
    expect(page.get_by_role("alert")).to_have_text("<b>holiday<b>.jpg: the file is empty")
    expect(page.get_by_role("grid")).to_be_hidden()


def test_a_correction_that_does_not_reach_the_server_is_dropped_and_said_to_be(page):
    choose(page, ILLEGAL_ROW.encode())
    page.route("**/api/validate", lambda route: route.abort(), times=1)
    button(page, "Empty").click()
    expect(page.get_by_role("alert")).to_contain_text("did not answer")
    expect(button(page, "Undo")).to_be_disabled()
    button(page, "Empty").click()
    expect_verdict(page, "Legal")


def test_corners_are_dragged_onto_a_grid_that_was_missed(page):
    def miss(route):
        response = page.request.post(route.request.url, multipart=form)
        missed = {"status": "no_grid", "error": "no Sudoku grid was found", "puzzles": []}
        route.fulfill(json=[response.json()[0] | missed])

    picture = Image.new("L", (2000, 1400), 255)  # larger than its preview
    picture.paste(draw_grid(LEGAL, 80), (900, 300))
    file = {"name": "missed.png", "mimeType": "image/png", "buffer": encode(picture)}
    form = {"file": file, "preview": "true"}
    page.route("**/api/check", miss, times=1)
    choose(page, file["buffer"])
    expect_verdict(page, "Nothing to check")

    stage = page.locator("#stage").bounding_box()
    scale = stage["width"] / picture.width
    corners = [(980, 380), (1700, 380), (1700, 1100), (980, 1100)]
    for handle, (x, y) in zip(page.locator("#handles button").all(), corners, strict=True):
        handle.hover()
        page.mouse.down()
        page.mouse.move(stage["x"] + x * scale, stage["y"] + y * scale)
        page.mouse.up()
    button(page, "Read this grid").click()
    expect_board(page, LEGAL)
    assert downloaded_record(page)["status"] == "ok"


def test_grids_and_pages_keep_their_corrections_when_switched(page):
    book = encode(draw_grids(LEGAL, ILLEGAL_ROW), draw_grid(OTHER_LEGAL), kind="TIFF")
    choose(page, book, "book.tif")
    expect_board(page, LEGAL)
    button(page, "Grid 2, illegal").click()
    button(page, "Empty").click()
    expect(button(page, "Grid 2, legal")).to_be_visible()

    button(page, "Next page").click()
    expect_board(page, OTHER_LEGAL)
    expect(button(page, "Next page")).to_be_disabled()
    button(page, "Previous page").click()
    expect_board(page, with_cell(ILLEGAL_ROW, "r1c2", "."))

    # Placing one grid again replaces it alone. The arrow keys move a corner.
    button(page, "Grid 1, legal").click()
    button(page, "Place the corners").click()
    handle = button(page, "Top left corner")
    before = handle.bounding_box()["x"]
    handle.press("Shift+ArrowRight")
    assert handle.bounding_box()["x"] > before + 5
    handle.press("Shift+ArrowLeft")
    button(page, "Read this grid").click()
    expect_board(page, LEGAL)
    puzzles = downloaded_record(page)["puzzles"]
    assert [(each["grid"], each["verdict"]) for each in puzzles] == [(1, "legal"), (2, "legal")]


def test_a_board_is_copied_linked_and_solved_on_request(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    choose(page, LEGAL.encode())
    expect_board(page, LEGAL)
    link = f"https://www.sudokuwiki.org/sudoku.htm?bd={LEGAL.replace('.', '0')}"
    expect(page.get_by_role("link", name="Open in SudokuWiki")).to_have_attribute("href", link)
    button(page, "Copy as a line").click()
    expect(button(page, "Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == LEGAL

    # As on a phone, which has no clipboard API over plain HTTP.
    page.evaluate("delete Clipboard.prototype.writeText")
    choose(page, OTHER_LEGAL.encode())
    expect_board(page, OTHER_LEGAL)
    page.locator("#copy").click()
    assert page.evaluate("navigator.clipboard.readText()") == OTHER_LEGAL

    choose(page, LEGAL.encode())
    expect_board(page, LEGAL)
    button(page, "Show the solution").click()
    expect_board(page, SOLUTION)
    button(page, "Hide the solution").click()
    expect_board(page, LEGAL)


def test_a_file_can_be_dropped_or_pasted(page):
    send = """([kind, board]) => {
        const data = new DataTransfer();
        data.items.add(new File([board], "board.sdm"));
        document.dispatchEvent(kind === "drop"
            ? new DragEvent(kind, { dataTransfer: data })
            : new ClipboardEvent(kind, { clipboardData: data }));
    }"""
    for kind, board in ("drop", LEGAL), ("paste", OTHER_LEGAL):
        page.evaluate(send, [kind, board])
        expect_board(page, board)


def test_the_sample_shows_a_conflict(page):
    button(page, "Try a sample").click()
    expect_verdict(page, "Illegal")
    label = Path(__file__).parents[2] / "samples" / "illegal-row.txt"
    expect_board(page, label.read_text().strip())


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_phone_opens_the_link_takes_a_photo_and_corrects_it(visit, scheme):
    with serving(Access(token="secret")) as client:
        page = visit(f"{client.base_url}/?token=secret", color_scheme=scheme, **PHONE)
        assert "secret" not in page.url
        name = "IMG_" + "0123456789" * 9 + ".png"
        choose(page, encode(draw_grids(ILLEGAL_ROW, LEGAL)), name, source="Take a photo")
        expect_verdict(page, "Illegal")
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert cell(page, "r1c7").bounding_box()["width"] >= 36
        background = page.evaluate("getComputedStyle(document.body).backgroundColor")
        assert (int(re.search(r"\d+", background)[0]) < 128) == (scheme == "dark")

        cell(page, "r1c7").tap()
        button(page, "9").tap()
        expect_verdict(page, "Legal")
        expect(cell(page, "r1c7")).to_be_in_viewport()
        expect(button(page, "Empty")).to_be_in_viewport()
