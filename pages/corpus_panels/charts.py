"""The corpus in figures."""

from dataclasses import replace

import streamlit as st

from lmcore.ngram import SplitSettings, highest_order, peak_bytes, split, top_ngrams, unseen_shares
from lmcore.ngram.settings import MAX_ORDER
from lmcore.plots import corpus as plots
from lmcore.text import statistics
from pages.parts import controls, orders, panels
from pages.parts.messages import code
from pages.server import memory
from pages.state.chosen_corpus import ChosenCorpus

TOP = 10
HEIGHT = 440  # pixels
LENGTH = replace(
    orders.BUTTONS,
    label="Tokens in an n-gram",
    help="N-grams never reach across the end of a sentence.",
)


def totals(text: ChosenCorpus) -> None:
    corpus = text.corpus
    figures = {
        "Sentences": (corpus.sentence_count, "A title or a heading counts as one."),
        "Tokens": (corpus.token_count, "Every occurrence of every word."),
        "Types": (len(corpus.vocabulary), "Distinct tokens: the size of the vocabulary."),
        "Seen once": (statistics.seen_once(corpus), "Types that occur only once."),
    }
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        for label, (value, meaning) in figures.items():
            st.metric(label, f"{value:,}", help=meaning, width="content")


def zipf(text: ChosenCorpus) -> None:
    corpus, law = text.corpus, statistics.zipf(text.corpus)
    slope = "" if law.slope is None else f" The slope is {law.slope:.2f}; Zipf's law says -1."
    slope = slope.replace("-", "\N{MINUS SIGN}")
    panels.chart(
        plots.zipf_plot(law),
        "Each type's count against its rank, on log scales, beside the line of Zipf's law.",
        f"{code(law.words[0])} alone is {law.counts[0] / corpus.token_count:.1%} of the text, and "
        f"{statistics.seen_once(corpus) / len(corpus.vocabulary):.0%} of the types occur once."
        + slope,
        height=HEIGHT,
    )


def growth(text: ChosenCorpus) -> None:
    curve = text.cache.get(("growth", text.key), lambda: statistics.growth(text.corpus))
    late = curve.new_in_second_half
    notice = "The second half of the text brings no new type, which is rare in natural language."
    if late:
        notice = (
            f"{late:,} of the {len(text.corpus.vocabulary):,} types first appear in the second "
            "half. While the curve still climbs, expect unknown words in new text."
        )
    alt = "Types met so far, against tokens read."
    panels.chart(plots.growth_plot(curve), alt, notice, height=HEIGHT)


def top(text: ChosenCorpus) -> None:
    order = controls.control("order", LENGTH, st.segmented_control, required=True)
    with st.spinner("Counting"):
        ngrams = text.cache.get(
            ("top n-grams", text.key, order),
            lambda: top_ngrams(text.corpus, order, TOP),
            needs=peak_bytes(text.corpus, order),
        )
    if not ngrams:
        st.info(f"No sentence has {order} tokens. Try a shorter n-gram.")
        return
    words, count = ngrams[0]
    panels.chart(
        plots.top_ngrams_plot(ngrams),
        f"The commonest n-grams of order {order}, with their counts.",
        f"No n-gram is commoner than {code(' '.join(words))}, whose count is {count:,}. "
        "Change the length, and watch the top count.",
    )


def unseen(text: ChosenCorpus) -> None:
    def measure() -> dict[int, float]:
        train, test = (text.corpus, text.test) if text.test else split(text.corpus, settings)
        return unseen_shares(train, test, highest)

    settings = SplitSettings()
    highest = min(highest_order(text.corpus, memory.largest_job()), MAX_ORDER)
    with st.spinner("Counting"):
        key, needs = ("unseen n-grams", text.key, highest), peak_bytes(text.corpus, highest)
        shares = text.cache.get(key, measure, needs)
    test = "your test text" if text.test else f"a random {settings.test_share:.0%} of the sentences"
    notice = f"In {test}, every n-gram was also seen in training."
    order = next((order for order in shares if order > 1 and shares[order]), 1)
    if shares[order]:
        notice = (
            f"In {test}, {shares[order]:.1%} of the {order}-grams never occurred in training. "
            "Counts alone would call each of them impossible: that is why we smooth."
        )
    alt = "The share of test n-grams never seen in training, for each order."
    panels.chart(plots.unseen_plot(shares), alt, notice)
    orders.mention_left_out(max(shares))
