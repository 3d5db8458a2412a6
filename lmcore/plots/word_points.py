"""Words as the labelled points of an ECharts map: their groups, colours and labels."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np

from lmcore.arrays import Floats
from lmcore.plots.style import FONT_SIZE, GREY, PALETTE, Options, columns_filled

OTHERS = "other words"
INK = "#16181d"  # Labels have a pale ground of their own, on light and dark pages alike.
MAP_PIXELS = (480, 340)  # the moving map's size on a projector
BOLD = 1.35  # how much larger a marked word's label is
SHAPES = ("circle", "rect", "triangle", "diamond")  # They repeat what the colours say.


def word_series(
    words: Sequence[str],
    points: Floats,
    groups: Mapping[str, str],
    marked: Collection[str],
    unlabelled: Collection[str],
) -> list[Options]:
    """A series for each group. Where labels collide, ECharts keeps that of the larger point."""
    items = [
        _item(word, point, word in marked, word not in unlabelled)
        for word, point in zip(words, rounded(points), strict=True)
    ]
    return [
        {
            "type": "scatter",
            "name": name,
            "data": [items[member] for member in members],
            "color": group_colour(name, number),
            "itemStyle": {"opacity": 1},
            "symbol": SHAPES[number % 4],
            "symbolSize": 8,
            "clip": False,
            "label": _label(group_colour(name, number)),
            "labelLayout": {"hideOverlap": True},
        }
        for number, (name, members) in enumerate(by_group(words, groups).items())
    ]


def _item(word: str, point: list[float], marked: bool, labelled: bool) -> Options:
    item: Options = {"name": word, "value": point}
    label: Options = {} if labelled else {"show": False}
    if marked:
        item["symbolSize"] = 12
        label = {"fontWeight": "bold", "fontSize": FONT_SIZE + 2, "borderWidth": 3}
    if "{@" in word:  # ECharts would fill this in as a template.
        label["formatter"] = word.replace("{", "{\N{WORD JOINER}")
    return item | {"label": label} if label else item


def _label(colour: str) -> Options:
    pale = "#" + bytes(round(0.3 * part + 0.7 * 255) for part in bytes.fromhex(colour[1:])).hex()
    box = {"backgroundColor": pale, "borderColor": colour, "borderWidth": 1, "borderRadius": 5}
    text = {"formatter": "{b}", "fontSize": FONT_SIZE, "color": INK, "padding": [2, 3, 1]}
    return {"show": True, "position": "inside"} | text | box


def _label_sizes(words: Sequence[str]) -> Floats:
    """Roughly each label's width and height in pixels."""
    return np.array([(8 + 6.6 * columns_filled(word), 18) for word in words]).reshape(-1, 2)


def stacked(bold: Sequence[str], points: Floats) -> Floats:
    """The first points are these words', whose labels must all show: colliding ones are lifted."""
    points, sizes = points.astype(float), 2 * BOLD * _label_sizes(bold) / MAP_PIXELS
    upwards = np.argsort(points[: len(bold), 1])
    for position, upper in enumerate(upwards):
        for lower in upwards[:position]:
            width, height = 1.05 * (sizes[upper] + sizes[lower]) / 2
            if abs(points[upper, 0] - points[lower, 0]) < width:
                points[upper, 1] = max(points[upper, 1], points[lower, 1] + height)
    if bold and (excess := points[: len(bold), 1].max() - 1) > 0:
        points[: len(bold), 1] -= excess
    return points


def crowded_out(words: Sequence[str], bold: int, moments: Sequence[Floats]) -> set[str]:
    """The words whose labels would hit an earlier word's at any of these moments.

    ECharts looks only at where a glide starts. The first `bold` words have larger labels.
    """
    sizes = _label_sizes(words)
    sizes[:bold] *= BOLD
    collide = np.zeros((len(words), len(words)), bool)
    for points in moments:
        x, y = (points * MAP_PIXELS).T  # twice the distance in pixels, to set against two sizes
        across = np.abs(x[:, None] - x) < sizes[:, :1] + sizes[:, 0]
        collide |= across & (np.abs(y[:, None] - y) < sizes[:, 1:] + sizes[:, 1])
    hidden = np.zeros(len(words), bool)
    for position in range(len(words)):
        if not hidden[position]:
            hidden[position + 1 :] |= collide[position, position + 1 :]
    return {word for word, is_hidden in zip(words, hidden, strict=True) if is_hidden}


def by_group(words: Sequence[str], groups: Mapping[str, str]) -> dict[str, list[int]]:
    """The positions of each group's words. Groups keep their order, and so their colours."""
    members = defaultdict(list)
    for position, word in enumerate(words):
        members[groups.get(word, OTHERS)].append(position)
    return {name: members[name] for name in [*groups.values(), OTHERS] if name in members}


def group_colour(group: str, number: int) -> str:
    return GREY if group == OTHERS else PALETTE[number % len(PALETTE)]


def rounded(points: Floats) -> list[Any]:
    return points.astype(float).round(3).tolist()
