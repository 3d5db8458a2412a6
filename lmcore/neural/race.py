"""A network's training, recorded frame by frame beside the smoothers' scores on one test text.

Frames fall at fixed places in the run, so pausing changes none of them. Nothing that a frame
measures goes back into training.
"""

from dataclasses import dataclass
from typing import cast

import numpy as np

from lmcore import display
from lmcore.arrays import Floats, Ints
from lmcore.display import printed_perplexity
from lmcore.neural.examples import Examples
from lmcore.neural.model import NeuralModel, mixed, perplexity
from lmcore.neural.notebook import picture
from lmcore.neural.reasons import KNESER_NEY
from lmcore.neural.settings import NeuralSettings
from lmcore.neural.trainer import NetworkTrainer, TrainedNetwork
from lmcore.neural.verdict import outcome, overfitting, standing
from lmcore.ngram import CLASSIC, Comparison, NgramSettings, compare
from lmcore.text import Corpus
from lmcore.word2vec.recording.moving_map import MovingMap
from lmcore.word2vec.vectors import Vectors

RIVALS = (*CLASSIC, KNESER_NEY)
FRAMES = 45
EASING = 1.7  # Frame i of n comes (i / n) ** EASING of the way in: most is learnt early.
TEST_SAMPLE, TRAINING_SAMPLE = 4_000, 1_000  # tokens that each frame scores
MAP_WORDS, MAP_WIDTH = 60, 480  # The width is in pixels, and decides the room between labels.


@dataclass(frozen=True, eq=False)
class RaceFrame:
    epoch: float
    training: float  # the perplexity of a sample of the training text
    test: float  # and of the test text
    is_estimate: bool  # whether `test` comes from a sample too
    points: Floats  # where each of the race's `map_words` is, from -1 to 1


