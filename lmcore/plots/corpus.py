"""Figures of a corpus: Zipf's law, vocabulary growth, and common and unseen n-grams."""

from collections.abc import Mapping, Sequence

import plotly.graph_objects as go

from lmcore.plots.style import BLUE, GREY, as_text, axis, figure, word_axis
from lmcore.text.statistics import Growth, Zipf

HEIGHT = 330


def zipf_plot(zipf: Zipf) -> go.Figure:
    words = [as_text(word) for word in zipf.words]
    top, last = int(zipf.counts[0]), int(zipf.ranks[-1])
    law = {
        "type": "scatter",
        "x": [1, min(top, last)],
        "y": [top, top / min(top, last)],
        "mode": "lines",
        "name": "Zipf's law: count ∝ 1 / rank",
        "line": {"color": GREY, "dash": "dash"},
        "hoverinfo": "skip",
    }
    counts = {
        "type": "scatter",
        "x": zipf.ranks,
        "y": zipf.counts,
        "mode": "markers+text",
        "text": [
            word if rank in (1, 3, 10, 30) else ""
            for rank, word in zip(zipf.ranks, words, strict=True)
        ],
        "textposition": "top right",
        "cliponaxis": False,
        "hovertext": words,
        "hovertemplate": "%{hovertext}: rank %{x:,}, count %{y:,}<extra></extra>",
        "marker": {"color": BLUE, "size": 6},
        "showlegend": False,
    }
    return figure(
        [law, counts],
        HEIGHT,
        xaxis=_log_axis("Rank", last),
        yaxis=_log_axis("Count", top),
        showlegend=True,
    )


def growth_plot(growth: Growth) -> go.Figure:
    line = {
        "type": "scatter",
        "x": growth.tokens,
        "y": growth.types,
        "mode": "lines",
        "line": {"color": BLUE, "width": 3},
        "hovertemplate": "%{y:,} types in the first %{x:,} tokens<extra></extra>",
    }
    return figure(
        [line],
        HEIGHT,
        xaxis=axis("Tokens read", tickformat=","),
        yaxis=axis("Types met so far", tickformat=","),
    )


def top_ngrams_plot(ngrams: Sequence[tuple[Sequence[str], int]]) -> go.Figure:
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": [count for _, count in ngrams],
        "y": list(range(len(ngrams))),
        "texttemplate": "%{x:,}",
        "textposition": "outside",
        "constraintext": "none",
        "cliponaxis": False,
        "hoverinfo": "skip",
        "marker": {"color": BLUE},
    }
    labels = [" ".join(words) for words, _ in ngrams]
    return figure(
        [bars],
        HEIGHT - 50,
        xaxis=axis("Count", showticklabels=False, showgrid=False),
        yaxis=word_axis(labels, autorange="reversed"),
        margin={"l": 10, "r": 50, "t": 0, "b": 10},
    )


def unseen_plot(shares: Mapping[int, float]) -> go.Figure:
    bars = {
        "type": "bar",
        "x": list(shares),
        "y": list(shares.values()),
        "texttemplate": "%{y:.1%}",
        "textposition": "outside",
        "cliponaxis": False,
        "hoverinfo": "skip",
        "marker": {"color": BLUE},
    }
    shares_axis = axis("Test n-grams not in training", tickformat=".0%", range=[0, 1])
    return figure([bars], HEIGHT, xaxis=axis("Order", dtick=1), yaxis=shares_axis)


def _log_axis(title: str, highest: int) -> dict[str, object]:
    return axis(title, type="log", dtick=1 if highest >= 100 else "D2", tickformat=",")
