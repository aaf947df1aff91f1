import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ocr_sudoku
from drawing import EMPTY, LEGAL, OTHER_LEGAL, SOLUTION, rows_of
from ocr_sudoku.inputs.text_boards import Malformed, parse_boards


def fields(board, separator, empty):
    rows = rows_of([empty if value == "." else value for value in board])
    return "\n".join(separator.join(row) for row in rows)


def boxed(board, bar, rule, border=""):
    rows = [f"{border}{r[:3]}{bar}{r[3:6]}{bar}{r[6:]}{border}" for r in rows_of(board)]
    lines = [*rows[:3], rule, *rows[3:6], rule, *rows[6:]]
    return "\n".join([rule, *lines, rule] if border else lines)


def readable(board):
    rows = [" " + " ".join(f"{r[:3]}|{r[3:6]}|{r[6:]}") for r in rows_of(board)]
    rule = "-------|-------|-------"
    return "\n".join([*rows[:3], rule, *rows[3:6], rule, *rows[6:]])


FORMS = {
    "line": lambda b: b,
    "sdm": lambda b: b.replace(".", "0"),
    "sdk": lambda b: "#A Author 123456789\n#B 01-02-2003\n" + "\n".join(rows_of(b)),
    "ss": lambda b: boxed(b, "|", "-----------"),
    "framed ss": lambda b: boxed(b, "|", "*---+---+---*", border="|"),
    "box drawing": lambda b: boxed(b, "│", "───┼───┼───"),
    "spaced bands": lambda b: boxed(b, " ", "") + "\n",
    "qqwing": readable,
    "json": lambda b: json.dumps(rows_of(list(b))),
    "indented json": lambda b: json.dumps(rows_of(list(b)), indent=2),
    "json numbers": lambda b: json.dumps({"grid": rows_of([*map(int, b.replace(".", "0"))])}),
    "json rows": lambda b: json.dumps(rows_of(b), indent=1),
    "python": lambda b: f"board = {rows_of(list(b))}",
    "rows": lambda b: "/".join(rows_of(b)),
    "our csv": lambda b: f"a 1.jpg,1,1,ok,legal,{'/'.join(rows_of(b))},,,unique,",
    "csv": lambda b: fields(b, ",", ""),
    "csv zeros": lambda b: fields(b, ", ", "0"),
    "quoted csv": lambda b: fields([v if v == "." else f'"{v}"' for v in b], ",", '""'),
    "data frame": lambda b: fields([v if v == "." else f"{v}.0" for v in b], ",", ""),
    "semicolons": lambda b: fields(b, ";", ""),
    "tabs": lambda b: fields(b, "\t", ""),
    "spaced": lambda b: fields(b, " ", "."),
    "81 fields": lambda b: ",".join(b.replace(".", "0")),
    "link": lambda b: "https://www.sudokuwiki.org/sudoku.htm?bd=" + b.replace(".", "0"),
    "with solution": lambda b: f"{b},{SOLUTION}",
    "with rating": lambda b: f"{b} ED=1.2/1.2/1.2",
}
TITLES = [
    "",
    "Sudoku no. 123456",
    "Grid 01",
    "2024-01-05",
    "17",
    "Nr. 12345",
    "05.01.2024",
    "[Puzzle]",
    "Mine,,,,,,,,",
    "Ñu",
]
any_board = st.text(".....123456789", min_size=81, max_size=81)
forms = st.sampled_from(sorted(FORMS))


def boards_in(content):
    results = ocr_sudoku.check(content if isinstance(content, bytes) else content.encode())
    assert [result.page for result in results] == list(range(1, len(results) + 1))
    return [result.error or result.puzzles[0].board for result in results]


@pytest.mark.parametrize("form", FORMS)
def test_every_form_alone_and_many_to_a_file(form):
    write = FORMS[form]
    assert boards_in(write(LEGAL)) == [LEGAL]
    assert boards_in(write(EMPTY) + "\n") == [EMPTY]
    for gap in "\n", "\n\n\n":
        assert boards_in(write(LEGAL) + gap + write(OTHER_LEGAL)) == [LEGAL, OTHER_LEGAL]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, newline):
    text = f"Rätsel 12\n\n{FORMS['semicolons'](LEGAL)}\n".replace("\n", newline)
    assert boards_in(text.encode(encoding)) == [LEGAL]


@settings(max_examples=150)
@given(st.lists(st.tuples(st.sampled_from(TITLES), forms, any_board), min_size=1, max_size=3))
def test_any_boards_in_any_mix_of_forms(entries):
    text = "".join(f"{title}\n{FORMS[form](board)}\n\n" for title, form, board in entries)
    assert list(parse_boards(text)) == [board for _, _, board in entries]


def test_a_json_array_of_boards():
    boards = [LEGAL, OTHER_LEGAL]
    assert boards_in(json.dumps([rows_of(list(board)) for board in boards])) == boards
    assert boards_in(json.dumps(boards)) == boards


