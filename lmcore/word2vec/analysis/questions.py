"""Files of questions to put to vectors: rated pairs, analogies and triples.

    cat,dog,8.5              two words and how alike people find them
    man woman king queen     a is to b as c is to d; a line `: name` starts a section
    cat,dog,car              a word, a closer word and a further word

Commas, semicolons, tabs or spaces separate the columns. `question_columns` finds the kind.
"""

import hashlib
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from lmcore.errors import LabError
from lmcore.text import Upload
from lmcore.text.formats.decoding import decoded
from lmcore.text.formats.tables.delimited import find_delimiter, numbered_rows
from lmcore.word2vec.analysis.question_columns import (
    KINDS,
    Columns,
    Kind,
    Line,
    find_columns,
    is_number,
)

MAX_QUESTIONS = 50_000


@dataclass(frozen=True, repr=False)
class Questions:
    """Words are as they were written. Pairs have `ratings`; every row has a section, maybe ""."""

    kind: Kind
    rows: list[tuple[str, ...]]
    sections: list[str]
    ratings: list[float]
    note: str = field(default="", compare=False)

    @property
    def description(self) -> str:
        """The kind that the file was read as, with its first question to check that by."""
        if self.kind == "pairs":
            example = f"{' and '.join(self.rows[0])}, rated {self.ratings[0]:g}"
        elif self.kind == "analogies":
            example = "{} is to {} as {} is to {}".format(*self.rows[0])
        else:
            example = "{} is closer to {} than to {}".format(*self.rows[0])
        return f"Read as {KINDS[self.kind].lower()}: {len(self.rows):,}, starting with “{example}”."

    @cached_property
    def digest(self) -> str:
        content = repr((self.kind, self.rows, self.sections, self.ratings))
        return hashlib.sha256(content.encode()).hexdigest()

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"<Questions: {len(self.rows):,} {self.kind}>"


def read_questions(
    source: str | Path | bytes, kind: Kind | None = None, encoding: str | None = None
) -> Questions:
    """The questions in a file, by its path or its bytes. An unclear `kind` must be given."""
    data = source if isinstance(source, bytes) else Upload.from_path(source).content
    text, _, replaced = decoded(data, encoding)
    questions = parse_questions(text, kind)
    mended = f" Invalid bytes that were replaced: {replaced:,}." if replaced else ""
    return replace(questions, note=(questions.note + mended).strip())


def parse_questions(text: str, kind: Kind | None = None) -> Questions:
    if kind is not None and kind not in KINDS:
        raise LabError(f"The kind must be one of {', '.join(KINDS)}, not {kind!r}.")
    columns, lines, notes = find_columns(_lines(text), kind)
    for line in lines:
        _check(line, columns)
    rating, section = columns.rating, columns.section
    return Questions(
        columns.kind,
        [tuple(line.cells[column] for column in columns.words) for line in lines],
        [line.section if section is None else line.cell(section) for line in lines],
        [] if rating is None else [float(line.cells[rating].replace(",", ".")) for line in lines],
        " ".join(notes),
    )


def _lines(text: str) -> list[Line]:
    """The cells of each line that is not blank, a comment or a section's name."""
    if (size := text.count("\n")) > 4 * MAX_QUESTIONS:
        raise _too_long(size)
    kept: dict[int, tuple[str, str]] = {}
    section = ""
    for number, line in enumerate((line.strip("\ufeff ") for line in text.splitlines()), 1):
        if line.startswith((":", '":')):
            section = line.strip('":,;\t ')
        elif line.strip() and not line.startswith("#"):
            kept[number] = section, line
    if len(kept) > MAX_QUESTIONS:
        raise _too_long(len(kept))

    table = "\n".join(kept[n][1] if n in kept else "" for n in range(1, max(kept, default=0) + 1))
    delimiter = find_delimiter(table.replace(", ", ",").replace("; ", ";"))  # No cell is prose.
    rows = dict(numbered_rows(table, delimiter, strict=False))
    # "cat dog 8,5" has a comma, but it is the spaces that make its columns.
    spaced = [Line(n, section, _tidy(line.split())) for n, (section, line) in kept.items()]
    is_table = 2 * sum(len(cells) > 2 for cells in rows.values()) >= len(rows)
    if not is_table and any(line.width > 2 for line in spaced):
        return spaced
    used = {place for cells in rows.values() for place, cell in enumerate(cells) if cell.strip()}
    rows = {n: [c for place, c in enumerate(cells) if place in used] for n, cells in rows.items()}
    if delimiter == "\t" and len(set(map(len, rows.values()))) > 1:  # Tabs may line columns up.
        rows = {number: list(filter(str.strip, cells)) for number, cells in rows.items()}
    return [
        Line(n, kept[n][0], _tidy(cells[0].split() if len(cells) == 1 else cells), len(cells) == 1)
        for n, cells in rows.items()
    ]


def _tidy(cells: list[str]) -> list[str]:
    stripped = map(str.strip, cells)
    return [
        cell[1:-1] if len(cell) > 2 and cell[0] == cell[-1] == '"' else cell for cell in stripped
    ]


def _too_long(lines: int) -> LabError:
    return LabError(f"The file has {lines:,} lines. The limit is {MAX_QUESTIONS:,}.")


def _check(line: Line, columns: Columns) -> None:
    wanted = len(columns.words)
    found = sum(bool(line.cell(column)) for column in columns.words)
    if columns.rating is not None:
        if found < wanted or not is_number(line.cell(columns.rating)):
            raise LabError(f"Line {line.number:,} has no rating with its two words.")
    elif (found := found + max(line.width - columns.width, 0)) != wanted:
        raise LabError(f"Line {line.number:,} should have {wanted} words, but has {found}.")
