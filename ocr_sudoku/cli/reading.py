"""Open the results that `audit`, `export` and `review` start from."""

from collections import Counter
from pathlib import Path

from ocr_sudoku.batch.results_reader import Results, read_results
from ocr_sudoku.cli.console import Console


def open_results(path: Path, console: Console) -> Results:
    """Each line that cannot be read is named."""
    results = read_results(path)
    for fault in results.faults:
        console.warn(f"{path}, line {fault.line} is left out: {fault.problem}")
    return results


def count_without_boards(results: Results) -> Counter[str]:
    """What the file has besides boards, by the words that follow its number."""
    words = {"no_grid": "with no grid", "error": "unreadable"}
    others = Counter(
        words[page.rows[0].status] for page in results.pages if not page.rows[0].verdict
    )
    return others + Counter(damaged=len(results.faults))


def describe_left_out(reasons: Counter[str]) -> str:
    """` Left out 3: 2 illegal, 1 duplicate.`, or nothing."""
    listed = ", ".join(f"{number:,} {reason}" for reason, number in reasons.most_common())
    return f" Left out {reasons.total():,}: {listed}." if reasons else ""
