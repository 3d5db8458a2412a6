"""Is a difference in perplexity real? Efron's bootstrap, over the test sentences.

Whole sentences are redrawn, because the tokens within one are not independent. Every smoother is
scored on the same redrawn texts, so a comparison is paired: the luck of the draw cancels out.
"""

from dataclasses import dataclass

import numpy as np

from lmcore.arrays import Floats
from lmcore.errors import LabError
from lmcore.ngram.comparison import Comparison

RESAMPLES = 1000
FEWEST_SENTENCES = 10


@dataclass(frozen=True)
class Interval:
    """An estimate, and the range of the middle 95% of the resamples."""

    estimate: float
    low: float
    high: float

    @classmethod
    def around(cls, estimate: float, resampled: Floats) -> "Interval":
        low, high = np.percentile(resampled, [2.5, 97.5])
        return cls(estimate, float(low), float(high))

    @property
    def excludes_zero(self) -> bool:
        return self.low > 0 or self.high < 0


@dataclass(frozen=True)
class Bootstrap:
    perplexities: dict[str, float]
    resampled: dict[str, Floats]
    titles: dict[str, str]

    def interval(self, smoother: str) -> Interval:
        return Interval.around(self.perplexities[smoother], self.resampled[smoother])

    def differences(self, first: str, second: str) -> Floats:
        """Two formulas for one model differ by rounding error, which is no evidence."""
        one, other = self.resampled[first], self.resampled[second]
        return np.where(np.isclose(one, other, rtol=1e-9, atol=0), 0, one - other)

    def difference(self, first: str, second: str) -> Interval:
        estimate = self.perplexities[first] - self.perplexities[second]
        return Interval.around(estimate, self.differences(first, second))


def bootstrap(comparison: Comparison, seed: int = 1) -> Bootstrap:
    """Resample every smoother whose perplexity is finite."""
    starts = comparison.test.sentence_starts
    if len(starts) < FEWEST_SENTENCES:
        raise LabError(
            f"Resampling needs at least {FEWEST_SENTENCES} test sentences, and this test text has "
            f"{len(starts)}. Raise the test share, or choose a longer corpus."
        )
    ranked = {name: s for name, s in comparison.scores.items() if name in comparison.ranking}
    scores = {name: score for name, score in ranked.items() if np.isfinite(score.perplexity)}
    per_token = [np.ones(comparison.test.lookup.size), *(score.bits for score in scores.values())]
    per_sentence = np.add.reduceat(per_token, starts, axis=1)

    random = np.random.default_rng(seed)
    draws = (random.integers(len(starts), size=len(starts)) for _ in range(RESAMPLES))
    tokens, *bits = np.transpose(
        [per_sentence @ np.bincount(draw, minlength=len(starts)) for draw in draws]
    )
    return Bootstrap(
        {name: score.perplexity for name, score in scores.items()},
        {name: 2 ** (spent / tokens) for name, spent in zip(scores, bits, strict=True)},
        comparison.titles,
    )
