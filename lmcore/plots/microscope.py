"""Figures of one training step, and of the two distributions that its draws come from."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from lmcore.arrays import Floats
from lmcore.plots.style import BLUE, GREY, VERMILION, as_text, axis, figure, word_axis
from lmcore.word2vec.training.step import Step
from lmcore.word2vec.training.trainer import Trainer

PULL, PUSH = BLUE, VERMILION
_SIGNED = [[0, "#f0975a"], [0.5, "#f2f2f2"], [1, "#56b4e9"]]  # pale, so that black text shows
MAX_WRITTEN_CELLS = 130
MAX_POINTS = 400


def step_table(step: Step) -> go.Figure:
    """Every neighbour against every target, coloured by how hard they are pulled or pushed."""
    cells = [
        [
            "skipped" if skipped else f"{dot:+.2f} → {sigmoid:.2f}"
            for dot, sigmoid, skipped in zip(dots, sigmoids, step.skipped, strict=True)
        ]
        for dots, sigmoids in zip(step.dots, step.sigmoids, strict=True)
    ]
    table = _heatmap(step.steps / step.rate, 1) | {
        "text": cells,
        "hoverinfo": "text",
        "texttemplate": "%{text}" if step.dots.size <= MAX_WRITTEN_CELLS else "",
        "textfont": {"color": "black"},
        "xgap": 2,
        "ygap": 2,
    }
    return figure(
        [table],
        height=90 + 34 * len(step.neighbours),
        xaxis=word_axis(step.targets, side="top", title={"text": "The centre, then the negatives"}),
        yaxis=word_axis(step.neighbours, autorange="reversed"),
    )


def step_moves(step: Step) -> go.Figure:
    """The change in every number of every vector that the step touched."""
    changes = np.vstack(
        [step.words_after - step.words_before, step.contexts_after - step.contexts_before]
    )
    names = [f"w: {word}" for word in step.neighbours] + [f"c: {word}" for word in step.targets]
    strips = _heatmap(changes, float(np.abs(changes).max()) or 1) | {
        "x0": 1,
        "ygap": 2,
        "showscale": True,
        "colorbar": {"thickness": 12},
        "hovertemplate": "dimension %{x}: %{z:+.5f}<extra></extra>",
    }
    return figure(
        [strips],
        height=90 + 22 * len(names),
        xaxis=axis("Dimension"),
        yaxis=word_axis(names, autorange="reversed"),
    )


def keep_curve(trainer: Trainer) -> go.Figure:
    return figure(
        [_by_count(trainer, trainer.keep_probability, "kept", BLUE)],
        height=300,
        xaxis=_count_axis(),
        yaxis=axis("Chance of being kept", range=[0, 1.05], tickformat=".0%"),
    )


def noise_curve(trainer: Trainer) -> go.Figure:
    shares = trainer.counts / trainer.counts.sum()
    return figure(
        [
            _by_count(trainer, shares, "share of the text", GREY) | {"mode": "lines"},
            _by_count(trainer, trainer.noise_probability, "share of the negatives", PUSH),
        ],
        height=300,
        xaxis=_count_axis(),
        yaxis=axis("Share", type="log", dtick=1, tickformat="~%"),
    )


def _heatmap(values: Floats, limit: float) -> dict[str, Any]:
    scale = {"zmin": -limit, "zmax": limit, "colorscale": _SIGNED, "showscale": False}
    return {"type": "heatmap", "z": values} | scale


def _count_axis() -> dict[str, Any]:
    return axis("Times the word occurs", type="log", dtick=1)


def _by_count(trainer: Trainer, values: Floats, name: str, colour: str) -> dict[str, Any]:
    """Words with the same count have the same value, so one of them stands for all."""
    rows = np.unique(trainer.counts, return_index=True)[1]
    rows = rows[:: -max(len(rows) // MAX_POINTS, 1)]
    return {
        "type": "scatter",
        "mode": "lines+markers",
        "name": name,
        "x": trainer.counts[rows],
        "y": values[rows],
        "text": [as_text(trainer.words[row]) for row in rows.tolist()],
        "hovertemplate": "%{text}: %{x:,} times, %{y:.2%}<extra></extra>",
        "line": {"color": colour},
        "marker": {"size": 5},
    }
