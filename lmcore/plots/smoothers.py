"""Figures that set the smoothers side by side. Each smoother keeps one colour in all of them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from lmcore.ngram import ALL, SMOOTHERS, Comparison
from lmcore.ngram.experiments import Curves
from lmcore.ngram.mass import BitsSpent, NextWords
from lmcore.ngram.sentence import ScoredSentence
from lmcore.ngram.significance import Bootstrap
from lmcore.plots.style import GREY, PALETTE, as_text, axis, figure, word_axis

COLOURS = {name: PALETTE[n % len(PALETTE)] for n, name in enumerate(ALL)} | {"mle": GREY}
SYMBOLS = ("circle", "square", "diamond", "triangle-up", "triangle-down", "x", "star", "cross")
SHADES = ("#eceef1", "#a9aeb6", "#4b5059")
ROW = 34  # pixels
MOST_BITS = 20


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


def perplexity_bars(comparison: Comparison) -> go.Figure:
    """For each smoother, a bar for all tokens, and a fainter one for known words only."""
    names, scores = list(comparison.scores), comparison.scores.values()
    every = _bars(names, [score.perplexity for score in scores], ",.1f", "All tokens")
    known = _bars(names, [score.perplexity_known for score in scores], ",.1f", "Known words only")
    traces = [
        every | {"width": 0.55, "offset": -0.42},
        known | {"width": 0.2, "offset": 0.17, "opacity": 0.5, "textposition": "none"},
    ]
    longest = max(every["x"] + known["x"]) or 1
    x_axis = axis("Perplexity: lower is better", range=[0, longest * 1.3])
    return _by_smoother(traces, names, xaxis=x_axis, showlegend=False)


def next_word_points(next_words: NextWords) -> go.Figure:
    labels = [
        word if seen else f"{word} (unseen)"
        for word, seen in zip(next_words.words, next_words.is_seen, strict=True)
    ]
    places = np.arange(len(labels))
    nudges = np.linspace(-0.25, 0.25, len(next_words.probabilities))
    traces = [
        series(name, places + nudge, row, "markers") | {"hovertemplate": "%{y:.4g}"}
        for nudge, (name, row) in zip(nudges, next_words.probabilities.items(), strict=True)
    ]
    return figure(traces, xaxis=word_axis(labels), yaxis=log_axis("Probability"))


def unseen_share_bars(next_words: NextWords) -> go.Figure:
    names, really = list(next_words.unseen_share), next_words.test_unseen_share
    bars = _bars(names, list(next_words.unseen_share.values()), ".0%", "Given to unseen words")
    line = {"type": "line", "x0": really, "x1": really, "y0": 0, "y1": 1, "yref": "paper"}
    label = {"x": really, "y": 1, "yref": "paper", "yanchor": "bottom", "showarrow": False}
    has_line = really is not None
    return _by_smoother(
        [bars],
        names,
        xaxis=axis("Share for unseen words", range=[0, 1.18], tickformat=".0%", dtick=0.25),
        shapes=[line | {"line": {"dash": "dash", "color": GREY}}] if has_line else [],
        annotations=[label | {"text": f"test text: {really:.0%}"}] if has_line else [],
        margin={"l": 10, "r": 10, "t": 30, "b": 10},
        height=380,
    )


def bits_bars(spent: BitsSpent) -> go.Figure:
    names, traces = list(spent.bits), []
    for (kind, tokens), shade in zip(spent.tokens.items(), SHADES, strict=True):
        label = f"{kind.capitalize()} ({tokens:,} tokens)"
        bars = _bars(names, [spent.bits[name][kind] for name in names], ".2f", label)
        marker = {"color": shade, "line": {"color": GREY, "width": 1}}
        traces.append(bars | {"marker": marker, "textposition": "inside", "textangle": 0})
    return _by_smoother(
        traces,
        names,
        xaxis=axis("Bits per token"),
        barmode="stack",
        legend={"orientation": "h", "y": 1, "yanchor": "bottom", "traceorder": "normal"},
        height=len(names) * ROW + 130,
    )


def surprisal_grid(sentence: ScoredSentence) -> go.Figure:
    """A row for each token and a column for each smoother."""
    bits = np.transpose([score.bits for score in sentence.scores.values()])
    matched = np.transpose(list(sentence.matched.values()))
    text = [
        [f"{_number(b, '.1f')} ({n or '–'})" for b, n in zip(*row, strict=True)]
        for row in zip(bits, matched, strict=True)
    ]
    tokens = zip(sentence.tokens, sentence.is_unknown, strict=True)
    labels = [f"{token} (unknown)" if unknown else token for token, unknown in tokens]
    titles = [
        f"{as_text(SMOOTHERS[name].title)}<br><b>{_number(score.perplexity, ',.1f')}</b>"
        for name, score in sentence.scores.items()
    ]
    grid = {
        "type": "heatmap",
        "z": np.minimum(bits, MOST_BITS),
        "zmin": 0,
        "zmax": MOST_BITS,
        "text": text,
        "texttemplate": "%{text}",
        "colorscale": [[0, "#fff7ec"], [0.5, "#fdbb84"], [1, "#990000"]],
        "showscale": False,
        "hoverinfo": "skip",
        "xgap": 2,
        "ygap": 2,
    }
    return figure(
        [grid],
        height=len(labels) * 30 + 90,
        xaxis=word_axis(titles, side="top", ticktext=titles, fixedrange=True),
        yaxis=word_axis(labels, autorange="reversed", fixedrange=True),
    )


def perplexity_curves(curves: Curves, varied: str, logarithmic: bool = False) -> go.Figure:
    traces = [series(name, curves.values, line) for name, line in curves.perplexities.items()]
    x_axis = log_axis(varied) if logarithmic else axis(varied, tickvals=curves.values)
    y_axis = log_axis("Perplexity") if len(traces) > 1 else axis("Perplexity")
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
    x_axis = log_axis("Perplexity, with 95% intervals")
    return _by_smoother(traces, names, xaxis=x_axis, showlegend=False)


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


def log_axis(title: str) -> dict[str, Any]:
    return axis(title, type="log", tickformat=",~g", minorloglabels="complete")


def _number(value: float, layout: str) -> str:
    return format(value, layout) if np.isfinite(value) else "∞"


def _bars(names: Sequence[str], values: Sequence[float], layout: str, label: str) -> dict[str, Any]:
    return {
        "type": "bar",
        "orientation": "h",
        "name": label,
        "y": list(range(len(names))),
        "x": [value if np.isfinite(value) else 0 for value in values],
        "text": [_number(value, layout) for value in values],
        "textposition": "outside",
        "constraintext": "none",
        "hovertemplate": "%{text}",
        "marker": {"color": [COLOURS[name] for name in names]},
    }


def _by_smoother(traces: list[dict[str, Any]], names: Sequence[str], **layout: Any) -> go.Figure:
    """A figure with a row for each smoother."""
    rows = word_axis([SMOOTHERS[name].title for name in names], range=[len(names) - 0.5, -0.5])
    shared: dict[str, Any] = {
        "height": len(names) * ROW + 60,
        "margin": {"l": 10, "r": 10, "t": 5, "b": 10},
    }
    return figure(traces, yaxis=rows, **shared | layout)
