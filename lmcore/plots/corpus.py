"""Figures of a corpus: Zipf's law, vocabulary growth, and common and unseen n-grams."""

from collections.abc import Mapping, Sequence

from lmcore.plots.style import BLUE, FONT_SIZE, GREY, Options
from lmcore.plots.tables import Bar, Bars
from lmcore.text.statistics import Growth, Zipf

LABELLED_RANKS = (1, 3, 10, 30)


def zipf_plot(zipf: Zipf) -> Options:
    top, last = int(zipf.counts[0]), int(zipf.ranks[-1])
    law = {
        "type": "line",
        "name": "Zipf's law: count ∝ 1 / rank",
        "data": [[1, top], [min(top, last), top / min(top, last)]],
        "lineStyle": {"type": "dashed"},
        "color": GREY,
        "symbol": "none",
    }
    points = [
        {"name": word, "value": [rank, count], "label": {"show": rank in LABELLED_RANKS}}
        for word, rank, count in zip(
            zipf.words, zipf.ranks.tolist(), zipf.counts.tolist(), strict=True
        )
    ]
    label = {"formatter": "{b}", "position": "top", "align": "left", "fontSize": FONT_SIZE}
    counts = {"type": "scatter", "data": points, "color": BLUE, "symbolSize": 7, "label": label}
    return _chart([law, counts], _axis("Rank", "log"), _axis("Count", "log")) | {
        "legend": {"data": [law["name"]], "top": 0, "textStyle": {"fontSize": FONT_SIZE}},
        "tooltip": {"formatter": "{b}"},
    }


def growth_plot(growth: Growth) -> Options:
    points = list(zip(growth.tokens.tolist(), growth.types.tolist(), strict=True))
    line = {"type": "line", "data": points, "color": BLUE, "showSymbol": False}
    return _chart([line], _axis("Tokens read", "value"), _axis("Types met so far", "value")) | {
        "tooltip": {"trigger": "axis"}
    }


def top_ngrams_plot(ngrams: Sequence[tuple[Sequence[str], int]]) -> Bars:
    counts = {" ".join(words): count for words, count in ngrams}
    bars = {name: Bar(name, [count], f"{count:,}", BLUE) for name, count in counts.items()}
    return Bars(bars, "The commonest n-grams")


def unseen_plot(shares: Mapping[int, float]) -> Bars:
    bars = {str(n): Bar(f"{n}-grams", [share], f"{share:.1%}", BLUE) for n, share in shares.items()}
    return Bars(bars, "Test n-grams that training never saw", longest=1)


def _axis(name: str, kind: str) -> Options:
    font = {"fontSize": FONT_SIZE}
    return {
        "type": kind,
        "name": name,
        "nameLocation": "middle",
        "nameTextStyle": font,
        "axisLabel": font | {"hideOverlap": True},
    }


def _chart(series: list[Options], across: Options, up: Options) -> Options:
    grid = {"top": 40, "right": 30}
    return {"animation": False, "grid": grid, "xAxis": across, "yAxis": up, "series": series}
