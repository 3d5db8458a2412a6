"""Where each smoother puts its probability, and what that costs on the test text."""

import math

import streamlit as st

from lmcore import ngram
from lmcore.ngram.analysis.mass import BitsSpent, NextWords
from lmcore.plots.ngram.surprisal import bits_bars, next_word_table, unseen_share_bars
from pages.parts import messages, panels
from pages.smoothing_panels import cell
from pages.smoothing_panels.compare import scores
from pages.smoothing_panels.study import Study


def show(study: Study) -> None:
    scores.mention_doubts(study)
    left, right = st.columns([6, 5], gap="medium")
    with left.container(gap="xsmall"):
        history = cell.ask_history(study, width=260)
        cell.mention_unknown(study, history)
        following = ngram.next_words(study.comparison, history, limit=8)
        after = messages.code(" ".join(following.history)) if following.history else "any history"
        notice = f"These come after {after}. Look for a smoother that strays from the rest."
        panels.chart(next_word_table(following), "Each smoother's likeliest next words", notice)
    if not study.comparison.scores:
        return
    with right.container(key="unseen-share", gap="xxsmall"):
        alt = "The share that each smoother gives to unseen words"
        panels.chart(unseen_share_bars(following), alt, _on_shares(study, following, after))
    with right.container(gap="xxsmall"):
        spent = study.cached("bits", lambda: ngram.bits_spent(study.comparison))
        alt = "Bits spent on seen n-grams, unseen n-grams and unknown words"
        panels.chart(bits_bars(spent), alt, _on_bits(study, spent))


def _on_shares(study: Study, following: NextWords, after: str) -> str:
    if following.test_unseen_share is None:
        return f"The test text never has {after}, so it can't judge these shares. Try another."
    counted = (
        f"In the test text, {following.test_unseen:,} of the {following.test_occurrences:,} words "
        f"after {after} were new there."
    )
    if len(following.unseen_share) < 2 or not following.closest:
        return counted
    return f"{counted} **{study.titles[following.closest]}** came closest."


def _on_bits(study: Study, spent: BitsSpent) -> str:
    comparison = study.comparison
    finite = [n for n in comparison.ranking if math.isfinite(comparison.scores[n].perplexity)]
    if len(finite) < 2:
        return "Each bar adds up to the cross-entropy. Choose more smoothers to compare them."
    best, worst = finite[0], finite[-1]
    kind, bits = spent.widest_gap(best, worst)
    return (
        f"**{study.titles[best]}** gains most over **{study.titles[worst]}** on {kind}: "
        f"{bits:.2f} bits a token."
    )
