"""Files of questions to put to vectors: rated pairs, analogies and triples.

    cat,dog,8.5              two words and how alike people find them
    man woman king queen     a is to b as c is to d; a line `: name` starts a section
    cat,dog,car              a word, a closer word and a further word

Commas, semicolons, tabs or spaces separate the columns. The rows' shape tells the kind.
"""

import csv
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from lmcore.errors import LabError
from lmcore.text import Upload, decode
from lmcore.word2vec.word_index import fold

Kind = Literal["pairs", "analogies", "triples"]

MAX_QUESTIONS = 50_000
TITLE_LINES = 5  # Headings are looked for in this many lines.
_FORMATS = (
    "Each line needs two words and a rating, three words (word, closer, further), "
    "or the four words of an analogy."
)
_NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d+)?")
_HEADING = re.compile(r"(word|w|term)[ _]?[\dabcd]?|expected|answer|rating|score")
_TRIPLE_HEADINGS = (
    "word|anchor|target",
    "(closer?|near(er)?|positive)([ _]word)?",
    "(f[ua]rther|far|negative)([ _]word)?",
)


@dataclass(frozen=True, eq=False, repr=False)
class Questions:
    """Words are folded to one case. Pairs have `ratings`; every row has a section, maybe ""."""

    kind: Kind
    rows: list[tuple[str, ...]]
    sections: list[str]
    ratings: list[float]
    note: str = ""

    def __repr__(self) -> str:
        return f"<Questions: {len(self.rows):,} {self.kind}>"


class _Line(NamedTuple):
    number: int
    section: str
    cells: list[str]


def read_questions(source: str | Path | bytes) -> Questions:
    """The questions in a file, given by its path or its bytes."""
    data = source if isinstance(source, bytes) else Upload.from_path(source).content
    return parse_questions(decode(data))


def parse_questions(text: str) -> Questions:
    lines = _by_triple_headings(_without_row_numbers(_lines(text)))
    for position, line in enumerate(lines[:TITLE_LINES]):
        if len(line.cells) > 2 and all(map(_HEADING.fullmatch, line.cells)):
            lines = lines[position + 1 :]
            break
    if not lines:
        raise LabError(f"The file holds no questions. {_FORMATS}")
    columns = Counter(_rating_column(line.cells) for line in lines)
    column = max(columns, key=lambda column: (columns[column], column is not None))
    return _words_only(lines) if column is None else _pairs(lines, column)


def _lines(text: str) -> list[_Line]:
    stripped = enumerate((line.strip("\ufeff ") for line in text.splitlines()), 1)
    wanted = [(number, line) for number, line in stripped if line and not line.startswith("#")]
    if len(wanted) > MAX_QUESTIONS:
        raise LabError(f"The file has {len(wanted):,} lines. The limit is {MAX_QUESTIONS:,}.")
    used = (
        mark for mark in "\t;," if 2 * sum(row.count(mark) > 1 for _, row in wanted) >= len(wanted)
    )
    delimiter = next(used, None)
    lines, section = [], ""
    for number, line in wanted:
        if line.startswith(":"):
            section = line.strip(":,;\t ")
        elif cells := _cells(number, line, delimiter):
            lines.append(_Line(number, section, cells))
    return lines


def _cells(number: int, line: str, delimiter: str | None) -> list[str]:
    try:
        cells = line.split()
        if delimiter and delimiter in line:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise LabError(f"Line {number:,} is not a row of a table. {_FORMATS}") from error
    return [fold(cell.strip()) for cell in cells if cell.strip()]


def _without_row_numbers(lines: list[_Line]) -> list[_Line]:
    """Spreadsheets and pandas often save a first column that numbers the rows."""
    if len(lines) < 2 or not all(line.cells[0].isdecimal() for line in lines[1:]):
        return lines
    if len(lines[-1].cells) < 4:
        return lines
    numbered = lines if lines[0].cells[0].isdecimal() else lines[1:]
    return [line._replace(cells=line.cells[1:]) for line in numbered]


def _by_triple_headings(lines: list[_Line]) -> list[_Line]:
    """If headings name a triple's columns, just those columns, in the usual order."""
    for position, line in enumerate(lines[:TITLE_LINES]):
        columns = [
            next((i for i, cell in enumerate(line.cells) if re.fullmatch(heading, cell)), -1)
            for heading in _TRIPLE_HEADINGS
        ]
        if -1 not in columns:
            return [
                row._replace(cells=[row.cells[i] for i in columns if i < len(row.cells)])
                for row in lines[position + 1 :]
            ]
    return lines


def _rating_column(cells: list[str]) -> int | None:
    """The first number after two words, or else a number before them."""
    candidates = [*range(2, len(cells)), 0] if len(cells) > 2 else []
    return next((i for i in candidates if _NUMBER.fullmatch(cells[i])), None)


def _pairs(lines: list[_Line], column: int) -> Questions:
    first = next(i for i, line in enumerate(lines) if _rating_column(line.cells) == column)
    notes = [f"Line {line.number} is taken for a heading." for line in lines[:first]]
    lines = lines[first if first <= TITLE_LINES else 0 :]
    for line in lines:
        if len(line.cells) <= max(column, 2) or not _NUMBER.fullmatch(line.cells[column]):
            raise LabError(f"Line {line.number:,} has no rating with its two words.")
    if any(_NUMBER.fullmatch(cell) for cell in lines[0].cells[max(column, 2) + 1 :]):
        notes.append("The file has several columns of numbers. The first is the rating.")
    return Questions(
        "pairs",
        [tuple(line.cells[:2] if column else line.cells[1:3]) for line in lines],
        [line.section for line in lines],
        [float(line.cells[column].replace(",", ".")) for line in lines],
        " ".join(notes),
    )


def _words_only(lines: list[_Line]) -> Questions:
    width = Counter(len(line.cells) for line in reversed(lines)).most_common(1)[0][0]
    if width not in (3, 4):
        raise LabError(f"Most lines of the file have {width} columns. {_FORMATS}")
    for line in lines:
        if len(line.cells) != width:
            raise LabError(
                f"Line {line.number:,} has {len(line.cells)} words, where the others have {width}."
            )
    kind: Kind = "triples" if width == 3 else "analogies"
    rows = [tuple(line.cells) for line in lines]
    return Questions(kind, rows, [line.section for line in lines], [])
