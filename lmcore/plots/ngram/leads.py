"""How sure a few models' order is, from the test text redrawn many times."""

from itertools import combinations

import numpy as np

from lmcore.ngram.analysis.significance import Bootstrap
from lmcore.plots.echarts import chart, label, labels, line, x_axis, y_axis
from lmcore.plots.ngram.smoother_marks import colours
from lmcore.plots.style import Options
from lmcore.plots.tables import three_figures
from lmcore.plots.tables.listing import Listing

BINS = 30


def draws_chart(resampled: Bootstrap) -> Options:
    """Each model's perplexities. The labels are staggered, since the peaks can be close."""
    edges = np.histogram_bin_edges(list(resampled.resampled.values()), BINS)
    counts = {name: np.histogram(drawn, edges)[0] for name, drawn in resampled.resampled.items()}
    colour, middles = colours(counts), (edges[:-1] + edges[1:]) / 2
    tallest = max(map(np.max, counts.values()))
    curves = [
        line("", np.column_stack([middles, count]), colour[name]) | {"areaStyle": {"opacity": 0.2}}
        for name, count in counts.items()
    ]
    names = [
        label(resampled.titles[name], [value, tallest * (1.08 + 0.12 * n)], colour[name])
        for n, (name, value) in enumerate(resampled.perplexities.items())
    ]
    return chart([*curves, labels(names)], x_axis("Test perplexity", scale=True), y_axis("Draws"))


def differences_table(resampled: Bootstrap) -> Listing:
    """Every pair of models, the better one first."""
    ranking = sorted(resampled.perplexities, key=resampled.perplexities.__getitem__)
    pairs, rows = list(combinations(ranking, 2)), []
    for better, worse in pairs:
        lead = resampled.difference(worse, better)
        names = f"{resampled.titles[better]} over {resampled.titles[worse]}"
        verdict = "Clear" if lead.excludes_zero else "Could be luck"
        low, high = three_figures(lead.low), three_figures(lead.high)
        rows.append([names, verdict, three_figures(lead.estimate), f"{low} to {high}"])
    headings = ["Lead of", "Verdict", "In perplexity", "95% interval"]
    leaders = [colours(ranking)[better] for better, _ in pairs]
    return Listing(
        headings, rows, "Would another test text give the same order?", leaders, worded=2
    )
