"""Corrections and the picture are never lost, until the user says to forget them."""

import re

from playwright.sync_api import expect

from browsing import (
    GOOD_SO_FAR,
    PHONE,
    TWO_THREES,
    button,
    cell,
    choose,
    correct,
    expect_board,
    expect_problem,
    expect_verdict,
    marked,
)
from drawing import (
    EMPTY,
    ILLEGAL_ROW,
    OTHER_LEGAL,
    draw_grid,
)
from ocr_sudoku.web.access import Access
from serving import encode, serving


def start_work(page):
    choose(page, encode(draw_grid(ILLEGAL_ROW)), "mine.png")
    correct(page, "r1c7", "Empty")
    expect(page.locator("#kept")).to_contain_text("mine.png (1 correction)")
    expect_work(page)


def expect_work(page):
    expect(page.locator("#file-name")).to_have_text("mine.png")
    expect_verdict(page, GOOD_SO_FAR)
    expect(cell(page, "r1c7")).to_have_accessible_name(re.compile("empty, set by you"))
    expect(page.locator("#picture")).to_have_js_property("naturalWidth", 528)


def test_work_survives_a_reload_leaving_and_a_bad_file(screen):
    start_work(screen)
    screen.reload()
    expect_work(screen)
    screen.goto(f"{screen.url}api/health")
    screen.go_back()
    expect_work(screen)
    choose(screen, b"", "empty.jpg")
    expect_problem(screen, "“empty.jpg” is empty")
    expect_work(screen)
    button(screen, "Undo").click()
    expect_verdict(screen, TWO_THREES)


def test_a_new_file_or_the_sample_leaves_ways_back(screen):
    start_work(screen)
    choose(screen, OTHER_LEGAL.encode())
    expect_board(screen, OTHER_LEGAL)
    screen.go_back()
    expect_work(screen)
    button(screen, "Try a sample").click()
    way_back = button(screen, re.compile(r"Back to mine.png \(1 correction\)"))
    expect(way_back).to_be_in_viewport()
    way_back.click()
    expect_work(screen)


def test_corrected_work_outlasts_any_number_of_other_files(page):
    start_work(page)
    for digit in "12345":
        choose(page, (digit + EMPTY[1:]).encode(), f"{digit}.txt")
        expect(page.locator("#kept")).to_contain_text(f"{digit}.txt")
    expect(page.locator("#kept li")).to_have_count(4)
    choose(page, encode(draw_grid(ILLEGAL_ROW)), "the same picture.png")
    expect_work(page)


def test_corrections_follow_their_cells_when_corners_are_placed(screen):
    start_work(screen)
    screen.reload()  # so that the picture sent is the kept one
    expect_work(screen)
    button(screen, "Place the corners").click()
    button(screen, "Read this grid").click()
    expect(button(screen, "Swap back the corners")).to_be_visible()
    expect_work(screen)


def test_a_correction_outside_a_new_grid_is_said_to_be_and_can_be_had_back(page):
    start_work(page)
    correct(page, "r2c2", "7")
    a_row_lower = {"board": EMPTY, "corners": [[48, 96], [480, 96], [480, 527], [48, 527]]}
    puzzle = page.request.post(f"{page.url}api/validate", data=a_row_lower).json()
    record = {"puzzles": [puzzle], "preview": {"crops": []}}
    button(page, "Place the corners").click()
    page.route("**/api/check", lambda route: route.fulfill(json=[record]))
    button(page, "Read this grid").click()
    expect_problem(page, "1 correction fell outside")
    expect(marked(page, "set by you")).to_have_accessible_name(re.compile("Row 1, column 2, 7"))
    button(page, "Place the corners").click()
    button(page, "Read this grid").click()
    for corrections in 1, 2:
        button(page, "Swap back the corners").click()
        expect(marked(page, "set by you")).to_have_count(corrections)


def test_work_survives_a_restart_with_another_token(visit):
    with serving(Access(token="first")) as client:
        address = client.base_url
        page = visit(f"{address}/?token=first", **PHONE)
        assert "first" not in page.url
        start_work(page)
    correct(page, "r1c3", "4")
    expect_problem(page, "did not answer")
    expect_verdict(page, "Not checked yet")

    with serving(Access(token="second"), address.port):
        button(page, "Try again").click()
        expect_problem(page, "Scan its new code")
        tab = page.context.new_page()
        tab.goto(f"{address}/?token=second")
        expect_verdict(tab, "Right so far, 50 to go")
        correct(tab, "r1c4", "6")
        expect(tab.locator("#kept")).to_contain_text("3 corrections")
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect_verdict(page, "Right so far, 49 to go")


def test_forgetting_asks_first_and_leaves_nothing(screen):
    start_work(screen)
    screen.once("dialog", lambda dialog: dialog.dismiss())
    button(screen, "Forget mine.png").click()
    expect_work(screen)
    screen.once("dialog", lambda dialog: dialog.accept())
    button(screen, "Forget everything").click()
    expect(screen.locator("#shelf")).to_be_hidden()
    expect(screen.get_by_role("grid")).to_be_hidden()
    (origin,) = screen.context.storage_state(indexed_db=True)["origins"]
    assert [store["records"] for store in origin["indexedDB"][0]["stores"]] == [[], [], []]


def test_a_browser_that_stores_nothing_says_so_and_still_works(page):
    page.add_init_script("IDBFactory.prototype.open = () => { throw new DOMException('no'); }")
    page.reload()
    choose(page, ILLEGAL_ROW.encode())
    correct(page, "r1c7", "Empty")
    expect_problem(page, "will not store your corrections")
    expect_verdict(page, GOOD_SO_FAR)
