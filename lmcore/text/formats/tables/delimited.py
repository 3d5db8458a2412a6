"""CSV and TSV -> rows of cells, as spreadsheets and people write them.

Python's csv module would take two stray quotation marks for one long cell, and it reads a long cell
only if a limit is raised for the whole process.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from statistics import fmean, mode

from lmcore.errors import LabError
from lmcore.text.formats.tables.cells import (
    ROWS_JUDGED,
    TITLE_ROWS,
    Row,
    names_text,
    words_per_cell,
)

_DELIMITERS = "\t;,|"
_ONE_COLUMN = "\x1f"  # a delimiter that no text has
_CHARACTERS_JUDGED = 1_000_000
_INSIDE_QUOTES = r'[^"]*+(?:""[^"]*+)*+'


def find_delimiter(text: str) -> str | None:
    """The one that cuts most rows into the same number of cells; or None, for one column."""

    def evenness(delimiter: str) -> float:
        if (first := text.find(delimiter, 0, _CHARACTERS_JUDGED)) < 0:
            return 0
        rows = first_rows(text, delimiter)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if not widths:
            return 0
        named = (row for row in rows[:TITLE_ROWS] if len(row) > 1 and names_text(row))
        if any(words_per_cell(row) <= 1.5 or widths[len(row)] > len(rows) / 2 for row in named):
            return 2
        # In a sentence, a space follows a comma or a semicolon. In a table, it seldom does.
        is_spaced = text[first : first + 2] in (", ", "; ")
        is_grid = len(rows) > 3 and widths[len(rows[0])] == len(rows) and len(rows[0]) > 2
        if is_spaced and not is_grid and (len(rows[0]) == 1 or words_per_cell(rows[0]) > 1.5):
            return 0
        return max(widths.values()) / len(rows)

    scores = {delimiter: evenness(delimiter) for delimiter in _DELIMITERS}
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] >= 0.5 else None


def first_rows(text: str, delimiter: str | None) -> list[Row]:
    rows = numbered_rows(text[:_CHARACTERS_JUDGED], delimiter, strict=False)
    return [row for _, row in islice(rows, ROWS_JUDGED)]


def numbered_rows(
    text: str, delimiter: str | None, strict: bool = True
) -> Iterator[tuple[int, Row]]:
    """Each row that isn't blank, with the number of the line where it starts.

    TSV and single columns are often written with no quoting. There, a quotation mark that doesn't
    enclose a cell is part of the text. In CSV it is a mistake, unless `strict` is off.
    """
    delimiter = delimiter or _ONE_COLUMN
    quoting = _Quoting(text, delimiter)
    number, start = 1, 0
    while start < len(text):
        end = text.find("\n", start) + 1 or len(text)
        line, row, lines = text[start:end], None, 1
        if '"' in line:
            quoted = quoting.row.match(text, start)
            if quoted and not quoting.swallows_rows(quoted[0]):
                row, end, lines = quoting.cells(quoted[0]), quoted.end(), quoted[0].count("\n")
            elif not quoted and strict and delimiter not in ("\t", _ONE_COLUMN):
                raise LabError(
                    f"A quotation mark on line {number:,} is not closed, or not doubled. "
                    "Mend it, or save the table again from a spreadsheet."
                )
        row = row or line.removesuffix("\n").split(delimiter)
        if any(map(str.strip, row)):
            yield number, row
        number, start = number + lines, end


class _Quoting:
    """How one text's quotation marks are to be read."""

    def __init__(self, text: str, delimiter: str) -> None:
        mark, start = re.escape(delimiter), text[:_CHARACTERS_JUDGED]
        padding = " *" if f"{delimiter} " in start.partition("\n")[0] else ""
        cell = rf'(?:{padding}"({_INSIDE_QUOTES})" *|(?!")([^{mark}\n]*+))'
        self.row = re.compile(rf"(?:{cell}{mark})*+{cell}(?:\n|\Z)")
        self._cell = re.compile(rf"{cell}(?:{mark}|\n)")
        self._delimiter = delimiter
        self._separator = re.compile("\t" if delimiter == "\t" else rf"{mark}(?! )")
        plain = [line for line in start.split("\n", ROWS_JUDGED)[:ROWS_JUDGED] if delimiter in line]
        self._separators = mode(len(self._separator.findall(line)) for line in plain or [""])
        # A writer that quotes a comma can be trusted to have doubled its quotation marks.
        quoted_delimiter = rf'(?m)(?:^|{mark})"[^"\n{mark}]*+{mark}[^"\n]*+"(?:{mark}|$)'
        self._is_trusted = delimiter != "\t" and bool(re.search(quoted_delimiter, start))

    def cells(self, row: str) -> Row:
        found = self._cell.findall(row if row.endswith("\n") else row + "\n")
        return [plain or quoted.replace('""', '"') for quoted, plain in found]

    def swallows_rows(self, row: str) -> bool:
        """Whether what seems to be a cell of several lines is whole rows between stray marks."""
        if self._is_trusted or not self._separators or "\n" not in row[:-1]:
            return False
        lines = [line for line in row.split("\n") if line.strip()]
        whole = (len(self._separator.findall(line)) >= self._separators for line in lines)
        return fmean(whole) > 0.8
