"""Is it real? Each pair of the three models, on test texts that are drawn again and again."""

import streamlit as st

from lmcore import LabError, ngram
from lmcore.ngram.analysis.significance import RESAMPLES
from lmcore.plots.ngram.leads import differences_table, draws_chart
from pages.neural_panels.lab import RaceStudy
from pages.parts import panels


def show(study: RaceStudy) -> None:
    resampled = study.cached("bootstrap", lambda: ngram.bootstrap(study.comparison))
    if len(resampled.perplexities) < 2:
        raise LabError("Only one model has a finite perplexity, so there is nothing to compare.")
    left, right = st.columns(2, gap="large")
    with left:
        redrawn = (
            f"The {study.test.sentence_count:,} test sentences were redrawn {RESAMPLES:,} times."
        )
        alt = "Each model's perplexity on the redrawn test texts"
        panels.chart(draws_chart(resampled), alt, redrawn, key="draws", height=400)
    with right:
        panels.chart(
            differences_table(resampled),
            "The differences in perplexity, with their 95% intervals",
            "The curves can overlap although one model wins every draw, since a hard draw is hard "
            "for all. A lead is clear if its interval leaves out zero. That allows for luck in the "
            "test text, but not in training: try another seed too.",
        )
