"""A plain table of text, whose rows can each carry a colour."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from lmcore.plots.tables.figure import TableFigure

_CELL = "padding: 0.14em 0.4em; border-bottom: 1px solid var(--faint);"
_WORDS, _NUMBERS = "text-align: left; white-space: normal", "text-align: right"


@dataclass(frozen=True, eq=False)
class Listing(TableFigure):
    """The first `worded` columns are set to the left, and wrap where they would be cut."""

    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    title: str = ""
    colours: Sequence[str] = ()
    worded: int = 1

    def html(self) -> str:
        marks = [f"border-left: 6px solid {escape(colour)};" for colour in self.colours]
        body = "".join(
            self._row("td", row, marks[number] if marks else "")
            for number, row in enumerate(self.rows)
        )
        return (
            f'<div class="lm-figure"><header><b>{escape(self.title)}</b></header>'
            '<div style="overflow-x: auto"><table style="border-collapse: collapse">'
            f"<thead>{self._row('th', self.headings, '')}</thead><tbody>{body}</tbody>"
            "</table></div></div>"
        )

    def _row(self, tag: str, texts: Sequence[str], mark: str) -> str:
        weight = "font-weight: 600;" if tag == "th" else ""
        cells = (
            f'<{tag} style="{_CELL}{weight}{"" if column else mark}'
            f'{_WORDS if column < self.worded else _NUMBERS}">{escape(text)}</{tag}>'
            for column, text in enumerate(texts)
        )
        return f"<tr>{''.join(cells)}</tr>"
