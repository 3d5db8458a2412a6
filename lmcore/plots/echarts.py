"""The parts that ECharts figures are made of: axes, lines, arrows and labelled points."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from lmcore.plots.style import FONT_SIZE, GREY, Options

INK = "#16181d"  # A boxed label has a pale ground of its own, on light and dark pages alike.


def x_axis(title: str, **options: object) -> Options:
    return _axis(title, {"nameLocation": "middle", "nameGap": 26}, {}, options)


def y_axis(title: str, **options: object) -> Options:
    """Its title stands above it, where it can be read without turning one's head."""
    return _axis(title, {"nameGap": 12}, {"align": "left"}, options)


def hidden_axis(low: float, high: float) -> Options:
    return {"type": "value", "min": float(low), "max": float(high), "show": False}


def grid(left: int = 46, right: int = 16, top: int = 34, bottom: int = 46) -> Options:
    return {"left": left, "right": right, "top": top, "bottom": bottom, "outerBoundsMode": "none"}


def legend(series: Iterable[Options]) -> Options:
    """Each entry looks like its series. ECharts alone draws every line thin, with a dot on it."""
    entries = [
        {"name": one["name"], "lineStyle": {"width": "inherit"}}
        | ({"itemStyle": {"opacity": 0}} if one.get("symbol") == "none" else {})
        for one in series
    ]
    return {"data": entries, "bottom": 0, "textStyle": {"fontSize": FONT_SIZE}}


def title(text: str) -> Options:
    return {"text": text, "top": 4, "textStyle": {"fontSize": FONT_SIZE + 1}}


def chart(series: Iterable[Options], x: object, y: object, **options: object) -> Options:
    shared = {"animation": False, "legend": {"show": False}, "grid": grid()}
    return shared | {"series": list(series), "xAxis": x, "yAxis": y} | options


def line(name: str, points: ArrayLike, colour: str, dashed: bool = False) -> Options:
    """A curve with its name at its end."""
    data = rounded(points)
    label = {"formatter": literal(name), "color": colour, "fontSize": FONT_SIZE}
    return {
        "type": "line",
        "name": name,
        "data": data,
        "color": colour,
        "symbol": "circle",
        "showSymbol": len(data) == 1,
        "lineStyle": {"width": 2.5, "type": "dashed" if dashed else "solid"},
        "endLabel": label | {"show": bool(name) and len(data) > 1},
        "labelLayout": {"moveOverlap": "shiftY"},
    }


def arrows(
    ends: Iterable[tuple[ArrayLike, ArrayLike, str]], width: float = 2.5, head: int = 11
) -> Options:
    """Each arrow is a start, an end and a colour. With no `head`, they are plain lines."""
    return {
        "type": "lines",
        "coordinateSystem": "cartesian2d",
        "data": [
            {"coords": [rounded(start), rounded(end)], "lineStyle": {"color": colour}}
            for start, end, colour in ends
        ],
        "symbol": ["none", "arrow" if head else "none"],
        "symbolSize": head,
        "lineStyle": {"width": width, "opacity": 1},
        "silent": True,
        "clip": False,
    }


def label(text: str, point: ArrayLike, colour: str | None, side: str = "inside") -> Options:
    """Text in a box of some colour, or with none in plain grey. An item for `labels`."""
    style = boxed_label(colour) if colour else {"show": True, "color": GREY, "fontSize": FONT_SIZE}
    style |= {"formatter": literal(text), "position": side}
    return {"name": text, "value": rounded(point), "label": style}


def labels(items: Sequence[Options], **options: object) -> Options:
    shared = {"type": "scatter", "symbolSize": 1, "silent": True, "clip": False, "z": 5}
    return shared | {"data": list(items), "itemStyle": {"opacity": 1, "color": GREY}} | options


def boxed_label(colour: str) -> Options:
    """A point's name, in a box of its colour."""
    pale = "#" + bytes(round(0.3 * part + 0.7 * 255) for part in bytes.fromhex(colour[1:])).hex()
    box = {"backgroundColor": pale, "borderColor": colour, "borderWidth": 1, "borderRadius": 5}
    text = {"formatter": "{b}", "fontSize": FONT_SIZE, "color": INK, "padding": [2, 3, 1]}
    return {"show": True, "position": "inside"} | text | box


def literal(text: str) -> str:
    """A label that is shown as it is. Otherwise `{b}` would be filled in, even in a user's word."""
    return text.replace("{", "{\N{WORD JOINER}").replace("%", "%\N{WORD JOINER}")


def rounded(points: ArrayLike) -> list[object]:
    """Five decimals are plenty for a picture, and make its options far shorter."""
    return np.asarray(points, float).round(5).tolist()


def _axis(title: str, placing: Options, title_style: Options, options: Options) -> Options:
    heading = {"name": title, "nameTextStyle": {"fontSize": FONT_SIZE} | title_style}
    ticks = {"fontSize": FONT_SIZE - 1} | options.get("axisLabel", {})
    return {"type": "value"} | heading | placing | options | {"axisLabel": ticks}
