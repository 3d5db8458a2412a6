"""One file -> its text with a paragraph on each line, and the record of how that was found."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, islice

from lmcore.progress import Progress
from lmcore.text.decisions import Decisions, Extract, NoTextError, Omission, added_up
from lmcore.text.formats.opening import open_file, options_in_force
from lmcore.text.formats.tables.columns import Table
from lmcore.text.layout.gutenberg import without_gutenberg
from lmcore.text.layout.hyphens import settle_hyphens
from lmcore.text.layout.wrapping import is_wrapped, unwrap
from lmcore.text.preparation import Preparation
from lmcore.text.tokens.sentences import split_with_punkt
from lmcore.text.upload import Upload

_EXCERPT_PARAGRAPHS = 10
_EXCERPT_WIDTH = 500  # characters
_NEXT_ROW = "\n\0\n"  # keeps a table's rows apart while they are laid out as one text

# What scraping leaves in cells. Only known tags count, so `a <b and c> d` is safe, and so is <s>.
_ATTRIBUTES = r"""(?:\s+[\w-]+=(?:"[^"<>]*"|'[^'<>]*'|[^\s<>]+))*\s*/?>"""
_WEB_REMNANT = re.compile(
    rf"(?i)</?(?:(?P<line>br)|(?P<block>p|div|li|[ou]l|h[1-6]|blockquote)"
    rf"|[abiu]|em|strong|span|font|img|code){_ATTRIBUTES}"
    r"|&(?:amp|lt|gt|quot|apos|nbsp|[lr][sd]quo|[mn]dash|hellip|#\d{2,5}|#x[0-9a-f]{2,4});"
)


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
        return replace(file, left_out=added_up(file.left_out, [omission]))


def paragraphs_of(
    file: Upload, preparation: Preparation, limit: int, progress: Progress
) -> Paragraphs:
    options = options_in_force(file, preparation)
    found, decisions = open_file(file, options, preparation.pretokenized, limit, progress)
    left_out = [*decisions.left_out, *found.left_out]
    labels: Sequence[str] = ("",)
    mode = "single" if preparation.pretokenized else options.sentences

    if isinstance(found, Table):
        column = found.text_column(options.column)
        label_column = found.label_column(options.label_column, column)
        decisions = replace(
            decisions,
            columns=tuple(found.columns),
            column=column,
            label_column=label_column,
            header_row=found.header_row,
        )
        cells = found.columns[column]
        labels = (
            list(map(str.strip, found.columns[label_column])) if label_column else [""] * len(cells)
        )
        mode = mode or "wrapped"
        text = _rows_laid_out(cells, mode, preparation.pretokenized, left_out)
    elif preparation.pretokenized:
        text = found.text
    else:
        text, mode = _prose_laid_out(found, mode, left_out)

    if not any(map(str.isalnum, text)):
        problem = "has only punctuation, and no words" if text.strip() else "is empty"
        raise NoTextError(f"The text {problem}. Choose a file with some sentences in it.")
    if not preparation.pretokenized:
        text = settle_hyphens(text, preparation.language)
    if mode == "punkt":
        text = split_with_punkt(text, progress)
    first_lines = [0]
    if isinstance(found, Table):
        rows = text.split("\0")
        text, first_lines = "".join(rows), [0, *accumulate(row.count("\n") for row in rows[:-1])]
    decisions = replace(
        decisions, sentences=mode, left_out=added_up(left_out), excerpt=_excerpt(text)
    )
    return Paragraphs(text, decisions, first_lines, labels)


def _prose_laid_out(found: Extract, mode: str | None, left_out: list[Omission]) -> tuple[str, str]:
    text, licence = without_gutenberg(found.text)
    left_out.append(licence)
    natural = found.sentences or ("wrapped" if is_wrapped(text) else "lines")
    if mode == "wrapped" or (natural == "wrapped" and mode in (None, "punkt")):
        text = unwrap(text, blank_lines_only=found.sentences == "wrapped")
    return text, mode or natural


def _rows_laid_out(cells: list[str], mode: str, as_is: bool, left_out: list[Omission]) -> str:
    def tidied(cell: str) -> str:
        if "<" in cell or "&" in cell:
            cell = _WEB_REMNANT.sub(plain, cell)
        if "\n" not in cell:
            return cell
        cell, licence = without_gutenberg(cell.replace("\r\n", "\n"))
        left_out.append(licence)
        return unwrap(cell, blank_lines_only=True) if mode in ("wrapped", "punkt") else cell

    def plain(remnant: re.Match[str]) -> str:
        if remnant[0][0] == "&":
            return html.unescape(remnant[0])
        left_out.append(tag)
        return "\n" if remnant["line"] else "\n\n" if remnant["block"] else ""

    tag = Omission(1, "tag", "HTML in the cells")
    rows = cells if as_is else map(tidied, cells)
    return _NEXT_ROW.join(row.replace("\0", "") for row in rows)


def _excerpt(text: str) -> tuple[str, ...]:
    lines = (line[0].strip() for line in re.finditer(r"\S.*", text))
    return tuple(
        line if len(line) <= _EXCERPT_WIDTH else line[:_EXCERPT_WIDTH].rsplit(" ", 1)[0]
        for line in islice(lines, _EXCERPT_PARAGRAPHS)
    )
