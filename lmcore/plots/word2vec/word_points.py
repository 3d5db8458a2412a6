"""Words as the labelled points of an ECharts map: their groups, colours and labels."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from lmcore.arrays import Floats
from lmcore.plots.echarts import boxed_label, literal, rounded
from lmcore.plots.style import GREY, PALETTE, Options

OTHERS = "other words"
SHAPES = ("circle", "rect", "triangle", "diamond")  # They repeat what the colours say.


def word_series(
    words: Sequence[str], points: Floats, groups: Mapping[str, str], marked: Collection[str]
) -> list[Options]:
    """A series for each group. Where labels collide, ECharts keeps that of the larger point."""
    items = [
        _item(word, point, word in marked)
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
            "label": boxed_label(group_colour(name, number)),
            "labelLayout": {"hideOverlap": True},
        }
        for number, (name, members) in enumerate(by_group(words, groups).items())
    ]


def by_group(words: Sequence[str], groups: Mapping[str, str]) -> dict[str, list[int]]:
    """The positions of each group's words. Groups keep their order, and so their colours."""
    members = defaultdict(list)
    for position, word in enumerate(words):
        members[groups.get(word, OTHERS)].append(position)
    return {name: members[name] for name in [*groups.values(), OTHERS] if name in members}


def group_colour(group: str, number: int) -> str:
    return GREY if group == OTHERS else PALETTE[number % len(PALETTE)]


def _item(word: str, point: object, marked: bool) -> Options:
    item: Options = {"name": word, "value": point}
    label: Options = {"formatter": literal(word)} if "{" in word else {}
    if marked:
        item["symbolSize"] = 12
        label |= {"fontWeight": "bold", "borderWidth": 3}
    return item | {"label": label} if label else item
