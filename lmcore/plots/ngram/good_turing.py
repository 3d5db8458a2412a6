"""Good-Turing's evidence: the counts of counts, and what happened in held-out text."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from lmcore.ngram.analysis.held_out import HeldOutCounts
from lmcore.ngram.smoothers.good_turing import SimpleGoodTuring
from lmcore.plots.ngram.smoother_marks import colours, log_axis, series
from lmcore.plots.style import GREY, axis, figure
from lmcore.plots.tables import Matrices, Matrix, Scale, three_figures

HEIGHT = 400  # pixels


def counts_of_counts(estimator: SimpleGoodTuring) -> go.Figure:
    r, (colour,) = estimator.r, colours(["good_turing"]).values()
    ends = r[[0, -1]]
    points = {"type": "scatter", "mode": "markers", "x": r}
    traces = [
        points
        | {
            "name": "N<sub>r</sub>",
            "y": estimator.N[r],
            "marker": {"color": GREY, "symbol": "circle-open"},
        },
        points | {"name": "Spread over gaps", "y": estimator.Z, "marker": {"color": colour}},
        {
            "type": "scatter",
            "mode": "lines",
            "name": f"Line, slope {estimator.slope:.2f}",
            "x": ends,
            "y": np.exp(estimator.intercept + estimator.slope * np.log(ends)),
            "line": {"color": colour},
        },
    ]
    y_axis = log_axis("N-grams seen r times", estimator.Z)
    return figure(traces, HEIGHT, xaxis=log_axis("Count r", r), yaxis=y_axis)


def held_out_lines(table: HeldOutCounts, model: str) -> go.Figure:
    """What happened, what no smoothing would expect, and one model's prediction."""
    line: dict[str, Any] = {"type": "scatter", "mode": "lines", "x": table.r}
    traces = [
        line | {"name": "Held-out text", "y": table.observed, "opacity": 0.5},
        line | {"name": "r itself", "y": table.r},
        series(model, table.titles, table.r, table.predicted[model]),
    ]
    traces[0]["line"] = {"color": GREY, "width": 9}
    traces[1]["line"] = {"color": GREY, "width": 1.5, "dash": "dot"}
    return figure(
        traces,
        HEIGHT,
        xaxis=axis("Training count r", dtick=1),
        yaxis=axis("Mean count in new text", hoverformat=".3g"),
        hovermode="x unified",
    )


def held_out_table(table: HeldOutCounts) -> Matrices:
    """A row for each training count. A prediction is coloured by its ratio to what happened."""
    values = np.transpose([table.observed, table.r_star, *table.predicted.values()])
    with np.errstate(divide="ignore", invalid="ignore"):
        ratios = values / table.observed[:, None]
    matrix = Matrix(
        "Mean counts in new text",
        values,
        Scale(-1, 1, logarithmic=True, palette="diverging"),
        printed=lambda value: f"{value:.2f}" if value >= 0.1 else f"{value:.2g}",
        totals={"N-grams": [three_figures(float(n)) for n in table.ngrams]},
        shades=ratios,
    )
    columns = ["Held-out text", "r*", *(table.titles[name] for name in table.predicted)]
    title = "An n-gram seen r times: its mean count in as much new text, and each prediction"
    return Matrices([f"r = {r}" for r in table.r], columns, {"held out": matrix}, title)
