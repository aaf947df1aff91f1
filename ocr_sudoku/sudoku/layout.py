"""A grid's geometry.

A *cell* is an index from 0, row by row. A *unit* is a group of cells in which no digit may
repeat. A cell's *peers* are the other cells that share a unit with it.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, TypeVar, cast

Each = TypeVar("Each", bound=Sequence[object])
UnitKind = Literal["row", "column", "box"]


class Unit(NamedTuple):
    kind: UnitKind
    number: int  # among its kind, from 1
    cells: tuple[int, ...]


@dataclass(frozen=True)
class Layout:
    """Everything that the rules need to know of a grid, apart from its digits."""

    box: tuple[int, int]  # rows, columns

    @cached_property
    def size(self) -> int:
        """How many rows, columns and digits there are."""
        return self.box[0] * self.box[1]

    @cached_property
    def cell_count(self) -> int:
        return self.size**2

    @cached_property
    def values(self) -> tuple[str, ...]:
        """`.` for an empty cell, and then each digit at its own index."""
        return (".", *map(str, range(1, self.size + 1)))

    @cached_property
    def units(self) -> tuple[Unit, ...]:
        """Rows, then columns, then boxes."""
        height, width = self.box
        rows = self.split_rows(tuple(range(self.cell_count)))
        groups: dict[UnitKind, Iterable[tuple[int, ...]]] = {
            "row": rows,
            "column": zip(*rows, strict=True),
            "box": (
                tuple(cell for row in rows[top : top + height] for cell in row[left : left + width])
                for top in range(0, self.size, height)
                for left in range(0, self.size, width)
            ),
        }
        return tuple(
            Unit(kind, number, cells)
            for kind, group in groups.items()
            for number, cells in enumerate(group, 1)
        )

    @cached_property
    def peers(self) -> tuple[frozenset[int], ...]:
        """By cell."""
        together: list[set[int]] = [set() for _ in range(self.cell_count)]
        for unit in self.units:
            for cell in unit.cells:
                together[cell].update(unit.cells)
        return tuple(frozenset(cells - {cell}) for cell, cells in enumerate(together))

    def split_rows(self, cells: Each) -> list[Each]:
        """A board, or anything else with an entry for each cell, as rows."""
        starts = range(0, len(cells), self.size)
        return [cast(Each, cells[start : start + self.size]) for start in starts]

    def cell_name(self, cell: int) -> str:
        """The name that users see: in a 9x9 grid, 22 is `r3c5`."""
        return f"r{cell // self.size + 1}c{cell % self.size + 1}"

    def cell_index(self, name: str) -> int:
        """The inverse of `cell_name`."""
        size = self.size
        match = re.fullmatch(f"r([1-{size}])c([1-{size}])", name, re.IGNORECASE)
        if not match:
            raise ValueError(f"{name!r} is not a cell: cells are r1c1 to r{size}c{size}")
        return size * (int(match[1]) - 1) + int(match[2]) - 1


CLASSIC = Layout(box=(3, 3))
