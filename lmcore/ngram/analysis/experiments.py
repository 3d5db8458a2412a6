"""Perplexity as one thing varies: the order, the amount of text, or a smoother's parameter."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from lmcore.errors import LabError
from lmcore.ngram.comparison import Comparison
from lmcore.ngram.counts import Counts, development_share
from lmcore.ngram.fitting import count
from lmcore.ngram.language_model import LanguageModel
from lmcore.ngram.lexicon import Lexicon
from lmcore.ngram.memory import MEMORY_LIMIT, check_memory, highest_order
from lmcore.ngram.scoring import HeldOutText
from lmcore.ngram.settings import NgramSettings
from lmcore.ngram.smoothers import (
    CLASSIC,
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
    titles: dict[str, str]
    automatic: float | None = None  # the perplexity with the parameter left automatic, if it can be

    def best(self, smoother: str) -> float | None:
        """The value with the lowest perplexity. None if all are infinite, or automatic is best."""
        perplexities = self.perplexities[smoother]
        if min(perplexities) < (self.automatic or math.inf):
            return self.values[int(np.argmin(perplexities))]
        return None


def by_order(
    train: Corpus,
    test: Corpus,
    settings: NgramSettings = NgramSettings(),
    smoothers: Smoothers = CLASSIC,
    progress: Progress = silent,
    memory_limit: float = MEMORY_LIMIT,
) -> Curves:
    """Every order that is of use, or as many as fit in memory. A fitted model's line is flat."""
    chosen = _with_perplexities(smoothers)
    progress("Counting", 0)
    highest = replace(settings, order=max(highest_order(train, memory_limit), settings.order))
    counts = count(train, highest, memory_limit, shared_lexicon(chosen))
    text = HeldOutText.of(test, counts)
    texts = [text.up_to(order) for order in counts.lengths]

    def curve(smoother: Smoother) -> list[float]:
        perplexities: list[float] = []
        model = None
        for at in reversed(texts):
            order = at.counts.order
            weights = settings.weights if order == settings.order else None  # They suit one order.
            lowered = replace(settings, order=order, weights=weights)
            if model is None or model is smoother:
                model = fitted(smoother, at.counts, lowered)
            else:
                model = model.at_order(at.counts, lowered)
            perplexities.insert(0, at.score(model).perplexity)
        return perplexities

    curves = side_by_side(curve, list(chosen.values()), counts.size)
    shown = tracked(curves, len(chosen), "Fitting the smoothers", progress)
    orders = list(map(float, counts.lengths))
    return Curves(orders, dict(zip(chosen, shown, strict=True)), titles_of(chosen))


def by_training_size(
    train: Corpus,
    test: Corpus,
    settings: NgramSettings = NgramSettings(),
    smoothers: Smoothers = CLASSIC,
    progress: Progress = silent,
) -> Curves:
    """A learning curve, against the number of training tokens.

    Every point has the whole text's vocabulary. With its own, less text would look better,
    because more test words would be the one easily predicted `<unk>`.
    """
    chosen = _with_perplexities(smoothers)
    check_memory(train, settings.order)
    lexicon = shared_lexicon(chosen) or Lexicon(train, settings)
    tokens, test_tokens = lexicon.encode(train), lexicon.encode(test)
    curves = Curves([], {name: [] for name in chosen}, titles_of(chosen))
    lengths = np.diff(np.flatnonzero(tokens == lexicon.start), append=len(tokens))
    # Shuffled, so that a small share is a sample of the whole text and not just its beginning.
    turn = np.argsort(np.random.default_rng(0).permutation(len(lengths)))
    for sentences in sorted({max(round(len(turn) * share), 1) for share in TRAINING_SHARES}):
        progress(f"{sentences:,} sentences", sentences / len(turn) / 2)
        part = tokens[np.repeat(turn < sentences, lengths)]
        if (part < lexicon.start).any():
            text = HeldOutText.of_tokens(test_tokens, Counts.of(part, lexicon, settings.order))
            curves.values.append(float(len(part) - sentences * (1 + lexicon.settings.end_marker)))
            for name, score in Comparison.on(text, settings, chosen).scores.items():
                curves.perplexities[name].append(score.perplexity)
    return curves


def by_parameter(text: HeldOutText, smoother: Smoother, settings: NgramSettings) -> Curves:
    (kind,) = _classes([smoother])
    if (parameter := kind.parameter) is None:
        raise LabError(f"{kind.title} has no parameter to vary.")

    def perplexity(value: float | None) -> float:
        return text.score(kind(text.counts, _with(settings, parameter, value))).perplexity

    values = list(CANDIDATES.get(parameter, _SHARES))
    perplexities = list(side_by_side(perplexity, values, text.counts.size))
    automatic = perplexity(None) if settings.rules()[parameter].default is None else None
    return Curves(values, {kind.name: perplexities}, {kind.name: kind.title}, automatic)


def tune(
    train: Corpus,
    settings: NgramSettings = NgramSettings(),
    smoothers: Smoothers = CLASSIC,
    progress: Progress = silent,
) -> NgramSettings:
    """`settings` with each smoother's best parameter, judged on part of the training text."""
    kinds = [kind for kind in _classes(smoothers) if kind.parameter]
    progress("Counting", 0)
    rest, development = train.split(development_share(train.token_count), seed=0)
    text = HeldOutText.of(development, count(rest, settings))
    for done, kind in enumerate(kinds):
        progress(f"Tuning {kind.title}", done / len(kinds))
        curves = by_parameter(text, kind, settings)
        (as_it_is,) = Comparison.on(text, settings, [kind]).scores.values()
        if min(*curves.perplexities[kind.name], curves.automatic or math.inf) < as_it_is.perplexity:
            settings = _with(settings, str(kind.parameter), curves.best(kind.name))
    return settings


def _with_perplexities(smoothers: Smoothers) -> dict[str, type[LanguageModel] | LanguageModel]:
    return {name: kind for name, kind in resolved(smoothers).items() if kind.normalized}


def _classes(smoothers: Smoothers) -> list[type[LanguageModel]]:
    """To vary a parameter is to fit afresh, so a fitted model stands for its class."""
    return [type(s) if isinstance(s, LanguageModel) else s for s in resolved(smoothers).values()]


def _with(settings: NgramSettings, parameter: str, value: Any) -> NgramSettings:
    return replace(settings, **{parameter: value})
