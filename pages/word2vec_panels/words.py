"""Words that the user types."""

from itertools import cycle, islice

import streamlit as st

from lmcore.word2vec import Vectors
from lmcore.word2vec.analysis.projection import words_to_map

CLASSIC = ["man", "woman", "king", "queen"]


def examples(vectors: Vectors) -> list[str]:
    """Four words to fill the boxes with until the user types their own."""
    if all(word in vectors for word in CLASSIC):
        return CLASSIC
    # Among the commonest words, the long ones are likeliest to be what the text is about.
    long = [word for word in vectors.words[:200] if len(word) >= 5]
    first, second, third, fourth = islice(cycle(words_to_map(vectors, 4, long)), 4)
    return [third, fourth, first, second]  # "first" stands where "king" does, and is shown most


def split(text: str, vectors: Vectors, limit: int) -> list[str]:
    """A typed list of words, cut short with a note if it is too long."""
    typed = vectors.listed(text)
    if len(typed) > limit:
        st.caption(f"Only the first {limit} words are used.")
    return typed[:limit]
