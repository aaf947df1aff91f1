"""Boards as people write them: forms that programs make, and styles that are mixed at random."""

import json
from dataclasses import dataclass

import numpy as np

from drawing import SOLUTION, rows_of


def table(board, empty, digit="{}"):
    return rows_of([empty if value == "." else digit.format(value) for value in board])


def fields(board, separator, empty, digit="{}", row="{}"):
    return "\n".join(row.format(separator.join(cells)) for cells in table(board, empty, digit))


def boxed(board, bar, rule, border=""):
    rows = [f"{border}{r[:3]}{bar}{r[3:6]}{bar}{r[6:]}{border}" for r in rows_of(board)]
    lines = [*rows[:3], rule, *rows[3:6], rule, *rows[6:]]
    return "\n".join([rule, *lines, rule] if border else lines)


def readable(board, empty="."):
    rows = [" " + " ".join(f"{r[:3]}|{r[3:6]}|{r[6:]}") for r in rows_of(board.replace(".", empty))]
    rule = "-------|-------|-------"
    return "\n".join([*rows[:3], rule, *rows[3:6], rule, *rows[6:]])


def labelled(text, labels, form, header):
    return "\n".join([header, *map(form.format, labels, text.split("\n"))])


def numbers(board):
    return np.array([*map(int, board.replace(".", "0"))]).reshape(9, 9)


def places_of_candidates(board):
    return "".join(
        "1.3...7.9" if value == "." else "".join(d if d == value else "." for d in "123456789")
        for value in board
    )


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
    "json numbers": lambda b: json.dumps({"grid": numbers(b).tolist()}),
    "json rows": lambda b: json.dumps(rows_of(b), indent=1),
    "flat json": lambda b: json.dumps(list(b), indent=1),
    "python": lambda b: f"board = {rows_of(list(b))}",
    "rows": lambda b: "/".join(rows_of(b)),
    "our csv": lambda b: f"a 1.jpg,1,1,ok,legal,{'/'.join(rows_of(b))},,,unique,",
    "csv": lambda b: fields(b, ",", ""),
    "csv zeros": lambda b: fields(b, ", ", "0"),
    "quoted csv": lambda b: fields(b, ",", '""', '"{}"'),
    "data frame": lambda b: fields(b, ",", "", "{}.0"),
    "semicolons": lambda b: fields(b, ";", ""),
    "tabs": lambda b: fields(b, "\t", ""),
    "spaced": lambda b: fields(b, " ", "."),
    "81 fields": lambda b: ",".join(b.replace(".", "0")),
    "link": lambda b: "https://www.sudokuwiki.org/sudoku.htm?bd=" + b.replace(".", "0"),
    "with solution": lambda b: f"{b},{SOLUTION}",
    "with rating": lambda b: f"{b} ED=1.2/1.2/1.2",
    "path of a link": lambda b: f"https://example.org/play/{b.replace('.', '0')}?level=2",
    "sentence": lambda b: f"Here is my puzzle: {b}.",
    "sentence with zeros": lambda b: f"Try **{b.replace('.', '0')}**.",
    "xml": lambda b: f'<game id="7" data="{b.replace(".", "0")}"/>',
    "rows in a line": lambda b: " ".join(rows_of(b.replace(".", "0"))),
    "one cell a line": "\n".join,
    "candidates": lambda b: fields(b, " ", "138  ", "{}    ", "| {} |"),
    "candidates in csv": lambda b: fields(b, ",", "2 7"),
    "729 candidates": places_of_candidates,
    "java": lambda b: "char[][] b = {\n" + fields(b, ",", "'.'", "'{}'", "  {{{}}},") + "\n};",
    "none": lambda b: "board = [" + fields(b, ", ", "None", row="[{}],  # a row") + "]",
    "rust": lambda b: fields(b, ", ", "None", "Some({})", "[{}],"),
    "tuples": lambda b: repr(tuple(map(tuple, table(b, " ")))),
    "yaml": lambda b: "grid:\n" + fields(b, ", ", "null", row="  - [{}]"),
    "yaml rows": lambda b: "grid:\n" + fields(b, "", "0", row='  - "{}"'),
    "matlab": lambda b: f"A = [{fields(b, ' ', '0', row='{};')}];",
    "matlab in a line": lambda b: f"A = [{'; '.join(fields(b, ' ', '0').splitlines())}]",
    "numpy": lambda b: repr(numbers(b).astype("int8")),
    "numpy floats": lambda b: str(numbers(b) / 1),
    "savetxt": lambda b: fields(b, " ", f"{0:.18e}", "{}.000000000000000000e+00"),
    "pandas csv": lambda b: labelled(fields(b, ",", ""), range(9), "{},{}", ",0,1,2,3,4,5,6,7,8"),
    "sheet of floats": lambda b: labelled(
        fields(b, ",", "", "{}E+00"), range(9), "{}.0,{}", "".join(f",{n}.0" for n in range(9))
    ),
    "pandas": lambda b: labelled(
        fields(b, "  ", "NaN", "{}.0"), range(9), "{}  {}", "     " + "    ".join("012345678")
    ),
    "r": lambda b: labelled(
        fields(b, "   ", "NA", " {}"),
        range(1, 10),
        " [{},]   {}",
        "      " + " ".join(f"[,{n}]" for n in range(1, 10)),
    ),
    "named rows": lambda b: labelled(fields(b, " ", "."), range(1, 10), "Row {}: {}", ""),
    "r1": lambda b: labelled(fields(b, " ", "."), range(1, 10), "r{} {}", "   c123 c456 c789"),
    "numbered list": lambda b: labelled(fields(b, "", "0"), range(1, 10), "{}. {}", ""),
    "chess labels": lambda b: (
        labelled(fields(b, " ", "."), "ABCDEFGHJ", "{0} | {1} | {0}", "    1 2 3 4 5 6 7 8 9")
        + "\n    1 2 3 4 5 6 7 8 9"
    ),
    "markdown": lambda b: (
        f"| {' | '.join('ABCDEFGHI')} |\n{'|:---:' * 9}|\n"
        + fields(b, " | ", " ", "**{}**", "| {} |")
    ),
    "bbcode": lambda b: f"[code]{readable(b)}[/code]",
    "html": lambda b: "<table>\n{}\n</table>".format(
        fields(b, "\n", "<td>&nbsp;</td>", '<td class="c1"><b>{}</b></td>', "<tr>\n{}\n</tr>")
    ),
    "html form": lambda b: fields(
        b, "", '<td><input value=""></td>', '<td><input size="1" value="{}"></td>', "<tr>{}</tr>"
    ),
    "latex": lambda b: fields(b, " & ", " ", row=r"{} \\ \hline"),
    "latex sudoku": lambda b: fields(b, "|", " ", row="|{}|."),
    "wiki": lambda b: fields(b, " || ", " ", row="|-\n| {}"),
}


