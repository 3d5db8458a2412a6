"""Words that the user types, and the vectors that the tabs look at."""

import hashlib
import re
from dataclasses import dataclass
from itertools import cycle, islice

import streamlit as st

from lmcore.word2vec import Vectors
from lmcore.word2vec.analysis.evaluation import AnswerKey
from lmcore.word2vec.analysis.projection import words_to_map
from pages.server import cache
from pages.word2vec_panels import desk
from pages.word2vec_panels.desk import Bench

CLASSIC = ["man", "woman", "king", "queen"]


@dataclass(frozen=True)
class Subject:
    """The vectors of a loaded file, or else the run's as they are now."""

    vectors: Vectors
    key: AnswerKey | None
    cache: cache.Cache
    moving: bool

    @property
    def digest(self) -> bytes:
        """For cache keys: students with the same settings have the same vectors, and share work."""
        content = hashlib.sha256(self.vectors.matrix.data)
        content.update("\n".join(self.vectors.words).encode())
        return content.digest()


def subject(bench: Bench) -> Subject:
    """Also says so, if these are not the vectors of a finished run."""
    if loaded := desk.current().loaded:
        return Subject(loaded[1], None, cache.private(), moving=False)
    with bench.player.still() as run:
        vectors, epoch = run.vectors(), run.epoch
    if bench.player.playing:
        st.caption(
            f"These are the vectors at epoch {epoch:.2f}. They catch up when training stops."
        )
    elif bench.untouched:
        st.caption("The vectors are still random, and so are these answers. Press Train.")
    return Subject(vectors, bench.key, bench.chosen.cache, bench.player.playing)


def examples(vectors: Vectors) -> list[str]:
    """Four words to fill the boxes with until the user types their own."""
    if all(word in vectors for word in CLASSIC):
        return CLASSIC
    # Among the commonest words, the long ones are likeliest to be what the text is about.
    long = [word for word in vectors.words[:200] if len(word) >= 5]
    first, second, third, fourth = islice(cycle(words_to_map(vectors, 4, long)), 4)
    return [third, fourth, first, second]  # "first" stands where "king" does, and is shown most


def split(text: str, vectors: Vectors, limit: int) -> list[str]:
    """Words with spaces or commas between them. A comma inside a known word stays."""
    pieces = (
        [piece] if piece in vectors else re.split("[,，、;]", piece) for piece in text.split()
    )
    typed = [word for piece in pieces for word in piece if word]
    if len(typed) > limit:
        st.caption(f"Only the first {limit} words are used.")
    return typed[:limit]
