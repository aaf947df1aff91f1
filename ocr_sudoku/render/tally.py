"""Totals by verdict, and the exit code that follows from them."""

from collections import Counter
from collections.abc import Mapping, Sequence

from ocr_sudoku.render.rows import FLAWS, Row
from ocr_sudoku.results.phrases import count

EXIT_LEGAL, EXIT_ILLEGAL, EXIT_ERROR, EXIT_UNCERTAIN, EXIT_NO_GRID = range(5)


class Tally:
    """Give it pages in input order. It counts puzzles, and pages without any."""

    def __init__(self) -> None:
        self.outcomes: Counter[str] = Counter()
        self.standings: Counter[str] = Counter()
        self.inputs = 0
        self._pages_with_notes = 0
        self.pages = 0
        self._inputs_with_puzzle = 0
        self._previous: Row | None = None
        self._input_has_puzzle = False

    def add(self, rows: Sequence[Row]) -> None:
        """Count one page."""
        row, previous = rows[0], self._previous
        if not previous or row.source != previous.source or row.page <= previous.page:
            self.inputs += 1
            self._input_has_puzzle = False
        if row.status == "ok" and not self._input_has_puzzle:
            self._inputs_with_puzzle += 1
            self._input_has_puzzle = True
        self._previous = row
        self.pages += 1
        self.outcomes.update(row.outcome for row in rows)
        self.standings.update(row.standing for row in rows)
        self._pages_with_notes += bool(row.notes)

    @property
    def exit_code(self) -> int:
        """The first that applies."""
        if self.outcomes["error"]:
            return EXIT_ERROR
        if self.outcomes["illegal"]:
            return EXIT_ILLEGAL
        if self._inputs_with_puzzle < self.inputs:
            return EXIT_NO_GRID
        return EXIT_UNCERTAIN if self.outcomes["uncertain"] else EXIT_LEGAL

    def summarise(self, skipped: Mapping[str, int]) -> str:
        """One line. `skipped` counts files by the reason that they were passed over."""
        outcomes = self.outcomes
        pages = f" ({count(self.pages, 'page')})" if self.pages != self.inputs else ""
        totals = [f"{outcomes[name]:,} {name}" for name in ("legal", "illegal", "uncertain")]
        totals += [f"{outcomes['no_grid']:,} with no grid", count(outcomes["error"], "error")]
        summary = f"Checked {count(self.inputs, 'input')}{pages}: {', '.join(totals)}."
        flaws = [f"{self.standings[name]:,} {name}" for name in FLAWS.values()]
        if self.standings["legal"] < outcomes["legal"]:
            summary += f" Among the legal: {', '.join(flaws)}."
        if self._pages_with_notes:
            summary += f" Notes on {count(self._pages_with_notes, 'page')}."
        if skipped:
            reasons = ", ".join(f"{skipped[reason]:,} {reason}" for reason in sorted(skipped))
            summary += f" Skipped {sum(skipped.values()):,}: {reasons}."
        return summary