@dataclass(frozen=True)
class Style:
    """One way to draw a board in rows."""

    blank: str
    separator: str
    bar: str  # between boxes
    is_framed: bool
    rule: str
    margin: str
    labels: str
    header: str

    @classmethod
    def random(cls, rng):
        separator = rng.choice(["", " ", "  ", ",", ", ", ";", "\t", "|", " | ", " │ "])
        is_spaced = not separator.strip(" ")
        blank = rng.choice([*".0_-xX*?·•□o\u2013", *([] if is_spaced else [" ", " "])])
        return cls(
            blank=blank,
            separator=separator,
            bar=rng.choice([separator, " ", "|", " | ", " ║ ", " ! "]) if is_spaced else separator,
            is_framed=(is_spaced or "|" in separator) and rng.random() < 0.4,
            rule=rng.choice(["none", "", "-" * 21, "+-----" * 3 + "+", "═══╪" * 4, "\u2013" * 12]),
            margin=rng.choice(["", "", "    ", "> ", ">> "]),
            labels=rng.choice(["", "", "", "ABCDEFGHI", "abcdefghi", "123456789", "012345678"]),
            header=rng.choice(["", "", "", "ABCDEFGHI", "123456789", "012345678"]),
        )

    def write(self, board):
        return self.write_rows(table(board, self.blank))

    def write_rows(self, rows):
        lines = [self._line(self.header, " ")] if self.header else []
        for place, cells in enumerate(rows):
            if place % 3 == 0 and (place or self.is_framed) and self.rule != "none":
                lines.append(self.rule)
            lines.append(self._line(cells, self.labels[place : place + 1]))
        return "\n".join(self.margin + line for line in lines)

    def _line(self, cells, label):
        line = self.bar.join(self.separator.join(cells[left : left + 3]) for left in (0, 3, 6))
        line = label + (self.separator or " ") + line if self.labels else line
        return f"| {line} |" if self.is_framed else line
