"""Good-Turing's evidence: the counts of counts, and what happened in held-out text."""

import numpy as np
import plotly.graph_objects as go

from lmcore.ngram.analysis.held_out import HeldOutCounts
from lmcore.ngram.smoothers.good_turing import SimpleGoodTuring
from lmcore.plots.smoother_marks import COLOURS, log_axis, series
from lmcore.plots.style import GREY, axis, figure


def counts_of_counts(estimator: SimpleGoodTuring) -> go.Figure:
    r, colour = estimator.r, COLOURS["good_turing"]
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
    return figure(traces, 420, xaxis=log_axis("Count r", r), yaxis=y_axis)


def held_out_lines(table: HeldOutCounts) -> go.Figure:
    observed = {
        "type": "scatter",
        "mode": "lines+markers",
        "name": "Held-out text",
        "x": table.r,
        "y": table.observed,
        "line": {"color": GREY, "width": 7},
        "marker": {"size": 14},
        "opacity": 0.6,
    }
    r_star = series("good_turing", table.r, table.r_star, "lines")
    r_star["name"], r_star["line"]["dash"] = "r* itself", "dash"
    predictions = [series(name, table.r, mean) for name, mean in table.predicted.items()]
    return figure(
        [observed, r_star, *predictions],
        420,
        xaxis=axis("Training count r", dtick=1),
        yaxis=axis("Mean count in new text", hoverformat=".3g"),
        hovermode="x unified",
    )