def test_our_own_records_give_their_boards():
    records = [ocr_sudoku.to_record(result) for result in ocr_sudoku.check(LEGAL.encode())]
    assert boards_in(json.dumps(records, indent=2)) == [LEGAL]


def test_a_spreadsheets_empty_rows_are_gaps_or_rows_as_the_count_shows():
    gap, write = ",,,,,,,,\n", FORMS["csv"]
    hollow, topless = LEGAL[:36] + "." * 9 + LEGAL[45:], "." * 9 + LEGAL[9:]
    assert boards_in(f"{gap}{write(hollow)}\n{gap}{write(LEGAL)}\n{gap}") == [hollow, LEGAL]
    assert boards_in(f"{write(topless)}\n{write(LEGAL)}") == [topless, LEGAL]
    [ambiguous] = boards_in(f"{write(topless)}\n{gap}")
    assert "write 0 in its empty rows" in ambiguous


def test_a_row_that_looks_like_a_date_is_a_row():
    board = "123.4.567" + EMPTY[9:]
    assert boards_in(FORMS["sdk"](board)) == [board]


def test_a_word_processors_ellipses():
    assert boards_in(FORMS["sdk"](LEGAL).replace("...", "…")) == [LEGAL]


def with_line(text, number, line):
    lines = text.split("\n")
    lines[number - 1 : number] = [] if line is None else [line]
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LEGAL[:80], "line 1: a board has 81 cells, and this has 80"),
        (f"Title\n{LEGAL}1", "line 2: a board has 81 cells, and this has 82"),
        (LEGAL[:40] + "x" + LEGAL[41:], "line 1: cell 41 is 'x'"),
        (LEGAL[:20] + "?" + LEGAL[21:], "line 1: cell 21 is '?'"),
        (
            with_line(FORMS["sdk"](LEGAL), 5, ".98....6"),
            "line 5: a row has 9 cells, and this has 8",
        ),
        (with_line(FORMS["sdk"](LEGAL), 3, "53..x...."), "line 3: cell 5 is 'x'"),
        (with_line(FORMS["sdk"](LEGAL), 5, None), "line 3: a board has 9 rows"),
        (with_line(FORMS["csv"](LEGAL), 4, "8,,,,66,,,,3"), "line 4: cell 5 is '66'"),
        (with_line(FORMS["csv"](LEGAL), 4, "8,,,,6,,,,3,1"), "line 4: a row has 9 cells"),
        (with_line(FORMS["indented json"](LEGAL), 15, '"x",'), "line 13: cell 2 is 'x'"),
        (FORMS["json"](LEGAL[:72] + "x" * 9), "line 1: cell 1 is 'x'"),
        ("/".join(rows_of(LEGAL)[:8]), "line 1: a board has 81 cells, and this has 72"),
        (with_line(FORMS["csv"](LEGAL), 4, "8,#N/A,,,6,,,,3"), "line 4: cell 2 is '#N/A'"),
        (fields(LEGAL, " ", "-"), "line 1: cell 3 is '-'"),
        (FORMS["link"](LEGAL)[:-2], "line 1: a board has 81 cells, and this has 79"),
    ],
)
def test_a_malformed_board_names_its_line_and_spares_its_neighbours(text, message):
    [error] = boards_in(text)
    assert error.startswith(message)
    error, after = boards_in(f"{text}\n\n{FORMS['spaced'](OTHER_LEGAL)}")
    assert error.startswith(message)
    assert after == OTHER_LEGAL


@pytest.mark.parametrize("text", ["1" * 20_000, str([1] * 20_000)], ids=["line", "array"])
def test_endless_figures_are_refused(text):
    [error] = boards_in(text)
    assert "far too long" in error


def test_truncated_json_is_an_error():
    [error] = boards_in(FORMS["json"](LEGAL)[:200])
    assert error.startswith("line 1: ")


@settings(max_examples=150)
@given(forms, st.lists(st.tuples(st.integers(0, 900), st.integers(0, 3), st.text(max_size=3))))
def test_damaged_text_gives_boards_or_errors_on_its_own_lines(form, edits):
    text = FORMS[form](LEGAL)
    for place, removed, inserted in edits:
        place %= len(text) + 1
        text = text[:place] + inserted + text[place + removed :]
    assert_well_formed(text)


@settings(max_examples=150)
@given(st.lists(st.sampled_from([*'05._,;\t|/#[]"-x \n\r', "53..7....", ",,,,,,,,", LEGAL])))
def test_any_jumble_gives_boards_or_errors_on_its_own_lines(pieces):
    assert_well_formed("".join(pieces))


def assert_well_formed(text):
    for board in parse_boards(text):
        if isinstance(board, Malformed):
            assert 1 <= board.line <= text.count("\n") + text.count("\r") + 1
            assert board.problem.isprintable()
        else:
            assert len(board) == 81
            assert set(board) <= set(".123456789")
