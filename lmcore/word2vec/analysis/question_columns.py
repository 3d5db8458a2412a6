"""Which kind of questions a table holds, and in which columns.

Headings decide if they can, and otherwise the shape of the rows. If neither is certain, the user is
asked: a score for the wrong kind looks just like any other.
"""

import re
from collections import Counter
from dataclasses import dataclass
from statistics import mode
from typing import Literal, NamedTuple

from lmcore.errors import LabError

Kind = Literal["pairs", "analogies", "triples"]

KINDS: dict[Kind, str] = {"pairs": "Rated pairs", "analogies": "Analogies", "triples": "Triples"}
TITLE_LINES = 6  # Headings are looked for in this many lines.
FORMATS = (
    "Each line needs two words and a rating, three words (word, closer, further), "
    "or the four words of an analogy."
)
_WORDS: dict[Kind, int] = {"pairs": 2, "triples": 3, "analogies": 4}

_NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d+)?", re.IGNORECASE)
_FLAGS = {"yes", "no", "true", "false", "correct", "incorrect"}
_COUNTING = (["0", "1", "2"], ["1", "2", "3"])
_TAG = re.compile(r"[nvajr]|nn|vb|jj|rb|adj|adv|nouns?|verbs?|adjectives?|adverbs?")

_WORD_HEADING = re.compile(r"(word|w|term)[ _]?[\dabcd]?|expected|answer|target|first|second")
_NUMBERED_HEADING = re.compile(r"(word|w|term)[ _]?[1-4]|(word|term)[ _][abcd]")
_RATING_HEADING = re.compile(r"rating|score|sim(ilarity)?|relatedness|human.*|simlex999")
_SECTION_HEADING = re.compile(r"type|category|section|relation")
_PLACES = {mark: place for marks in ("1234", "abcd") for place, mark in enumerate(marks, 1)}
_TRIPLE_HEADINGS = (
    "word|anchor|target",
    "(closer?|near(er)?|positive|similar|related)([ _]word)?",
    "(f[ua]rther|far|negative|dissimilar|unrelated)([ _]word)?",
)

# A shape has a letter for each column: Words; Tags, which are words that name a part of speech or
# often repeat; Flags such as yes; Integers; or other Numbers.
_CERTAIN_SHAPES: dict[Kind, str] = {
    "pairs": "I*[WT]{2}F*T?[IN].*|I*[IN][WT]{2}|[WTIN]{2}[IN]",
    "triples": "I*[WT]{3}",
    "analogies": "I*[WT]{4}",
}


class UnclearKindError(LabError):
    """The file could hold any of `kinds`. A page offers them."""

    def __init__(self, kinds: list[Kind]) -> None:
        self.kinds = kinds
        names = " or ".join(kinds)
        super().__init__(f"These questions may be {names}, but the columns don't make it certain.")


class Line(NamedTuple):
    number: int
    section: str
    cells: list[str]
    stray: bool = False  # It lacks the delimiter that the other lines have.

    @property
    def width(self) -> int:
        return max((place for place, cell in enumerate(self.cells, 1) if cell), default=0)

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Columns:
    kind: Kind
    words: list[int]
    width: int  # A line with more cells than this has a word too many.
    rating: int | None = None
    section: int | None = None


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def find_columns(lines: list[Line], kind: Kind | None) -> tuple[Columns, list[Line], list[str]]:
    """The columns, the lines that hold questions, and notes on what was decided."""
    lines = [line for line in lines if line.width > 1 or not line.cells[0].isdecimal()]
    headings, titles, lines = _without_headings(lines)
    if not lines:
        raise LabError(f"The file holds no questions. {FORMATS}")
    width = mode(line.width for line in reversed(lines))
    shape = "".join(_letter([line.cell(column) for line in lines]) for column in range(width))
    columns = _by_headings(headings, shape)
    if columns is None or kind not in (None, columns.kind):
        columns = _by_shape(kind or _certain_kind(shape, headings, lines), shape)
    if columns is None:
        raise LabError(f"The columns don't make {kind}. {FORMATS}")

    notes = [f"Line {line.number} is taken for a heading." for line in titles]
    if columns.rating is not None and re.search("[IN]", shape[max(columns.rating, 2) + 1 :]):
        which = f"“{headings[columns.rating]}”" if columns.rating < len(headings) else "The first"
        notes.append(f"The file has several columns of numbers. {which} is the rating.")
    return columns, lines, notes


def _without_headings(lines: list[Line]) -> tuple[list[str], list[Line], list[Line]]:
    """The columns' names if there are any, the other lines passed over, and the lines below."""
    if not lines:
        return [], [], []
    width = mode(line.width for line in reversed(lines))
    ratings = Counter(column for line in lines for column in _may_be_ratings(line))
    rated = 2 * max(ratings.values(), default=0) >= len(lines)
    top = lines[:TITLE_LINES]
    for place, line in enumerate(top):
        names = [cell.lower() for cell in line.cells[: line.width]]
        if _are_headings(names, lines[place + 1 : place + 2]):
            below = [row for row in lines[place + 1 :] if row.cells != line.cells]
            if below and below[0].cells[0].isdecimal() and below[0].width == len(names) + 1:
                names = ["", *names]  # R gives no name to its column of row numbers.
            return names, lines[:place], below
        if line.width == width and not line.stray and bool(_may_be_ratings(line)) == rated:
            break
    is_question = [
        bool(_may_be_ratings(row)) if rated else row.width > 2 and not row.stray for row in top
    ]
    first = is_question.index(True) if any(is_question) else 0
    return [], lines[:first], lines[first:]


