"""Maps of words. The flat ones are ECharts options: only a browser knows which labels will fit."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from lmcore.arrays import Floats
from lmcore.plots.style import FONT_SIZE, GREY, PALETTE, as_text, figure
from lmcore.word2vec.projection import Layout
from lmcore.word2vec.run import Run

Options = dict[str, Any]

OTHERS = "other words"
TRAIL_FRAMES = 90
INK, DARK_PAGE_INK = "#31333f", "#fafafa"
# Shapes repeat what colours say. The three-dimensional map has fewer to choose from.
SHAPES = ("circle", "rect", "triangle", "diamond")
SHAPES_3D = ("circle", "square", "cross", "diamond")


def moving_map(
    run: Run,
    index: int,
    watched: Sequence[int] = (),
    groups: Mapping[str, str] | None = None,
    glide_seconds: float = 0.3,
    ink: str = INK,
) -> Options:
    """Frame `index` of a run. The words in the rows `watched` stand out, and leave trails."""
    rows = list(dict.fromkeys([*watched, *run.shown]))
    words = [run.trainer.words[row] for row in rows]
    points = run.frames[index].points[rows]
    series = _word_series(words, points, groups or {}, set(words[: len(watched)]), ink)
    past = run.frames[max(index - TRAIL_FRAMES, 0) : index + 1]
    paths = _rounded(np.stack([frame.points[list(watched)] for frame in past], axis=1))
    hidden_axis = {"type": "value", "min": -1.04, "max": 1.04, "show": False}
    return _map(series, groups) | {
        "series": series + [_trail(row, path) for row, path in zip(watched, paths, strict=True)],
        "grid": {"left": 4, "right": 64, "top": 8, "bottom": 34 if groups else 8},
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
    ink: str = INK,
) -> Options:
    """A map to explore. More labels appear as it is zoomed, and a click selects a word."""
    series = _word_series(layout.words, layout.points, groups or {}, marked, ink)
    axis = {
        "type": "value",
        "scale": True,
        "nameLocation": "middle",
        "nameGap": 10,
        "nameTextStyle": {"fontSize": FONT_SIZE, "color": ink},
        "axisLabel": {"show": False},
        "splitLine": {"show": False},
    }
    slider = {"type": "slider", "showDataShadow": False, "showDetail": False, "brushSelect": False}
    return _map(series, groups) | {
        "series": [one | {"selectedMode": "single", "cursor": "pointer"} for one in series],
        "grid": {"left": 34, "right": 80, "top": 10, "bottom": 90},
        "xAxis": axis | {"name": layout.axes[0]},
        "yAxis": axis | {"name": layout.axes[1]},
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
    """Three dimensions. Labels would collide as it turns, so few words have one."""
    traces = []
    for number, (name, members) in enumerate(_by_group(layout.words, groups or {}).items()):
        words = [layout.words[member] for member in members]
        labelled = set(words) & set(marked) or {words[0]}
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
        f"{letter}axis": {"title": {"text": f"{n}: {share:.0%}"}, "showticklabels": False}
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
    ink: str,
) -> list[Options]:
    """A series for each group. Where labels collide, ECharts keeps that of the larger point."""
    bold = {"symbolSize": 15, "label": {"fontWeight": "bold", "fontSize": FONT_SIZE + 3}}
    items = [
        {"name": word, "value": point} | (bold if word in marked else {})
        for word, point in zip(words, _rounded(points), strict=True)
    ]
    label = {"show": True, "formatter": "{b}", "position": "right", "distance": 3}
    return [
        {
            "type": "scatter",
            "name": name,
            "data": [items[member] for member in members],
            "color": _colour(name, number),
            "symbol": SHAPES[number % 4],
            "symbolSize": 9,
            "label": label | {"fontSize": FONT_SIZE, "color": ink},
            "labelLayout": {"hideOverlap": True},
        }
        for number, (name, members) in enumerate(_by_group(words, groups).items())
    ]


def _by_group(words: Sequence[str], groups: Mapping[str, str]) -> dict[str, list[int]]:
    """The positions of each group's words. Groups keep their order, and so their colours."""
    members = defaultdict(list)
    for position, word in enumerate(words):
        members[groups.get(word, OTHERS)].append(position)
    return {name: members[name] for name in [*groups.values(), OTHERS] if name in members}


def _colour(group: str, number: int) -> str:
    return GREY if group == OTHERS else PALETTE[number % len(PALETTE)]


def _trail(row: int, path: list[list[float]]) -> Options:
    return {
        "type": "line",
        "name": f"trail {row}",
        "data": path,
        "showSymbol": False,
        "silent": True,
        "smooth": 0.3,
        "z": 1,
        "lineStyle": {"color": GREY, "width": 1.5, "opacity": 0.55},
    }


def _rounded(points: Floats) -> list[Any]:
    return points.astype(float).round(3).tolist()
