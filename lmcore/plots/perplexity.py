"""Perplexity: by model, as one thing varies, and with its uncertainty."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from lmcore.display import printed_perplexity
from lmcore.ngram import Comparison
from lmcore.ngram.analysis.experiments import Curves
from lmcore.ngram.analysis.significance import Bootstrap
from lmcore.plots.ngram.smoother_marks import (
    by_smoother,
    colours,
    log_axis,
    series,
)
from lmcore.plots.style import GREY, as_text, axis, figure
from lmcore.plots.tables import Bar, Bars

INFINITE = "#b3261e"  # the colour of a bar that has no end


def ranking(comparison: Comparison) -> Bars:
    """The models in order, best first. Those that can't be ranked come last, with no bar."""
    titles, marks, bars = comparison.titles, colours(comparison.models), {}
    for name in comparison.ranking:
        perplexity = comparison.scores[name].perplexity
        bars[name] = Bar(titles[name], [perplexity], printed_perplexity(perplexity), marks[name])
    unranked = {name: Bar(titles[name], [], "no rank") for name in titles if name not in bars}
    return Bars(bars | unranked, "Perplexity: lower is better")


def perplexity_bars(comparison: Comparison) -> go.Figure:
    """For each model, a bar for all tokens, and a fainter one for known words only."""
    names, marks = comparison.ranking, colours(comparison.models)
    every = [comparison.scores[name].perplexity for name in names]
    known = [comparison.scores[name].perplexity_known for name in names]
    endless = 1.15 * max(filter(math.isfinite, every + known), default=1)

    def bars(label: str, values: Sequence[float], **look: Any) -> dict[str, Any]:
        finite = np.isfinite(values)
        return look | {
            "type": "bar",
            "orientation": "h",
            "name": label,
            "y": list(range(len(names))),
            "x": np.where(finite, values, endless).tolist(),
            "text": list(map(printed_perplexity, values)),
            "constraintext": "none",
            "hovertemplate": "%{text}",
            "marker": {
                "color": np.where(finite, [marks[name] for name in names], INFINITE).tolist(),
                "pattern": {"shape": np.where(finite, "", "/").tolist()},
            },
        }

    traces = [
        bars("All tokens", every, width=0.55, offset=-0.42, textposition="outside"),
        bars("Known words only", known, width=0.2, offset=0.17, opacity=0.5, textposition="none"),
    ]
    x_axis = axis("Perplexity: lower is better", range=[0, endless * 1.1])
    return by_smoother(traces, [comparison.titles[name] for name in names], xaxis=x_axis)


def perplexity_curves(
    curves: Curves, varied: str, logarithmic: bool = False, now: float | None = None
) -> go.Figure:
    """`now` is a perplexity to read the curves against. Infinite points sit above the chart."""
    lines = curves.perplexities
    traces = [series(name, curves.titles, curves.values, line) for name, line in lines.items()]
    x_axis = (
        log_axis(varied, curves.values) if logarithmic else axis(varied, tickvals=curves.values)
    )
    every = np.array(list(lines.values()))
    y_axis = log_axis("Perplexity", every) if len(traces) > 1 else axis("Perplexity")
    layout: dict[str, Any] = {"xaxis": x_axis, "yaxis": y_axis, "hovermode": "x unified"}
    if now is not None and math.isfinite(now):
        level = {"type": "scatter", "mode": "lines", "name": "As it is set now", "y": [now, now]}
        ends = [curves.values[0], curves.values[-1]]
        traces.append(level | {"x": ends, "line": {"color": GREY, "dash": "dash"}})
    if np.isinf(every).any():
        traces += [_infinite_points(curves, name) for name in lines if np.isinf(lines[name]).any()]
        layout["yaxis"] = y_axis | {"domain": [0, 0.86], "visible": bool(np.isfinite(every).any())}
        layout["yaxis2"] = axis(
            domain=[0.9, 1], tickvals=[1], ticktext=["infinite"], fixedrange=True
        )
    return figure(traces, 490, showlegend=True, **layout)


def _infinite_points(curves: Curves, name: str) -> dict[str, Any]:
    x = np.compress(np.isinf(curves.perplexities[name]), curves.values).tolist()
    points = series(name, curves.titles, x, [1] * len(x))
    return points | {"mode": "markers", "yaxis": "y2", "showlegend": False, "hovertemplate": "∞"}


def perplexity_intervals(resampled: Bootstrap) -> go.Figure:
    perplexities, titles, traces = resampled.perplexities, resampled.titles, []
    names = sorted(perplexities, key=perplexities.__getitem__)
    for row, name in enumerate(names):
        interval = resampled.interval(name)
        point = series(name, titles, [interval.estimate], [row])
        whiskers = {
            "array": [interval.high - interval.estimate],
            "arrayminus": [interval.estimate - interval.low],
            "color": point["marker"]["color"],
            "symmetric": False,
        }
        hover = f"{interval.estimate:,.1f} ({interval.low:,.1f} to {interval.high:,.1f})"
        traces.append(point | {"error_x": whiskers, "hovertemplate": hover})
    x_axis = log_axis("Perplexity, with 95% intervals", list(perplexities.values()))
    return by_smoother(traces, [titles[name] for name in names], xaxis=x_axis)


def difference_histogram(resampled: Bootstrap, first: str, second: str) -> go.Figure:
    heights, edges = np.histogram(resampled.differences(first, second), bins=30)
    bars = {
        "type": "bar",
        "x": (edges[1:] + edges[:-1]) / 2,
        "y": heights,
        "marker": {"color": GREY},
    }
    title = as_text(f"{resampled.titles[first]} − {resampled.titles[second]}, in perplexity")
    x_axis = axis(title, rangemode="tozero", zeroline=True, zerolinecolor=GREY, zerolinewidth=2)
    return figure([bars], 304, xaxis=x_axis, yaxis=axis("Resamples"), bargap=0.05)
