"""Maps of words. The flat ones are ECharts options: only a browser knows which labels will fit."""

from collections.abc import Collection, Iterator, Mapping, Sequence

import numpy as np
import plotly.graph_objects as go

from lmcore.arrays import Floats
from lmcore.plots.echarts import grid, hidden_axis, rounded
from lmcore.plots.style import FONT_SIZE, Options, as_text, columns_filled, figure
from lmcore.plots.word2vec.word_points import by_group, group_colour, word_series
from lmcore.word2vec.analysis.projection import Layout
from lmcore.word2vec.recording.moving_map import HEIGHT, WIDTH, label_sizes, spread_apart
from lmcore.word2vec.recording.run import Run

BOLD = 1.25  # how much more room a watched word's label needs
LARGE = 1.4  # A map that is this many times as wide as planned gets labels to match.
NUDGES = 30
SHAPES_3D = ("circle", "square", "cross", "diamond")


def moving_map(
    run: Run,
    index: int,
    watched: Sequence[int] = (),
    groups: Mapping[str, str] | None = None,
    glide_seconds: float = 0.3,
) -> Options:
    """Frame `index` of a run. The words in the rows `watched` stand out, and leave trails."""
    rows = np.array(list(dict.fromkeys([*watched, *sorted(run.shown)])))
    paths = np.array([frame.points[rows] for frame in run.frames[: index + 1]])
    words = [run.trainer.words[row] for row in rows.tolist()]
    return moving_map_of(words, paths, len(watched), groups, glide_seconds)


def moving_map_of(
    words: Sequence[str],
    paths: Floats,
    watched: int = 0,
    groups: Mapping[str, str] | None = None,
    glide_seconds: float = 0.3,
    width: int = WIDTH,
) -> Options:
    """`paths` has a point for each frame so far and each word. The first words are `watched`."""
    bold, sizes = words[:watched], label_sizes([columns_filled(word) for word in words])
    sizes[:watched] *= BOLD
    points = spread_apart(paths[-1], sizes, (width, HEIGHT), NUDGES)
    series = word_series(words, points, groups or {word: word for word in bold}, bold)
    colours = {item["name"]: one["color"] for one in series for item in one["data"]}
    layers = list(_bold_on_top(series, bold))
    trails = [
        _trail(number, np.vstack([paths[:-1, number], points[number]]), colours[word])
        for number, word in enumerate(bold)
    ]
    return _map(series, groups) | {
        "series": layers + trails,
        "grid": grid(44, 44, top=14, bottom=42 if groups else 14),
        "xAxis": hidden_axis(-1, 1),
        "yAxis": hidden_axis(-1, 1),
        "media": _by_size(layers, width),
        "animationDuration": 0,
        "animationDurationUpdate": round(1000 * glide_seconds),
        "animationEasingUpdate": "linear",
    }


def still_map(
    layout: Layout,
    groups: Mapping[str, str] | None = None,
    marked: Collection[str] = (),
    zoom: float = 1,
) -> Options:
    """A map to explore. It is magnified round the marked word, and can then be dragged."""
    series = word_series(layout.words, layout.points, groups or {}, marked)
    axis = {
        "type": "value",
        "min": "dataMin",
        "max": "dataMax",
        "nameLocation": "middle",
        "nameGap": 18,
        "axisLine": {"show": False},
        "axisTick": {"show": False},
        "nameTextStyle": {"fontSize": FONT_SIZE},
        "axisLabel": {"show": False},
        "splitLine": {"show": False},
    }
    middle = [row for row, word in enumerate(layout.words) if word in marked] or slice(None)
    windows = [
        _window(values, float(np.median(values[middle])), zoom) | {f"{letter}AxisIndex": 0}
        for letter, values in zip("xy", layout.points.T, strict=True)
    ]
    return _map(series, groups) | {
        "series": [one | {"selectedMode": "single", "cursor": "pointer"} for one in series],
        "animation": False,  # Labels are fitted before points have glided, so they would collide.
        "grid": grid(64, 44, top=16, bottom=66 if groups else 40),
        "xAxis": axis | {"name": layout.axes[0]},
        "yAxis": axis | {"name": layout.axes[1], "nameGap": 44},
        "dataZoom": windows if zoom > 1 else [],
    }


def word_at(options: Options, series: int, index: int) -> str:
    """The word of a point that was clicked."""
    return options["series"][series]["data"][index]["name"]


def solid_map(
    layout: Layout, groups: Mapping[str, str] | None = None, marked: Collection[str] = ()
) -> go.Figure:
    """Three dimensions. Labels would collide as it turns, so each group has one."""
    traces = []
    for number, (name, members) in enumerate(by_group(layout.words, groups or {}).items()):
        words = [layout.words[member] for member in members]
        outermost = words[np.linalg.norm(layout.points[members], axis=1).argmax()]
        labelled = {outermost, *marked}
        x, y, z = layout.points[members].T
        colour, shape = group_colour(name, number), SHAPES_3D[number % 4]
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
            "marker": {"size": 4, "color": colour, "symbol": shape},
        })  # fmt: skip
    scene = {
        f"{letter}axis": {"title": {"text": f"PC{n} ({share:.0%})"}, "showticklabels": False}
        for n, (letter, share) in enumerate(zip("xyz", layout.variance, strict=True), 1)
    }
    return figure(traces, height=440, scene=scene, showlegend=bool(groups))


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


def _by_size(layers: list[Options], width: int) -> list[Options]:
    """The labels have been spread apart for this width, so only a narrower map need hide any."""

    def styled(scale: float, may_hide: bool) -> Options:
        styles = [
            {
                "label": {"fontSize": round(scale * one["label"]["fontSize"])},
                "labelLayout": {"hideOverlap": may_hide and one["labelLayout"]["hideOverlap"]},
            }
            for one in layers
        ]
        return {"option": {"series": styles}}

    return [
        styled(1, may_hide=False) | {"query": {"minWidth": width}},
        styled(LARGE, may_hide=False) | {"query": {"minWidth": round(LARGE * width)}},
        styled(1, may_hide=True),
    ]


def _bold_on_top(series: list[Options], bold: Collection[str]) -> Iterator[Options]:
    """Each group in two layers, so that ECharts never hides or covers a watched word."""
    for one in series:
        yield one | {"data": [item for item in one["data"] if item["name"] not in bold]}
        if marked := [item for item in one["data"] if item["name"] in bold]:
            label = one["label"] | {"fontSize": FONT_SIZE + 2}
            on_top = {"z": 3, "label": label, "labelLayout": {"hideOverlap": False}}
            yield one | {"data": marked} | on_top


def _trail(number: int, path: Floats, colour: str) -> Options:
    return {
        "type": "line",
        "name": f"trail {number}",
        "data": rounded(path),
        "showSymbol": False,
        "silent": True,
        "z": 1,
        "lineStyle": {"color": colour, "width": 2, "opacity": 0.6},
    }


def _window(values: Floats, middle: float, zoom: float) -> Options:
    """The part of an axis that is in view, in per cent."""
    width, place = 100 / zoom, 100 * (middle - values.min()) / (np.ptp(values) or 1)
    start = float(np.clip(place - width / 2, 0, 100 - width))
    dragging = {"type": "inside", "filterMode": "empty", "zoomLock": True}
    return dragging | {"start": start, "end": start + width}
