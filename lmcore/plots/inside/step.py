"""One target word's part in a step: its scores, and its vector and its contexts' as arrows."""

import math
from typing import NamedTuple

import numpy as np

from lmcore.plots import echarts
from lmcore.plots.inside import PULL, PUSH, TARGET
from lmcore.plots.style import GREY, Options
from lmcore.plots.tables import three_figures
from lmcore.plots.tables.listing import Listing
from lmcore.word2vec import Step

MOST_CONTEXTS, MOST_RIVALS = 9, 4  # shown at once; rivals are the full softmax's likeliest words
PLANE = np.array([250, 290])  # pixels
LONGEST_MOVE = 0.3  # of the longest vector, once magnified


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


def step_table(step: Step, row: int) -> Listing:
    shown, after, losses = contexts_shown(step, row), step.dots_after[row], step.losses[row]
    rows = [
        [
            name,
            _number(step.dots[row, i]),
            f"{step.probabilities[row, i]:.3f}",
            "skip" if step.skipped[i] else f"{step.labels[i]:.0f}",
            _number(losses[i]),
            f"{step.steps[row, i]:+.4f}",
            _number(after[i]),
        ]
        for i, name, _ in shown
    ]
    chance = "P" if step.objective == "softmax" else "σ"
    headings = ["Context c", "w · c", chance, "Goal", "Loss", "Step", "New w · c"]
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


def step_arrows(step: Step, row: int) -> Options:
    """Each vector from the origin, and from its tip the way that it moves, magnified."""
    shown, plane = contexts_shown(step, row), step.plane(row)
    columns = [context.column for context in shown]
    tips = np.vstack([plane.word_before, plane.contexts_before[columns]])
    moves = np.vstack([plane.word_after, plane.contexts_after[columns]]) - tips
    longest, furthest = (np.linalg.norm(vectors, axis=1).max() for vectors in (tips, moves))
    gain = _magnification(LONGEST_MOVE * longest / furthest) if furthest else 1
    tips, moved = tips / (longest or 1), (tips + gain * moves) / (longest or 1)

    colours = [TARGET, *(context.colour for context in shown)]
    names = [f"w: {step.words[row]}", *(context.name for context in shown)]
    # A context moves along w, which is level, so above or below its tip there is room for a name.
    sides = ["top" if tip[1] > 0 else "bottom" for tip in tips]
    sides[0] = "bottom"  # The plane is turned so that w moves up.
    visible = np.linalg.norm(moved - tips, axis=1) > 0.02
    shafts = [((0, 0), tip, colour) for tip, colour in zip(tips, colours, strict=True)]
    series = [
        echarts.arrows(shafts, width=1.5, head=8),
        echarts.arrows([(tips[i], moved[i], colours[i]) for i in np.flatnonzero(visible)], 5, 14),
        echarts.labels(
            list(map(echarts.label, names, tips, colours, sides)),
            labelLayout={"moveOverlap": "shiftY"},
        ),
    ]
    everything = np.vstack([tips, moved, [0, 0]])
    low, high = everything.min(axis=0), everything.max(axis=0)
    reach = PLANE * (((high - low) / PLANE).max() or 1) / 2  # the same scale across and up
    x, y = map(echarts.hidden_axis, (low + high) / 2 - reach, (low + high) / 2 + reach)
    heading = "Thick arrows: each move" + (f", × {gain:,}" if gain > 1 else "")
    return echarts.chart(
        series,
        x,
        y,
        grid={"left": "center", "top": 56, "width": int(PLANE[0]), "height": int(PLANE[1])},
        title=echarts.title(heading),
    )


def distribution(step: Step, row: int) -> Options:
    """The full softmax's probability for every word, with the right one named."""
    probabilities, right = step.probabilities[row], int(step.labels.argmax())
    curve = echarts.line("", list(enumerate(probabilities.tolist(), 1)), PUSH)
    named = echarts.label(step.centre, (right + 1, probabilities[right]), PULL, "top")
    return echarts.chart(
        [
            curve | {"step": "middle", "lineStyle": {"width": 1}},
            echarts.labels([named | {"itemStyle": {"color": PULL}}], symbolSize=10),
        ],
        echarts.x_axis("", min=0, max=len(probabilities)),
        echarts.y_axis(f"P of all {len(probabilities):,} words, commonest first", splitNumber=2),
        grid=echarts.grid(right=40, bottom=22),
    )


def _magnification(wanted: float) -> int:
    """A round number, no larger than `wanted` unless that is below 1."""
    power = 10 ** math.floor(math.log10(max(wanted, 1)))
    return max((n * power for n in (1, 2, 5) if n * power <= wanted), default=1)


def _number(value: float) -> str:
    return f"{value:.3f}" if abs(value) < 100 else three_figures(float(value))
