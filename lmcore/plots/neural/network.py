"""Inside a trained network: its bits beside Kneser-Ney's, its mixture, and one forward pass."""

from collections.abc import Sequence
from typing import cast

import numpy as np

from lmcore.display import printed_perplexity
from lmcore.neural import Mixture, NeuralModel, by_weight
from lmcore.neural.forward_pass import ForwardPass
from lmcore.neural.model import mixed
from lmcore.neural.reasons import KNESER_NEY, Guess, Precedents, TokenGroup
from lmcore.ngram import Comparison
from lmcore.plots.echarts import chart, grid, label, labels, line, literal, x_axis, y_axis
from lmcore.plots.ngram.smoother_marks import colours
from lmcore.plots.style import FONT_SIZE, GREY, Options
from lmcore.plots.tables import Bar, Bars, Matrices, Matrix, Scale, three_figures
from lmcore.plots.tables.listing import Listing

COLOURS = colours([KNESER_NEY, NeuralModel.name, Mixture.name])
COUNTING, NETWORK = COLOURS[KNESER_NEY], COLOURS[NeuralModel.name]
SIGNS = ["#b35806", "rgba(138,143,152,0.15)", "#7b52ab"]  # below, at and above zero, as in tables
NUMBERS_PRINTED = 10

_ON_A_PHONE = {
    "grid": [{"left": 110}, {"right": 40}],
    "xAxis": [{"name": "Bits a token"}, {"name": "Saved in all"}],
    "yAxis": [{"axisLabel": {"width": 100, "overflow": "break", "fontSize": 12}}, {}],
}


def bits_chart(groups: Sequence[TokenGroup]) -> Options:
    """For each kind of token: both models' mean bits, and what the network saves on them all."""

    def bars(name: str, values: list[float], colour: str) -> Options:
        text = {"show": True, "position": "right", "fontSize": FONT_SIZE}
        data = [{"value": value, "label": {"formatter": f"{value:.2f}"}} for value in values]
        return {"type": "bar", "name": name, "data": data, "color": colour, "label": text}

    saved = [
        {
            "value": group.saved,
            "itemStyle": {"color": NETWORK if group.saved > 0 else COUNTING},
            "label": {"formatter": "+−"[group.saved < 0] + printed_bits(group.saved)},
        }
        for group in groups
    ]
    names = [f"{group.title}\n{group.tokens:,} token{'s' * (group.tokens > 1)}" for group in groups]
    rows = {"type": "category", "data": names, "inverse": True}
    two_lines = {"fontSize": FONT_SIZE, "lineHeight": FONT_SIZE + 2, "interval": 0}
    reach = 1.35 * max(abs(group.saved) for group in groups)
    return chart(
        [
            bars("Modified Kneser-Ney", [group.counting for group in groups], COUNTING),
            bars(NeuralModel.title, [group.network for group in groups], NETWORK),
            bars("", [], GREY) | {"data": saved, "xAxisIndex": 1, "yAxisIndex": 1},
        ],
        [
            x_axis("Bits a token (fewer is better)"),
            x_axis("Bits that the network saves in all", gridIndex=1, min=-reach, max=reach)
            | {"axisLabel": {"show": False}, "splitLine": {"show": False}},
        ],
        [rows | {"axisLabel": two_lines}, rows | {"gridIndex": 1, "show": False}],
        grid=[grid(left=250) | {"right": "34%"}, grid() | {"left": "70%"}],
        legend={"show": True, "top": 0, "textStyle": {"fontSize": FONT_SIZE}},
        media=[{"query": {"maxWidth": 600}, "option": _ON_A_PHONE}],
    )


def printed_bits(saved: float) -> str:
    """How many were saved, or lost.

    >>> printed_bits(1234.5678), printed_bits(-0.54)
    ('1,235', '0.5')
    """
    return f"{abs(saved):,.{0 if abs(saved) >= 10 else 1}f}"


def guess_bars(counting: float, network: float) -> Bars:
    bars = {
        KNESER_NEY: Bar("Modified Kneser-Ney", [counting], three_figures(counting), COUNTING),
        NeuralModel.name: Bar(NeuralModel.title, [network], three_figures(network), NETWORK),
    }
    return Bars(bars, "P(w | h)")


def similar_bars(found: Precedents, word: str) -> Bars:
    bars = {
        str(n): Bar(
            f"{' '.join(one.tokens)} → {word}",
            [max(one.cosine, 0)],
            f"{one.cosine:.2f} · seen {one.times:,}× · P = {one.probability:.2g}",
            NETWORK,
        )
        for n, one in enumerate(found.similar)
    }
    return Bars(
        bars, "What training did see, and how like this history each is (cosine)", longest=1
    )


