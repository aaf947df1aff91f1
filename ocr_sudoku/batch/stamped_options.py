"""The options in a resume stamp, as flags to type or as `Options` again."""

import re
import shlex

from ocr_sudoku.errors import UsageError
from ocr_sudoku.options import OPTIONS, Options
from ocr_sudoku.results.phrases import join


def advise_matching(stored: str, given: str) -> str:
    """How to turn the given options into the stored ones: `add --solve and drop --page 3`."""
    before, now = _values(stored), _values(given)
    steps = [
        f"{verb} {shlex.join(flags)}"
        for verb, ones, others in (("add", before, now), ("drop", now, before))
        if (flags := _flags({n: value for n, value in ones.items() if others.get(n) != value}))
    ]
    return join(steps) if steps else "use the release that wrote it"


def options_of(stamp: str) -> Options:
    """The inverse of `Options.stamp`."""
    given: dict[str, object] = {}
    for name, value in _values(stamp).items():
        kind = OPTIONS[name].given_as
        given[name] = True if kind is bool else value.split(",") if kind is list else kind(value)
    options = Options.from_text(given)
    if options.stamp() != stamp:
        raise UsageError(f"it was made with options that this release cannot repeat: {stamp}")
    return options


def reading_flags(stamp: str) -> list[str]:
    """The flags that decide what is read on a page, and not which page or what is saved."""
    values = _values(stamp)
    chosen = (name for name in values if OPTIONS[name].group == "reading")
    return _flags({name: values[name] for name in chosen if name not in ("page", "grid")})


def _values(stamp: str) -> dict[str, str]:
    # The name of a folder can hold spaces, so the words are told apart by their fixed order.
    words = (
        rf"(?: {name}(?P<{name}>{'' if OPTIONS[name].given_as is bool else '=.*?'}))?"
        for name in sorted(OPTIONS)
    )
    match = re.fullmatch("".join(words), f" {stamp}")
    values = match.groupdict() if match else {}
    return {name: value[1:] for name, value in values.items() if value is not None}


def _flags(values: dict[str, str]) -> list[str]:
    words = []
    for name, value in values.items():
        flag = OPTIONS[name].flag or f"--{name.replace('_', '-')}"
        for each in value.split(",") if name == "fixes" else [value]:
            words += [flag, each] if each else [flag]
    return words
