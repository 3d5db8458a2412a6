"""Printed lines -> paragraphs, without page numbers, running heads or the marks of lists."""

import math
import re
from collections import Counter
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from lmcore.text.decisions import Omission
from lmcore.text.layout.wrapping import ends_in_stop, full_width, is_full

_PAGE_NUMBER = re.compile(r"[-–—\[( ]*(?:\d{1,4}(?: ?/ ?\d{1,4})?|[ivx]{1,5})[-–—\]) ]*")
_PAGE_OF = re.compile(
    r"(?i)(?:page|p\.|seite|p[áa]gina|стр\.?|страница) ?\d+(?: ?(?:/|\w{2,3}) ?\d+)?"
    r"|第 ?\d+ ?页.{0,9}"
)
_BULLET = re.compile(r"[•◦▪■●○‣∙·\x7f\uf0a7\uf0b7]\s*|[-*]\s+")
_NUMBERED = re.compile(r"(?:\d{1,2}(?:\.\d{1,2})*[.)]|\(\d{1,2}\)|\(?[a-z]\))\s+")
_EDGE_LINES = 2


class PrintedLine(NamedTuple):
    """What isn't known is NaN, with which every comparison is false."""

    text: str
    height: float  # above the foot of the page
    size: float  # of the type


def paragraphs_of_pages(pages: list[list[PrintedLine]]) -> tuple[str, list[Omission]]:
    """The lines, with a blank one after each paragraph, heading or item of a list."""
    lines, furniture = _without_furniture(pages)
    setting, pieces, numbers = _Setting(lines), [], 0
    for place, line in enumerate(lines):
        text = line.text
        if not (place and setting.runs_on(lines[place - 1], line)):
            marker = _BULLET.match(text) or _NUMBERED.match(text)
            numbers += bool(_NUMBERED.match(text))
            text = "\n" + (text[marker.end() :] if marker else text)
        pieces.append(text)
    return "\n".join(pieces), [
        Omission.of_words(furniture, "page numbers and running heads"),
        Omission(numbers, "number", "those of the items in lists"),
    ]


def _without_furniture(pages: list[list[PrintedLine]]) -> tuple[list[PrintedLine], list[str]]:
    """A running head comes again and again at a page's edge, and seldom anywhere else."""
    edges = [_edges(page) for page in pages]
    everywhere = Counter(_shape(line) for page in pages for line in page)
    at_edges = Counter(
        _shape(page[place]) for page, edge in zip(pages, edges, strict=True) for place in set(edge)
    )
    body_size = _body_size([line for page in pages for line in page])

    def is_furniture(line: PrintedLine, is_outermost: bool) -> bool:
        if _PAGE_OF.fullmatch(line.text) or (is_outermost and _PAGE_NUMBER.fullmatch(line.text)):
            return True
        repeats = at_edges[_shape(line)]
        is_regular = repeats >= (2 if len(pages) < 4 else 3)
        is_heading = line.size > 1.15 * body_size
        return is_regular and repeats > 0.6 * everywhere[_shape(line)] and not is_heading

    body, furniture = [], []
    for page, edge in zip(pages, edges, strict=True):
        dropped = {one for one in edge if is_furniture(page[one], one in (edge[0], edge[-1]))}
        body += [line for place, line in enumerate(page) if place not in dropped]
        furniture += [page[place].text for place in dropped]
    return body, furniture


def _edges(page: list[PrintedLine]) -> list[int]:
    """The positions of the highest and lowest lines, which a file may hold in any order."""
    placed = [place for place, line in enumerate(page) if not math.isnan(line.height)]
    downwards = sorted(placed, key=lambda place: page[place].height) or list(range(len(page)))
    return downwards[:_EDGE_LINES] + downwards[-_EDGE_LINES:]


def _shape(line: PrintedLine) -> str:
    return re.sub(r"\d+", "0", line.text)


def _body_size(lines: list[PrintedLine]) -> float:
    sizes: Counter[float] = Counter()
    for line in lines:
        if line.size > 0:
            sizes[round(line.size, 1)] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=math.nan)


class _Setting:
    """How a document's running text is set: its type, its measure and its line spacing."""

    def __init__(self, lines: list[PrintedLine]) -> None:
        self.size = _body_size(lines)
        self.width = full_width([line.text for line in lines])
        breaks = [pair for pair in pairwise(lines) if not ends_in_stop(pair[0].text)]
        full = [(a, b) for a, b in breaks if is_full(a.text, b.text, self.width)]
        wraps = [(a, b) for a, b in full if b.text[0].isalpha() and not b.text[0].isupper()]
        spacings = [spacing for pair in wraps if (spacing := _spacing(*pair)) > 0]
        self.spacing = median(spacings) if spacings else math.nan
        # A list of sentences has its longest lines too, but capitals follow them; or it is bare.
        is_bare = not any(line.text[0].isupper() or ends_in_stop(line.text) for line in lines)
        self.wraps = len(wraps) >= len(full) / 5 and not is_bare

    def runs_on(self, line: PrintedLine, following: PrintedLine) -> bool:
        text, after = line.text, following.text
        if _BULLET.match(after) or (_NUMBERED.match(after) and not after[0].isdigit()):
            return False
        scale = self.size / line.size if line.size > 0 and self.size > 0 else 1
        width = self.width * min(scale, 1)
        is_resized = abs(following.size - line.size) > 0.12 * line.size
        is_apart = _spacing(line, following) > 1.25 * self.spacing
        if after[0].islower() and self.wraps:
            if is_resized or is_apart:
                return not ends_in_stop(text) and scale > 0.9 and is_full(text, after, width)
            return text.endswith(("-", "‐", "\xad", ",")) or is_full(text, after, 0.7 * width)
        if is_resized or is_apart or (_NUMBERED.match(after) and _ends_clause(text)):
            return False
        is_item = _NUMBERED.match(text) and _NUMBERED.match(after)
        return self.wraps and not is_item and is_full(text, after, 0.85 * width)


def _spacing(line: PrintedLine, following: PrintedLine) -> float:
    return (line.height - following.height) / line.size if line.size else math.nan


def _ends_clause(text: str) -> bool:
    return ends_in_stop(text) or text.endswith((":", ";"))
