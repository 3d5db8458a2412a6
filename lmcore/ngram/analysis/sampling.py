"""Sentences drawn from a model, one word at a time."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lmcore.ngram.lookup import full_history
from lmcore.ngram.model import Model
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
    longest: int = setting(int, 15, "Most words", "Where a sentence is cut off.", (1, 50))
    sample_seed: int = setting(
        int, 1, "Seed", "The same seed gives the same words.", (0, 999_999_999)
    )


def generate(
    model: Model, prompt: Sequence[str] = (), settings: SamplingSettings = SamplingSettings()
) -> list[tuple[str, ...]]:
    """Continuations of `prompt`. One that the model itself ended has `</s>` as its last token."""
    lexicon = model.counts.lexicon
    opening = lexicon.number(prompt).tolist()
    # Every smoother gets the same dice, so that their sentences differ only where they disagree.
    dice = np.random.default_rng(settings.sample_seed).random((settings.samples, settings.longest))
    sentences = []
    for throws in dice:
        drawn: list[int] = []
        for throw in throws:
            weights = model.distribution(full_history(model.counts, opening + drawn))
            # The unsmoothed model has nothing to say after an unseen history.
            if not weights.any():
                break
            cumulative = np.cumsum(weights ** (1 / settings.temperature))
            drawn.append(int(np.searchsorted(cumulative, throw * cumulative[-1], side="right")))
            if drawn[-1] == lexicon.end:
                break
        sentences.append(lexicon.spell(drawn))
    return sentences
