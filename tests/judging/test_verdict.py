from ocr_sudoku.judging.verdict import judge
from ocr_sudoku.results import Alternative, Cell, GridDoubt
from ocr_sudoku.sudoku.layout import CLASSIC


def board(**cells):
    """An empty board, read with certainty, but for the named cells."""
    whole = [Cell(".")] * 81
    for name, cell in cells.items():
        whole[CLASSIC.cell_index(name)] = Cell(cell) if isinstance(cell, str) else cell
    return whole


def either(value, confidence, other):
    return Cell(value, confidence, (Alternative(other, 1 - confidence),))


def test_an_empty_board_is_legal():
    assert judge(board()).verdict == "legal"


def test_doubt_that_cannot_hide_a_repeat_is_named_but_leaves_the_verdict():
    judgement = judge(board(r1c1=either("1", 0.6, "7"), r5c5="7"))
    assert (judgement.verdict, judgement.uncertain_cells) == ("legal", ("r1c1",))
    assert judgement.reason is None


def test_doubt_that_may_hide_a_repeat_names_the_cell_its_readings_and_a_remedy():
    judgement = judge(board(r1c1=either("1", 0.6, "7"), r1c5="7"), advice="Come closer.")
    assert judgement.verdict == "uncertain"
    assert judgement.reason == "The verdict hangs on r1c1, 1 (60%) or 7 (40%). Come closer."


def test_a_repeat_that_rests_on_a_doubtful_cell_is_uncertain_and_still_listed():
    judgement = judge(board(r1c1=either("7", 0.8, "1"), r1c5="7"))
    assert judgement.verdict == "uncertain"
    assert [conflict.cells for conflict in judgement.conflicts] == [("r1c1", "r1c5")]


def test_a_handwritten_repeat_must_be_surer_than_a_printed_one():
    assert judge(board(r1c1=Cell("7", 0.97, ink="printed"), r1c5="7")).verdict == "illegal"
    assert judge(board(r1c1=Cell("7", 0.97, ink="handwritten"), r1c5="7")).verdict == "uncertain"


def test_beside_handwriting_a_repeat_that_looks_printed_is_no_less_suspect():
    repeat = {"r1c1": Cell("7", 0.97, ink="printed"), "r1c5": "7"}
    assert judge(board(**repeat, r9c9=Cell("3", ink="handwritten"))).verdict == "uncertain"


def test_a_handwritten_repeat_is_suspect_only_if_its_other_reading_would_fit():
    seven = Cell("7", 0.97, (Alternative("1", 0.03),), "handwritten")
    assert judge(board(r1c1=seven, r1c5="7")).verdict == "uncertain"
    assert judge(board(r1c1=seven, r1c5="7", r1c9="1")).verdict == "illegal"


def test_a_repeat_among_many_handwritten_digits_must_be_surer_than_a_lone_one():
    seven = Cell("7", 0.994, (Alternative("1", 0.006),), "handwritten")
    rows = {4: "123456789", 5: "456789123"}
    others = {
        f"r{row}c{column}": Cell(digit, ink="handwritten")
        for row, digits in rows.items()
        for column, digit in enumerate(digits, 1)
        if column > 1
    }
    assert judge(board(r1c1=seven, r2c1="7")).verdict == "illegal"
    assert judge(board(r1c1=seven, r2c1="7", **others)).verdict == "uncertain"


def test_a_printed_repeat_must_be_surer_where_other_cells_are_in_doubt():
    repeat = {"r1c1": either("6", 0.97, "5"), "r1c5": "6"}
    blurred = {"r5c5": either("8", 0.8, "3"), "r9c9": either("8", 0.8, "3")}
    assert judge(board(**repeat)).verdict == "illegal"
    assert judge(board(**repeat, **blurred)).verdict == "uncertain"


def test_a_likely_digit_that_fits_is_flagged_but_a_likely_blank_is_not_trusted():
    digit = judge(board(r1c1=either("1", 0.9, "7"), r1c5="7"))
    assert (digit.verdict, digit.uncertain_cells) == ("legal", ("r1c1",))
    assert judge(board(r1c1=either(".", 0.9, "7"), r1c5="7")).verdict == "uncertain"


def test_a_likely_blank_is_trusted_more_where_notes_and_erasures_are_to_be_expected():
    pen = Cell("7", ink="handwritten")
    likely = judge(board(r1c1=either(".", 0.9, "7"), r1c5=pen))
    assert (likely.verdict, likely.uncertain_cells) == ("legal", ("r1c1",))
    assert judge(board(r1c1=either(".", 0.8, "7"), r1c5=pen)).verdict == "uncertain"


def test_a_slight_doubt_is_flagged_beside_handwriting_but_not_in_print():
    slight = either("1", 0.97, "7")
    assert judge(board(r1c1=slight, r9c9=Cell("3", ink="printed"))).uncertain_cells == ()
    written = judge(board(r1c1=slight, r9c9=Cell("3", ink="handwritten")))
    assert (written.verdict, written.uncertain_cells) == ("legal", ("r1c1",))


def test_one_sure_repeat_is_illegal_whatever_else_is_in_doubt():
    assert judge(board(r1c1="7", r1c5="7", r9c9=Cell("3", 0.1))).verdict == "illegal"


def test_small_doubts_add_up_over_the_board():
    nearly_empty = either(".", 0.98, "7")
    one = board(r1c1="7", r1c2=nearly_empty)
    many = board(r1c1="7", **{f"r1c{column}": nearly_empty for column in range(2, 10)})
    assert judge(one).verdict == "legal"
    assert judge(many).verdict == "uncertain"
    assert judge(many).uncertain_cells


def test_sure_digits_that_fit_count_for_less_but_still_add_up():
    def row(length):
        return {f"r1c{n}": either(str(n), 0.96, str(n % length + 1)) for n in range(1, length + 1)}

    assert judge(board(**row(3))).verdict == "legal"
    assert judge(board(**row(9))).verdict == "uncertain"


def test_two_doubtful_peers_can_hide_a_repeat_between_them():
    assert (
        judge(board(r1c1=either("1", 0.6, "7"), r1c5=either("2", 0.6, "7"))).verdict == "uncertain"
    )


def test_an_illegible_cell_may_be_any_digit():
    judgement = judge(board(r1c1=Cell(".", 0.1), r1c5="7"))
    assert judgement.verdict == "uncertain"
    assert "r1c1, illegible" in judgement.reason


def test_doubt_about_the_grid_overrides_sure_cells():
    judgement = judge(board(r1c1="7", r1c5="7"), GridDoubt(0.5, "It may be a jigsaw."))
    assert (judgement.verdict, judgement.reason) == ("uncertain", "It may be a jigsaw.")
