"""A digit in a form field is read, or else it makes the verdict uncertain."""

import pytest

from drawing import LEGAL, with_cell
from encoding import vector_pdf
from grids import read

IN_R1C3, BELOW_THE_GRID = "162 682 190 718", "162 100 190 136"
FORM = "/Subtype/Form/BBox[0 0 28 36]/Resources<</Font<</F 3 0 R>>>>"
FIVE, ONLY_A_BORDER = (FORM, "BT /F 28 Tf 2 8 Td (5) Tj ET"), (FORM, "0.8 G 0 0 28 36 re S")
PLAIN = "/AcroForm<</Fields[]/DR<</Font<</F 3 0 R>>>>>>"
XFA = "/AcroForm<</Fields[]/XFA[(datasets) 7 0 R]>>"


def form(field, catalog, look=FIVE, place=IN_R1C3, data="", page=""):
    entries = f"/Type/Annot/Subtype/Widget/FT/Tx/T(r1c3[0])/DA(/F 28 Tf 0 g)/Rect[{place}]{field}"
    datasets = ("", f"<xfa:datasets><xfa:data>{data}</xfa:data></xfa:datasets>")
    return vector_pdf(
        [LEGAL],
        page_entries=f"/Annots[<<{entries}>>]{page}",
        catalog_entries=catalog,
        streams=[look, datasets],
    )


@pytest.mark.parametrize("catalog", [PLAIN, XFA, ""], ids=["plain", "xfa", "cut from its form"])
@pytest.mark.parametrize("page", ["", "/Rotate 90"])
def test_a_field_is_drawn_in_any_kind_of_form(catalog, page, capfd, caplog):
    puzzle = read(form("/V(5)/AP<</N 6 0 R>>", catalog, data="<r1c3>5</r1c3>", page=page))
    assert (puzzle.board, puzzle.verdict) == (with_cell(LEGAL, "r1c3", "5"), "illegal")
    assert (capfd.readouterr().err, caplog.text) == ("", "")


@pytest.mark.parametrize("catalog", [PLAIN, XFA, ""], ids=["plain", "xfa", "cut from its form"])
def test_a_value_with_no_stored_look_is_never_taken_for_empty(catalog):
    assert read(form("/V(5)", catalog)).verdict in ("illegal", "uncertain")


@pytest.mark.parametrize(
    "content",
    [
        form("/V(5)/AP<</N 6 0 R>>", PLAIN, ONLY_A_BORDER),
        form("/V(5)/AP<</N 6 0 R>>", "", ONLY_A_BORDER, page="/Rotate 270"),
        form("", XFA, data="<r1c3\n>5</r1c3\n>"),
    ],
    ids=["stale look", "turned page", "only in the xfa data"],
)
def test_a_field_that_is_not_drawn_makes_the_verdict_uncertain(content):
    puzzle = read(content)
    assert (puzzle.board, puzzle.verdict) == (LEGAL, "uncertain")
    assert "form field" in puzzle.reason


@pytest.mark.parametrize(
    "content",
    [
        form("", XFA, data="<r1c3/><copies>2</copies>"),
        form("/F 2/V(5)/AP<</N 6 0 R>>", PLAIN),
        form("/V(5)/AP<</N 6 0 R>>", PLAIN, ONLY_A_BORDER, BELOW_THE_GRID),
    ],
    ids=["empty", "hidden", "outside the grid"],
)
def test_other_fields_raise_no_doubt(content):
    puzzle = read(content)
    assert (puzzle.board, puzzle.verdict) == (LEGAL, "legal")
