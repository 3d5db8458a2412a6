"""Where each smoother puts its probability, and what that costs on the test text."""

import streamlit as st

from lmcore import ngram
from lmcore.ngram.analysis.mass import BitsSpent, NextWords
from lmcore.plots.surprisal import bits_bars, next_word_points, unseen_share_bars
from pages.parts import messages, panels
from pages.smoothing_panels import cell
from pages.smoothing_panels.study import Study


def show(study: Study) -> None:
    history = cell.ask_history(study)
    cell.mention_unknown(study, history)
    following = ngram.next_words(study.comparison, history)
    after = messages.code(" ".join(following.history)) if following.history else "any history"
    left, right = st.columns([3, 2])
    with left:
        notice = (
            f"The likeliest words after {after}. Look for a smoother that strays from the rest."
        )
        panels.chart(next_word_points(following), "Each smoother's likeliest next words", notice)
    with right:
        alt = "The share that each smoother gives to unseen words"
        panels.chart(unseen_share_bars(following), alt, _on_shares(study, following, after))

    st.subheader("The whole test text", anchor=False)
    spent = study.cached("bits", lambda: ngram.bits_spent(study.comparison))
    alt = "Bits spent on seen n-grams, unseen n-grams and unknown words"
    panels.chart(bits_bars(spent), alt, _on_bits(study, spent))


def _on_shares(study: Study, following: NextWords, after: str) -> str:
    if following.test_unseen_share is None:
        return f"The test text never has {after}, so it can't judge these shares. Try another."
    return (
        f"In the test text, {following.test_unseen:,} of the {following.test_occurrences:,} words "
        f"after {after} were new there. **{study.titles[following.closest]}** came closest."
    )


def _on_bits(study: Study, spent: BitsSpent) -> str:
    ranking = [name for name in study.comparison.ranking if name != "mle"]
    if len(ranking) < 2:
        return "Each bar adds up to the cross-entropy. Choose more smoothers to compare them."
    best, worst = ranking[0], ranking[-1]
    kind, bits = spent.widest_gap(best, worst)
    return (
        f"Each bar adds up to the cross-entropy. **{study.titles[best]}** gains most over "
        f"**{study.titles[worst]}** on {kind}: {bits:.2f} bits a token."
    )
