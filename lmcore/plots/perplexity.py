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
from lmcore.plots.echarts import chart, grid, hidden_axis, label, labels, line, x_axis, y_axis
from lmcore.plots.log_scale import Named, log_axis, names_beside, span
from lmcore.plots.ngram.smoother_marks import colours, curve, printed
from lmcore.plots.style import GREY, Options, axis, columns_filled, figure, word_axis
from lmcore.plots.tables import Bar, Bars
from lmcore.plots.tables.listing import Listing

INFINITE = "#b3261e"  # the colour of a bar that has no end
ROW, LETTER = 34, 7.5  # pixels
UNPOINTED = {"tooltip": {"show": False}}


def ranking(comparison: Comparison) -> Bars:
    """The models in order, best first. Those that can't be ranked come last, with no bar."""
    titles, marks, bars = comparison.titles, colours(comparison.models), {}
    for name in comparison.ranking:
        perplexity = comparison.scores[name].perplexity
        bars[name] = Bar(titles[name], [perplexity], printed_perplexity(perplexity), marks[name])
    unranked = {name: Bar(titles[name], [], "no rank") for name in titles if name not in bars}
    return Bars(bars | unranked, "Perplexity: lower is better")


def scores_table(comparison: Comparison) -> Listing:
    """The steps from the test text's probability to each perplexity, best first."""
    scores = {name: comparison.scores[name] for name in comparison.ranking}
    rows = [
        [
            comparison.titles[name],
            f"−{printed(abs(score.log2_probability), ',.2f')}",
            f"{score.tokens:,}",
            printed(score.cross_entropy, ".4f"),
            printed(score.perplexity, "#,.6g"),
            printed(score.perplexity_known, "#,.6g"),
        ]
        for name, score in scores.items()
    ]
    headings = ["Smoother", "log₂ P", "Tokens", "Cross-entropy", "Perplexity", "Known only"]
    marks = colours(comparison.models)
    return Listing(headings, rows, "From probability to perplexity", [marks[n] for n in scores])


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
    titles = [comparison.titles[name] for name in names]
    return figure(
        traces,
        len(names) * ROW + 100,
        xaxis=axis("Perplexity: lower is better", range=[0, endless * 1.1]),
        yaxis=word_axis(titles, range=[len(names) - 0.5, -0.5]),
        showlegend=False,
    )


def perplexity_curves(
    curves: Curves, varied: str, logarithmic: bool = False, now: float | None = None
) -> Options:
    """`now` is a perplexity to read the curves against. Infinite points sit above all others."""
    lines, x, colour = curves.perplexities, curves.values, colours(curves.titles)
    series = [curve(name, curves.titles, x, values) for name, values in lines.items()]
    named: list[Named] = [(curves.titles[name], lines[name][-1], colour[name]) for name in lines]
    every = np.ravel(list(lines.values()))
    if now is not None and math.isfinite(now):
        series.append(line("", [[x[0], now], [x[-1], now]], GREY, dashed=True))
        series[-1]["name"] = "As it is set now"
        named.append((series[-1]["name"], now, None))
        every = np.append(every, now)

    low, high = span(every)
    top = high * (high / low) ** 0.12 if np.isinf(every).any() else high
    infinite = [
        label("∞", [at, top], colour[name])
        for name, values in lines.items()
        for at in np.compress(np.isinf(values), x)
    ]
    scale = log_axis(low, high) | {"max": top, "show": bool(np.isfinite(every).any())}
    whole = all(float(value).is_integer() for value in x)
    across = log_axis(*span(x, margin=0), whole) if logarithmic else {"min": x[0], "max": x[-1]}
    if whole:
        across |= {"minInterval": 1, "axisPointer": {"label": {"precision": 0}}}
    longest_name = max(columns_filled(text) for text, _, _ in named)
    names = names_beside(named, x[-1], low, top) | {"symbolOffset": [16, 0]}
    return chart(
        [*series, *(one | UNPOINTED for one in (labels(infinite), names))],
        x_axis(varied, **across, splitLine={"show": False}),
        y_axis("Perplexity", **scale, nameGap=18),
        grid=grid(left=60, right=round(LETTER * longest_name) + 32, top=44),
        tooltip={"trigger": "axis", "order": "valueDesc"},
    )


def perplexity_intervals(resampled: Bootstrap) -> Options:
    """A row for each model, best first, with its interval drawn and printed."""
    names = sorted(resampled.perplexities, key=resampled.perplexities.__getitem__)
    intervals = [resampled.interval(name) for name in names]
    low, high = span([[interval.low, interval.high] for interval in intervals])
    colour, series, texts = colours(resampled.titles), [], []
    for row, (name, interval) in enumerate(zip(names, intervals, strict=True)):
        ends = [[interval.low, row], [interval.high, row]]
        guide = line("", [[low, row], [high, row]], colour[name])
        series.append(guide | {"lineStyle": {"width": 1, "type": "dotted"}})
        series.append(line("", ends, colour[name]) | {"lineStyle": {"width": 4}})
        series.append(curve(name, resampled.titles, [interval.estimate], [row]))
        limits = " to ".join(printed_perplexity(end) for end, _ in ends)
        texts.append(
            label(f"{resampled.titles[name]}: {limits}", [low, row], colour[name], "right")
        )
    return chart(
        [*series, labels(texts, symbolOffset=[-6, -17])],
        x_axis("Perplexity, with 95% intervals", **log_axis(low, high), axisLine={"show": False}),
        hidden_axis(-0.7, len(names) - 0.5) | {"inverse": True},
        grid=grid(left=16, top=10),
        **UNPOINTED,
    )


def difference_histogram(resampled: Bootstrap, first: str, second: str) -> Options:
    """Zero is always in view, so that one can see whether any draw reached it."""
    # Rounded, or draws that are all alike would span too little to be cut into bins.
    differences = resampled.differences(first, second).round(9)
    heights, edges = np.histogram(differences, bins=31)
    outline = np.c_[edges.repeat(2), np.r_[0, heights.repeat(2), 0]]
    title = f"{resampled.titles[first]} − {resampled.titles[second]}, in perplexity"
    top = [0, 1.1 * heights.max()]
    inwards = "left" if edges.mean() < 0 else "right"
    series = [
        line("", outline, GREY) | {"areaStyle": {}},
        line("", [[0, 0], top], GREY, dashed=True),
        labels([label("No difference", top, GREY, inwards)]),
    ]
    return chart(
        series,
        x_axis(title, axisLabel={"hideOverlap": True}),
        y_axis("Resamples", position="left", axisLine={"onZero": False}),
        grid=grid(right=24),
        **UNPOINTED,
    )
