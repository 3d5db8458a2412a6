"""A word2vec run that advances in slices of any size, and `train`, which runs one to its end."""

import math
import time
from dataclasses import dataclass
from typing import cast

import numpy as np

from lmcore.arrays import Floats, Ints
from lmcore.errors import LabError
from lmcore.progress import Progress, silent
from lmcore.text import Corpus
from lmcore.word2vec.microscope import Step, record_step
from lmcore.word2vec.model import MEMORY_LIMIT, Model, Scratch, check_memory
from lmcore.word2vec.sampling import Sampler, keep_probability, noise_probability
from lmcore.word2vec.settings import TrainingSettings
from lmcore.word2vec.vectors import Vectors

DEFAULTS = TrainingSettings()
BATCH = 32_768  # tokens whose windows are drawn at once
MEASURED_TOKENS = 4_096  # the loss is taken from about this many tokens of a long epoch
SMALL_TEXT = 20_000  # tokens


@dataclass(frozen=True)
class Interval:
    """The loss over a stretch of training, on the pairs that were measured."""

    total_loss: float = 0.0
    pairs: int = 0

    @property
    def loss(self) -> float | None:
        """The mean per pair, or None if no pair was measured."""
        return self.total_loss / self.pairs if self.pairs else None

    def __add__(self, other: "Interval") -> "Interval":
        return Interval(self.total_loss + other.total_loss, self.pairs + other.pairs)


class Trainer:
    """With one thread, the vectors are the same, bit for bit, however the run is sliced."""

    def __init__(
        self,
        corpus: Corpus,
        settings: TrainingSettings = DEFAULTS,
        threads: int = 1,
        memory_limit: int = MEMORY_LIMIT,
    ) -> None:
        self.corpus = corpus
        self.settings = settings = settings.resolved(corpus)
        size = _vocabulary_size(corpus, cast(int, settings.min_count))
        check_memory(size, settings, memory_limit)
        self.words = corpus.vocabulary.words[:size]
        self.counts = corpus.vocabulary.counts[:size]
        self.keep_probability = keep_probability(self.counts, cast(float, settings.subsample))
        self.noise_probability = noise_probability(self.counts, settings.noise_exponent)
        self.notes: list[str] = []

        self.position = 0
        self.tokens_per_epoch = corpus.token_count
        self.total = cast(int, settings.epochs) * self.tokens_per_epoch
        self.diverged = False

        keep = np.pad(self.keep_probability, (0, len(corpus.vocabulary) - size))
        self._sampler = Sampler(corpus, keep, self.noise_probability, settings)
        self._model = Model.untrained(size, settings)
        self._scratch = Scratch.empty(settings)
        self.word_vectors = self._model.words[:, : settings.dim]
        self.context_vectors = self._model.contexts[:, : settings.dim]

    @property
    def finished(self) -> bool:
        """Whether the run is over, by reaching its end or by diverging."""
        return self.diverged or self.position == self.total

    @property
    def rate(self) -> float:
        return float(self._rates(np.array([self.position]))[0])

    @property
    def chance_loss(self) -> float:
        """The loss of a model that answers "fifty-fifty" to everything."""
        return (1 + self.settings.negatives) * math.log(2)

    def vectors(self) -> Vectors:
        """The word vectors less their mean, which all words share and so tells none apart."""
        return Vectors(self.words, self.word_vectors - self.word_vectors.mean(axis=0), self.corpus)

    def advance(self, tokens: int) -> Interval:
        """Train on the next `tokens` tokens, or on as many as are left."""
        from lmcore.word2vec.kernel import learn  # numba is slow to import

        stop, interval = min(self.position + int(tokens), self.total), Interval()
        every = max(self.tokens_per_epoch // MEASURED_TOKENS, 1)
        while self.position < stop and not self.diverged:
            epoch, start = divmod(self.position, self.tokens_per_epoch)
            length = min(stop - self.position, self.tokens_per_epoch - start, BATCH)
            windows = self._sampler.windows(epoch, start, start + length)
            positions = windows.centres + epoch * self.tokens_per_epoch
            rates = self._rates(positions)
            done, loss, pairs = learn(self._model, windows, rates, every, self._scratch)
            interval += Interval(loss, pairs)
            self.diverged = done < len(positions)
            self.position = int(positions[done]) if self.diverged else self.position + length
        return interval

    def step(self) -> Step | None:
        """Train on the next window alone, and report what the kernel did. None if none is left."""
        while not self.finished:
            epoch, start = divmod(self.position, self.tokens_per_epoch)
            stop = min(start + 1024, self.tokens_per_epoch)
            windows = self._sampler.windows(epoch, start, stop)
            centres = windows.centres[windows.sizes > 0]
            self.advance((centres[0] if len(centres) else stop) - start)
            if len(centres):
                return record_step(self, self._sampler, self._scratch)
        return None

    def _rates(self, positions: Ints) -> Floats:
        fall = 0 if self.settings.constant_rate else 1 / self.total
        return self.settings.rate * (1 - fall * positions)


def _vocabulary_size(corpus: Corpus, min_count: int) -> int:
    size = corpus.vocabulary.size_at(min_count)
    if size == 0:
        raise LabError(f"No word occurs {min_count:,} times. Lower the minimum count.")
    return size


@dataclass(frozen=True)
class Training:
    """A finished run. `seconds` covers every epoch, and leaves out compiling."""

    vectors: Vectors
    losses: list[float | None]  # one for each epoch
    seconds: float
    settings: TrainingSettings
    notes: list[str]


def train(
    corpus: Corpus,
    settings: TrainingSettings = DEFAULTS,
    threads: int = 1,
    progress: Progress = silent,
) -> Training:
    trainer = Trainer(corpus, settings, threads)
    warm_up()
    started, losses = time.perf_counter(), []
    while not trainer.finished:
        losses.append(trainer.advance(trainer.tokens_per_epoch).loss)
        progress("Training", trainer.position / trainer.total)
    if trainer.diverged:
        raise LabError("Training diverged: the learning rate is too high.")
    seconds = time.perf_counter() - started
    return Training(trainer.vectors(), losses, seconds, trainer.settings, trainer.notes)


def warm_up() -> None:
    """Compile the kernel, or load it from an earlier compilation. It serves every setting."""
    Trainer(Corpus.from_sentences([["warm", "up"]])).advance(2)
