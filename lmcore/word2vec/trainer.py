"""A word2vec run that advances in slices of any size, and `train`, which runs one to its end."""

import math
import time
from dataclasses import dataclass
from typing import cast

import numpy as np

from lmcore.errors import LabError
from lmcore.progress import Progress, silent
from lmcore.text import Corpus
from lmcore.word2vec.learner import Interval, Learner
from lmcore.word2vec.microscope import Step, record_step
from lmcore.word2vec.model import MEMORY_LIMIT, Model, Schedule, check_memory
from lmcore.word2vec.sampling import Sampler, keep_probability, noise_probability
from lmcore.word2vec.settings import TrainingSettings
from lmcore.word2vec.vectors import Vectors

DEFAULTS = TrainingSettings()
SMALL_TEXT = 20_000  # tokens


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
        sampler = Sampler(corpus, keep, self.noise_probability, settings)
        schedule = Schedule.of(settings, self.tokens_per_epoch, self.total)
        model = Model.untrained(size, settings)
        self._learner = Learner(model, sampler, schedule)
        self.word_vectors = model.words[:, : settings.dim]
        self.context_vectors = model.contexts[:, : settings.dim]

    @property
    def finished(self) -> bool:
        """Whether the run is over, by reaching its end or by diverging."""
        return self.diverged or self.position == self.total

    @property
    def rate(self) -> float:
        schedule = self._learner.schedule
        return max(schedule.rate - schedule.fall * self.position, 0)

    @property
    def chance_loss(self) -> float:
        """The loss of a model that answers "fifty-fifty" to everything."""
        return (1 + self.settings.negatives) * math.log(2)

    def vectors(self) -> Vectors:
        """The word vectors less their mean, which all words share and so tells none apart."""
        return Vectors(self.words, self.word_vectors - self.word_vectors.mean(axis=0), self.corpus)

    def advance(self, tokens: int) -> Interval:
        """Train on the next `tokens` tokens, or on as many as are left."""
        if self.finished or tokens < 1:
            return Interval()
        stop = min(self.position + int(tokens), self.total)
        interval = self._learner.learn(self.position, stop)
        self.diverged = interval.diverged_at is not None
        self.position = stop if interval.diverged_at is None else interval.diverged_at
        return interval

    def step(self) -> Step | None:
        """Train on the next window alone, and report what the kernel did. None if none is left."""
        while not self.finished:
            epoch, start = divmod(self.position, self.tokens_per_epoch)
            stop = min(start + 1024, self.tokens_per_epoch)
            windows = self._learner.sampler.windows(epoch, start, stop)
            centres = windows.centres[windows.sizes > 0]
            self.advance((centres[0] if len(centres) else stop) - start)
            if len(centres):
                return record_step(self, self._learner)
        return None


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
