"""Which way each word leans."""

from collections.abc import Collection

from lmcore.plots.echarts import chart, grid, x_axis, y_axis
from lmcore.plots.style import BLUE, FONT_SIZE, GREY, ORANGE, Options, columns_filled
from lmcore.word2vec.answers import Matches


def lean_bars(leans: Matches, x: Collection[str]) -> Options:
    """Bars to either side of zero. The words of list `x` have one colour, and the rest another."""
    text = {"fontSize": FONT_SIZE + 1}
    reach = round(1.3 * max(abs(cosine) for _, cosine in leans), 2) + 0.01
    series = [
        {
            "type": "bar",
            "name": name,
            "color": colour,
            "stack": "lean",
            "barMaxWidth": 26,
            "data": [_bar(cosine) if (word in x) == is_x else None for word, cosine in leans],
        }
        for name, colour, is_x in (("List X", BLUE, True), ("List Y", ORANGE, False))
    ]
    words = [word for word, _ in leans]
    ticks = {"showMinLabel": False, "showMaxLabel": False}
    return chart(
        series,
        x_axis(leans.title, min=-reach, max=reach, axisLabel=ticks),
        y_axis("", type="category", data=words, inverse=True, axisLabel=text | {"interval": 0}),
        grid=grid(left=16 + 8 * max(map(columns_filled, words))),
        legend={"top": 0, "textStyle": text, "selectedMode": False},
    )


def _bar(cosine: float) -> Options:
    side = "right" if cosine >= 0 else "left"
    label = {"show": True, "position": side, "fontSize": FONT_SIZE, "color": GREY}
    return {"value": round(cosine, 3), "label": label | {"formatter": f"{cosine:z.2f}"}}
