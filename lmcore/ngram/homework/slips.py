"""The ways in which a student's model usually differs from the lab's: conventions, and slips.

A slip is a class that overrides one part of a smoother, so the smoother's own formula works out the
wrong value, and shows its working.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import numpy as np

from lmcore.arrays import Floats, Ints
from lmcore.errors import LabError
from lmcore.ngram.conventions import CONVENTIONS, SWITCHES, convention_of
from lmcore.ngram.counts import Rows
from lmcore.ngram.fitting import fit
from lmcore.ngram.language_model import LanguageModel
from lmcore.ngram.lexicon import History
from lmcore.ngram.lookup import Cells
from lmcore.ngram.model import Model
from lmcore.ngram.queries import Queries
from lmcore.ngram.smoothers.additive import Unsmoothed
from lmcore.ngram.smoothers.kneser_ney import KneserNey
from lmcore.ngram.working import ExplanationStep
from lmcore.term import Term, named
from lmcore.text import Corpus

UNTRIED = "This model has no counting formula, so no other way of counting was tried."
_SWITCHED = {  # what each switch means, off and on
    "end_marker": ("there is no </s>", "each sentence ends with </s>"),
    "count_start": ("<s> is not in V", "<s> is counted as a word"),
    "unknown_word": ("there is no <unk>", "V has <unk>"),
}


class TokensAsV(Model):
    idea = "V is taken to be the number of tokens, where it should be the number of different ones."

    @cached_property
    def V(self) -> Term:  # noqa: N802
        return named("V", self.counts[1].rows.total[0], "the number of tokens")


class RunningWordsAsV(Model):
    idea = "V is taken to be the text's length in words, not the number of different words."

    @cached_property
    def V(self) -> Term:  # noqa: N802
        markers = [self.lexicon.start, self.lexicon.end]
        return named(
            "V", np.isin(self.counts.text, markers, invert=True).sum(), "the text's length"
        )


class NoMarkersInV(Model):
    idea = "The markers are left out of V, though they are in the counts."

    @cached_property
    def V(self) -> Term:  # noqa: N802
        return named("V", self.lexicon.start - self.lexicon.first_word, "the words alone")


class WordForHistory(Model):
    idea = "The count is divided by c(w), how often the word occurred, where it should be by c(h)."
    asked: Ints

    def total(self, cells: Cells) -> Term:
        if cells.length == 1 or not cells.full:
            return super().total(cells)
        count = self.counts[1].rows.count[self.asked[cells.queries]]
        return named("c(w)", count, "how often w occurred")

    def probabilities(self, queries: Queries) -> Floats:
        self.asked = queries.words
        return super().probabilities(queries)

    def distribution(self, history: History) -> Floats:
        self.asked = np.arange(self.lexicon.size)
        return super().distribution(history)

    def steps(self, history: History, word: int) -> list[ExplanationStep]:
        self.asked = np.array([word])
        return super().steps(history, word)


class RawLowerCounts(KneserNey):
    idea = "The lower orders use raw counts, where Kneser-Ney uses continuation counts."

    def adjusted(self, length: int) -> Rows:
        return self.counts[length].rows

    count, total = Model.count, Model.total


SLIPS = (TokensAsV, RunningWordsAsV, NoMarkersInV, WordForHistory, RawLowerCounts)


@dataclass(frozen=True)
class Variant:
    """A model, and each way in which it differs from the one that the student named."""

    model: LanguageModel
    convention: str = ""
    slip: str = ""

    @property
    def description(self) -> str:
        return f"{self.convention} {self.slip}".strip()

    def with_slips(self) -> Iterator["Variant"]:
        kind, model = type(self.model), self.model
        if not isinstance(model, Unsmoothed):
            unsmoothed = Unsmoothed(model.counts, model.settings)
            yield replace(self, model=unsmoothed, slip="The counts are not smoothed at all.")
        for slip in SLIPS:
            if isinstance(model, slip.__bases__):
                # The slip comes first, so its methods win; the rest are the smoother's.
                slipped = type(kind.__name__, (slip, kind), {"title": model.title})
                yield replace(self, model=slipped(model.counts, model.settings), slip=slip.idea)


def has_variants(model: LanguageModel) -> bool:
    """Any other kind has no formula to slip in, and could take minutes to fit again."""
    return isinstance(model, Model)


def variants(train: Corpus, model: LanguageModel, reasons: int) -> Iterator[Variant]:
    """The model under another convention or with a slip; or, for two reasons, with both."""
    if reasons == 1:
        yield Variant(model)
    if has_variants(model):
        for other in _under_other_conventions(train, model):
            yield other
            if reasons == 2:
                yield from other.with_slips()
        if reasons == 1:
            yield from Variant(model).with_slips()


def _under_other_conventions(train: Corpus, model: LanguageModel) -> Iterator[Variant]:
    """The same smoother with each other setting of the switches, the fewest changes first."""
    now = {name: getattr(model.settings, name) for name in SWITCHES}
    for flips in sorted(product([True, False], repeat=len(SWITCHES)), key=sum)[1:]:
        changes = {name: not now[name] for name, flip in zip(now, flips, strict=True) if flip}
        settings = replace(model.settings, **changes)  # type: ignore[arg-type]
        try:
            other = fit(train, type(model), settings)
        except LabError:  # Counted in this way, the text has nothing in it.
            continue
        said = " and ".join(_SWITCHED[name][value] for name, value in changes.items())
        known_as = f" ({CONVENTIONS[name].title})" if (name := convention_of(settings)) else ""
        yield Variant(other, f"Another convention{known_as}: {said}. {other.lexicon.description}.")
