"""One step as arrows in a plane: the target and its contexts, pulled together and pushed apart."""

import math

import numpy as np

from lmcore.arrays import Floats
from lmcore.plots import echarts
from lmcore.plots.inside import TARGET
from lmcore.plots.inside.step import contexts_shown
from lmcore.plots.style import GREY, Options, columns_filled
from lmcore.word2vec import Step
from lmcore.word2vec.recording.moving_map import label_sizes, spread_apart
from lmcore.word2vec.vectors import unit_rows

BOX = (400, 330)  # pixels; fixed, so that both axes have one scale
SCALES = (0.75, 1, 1.45)  # The box takes the largest of these that the chart has room for.
FILLED = np.array([0.78, 0.8])  # The rest of the box is for labels.
LONGEST_MOVE = 0.4  # of the longest vector, once magnified
LABEL_GAP, SHORTEST_ARROW = 9, 3  # pixels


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
    is_moving = np.linalg.norm(moved - tips, axis=1) > SHORTEST_ARROW
    moving = np.flatnonzero(is_moving)
    places = _label_places(names, tips, tips - np.where(is_moving[:, None], moved, origin))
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


def _label_places(names: list[str], tips: Floats, away: Floats) -> Floats:
    """Each name stands just clear of its tip, in the direction `away`."""
    half, sizes = np.array(BOX) / 2, label_sizes([columns_filled(name) for name in names])
    places = tips + unit_rows(away) * (sizes / 2 + LABEL_GAP)
    room = half - sizes / 2
    return (spread_apart(places / half, sizes, BOX, nudges=40) * half).clip(-room, room)


def _magnification(wanted: float) -> int:
    """A round number, no larger than `wanted` unless that is below 1."""
    power = 10 ** math.floor(math.log10(max(wanted, 1)))
    return max((n * power for n in (1, 2, 5) if n * power <= wanted), default=1)
