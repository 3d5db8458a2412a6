"""A feed-forward neural language model, raced against the smoothers.

Read `network/passes`, `shortlist`, `model` and `trainer` first. `race` records a run for the page,
and `reasons` and `forward_pass` look into a trained network.
"""

from lmcore.neural.examples import Examples
from lmcore.neural.forward_pass import commonest_history, forward_pass
from lmcore.neural.model import Mixture, NeuralModel
from lmcore.neural.race import RIVALS, Race
from lmcore.neural.reasons import (
    best_guesses,
    bits_by_evidence,
    by_weight,
    disagreements,
    precedents,
)
from lmcore.neural.settings import PRESETS, NeuralSettings
from lmcore.neural.trainer import NetworkTrainer, TrainedNetwork, memory_needed, train, warm_up

__all__ = [
    "PRESETS",
    "RIVALS",
    "Examples",
    "Mixture",
    "NetworkTrainer",
    "NeuralModel",
    "NeuralSettings",
    "Race",
    "TrainedNetwork",
    "best_guesses",
    "bits_by_evidence",
    "by_weight",
    "commonest_history",
    "disagreements",
    "forward_pass",
    "memory_needed",
    "precedents",
    "train",
    "warm_up",
]
