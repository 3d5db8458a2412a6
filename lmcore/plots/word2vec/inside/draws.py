"""The two distributions that training draws from, and what each objective costs."""

from collections.abc import Mapping

import numpy as np

from lmcore.arrays import Floats
from lmcore.plots import echarts
from lmcore.plots.style import GREY, Options
from lmcore.plots.tables import Bar, Bars, three_figures
from lmcore.plots.word2vec.inside import PULL, PUSH
from lmcore.word2vec import Trainer, TrainingSettings

MAX_POINTS = 400
PERCENT = {"formatter": "percent"}


def keep_curve(trainer: Trainer) -> Options:
    """The commonest word is named, with its chance."""
    keep = trainer.keep_probability
    name = f"{trainer.words[0]}: {keep[0]:.0%}"
    commonest = echarts.label(name, (trainer.counts[0], keep[0]), PULL, "right")
    series = [_by_count(trainer, keep, "", PULL), echarts.labels([commonest])]
    return _chart(series, echarts.y_axis("Chance of being kept", min=0, max=1, axisLabel=PERCENT))


def noise_curve(trainer: Trainer) -> Options:
    series = [
        _by_count(trainer, trainer.counts / trainer.counts.sum(), "of the text", GREY),
        _by_count(trainer, trainer.noise_probability, "of negatives", PUSH),
    ]
    return _chart(series, echarts.y_axis("Share", type="log", axisLabel={"formatter": "{value}"}))


def cost_bars(dot_products: Mapping[str, float], chosen: str) -> Bars:
    titles = TrainingSettings.rules()["objective"].choices or {}
    bars = {
        name: Bar(titles[name], [count], three_figures(count), PULL)
        for name, count in dot_products.items()
    }
    return Bars(bars, "Dot products to learn from one pair", chosen=chosen)


def _chart(series: list[Options], y: Options) -> Options:
    x = echarts.x_axis("Times the word occurs", type="log", max="dataMax")
    x["axisLabel"] |= {"showMaxLabel": False}
    return echarts.chart(series, x, y, grid=echarts.grid(64, 100), tooltip={"formatter": "{b}"})


def _by_count(trainer: Trainer, values: Floats, name: str, colour: str) -> Options:
    """Words with the same count have the same value, so one of them stands for all."""
    rows = np.unique(trainer.counts, return_index=True)[1][::-1]
    rows = rows[:: max(len(rows) // MAX_POINTS, 1)][::-1]
    points = np.column_stack([trainer.counts[rows], values[rows]])
    data = [
        {"name": f"{trainer.words[row]}: {count:,.0f} times, {value:.2%}", "value": [count, value]}
        for row, (count, value) in zip(rows.tolist(), points.tolist(), strict=True)
    ]
    return echarts.line(name, points, colour) | {"data": data, "showSymbol": True, "symbolSize": 5}
