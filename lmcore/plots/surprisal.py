"""Where the probability goes, and where the bits are spent."""

import numpy as np
import plotly.graph_objects as go

from lmcore.ngram import SMOOTHERS
from lmcore.ngram.analysis.mass import BitsSpent, NextWords
from lmcore.ngram.analysis.sentence import ScoredSentence
from lmcore.plots.smoother_marks import ROW, by_smoother, log_axis, printed, series, smoother_bars
from lmcore.plots.style import GREY, as_text, axis, figure, word_axis

SHADES = ("#eceef1", "#a9aeb6", "#4b5059")
MOST_BITS = 20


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
    y_axis = log_axis("Probability", list(next_words.probabilities.values()))
    return figure(traces, xaxis=word_axis(labels), yaxis=y_axis)


def unseen_share_bars(next_words: NextWords) -> go.Figure:
    names, really = list(next_words.unseen_share), next_words.test_unseen_share
    bars = smoother_bars(
        names, list(next_words.unseen_share.values()), ".1%", "Given to unseen words"
    )
    # The figures stand in a column past 100%, where the test text's line can't cross them.
    figures = {
        "type": "scatter",
        "mode": "text",
        "x": [1.03] * len(names),
        "y": bars["y"],
        "text": bars["text"],
        "textposition": "middle right",
        "hoverinfo": "skip",
        "cliponaxis": False,
    }
    line = {"type": "line", "x0": really, "x1": really, "y0": 0, "y1": 1, "yref": "paper"}
    label = {"x": really, "y": 1, "yref": "paper", "yanchor": "bottom", "showarrow": False}
    has_line = really is not None
    return by_smoother(
        [bars | {"textposition": "none"}, figures],
        names,
        showlegend=False,
        xaxis=axis(
            "Share for unseen words", range=[0, 1.25], tickformat=".0%", tickvals=[0, 0.5, 1]
        ),
        shapes=[line | {"line": {"dash": "dash", "color": GREY}}] if has_line else [],
        annotations=[label | {"text": f"test text: {really:.1%}"}] if has_line else [],
        margin={"l": 10, "r": 10, "t": 30, "b": 10},
        height=380,
    )


def bits_bars(spent: BitsSpent) -> go.Figure:
    names, traces = list(spent.bits), []
    for (kind, tokens), shade in zip(spent.tokens.items(), SHADES, strict=True):
        label = f"{kind.capitalize()} ({tokens:,} tokens)"
        bars = smoother_bars(names, [spent.bits[name][kind] for name in names], ".2f", label)
        marker = {"color": shade, "line": {"color": GREY, "width": 1}}
        inside = {"textposition": "inside", "insidetextanchor": "middle", "constraintext": "inside"}
        traces.append(bars | inside | {"marker": marker, "textangle": 0})
    return by_smoother(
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
        [f"{printed(b, '.1f')}<br>({n or '–'})" for b, n in zip(*row, strict=True)]
        for row in zip(bits, matched, strict=True)
    ]
    tokens = zip(sentence.tokens, sentence.is_unknown, strict=True)
    labels = [f"{token} (unknown)" if unknown else token for token, unknown in tokens]
    titles = [
        f"{as_text(SMOOTHERS[name].title)}<br><b>{printed(score.perplexity, ',.1f')}</b>"
        for name, score in sentence.scores.items()
    ]
    grid = {
        "type": "heatmap",
        "z": np.minimum(bits, MOST_BITS),
        "zmin": 0,
        "zmax": MOST_BITS,
        "text": text,
        "texttemplate": "%{text}",
        "textfont": {"size": 12},
        "colorscale": [[0, "#fff7ec"], [0.5, "#fdbb84"], [1, "#990000"]],
        "showscale": False,
        "hoverinfo": "skip",
        "xgap": 2,
        "ygap": 2,
    }
    return figure(
        [grid],
        height=len(labels) * 38 + 110,
        xaxis=word_axis(titles, side="top", ticktext=titles, fixedrange=True),
        yaxis=word_axis(labels, autorange="reversed", fixedrange=True),
    )
