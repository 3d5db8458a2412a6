"""One target word's part in a step: its contexts, their scores, and its loss."""

from typing import NamedTuple

import numpy as np

from lmcore.plots import echarts
from lmcore.plots.style import GREY, Options
from lmcore.plots.tables import three_figures
from lmcore.plots.tables.listing import Listing
from lmcore.plots.word2vec.inside import PULL, PUSH
from lmcore.word2vec import Step

MOST_CONTEXTS, MOST_RIVALS = 11, 4  # shown at once; rivals are the full softmax's likeliest words


class Context(NamedTuple):
    column: int
    name: str
    colour: str


def contexts_shown(step: Step, row: int) -> list[Context]:
    """Those that matter most: the first few, or the right word and its likeliest rivals."""
    columns = list(range(min(len(step.contexts), MOST_CONTEXTS)))
    if step.objective == "softmax":
        columns = np.lexsort((-step.probabilities[row], -step.labels))[: 1 + MOST_RIVALS].tolist()
    return [
        Context(i, f"fork {i + 1}" if step.path else step.contexts[i], colour_of(step, i))
        for i in columns
    ]


def colour_of(step: Step, column: int) -> str:
    return GREY if step.skipped[column] else PULL if step.labels[column] else PUSH


def chance(step: Step, row: int, column: int) -> str:
    """Shared among thousands of words, a probability needs more places than a sigmoid's."""
    return f"{step.probabilities[row, column]:.{4 if step.objective == 'softmax' else 3}f}"


def step_table(step: Step, row: int) -> Listing:
    shown, after, losses = contexts_shown(step, row), step.dots_after[row], step.losses[row]
    rows = [
        [
            name,
            _number(step.dots[row, i]),
            chance(step, row, i),
            "skip" if step.skipped[i] else f"{step.labels[i]:.0f}",
            _number(losses[i]),
            f"{step.steps[row, i]:+.4f}",
            _number(after[i]),
        ]
        for i, name, _ in shown
    ]
    answer = "P" if step.objective == "softmax" else "σ"
    headings = ["Context c", "w · c", answer, "Goal", "Loss", "Step", "New w · c"]
    part = f": {len(shown)} of {len(step.contexts):,}" if len(shown) < len(step.contexts) else ""
    return Listing(headings, rows, f"The scores{part}", [context.colour for context in shown])


def loss_working(step: Step, row: int) -> str:
    """The loss of one target word in LaTeX, and its value."""
    formula = {
        "negatives": r"-\log \sigma(w \cdot c_{pos}) - \sum \log \sigma(-w \cdot c_{neg})",
        "hierarchical": r"-\sum_{forks} \log \sigma(\pm\, w \cdot c)",
        "softmax": r"-\log \left( e^{w \cdot c_{pos}} / \sum_c e^{w \cdot c} \right)",
    }[step.objective]
    return rf"L = {formula} = \mathbf{{{step.losses[row].sum():.3f}}}"


def distribution(step: Step, row: int) -> Options:
    """The full softmax's probability for every word, with the right one named."""
    probabilities, right = step.probabilities[row], int(step.labels.argmax())
    curve = echarts.line("", list(enumerate(probabilities.tolist(), 1)), PUSH)
    named = echarts.label(step.centre, (right + 1, probabilities[right]), PULL, "right")
    return echarts.chart(
        [
            curve | {"step": "middle", "lineStyle": {"width": 1}},
            echarts.labels([named | {"itemStyle": {"color": PULL}}], symbolSize=10),
        ],
        echarts.x_axis("", min=0, max=len(probabilities)),
        echarts.y_axis(
            f"P of all {len(probabilities):,} words, the commonest first", splitNumber=2
        ),
        grid=echarts.grid(left=56, right=60, bottom=22),
    )


def _number(value: float) -> str:
    return f"{value:.3f}" if abs(value) < 100 else three_figures(float(value))
