"""Sentences drawn from a model, one token at a time."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lmcore.arrays import Floats, largest
from lmcore.ngram.language_model import LanguageModel
from lmcore.settings import Settings, setting


@dataclass(frozen=True)
class SamplingSettings(Settings):
    temperature: float = setting(
        float,
        1.0,
        "Temperature",
        "Below 1 favours the likeliest words; above 1, the rest.",
        (0.1, 2),
    )
    samples: int = setting(int, 2, "Sentences", "How many to draw from each smoother.", (1, 5))
    longest: int = setting(int, 15, "Most tokens", "Where a sentence is cut off.", (1, 1000))
    sample_seed: int = setting(
        int, 1, "Seed", "The same seed gives the same words.", (0, 999_999_999)
    )
    top_k: int | None = setting(
        int, None, "Top-k", "Draw only from the k likeliest words.", (1, 1_000_000)
    )
    top_p: float = setting(
        float,
        1.0,
        "Top-p",
        "Draw only from the fewest likeliest words that have this much of the probability.",
        (0.01, 1),
    )


def generate(
    model: LanguageModel,
    prompt: str | Sequence[str] = (),
    settings: SamplingSettings = SamplingSettings(),
) -> list[tuple[str, ...]]:
    """Continuations of `prompt`. One that the model itself ended has `</s>` as its last token."""
    lexicon = model.lexicon
    opening = lexicon.read(prompt)
    sentences = []
    for sample in range(settings.samples):
        # Every model gets the same dice, so that their sentences differ only where they disagree.
        dice = np.random.default_rng([settings.sample_seed, sample])
        tokens = list(opening)
        for throw in dice.random(settings.longest):
            row = model.row(tokens[-model.order :])[: lexicon.start]  # <s> is never drawn.
            if not row.sum() > 0:  # The unsmoothed model has nothing to say after a new history.
                break
            cumulative = np.cumsum(_chances(row, settings))
            tokens.append(int(np.searchsorted(cumulative, throw * cumulative[-1], side="right")))
            if tokens[-1] == lexicon.end:
                break
        sentences.append(lexicon.spell(tokens[len(opening) :]))
    return sentences


def _chances(row: Floats, settings: SamplingSettings) -> Floats:
    """In proportion to the chance of drawing each word: temperature, then top-k, then top-p."""
    chances = row if settings.temperature == 1 else (row / row.max()) ** (1 / settings.temperature)
    if settings.top_k:
        chances = _only_the_largest(chances, settings.top_k)
    if settings.top_p < 1:
        cumulative = np.cumsum(np.sort(chances)[::-1])
        enough = np.searchsorted(cumulative, settings.top_p * cumulative[-1] * (1 - 1e-12)) + 1
        chances = _only_the_largest(chances, int(enough))
    return chances


def _only_the_largest(chances: Floats, how_many: int) -> Floats:
    kept, likeliest = np.zeros_like(chances), largest(chances, how_many)
    kept[likeliest] = chances[likeliest]
    return kept
