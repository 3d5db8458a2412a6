"""CSV and TSV as spreadsheets and people write them: any delimiter, titles, or no header."""

import csv
import io
import re
from collections import Counter
from contextlib import suppress
from itertools import islice
from statistics import mode

from lmcore.errors import LabError
from lmcore.text.formats.tables import ROWS_JUDGED, TEXT_NAMES, Table, words_per_cell
from lmcore.text.limits import SCRIPT_LIMIT
from lmcore.text.preparation import Preparation
from lmcore.text.tokens.scripts import STOPS

Row = list[str]

_DELIMITERS = "\t;,|"
_ONE_COLUMN = "\x1f"  # a delimiter that no text has
_TITLE_ROWS = 10
_PLAIN_HEADER = re.compile(r'"?[\w.-]*"?(?:[\t;,]"?[A-Za-z][\w.-]*"?)+\n', re.ASCII)

csv.field_size_limit(SCRIPT_LIMIT)


def looks_delimited(text: str, preparation: Preparation) -> bool:
    """For a file whose name doesn't say: a row of plain names, over even rows that have phrases."""
    if wanted := preparation.column:
        top = _first_rows(text, _delimiter(text))[:_TITLE_ROWS]
        if any(len(row) > 1 and _names_text(row, wanted) for row in top):
            return True
    if preparation.pretokenized or not _PLAIN_HEADER.match(text):
        return False
    header, *rows = _first_rows(text, _delimiter(text))
    even = len(header) > 1 and all(len(row) == len(header) for row in rows)
    return even and any(words_per_cell(cells) >= 2 for cells in zip(*rows, strict=True))


def read_delimited(text: str, wanted: str | None) -> Table:
    delimiter = _delimiter(text)
    rows = _rows(text, delimiter)
    if not rows:
        return Table({})
    rows = rows[_title_rows(rows, wanted) :]
    width = len(rows[0])
    header = rows.pop(0) if _has_header(rows, wanted) else [""] * width
    rows = [row for row in rows if row != header]  # Files joined end to end repeat it.
    _mend_overfull_rows(rows, width, delimiter)

    columns: dict[str, list[str]] = {}
    for place, title in enumerate(header):
        name = " ".join(title.split()) or str(place + 1)
        name = f"{name} ({place + 1})" if name in columns else name
        columns[name] = [row[place] for row in rows if place < len(row)]
    return Table(columns)


def _mend_overfull_rows(rows: list[Row], width: int, delimiter: str) -> None:
    """Put back unquoted commas, which is safe only when they must belong to the last column."""
    overfull = [row for row in rows if any(row[width:])]
    if not overfull:
        return
    regular = [row for row in rows if len(row) == width] or overfull
    if any(words_per_cell([row[place] for row in regular]) > 1.5 for place in range(width - 1)):
        raise LabError(
            f"The row that begins {delimiter.join(overfull[0])[:40]!r} has more cells than "
            "the first row. Put quotation marks round text that contains the delimiter."
        )
    for row in overfull:
        row[width - 1 :] = [delimiter.join(row[width - 1 :])]


def _first_rows(text: str, delimiter: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text[:1_000_000]), delimiter=delimiter, skipinitialspace=True)
    return list(islice(filter(_filled, reader), ROWS_JUDGED))


def _delimiter(text: str) -> str:
    """The one that cuts most rows into the same number of cells."""

    def evenness(delimiter: str) -> float:
        rows = _first_rows(text, delimiter)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if not widths:
            return 0
        if any(_names_text(row, None) for row in rows[:_TITLE_ROWS] if len(row) > 1):
            return 2
        # In a sentence, a space follows a comma or a semicolon. In a table, it seldom does.
        first = text[text.index(delimiter) :][:2]
        if first in (", ", "; ") and (len(rows[0]) == 1 or words_per_cell(rows[0]) > 1.5):
            return 0
        return max(widths.values()) / len(rows)

    best = max(_DELIMITERS, key=evenness)
    return best if evenness(best) >= 0.5 else _ONE_COLUMN


def _rows(text: str, delimiter: str) -> list[Row]:
    if delimiter in ("\t", _ONE_COLUMN):
        with suppress(csv.Error):
            return list(
                filter(_filled, csv.reader(io.StringIO(text), delimiter=delimiter, strict=True))
            )
        # Such files are often written with no quoting, so a quotation mark is part of the text.
        return list(filter(_filled, (line.split(delimiter) for line in text.split("\n"))))
    padded = f"{delimiter} " in text[: text.find("\n")]
    reader = csv.reader(
        io.StringIO(text), delimiter=delimiter, strict=True, skipinitialspace=padded
    )
    try:
        return list(filter(_filled, reader))
    except csv.Error:
        raise LabError(
            f"A quotation mark at or above line {reader.line_num} is not closed, or not doubled. "
            "Mend it, or save the table again from a spreadsheet."
        ) from None


def _title_rows(rows: list[Row], wanted: str | None) -> int:
    """How many rows lie above the table. A title doesn't reach across it, or leaves gaps."""
    top, judged = rows[:_TITLE_ROWS], rows[:ROWS_JUDGED][::-1]
    reach = mode(map(_reach, judged))
    filled = mode(_filled(row[1:]) for row in judged)  # pandas leaves its first column unnamed.

    def begins_table(row: Row) -> bool:
        if _names_text(row, wanted) and _reach(row) >= min(reach, 2):
            return True
        return reach > 1 and _reach(row) >= reach and _filled(row[1:]) >= filled

    return next((place for place, row in enumerate(top) if begins_table(row)), 0)


def _has_header(rows: list[Row], wanted: str | None) -> bool:
    """Whether the first row is unlike the rest."""
    first, rest = rows[0], [row for row in rows[:ROWS_JUDGED] if row != rows[0]]
    if _names_text(first, wanted):
        return True
    for place, cell in enumerate(first):
        below = [row[place] for row in rest if place < len(row) and row[place].strip()]
        if below and all(map(_is_figure, below)):
            return not _is_figure(cell)
        if cell in below:
            return False
    return all(words_per_cell([cell]) <= 2 and not cell.endswith(tuple(STOPS)) for cell in first)


def _names_text(row: Row, wanted: str | None) -> bool:
    names = {wanted.casefold()} if wanted and not wanted.isdigit() else TEXT_NAMES
    return any(cell.strip().casefold() in names for cell in row)


def _is_figure(cell: str) -> bool:
    return cell.strip()[:1].isdigit() and words_per_cell([cell]) <= 1


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _reach(row: Row) -> int:
    return max(place for place, cell in enumerate(row, 1) if cell.strip())
