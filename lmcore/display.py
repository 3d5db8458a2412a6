"""Results as a notebook shows them. Everything that is passed in as text is escaped."""

import math
from collections.abc import Iterable, Sequence
from html import escape

_LEFT = ' style="text-align: left"'


def table(headings: Sequence[object], rows: Iterable[Sequence[object]], caption: str = "") -> str:
    """An HTML table, with its first column set to the left. Format numbers before passing them."""
    head = _row("th", headings)
    body = "".join(_row("td", row) for row in rows)
    title = f"<caption>{text(caption)}</caption>" if caption else ""
    return f"<table>{title}<thead>{head}</thead><tbody>{body}</tbody></table>"


def plain_table(rows: Sequence[Sequence[str]]) -> str:
    """The same for a terminal. The first row is the headings."""
    first_width, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join(
        "  ".join([first.ljust(first_width), *map(str.rjust, others, widths)])
        for first, *others in rows
    )


def printed_perplexity(value: float) -> str:
    """Small ones are those that students check by hand, so they get more decimals.

    >>> [printed_perplexity(value) for value in (2.4816, 1184.73, 3.21e9, math.inf)]
    ['2.482', '1,184.7', '3.2e+09', '∞']
    """
    if not math.isfinite(value):
        return "∞"
    return format(value, ".4g" if value < 20 else ",.1f" if value < 1e7 else ".1e")


def paragraph(words: str, bold: bool = False) -> str:
    return f"<p><b>{text(words)}</b></p>" if bold else f"<p>{text(words)}</p>"


def formulas(*lines: str) -> str:
    """Lines of LaTeX, which must hold none of a user's text."""
    return "".join(rf"<p>\(\displaystyle {escape(line)}\)</p>" for line in lines)


class Formula(str):
    """LaTeX in a table's cell."""


def text(value: object) -> str:
    """Escaped for HTML, and hidden from MathJax if it could be taken for a formula."""
    if isinstance(value, Formula):
        return rf"\({escape(value)}\)"
    safe = escape(str(value))
    if "$" in safe or "\\" in safe:
        return f'<span class="tex2jax_ignore mathjax_ignore">{safe}</span>'
    return safe


def _row(tag: str, cells: Sequence[object]) -> str:
    first, *rest = map(text, cells)
    others = "".join(f"<{tag}>{cell}</{tag}>" for cell in rest)
    return f"<tr><{tag}{_LEFT}>{first}</{tag}>{others}</tr>"
