"""Loss and score against time: ECharts options for a run as it goes, and a figure of several."""

import math
from collections.abc import Sequence

import plotly.graph_objects as go

from lmcore.plots.style import (
    BLUE,
    FONT_SIZE,
    GREEN,
    GREY,
    ORANGE,
    PALETTE,
    Options,
    as_text,
    axis,
    figure,
)
from lmcore.word2vec.analysis.evaluation import MEASURES
from lmcore.word2vec.analysis.questions import Questions
from lmcore.word2vec.recording.history import History

RUNAWAY = 3  # A loss of this many times the chance level calls for a log scale.
DASHES = ("solid", "dash", "dot", "dashdot", "longdash")


def loss_chart(history: History, now: float | None = None) -> Options:
    """The losses, and under them the score if there is one. `now` marks an epoch."""
    chance = _rule({"yAxis": history.chance_loss}, "chance", "insideEndTop")
    cursor = [] if now is None else [_rule({"xAxis": now}, "", "end")]
    series = [_line("training", history.curve("loss"), BLUE, [chance, *cursor])]
    if history.held_out:
        series.append(_line("held out", history.curve("held_out_loss"), ORANGE, []))
    highest = _highest_loss(history)
    scale = {"min": 0, "max": math.ceil(1.1 * highest), "axisLabel": {"showMaxLabel": False}}
    if highest > RUNAWAY * history.chance_loss:
        scale = {"type": "log"}
    grids = [{"top": 30, "bottom": 42}]
    scales = [_scale("Loss per pair", scale)]

    if history.questions:
        grids = [{"top": 30, "bottom": 140}, {"height": 58, "bottom": 42}]
        is_share = history.questions.kind != "pairs"
        limits = {"min": 0, "max": 1, "interval": 1, "axisLabel": {"formatter": "percent"}}
        scales.append(
            _scale(MEASURES[history.questions.kind], limits if is_share else {"splitNumber": 1})
        )
        score = _line("score", history.curve("score"), GREEN, cursor)
        series.append(score | {"xAxisIndex": 1, "yAxisIndex": 1, "endLabel": {"show": False}})
    so_far = max(math.ceil(history.measurements[-1].epoch), 1)
    epochs = {"type": "value", "min": 0, "max": so_far, "minInterval": 1}
    unlabelled = {"axisLabel": {"show": False}, "splitLine": {"show": True}}
    labelled = _scale(
        "Epoch", {"splitLine": {"show": True}, "nameLocation": "middle", "nameGap": 24}
    )
    labelled["nameTextStyle"] = {"fontSize": FONT_SIZE}
    times = [epochs | unlabelled] * (len(grids) - 1) + [epochs | labelled]
    return {
        "animation": False,
        "grid": [grid | {"left": 46, "right": 66, "outerBoundsMode": "none"} for grid in grids],
        "xAxis": [time | {"gridIndex": i} for i, time in enumerate(times)],
        "yAxis": [scale | {"gridIndex": i} for i, scale in enumerate(scales)],
        "series": series,
        "legend": {"show": False},
        "tooltip": {"trigger": "axis"},
    }


def runs_compared(
    histories: Sequence[History],
    labels: Sequence[str],
    name: str,
    title: str,
    questions: Questions | None = None,
) -> go.Figure:
    """One curve of each run: `loss`, `held_out_loss`, or the `score` on these `questions`."""
    traces = [
        {
            "type": "scatter",
            "mode": "lines",
            "name": as_text(label),
            "x": [epoch for epoch, _ in history.curve(name)],
            "y": [value for _, value in history.curve(name)],
            "line": {"color": PALETTE[number], "dash": DASHES[number % len(DASHES)], "width": 2.5},
        }
        for number, (history, label) in enumerate(zip(histories, labels, strict=True))
        if questions in (None, history.questions)
    ]
    ran_away = any(_highest_loss(run) > RUNAWAY * run.chance_loss for run in histories)
    scale = axis(title, type="log" if ran_away and name != "score" else "linear")
    return figure(traces, xaxis=axis("Epoch"), yaxis=scale, showlegend=True)


def _highest_loss(history: History) -> float:
    curves = history.curve("loss") + history.curve("held_out_loss")
    return max([history.chance_loss, *(loss for _, loss in curves)])


def _scale(title: str, options: Options) -> Options:
    heading = {
        "name": title,
        "nameGap": 10,
        "nameTextStyle": {"fontSize": FONT_SIZE, "align": "left"},
    }
    labels = {"fontSize": FONT_SIZE - 1} | options.get("axisLabel", {})
    return {"type": "value"} | heading | options | {"axisLabel": labels}


def _line(
    name: str, curve: list[tuple[float, float]], colour: str, rules: list[Options]
) -> Options:
    return {
        "type": "line",
        "name": name,
        "data": [[round(epoch, 4), round(value, 3)] for epoch, value in curve],
        "color": colour,
        "symbol": "circle",
        "showSymbol": len(curve) == 1,
        "lineStyle": {"width": 2.5},
        "endLabel": {
            "show": len(curve) > 1,
            "formatter": "{a}",
            "color": colour,
            "fontSize": FONT_SIZE,
        },
        "labelLayout": {"moveOverlap": "shiftY"},
        "markLine": {"silent": True, "symbol": "none", "precision": 4, "data": rules},
    }


def _rule(at: Options, label: str, position: str) -> Options:
    return at | {
        "lineStyle": {"color": GREY, "type": "dashed" if label else "solid", "width": 1.5},
        "label": {
            "formatter": label,
            "show": bool(label),
            "position": position,
            "color": GREY,
            "fontSize": FONT_SIZE,
        },
    }