class Race:
    """`rivals` must include modified Kneser-Ney. `corpus` tells how to prepare typed words.

    `position` and `total` count the tokens trained on, and then those of the final scoring.
    """

    def __init__(
        self,
        rivals: Comparison,
        settings: NeuralSettings = NeuralSettings(),
        examples: Examples | None = None,
        corpus: Corpus | None = None,
    ) -> None:
        self.rivals, self.corpus = rivals, corpus
        examples = examples or Examples(rivals.counts, rivals.settings)
        self.trainer = trainer = NetworkTrainer(examples, settings)
        self.model = trainer.kept  # as at the latest frame; in the end, the one that is kept
        self.trained: TrainedNetwork | None = None
        self.comparison: Comparison | None = None  # in the end: the rivals, network and mixture

        test, learnt = rivals.test.queries, examples.learnt
        self._test = examples.shortlist.histories(test, rivals.counts.order), test.words
        self._test_sample = _sample(len(test), TEST_SAMPLE)
        sample = _sample(len(examples), TRAINING_SAMPLE)
        self._training = examples.histories[sample], learnt.words[sample]
        self._test_logs, self._scored = np.empty(len(test)), 0

        self.map_words, self._map_rows = _mapped(self.model)
        self._map = MovingMap(range(len(self.map_words)), self.map_words, MAP_WIDTH)
        steps = np.ceil(np.linspace(0, 1, FRAMES + 1) ** EASING * trainer.batches.total)
        self._marks: list[int] = (np.unique(steps).astype(int) * trainer.batches.size).tolist()
        self.frames: list[RaceFrame] = []
        self._record()

    @classmethod
    def of(
        cls,
        train: Corpus,
        test: Corpus,
        ngrams: NgramSettings = NgramSettings(),
        settings: NeuralSettings = NeuralSettings(),
    ) -> "Race":
        return cls(compare(train, test, ngrams, RIVALS), settings, corpus=train)

    @property
    def position(self) -> int:
        return self.trainer.position + self._scored

    @property
    def total(self) -> int:
        return self.trainer.total + len(self._test_logs)

    @property
    def epoch(self) -> float:
        return self.trainer.epoch

    @property
    def epochs(self) -> int:
        return cast(int, self.trainer.settings.epochs)

    @property
    def model_epoch(self) -> float:
        """How long `model` was trained for. The one that is kept may not be the last."""
        return self.trained.kept_epoch if self.trained else self.frames[-1].epoch

    @property
    def frame_count(self) -> int:
        return len(self._marks)

    @property
    def diverged(self) -> bool:
        return self.trainer.diverged

    @property
    def finished(self) -> bool:
        return self.diverged or self.comparison is not None

    def vectors(self) -> Vectors:
        return self.model.vectors(self.corpus, self.diverged)

    def verdict(self, frame: int = -1) -> list[str]:
        """Sentences on how things stand at a frame. The first says the most."""
        now = self.frames[frame]
        is_last = self.finished and now is self.frames[-1]
        if is_last and self.diverged:
            return ["Training diverged, so there is no result.", "Lower the learning rate."]
        if is_last and self.comparison:
            first, *rest = outcome(self.comparison)
            stopped = f"That is after epoch {self.trainer.kept_epoch}: it then overfitted."
            return [first, stopped, *rest] if self.warning() else [first, *rest]
        if now is self.frames[0]:
            start = f"{'about ' * now.is_estimate}{printed_perplexity(now.test)}"
            return [f"Untrained, the network knows only how common each word is, and gets {start}."]
        return [standing(self.rivals, now.test, now.is_estimate)]

    def warning(self, frame: int = -1) -> str | None:
        """Of overfitting, as far as the epochs up to a frame show it."""
        epochs = int(self.frames[frame].epoch)
        return None if self.diverged else overfitting(self.trainer.held_out[:epochs])

    def advance(self, tokens: int) -> None:
        """Work on about so many tokens, but stop at the next frame."""
        trainer = self.trainer
        if not trainer.finished:
            mark = self._marks[len(self.frames)]
            trainer.advance(min(tokens, mark - trainer.position))
            if trainer.diverged or (trainer.position == mark and not trainer.finished):
                self._record()
        elif not self.finished:
            self._score(min(max(tokens, 1), TEST_SAMPLE))

    def finish(self) -> "Race":
        while not self.finished:
            self.advance(self.total)
        return self

    def _score(self, tokens: int) -> None:
        """The next part of the whole test text, with the network that is kept."""
        these = slice(self._scored, self._scored + tokens)
        histories, words = (array[these] for array in self._test)
        self._test_logs[these] = self.trainer.kept.log_probabilities(histories, words)
        self._scored += len(words)
        if self._scored == len(self._test_logs):
            self._conclude(np.exp(self._test_logs))

    def _conclude(self, by_network: Floats) -> None:
        rivals, trained = self.rivals, self.trainer.result()
        self._record(perplexity(by_network) if trained.kept_epoch == self.epochs else None)
        by_mixture = mixed(trained.mixture.weight, by_network, 2 ** -rivals.scores[KNESER_NEY].bits)
        models, scores = dict(rivals.models), dict(rivals.scores)
        for model, probabilities in (trained.model, by_network), (trained.mixture, by_mixture):
            models[model.name], scores[model.name] = model, rivals.test.score_of(probabilities)
        self.model, self.trained = trained.model, trained
        self.comparison = Comparison(rivals.test, rivals.settings, models, scores)

    def _record(self, exact: float | None = None) -> None:
        model = self.model = self.trainer.snapshot()
        with np.errstate(all="ignore"):  # A diverging network's scores overflow.
            training = perplexity(np.exp(model.log_probabilities(*self._training)))
            test = exact or self._estimate(model)
            vectors = np.nan_to_num(model.net.C[self._map_rows])
        is_estimate = exact is None and len(self._test_sample) < len(self._test_logs)
        points = vectors[:, :2]  # none, if no word has a vector
        if self.map_words:
            points, _ = self._map.place(vectors - vectors.mean(axis=0))
        self.frames.append(RaceFrame(self.epoch, training, test, is_estimate, points))

    def _estimate(self, model: NeuralModel) -> float:
        """Kneser-Ney's perplexity, times how the two compare on a sample. Its luck cancels out."""
        sample, counting = self._test_sample, self.rivals.scores[KNESER_NEY]
        logs = model.log_probabilities(*(array[sample] for array in self._test))
        return counting.perplexity * perplexity(np.exp(logs) * 2 ** counting.bits[sample])

    def __repr__(self) -> str:
        return f"<Race at epoch {self.epoch:.3g} of {self.epochs}. {' '.join(self.verdict())}>"

    def _repr_html_(self) -> str:
        headline, *rest = filter(None, [*self.verdict(), self.warning()])
        said = display.paragraph(headline, bold=True) + "".join(map(display.paragraph, rest))
        best, curve = self.rivals.ranking[0], [(frame.epoch, frame.test) for frame in self.frames]
        rival = self.rivals.titles[best], self.rivals.scores[best].perplexity
        return (
            said
            + picture(curve, self.epochs, *rival)
            + (self.comparison or self.rivals)._repr_html_()
        )


def _sample(population: int, size: int) -> Ints:
    return np.sort(np.random.default_rng(0).choice(population, min(size, population), False))


def _mapped(model: NeuralModel) -> tuple[list[str], Ints]:
    """The words on the map, and their rows."""
    tokens = model.lexicon.spell(model.shortlist.tokens[: 2 * MAP_WORDS].tolist())
    rows = [row for row, token in enumerate(tokens) if token[0].isalnum()][:MAP_WORDS]
    return [tokens[row] for row in rows], np.array(rows, int)
