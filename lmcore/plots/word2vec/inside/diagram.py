"""The model in one step, from left to right: words, their vector w, and the contexts that it meets.

Everything is placed in a square that runs from 0 to 1.
"""

import numpy as np

from lmcore.plots import echarts
from lmcore.plots.style import GREY, Options
from lmcore.plots.word2vec.inside import PULL, TARGET
from lmcore.plots.word2vec.inside.step import chance, colour_of, contexts_shown
from lmcore.word2vec import Step

MOST_INPUTS = 10
VECTOR = (0.3, 0.5)

Place = tuple[float, float]
Parts = tuple[list[Options], list[tuple[Place, Place, str]]]  # labels, and the lines between them


def model_diagram(step: Step, row: int) -> Options:
    is_mean = step.method == "cbow"
    inputs = step.neighbours if is_mean else [step.words[row]]
    if len(inputs) > MOST_INPUTS:
        inputs = [*inputs[: MOST_INPUTS - 1], f"{len(inputs) - MOST_INPUTS + 1} more"]
    places = _column(0, len(inputs), spacing=0.12)
    labels, lines = _tree(step, row) if step.path else _contexts(step, row)
    labels += [echarts.label(*pair, TARGET) for pair in zip(inputs, places, strict=True)]
    labels.append(echarts.label("mean\nw" if is_mean else " w ", VECTOR, TARGET))
    lines += [(place, VECTOR, TARGET) for place in places]
    axis = echarts.hidden_axis(0, 1)
    return echarts.chart(
        [echarts.arrows(lines, width=1.5, head=0), echarts.labels(labels)],
        axis,
        axis,
        grid=echarts.grid(44, 56, top=48, bottom=14),
        title=echarts.title(_heading(step)),
    )


def _heading(step: Step) -> str:
    return {
        "negatives": "Is this a true context?",
        "hierarchical": "Each fork: take the heavier branch?",
        "softmax": "Which word is the context?",
    }[step.objective]


def _contexts(step: Step, row: int) -> Parts:
    entries = [
        (f"{name}  {chance(step, row, column)}", colour)
        for column, name, colour in contexts_shown(step, row)
    ]
    if others := len(step.contexts) - len(entries):
        entries.append((f"{others:,} more", colour_of(step, int(step.labels.argmin()))))
    places = _column(0.88, len(entries), spacing=0.18)
    pairs = list(zip(entries, places, strict=True))
    labels = [echarts.label(text, place, colour) for (text, colour), place in pairs]
    return labels, [(VECTOR, place, colour) for (_, colour), place in pairs]


def _tree(step: Step, row: int) -> Parts:
    """The path runs straight down to the word. Each branch not taken hangs off to the right."""
    places = _column(0.6, len(step.path) + 1, spacing=0.25)
    labels, lines = [echarts.label(step.centre, places[-1], PULL)], []
    for number, (fork, here, below) in enumerate(zip(step.path, places, places[1:], strict=False)):
        colour, aside = colour_of(step, number), (0.8, (here[1] + below[1]) / 2)
        others = f" + {fork.other.size - 1:,}" if fork.other.size > 1 else ""
        labels += [
            echarts.label(f"{number + 1}: {step.probabilities[row, number]:.2f}", here, colour),
            echarts.label(fork.other.words[0] + others, aside, None, "right"),
        ]
        lines += [(VECTOR, here, colour), (here, below, GREY), (here, aside, GREY)]
    return labels, lines


def _column(x: float, count: int, spacing: float) -> list[Place]:
    reach = min(spacing * (count - 1), 1) / 2
    return [(x, y) for y in np.linspace(0.5 + reach, 0.5 - reach, count).tolist()]
