"""What can be chosen about the network and its training, and the presets."""

from dataclasses import dataclass, replace
from typing import Any

from lmcore.settings import Preset, Settings, setting

USUAL_RATE = 0.002


def _sizes(*sizes: int) -> dict[Any, str]:
    return {size: str(size) for size in sizes}


@dataclass(frozen=True)
class NeuralSettings(Settings):
    dim: int = setting(
        int, 64, "Dimensions", "How many numbers stand for a word.", choices=_sizes(16, 32, 64, 128)
    )
    hidden: int | None = setting(
        int,
        None,
        "Hidden units",
        "How many patterns of the history the network can look for.",
        choices=_sizes(16, 32, 64, 128, 256, 512),
    )
    epochs: int | None = setting(int, None, "Epochs", "How many times the text is read.", (1, 100))
    rate: float = setting(
        float, USUAL_RATE, "Learning rate", "The size of the first steps.", (0.00001, 1)
    )
    dropout: float | None = setting(
        float,
        None,
        "Dropout",
        "The share of units silenced at each step, which makes learning by heart harder.",
        (0, 0.9),
    )
    decay: float | None = setting(
        float, None, "Weight decay", "How strongly the layers are pulled towards zero.", (0, 10)
    )
    batch: int | None = setting(
        int, None, "Batch", "How many tokens each step learns from.", (1, 1024)
    )
    sampled: int = setting(
        int,
        512,
        "Sampled words",
        "How many words stand in for the whole softmax in training. Scoring uses all of them.",
        choices=_sizes(16, 64, 256, 512, 1024, 4096),
    )
    seed: int = setting(int, 1, "Seed", "The same seed gives the same network.", (0, 2**32 - 1))

    def resolved(self, tokens: int, vectors: int) -> "NeuralSettings":
        """With the automatic ones chosen for a text of so many tokens and so many word vectors.

        A shorter text is read more often, by a smaller network that is held back more.
        """
        size = (tokens >= 10_000) + (tokens >= 100_000)
        automatic = {
            "hidden": (64, 128, 256)[size],
            "batch": (32, 128, 256)[size],
            "epochs": min(max(round(3.3 * (1e6 / tokens) ** 0.25), 1), 10),
            "dropout": round(min(7 * (vectors + 50) / tokens, 0.5), 2),
            "decay": round(min(300 / tokens**0.5, 3), 2),
        }
        return replace(self, **automatic | self.changes())


PRESETS = {
    "default": Preset(
        "Recommended", "The network and its training are sized to the text.", NeuralSettings()
    ),
    "overfit": Preset(
        "Learn by heart",
        "A large network with no dropout and no weight decay, trained for long. It overfits.",
        NeuralSettings(hidden=256, epochs=12, dropout=0.0, decay=0.0),
    ),
    "tiny": Preset(
        "Tiny network",
        "Sixteen numbers for each word and sixteen hidden units: few enough to read.",
        NeuralSettings(dim=16, hidden=16),
    ),
    "diverge": Preset(
        "Rate too high",
        "Each step overshoots, so the network ends worse than it began.",
        NeuralSettings(rate=1.0, epochs=3, decay=0.0),
    ),
}
