"""Maps of words. The flat ones are ECharts options: only a browser knows which labels will fit."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any
from unicodedata import east_asian_width

import numpy as np
import plotly.graph_objects as go

from lmcore.arrays import Floats
from lmcore.plots.style import FONT_SIZE, GREY, PALETTE, as_text, figure
from lmcore.word2vec.projection import Layout
from lmcore.word2vec.run import Run

Options = dict[str, Any]

OTHERS = "other words"
INK = "#16181d"  # Labels have a pale ground of their own, on light and dark pages alike.
MAP_PIXELS = (480, 360)  # the moving map's size on a projector
GLIDE_FRAMES = 3  # how far a word usually goes between two redrawings
# Shapes repeat what colours say. The three-dimensional map has fewer to choose from.
SHAPES = ("circle", "rect", "triangle", "diamond")
SHAPES_3D = ("circle", "square", "cross", "diamond")


def moving_map(
    run: Run,
    index: int,
    watched: Sequence[int] = (),
    groups: Mapping[str, str] | None = None,
    glide_seconds: float = 0.3,
) -> Options:
    """Frame `index` of a run. The words in the rows `watched` stand out, and leave trails."""
    rows = list(dict.fromkeys([*watched, *sorted(run.shown)]))
    words = [run.trainer.words[row] for row in rows]
    past = [frame.points for frame in run.frames[: index + 1]]
    points, earlier = past[-1][rows], past[max(index - GLIDE_FRAMES, 0)][rows]
    crowded = _crowded_out(words, len(watched), [points, earlier])
    bold = words[: len(watched)]
    series = _word_series(words, points, groups or {word: word for word in bold}, bold, crowded)
    colours = {item["name"]: one["color"] for one in series for item in one["data"]}
    trails = [
        _trail(row, np.array([frame[row] for frame in past]), colours[word])
        for row, word in zip(watched, bold, strict=True)
    ]
    hidden_axis = {"type": "value", "min": -1, "max": 1, "show": False}
    return _map(series, groups) | {
        "series": series + trails,
        "grid": {"left": 36, "right": 36, "top": 14, "bottom": 42 if groups else 14},
        "xAxis": hidden_axis,
        "yAxis": hidden_axis,
        "animationDuration": 0,
        "animationDurationUpdate": round(1000 * glide_seconds),
        "animationEasingUpdate": "linear",
    }


def still_map(
    layout: Layout,
    groups: Mapping[str, str] | None = None,
    marked: Collection[str] = (),
) -> Options:
    """A map to explore. More labels appear as it is zoomed, and a click selects a word."""
    series = _word_series(layout.words, layout.points, groups or {}, marked, ())
    axis = {
        "type": "value",
        "min": "dataMin",
        "max": "dataMax",
        "nameLocation": "middle",
        "nameGap": 26,
        "axisLine": {"show": False},
        "axisTick": {"show": False},
        "nameTextStyle": {"fontSize": FONT_SIZE},
        "axisLabel": {"show": False},
        "splitLine": {"show": False},
    }
    slider = {"type": "slider", "showDataShadow": False, "showDetail": False, "brushSelect": False}
    return _map(series, groups) | {
        "series": [one | {"selectedMode": "single", "cursor": "pointer"} for one in series],
        "animation": False,  # Labels are fitted before points have glided, so they would collide.
        "grid": {"left": 56, "right": 60, "top": 16, "bottom": 104, "outerBoundsMode": "none"},
        "xAxis": axis | {"name": layout.axes[0]},
        "yAxis": axis | {"name": layout.axes[1], "nameGap": 36},
        "dataZoom": [
            slider | {"xAxisIndex": 0, "filterMode": "empty", "height": 14, "bottom": 40},
            slider | {"yAxisIndex": 0, "filterMode": "empty", "width": 14, "right": 6},
        ],
    }


def word_at(options: Options, series: int, index: int) -> str:
    """The word of a point that was clicked."""
    return options["series"][series]["data"][index]["name"]


def solid_map(
    layout: Layout, groups: Mapping[str, str] | None = None, marked: Collection[str] = ()
) -> go.Figure:
    """Three dimensions. Labels would collide as it turns, so each group has one."""
    traces = []
    for number, (name, members) in enumerate(_by_group(layout.words, groups or {}).items()):
        words = [layout.words[member] for member in members]
        outermost = words[np.linalg.norm(layout.points[members], axis=1).argmax()]
        labelled = {outermost, *marked}
        x, y, z = layout.points[members].T
        traces.append({
            "type": "scatter3d",
            "mode": "markers+text",
            "name": as_text(name),
            "x": x,
            "y": y,
            "z": z,
            "text": [as_text(word) if word in labelled else "" for word in words],
            "hovertext": [as_text(word) for word in words],
            "hoverinfo": "text",
            "marker": {"size": 4, "color": _colour(name, number), "symbol": SHAPES_3D[number % 4]},
        })  # fmt: skip
    scene = {
        f"{letter}axis": {"title": {"text": f"PC{n} ({share:.0%})"}, "showticklabels": False}
        for n, (letter, share) in enumerate(zip("xyz", layout.variance, strict=True), 1)
    }
    return figure(traces, height=520, scene=scene, showlegend=bool(groups))


def _map(series: list[Options], groups: Mapping[str, str] | None) -> Options:
    legend = {
        "show": bool(groups),
        "type": "scroll",
        "bottom": 0,
        "itemWidth": 11,
        "itemHeight": 11,
        "data": [one["name"] for one in series],
        "textStyle": {"fontSize": FONT_SIZE - 1},
    }
    return {"legend": legend, "tooltip": {"formatter": "{b}"}}


def _word_series(
    words: Sequence[str],
    points: Floats,
    groups: Mapping[str, str],
    marked: Collection[str],
    unlabelled: Collection[str],
) -> list[Options]:
    """A series for each group. Where labels collide, ECharts keeps that of the larger point."""
    items = [
        _item(word, point, word in marked, word not in unlabelled)
        for word, point in zip(words, _rounded(points), strict=True)
    ]
    return [
        {
            "type": "scatter",
            "name": name,
            "data": [items[member] for member in members],
            "color": _colour(name, number),
            "itemStyle": {"opacity": 1},
            "symbol": SHAPES[number % 4],
            "symbolSize": 8,
            "clip": False,
            "label": _label(_colour(name, number)),
            "labelLayout": {"hideOverlap": True},
        }
        for number, (name, members) in enumerate(_by_group(words, groups).items())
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


def _crowded_out(words: Sequence[str], bold: int, moments: Sequence[Floats]) -> set[str]:
    """The words whose labels would hit an earlier word's at any of these moments.

    ECharts looks only at where a glide starts. The first `bold` words have larger labels.
    """
    letters = [
        sum(2 if east_asian_width(letter) == "W" else 1 for letter in word) for word in words
    ]
    sizes = np.array([(8 + 6.6 * count, 18) for count in letters])
    sizes[:bold] *= 1.25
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


def _by_group(words: Sequence[str], groups: Mapping[str, str]) -> dict[str, list[int]]:
    """The positions of each group's words. Groups keep their order, and so their colours."""
    members = defaultdict(list)
    for position, word in enumerate(words):
        members[groups.get(word, OTHERS)].append(position)
    return {name: members[name] for name in [*groups.values(), OTHERS] if name in members}


def _colour(group: str, number: int) -> str:
    return GREY if group == OTHERS else PALETTE[number % len(PALETTE)]


def _trail(row: int, path: Floats, colour: str) -> Options:
    return {
        "type": "line",
        "name": f"trail {row}",
        "data": _rounded(path),
        "showSymbol": False,
        "silent": True,
        "z": 1,
        "lineStyle": {"color": colour, "width": 2, "opacity": 0.6},
    }


def _rounded(points: Floats) -> list[Any]:
    return points.astype(float).round(3).tolist()
