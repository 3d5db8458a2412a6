"""One step as arrows in a plane: the target and its contexts, pulled together and pushed apart."""

import math

import numpy as np

from lmcore.arrays import Floats, Ints
from lmcore.plots import echarts
from lmcore.plots.style import GREY, Options, columns_filled
from lmcore.plots.word2vec.inside import TARGET
from lmcore.plots.word2vec.inside.step import contexts_shown
from lmcore.word2vec import Step
from lmcore.word2vec.recording.moving_map import label_sizes

BOX = (400, 330)  # pixels; fixed, so that both axes have one scale
SCALES = (0.75, 1, 1.45)  # The box takes the largest of these that the chart has room for.
FILLED = np.array([0.78, 0.8])  # The rest of the box is for labels.
LONGEST_MOVE = 0.4  # of the longest vector, once magnified
SHORTEST_ARROW = 3  # pixels
GAPS = (9, 25, 45, 75)  # pixels between a tip and its name


def step_arrows(step: Step, row: int) -> Options:
    """Each vector from the origin, and from its tip the way that it moves, magnified."""
    shown, plane = contexts_shown(step, row), step.plane(row)
    columns = [context.column for context in shown]
    tips = np.vstack([plane.word_before, plane.contexts_before[columns]])
    moves = np.vstack([plane.word_after, plane.contexts_after[columns]]) - tips
    longest, furthest = (np.linalg.norm(vectors, axis=1).max() for vectors in (tips, moves))
    gain = _magnification(LONGEST_MOVE * longest / furthest) if furthest else 1
    origin, tips, moved = _in_pixels(tips, tips + gain * moves)

    colours = [TARGET, *(context.colour for context in shown)]
    names = [f"w: {step.words[row]}", *(context.name for context in shown)]
    places = _label_places(names, origin, tips, moved)
    moving = np.flatnonzero(np.linalg.norm(moved - tips, axis=1) > SHORTEST_ARROW)[::-1]
    series = [
        echarts.arrows(((origin, *end) for end in zip(tips, colours, strict=True)), 1.5, 9),
        echarts.arrows(((tips[i], moved[i], colours[i]) for i in moving), 5, 15),
        echarts.arrows(((*ends, GREY) for ends in zip(tips, places, strict=True)), 0.5, 0),
        echarts.labels(list(map(echarts.label, names, places, colours))),
    ]
    width, height = BOX
    boxes = [{"width": scale * width, "height": scale * height} for scale in SCALES]
    media = [
        {"query": {"minWidth": box["width"], "minHeight": box["height"]}, "option": {"grid": box}}
        for box in boxes[1:]
    ]
    return echarts.chart(
        series,
        echarts.hidden_axis(-width / 2, width / 2),
        echarts.hidden_axis(-height / 2, height / 2),
        grid={"left": "center", "top": "middle"} | boxes[1],
        media=[*media, {"option": {"grid": boxes[0]}}],
        title=echarts.title("Thick arrows: each move" + f", × {gain:,}" * (gain > 1)),
    )


def _in_pixels(tips: Floats, moved: Floats) -> tuple[Floats, Floats, Floats]:
    """The origin and both sets of points, as large as will fit, from the middle of the box."""
    everything = np.vstack([tips, moved, [0, 0]])
    low, high = everything.min(axis=0), everything.max(axis=0)
    scale, middle = 1 / (((high - low) / (FILLED * BOX)).max() or 1), (low + high) / 2
    return -scale * middle, scale * (tips - middle), scale * (moved - middle)


def _label_places(names: list[str], origin: Floats, tips: Floats, moved: Floats) -> Floats:
    """Each name in turn takes the nearest place round its tip that covers no move and no name."""
    sizes, along = label_sizes([columns_filled(name) for name in names]), np.linspace(0, 1, 9)
    on_moves = (tips + np.multiply.outer(along, moved - tips)).reshape(-1, 2)
    on_shafts = (origin + np.multiply.outer(along, tips - origin)).reshape(-1, 2)
    angles = np.linspace(0, 2 * np.pi, 12, endpoint=False)
    ways = np.column_stack([np.cos(angles), np.sin(angles)])
    places = np.zeros_like(tips)
    for i, (tip, size) in enumerate(zip(tips, sizes, strict=True)):
        room = (BOX - size) / 2
        options = np.vstack([tip + ways * (size / 2 + gap) for gap in GAPS]).clip(-room, room)
        hidden = _covered(options, on_moves, size / 2 + 6)
        hidden += _covered(options, places[:i], (size + sizes[:i]) / 2)
        crossed = _covered(options, on_shafts, size / 2)
        cost = 1000 * hidden + 10 * crossed + np.linalg.norm(options - tip, axis=1)
        places[i] = options[cost.argmin()]
    return places


def _covered(options: Floats, points: Floats, reach: Floats) -> Ints:
    """For each option, how many of the points are within `reach` of it, both across and up."""
    return (np.abs(options[:, None] - points) < reach).all(axis=2).sum(axis=1)


def _magnification(wanted: float) -> int:
    """A round number, no larger than `wanted` unless that is below 1."""
    power = 10 ** math.floor(math.log10(max(wanted, 1)))
    return max((n * power for n in (1, 2, 5) if n * power <= wanted), default=1)
