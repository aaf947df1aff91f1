import inspect

import pytest

import ocr_sudoku
from ocr_sudoku.cli.arguments import parse_arguments
from ocr_sudoku.options import OPTIONS, Options


@pytest.mark.parametrize("function", [ocr_sudoku.check, ocr_sudoku.check_many])
def test_the_keywords_are_the_declared_options(function):
    _, *keywords = inspect.signature(function).parameters.values()
    defaults = {each.name: each.default for each in keywords}
    names = [n for n, o in OPTIONS.items() if function is ocr_sudoku.check or not o.for_one_grid]
    assert set(defaults) - {"executor", "max_in_flight", "corrections"} == set(names)
    assert Options.from_keywords(defaults) == Options()


def test_flags_and_keywords_agree_and_keep_their_released_stamp():
    flags = (
        "check a --engine tesseract --all-grids --solve --page 2 --grid 1 --fix r2c1=0 "
        "--fix r1c1=5 --corners 0,0,90,0,90,90,0,90 --debug-dir d --annotate e --only-problems"
    )
    options = Options.from_text(vars(parse_arguments(flags.split())))
    assert options == Options.from_keywords(
        {"engine": "tesseract", "all_grids": True, "solve": True, "page": 2, "grid": 1}
        | {"fixes": {"r2c1": 0, "r1c1": 5}, "corners": [(0, 0), (90, 0), (90, 90), (0, 90)]}
        | {"debug_dir": "d", "annotate_dir": "e", "only_problems": True}
    )
    assert options.stamp() == (
        "all_grids annotate_dir=e corners=0.0,0.0,90.0,0.0,90.0,90.0,0.0,90.0 debug_dir=d "
        "engine=tesseract fixes=r1c1=5,r2c1=. grid=1 only_problems page=2 solve"
    )
