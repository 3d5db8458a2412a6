"""Rows -> a table: its titles, its header if it has one, and its columns."""

import re
from collections.abc import Iterable
from itertools import takewhile
from statistics import fmean, mode

from lmcore.errors import LabError
from lmcore.text.decisions import Omission
from lmcore.text.formats.tables.cells import (
    ROWS_JUDGED,
    TITLE_ROWS,
    Row,
    listed,
    names_text,
    words_per_cell,
)
from lmcore.text.formats.tables.columns import Table
from lmcore.text.formats.tables.delimited import find_delimiter, first_rows, numbered_rows
from lmcore.text.layout.wrapping import ends_in_stop
from lmcore.text.limits import check_cells
from lmcore.text.upload import FileOptions

_PLAIN_HEADER = re.compile(r'"?[\w.-]*"?(?:[\t;,]"?[A-Za-z][\w.-]*"?)+\n', re.ASCII)
_TITLES_UNNAMED = 3  # lines above a table that nothing but its tabs gives away
_ADDRESS = re.compile(r" *[^\s@:]+(?:@|://)\S+")


def looks_delimited(text: str) -> bool:
    """For a file whose name doesn't say: even rows of phrases or labels, with names or tabs."""
    has_names = bool(_PLAIN_HEADER.match(text))
    if not has_names and "\t" not in text:
        return False
    rows = first_rows(text, find_delimiter(text) if has_names else "\t")
    width = mode(map(len, rows or [[]]))
    titles = sum(1 for _ in takewhile(lambda row: len(row) < width, rows[:_TITLES_UNNAMED]))
    even = [row for row in rows if len(row) == width]
    if width < 2 or len(even) < max(0.95 * (len(rows) - titles), 2 + titles):
        return False
    columns = list(zip(*even[has_names:], strict=True))
    is_indented = fmean(_filled(row) < 2 for row in even) > 0.5
    has_phrases = any(words_per_cell(cells) >= 2 for cells in columns)
    has_labels = width == 2 and any(1 < len(set(cells)) <= len(cells) / 5 for cells in columns)
    return not is_indented and (has_phrases or has_labels)


def names_column(text: str, column: str) -> bool:
    top = first_rows(text, find_delimiter(text))[:TITLE_ROWS]
    return any(len(row) > 1 and names_text(row, column) for row in top)


def read_delimited(text: str, options: FileOptions) -> Table:
    delimiter = find_delimiter(text)
    return table_of(numbered_rows(text, delimiter), options, delimiter)


def table_of(
    numbered: Iterable[tuple[int, Row]], options: FileOptions, delimiter: str | None = None
) -> Table:
    numbers, rows = [], []
    for number, row in numbered:
        numbers.append(number)
        rows.append(row)
    if not rows:
        return Table({})
    if options.header_row is None:
        top = _title_rows(rows, options.column)
        has_header = _has_header(rows[top : top + ROWS_JUDGED], options.column)
    elif options.header_row and options.header_row not in numbers:
        raise LabError(f"No row starts on line {options.header_row}. Choose another header row.")
    else:
        has_header = options.header_row > 0
        top = numbers.index(options.header_row) if has_header else 0

    header, body = rows[top] if has_header else [], rows[top + has_header :]
    kept = [row for row in body if row != header]  # Files joined end to end repeat it.
    width = len(header) or mode(map(len, body))
    if delimiter:
        _mend_overfull_rows(kept, width, delimiter)
    else:
        width = max([width, *map(len, kept)])
    check_cells(len(kept), width)

    columns: dict[str, list[str]] = {}
    for place in range(width):
        name = " ".join(header[place].split() if place < len(header) else ()) or str(place + 1)
        name = f"{name} ({place + 1})" if name in columns else name
        columns[name] = [row[place] if place < len(row) else "" for row in kept]
    left_out = [
        Omission(top, "row", "titles above the table"),
        Omission(
            has_header + len(body) - len(kept), "row", f"the header, which reads {listed(header)}"
        ),
    ]
    return Table(columns, left_out, numbers[top] if has_header else 0)


def _mend_overfull_rows(rows: list[Row], width: int, delimiter: str) -> None:
    """Put back unquoted commas, which is safe only when they must belong to the last column."""
    overfull = [row for row in rows if len(row) > width and any(row[width:])]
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


def _title_rows(rows: list[Row], wanted: str | None) -> int:
    """How many rows lie above the table. A title doesn't reach across it, or leaves gaps."""
    top, judged = rows[:TITLE_ROWS], rows[:ROWS_JUDGED][::-1]
    reach = mode(map(_reach, judged))
    filled = mode(_filled(row[1:]) for row in judged)  # pandas leaves its first column unnamed.

    def begins_table(row: Row) -> bool:
        if names_text(row, wanted) and _reach(row) >= min(reach, 2):
            return True
        return reach > 1 and _reach(row) >= reach and _filled(row[1:]) >= filled

    return next((place for place, row in enumerate(top) if begins_table(row)), 0)


def _has_header(rows: list[Row], wanted: str | None) -> bool:
    """Whether the first row is unlike the rest."""
    first, rest = rows[0], [row for row in rows if row != rows[0]]
    columns = [
        (cell, [row[place] for row in rest if place < len(row) and row[place].strip()])
        for place, cell in enumerate(first)
    ]
    if any(names_text([cell], wanted) and cell not in below for cell, below in columns):
        return True
    for cell, below in columns:
        for is_of_kind in (_is_figure, _ADDRESS.fullmatch):
            if below and all(map(is_of_kind, below)):
                return not is_of_kind(cell)
        if cell in below:
            return False
    # A longer name is still a name if it stands over sentences, and isn't one.
    return all(
        not ends_in_stop(cell)
        and (words_per_cell([cell]) <= 2 or (len(first) > 1 and all(map(ends_in_stop, below))))
        for cell, below in columns
    )


def _is_figure(cell: str) -> bool:
    return cell.strip().lstrip("-+")[:1].isdigit() and words_per_cell([cell]) <= 1


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _reach(row: Row) -> int:
    return max(place for place, cell in enumerate(row, 1) if cell.strip())
