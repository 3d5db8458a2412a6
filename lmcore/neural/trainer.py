"""Training that advances in slices of any size, and `train`, which runs it to its end."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import cast

import numpy as np

from lmcore import display
from lmcore.errors import LabError
from lmcore.neural.batches import Batches
from lmcore.neural.examples import Examples
from lmcore.neural.model import Mixture, NeuralModel, mixed, perplexity
from lmcore.neural.network.learning import Workspace, learn
from lmcore.neural.network.parameters import Parameters
from lmcore.neural.settings import USUAL_RATE, NeuralSettings
from lmcore.ngram import NgramSettings, count
from lmcore.ngram.counts import Counts
from lmcore.ngram.smoothers.kneser_ney import ModifiedKneserNey
from lmcore.progress import Progress, silent
from lmcore.text import Corpus

LARGEST_SLICE = 16_384  # tokens between reports of progress
WEIGHTS = np.arange(5, 96) / 100  # A few held-out sentences can't show that a model is useless.
HOPELESS = 1.2  # An epoch whose loss is so many times the unigram model's has diverged.


class NetworkTrainer:
    """The network is the same, bit for bit, however the run is sliced.

    After each epoch it is scored on the held-out sentences, and the best so far is `kept`.
    """

    def __init__(self, examples: Examples, settings: NeuralSettings = NeuralSettings()) -> None:
        self.examples, counts = examples, examples.shortlist.counts
        self.settings = settings = settings.resolved(len(examples), len(counts))
        self.batches = Batches(examples, settings)
        random, hidden = np.random.default_rng([settings.seed, 0]), cast(int, settings.hidden)
        tokens = examples.histories.shape[1]
        self.net = Parameters.untrained(counts, tokens, settings.dim, hidden, random)
        self._work = Workspace.of(self.net, self.batches.size, self.batches.sampled)
        self._unigram_loss = -float(counts @ self.net.b.astype(float)) / len(examples)

        self.step, self.diverged = 0, False
        self._loss = 0.0  # so far in this epoch
        self.held_out: list[float] = []  # the perplexity after each epoch
        self.kept, self.kept_epoch = self.snapshot(), 0

    @property
    def position(self) -> int:
        """How many tokens have been read, over all the epochs."""
        return self.step * self.batches.size

    @property
    def total(self) -> int:
        return self.batches.total * self.batches.size

    @property
    def epoch(self) -> float:
        return self.step / self.batches.per_epoch

    @property
    def finished(self) -> bool:
        return self.diverged or self.step == self.batches.total

    def snapshot(self) -> NeuralModel:
        """The model as it is now. Further training does not change it."""
        return NeuralModel(self.examples, self.net.copy())

    def advance(self, tokens: int) -> None:
        """Train on about so many tokens, in whole batches, but stop at the end of an epoch."""
        if self.finished:
            return
        count = math.ceil(min(max(tokens, 1), LARGEST_SLICE) / self.batches.size)
        steps = self.batches.steps(self.step, count)
        self._loss = learn(self.net, steps, self._work, self._loss)
        self.step += len(steps.targets)
        if self.step % self.batches.per_epoch == 0:
            self._end_epoch()

    def result(self) -> "TrainedNetwork":
        """A run that diverged has none."""
        if self.diverged:
            rate = self.settings.rate
            raise LabError(
                f"Training diverged: a learning rate of {rate:g} is too high for this text "
                f"and these settings. Try {min(rate / 2, USUAL_RATE):g}."
            )
        return TrainedNetwork(
            self.kept, self.examples, self.settings, self.held_out, self.kept_epoch
        )

    def _end_epoch(self) -> None:
        loss, self._loss = self._loss / (self.batches.per_epoch * self.batches.size), 0.0
        model, queries = self.snapshot(), self.examples.held_out
        if len(queries):
            self.held_out.append(perplexity(model.probabilities(queries)))
        if not self.held_out or self.held_out[-1] <= min(self.held_out):
            self.kept, self.kept_epoch = model, round(self.epoch)
        is_hopeless = self.finished and loss > HOPELESS * self._unigram_loss + 0.1
        self.diverged = is_hopeless or not all(np.isfinite(array).all() for array in self.net)


@dataclass(frozen=True, eq=False, repr=False)
class TrainedNetwork:
    """A finished run. `model` and `mixture` go wherever a smoother does."""

    model: NeuralModel
    examples: Examples
    settings: NeuralSettings  # with the automatic ones filled in
    held_out: list[float]  # the perplexity after each epoch
    kept_epoch: int

    @cached_property
    def mixture(self) -> Mixture:
        examples, weight = self.examples, 0.5
        if len(examples.held_out):
            parts = self.model.probabilities(examples.held_out), examples.held_out_by_counting
            weight = float(min(WEIGHTS, key=lambda weight: perplexity(mixed(weight, *parts))))
        mixture = Mixture(self.model, ModifiedKneserNey(examples.counts, examples.settings), weight)
        how = "chosen on held-out text" if len(examples.held_out) else "as no text was held out"
        mixture.notes += [f"The network's weight is {weight:g}, {how}.", *mixture.counting.notes]
        return mixture

    @property
    def notes(self) -> list[str]:
        if not self.held_out:
            return ["No sentence could be held out, so nothing checked for overfitting."]
        if self.kept_epoch == len(self.held_out):
            return []
        return [
            f"The network after epoch {self.kept_epoch} of {len(self.held_out)} is kept, as it did "
            "best on held-out training text."
        ]

    def __repr__(self) -> str:
        return f"<TrainedNetwork: {self.settings.as_python()}, {self.model.net.size:,} parameters>"

    def _repr_html_(self) -> str:
        rows = [
            (f"{epoch} (kept)" if epoch == self.kept_epoch else epoch, f"{value:,.1f}")
            for epoch, value in enumerate(self.held_out, start=1)
        ]
        epochs = display.table(["Epoch", "Held-out perplexity"], rows, self.settings.as_python())
        return self.model._repr_html_() + epochs + "".join(map(display.paragraph, self.notes))


def train(
    text: Corpus | Counts,
    ngrams: NgramSettings = NgramSettings(),
    settings: NeuralSettings = NeuralSettings(),
    progress: Progress = silent,
) -> TrainedNetwork:
    """`ngrams` gives the order and the vocabulary, as it does for the smoothers."""
    progress("Preparing the network", 0)
    counts = text if isinstance(text, Counts) else count(text, ngrams)
    trainer = NetworkTrainer(Examples(counts, ngrams), settings)
    while not trainer.finished:
        trainer.advance(LARGEST_SLICE)
        progress("Training the network", trainer.position / trainer.total)
    trained = trainer.result()
    trained.model.notes += trained.notes
    return trained


def memory_needed(examples: Examples, settings: NeuralSettings) -> int:
    """About how many bytes a run adds to its examples': a few copies of C, and an epoch's order."""
    return 32 * examples.shortlist.size * settings.dim + 24 * len(examples) + 30_000_000


def warm_up() -> None:
    """Compile the network, or load it from an earlier compilation. It serves every setting."""
    train(Corpus.from_sentences([["warm", "up"]] * 4), settings=NeuralSettings(epochs=1))
