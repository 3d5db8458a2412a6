"""How much reading may build. Each limit lies above anything that real text has."""

from lmcore.errors import LabError

SCRIPT_LIMIT = 500_000_000  # bytes, for the command line and notebooks
MAX_LINES = 10_000_000  # or one for every 10 characters, if that is more
MAX_CELLS = 50_000_000
MAX_FILES = 200_000  # in one archive


def check_size(size: int, limit: int) -> None:
    if size > limit:
        higher = f", or the command line, which takes {SCRIPT_LIMIT / 1e6:g} MB"
        raise LabError(
            f"The text is past the limit of {limit / 1e6:g} MB, counted after unpacking. "
            f"Use a part of it{higher if limit < SCRIPT_LIMIT else ''}."
        )


def check_count(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise LabError(
            f"The text has more than {limit:,} {things}, which is the limit. Use a part of it."
        )


def check_lines(text: str) -> None:
    if len(text) > MAX_LINES:
        check_count(text.count("\n"), max(MAX_LINES, len(text) // 10), "lines")


def check_cells(rows: int, columns: int) -> None:
    check_count(rows * columns, MAX_CELLS, "cells")
