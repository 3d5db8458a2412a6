"""Several smoothers, fitted to the same counts and scored on the same text."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from lmcore.errors import LabError
from lmcore.ngram.counts import Counts
from lmcore.ngram.lexicon import Lexicon
from lmcore.ngram.model import Model
from lmcore.ngram.scoring import HeldOutText, Score
from lmcore.ngram.settings import NgramSettings, SplitSettings
from lmcore.ngram.smoothers import CLASSIC, smoothers_named
from lmcore.parallel import side_by_side
from lmcore.progress import Progress, silent, tracked
from lmcore.text import Corpus

MEMORY_LIMIT = 16e9  # bytes
BYTES_PER_NGRAM = 45  # at the peak, with the six classic smoothers on natural text


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    test: HeldOutText
    settings: NgramSettings
    models: dict[str, Model]
    scores: dict[str, Score]

    @classmethod
    def on(
        cls,
        test: HeldOutText,
        settings: NgramSettings,
        smoothers: Iterable[str],
        progress: Progress = silent,
    ) -> "Comparison":
        """Compare smoothers on counts that are already made."""

        def fit_and_score(kind: type[Model]) -> tuple[Model, Score]:
            model = kind(test.counts, settings)
            return model, test.score(model)

        kinds = smoothers_named(smoothers)
        results = side_by_side(fit_and_score, kinds, test.counts.size)
        models, scores = {}, {}
        for model, score in tracked(results, len(kinds), "Fitting the smoothers", progress):
            models[model.name], scores[model.name] = model, score
        return cls(test, settings, models, scores)

    @property
    def counts(self) -> Counts:
        return self.test.counts

    @property
    def ranking(self) -> list[str]:
        """The smoothers' names, best first."""
        return sorted(self.scores, key=lambda name: self.scores[name].perplexity)

    @property
    def winners(self) -> list[str]:
        """The best smoother, and any that tie with it."""
        lowest = self.scores[self.ranking[0]].perplexity
        return [name for name in self.ranking if math.isclose(self.scores[name].perplexity, lowest)]

    def results(self) -> list[dict[str, Any]]:
        """One row for each smoother, ready for a table."""
        return [
            {
                "smoother": name,
                "perplexity": score.perplexity,
                "perplexity_known": score.perplexity_known,
                "cross_entropy": score.cross_entropy,
                "log2_probability": score.log2_probability,
                "tokens": score.tokens,
                "unknown": score.unknown,
                "notes": self.models[name].notes,
            }
            for name, score in self.scores.items()
        ]


def split(corpus: Corpus, settings: SplitSettings = SplitSettings()) -> tuple[Corpus, Corpus]:
    """A training text and a test text."""
    return corpus.split(settings.test_share, settings.seed)


def count(
    train: Corpus, settings: NgramSettings = NgramSettings(), memory_limit: float = MEMORY_LIMIT
) -> Counts:
    needed = settings.order * _bytes_per_order(train)
    if needed > memory_limit:
        raise LabError(
            f"Order {settings.order} on {train.token_count:,} tokens could need {needed / 1e9:.1f} "
            f"GB, over the limit of {memory_limit / 1e9:g} GB. Lower the order, or use less text."
        )
    lexicon = Lexicon(train, settings.min_count)
    return Counts.of(lexicon.encode(train), lexicon, settings.order)


def count_what_fits(train: Corpus, settings: NgramSettings, memory_limit: float) -> Counts:
    """As `count`, but an order that would be refused is lowered."""
    fitting = max(int(memory_limit // _bytes_per_order(train)), 1)
    return count(train, replace(settings, order=min(settings.order, fitting)), memory_limit)


def _bytes_per_order(train: Corpus) -> int:
    return (train.token_count + 2 * train.sentence_count) * BYTES_PER_NGRAM


def fit(train: Corpus, smoother: str, settings: NgramSettings = NgramSettings()) -> Model:
    (kind,) = smoothers_named([smoother])
    return kind(count(train, settings), settings)


def score(model: Model, test: Corpus) -> Score:
    return HeldOutText.of(test, model.counts).score(model)


def compare(
    train: Corpus,
    test: Corpus,
    settings: NgramSettings = NgramSettings(),
    smoothers: Iterable[str] = CLASSIC,
    progress: Progress = silent,
) -> Comparison:
    progress("Counting", 0)
    return Comparison.on(
        HeldOutText.of(test, count(train, settings)), settings, smoothers, progress
    )
