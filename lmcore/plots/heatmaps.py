"""Blocks of the probability matrix as small multiples: same rows, same columns, same colours."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import plotly.graph_objects as go

from lmcore.arrays import Floats
from lmcore.ngram import Block
from lmcore.plots.style import GREY, VERMILION, as_text, axis, columns_filled, figure, word_axis

CELL = 24  # pixels
SEQUENTIAL = "Viridis"
DIVERGING = [[0, "#b35806"], [0.25, "#f1a340"], [0.5, "#ececec"], [0.75, "#998ec3"], [1, "#542788"]]
TITLE_PLACE = {
    "x": 0.5,
    "xanchor": "center",
    "xref": "paper",
    "y": 1,
    "yanchor": "top",
    "pad": {"t": 6},
}
WIDEST_RATIO = 2  # powers of ten
# The ticks in each power of ten, for a colour key that spans more than so many powers.
TICK_STEPS = {3: (1,), 1.5: (1, 3), 0.6: (1, 2, 5), 0: (1, 1.25, 1.5, 2, 3, 5, 8)}


@dataclass(frozen=True)
class Scale:
    """A logarithmic colour scale, from 10^low to 10^high."""

    low: float
    high: float
    is_ratio: bool = False

    @classmethod
    def covering(cls, matrices: Iterable[Floats], is_ratio: bool = False) -> "Scale":
        values = np.concatenate([matrix.ravel() for matrix in matrices])
        logs = np.log10(values[(values > 0) & np.isfinite(values)])
        if is_ratio:
            reach = float(np.clip(np.abs(logs).max(initial=0), 0.1, WIDEST_RATIO))
            return cls(-reach, reach, is_ratio)
        high = float(logs.max()) if len(logs) else 0.0
        return cls(float(logs.min(initial=high - 1)), high)

    def trace(self, logs: Any) -> dict[str, Any]:
        return {
            "type": "heatmap",
            "z": logs,
            "zmin": self.low,
            "zmax": self.high,
            "colorscale": DIVERGING if self.is_ratio else SEQUENTIAL,
            "showscale": False,
            "hoverinfo": "skip",
        }


def heatmap(
    title: str, block: Block, values: Floats, scale: Scale | None, marked: tuple[str, str]
) -> go.Figure:
    """One matrix. With no scale, the values are printed. 0 and ∞ are off any log scale."""
    rows, columns = block.row_labels, block.column_labels
    y, x = np.indices(values.shape).reshape(2, -1).tolist()
    with np.errstate(divide="ignore"):
        logs = np.where((values > 0) & np.isfinite(values), np.log10(values), np.nan)
    shading = scale.trace(logs) if scale else _shaded_counts(logs)
    flat = values.ravel().tolist()
    printed = [_printed(value, every=scale is None) for value in flat]
    # Heatmap cells can't be selected, so an invisible point lies over each.
    cells = {
        "type": "scatter",
        "mode": "markers+text" if any(printed) else "markers",
        "x": x,
        "y": y,
        "marker": {"size": CELL - 4, "symbol": "square", "color": "rgba(0,0,0,0)"},
        "text": printed,
        "textfont": {"size": 11, "color": GREY if scale else None},
        "unselected": {"textfont": {"color": GREY if scale else None}},
        "hovertext": [
            f"{as_text(columns[column])} after {as_text(rows[row]) or 'anything'}: {value:,.4g}"
            for row, column, value in zip(y, x, flat, strict=True)
        ],
        "hoverinfo": "text",
    }
    small = {"tickfont": {"size": 12}, "fixedrange": True, "ticks": ""}
    top = 40 + 7 * min(max(map(columns_filled, columns)), 20)  # for the title and upright words
    return figure(
        [shading | {"xgap": 1, "ygap": 1}, cells],
        height=top + len(rows) * CELL + 12,
        title={"text": title, "font": {"size": 15}} | TITLE_PLACE,
        margin={"l": _room_for(rows), "r": 0, "t": top, "b": 12, "pad": 2},
        xaxis=word_axis(columns, range=[-0.5, len(columns) - 0.5], tickangle=-90, side="top")
        | small,
        yaxis=word_axis(rows, range=[len(rows) - 0.5, -0.5], automargin=False) | small,
        shapes=_outline(rows, columns, marked),
        showlegend=False,
        dragmode=False,
    )


def least_width(block: Block) -> int:
    """The pixels that a heatmap needs, with its cells a little narrower than they are tall."""
    return _room_for(block.row_labels) + len(block.words) * (CELL - 3)


def colour_key(scale: Scale) -> go.Figure:
    logs = np.linspace(scale.low, scale.high, 100)
    span = scale.high - scale.low
    steps = next(steps for least_span, steps in TICK_STEPS.items() if span > least_span)
    ticks = [step * 10.0**power for power in range(-30, 10) for step in steps]
    ticks = [tick for tick in ticks if scale.low <= np.log10(tick) <= scale.high]
    labels = [f"{'×' if scale.is_ratio else ''}{tick:g}" for tick in ticks]
    return figure(
        [scale.trace([logs.tolist()]) | {"x": logs}],
        height=52,
        margin={"l": 20, "r": 20, "t": 2, "b": 30, "pad": 0},
        xaxis=axis(tickvals=np.log10(ticks), ticktext=labels, tickangle=0, tickfont={"size": 12}),
        yaxis={"visible": False},
    )


def _room_for(labels: list[str]) -> int:
    """Left to find this margin itself, Plotly would draw each heatmap once more."""
    return 12 + 7 * max(map(columns_filled, labels))


def _shaded_counts(logs: Floats) -> dict[str, Any]:
    tint = [[0, "rgba(138,143,152,0.12)"], [1, "rgba(138,143,152,0.55)"]]
    return Scale(0, float(np.nanmax(logs, initial=1))).trace(logs) | {"colorscale": tint}


def _printed(value: float, every: bool) -> str:
    if every:
        return f"{value / 1000:.0f}k" if value >= 1000 else f"{value:.0f}"
    return {0: "0", np.inf: "∞"}.get(value, "")


def _outline(rows: list[str], columns: list[str], marked: tuple[str, str]) -> list[dict[str, Any]]:
    if marked[0] not in rows or marked[1] not in columns:
        return []
    y, x = rows.index(marked[0]), columns.index(marked[1])
    corners = {"x0": x - 0.5, "x1": x + 0.5, "y0": y - 0.5, "y1": y + 0.5}
    return [{"type": "rect", "line": {"color": VERMILION, "width": 3}} | corners]
