"""Blocks of the probability matrix as small multiples: same rows, same columns, same colours."""

import math

from lmcore.arrays import Floats
from lmcore.ngram import Block, Comparison
from lmcore.ngram.smoothers.additive import Unsmoothed
from lmcore.plots.ngram.smoother_marks import colours
from lmcore.plots.tables import Matrices, Matrix, Scale, three_figures

COUNTS = "counts"  # the name of the matrix of raw counts
TITLES = {
    "probability": "P(w | h): each row is a history h, and each column a next word w",
    "counts": "P(w | h) × c(h): the counts that each smoother acts as if it had seen",
    "robbed": "Each probability ÷ the unsmoothed one",
    "versus": "Each probability ÷ that of {baseline}",
}


def heatmaps(
    comparison: Comparison,
    block: Block | None = None,
    view: str = "probability",
    baseline: str = "mle",
    large: str | None = None,
) -> Matrices:
    """The counts, and one of a block's views for each model. By default, of the commonest words.

    `large` names one to show alone, with its numbers printed.
    """
    block = block or Block.of(comparison.counts)
    titles = {"mle": "Unsmoothed"} | comparison.titles
    values = block.view(view, comparison, baseline)
    is_ratio = view in ("robbed", "versus")
    scale = Scale.covering(values.values(), True, "diverging" if is_ratio else "rising")
    marks = colours(values)

    def matrix(name: str) -> Matrix:
        model = comparison.models.get(name)
        sums = (
            {"Row sum": _printed(block.row_sums(model))} if model and not model.normalized else {}
        )
        return Matrix(titles[name], values[name], scale, colour=marks[name], totals=sums)

    matrices = {COUNTS: _counts(block)} | {name: matrix(name) for name in values}
    title = TITLES[view].format(baseline=titles[baseline])
    return Matrices(block.row_labels, block.column_labels, matrices, title, large=large)


def count_and_divide(comparison: Comparison, block: Block, divided: bool = False) -> Matrices:
    """The counts alone, or the unsmoothed probabilities that they give."""
    matrix, title = _counts(block), "How often each column's word came right after each row's"
    if divided:
        values = block.probabilities(Unsmoothed(comparison.counts, comparison.settings))
        scale, title = Scale.covering([values], logarithmic=True), "Each count ÷ its row's total"
        matrix = Matrix("Unsmoothed", values, scale, totals=matrix.totals)
    return Matrices(block.row_labels, block.column_labels, {COUNTS: matrix}, title)


def _counts(block: Block) -> Matrix:
    count, total = block.observed
    scale = Scale(0, math.log10(max(count.max(), 10)), logarithmic=True, palette="grey")
    totals = {"c(h)": _printed(total[:, 0])}
    return Matrix("Counts", count, scale, always_printed=True, totals=totals)


def _printed(values: Floats) -> list[str]:
    return [three_figures(float(value)) for value in values]
