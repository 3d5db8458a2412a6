"""The one corpus choice that serves every page: a sample, or the user's own files."""

from dataclasses import dataclass

import streamlit as st

from lmcore.settings import Rule
from lmcore.text import SAMPLES, Corpus, Preparation, Upload, load_sample, read_uploads
from pages.parts import cache, controls, link, messages

OPENING_SAMPLES = {"smoothing": "tales", "word2vec": "small_world", "corpus": "tales"}


@dataclass(frozen=True)
class ChosenCorpus:
    title: str
    corpus: Corpus
    test: Corpus | None  # a separate test text, if the user gave one
    sample: str | None  # None for the user's own text
    cache: cache.Cache  # where work on this corpus belongs

    @property
    def key(self) -> tuple[str, str | None]:
        """Names this text in cache keys."""
        return self.corpus.digest, self.test and self.test.digest

    def python(self) -> str:
        """Lines of Python that set `corpus`, and `test` if there is a test text."""
        return f"from lmcore.text import load_sample\n\ncorpus = load_sample({self.sample!r})"

    def arguments(self) -> list[str]:
        """FILE... and the text options, for the command line."""
        return [f"sample:{self.sample}"]

    def test_arguments(self) -> list[str]:
        """`--test FILE`, if there is a test text."""
        return []


def chosen() -> ChosenCorpus:
    return st.session_state.chosen


def use_sample() -> None:
    """Turn from the user's own text to the sample that the link names. The text is kept."""
    st.session_state.use_own = False


def sidebar(page: str) -> None:
    """Draw the picker, and load what it names."""
    with st.sidebar:
        titles = {name: sample.title for name, sample in SAMPLES.items()}
        rule = Rule(str, OPENING_SAMPLES[page], "Corpus", "The text to learn from.", choices=titles)
        name = controls.control("sample", rule)
        files = st.file_uploader("Or your own text", accept_multiple_files=True)
    if files:
        with messages.reported():
            uploads = [Upload(file.name, file.getvalue()) for file in files]
            key = tuple(file.file_id for file in files)
            corpus = cache.private().get(key, lambda: read_uploads(uploads).corpus)
            st.session_state.chosen = ChosenCorpus(
                files[0].name, corpus, None, None, cache.private()
            )
            return
    corpus = cache.shared.get(("sample", name), lambda: load_sample(name))
    st.session_state.chosen = ChosenCorpus(titles[name], corpus, None, name, cache.shared)
