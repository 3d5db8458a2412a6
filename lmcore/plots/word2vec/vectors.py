"""Figures of what vectors have learnt: cosines, an analogy's arrows, ratings and PMI."""

from collections.abc import Sequence

import numpy as np

from lmcore.arrays import Floats
from lmcore.plots import echarts
from lmcore.plots.style import BLUE, GREEN, GREY, ORANGE, Options
from lmcore.plots.tables import Bar, Bars
from lmcore.word2vec.analysis.evaluation import Score
from lmcore.word2vec.analysis.projection import Layout
from lmcore.word2vec.answers import Matches
from lmcore.word2vec.pmi import PmiComparison

MAX_POINTS = 3_000


def cosine_bars(matches: Matches) -> Bars:
    """A full bar is a cosine of 1. A negative one is only printed."""
    colour = GREY if matches.diverged else BLUE
    bars = {word: Bar(word, [max(cosine, 0)], f"{cosine:.3f}", colour) for word, cosine in matches}
    return Bars(bars, matches.title + " (diverged)" * matches.diverged, longest=1)


def analogy_arrows(plane: Layout) -> Options:
    """The arrow from a to b, and the same arrow from c. `plane` is from `analogy_plane`."""
    a, b, c = plane.points[:3]
    tip = b - a + c
    styles = [(BLUE, "left"), (BLUE, "right"), (BLUE, "left"), (GREEN, "top"), (ORANGE, "bottom")]
    words = [
        echarts.label(word, point, colour, side) | {"itemStyle": {"color": colour}}
        for word, point, (colour, side) in zip(plane.words, plane.points, styles, strict=False)
    ]
    x, y = (
        echarts.hidden_axis(values.min() - 0.01, values.max() + 0.01)
        for values in np.vstack([plane.points, tip]).T
    )
    series = [echarts.arrows([(a, b, GREY), (c, tip, GREY)]), echarts.labels(words, symbolSize=9)]
    return echarts.chart(series, x, y, grid=echarts.grid(90, 90, top=32, bottom=32))


def pmi_scatter(comparison: PmiComparison) -> Options:
    counted = comparison.shifted_pmi
    pairs = list(zip(comparison.words, comparison.contexts, strict=True))
    theory = echarts.line("", [[end, end] for end in (counted.min(), counted.max())], ORANGE, True)
    titles = "Counted: PMI − log k", "Learnt: w · c"
    return _cloud(counted, comparison.dots, pairs, titles, theory | {"z": 3, "silent": True})


def ratings_scatter(score: Score) -> Options:
    """Rated pairs: what people said against what the vectors say."""
    every = slice(None, None, -(-score.covered // MAX_POINTS))
    asked = score.asked[every].tolist()
    ratings = np.array(score.questions.ratings)[asked]
    pairs = [score.questions.rows[i] for i in asked]
    return _cloud(ratings, score.outcomes[every], pairs, ("Rating in the file", "Cosine"))


def _cloud(
    x: Floats, y: Floats, pairs: Sequence[Sequence[str]], titles: tuple[str, str], *more: Options
) -> Options:
    points = echarts.rounded(np.column_stack([x, y]))
    cloud = {
        "type": "scatter",
        "data": [
            {"name": " · ".join(pair), "value": point}
            for pair, point in zip(pairs, points, strict=True)
        ],
        "symbolSize": 6,
        "itemStyle": {"color": BLUE, "opacity": 0.5},
    }
    at_the_edge = {"onZero": False}
    return echarts.chart(
        [cloud, *more],
        echarts.x_axis(titles[0], scale=True, axisLine=at_the_edge),
        echarts.y_axis(titles[1], scale=True, axisLine=at_the_edge),
        tooltip={"formatter": "{b}: {c}"},
    )