def mixture_chart(comparison: Comparison) -> Options:
    """The test perplexity at every weight. The one in use was chosen without seeing this curve."""
    curve, chosen = by_weight(comparison), cast(Mixture, comparison.models[Mixture.name]).weight
    marks = [
        label(
            f"{comparison.titles[name]}{alone}: {printed_perplexity(value)}",
            [weight, value],
            COLOURS[name],
            side,
        )
        for name, alone, weight, side in (
            (KNESER_NEY, " alone", 0, "right"),
            (NeuralModel.name, " alone", 1, "left"),
            (Mixture.name, f" at {chosen:g}", chosen, "bottom"),
        )
        if np.isfinite(value := comparison.scores[name].perplexity)
    ]
    # Near either end, a centred label would be cut off.
    marks[-1]["label"]["align"] = "left" if chosen < 0.2 else "right" if chosen > 0.8 else "center"
    finite = [point for point in curve.items() if np.isfinite(point[1])]
    return chart(
        [line("", finite, COLOURS[Mixture.name]), labels(marks, symbolSize=11)],
        x_axis("The network's weight, λ", min=0, max=1),
        y_axis("Test perplexity", scale=True, boundaryGap=["15%", "5%"]),
        grid=grid(left=56, right=24),
    )


def disagreements_table(mixture: Mixture, guesses: Sequence[Guess]) -> Listing:
    rows = []
    for history, word, counting, network in guesses:
        *before, predicted = mixture.lexicon.spell([*history[-2:], word])
        figures = counting, network, mixed(mixture.weight, network, counting)
        shown = f"{'… ' * (len(history) > 2)}{' '.join(before)} → {predicted}"
        rows.append([shown, *map(three_figures, figures)])
    winners = [COUNTING if guess.counting > guess.network else NETWORK for guess in guesses]
    headings = ["Test token", "Kneser-Ney", "Network", "Mixture"]
    return Listing(headings, rows, "Test tokens on which they disagree", winners)


def layers_picture(shown: ForwardPass) -> Options:
    """Every number of x, a and z, a vector's width at a time. Each layer has its own scale."""
    dim = len(shown.z)
    hidden = np.pad(shown.a, (0, -len(shown.a) % dim), constant_values=np.nan).reshape(-1, dim)
    names = [*map(literal, _vector_names(shown)), "", "a", *[""] * len(hidden), "z"]
    cells, top = [], 0
    for layer in shown.x, hidden, shown.z[None]:
        strongest = float(np.nanmax(np.abs(layer))) or 1
        for (row, column), value in np.ndenumerate(layer):
            if not np.isnan(value):
                cells.append([column, top + row, round(float(value), 3), float(value) / strongest])
        top += len(layer) + 1
    rows = {"data": names, "inverse": True, "axisLabel": {"fontSize": FONT_SIZE, "interval": 0}}
    bare = {"type": "category", "axisLine": {"show": False}, "axisTick": {"show": False}}
    shades = {"color": SIGNS}
    return chart(
        [{"type": "heatmap", "data": cells, "encode": {"tooltip": [2]}, "progressive": 0}],
        bare | {"data": list(range(1, dim + 1)), "show": False},
        bare | rows,
        grid=grid(left=110, right=4, top=4, bottom=4) | {"outerBoundsMode": "auto"},
        visualMap={"show": False, "dimension": 3, "min": -1, "max": 1, "inRange": shades},
        tooltip={},
    )


def layers_table(shown: ForwardPass) -> Matrices:
    values = np.array([row[:NUMBERS_PRINTED] for row in (*shown.x, shown.a, shown.z)])
    scale = Scale.covering([values], palette="diverging")
    matrix = Matrix("", values, scale, lambda value: f"{value:z.2f}" if value else "0")
    columns = [str(n + 1) for n in range(NUMBERS_PRINTED)]
    title = f"The first {NUMBERS_PRINTED} numbers of each"
    return Matrices([*_vector_names(shown), "a", "z"], columns, {"layers": matrix}, title)


def softmax_bars(shown: ForwardPass, chosen: int = 0) -> Bars:
    bars = {
        str(n): Bar(
            one.word,
            [one.probability],
            f"{one.product:z.2f} {'−+'[one.bias >= 0]} {abs(one.bias):.2f} → "
            f"{three_figures(one.probability)}",
            NETWORK,
        )
        for n, one in enumerate(shown.top)
    }
    return Bars(bars, "The top scores, z · C(w) + b(w) → P(w | h)", chosen=str(chosen))


def _vector_names(shown: ForwardPass) -> list[str]:
    return [f"C({token})" for token in shown.tokens]
