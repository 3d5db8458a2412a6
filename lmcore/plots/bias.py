"""Which way each word leans."""

from collections.abc import Collection

from lmcore.plots.style import BLUE, FONT_SIZE, ORANGE, Options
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
    return {
        "animation": False,
        "grid": {"left": 0, "right": 16, "top": 30, "bottom": 28, "containLabel": True},
        "legend": {"top": 0, "textStyle": text, "selectedMode": False},
        "xAxis": {
            "type": "value",
            "min": -reach,
            "max": reach,
            "axisLabel": text | {"showMinLabel": False, "showMaxLabel": False},
            "name": leans.title,
            "nameLocation": "middle",
            "nameGap": 28,
            "nameTextStyle": text | {"fontWeight": "bold"},
        },
        "yAxis": {
            "type": "category",
            "data": [word for word, _ in leans],
            "inverse": True,
            "axisTick": {"show": False},
            "axisLabel": text | {"interval": 0},
        },
        "series": series,
    }


def _bar(cosine: float) -> Options:
    side = "right" if cosine >= 0 else "left"
    label = {"show": True, "position": side, "fontSize": FONT_SIZE, "color": "inherit"}
    return {"value": round(cosine, 3), "label": label | {"formatter": f"{cosine:.2f}"}}
