"""One file -> its text with a paragraph on each line, and the record of how that was found."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, islice

from lmcore.progress import Progress
from lmcore.text.decisions import Decisions, Extract, NoTextError, Omission
from lmcore.text.formats.opening import open_file, options_in_force
from lmcore.text.formats.tables.columns import Table
from lmcore.text.formats.tags import without_tags
from lmcore.text.layout.gutenberg import without_gutenberg
from lmcore.text.layout.hyphens import settle_hyphens
from lmcore.text.layout.wrapping import is_wrapped, unwrap
from lmcore.text.preparation import Preparation
from lmcore.text.tokens.sentences import split_with_punkt
from lmcore.text.upload import FileOptions, Upload

_EXCERPT_PARAGRAPHS = 10
_EXCERPT_WIDTH = 500  # characters
_NEXT_ROW = "\n\0\n"  # keeps a table's rows apart while they are laid out as one text


@dataclass(frozen=True)
class Paragraphs:
    text: str
    decisions: Decisions
    first_lines: Sequence[int] = (0,)  # of each document: the whole file, or a table's rows
    labels: Sequence[str] = ("",)

    def accounting_for(self, documents: int) -> Decisions:
        """The decisions, once it is known how many of the documents had any tokens."""
        file, empty = self.decisions, len(self.labels) - documents
        reason = f"no words in the column {file.column}" if file.column else "no words in it"
        omission = Omission(empty, "row" if file.column else "file", reason)
        return file.leaving_out(omission)


def paragraphs_of(
    file: Upload, preparation: Preparation, limit: int, progress: Progress
) -> Paragraphs:
    options = options_in_force(file, preparation)
    as_is = preparation.pretokenized
    found, decisions = open_file(file, options, as_is, limit, progress)
    if isinstance(found, Table):
        part = _from_table(found, decisions, options, as_is)
    else:
        part = _from_prose(found, decisions, options.sentences, as_is)

    text = part.text
    if not any(map(str.isalnum, text)):
        problem = "has only punctuation, and no words" if text.strip("\0 \t\n") else "is empty"
        raise NoTextError(f"The text {problem}. Choose a file with some sentences in it.")
    if not as_is:
        text = settle_hyphens(text, preparation.language)
    if part.decisions.sentences == "punkt":
        text = split_with_punkt(text, progress)
    if isinstance(found, Table):
        rows = text.split("\0")
        first_lines = [0, *accumulate(row.count("\n") for row in rows[:-1])]
        text, part = "".join(rows), replace(part, first_lines=first_lines)
    return replace(part, text=text, decisions=replace(part.decisions, excerpt=_excerpt(text)))


def _from_prose(found: Extract, decisions: Decisions, mode: str | None, as_is: bool) -> Paragraphs:
    decisions = decisions.leaving_out(*found.left_out)
    if as_is:
        return Paragraphs(found.text, replace(decisions, sentences="single"))
    text, licence = without_gutenberg(found.text)
    natural = found.sentences or ("wrapped" if is_wrapped(text) else "lines")
    if mode == "wrapped" or (natural == "wrapped" and mode in (None, "punkt")):
        text = unwrap(text, blank_lines_only=found.sentences == "wrapped")
    return Paragraphs(text, replace(decisions.leaving_out(licence), sentences=mode or natural))


def _from_table(
    table: Table, decisions: Decisions, options: FileOptions, as_is: bool
) -> Paragraphs:
    column = table.text_column(options.column)
    label_column = table.label_column(options.label_column, column)
    mode = "single" if as_is else options.sentences or "wrapped"
    cells = table.columns[column]
    labels = list(
        map(str.strip, table.columns[label_column] if label_column else [""] * len(cells))
    )
    cells, left_out = (cells, []) if as_is else _tidied(cells, mode in ("wrapped", "punkt"))
    decisions = replace(
        decisions.leaving_out(*table.left_out, table.unused(column, label_column), *left_out),
        columns=tuple(table.columns),
        column=column,
        label_column=label_column,
        header_row=table.header_row,
        sentences=mode,
    )
    text = _NEXT_ROW.join(cell.replace("\0", "") for cell in cells)
    return Paragraphs(text, decisions, labels=labels)


def _tidied(cells: list[str], joins_lines: bool) -> tuple[list[str], list[Omission]]:
    tidied, left_out = [], []
    for cell in cells:
        if "<" in cell or "&" in cell:
            cell, tags = without_tags(cell)
            left_out += [tags] if tags.count else []
        if "\n" in cell:
            cell, licence = without_gutenberg(cell.replace("\r\n", "\n"))
            left_out += [licence] if licence.count else []
            cell = unwrap(cell, blank_lines_only=True) if joins_lines else cell
        tidied.append(cell)
    return tidied, left_out


def _excerpt(text: str) -> tuple[str, ...]:
    lines = (line[0].strip() for line in re.finditer(r"\S.*", text))
    return tuple(
        line if len(line) <= _EXCERPT_WIDTH else line[:_EXCERPT_WIDTH].rsplit(" ", 1)[0]
        for line in islice(lines, _EXCERPT_PARAGRAPHS)
    )
