"""How a smoother is drawn: it keeps one colour and one shape in every figure."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from lmcore.ngram import ALL, SMOOTHERS
from lmcore.plots.style import GREY, PALETTE, axis, figure, word_axis

COLOURS = {name: PALETTE[n % len(PALETTE)] for n, name in enumerate(ALL)} | {"mle": GREY}
SYMBOLS = ("circle", "square", "diamond", "triangle-up", "triangle-down", "x", "star", "cross")
ROW = 34  # pixels


def series(name: str, x: Any, y: Any, mode: str = "lines+markers") -> dict[str, Any]:
    """A smoother's line or points. Shapes differ as well as colours."""
    symbol = SYMBOLS[list(SMOOTHERS).index(name) % len(SYMBOLS)]
    return {
        "type": "scatter",
        "mode": mode,
        "name": SMOOTHERS[name].title,
        "x": x,
        "y": y,
        "line": {"color": COLOURS[name], "width": 2.5},
        "marker": {"color": COLOURS[name], "size": 9, "symbol": symbol},
    }


def smoother_bars(
    names: Sequence[str], values: Sequence[float], layout: str, label: str
) -> dict[str, Any]:
    return {
        "type": "bar",
        "orientation": "h",
        "name": label,
        "y": list(range(len(names))),
        "x": [value if np.isfinite(value) else 0 for value in values],
        "text": [printed(value, layout) for value in values],
        "textposition": "outside",
        "constraintext": "none",
        "hovertemplate": "%{text}",
        "marker": {"color": [COLOURS[name] for name in names]},
    }


def by_smoother(traces: list[dict[str, Any]], names: Sequence[str], **layout: Any) -> go.Figure:
    """A figure with a row for each smoother."""
    rows = word_axis([SMOOTHERS[name].title for name in names], range=[len(names) - 0.5, -0.5])
    shared: dict[str, Any] = {
        "height": len(names) * ROW + 60,
        "margin": {"l": 10, "r": 10, "t": 5, "b": 10},
    }
    return figure(traces, yaxis=rows, **shared | layout)


def log_axis(title: str, values: Any) -> dict[str, Any]:
    """Over a middling range, Plotly would label all of 1 to 9, on top of one another."""
    logs = np.log10(np.clip(np.ravel(values), 1e-300, None))
    span = np.ptp(logs[np.isfinite(logs)]) if np.isfinite(logs).any() else 0
    ticks = {"dtick": "D2"} if 0.6 < span < 3 else {}
    return axis(title, type="log", tickformat=",~g", minorloglabels="complete") | ticks


def printed(value: float, layout: str) -> str:
    return format(value, layout) if np.isfinite(value) else "∞"
