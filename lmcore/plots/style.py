"""What every figure shares: colours that colour-blind readers can tell apart, and safe labels."""

import html
from collections.abc import Sequence
from typing import Any
from unicodedata import east_asian_width

import plotly.graph_objects as go

# Okabe and Ito's palette, with three of Paul Tol's colours. All show on light and dark pages.
BLUE, ORANGE, GREEN, PINK = "#0072b2", "#e69f00", "#009e73", "#cc79a7"
SKY, VERMILION, OLIVE, PURPLE, SAND = "#56b4e9", "#d55e00", "#999933", "#aa4499", "#c9b458"
GREY = "#8a8f98"
PALETTE = (BLUE, ORANGE, GREEN, PINK, SKY, VERMILION, OLIVE, PURPLE, SAND)

FONT_SIZE = 14

Options = dict[str, Any]
"""An ECharts chart, or a part of one."""


def as_text(word: str) -> str:
    """Plotly reads tags in labels, and would show `<s>` as a strikethrough."""
    return html.escape(word, quote=False)


def columns_filled(text: str) -> int:
    """The width of some text, counted in letters. A Chinese character is as wide as two."""
    return sum(1 + (east_asian_width(letter) == "W") for letter in text)


def axis(title: str = "", **options: Any) -> dict[str, Any]:
    font = {"size": FONT_SIZE}
    return {"title": {"text": title, "font": font}, "tickfont": font, "automargin": True} | options


def word_axis(words: Sequence[str], **options: Any) -> dict[str, Any]:
    """Words at positions 0, 1, 2... As categories, a word like `1984` would turn into a number."""
    ticks = {"tickvals": list(range(len(words))), "ticktext": [as_text(word) for word in words]}
    return axis(showgrid=False, zeroline=False) | ticks | options


def figure(traces: Sequence[dict[str, Any]], height: int = 380, **layout: Any) -> go.Figure:
    """A figure from plain dictionaries. Plotly's validation is left to the tests: it is slow."""
    shared = {
        "height": height,
        "template": {"layout": {"colorway": PALETTE}},  # Plotly's own is large, and slow to copy.
        "margin": {"l": 10, "r": 10, "t": 30, "b": 10},
        "font": {"size": FONT_SIZE},
        "legend": {"orientation": "h", "y": 1.02, "yanchor": "bottom", "font": {"size": FONT_SIZE}},
    }
    return go.Figure(list(traces), shared | layout, _validate=False)
