"""How a model is drawn: it keeps one colour and one shape in every figure."""

from collections.abc import Iterable, Mapping
from itertools import count
from typing import Any

import numpy as np
import plotly.graph_objects as go

from lmcore.ngram import ALL
from lmcore.plots.style import GREY, PALETTE, as_text, axis, figure, word_axis

# Paul Tol's muted colours, for the models that the main palette has no room for.
MORE_COLOURS = ("#44aa99", "#cc6677", "#6655cc", "#a0522d", "#117733", "#882255")
SYMBOLS = ("cross", "circle", "square", "diamond", "triangle-up", "triangle-down", "x", "star")
ROW = 34  # pixels

_KNOWN = ("mle", *ALL, "mixture", "neural", "stupid_backoff")
_PLACES = {name: place for place, name in enumerate(_KNOWN)}


def colours(names: Iterable[str]) -> dict[str, str]:
    """The lab's smoothers keep theirs. Any other model takes one that none of these has."""
    every = (GREY, *PALETTE, *MORE_COLOURS)
    return {name: every[place % len(every)] for name, place in _places(names).items()}


def series(name: str, titles: Mapping[str, str], x: Any, y: Any) -> dict[str, Any]:
    """The line of one of the models in `titles`. Shapes differ as well as colours."""
    colour, symbol = colours(titles)[name], SYMBOLS[_places(titles)[name] % len(SYMBOLS)]
    return {
        "type": "scatter",
        "mode": "lines+markers",
        "name": as_text(titles[name]),
        "x": x,
        "y": y,
        "line": {"color": colour, "width": 2.5},
        "marker": {"color": colour, "size": 9, "symbol": symbol},
    }


def by_smoother(traces: list[dict[str, Any]], titles: list[str], **layout: Any) -> go.Figure:
    """A figure with a row for each model."""
    rows = word_axis(titles, range=[len(titles) - 0.5, -0.5])
    return figure(traces, len(titles) * ROW + 100, yaxis=rows, showlegend=False, **layout)


def log_axis(title: str, values: Any) -> dict[str, Any]:
    """Over a middling range, Plotly would label all of 1 to 9, on top of one another."""
    logs = np.log10(np.clip(np.ravel(values), 1e-300, None))
    span = np.ptp(logs[np.isfinite(logs)]) if np.isfinite(logs).any() else 0
    ticks = {"dtick": "D2"} if 0.6 < span < 3 else {}
    return axis(title, type="log", tickformat=",~g", minorloglabels="complete") | ticks


def printed(value: float, layout: str) -> str:
    return format(value, layout) if np.isfinite(value) else "∞"


def _places(names: Iterable[str]) -> dict[str, int]:
    spare = count(len(_PLACES))
    return {name: _PLACES[name] if name in _PLACES else next(spare) for name in names}
