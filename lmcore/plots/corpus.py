"""Figures of a corpus: Zipf's law, vocabulary growth, and common and unseen n-grams."""

from collections.abc import Mapping, Sequence

from lmcore.plots.echarts import chart, grid, legend, line, x_axis, y_axis
from lmcore.plots.log_scale import log_axis, span
from lmcore.plots.style import BLUE, FONT_SIZE, GREY, Options
from lmcore.plots.tables import Bar, Bars
from lmcore.text.statistics import Growth, Zipf

LABELLED_RANKS = (1, 3, 10, 30)
MARGIN = 72  # pixels, enough for a count in the millions


def zipf_plot(zipf: Zipf) -> Options:
    top, last = int(zipf.counts[0]), int(zipf.ranks[-1])
    law = line("", [[rank, top / rank] for rank in (1, min(top, last))], GREY, dashed=True)
    law |= {"name": "Zipf's law: count ∝ 1 / rank", "symbol": "none"}
    points = [
        {"name": word, "value": [rank, count], "label": {"show": rank in LABELLED_RANKS}}
        for word, rank, count in zip(
            zipf.words, zipf.ranks.tolist(), zipf.counts.tolist(), strict=True
        )
    ]
    label = {"formatter": "{b}", "position": "top", "align": "left", "fontSize": FONT_SIZE}
    counts = {"type": "scatter", "data": points, "color": BLUE, "symbolSize": 7, "label": label}
    return chart(
        [law, counts],
        x_axis("Rank", **log_axis(*span([1, 5, last], margin=0.03), whole=True)),
        y_axis("Count", **log_axis(*span([1, 5, 1.5 * top]), whole=True)),
        grid=grid(left=MARGIN, right=30, bottom=76),
        legend=legend([law]),
        tooltip={"formatter": "{b}"},
    )


def growth_plot(growth: Growth) -> Options:
    points = list(zip(growth.tokens.tolist(), growth.types.tolist(), strict=True))
    return chart(
        [line("", points, BLUE)],
        x_axis("Tokens read", minInterval=1, axisLabel={"hideOverlap": True}),
        y_axis("Types met so far", minInterval=1),
        grid=grid(left=MARGIN, right=36),
        tooltip={"trigger": "axis"},
    )


def top_ngrams_plot(ngrams: Sequence[tuple[Sequence[str], int]]) -> Bars:
    counts = {" ".join(words): count for words, count in ngrams}
    bars = {name: Bar(name, [count], f"{count:,}", BLUE) for name, count in counts.items()}
    return Bars(bars, "The commonest n-grams")


def unseen_plot(shares: Mapping[int, float]) -> Bars:
    bars = {str(n): Bar(f"{n}-grams", [share], f"{share:.1%}", BLUE) for n, share in shares.items()}
    return Bars(bars, "Test n-grams that training never saw", longest=1)
