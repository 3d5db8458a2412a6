"""Perplexity as one thing varies: the order, the amount of text, or a smoother's parameter."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from lmcore.errors import LabError
from lmcore.ngram.comparison import MEMORY_LIMIT, Comparison, count, count_what_fits
from lmcore.ngram.counts import Counts
from lmcore.ngram.lexicon import Lexicon
from lmcore.ngram.scoring import HeldOutText
from lmcore.ngram.settings import MAX_ORDER, NgramSettings
from lmcore.ngram.smoothers import CLASSIC, smoothers_named
from lmcore.parallel import side_by_side
from lmcore.progress import Progress, silent
from lmcore.text import Corpus

DEVELOPMENT_SHARE = 0.1
TRAINING_SHARES = (1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 1)

_SHARES = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 0.99)
CANDIDATES: dict[str, Sequence[float]] = {  # Any other parameter is a share, from 0 to 1.
    "add_k": (1e-5, 3e-5, 1e-4, 3e-4, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0),
    "katz_k": (1, 2, 3, 4, 5, 7, 10),
}


@dataclass(frozen=True)
class Curves:
    values: list[float]  # of the thing that varies
    perplexities: dict[str, list[float]]  # for each smoother, one for each value

    def best(self, smoother: str) -> float:
        """The value that gives `smoother` its lowest perplexity."""
        return self.values[int(np.argmin(self.perplexities[smoother]))]


def by_order(
    train: Corpus,
    test: Corpus,
    settings: NgramSettings = NgramSettings(),
    smoothers: Sequence[str] = CLASSIC,
    progress: Progress = silent,
    memory_limit: float = MEMORY_LIMIT,
) -> Curves:
    """Every order, or as many as fit in memory."""
    progress("Counting", 0)
    counts = count_what_fits(train, replace(settings, order=MAX_ORDER), memory_limit)
    points = {}
    for order in counts.lengths:
        progress(f"Order {order}", order / (MAX_ORDER + 1))
        text = HeldOutText.of(test, counts.up_to(order))
        points[float(order)] = _perplexities(text, replace(settings, order=order), smoothers)
    return _curves(points)


def by_training_size(
    train: Corpus,
    test: Corpus,
    settings: NgramSettings = NgramSettings(),
    smoothers: Sequence[str] = CLASSIC,
    progress: Progress = silent,
) -> Curves:
    """A learning curve, against the number of training tokens.

    Every point has the whole text's vocabulary. With its own, less text would look better,
    because more test words would be the one easily predicted `<unk>`.
    """
    lexicon = Lexicon(train, settings.min_count)
    # Shuffled, so that a small share is a sample of the whole text and not just its beginning.
    shuffled = train.select(np.random.default_rng(0).permutation(train.sentence_count))
    tokens = lexicon.encode(shuffled)
    ends = np.flatnonzero(tokens == lexicon.end) + 1
    points = {}
    for sentences in sorted({max(round(len(ends) * share), 1) for share in TRAINING_SHARES}):
        progress(f"{sentences:,} sentences", sentences / len(ends) / 2)
        part = tokens[: ends[sentences - 1]]
        text = HeldOutText.of(test, Counts.of(part, lexicon, settings.order))
        points[float(len(part) - 2 * sentences)] = _perplexities(text, settings, smoothers)
    return _curves(points)


def by_parameter(text: HeldOutText, smoother: str, settings: NgramSettings) -> Curves:
    (kind,) = smoothers_named([smoother])
    if kind.parameter is None:
        raise LabError(f"{kind.title} has no parameter to vary.")
    values = CANDIDATES.get(kind.parameter, _SHARES)
    trials = [_with(settings, kind.parameter, value) for value in values]
    run = partial(_perplexities, text, smoothers=[smoother])
    return _curves(dict(zip(values, side_by_side(run, trials, text.counts.size), strict=True)))


def tune(
    train: Corpus,
    settings: NgramSettings = NgramSettings(),
    smoothers: Iterable[str] = CLASSIC,
    progress: Progress = silent,
) -> NgramSettings:
    """`settings` with each smoother's best parameter, judged on part of the training text."""
    rest, development = train.split(DEVELOPMENT_SHARE, seed=0)
    text = HeldOutText.of(development, count(rest, settings))
    kinds = smoothers_named(smoothers)
    for done, kind in enumerate(kinds):
        if kind.parameter is None:
            continue
        progress(f"Tuning {kind.title}", done / len(kinds))
        curves = by_parameter(text, kind.name, settings)
        as_it_is = _perplexities(text, settings, [kind.name])[kind.name]
        if min(curves.perplexities[kind.name]) < as_it_is:
            settings = _with(settings, kind.parameter, curves.best(kind.name))
    return settings


def _with(settings: NgramSettings, parameter: str, value: Any) -> NgramSettings:
    return replace(settings, **{parameter: value})


def _perplexities(
    text: HeldOutText, settings: NgramSettings, smoothers: Iterable[str]
) -> dict[str, float]:
    scores = Comparison.on(text, settings, smoothers).scores
    return {name: score.perplexity for name, score in scores.items()}


def _curves(points: dict[float, dict[str, float]]) -> Curves:
    names = next(iter(points.values()))
    return Curves(
        list(points), {name: [point[name] for point in points.values()] for name in names}
    )
