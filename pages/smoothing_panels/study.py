"""The comparison on screen, and the results that are worked out from it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import TypeVar

import streamlit as st

from lmcore import LabError, ngram
from lmcore.ngram.scoring import HeldOutText
from lmcore.progress import Progress
from lmcore.text import Corpus
from pages.parts import messages, orders
from pages.state.chosen_corpus import ChosenCorpus

T = TypeVar("T")


@dataclass(frozen=True)
class Request:
    settings: ngram.NgramSettings
    split: ngram.SplitSettings
    smoothers: tuple[str, ...]


@dataclass(frozen=True)
class Study:
    text: ChosenCorpus
    request: Request
    train: Corpus
    test: Corpus
    comparison: ngram.Comparison

    @property
    def titles(self) -> dict[str, str]:
        return {name: model.title for name, model in self.comparison.models.items()}

    def cached(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Something that depends only on this study and on `key`."""
        return self.text.cache.get((self.text.key, self.request, key), compute)


def latest(text: ChosenCorpus, request: Request) -> Study | None:
    """The study asked for. If that can't work: a message, and the last one that did."""
    last: Study | None = st.session_state.get("study")
    # The bar's place is always there, or the page would jump whenever something was computed.
    with st.container(), messages.progress_bar() as progress:
        try:
            if last is None or (last.text.key, last.request) != (text.key, request):
                study = _run(text, request, progress)
                # Overwritten, it would live on for one more run.
                st.session_state.pop("study", None)
                st.session_state.study = study
        except LabError as problem:
            messages.error(problem)
            if last:
                title, order = messages.plain(last.text.title), last.request.settings.order
                st.caption(f"Still showing the last result that worked: {title}, order {order}.")
    return st.session_state.get("study")


def _run(text: ChosenCorpus, request: Request, progress: Progress) -> Study:
    """Split, count and fit. Each stage is kept, so a later control repeats only the later ones."""
    settings, texts = request.settings, (text.key, request.split)
    train, test = text.corpus, text.test
    if test is None:
        train, test = text.cache.get(texts, lambda: ngram.split(text.corpus, request.split))
    progress("Counting", 0)
    held_out = text.cache.get(
        (texts, settings.order, settings.min_count),
        lambda: HeldOutText.of(test, ngram.count(train, settings, orders.MEMORY_LIMIT)),
    )
    comparison = text.cache.get(
        (text.key, request),
        lambda: ngram.Comparison.on(held_out, settings, request.smoothers, progress),
    )
    return Study(text, request, train, test, comparison)
