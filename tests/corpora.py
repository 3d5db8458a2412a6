"""Tiny corpora for the n-gram tests."""

from hypothesis import strategies as st

from lmcore.ngram import NgramSettings
from lmcore.text import Corpus


def corpus(text):
    """A slash separates sentences."""
    return Corpus.from_sentences(sentence.split() for sentence in text.split(" / "))


def sentences(words):
    return st.lists(st.sampled_from(words), min_size=1, max_size=7)


def tiny_corpora(words=("a", "b", "c", "d", "<unk>")):
    # Three a's, so that some word reaches every min count below.
    texts = st.lists(sentences(words), max_size=25)
    return texts.map(lambda text: Corpus.from_sentences([["a", "a", "a"], *text]))


shares = st.floats(0.01, 0.99)
any_settings = st.builds(
    NgramSettings,
    order=st.integers(1, 5),
    min_count=st.integers(1, 3),
    add_k=st.floats(1e-6, 100),
    katz_k=st.integers(1, 8),
    absolute_discount=st.floats(0.01, 1),
    linear_share=st.none() | shares,
    kneser_ney_discount=st.floats(0.01, 1),
    jelinek_mercer_weight=shares,
    end_marker=st.booleans(),
    count_start=st.booleans(),
    unknown_word=st.booleans(),
    vocabulary=st.sampled_from([None, None, "a", "a c never"]),
)
