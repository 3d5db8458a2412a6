"""Each smoother's perplexity in full, with its working and any fallbacks that it took."""

import math

import streamlit as st

from lmcore.ngram.analysis.significance import FEWEST_SENTENCES
from lmcore.plots.perplexity import ranking, scores_table
from pages.parts import messages, panels
from pages.smoothing_panels.study import Study

MANY_UNKNOWN = 0.25  # of the test tokens
ON_COLUMNS = (
    "P is the probability of the whole test text. The cross-entropy is −log₂ P ÷ tokens, and the "
    "perplexity is 2 to that power. “Known only” is the perplexity without the unknown words."
)


def show(study: Study) -> None:
    comparison = study.comparison
    left, right = st.columns([2, 3], gap="medium")
    with left:
        if comparison.ranking:
            panels.chart(ranking(comparison), "Each smoother's perplexity", verdict(study))
        st.markdown(_on_unseen(study))
    with right:
        if comparison.ranking:
            panels.chart(scores_table(comparison), "Each smoother's score in full", ON_COLUMNS)
        for name, title in study.titles.items():
            if notes := comparison.notes_on(name):
                st.caption(f"**{title}:** {messages.plain(' '.join(notes))}")


def verdict(study: Study) -> str:
    """Who won and by how much, and any reason to doubt it."""
    comparison = study.comparison
    if not comparison.ranking:
        return "Scores that don't sum to 1 give no perplexity. Add another smoother."
    if not comparison.winners:
        return "One unseen n-gram makes the perplexity infinite, so **nothing wins**."
    return f"{_winners(study)} {_doubts(study)}".strip()


def mention_doubts(study: Study) -> None:
    """For any other panel that judges the models by the test text."""
    if doubts := _doubts(study):
        st.markdown(f":material/warning: {doubts}")


def _doubts(study: Study) -> str:
    if notes := study.comparison.notes:
        return messages.plain(" ".join(notes))
    if study.test.sentence_count < FEWEST_SENTENCES:
        return "There is too little test text to trust."
    if (share := study.comparison.test.is_unknown.mean()) > MANY_UNKNOWN:
        return f"{share:.0%} of the test tokens are unknown, so a lot rests on P(`<unk>`)."
    return ""


def _winners(study: Study) -> str:
    comparison, titles = study.comparison, study.titles
    winners = " and ".join(titles[name] for name in comparison.winners)
    if len(comparison.winners) > 1:
        return f"**{winners}** tie for the lowest perplexity."
    if not comparison.margin:
        return "Add another smoother to compare it with."
    second, saved = comparison.margin
    if math.isinf(comparison.scores[second].perplexity):
        return f"Only **{winners}** has a finite perplexity."
    margin = f"{saved:.1%}" if saved >= 0.001 else "less than 0.1%"
    return f"**{winners}** wins, {margin} below {titles[second]}."


def _on_unseen(study: Study) -> str:
    test = study.comparison.test
    if not test.unseen:
        return "Every test n-gram was seen in training, which is rare in real text."
    return (
        f"Of {len(test.queries):,} test n-grams, {test.unseen:,} never occurred in the "
        f"{study.train.token_count:,} training tokens, and {test.is_unknown.sum():,} end in an "
        "unknown word. One is enough to make unsmoothed perplexity infinite."
    )