def _may_be_ratings(line: Line) -> set[int]:
    """The columns of numbers that come after two words, or just before the last two."""
    columns = {line.width - 3, *range(2, line.width)} if line.width > 2 else set()
    return {column for column in columns if is_number(line.cells[column])}


def _are_headings(names: list[str], following: list[Line]) -> bool:
    if len(names) < 3 or any(map(is_number, names)):
        return False
    usual = all(_WORD_HEADING.fullmatch(name) or _RATING_HEADING.fullmatch(name) for name in names)
    numbered = sum(bool(_NUMBERED_HEADING.fullmatch(name)) for name in names) > 1
    below = following[0].cells if following else [""]
    over_row_numbers = below[0].isdecimal() and names[0] in ("", "id", "index", "unnamed: 0")
    lettered = names == list("abcd") and len(below[0]) > 1
    return usual or numbered or over_row_numbers or lettered or _triple_columns(names) is not None


def _triple_columns(names: list[str]) -> list[int] | None:
    found = [[i for i, n in enumerate(names) if re.fullmatch(h, n)] for h in _TRIPLE_HEADINGS]
    return [columns[0] for columns in found] if all(found) else None


def _letter(column: list[str]) -> str:
    cells = Counter(cell.lower() for cell in column if cell)
    if not cells:
        return "-"
    numbers = [cell for cell in cells if is_number(cell)]
    if 2 * sum(cells[cell] for cell in numbers) > cells.total():
        return "I" if all(map(str.isdecimal, cells)) else "N"
    if (cells.keys() <= _FLAGS and cells.total() > 1) or cells.keys() == {"y", "n"}:
        return "F"
    return "T" if all(map(_TAG.fullmatch, cells)) or 2 * len(cells) <= cells.total() else "W"


def _by_headings(names: list[str], shape: str) -> Columns | None:
    def named(pattern: re.Pattern[str]) -> list[int]:
        return [i for i, name in enumerate(names[: len(shape)]) if pattern.fullmatch(name)]

    width, section = max(len(names), len(shape)), next(iter(named(_SECTION_HEADING)), None)
    if triple := _triple_columns(names):
        return Columns("triples", triple, width, section=section)
    words = [i for i in named(_WORD_HEADING) if shape[i] != "F"]
    words = words or [names.index(name) for name in "abcd" if name in names]
    words.sort(key=lambda i: _PLACES.get(re.sub(r"^(word|w|term)[ _]?", "", names[i]), 5))
    if len(words) == 4:
        return Columns("analogies", words, width, section=section)
    numbers = [i for i, letter in enumerate(shape) if letter in "IN" and i not in words]
    ratings = [i for i in named(_RATING_HEADING) if i in numbers]
    if len(words) == 2 and (ratings := ratings or [i for i in numbers if i > max(words)]):
        return Columns("pairs", words, width, ratings[0])
    return None


def _certain_kind(shape: str, names: list[str], lines: list[Line]) -> Kind:
    possible = [kind for kind in KINDS if _by_shape(kind, shape)]
    if re.fullmatch("I*[WT]{2}F+", shape):
        raise LabError(f"Column {shape.index('F') + 1} holds yes or no, not words. {FORMATS}")
    if not possible:
        columns = f"{len(shape)} columns" if len(shape) > 1 else "one column"
        raise LabError(f"Most lines of the file have {columns}. {FORMATS}")

    filled = shape.replace("-", "")
    kind = next((kind for kind in possible if re.fullmatch(_CERTAIN_SHAPES[kind], filled)), None)
    over_words = [name for name, letter in zip(names, shape, strict=False) if letter in "WT"]
    other_headings = kind == "triples" and not all(map(_WORD_HEADING.fullmatch, over_words))
    numbered = (
        re.fullmatch("I[WT]{2}", filled) and [line.cells[0] for line in lines[:3]] in _COUNTING
    )
    if kind is None or other_headings or numbered:
        raise UnclearKindError(possible)
    return kind


def _by_shape(kind: Kind, shape: str) -> Columns | None:
    """The first columns of words; and for pairs, the first numbers after them, or else before."""
    count, filled = _WORDS[kind], [i for i, letter in enumerate(shape) if letter not in "-F"]
    words = [i for i in filled if shape[i] in "WT"][:count]
    if len(words) < count and kind == "pairs" and len(filled) == 3:  # Words can be numbers.
        words = filled[:count]
    if len(words) < count:
        return None
    if kind != "pairs":
        return Columns(kind, words, len(shape))
    numbers = [i for i in filled if shape[i] in "IN" and i not in words]
    ratings = [i for i in numbers if i > words[1]] or numbers[-1:]
    return Columns(kind, words, len(shape), ratings[0]) if ratings else None
