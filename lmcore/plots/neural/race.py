"""The network's perplexity falling through the smoothers' level lines, as ECharts options."""

import math

import numpy as np

from lmcore.arrays import Floats
from lmcore.display import printed_perplexity
from lmcore.neural import Mixture, NeuralModel, Race
from lmcore.plots.echarts import chart, grid, label, labels, line, x_axis, y_axis
from lmcore.plots.ngram.smoother_marks import colours
from lmcore.plots.style import GREY, Options

LABELS_THAT_FIT = 15  # one above another
RUNAWAY = 4  # The axis follows the network up to so many times where it began.

Named = tuple[str, float, str | None]  # a title, a perplexity and a colour


def race_chart(race: Race, frame: int = -1) -> Options:
    """The race as far as a frame. A line that is off the top keeps its label, with an arrow."""
    frames = race.frames[: frame % len(race.frames) + 1]
    result = race.comparison if frames[-1] is race.frames[-1] else None
    comparison = result or race.rivals
    levels = {name: score.perplexity for name, score in comparison.scores.items()}
    colour = colours([*levels, NeuralModel.name, Mixture.name])
    epochs, training, test = np.array([(f.epoch, f.training, f.test) for f in frames]).T
    low = min(0.75 * min(levels.values()), 0.9 * training.min(), 0.9 * test.min())
    high = 1.15 * max(min(test.max(), RUNAWAY * test[0]), min(levels.values()))

    def curve(values: Floats) -> Floats:
        return np.column_stack([epochs, np.minimum(values, 100 * high)])

    series = [
        _level(value, race.epochs, colour[name])
        for name, value in levels.items()
        if value < high and name != NeuralModel.name
    ]
    series.append(line("", curve(training), GREY, dashed=True))
    series.append(line("", curve(test), colour[NeuralModel.name]) | {"lineStyle": {"width": 5}})
    series[-1] |= {"z": 4, "symbolSize": 12}
    if race.trained and result:
        kept = race.trained.kept_epoch
        point = [kept, min(levels[NeuralModel.name], high)]
        marks = [label("kept" * (kept < race.epochs), point, None, "bottom")]
        dot = {"itemStyle": {"opacity": 1, "color": colour[NeuralModel.name]}, "symbolSize": 14}
        series.append(labels(marks) | dot)

    named: list[Named] = [
        (comparison.titles[name], value, colour[name]) for name, value in levels.items()
    ]
    if not result:
        named.append((NeuralModel.title, test[-1], colour[NeuralModel.name]))
    elif race.warning():
        named.append(("(overfitted)", test[-1], None))
    named.append(("(on its training text)", training[-1], None))
    ticks = {"customValues": _ticks(low, high)}
    return chart(
        [*series, _names(named, race.epochs, low, high)],
        x_axis("Epoch", min=0, max=race.epochs, minInterval=1, splitLine={"show": False}),
        y_axis("Test perplexity", type="log", min=low, max=high, axisLabel=ticks)
        | {"splitLine": {"show": False}},
        grid=grid(left=52, right=190),
    )


def _level(value: float, epochs: int, colour: str) -> Options:
    return line("", [[0, value], [epochs, value]], colour) | {"lineStyle": {"width": 2}}


def _names(named: list[Named], epochs: int, low: float, high: float) -> Options:
    """Each name beside its line's end, moved up or down just enough to cover no other."""
    named = sorted(named, key=lambda entry: entry[1])
    room = math.log(high / low) / LABELS_THAT_FIT * np.arange(len(named))
    wanted = np.log(np.minimum([value for _, value, _ in named], high)) - room
    pushed_up, pushed_down = (
        np.maximum.accumulate(wanted),
        np.minimum.accumulate(wanted[::-1])[::-1],
    )
    places = np.clip((pushed_up + pushed_down) / 2, math.log(low), math.log(high) - room[-1]) + room
    return labels(
        [
            label(
                f"{'↑ ' if value > high else ''}{printed_perplexity(value)} {title}",
                [epochs, y],
                colour,
                "right",
            )
            for (title, value, colour), y in zip(named, np.exp(places) * 0.9999, strict=True)
        ]
    )


def _ticks(low: float, high: float) -> list[float]:
    steps = (1, 2, 5) if high > 12 * low else (1, 1.5, 2, 3, 5, 7)
    ticks = (step * 10**power for power in range(math.ceil(math.log10(high))) for step in steps)
    return [tick for tick in ticks if low <= tick <= high]
