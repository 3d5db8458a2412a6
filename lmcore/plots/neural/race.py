"""The network's perplexity falling through the smoothers' level lines, as ECharts options."""

import numpy as np

from lmcore.arrays import Floats
from lmcore.display import printed_perplexity
from lmcore.neural import Mixture, NeuralModel, Race
from lmcore.plots.echarts import chart, grid, label, labels, line, x_axis, y_axis
from lmcore.plots.log_scale import Named, log_axis, names_beside
from lmcore.plots.ngram.smoother_marks import colours
from lmcore.plots.style import GREY, Options

RUNAWAY = 4  # The axis follows the network up to so many times where it began.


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
        marks = [label("kept", point, colour[NeuralModel.name], "bottom")]
        marks[0]["label"]["show"] = kept < race.epochs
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
    named = [
        (f"{'↑ ' * bool(value > high)}{printed_perplexity(value)} {title}", value, shade)
        for title, value, shade in named
    ]
    return chart(
        [*series, names_beside(named, race.epochs, low, high)],
        x_axis("Epoch", min=0, max=race.epochs, minInterval=1, splitLine={"show": False}),
        y_axis("Test perplexity", **log_axis(low, high), splitLine={"show": False}),
        grid=grid(left=52, right=190),
    )


def _level(value: float, epochs: int, colour: str) -> Options:
    return line("", [[0, value], [epochs, value]], colour) | {"lineStyle": {"width": 2}}
