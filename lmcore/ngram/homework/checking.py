"""Check my code: a student's own `probability(word, history)`, cell by cell against a smoother."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import numpy as np

from lmcore import display
from lmcore.arrays import Flags, Floats
from lmcore.errors import LabError
from lmcore.ngram.analysis.explanation import Explanation, explain
from lmcore.ngram.counts import UNSEEN
from lmcore.ngram.fitting import fit
from lmcore.ngram.homework.slips import UNTRIED, Variant, has_variants, variants
from lmcore.ngram.language_model import LanguageModel
from lmcore.ngram.lexicon import History
from lmcore.ngram.settings import NgramSettings
from lmcore.ngram.smoothers import Smoother
from lmcore.text import Corpus
from lmcore.text.tokens.markers import START

MOST_CELLS, FEWEST_ROWS = 100_000, 4
TOLERANCE = 1e-6

Words = tuple[str, ...]
Probability = Callable[[str, Words], float]


@dataclass(frozen=True)
class Difference:
    word: str
    history: Words
    yours: float  # NaN if the function raised an error, or gave no number
    error: str
    explanation: Explanation

    def __str__(self) -> str:
        outcome = f"fails with {self.error}" if self.error else f"gives {self.yours:.6g}"
        ours = f"{self.explanation.probability:.6g}"
        return f"{_call(self.word, self.history)} {outcome}, and the lab has {ours}."


@dataclass(frozen=True, repr=False)
class Check:
    title: str  # the smoother's
    rows: int  # how many were checked, each over all V words
    bad_rows: dict[Words, float]  # the sums that are not 1
    zeros: list[tuple[str, Words]]
    difference: Difference | None  # the first
    reconciled: Variant | None  # another convention or a slip, under which every cell agrees
    has_variants: bool  # whether the model has any of those to try

    @property
    def passed(self) -> bool:
        return self.difference is None

    @property
    def findings(self) -> Iterator[str]:
        if self.difference:
            yield f"Your function differs from {self.title}. First, {self.difference}"
        else:
            yield f"Your function agrees with {self.title} in all {self.rows:,} rows checked."
        if self.bad_rows:
            history, total = next(iter(self.bad_rows.items()))
            how_many = f"{len(self.bad_rows):,} of {self.rows:,} rows"
            yield f"{how_many} don't sum to 1. After {history!r}, the sum is {total:.6g}."
        if self.zeros:
            yield f"Cells that are 0: {len(self.zeros):,}, such as {_call(*self.zeros[0])}."
        if self.reconciled:
            yield f"Every cell agrees if worked in this way. {self.reconciled.description}"
        elif self.difference and self.has_variants:
            yield "No convention or common slip makes every cell agree."
        elif self.difference:
            yield UNTRIED

    def __repr__(self) -> str:
        working = ["", repr(self.difference.explanation)] if self.difference else []
        return "\n".join([*self.findings, *working])

    def _repr_html_(self) -> str:
        working = self.difference.explanation._repr_html_() if self.difference else ""
        return "".join(map(display.paragraph, self.findings)) + working


def check(
    probability: Probability,
    train: Corpus,
    smoother: Smoother = "add_one",
    settings: NgramSettings = NgramSettings(),
    padded: bool = True,
) -> Check:
    """Call `probability(word, history)` for all V words after the commonest histories.

    `history` is a tuple of order − 1 tokens. Near a sentence's start it is padded with `<s>`, or
    else, if `padded` is false, it is shorter.
    """
    if not callable(probability):
        raise LabError("Pass the function itself first: ngram.check(probability, corpus, name).")
    model = smoother if isinstance(smoother, LanguageModel) else fit(train, smoother, settings)
    student = _Student(probability, model.order - 1 if padded else 0)
    words = _words(model)
    spelled, yours, ours = zip(*student.rows_beside(model), strict=True)

    difference = reconciled = None
    if len(differing := np.argwhere(_differ(np.array(yours), np.array(ours)))):
        word, history = words[differing[0, 1]], spelled[differing[0, 0]]
        error = student.errors.get((word, history), "")
        theirs = student.ask(word, history)
        difference = Difference(word, history, theirs, error, explain(model, word, history))
        tried = (variant for reasons in (1, 2) for variant in variants(train, model, reasons))
        reconciled = next((variant for variant in tried if student.equals(variant.model)), None)
    sums = zip(spelled, np.nansum(yours, axis=1).tolist(), strict=True)
    return Check(
        title=model.title,
        rows=len(spelled),
        bad_rows={history: total for history, total in sums if abs(total - 1) > TOLERANCE},
        zeros=[(words[column], spelled[row]) for row, column in np.argwhere(np.equal(yours, 0))],
        difference=difference,
        reconciled=reconciled,
        has_variants=has_variants(model),
    )


@dataclass
class _Student:
    """The student's function, asked about each cell only once."""

    probability: Probability
    padding: int
    answers: dict[tuple[str, Words], float] = field(default_factory=dict)
    errors: dict[tuple[str, Words], str] = field(default_factory=dict)

    def ask(self, word: str, history: Words) -> float:
        if (word, history) not in self.answers:
            try:
                self.answers[word, history] = float(self.probability(word, history))
            except Exception as error:  # A failure is a finding, like a wrong number.
                self.answers[word, history] = math.nan
                self.errors[word, history] = repr(error)
        return self.answers[word, history]

    def rows_beside(self, model: LanguageModel) -> Iterator[tuple[Words, Floats, Floats]]:
        """For each history to check: its words, the student's row, and the model's."""
        words = _words(model)
        for ids in _histories(model):
            history = (START,) * (self.padding - len(ids)) + model.lexicon.spell(ids)
            yours = np.array([self.ask(word, history) for word in words])
            yield history, yours, np.roll(model.row(ids), -model.lexicon.first_word)

    def equals(self, model: LanguageModel) -> bool:
        return not any(_differ(yours, ours).any() for _, yours, ours in self.rows_beside(model))


def _words(model: LanguageModel) -> list[str]:
    """V with the markers last, so that the first difference is at a real word."""
    lexicon = model.lexicon
    return lexicon.words[lexicon.first_word : lexicon.size] + lexicon.words[: lexicon.first_word]


def _histories(model: LanguageModel) -> list[History]:
    """The commonest, and one that was never seen."""
    counts, lexicon = model.counts, model.lexicon
    histories = counts.commonest_histories(max(MOST_CELLS // lexicon.size, FEWEST_ROWS))
    tokens = (token for token in range(lexicon.start) if token != lexicon.end)
    repeats = ((token,) * (model.order - 1) for token in tokens)
    unseen = next((history for history in repeats if counts.row(history) == UNSEEN), None)
    if unseen and (model.row(unseen).any() or not histories):  # Unsmoothed, it would be 0 / 0.
        histories.append(unseen)
    return histories


def _differ(yours: Floats, ours: Floats) -> Flags:
    return ~np.isclose(yours, ours, rtol=TOLERANCE, atol=0)


def _call(word: str, history: Words) -> str:
    return f"probability({word!r}, {history!r})"
