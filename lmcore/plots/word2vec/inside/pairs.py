"""A sentence's windows and pairs, and the score of one pair."""

from collections.abc import Sequence
from html import escape

import numpy as np

from lmcore.plots import echarts
from lmcore.plots.style import GREY, Options
from lmcore.plots.tables import Matrices, Matrix, Scale
from lmcore.plots.word2vec.inside import PULL, TARGET
from lmcore.word2vec.analysis.pairs import Pair, in_window, sigmoid

SIDE = 300  # pixels; the plane is square, so that its angles are true
SCORES = 8  # The sigmoid is drawn at least so far on each side of zero.

_BOX = "padding: 0.05em 0.3em; border-radius: 0.3em;"
ROLES = {
    "target": f"{_BOX} background: {TARGET}; color: white; font-weight: 600",
    "other target": f"{_BOX} outline: 2px solid {TARGET}; outline-offset: -2px",
    "context": f"{_BOX} background: {PULL}; color: white",
    "outside": "",
    "subsampled": "text-decoration: line-through 2px; opacity: 0.6",
    "rare": "text-decoration: line-through wavy; opacity: 0.6",
}


def marked_sentence(tokens: Sequence[tuple[str, str]], legend: dict[str, str]) -> str:
    """HTML for words that each have one of the `ROLES`, and for what the roles in use mean."""
    used = {role for _, role in tokens}
    words = " ".join(_marked(word, role) for word, role in tokens)
    key = " &nbsp; ".join(_marked(text, role) for role, text in legend.items() if role in used)
    return (
        '<div style="display: flex; flex-wrap: wrap; align-items: baseline; gap: 0 2em">'
        f'<span dir="auto" style="font-size: 1.3rem; line-height: 1.6">{words}</span>'
        f'<span style="font-size: 0.875rem">{key}</span></div>'
    )


def pair_table(tokens: Sequence[str], reach: int, marked: tuple[int, int] | None) -> Matrices:
    """A row for each target word, with a dot under each of its contexts."""
    paired = in_window(len(tokens), reach)
    matrix = Matrix(
        "Pairs",
        paired.astype(float),
        Scale(0, 1),
        lambda is_pair: "●" if is_pair else "",
        totals={"Pairs": [str(count) for count in paired.sum(axis=1)]},
    )
    title = "Targets w down the side, contexts c along the top"
    return Matrices(tokens, tokens, {"pairs": matrix}, title, marked)


def pair_arrows(pair: Pair, reach: float) -> Options:
    vectors = [("w", pair.w, TARGET), ("c", pair.c, PULL)]
    names = [
        echarts.label(f"{name} = ({x:g}, {y:g})", (x, y), colour, "top" if y >= 0 else "bottom")
        for name, (x, y), colour in vectors
    ]
    arrows = echarts.arrows([((0, 0), tip, colour) for _, tip, colour in vectors], 4, 15)
    axis = echarts.x_axis("", min=-reach, max=reach, interval=1, splitLine={"show": True})
    square = {"left": "center", "top": 28, "width": SIDE, "height": SIDE}
    series = [arrows, echarts.labels(names, labelLayout={"moveOverlap": "shiftY"})]
    return echarts.chart(series, axis, axis, grid=square)


def sigmoid_curve(pair: Pair) -> Options:
    reach = max(SCORES, int(np.ceil(abs(pair.dot))))
    curve = [(score, float(sigmoid(score))) for score in np.linspace(-reach, reach, 81).tolist()]
    point = echarts.label(f"{pair.probability:.3f}", (pair.dot, pair.probability), PULL, "top")
    return echarts.chart(
        [
            echarts.line("", curve, GREY),
            echarts.labels([point | {"itemStyle": {"color": PULL}}], symbolSize=14),
        ],
        echarts.x_axis("w · c", min=-reach, max=reach),
        echarts.y_axis("σ(w · c)", min=0, max=1, axisLine={"onZero": False}),
    )


def _marked(text: str, role: str) -> str:
    return f'<span style="{ROLES[role]}">{escape(text)}</span>'
