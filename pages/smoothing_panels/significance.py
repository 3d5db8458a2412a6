"""Is the difference real? Bootstrap intervals, and a paired comparison of two smoothers."""

import streamlit as st

from lmcore import LabError, ngram
from lmcore.ngram.analysis.significance import FEWEST_SENTENCES, RESAMPLES, Interval
from lmcore.plots.perplexity import difference_histogram, perplexity_intervals
from lmcore.plots.tables import three_figures
from pages.parts import panels
from pages.smoothing_panels import cell
from pages.smoothing_panels.compare import scores
from pages.smoothing_panels.study import Study


def show(study: Study) -> None:
    _check_test_text(study)
    resampled = study.cached("bootstrap", lambda: ngram.bootstrap(study.comparison))
    ranking = (name for name in study.comparison.ranking if name in resampled.perplexities)
    titles = {name: study.titles[name] for name in ranking}
    if len(titles) < 2:
        raise LabError("Choose at least two smoothers with a finite perplexity to compare.")
    scores.mention_doubts(study)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        first = cell.ask_smoother("first", "Compare", "One smoother.", titles)
        others = {name: title for name, title in titles.items() if name != first}
        second = cell.ask_smoother("second", "With", "Another.", others)
        if left_out := [title for name, title in study.titles.items() if name not in titles]:
            st.caption(f"Left out, with no finite perplexity: {', '.join(left_out)}.")

    height = max(380, 40 * len(titles))
    left, right = st.columns(2, gap="medium")
    with left:
        notice = (
            f"The {study.test.sentence_count:,} test sentences were redrawn {RESAMPLES:,} times. "
            "Intervals can overlap although one smoother wins nearly every draw."
        )
        alt = "95% intervals for each perplexity"
        panels.chart(perplexity_intervals(resampled), alt, notice, height=height)
    with right:
        verdict = _verdict(resampled.difference(first, second), titles[first], titles[second])
        alt = "The difference in perplexity on each redrawn test text"
        panels.chart(difference_histogram(resampled, first, second), alt, verdict, height=height)


def _check_test_text(study: Study) -> None:
    """Only the page knows which of its controls would help."""
    if (sentences := study.test.sentence_count) >= FEWEST_SENTENCES:
        return
    advice = "Choose a longer corpus."
    if study.text.test:
        advice = "Add a longer test text on the Corpus page."
    elif study.text.corpus.sentence_count >= 2 * FEWEST_SENTENCES:
        advice = "Open Counting, on the bar above, and raise the test share."
    raise LabError(
        f"Resampling needs at least {FEWEST_SENTENCES} test sentences, and this test text has "
        f"{sentences}. {advice}"
    )


def _verdict(gap: Interval, first: str, second: str) -> str:
    if gap.low == gap.high == 0:
        return f"Here **{first} and {second} score the same**, on one draw after another."
    ends = " to ".join(map(three_figures, (gap.low, gap.high))).replace("-", "\N{MINUS SIGN}")
    interval = f"On the same draws, the difference is {ends} (95%)."
    if not gap.excludes_zero:
        return f"{interval} That includes zero, so **this test text can't tell them apart**."
    return f"{interval} That excludes zero, so **{first if gap.high < 0 else second} is better**."
