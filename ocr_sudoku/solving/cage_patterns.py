"""The patterns that people look for in a Killer. Each function yields those that make progress."""

from collections.abc import Iterable, Iterator

from ocr_sudoku.solving.position import Deduction, Position, members
from ocr_sudoku.solving.sums import Narrowing, Sum, sums_of


def cage_sums(position: Position) -> Iterator[Deduction]:
    """No way to make a cage's sum puts this digit in this cell."""
    return _unusable(position, sums_of(position.layout).cages)


def innies_and_outies(position: Position) -> Iterator[Deduction]:
    """The same, for a sum that follows from the total of whole rows, columns or boxes."""
    return _unusable(position, sums_of(position.layout).derived)


def needed_digits(position: Position) -> Iterator[Deduction]:
    """Every way to make a sum uses a digit, so a cell that sees all its places cannot hold it."""
    sums = sums_of(position.layout)
    for found, narrowing in _narrowings(position, sums.cages + sums.derived):
        if removes := narrowing.outside & position.open:
            digits = set(map(position.digit, members(removes)))
            places = (each for each in members(narrowing.needed) if position.digit(each) in digits)
            yield found._replace(pattern=tuple(places), removes=removes)


def _unusable(position: Position, sums: Iterable[Sum]) -> Iterator[Deduction]:
    for found, narrowing in _narrowings(position, sums):
        if narrowing.inside:
            yield found._replace(removes=narrowing.inside)


def _narrowings(position: Position, sums: Iterable[Sum]) -> Iterator[tuple[Deduction, Narrowing]]:
    """The sums with the fewest candidates left come first, as they are the easiest to work out."""
    for each in sorted(sums, key=lambda each: (each.candidates & position.open).bit_count()):
        cells = (position.tables.cells[cell] for cell in each.cells)
        if empty := tuple(position.having(1, position.layout.size, cells)):
            placed = each.candidates & position.placed
            rest = each.total - sum(map(position.digit, members(placed)))
            found = Deduction(empty, position.left(*empty), 0, each.units, rest)
            yield found, each.narrow(placed | each.candidates & position.open)
