"""An Excel workbook as a table."""

import io
from dataclasses import replace
from typing import Any

from lmcore.progress import Progress, tracked
from lmcore.text.decisions import Omission
from lmcore.text.formats.archives import damage_reported, opened_zip
from lmcore.text.formats.tables.cells import TITLE_ROWS, Row, names_text
from lmcore.text.formats.tables.columns import Table
from lmcore.text.formats.tables.header import table_of
from lmcore.text.limits import check_cells
from lmcore.text.upload import FileOptions

Sheet = list[tuple[int, Row]]

_MOST_ROWS = 1_048_576


def read_excel(content: bytes, options: FileOptions, limit: int, progress: Progress) -> Table:
    """The sheet with the most text, and any others whose first row is the same.

    A sheet that has the column asked for comes before one that hasn't.
    """
    with damage_reported("Excel file"):
        opened_zip(content, limit)
        import openpyxl

        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        sheets = {sheet.title: _rows(sheet, progress) for sheet in book.worksheets}

    def merit(sheet: Sheet) -> tuple[bool, int]:
        is_named = any(names_text(row, options.column) for _, row in sheet[:TITLE_ROWS])
        return is_named and bool(options.column), sum(len("".join(row)) for _, row in sheet)

    chosen = max(sheets.values(), key=merit, default=[])
    rows, left_out = [], []
    for name, sheet in sheets.items():
        if sheet and sheet[0][1] == chosen[0][1]:
            rows += sheet
        else:
            left_out.append(Omission(len(sheet), "row", f"the sheet {name}, with other columns"))
    table = table_of(rows, options)
    return replace(table, left_out=[*table.left_out, *left_out])


def _rows(sheet: Any, progress: Progress) -> Sheet:
    total, rows = sheet.max_row or _MOST_ROWS, []
    sheet.reset_dimensions()  # Some programs write a wrong size, which would cut the sheet short.
    reading = tracked(
        sheet.values, total, "Reading the sheet", lambda task, done: progress(task, min(done, 1))
    )
    for number, values in enumerate(reading, 1):
        check_cells(number, max(len(values), 1))
        row = ["" if value is None else str(value) for value in values]
        while row and not row[-1].strip():
            row.pop()
        if row:
            rows.append((number, row))
    return rows
