"""A word2vec run that advances in slices of any size, and `train`, which runs one to its end."""

import math
import time
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import islice
from typing import cast

import numpy as np

from lmcore.errors import LabError
from lmcore.progress import Progress, silent
from lmcore.text import Corpus
from lmcore.word2vec.settings import THREADS, TrainingSettings
from lmcore.word2vec.training.advice import check_trainable, notes_on
from lmcore.word2vec.training.costs import MEMORY_LIMIT, check_costs
from lmcore.word2vec.training.learner import BATCH, Learner, Outcome, SliceResult, batches
from lmcore.word2vec.training.preview import look_at, preview
from lmcore.word2vec.training.sampling import Sampler, keep_probability, noise_probability
from lmcore.word2vec.training.step import Step
from lmcore.word2vec.training.weights import Recipe, Weights
from lmcore.word2vec.vectors import Vectors

DEFAULTS = TrainingSettings()
HOPELESS = 1.5  # A run whose last epoch has this many times the chance loss has diverged too.
WARM_TOKENS = 200_000  # A preview trains an untrained run's copy on so many.
BRIEF_WORK = 10**9  # windows × dot products a pair × dimensions: a few tenths of a second


class Trainer:
    """With one thread, the vectors are the same, bit for bit, however the run is sliced.

    `position` and `total` count the tokens read over all epochs, whether or not they were kept.
    """

    def __init__(
        self,
        corpus: Corpus,
        settings: TrainingSettings = DEFAULTS,
        threads: int = 1,
        memory_limit: int = MEMORY_LIMIT,
    ) -> None:
        self.corpus = corpus
        self.settings = settings = settings.resolved(corpus)
        min_count, epochs = cast(int, settings.min_count), cast(int, settings.epochs)
        size = corpus.vocabulary.size_at(min_count)
        THREADS.check(threads)
        check_costs(corpus, settings, threads, memory_limit)
        check_trainable(corpus, min_count, settings.objective)

        self.words = corpus.vocabulary.words[:size]
        self.counts = corpus.vocabulary.counts[:size]
        self.keep_probability = keep_probability(self.counts, cast(float, settings.subsample))
        self.noise_probability = noise_probability(self.counts, settings.noise_exponent)
        kept = self.counts * self.keep_probability
        self.notes = notes_on(corpus.token_count, kept.sum())

        self.position, self.diverged = 0, False
        self.tokens_per_epoch = corpus.token_count
        self.total = int(epochs) * corpus.token_count
        self.epoch_losses = [SliceResult()] * epochs

        model = Weights.untrained(size, settings)
        self.word_vectors = model.words[:, : settings.dim]
        self.context_vectors = model.contexts[:, : settings.dim]
        self.sampler = Sampler(corpus, self.keep_probability, self.noise_probability, settings)
        self._learner = Learner(
            model, self.sampler, Recipe.of(settings, corpus.token_count, self.total)
        )
        self._threads, self._frequencies = threads, kept / corpus.token_count
        lists = self.sampler.fixed_contexts
        self.dot_products_per_pair = float(
            np.average(lists.sizes, weights=kept) if lists else 1 + settings.negatives
        )

    @property
    def finished(self) -> bool:
        """Whether the run is over, by reaching its end or by diverging."""
        return self.diverged or self.position == self.total

    @property
    def rate(self) -> float:
        return self._learner.recipe.rate_at(self.position)

    @property
    def chance_loss(self) -> float:
        """The loss of a model that thinks all words alike, or says "fifty-fifty" to everything."""
        if self.settings.objective == "softmax":
            return math.log(len(self.words))
        return self.dot_products_per_pair * math.log(2)

    def vectors(self) -> Vectors:
        """The word vectors less their mean, which all words share and so tells none apart."""
        centred = self.word_vectors - self.word_vectors.mean(axis=0)
        return Vectors(self.words, centred, self.corpus, diverged=self.diverged)

    def advance(self, tokens: int, progress: Progress = silent) -> SliceResult:
        """Train on the next `tokens` tokens, or on as many as are left."""
        whole = SliceResult()
        if self.finished:
            return whole
        with closing(self._learn(min(self.position + int(tokens), self.total))) as outcomes:
            for batch, reached, interval in outcomes:
                whole += interval
                self.epoch_losses[batch.epoch] += interval
                self.position = batch.epoch * self.tokens_per_epoch + reached
                self.diverged = reached < batch.stop or self._has_ended_badly()
                progress("Training", self.position / self.total)
                if self.diverged:
                    break
        return whole

    def step(self) -> Step | None:
        """Train on the next window alone, and report what the kernel did. None if none is left."""
        if self.finished:
            return None
        position = next(self._learner.window_positions(self.position, self.total), None)
        self.advance((self.total if position is None else position) - self.position)
        if position is None:
            return None
        step = look_at(self._learner, position, self.rate)
        self.advance(1)
        return step if self.position > position else None  # The kernel refuses a runaway window.

    def preview(self, skip: int = 0, rate: float | None = None, warm: bool = True) -> Step | None:
        """What the next window, or the one `skip` after it, would do. The run does not change.

        With `warm`, an untrained run is shown a little way in. None if there is no such window.
        """
        untrained = warm and self.position == 0
        warm_tokens = self._tokens_within(min(WARM_TOKENS, self.total // 4)) if untrained else 0
        step = preview(self._learner, self.position, self.total, skip, rate, warm_tokens)
        if step and self.diverged:
            return replace(step, note=f"This run has diverged. {step.note}".strip())
        return step

    def _learn(self, end: int) -> Generator[Outcome, None, None]:
        work = batches(self.position, end, self.tokens_per_epoch, self._tokens_within(BATCH))
        if self._threads == 1 or end - self.position <= 2 * BATCH:
            yield from map(self._learner.learn, work)
        else:
            from lmcore.word2vec.training.threads import learn_together  # numba is slow to import

            # Threads that each start from nothing set off in different directions.
            if self.position < BATCH:
                yield from map(self._learner.learn, islice(work, 2))
            yield from learn_together(self._learner, work, self._frequencies, self._threads)

    def _tokens_within(self, most: int) -> int:
        """So many tokens, or fewer if they would keep someone waiting."""
        per_token = self._frequencies.sum() * self.dot_products_per_pair * self.settings.dim
        return int(min(most, BRIEF_WORK / per_token))

    def _has_ended_badly(self) -> bool:
        last_loss = self.epoch_losses[-1].loss or 0
        return self.position == self.total and last_loss > HOPELESS * self.chance_loss


@dataclass(frozen=True)
class Training:
    """A finished run."""

    vectors: Vectors
    losses: list[float | None]  # the mean per pair in each epoch
    seconds: float  # for all the epochs, without reading or compiling
    settings: TrainingSettings  # with the automatic ones filled in
    notes: list[str]


def train(
    corpus: Corpus,
    settings: TrainingSettings = DEFAULTS,
    threads: int = 1,
    progress: Progress = silent,
) -> Training:
    trainer = Trainer(corpus, settings, threads)
    progress("Preparing the kernel", 0)
    compile_training(threads)
    started = time.perf_counter()
    trainer.advance(trainer.total, progress)
    seconds = time.perf_counter() - started
    if trainer.diverged:
        raise LabError(
            f"Training diverged: a learning rate of {settings.rate:g} is too high for this text "
            f"and these settings. Try {min(settings.rate / 2, DEFAULTS.rate):g}."
        )
    losses = [interval.loss for interval in trainer.epoch_losses]
    if all(loss is None for loss in losses):
        raise LabError(
            "Subsampling and the minimum count left next to no pairs of words to train on. "
            "Raise the threshold, lower the minimum count, or use a longer text."
        )
    return Training(trainer.vectors(), losses, seconds, trainer.settings, trainer.notes)


def compile_training(threads: int = 1) -> None:
    """Compile the kernel, or load it from an earlier compilation. It serves every setting."""
    Trainer(Corpus.from_sentences([["warm", "up"]])).advance(2)
    if threads > 1:
        from lmcore.word2vec.training.threads import trade_rows

        trade_rows(*np.zeros((3, 0, 0), np.float32), np.zeros(0))
