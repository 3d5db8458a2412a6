"""Several models, with one vocabulary, scored on the same text."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from lmcore import display
from lmcore.ngram.counts import Counts
from lmcore.ngram.fitting import count
from lmcore.ngram.language_model import LanguageModel
from lmcore.ngram.scoring import HeldOutText, Score
from lmcore.ngram.settings import NgramSettings
from lmcore.ngram.smoothers import (
    CLASSIC,
    SMOOTHERS,
    Smoother,
    Smoothers,
    fitted,
    resolved,
    shared_lexicon,
    titles_of,
)
from lmcore.parallel import side_by_side
from lmcore.progress import Progress, silent, tracked
from lmcore.text import Corpus

FIGURES = {  # the columns of the results, and how each is printed
    "perplexity": ",.2f",
    "perplexity_known": ",.2f",
    "cross_entropy": ".4f",
    "log2_probability": ",.1f",
    "tokens": ",",
    "unknown": ",",
}
ROWS_CHECKED, TOLERANCE = 8, 1e-3


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    test: HeldOutText
    settings: NgramSettings
    models: dict[str, LanguageModel]
    scores: dict[str, Score]  # for the models that give probabilities

    @classmethod
    def on(
        cls,
        test: HeldOutText,
        settings: NgramSettings,
        smoothers: Smoothers,
        progress: Progress = silent,
    ) -> "Comparison":
        """Compare smoothers on counts that are already made."""

        def fit_and_score(smoother: Smoother) -> tuple[LanguageModel, Score | None]:
            model = fitted(smoother, test.counts, settings)
            return model, test.score(model) if model.normalized else None

        chosen = resolved(smoothers)
        results = side_by_side(fit_and_score, list(chosen.values()), test.counts.size)
        shown = tracked(results, len(chosen), "Fitting the smoothers", progress)
        done = dict(zip(chosen, shown, strict=True))
        models = {name: model for name, (model, _) in done.items()}
        return cls(test, settings, models, {name: s for name, (_, s) in done.items() if s})

    @property
    def counts(self) -> Counts:
        return self.test.counts

    @property
    def titles(self) -> dict[str, str]:
        return titles_of(self.models)

    @property
    def notes(self) -> list[str]:
        """What holds for every result."""
        return self.test.notes

    @property
    def ranking(self) -> list[str]:
        """The models' names, best first. One whose rows sum to more than 1 has no rank."""
        ranked = (name for name in self.scores if not self._row_sums[name] > 1 + TOLERANCE)
        return sorted(ranked, key=lambda name: self.scores[name].perplexity)

    @property
    def winners(self) -> list[str]:
        """The best model, and any that tie with it. An infinite perplexity never wins."""
        finite = {n: p for n in self.ranking if math.isfinite(p := self.scores[n].perplexity)}
        return [name for name in finite if math.isclose(finite[name], min(finite.values()))]

    @property
    def margin(self) -> tuple[str, float] | None:
        """The runner-up, and the share of its perplexity that the winner saves."""
        others = self.ranking[len(self.winners) :]
        if not self.winners or not others:
            return None
        best, second = self.scores[self.winners[0]], self.scores[others[0]]
        return others[0], 1 - best.perplexity / second.perplexity

    def notes_on(self, name: str) -> list[str]:
        """One model's own notes, and a warning if its rows don't sum to 1."""
        row_sum = self._row_sums.get(name, 1)
        if abs(row_sum - 1) <= TOLERANCE:
            return self.models[name].notes
        unranked = ", so its perplexity is too low, and it is not ranked" * (row_sum > 1)
        return [*self.models[name].notes, f"One of its rows sums to {row_sum:.4g}{unranked}."]

    def results(self) -> list[dict[str, Any]]:
        """One row for each model, ready for a table. A figure that it doesn't have is None."""
        unknown = int(self.test.is_unknown.sum()) + self.test.skipped
        known = {"tokens": len(self.test.queries), "unknown": unknown}
        return [
            {"smoother": name}
            | {figure: getattr(self.scores.get(name), figure, None) for figure in FIGURES}
            | known
            | {"notes": self.notes + self.notes_on(name)}
            for name in self.models
        ]

    def table(self) -> list[list[str]]:
        """The results as they are printed, headings first."""
        rows = [
            [row["smoother"]]
            + ["-" if row[name] is None else format(row[name], FIGURES[name]) for name in FIGURES]
            for row in self.results()
        ]
        return [["smoother", *FIGURES], *rows]

    @cached_property
    def _row_sums(self) -> dict[str, float]:
        """The largest of a few rows' sums. The lab's own smoothers give 1 by construction."""
        step = math.ceil(len(self.test.queries) / ROWS_CHECKED)
        places = self.test.queries.places[::step].tolist()
        contexts = [self.test.tokens[max(place - 20, 0) : place].tolist() for place in places]
        return {
            name: 1.0
            if type(self.models[name]) in SMOOTHERS.values()
            else max(float(self.models[name].row(before).sum()) for before in contexts)
            for name in self.scores
        }

    def __repr__(self) -> str:
        return display.plain_table(self.table())

    def _repr_html_(self) -> str:
        headings, *rows = self.table()
        caption = f"Order {self.counts.order}; {self.counts.lexicon.description}"
        own = [f"{name}: {note}" for name in self.models for note in self.notes_on(name)]
        notes = map(display.paragraph, self.notes + own)
        return display.table(headings, rows, caption) + "".join(notes)


def compare(
    train: Corpus,
    test: Corpus,
    settings: NgramSettings = NgramSettings(),
    smoothers: Smoothers = CLASSIC,
    progress: Progress = silent,
) -> Comparison:
    """Each smoother is a name, a class of your own, or a model that is already fitted.

    A fitted model lends its vocabulary to the others. A dict gives the models names of your own.
    """
    chosen = resolved(smoothers)
    progress("Counting", 0)
    counts = count(train, settings, lexicon=shared_lexicon(chosen))
    return Comparison.on(HeldOutText.of(test, counts), settings, chosen, progress)
