"""Is the difference real? Bootstrap intervals, and a paired comparison of two smoothers."""

import streamlit as st

from lmcore import LabError, ngram
from lmcore.ngram.analysis.significance import RESAMPLES, Interval
from lmcore.plots.perplexity import difference_histogram, perplexity_intervals
from lmcore.settings import Rule
from pages.parts import controls, panels
from pages.smoothing_panels.study import Study


def show(study: Study) -> None:
    with st.spinner("Resampling"):
        resampled = study.cached("bootstrap", lambda: ngram.bootstrap(study.comparison))
    ranking = [name for name in study.comparison.ranking if name in resampled.perplexities]
    if len(ranking) < 2:
        raise LabError("Choose at least two smoothers with a finite perplexity to compare.")
    titles = {name: study.titles[name] for name in resampled.perplexities}
    with st.container(horizontal=True):
        first = controls.control(
            "first", Rule(str, ranking[0], "Compare", "One smoother.", choices=titles)
        )
        second = controls.control(
            "second", Rule(str, ranking[1], "With", "Another.", choices=titles)
        )

    left, right = st.columns(2)
    with left:
        notice = (
            f"The {study.test.sentence_count:,} test sentences were redrawn {RESAMPLES:,} times. "
            "Intervals can overlap although one smoother wins nearly every draw."
        )
        panels.chart(perplexity_intervals(resampled), "95% intervals for each perplexity", notice)
    with right:
        verdict = _verdict(resampled.difference(first, second), titles[first], titles[second])
        alt = "The difference in perplexity on each redrawn test text"
        panels.chart(difference_histogram(resampled, first, second), alt, verdict)


def _verdict(gap: Interval, first: str, second: str) -> str:
    interval = f"On the same draws, the difference is {gap.low:,.2f} to {gap.high:,.2f} (95%)."
    if not gap.excludes_zero:
        return f"{interval} That includes zero, so **this test text can't tell them apart**."
    return f"{interval} That excludes zero, so **{first if gap.high < 0 else second} is better**."
