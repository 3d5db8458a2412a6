"""Maps of words. The flat ones are ECharts options: only a browser knows which labels will fit."""

from collections.abc import Collection, Iterator, Mapping, Sequence

import numpy as np
import plotly.graph_objects as go

from lmcore.arrays import Floats
from lmcore.plots.style import FONT_SIZE, Options, as_text, figure
from lmcore.plots.word_points import (
    by_group,
    crowded_out,
    group_colour,
    rounded,
    stacked,
    word_series,
)
from lmcore.word2vec.analysis.projection import Layout
from lmcore.word2vec.recording.run import Run

GLIDE_FRAMES = (0, 2, 4)  # how many frames ago: the stretch that words glide over when redrawn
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
    bold = words[: len(watched)]
    moments = [stacked(bold, past[max(index - back, 0)][rows]) for back in GLIDE_FRAMES]
    points, crowded = moments[0], crowded_out(words, len(bold), moments)
    series = word_series(words, points, groups or {word: word for word in bold}, bold, crowded)
    colours = {item["name"]: one["color"] for one in series for item in one["data"]}
    trails = [
        _trail(row, np.array([*(frame[row] for frame in past[:-1]), now]), colours[word])
        for row, word, now in zip(watched, bold, points, strict=False)
    ]
    hidden_axis = {"type": "value", "min": -1, "max": 1, "show": False}
    return _map(series, groups) | {
        "series": [*_bold_on_top(series, bold), *trails],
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
    series = word_series(layout.words, layout.points, groups or {}, marked, ())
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


def _bold_on_top(series: list[Options], bold: Collection[str]) -> Iterator[Options]:
    """Each group in two layers, so that ECharts never hides or covers a watched word."""
    for one in series:
        yield one | {"data": [item for item in one["data"] if item["name"] not in bold]}
        if marked := [item for item in one["data"] if item["name"] in bold]:
            yield one | {"data": marked, "z": 3, "labelLayout": {"hideOverlap": False}}


def _trail(row: int, path: Floats, colour: str) -> Options:
    return {
        "type": "line",
        "name": f"trail {row}",
        "data": rounded(path),
        "showSymbol": False,
        "silent": True,
        "z": 1,
        "lineStyle": {"color": colour, "width": 2, "opacity": 0.6},
    }
