"""The comparison on screen, and the results that are worked out from it."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from lmcore import LabError, ngram
from lmcore.ngram.memory import counting_bytes, fitting_bytes
from lmcore.ngram.scoring import HeldOutText
from lmcore.ngram.settings import VOCABULARY_SETTINGS
from lmcore.ngram.smoothers.additive import Unsmoothed
from lmcore.progress import Progress
from lmcore.text import Corpus
from pages.parts import messages
from pages.state.chosen_corpus import ChosenCorpus

T = TypeVar("T")


@dataclass(frozen=True)
class Request:
    settings: ngram.NgramSettings
    split: ngram.SplitSettings
    smoothers: tuple[str, ...]


DEFAULTS = Request(ngram.NgramSettings(), ngram.SplitSettings(), ngram.CLASSIC)


@dataclass(frozen=True)
class Study:
    """It lasts for one run of the page. What it computes is kept in the cache, stage by stage."""

    text: ChosenCorpus
    request: Request
    # Not `cached_property`: in Python 3.11 it has one lock, so every tab would wait for this one.
    _held: dict[Hashable, Any] = field(default_factory=dict, init=False, compare=False)

    @property
    def train(self) -> Corpus:
        return self._once(self._split)[0]

    @property
    def test(self) -> Corpus:
        return self._once(self._split)[1]

    @property
    def comparison(self) -> ngram.Comparison:
        return self._once(self._compare)

    @property
    def titles(self) -> dict[str, str]:
        return self.comparison.titles

    @property
    def lexicon(self) -> ngram.Lexicon:
        return self.comparison.counts.lexicon

    @property
    def models(self) -> dict[str, ngram.LanguageModel]:
        """The chosen models, and the unsmoothed one that they all start from."""
        unsmoothed = Unsmoothed(self.comparison.counts, self.comparison.settings)
        return {unsmoothed.name: unsmoothed} | self.comparison.models

    def cached(self, key: Hashable, compute: Callable[[], T], needs: float = 0) -> T:
        """Something that depends only on this study and on `key`."""

        def visibly() -> T:
            with st.spinner("Working", show_time=True):  # It appears after half a second.
                return compute()

        return self.text.cache.get((self.text.key, self.request, key), visibly, needs)

    def computed(self, key: Hashable, compute: Callable[[Progress], T], order: int = 0) -> T:
        """As `cached`, for work that reports its progress, and may count n-grams up to `order`."""
        with messages.progress_bar() as progress:
            return self.cached(key, lambda: compute(progress), self.peak_bytes(order))

    def peak_bytes(self, order: int = 0) -> int:
        order, models = order or self.request.settings.order, len(self.request.smoothers)
        return ngram.peak_bytes(self.train, order, self.test, models)

    def finder(self) -> Callable[[], ngram.Comparison]:
        """Gives the comparison to a later download, without keeping it in memory until then."""
        return partial(self.text.cache.get, (self.text.key, self.request, "comparison"), _dropped)

    def _once(self, work: Callable[[], T]) -> T:
        if work.__name__ not in self._held:
            self._held[work.__name__] = work()
        return self._held[work.__name__]

    def _compare(self) -> ngram.Comparison:
        text, settings = self.text, self.request.settings
        counted = [getattr(settings, name) for name in ("order", *VOCABULARY_SETTINGS)]
        key = text.key, self.request.split, *counted

        def count() -> HeldOutText:
            with st.spinner("Counting", show_time=True):
                return HeldOutText.of(self.test, ngram.count(self.train, settings))

        held_out = text.cache.get(key, count, counting_bytes(self.train, settings.order, self.test))
        compare = partial(ngram.Comparison.on, held_out, settings, self.request.smoothers)
        needs = fitting_bytes(held_out.counts, len(held_out.tokens), len(self.request.smoothers))
        with messages.progress_bar() as progress:
            return self.cached("comparison", partial(compare, progress), needs)

    def _split(self) -> tuple[Corpus, Corpus]:
        text, split = self.text, self.request.split
        if text.test:
            return text.corpus, text.test
        return text.cache.get((text.key, split), lambda: ngram.split(text.corpus, split))


def _dropped() -> ngram.Comparison:
    raise LabError("The server has had to drop these models. Open the view again to refit them.")


def latest(text: ChosenCorpus, ask: Callable[[], Request], compared: bool = True) -> Study | None:
    """The study asked for. If that can't work: a message, and the last settings that did."""

    def attempt(request: Request) -> Study:
        study = Study(text, request)
        if compared and study.comparison:
            st.session_state["last request"] = request
        return study

    # The place for progress is always there, or the page would jump whenever models were fitted.
    with st.container(gap="xsmall"):
        with messages.reported():
            return attempt(ask())
        fallbacks = {
            "Still showing the last settings that worked.": st.session_state.get("last request"),
            "Showing the default settings instead.": DEFAULTS,
        }
        for note, request in fallbacks.items():
            with suppress(LabError):
                if request and (study := attempt(request)):
                    st.caption(note)
                    return study
    return None
