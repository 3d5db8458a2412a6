"""Good-Turing's evidence: the counts of counts, and what happened in held-out text."""

import numpy as np

from lmcore.ngram.analysis.held_out import HeldOutCounts
from lmcore.ngram.smoothers.good_turing import SimpleGoodTuring
from lmcore.plots.echarts import chart, grid, legend, line, x_axis, y_axis
from lmcore.plots.log_scale import log_axis, span
from lmcore.plots.ngram.smoother_marks import colours, curve
from lmcore.plots.style import GREY, Options
from lmcore.plots.tables import Matrices, Matrix, Scale, three_figures


def counts_of_counts(estimator: SimpleGoodTuring) -> Options:
    r, (colour,) = estimator.r, colours(["good_turing"]).values()
    ends = r[[0, -1]]
    fitted = np.exp(estimator.intercept + estimator.slope * np.log(ends))
    series: list[Options] = [
        {"name": "Counted", "type": "scatter", "color": GREY, "data": np.c_[r, estimator.N[r]]},
        {"name": "Spread over gaps", "type": "scatter", "data": np.c_[r, estimator.Z]},
    ]
    if len(r) > 1:
        name = f"Slope {estimator.slope:.2f}".replace("-", "\N{MINUS SIGN}")
        series.append({"name": name, "type": "line", "data": np.c_[ends, fitted], "symbol": "none"})
    shared = {"color": colour, "symbolSize": 7}
    return chart(
        (shared | one | {"data": one["data"].tolist()} for one in series),
        x_axis("Count r", **log_axis(*span([1, 5, *r]), whole=True)),
        y_axis("N-grams seen r times", **log_axis(*span([1, 5, *estimator.Z, *estimator.N[r]]))),
        grid=grid(left=76, bottom=96),  # In a narrow column, the legend takes two lines.
        legend=legend(series),
    )


def held_out_lines(table: HeldOutCounts, model: str) -> Options:
    """What happened, what no smoothing would expect, and one model's prediction."""
    observed = line("", np.c_[table.r, table.observed], GREY)
    unsmoothed = line("", np.c_[table.r, table.r], GREY, dashed=True)
    broad = {"width": 9, "opacity": 0.5}
    series = [
        observed | {"name": "Held-out text", "symbol": "none", "lineStyle": broad},
        unsmoothed | {"name": "r itself", "symbol": "none"},
        curve(model, table.titles, table.r, table.predicted[model]),
    ]
    return chart(
        series,
        x_axis("Training count r", minInterval=1, max="dataMax"),
        y_axis("Mean count in new text"),
        grid=grid(bottom=76),
        legend=legend(series),
        tooltip={"trigger": "axis"},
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
