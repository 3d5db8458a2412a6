"""Loss and score against time, as ECharts options: of one run as it goes, or of several."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from numpy.typing import ArrayLike

from lmcore.plots.echarts import INK, boxed_label, chart, grid, line, x_axis, y_axis
from lmcore.plots.style import BLUE, FONT_SIZE, GREEN, GREY, ORANGE, Options
from lmcore.word2vec.analysis.evaluation import MEASURES
from lmcore.word2vec.analysis.questions import Questions
from lmcore.word2vec.recording.history import History

RUNAWAY = 3  # A loss of this many times the chance level calls for a log scale.
TOOLTIP = {"trigger": "axis"}


class Compared(NamedTuple):
    name: str
    colour: str
    history: History


def loss_chart(history: History, frame: int | None = None) -> Options:
    """The losses as far as a frame, over the score if there is one. The axes suit all frames."""
    shown = history if frame is None else history.until(frame)
    training = line("training" * history.held_out, shown.curve("loss"), BLUE)
    series = [training | {"name": "training", "markLine": _chance(history.chance_loss)}]
    if history.held_out:
        series.append(line("held out", shown.curve("held_out_loss"), ORANGE))
    highest, right = _highest_loss(history), 66 if history.held_out else 16
    is_runaway = highest > RUNAWAY * history.chance_loss
    loss = y_axis("Loss per pair", type="log") if is_runaway else _loss_axis(highest)
    epochs = _epoch_axis([history])
    if not history.questions:
        return chart(series, epochs, loss, grid=grid(right=right), tooltip=TOOLTIP)

    below = {"xAxisIndex": 1, "yAxisIndex": 1, "name": "score"}
    return chart(
        [*series, line("", shown.curve("score"), GREEN) | below],
        [epochs | {"name": "", "axisLabel": {"show": False}}, epochs | {"gridIndex": 1}],
        [loss, _score_axis(history.questions) | {"gridIndex": 1, "splitNumber": 1}],
        grid=[grid(right=right, bottom=144), grid(right=right) | {"top": None, "height": 58}],
        tooltip=TOOLTIP,
    )


def losses_compared(runs: Sequence[Compared]) -> Options:
    """The scale suits the runs that did not diverge. One that did leaves by the top."""
    top = max(run.chance_loss if run.diverged else _highest_loss(run) for _, _, run in runs)
    axis, series = _loss_axis(top), []
    for name, colour, history in runs:
        curve = history.curve("loss")
        if history.diverged:
            curve = [(epoch, loss) for epoch, loss in curve if loss < axis["max"]]
            curve.append((history.measurements[-1].epoch, axis["max"]))
        series.append(_run_line(f"{name} diverged" if history.diverged else name, curve, colour))
        if history.held_out and not history.diverged:
            held_out = line("", history.curve("held_out_loss"), colour, dashed=True)
            series.append(held_out | {"name": f"{name}, held out"})
    return _compared(series, runs, axis)


def scores_compared(runs: Sequence[Compared], questions: Questions) -> Options:
    """The runs that were scored on these very questions as they went, and did not diverge."""
    series = [
        _run_line(name, history.curve("score"), colour)
        for name, colour, history in runs
        if history.questions == questions and not history.diverged
    ]
    return _compared(series, runs, _score_axis(questions))


def _run_line(name: str, curve: ArrayLike, colour: str) -> Options:
    """A short run ends among the others' curves, so its name needs a box to be read."""
    series = line(name, curve, colour)
    return series | {"endLabel": boxed_label(colour) | series["endLabel"] | {"color": INK}}


def _compared(series: list[Options], runs: Sequence[Compared], axis: Options) -> Options:
    epochs = _epoch_axis([run.history for run in runs])
    return chart(series, epochs, axis, grid=grid(right=110, top=44), tooltip=TOOLTIP)


def _highest_loss(history: History) -> float:
    curves = history.curve("loss") + history.curve("held_out_loss")
    return max([history.chance_loss, *(loss for _, loss in curves)])


def _epoch_axis(histories: Sequence[History]) -> Options:
    last = max(math.ceil(history.measurements[-1].epoch) for history in histories)
    return x_axis("Epoch", min=0, max=max(last, 1), minInterval=1, splitLine={"show": True})


def _loss_axis(highest: float) -> Options:
    top = math.ceil(1.1 * highest)
    return y_axis("Loss per pair", min=0, max=top, axisLabel={"showMaxLabel": False})


def _score_axis(questions: Questions) -> Options:
    if questions.kind == "pairs":
        return y_axis(MEASURES["pairs"])
    return y_axis(MEASURES[questions.kind], min=0, max=1, axisLabel={"formatter": "percent"})


def _chance(loss: float) -> Options:
    return {
        "silent": True,
        "symbol": "none",
        "precision": 4,
        "data": [{"yAxis": loss}],
        "lineStyle": {"color": GREY, "type": "dashed", "width": 1.5},
        "label": {
            "formatter": "chance",
            "position": "insideEndTop",
            "color": GREY,
            "fontSize": FONT_SIZE,
        },
    }
