"""Figures of what vectors have learnt: cosines, an analogy's arrows, ratings and PMI."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from lmcore.arrays import Floats
from lmcore.plots.style import (
    BLUE,
    FONT_SIZE,
    GREEN,
    GREY,
    ORANGE,
    as_text,
    axis,
    figure,
    word_axis,
)
from lmcore.word2vec.analysis.evaluation import Score
from lmcore.word2vec.analysis.projection import Layout
from lmcore.word2vec.pmi import PmiComparison
from lmcore.word2vec.vectors import Match

MAX_POINTS = 3_000


def cosine_bars(matches: Sequence[Match], title: str = "Cosine") -> go.Figure:
    cosines = [match.cosine for match in matches]
    lowest = min(cosines)
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": cosines,
        "y": list(range(len(matches))),
        "text": [f"{cosine:.3f}" for cosine in cosines],
        "hoverinfo": "skip",
        "marker": {"color": BLUE},
    }
    return figure(
        [bars],
        height=70 + 28 * len(matches),
        xaxis=axis(title, range=[lowest - 0.3 if lowest < 0 else 0, 1], fixedrange=True),
        yaxis=word_axis([match.word for match in matches], autorange="reversed", fixedrange=True),
        margin={"l": 10, "r": 10, "t": 5, "b": 10},
    )


def analogy_arrows(plane: Layout) -> go.Figure:
    """The arrow from a to b, and the same arrow from c. `plane` is from `analogy_plane`."""
    a, b, c = plane.points[:3]
    tip = b - a + c
    sides = ["bottom center", "bottom center", "top center", "top right", "bottom right"]
    colours = [BLUE, BLUE, BLUE, GREEN, ORANGE]
    words = {
        "type": "scatter",
        "mode": "markers+text",
        "x": plane.points[:, 0],
        "y": plane.points[:, 1],
        "text": [f"<b>{as_text(word)}</b>" for word in plane.words],
        "textposition": sides[: len(plane.words)],
        "textfont": {"size": FONT_SIZE + 3},
        "marker": {"size": 13, "color": colours[: len(plane.words)]},
        "hoverinfo": "skip",
        "cliponaxis": False,
    }
    everything = np.vstack([plane.points, tip])
    x, y = ([values.min() - 0.2, values.max() + 0.2] for values in everything.T)
    return figure(
        [words],
        height=300,
        xaxis={"visible": False, "range": x, "fixedrange": True},
        yaxis={"visible": False, "range": y, "fixedrange": True},
        annotations=[_arrow(a, b), _arrow(c, tip)],
    )


def pmi_scatter(comparison: PmiComparison) -> go.Figure:
    names = zip(comparison.words, comparison.contexts, strict=True)
    ends = [comparison.shifted_pmi.min(), comparison.shifted_pmi.max()]
    theory = {
        "type": "scatter",
        "mode": "lines",
        "x": ends,
        "y": ends,
        "line": {"color": ORANGE, "dash": "dash"},
        "hoverinfo": "skip",
    }
    return figure(
        [_cloud(comparison.shifted_pmi, comparison.dots, list(names)), theory],
        height=420,
        xaxis=axis("Counted: PMI − log k"),
        yaxis=axis("Learnt: w · c"),
        showlegend=False,
    )


def ratings_scatter(score: Score) -> go.Figure:
    """Rated pairs: what people said against what the vectors say."""
    every = slice(None, None, -(-score.covered // MAX_POINTS))
    asked = score.asked[every].tolist()
    ratings = np.array(score.questions.ratings)[asked]
    cloud = _cloud(ratings, score.outcomes[every], [score.questions.rows[i] for i in asked])
    return figure([cloud], xaxis=axis("Rating in the file"), yaxis=axis("Cosine"))


def _cloud(x: Floats, y: Floats, pairs: Sequence[Sequence[str]]) -> dict[str, Any]:
    return {
        "type": "scatter",
        "mode": "markers",
        "x": x,
        "y": y,
        "text": [as_text(" · ".join(pair)) for pair in pairs],
        "hovertemplate": "%{text}<br>%{x:.2f}, %{y:.2f}<extra></extra>",
        "marker": {"size": 6, "color": BLUE, "opacity": 0.5},
    }


def _arrow(start: Floats, end: Floats) -> dict[str, Any]:
    return {
        "ax": float(start[0]),
        "ay": float(start[1]),
        "x": float(end[0]),
        "y": float(end[1]),
        "axref": "x",
        "ayref": "y",
        "text": "",
        "arrowhead": 2,
        "arrowwidth": 2.5,
        "arrowcolor": GREY,
        "startstandoff": 8,
    }
