"""Good-Turing's evidence: the counts of counts, and Church and Gale's experiment."""

import streamlit as st

from lmcore import ngram
from lmcore.ngram.analysis.held_out import HeldOutCounts
from lmcore.plots.good_turing import counts_of_counts, held_out_lines
from pages.parts import panels
from pages.smoothing_panels.study import Study


def show(study: Study) -> None:
    table = study.cached("held out", lambda: ngram.held_out_counts(study.comparison))
    left, right = st.columns(2)
    with left:
        alt = "Counts of counts on log scales, with the fitted line"
        panels.chart(counts_of_counts(table.estimator), alt, _on_line(table))
    with right:
        notice = (
            "How often the n-grams seen r times came back in the test text, scaled to the length "
            f"of the training text. **{study.titles[table.closest]}** predicts that best."
        )
        panels.chart(held_out_lines(table), "Held-out counts beside each prediction", notice)

    estimates = {"Held-out text": table.observed, "Good-Turing's r*": table.r_star}
    estimates |= {study.titles[name]: mean for name, mean in table.predicted.items()}
    st.dataframe(
        {"r": table.r, "N-grams": table.ngrams} | estimates,
        column_config={name: st.column_config.NumberColumn(format="%.3g") for name in estimates}
        | {"N-grams": st.column_config.NumberColumn(format="%,d")},
        hide_index=True,
        alt="For each training count, the mean held-out count and each prediction",
    )
    st.caption(
        "r\\* is the estimate for a count in general. The Good-Turing model then divides by each "
        "row's sum, which moves it."
    )


def _on_line(table: HeldOutCounts) -> str:
    estimator = table.estimator
    if not estimator.line_is_usable:
        return "There is no line steeper than −1 through these points, so r − 0.5 is used instead."
    return (
        f"{estimator.N[1]:,} of the {estimator.N.sum():,} different n-grams were seen just once. "
        f"From r = {estimator.line_from} up, Good-Turing trusts the line more than the points."
    )
