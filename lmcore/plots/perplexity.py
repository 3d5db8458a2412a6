"""Perplexity: by smoother, as one thing varies, and with its uncertainty."""

import numpy as np
import plotly.graph_objects as go

from lmcore.ngram import SMOOTHERS, Comparison
from lmcore.ngram.analysis.experiments import Curves
from lmcore.ngram.analysis.significance import Bootstrap
from lmcore.plots.smoother_marks import COLOURS, by_smoother, log_axis, series, smoother_bars
from lmcore.plots.style import GREY, axis, figure


def perplexity_bars(comparison: Comparison) -> go.Figure:
    """For each smoother, a bar for all tokens, and a fainter one for known words only."""
    names, scores = list(comparison.scores), comparison.scores.values()
    every = smoother_bars(names, [score.perplexity for score in scores], ",.1f", "All tokens")
    known = smoother_bars(
        names, [score.perplexity_known for score in scores], ",.1f", "Known words only"
    )
    traces = [
        every | {"width": 0.55, "offset": -0.42},
        known | {"width": 0.2, "offset": 0.17, "opacity": 0.5, "textposition": "none"},
    ]
    longest = max(every["x"] + known["x"]) or 1
    x_axis = axis("Perplexity: lower is better", range=[0, longest * 1.3])
    return by_smoother(traces, names, xaxis=x_axis, showlegend=False)


def perplexity_curves(curves: Curves, varied: str, logarithmic: bool = False) -> go.Figure:
    traces = [series(name, curves.values, line) for name, line in curves.perplexities.items()]
    x_axis = (
        log_axis(varied, curves.values) if logarithmic else axis(varied, tickvals=curves.values)
    )
    every = list(curves.perplexities.values())
    y_axis = log_axis("Perplexity", every) if len(traces) > 1 else axis("Perplexity")
    return figure(traces, 420, xaxis=x_axis, yaxis=y_axis, hovermode="x unified")


def perplexity_intervals(resampled: Bootstrap) -> go.Figure:
    names, traces = list(resampled.perplexities), []
    for row, name in enumerate(names):
        interval = resampled.interval(name)
        whiskers = {
            "array": [interval.high - interval.estimate],
            "arrayminus": [interval.estimate - interval.low],
            "color": COLOURS[name],
            "symmetric": False,
        }
        hover = f"{interval.estimate:,.1f} ({interval.low:,.1f} to {interval.high:,.1f})"
        point = series(name, [interval.estimate], [row], "markers")
        traces.append(point | {"error_x": whiskers, "hovertemplate": hover})
    x_axis = log_axis("Perplexity, with 95% intervals", list(resampled.perplexities.values()))
    return by_smoother(traces, names, xaxis=x_axis, showlegend=False)


def difference_histogram(resampled: Bootstrap, first: str, second: str) -> go.Figure:
    heights, edges = np.histogram(resampled.differences(first, second), bins=30)
    bars = {
        "type": "bar",
        "x": (edges[1:] + edges[:-1]) / 2,
        "y": heights,
        "marker": {"color": GREY},
    }
    title = f"{SMOOTHERS[first].title} − {SMOOTHERS[second].title}, in perplexity"
    x_axis = axis(title, rangemode="tozero", zeroline=True, zerolinecolor=GREY, zerolinewidth=2)
    return figure([bars], 270, xaxis=x_axis, yaxis=axis("Resamples"), bargap=0.05)
