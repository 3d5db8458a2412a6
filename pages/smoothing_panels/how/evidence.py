"""Good-Turing's evidence: Church and Gale's experiment, and the counts of counts."""

from functools import partial

import streamlit as st

from lmcore import LabError, ngram
from lmcore.ngram.analysis.held_out import HeldOutCounts
from lmcore.plots.ngram.good_turing import counts_of_counts, held_out_lines, held_out_table
from pages.parts import controls, panels
from pages.smoothing_panels import cell
from pages.smoothing_panels.compare import scores
from pages.smoothing_panels.study import Study
from pages.state import link

CHARTS = {"held_out": "One prediction", "counts": "Counts of counts"}
OWN_COLUMNS = 2  # before those of the smoothers


def show(study: Study) -> None:
    if not study.comparison.scores:
        raise LabError("Choose a smoother that gives probabilities, such as Good-Turing.")
    table = study.cached("held out", lambda: ngram.held_out_counts(study.comparison))
    titles = {name: study.titles[name] for name in table.predicted}
    scores.mention_doubts(study)
    left, right = st.columns([15, 8], gap="medium")
    with left.container(key="held-out", gap="xsmall"):
        notice = (
            "Purple predicts too many, and orange too few. r\\* is Good-Turing's estimate before "
            f"each row is divided by its sum.{_on_closest(study, table)}"
        )
        alt = "For each training count, the mean held-out count and each prediction"
        panels.chart(held_out_table(table), alt, notice, on_pick=partial(_draw, list(titles)))
    with right.container(gap="xsmall"):
        chart = controls.choice(
            "chart",
            "Chart",
            "The evidence to draw.",
            CHARTS,
            st.segmented_control,
            required=True,
            label_visibility="collapsed",
        )
        if chart == "counts":
            alt = "Counts of counts on log scales, with the fitted line"
            panels.chart(counts_of_counts(table.estimator), alt, _on_line(table), height=400)
        else:
            name = cell.smoother("explained", titles, default=table.closest)
            alt, notice = "Held-out counts and one prediction", "Click a column to draw another."
            panels.chart(held_out_lines(table, name), alt, notice, height=400)


def _draw(names: list[str], _: str, row: int, column: int) -> None:
    if column >= OWN_COLUMNS:
        link.put("explained", names[column - OWN_COLUMNS])
        link.put("chart", None)


def _on_closest(study: Study, table: HeldOutCounts) -> str:
    if len(table.predicted) < 2 or not table.closest:
        return ""
    return f" Of the models, **{study.titles[table.closest]}** predicts best."


def _on_line(table: HeldOutCounts) -> str:
    estimator = table.estimator
    if not estimator.line_is_usable:
        return "There is no line steeper than −1 through these points, so r − 0.5 is used instead."
    return (
        f"{estimator.N[1]:,} of the {estimator.N.sum():,} different n-grams were seen just once. "
        f"From r = {estimator.line_from} up, Good-Turing trusts the line more than the points."
    )
