"""The pages that `--page` chooses, such as `3,7-12` or `20-`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from ocr_sudoku.errors import UsageError

# Where a range that is left open ends: past the last page of any input.
_OPEN_END = 10**9
_RANGE = re.compile(r"([0-9]{1,9})(?:([-\u2013])([0-9]{0,9}))?")


@dataclass(frozen=True)
class PageRanges:
    """In rising order, and apart from each other."""

    ranges: tuple[range, ...]

    @classmethod
    def parse(cls, given: int | str | Iterable[int | str]) -> Self:
        """From numbers and lists of ranges, in any order. Nonsense raises UsageError."""
        items = [given] if isinstance(given, str) or not isinstance(given, Iterable) else given
        parts = [part for item in items for part in str(item).split(",")]
        if not parts:
            raise UsageError("no page is chosen")
        merged: list[range] = []
        for each in sorted(map(_parse_range, parts), key=lambda each: each.start):
            if merged and each.start <= merged[-1].stop:
                merged[-1] = range(merged[-1].start, max(merged[-1].stop, each.stop))
            else:
                merged.append(each)
        return cls(tuple(merged))

    def __str__(self) -> str:
        return ",".join(
            f"{each[0]}-{'' if each.stop == _OPEN_END else each[-1]}"
            if len(each) > 1
            else str(each[0])
            for each in self.ranges
        )

    def nth(self, place: int) -> int:
        """The page at this place among the chosen ones, from 1."""
        for each in self.ranges[:-1]:
            if place <= len(each):
                return each[place - 1]
            place -= len(each)
        return self.ranges[-1].start + place - 1

    def count_in(self, total: int) -> int:
        """The results for an input of so many pages: one a page, and one for all that it lacks."""
        found = sum(len(range(each.start, min(each.stop, total + 1))) for each in self.ranges)
        last = self.ranges[-1]
        return found + ((last.start if last.stop == _OPEN_END else last[-1]) > total)


EVERY_PAGE = PageRanges((range(1, _OPEN_END),))


def _parse_range(text: str) -> range:
    match = _RANGE.fullmatch(re.sub(r"\s*([-\u2013])\s*", r"\1", text.strip()))
    if not match or not int(match[1]):
        raise UsageError(
            f"there is no page {text!r}: pages are numbered from 1, and chosen like 3 or 3,7-12"
        )
    first = int(match[1])
    last = int(match[3] or _OPEN_END - 1) if match[2] else first
    if last < first:
        raise UsageError(f"the pages {text.strip()} run backwards: write {last}-{first}")
    return range(first, last + 1)
