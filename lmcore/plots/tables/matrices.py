"""Heatmaps as small multiples: the same rows and columns, and usually the same colours."""

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape

import numpy as np

from lmcore.arrays import Floats
from lmcore.plots.style import columns_filled
from lmcore.plots.tables.figure import TableFigure
from lmcore.plots.tables.scale import Scale, three_figures

ROOM = 72  # About so many letters fit across a large matrix.
LONGEST_LABEL, ONE_LINE = 32, 13  # letters
KEY_STEPS = 24
NEEDS_CONTRAST = 0.58  # On a stronger colour, the text takes the opposite one.


@dataclass(frozen=True, eq=False)
class Matrix:
    title: str
    values: Floats
    scale: Scale
    printed: Callable[[float], str] = three_figures
    colour: str = ""  # of a dot beside the title
    always_printed: bool = False  # Otherwise a small matrix prints only 0 and ∞.
    totals: Mapping[str, Sequence[str]] = field(default_factory=dict)  # more columns, when large
    footer: Mapping[str, Sequence[str]] = field(default_factory=dict)  # more rows, when large
    shades: Floats | None = None  # what the colours show, if not the values themselves


@dataclass(frozen=True, eq=False)
class Matrices(TableFigure):
    """A matrix that is alone, or is named by `large`, fills the figure and prints its numbers."""

    rows: Sequence[str]
    columns: Sequence[str]
    matrices: Mapping[str, Matrix]
    title: str = ""
    marked: tuple[int, int] | None = None  # a row and a column, outlined in every matrix
    chosen: str | None = None  # the matrix whose title stands out
    large: str | None = None

    def html(self) -> str:
        shown = self.matrices
        if self.large is not None and self.large in shown:
            shown = {self.large: shown[self.large]}
        is_large = len(shown) == 1
        header = f"<b>{escape(self.title)}</b>{_key([*shown.values()][-1].scale)}"
        switch = self._switch() if len(shown) < len(self.matrices) else ""
        sizes = {
            "labels": _widest(self.rows, *(matrix.footer for matrix in shown.values())),
            "rows": len(self.rows) + sum(len(matrix.footer) for matrix in shown.values()),
            "columns": len(self.columns),
        }
        if is_large:
            (matrix,) = shown.values()
            sizes["columns"] += len(matrix.totals)
            sizes["letters"] = letters = self._letters(matrix)
            layout, room = "large", 2 * letters
        else:
            across = 4 if len(self.columns) <= 11 else 2 if len(self.columns) <= 22 else 1
            layout, room = f"small across-{min(across, len(shown))}", 2
        upright = _widest(self.columns) > room
        tables = [self._table(name, matrix, is_large, upright) for name, matrix in shown.items()]
        style = ";".join(f"--{name}:{size}" for name, size in sizes.items())
        return (
            f'<div class="lm-figure"><header>{header}</header>{switch}'
            f'<div class="matrices {layout}" style="{style}">{"".join(tables)}</div></div>'
        )

    def _letters(self, matrix: Matrix) -> int:
        """A large cell's width: its number's, or its heading's if there is room for that."""
        numbers = map(matrix.printed, np.ravel(matrix.values).tolist())
        texts = _widest(numbers, *matrix.totals.values(), *matrix.footer.values())
        heading = _widest(self.columns)
        if heading > ONE_LINE:
            pieces = (re.split("(?<=[ _-])", label) for label in self.columns)
            heading = max(ONE_LINE, math.ceil(heading / 2), _widest(*pieces))
        return max(texts, min(heading, ROOM // len(self.columns)), 3)

    def _switch(self) -> str:
        titles = {"": "← All"} | {name: matrix.title for name, matrix in self.matrices.items()}
        buttons = (
            f'<button data-open="{escape(name)}" aria-pressed="{str(name == self.large).lower()}">'
            f"{escape(title)}</button>"
            for name, title in titles.items()
        )
        return f"<nav>{''.join(buttons)}</nav>"

    def _table(self, name: str, matrix: Matrix, is_large: bool, upright: bool) -> str:
        totals, footer = (matrix.totals, matrix.footer) if is_large else ({}, {})
        headings = "".join(_heading("col", label, upright) for label in [*self.columns, *totals])
        body = "".join(
            f"<tr>{_heading('row', label)}{cells}{_plain(total[row] for total in totals.values())}"
            "</tr>"
            for row, (label, cells) in enumerate(
                zip(self.rows, self._cells(matrix, is_large), strict=True)
            )
        )
        foot = "".join(
            f"<tr>{_heading('row', label)}{_plain(texts)}</tr>" for label, texts in footer.items()
        )
        chosen = "chosen" if name == self.chosen else ""
        return (
            f'<section data-name="{escape(name)}" class="{chosen}">'
            f"{'' if is_large else self._caption(name, matrix)}"
            f'<table class="{matrix.scale.palette}" aria-label="{escape(matrix.title)}">'
            f'<thead><tr><td class="corner"></td>{headings}</tr></thead>'
            f"<tbody>{body}</tbody><tfoot>{foot}</tfoot></table></section>"
        )

    def _caption(self, name: str, matrix: Matrix) -> str:
        dot = f'<i style="background:{escape(matrix.colour)}"></i>' if matrix.colour else ""
        value = matrix.printed(float(matrix.values[self.marked])) if self.marked else ""
        return (
            f'<div class="caption"><button data-open="{escape(name)}" title="Open it large">{dot}'
            f"{escape(matrix.title)}</button><span>{escape(value)}</span></div>"
        )

    def _cells(self, matrix: Matrix, is_large: bool) -> list[str]:
        """Each row's markup. Every cell holds its number, though a small one may not show it."""
        values = np.asarray(matrix.values, float)
        strengths = matrix.scale.strengths(values if matrix.shades is None else matrix.shades)
        rows = []
        for row in range(len(self.rows)):
            cells = []
            pairs = zip(values[row].tolist(), strengths[row].tolist(), strict=True)
            for column, (value, strength) in enumerate(pairs):
                text = shown = matrix.printed(value)
                if not is_large and matrix.always_printed and 1000 <= value < 99_500:
                    shown = f"{value / 1000:.0f}k"
                fits = len(shown) <= 3 and (matrix.always_printed or value in (0, math.inf))
                classes = ["cell", "" if is_large or fits else "quiet"]
                classes.append("marked" if (row, column) == self.marked else "")
                whole = f' title="{escape(text)}"' * (shown != text)
                cells.append(f"<td {_shading(strength, classes)}{whole}>{escape(shown)}</td>")
            rows.append("".join(cells))
        return rows


def _shading(strength: float, classes: Iterable[str] = ()) -> str:
    """The attributes of a coloured cell."""
    if math.isnan(strength):
        return f'class="{" ".join(filter(None, classes))}"'
    shade = ["shaded", "below" * (strength < 0), "strong" * (abs(strength) > NEEDS_CONTRAST)]
    return f'class="{" ".join(filter(None, [*classes, *shade]))}" style="--t:{abs(strength):.2f}"'


def _key(scale: Scale) -> str:
    values = scale.samples(KEY_STEPS)
    steps = "".join(
        f"<i {_shading(strength)}></i>" for strength in scale.strengths(values).tolist()
    )
    low, high = (three_figures(float(f"{value:.2g}")) for value in values[[0, -1]])
    return f'<span class="key {scale.palette}"><span>{low}</span>{steps}<span>{high}</span></span>'


def _heading(scope: str, label: str, upright: bool = False) -> str:
    shown = label
    if len(label) > LONGEST_LABEL:  # A history's end matters most, and a word's beginning.
        keep = LONGEST_LABEL - 1
        shown = f"…{label[-keep:]}" if scope == "row" else f"{label[:keep]}…"
    turned = ' class="upright"' * (upright and len(label) > 1)
    text = escape(shown)
    if scope == "col" and not turned:
        text = text.replace("_", "_<wbr>")  # so that a file's name can wrap
    return f'<th scope="{scope}"{turned}><span title="{escape(label)}">{text}</span></th>'


def _plain(texts: Iterable[str]) -> str:
    return "".join(f'<td class="total">{escape(text)}</td>' for text in texts)


def _widest(*groups: Iterable[str]) -> int:
    widths = (columns_filled(text[:LONGEST_LABEL]) for group in groups for text in group)
    return max(widths, default=0)
