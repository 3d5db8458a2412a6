"""A training run that records itself: its losses, its score and its map, frame by frame.

Frames fall at fixed places in the run, so pausing or stepping changes none of them.
"""

import math
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from lmcore.arrays import Floats
from lmcore.errors import LabError
from lmcore.text import Corpus
from lmcore.word2vec.analysis.evaluation import evaluate
from lmcore.word2vec.analysis.projection import words_to_map
from lmcore.word2vec.analysis.questions import Questions
from lmcore.word2vec.recording import notebook
from lmcore.word2vec.recording.history import History, Measurement
from lmcore.word2vec.recording.moving_map import MovingMap
from lmcore.word2vec.settings import TrainingSettings
from lmcore.word2vec.training.costs import MEMORY_LIMIT
from lmcore.word2vec.training.probe import LossProbe
from lmcore.word2vec.training.step import Step
from lmcore.word2vec.training.trainer import DEFAULTS, Trainer
from lmcore.word2vec.vectors import Vectors

FRAMES, FEWER_FRAMES = 90, 50
LARGE_MODEL = 500_000  # numbers; each frame reads them all, so a larger model gets fewer frames
EASING = 2.5  # Frame i of n comes (i / n) ** EASING of the way in: most is learnt early.
RECORDED_WORDS = 10_000  # At four bytes a word, all the frames take under 4 MB.
MAP_WORDS = 120
HELD_OUT_SHARE = 0.1


@dataclass(frozen=True, eq=False)
class Frame:
    measured: Measurement
    points: Floats  # where each of the most frequent words is on the map, from -1 to 1
    faithfulness: float  # the share of words whose nearest neighbour is also near on the map

    @property
    def epoch(self) -> float:
        return self.measured.epoch


class Run:
    """`questions` are scored as training goes, if that is quick. `featured` words lead the map."""

    def __init__(
        self,
        corpus: Corpus,
        settings: TrainingSettings = DEFAULTS,
        held_out: bool = False,
        questions: Questions | None = None,
        featured: Collection[str] = (),
        memory_limit: int = MEMORY_LIMIT,
    ) -> None:
        self.corpus, self.settings, self.held_out = corpus, settings, held_out
        texts = corpus.split(HELD_OUT_SHARE, settings.seed) if held_out else (corpus,)
        # Automatic settings follow the whole text, so that holding out changes nothing else.
        self.trainer = Trainer(texts[0], settings.resolved(corpus), memory_limit=memory_limit)
        self._probes = [LossProbe(self.trainer, text) for text in texts]
        self._vectors, self._vectors_at = self.trainer.vectors(), (0, False)

        self._score_every = _frames_between_scores(questions, self._vectors)
        self.questions = questions if self._score_every else None
        self._covered = 0
        rows = map(self._vectors.row, words_to_map(self._vectors, MAP_WORDS, featured))
        self._map = MovingMap([row for row in rows if row < RECORDED_WORDS], self.trainer.words)

        frames = FRAMES if self._vectors.matrix.size < LARGE_MODEL else FEWER_FRAMES
        shares = np.linspace(0, 1, frames + 1) ** EASING
        self._marks: list[int] = np.unique(
            np.ceil(shares * self.trainer.total).astype(int)
        ).tolist()
        self.frames: list[Frame] = []
        self._record(0)

    @property
    def shown(self) -> list[int]:
        """The rows of the words that the map is fitted to."""
        return self._map.shown

    @property
    def frame_count(self) -> int:
        """How many frames the whole run will have."""
        return len(self._marks)

    @property
    def position(self) -> int:
        return self.trainer.position

    @property
    def total(self) -> int:
        return self.trainer.total

    @property
    def epoch(self) -> float:
        return self.position / self.trainer.tokens_per_epoch

    @property
    def epochs(self) -> int:
        return self.total // self.trainer.tokens_per_epoch

    @property
    def finished(self) -> bool:
        return self.trainer.finished

    @property
    def diverged(self) -> bool:
        return self.trainer.diverged

    def advance(self, tokens: int) -> None:
        """Train on up to `tokens` tokens, but stop at the next frame."""
        if not self.finished:
            self.trainer.advance(min(tokens, self._next_mark - self.trainer.position))
            self._record_if_due()

    def train_to(self, position: int) -> "Run":
        """Train until so many tokens have been read, over all epochs."""
        while self.position < position and not self.finished:
            self.advance(position - self.position)
        return self

    def finish(self) -> "Run":
        return self.train_to(self.total)

    def step(self) -> Step | None:
        """Train on one window. None if the run is over."""
        if self.finished:
            return None
        step = self.trainer.step()
        self._record_if_due()
        return step

    def vectors(self) -> Vectors:
        """The vectors as they are now. Further training does not change this copy."""
        if self._vectors_at != (now := (self.position, self.diverged)):
            self._vectors = self._vectors.with_matrix(self.trainer.vectors().matrix, self.diverged)
            self._vectors_at = now
        return self._vectors

    def recorded_row(self, typed: str) -> int:
        """Where a typed word is in each frame's `points`."""
        if (row := self._vectors.row(typed)) >= RECORDED_WORDS:
            raise LabError(
                f"Frames record the {RECORDED_WORDS:,} commonest words, and “{typed}” is rarer."
            )
        return row

    def history(self) -> History:
        """The run's curves without its vectors: small enough to keep for comparison."""
        return History(
            settings=self.trainer.settings,
            corpus_digest=self.corpus.digest,
            held_out=self.held_out,
            questions=self.questions,
            covered=self._covered,
            chance_loss=self.trainer.chance_loss,
            diverged=self.trainer.diverged,
            measurements=[frame.measured for frame in self.frames],
        )

    def __repr__(self) -> str:
        return f"<Run: {self._summary}>"

    def _repr_html_(self) -> str:
        history, words = self.history(), [self.trainer.words[row] for row in self.shown]
        picture = notebook.picture(history, words, self.frames[-1].points[self.shown])
        return notebook.table(history, f"word2vec, {self._summary}") + picture

    @property
    def _summary(self) -> str:
        ending = ", diverged" if self.diverged else ""
        return f"{len(self.trainer.words):,} words, epoch {self.epoch:.3g} of {self.epochs}{ending}"

    @property
    def _next_mark(self) -> int:
        return next(mark for mark in self._marks if mark > self.frames[-1].measured.position)

    def _record_if_due(self) -> None:
        if self.trainer.position >= self._next_mark or self.trainer.diverged:
            self._record(len(self.frames))

    def _record(self, index: int) -> None:
        vectors, score = self.vectors(), None
        if self.questions and (index % self._score_every == 0 or self.finished):
            result = evaluate(vectors, self.questions)
            score, self._covered = None if self.diverged else result.value, result.covered
        # The last finite vectors of a diverging run can still have infinite dot products.
        with np.errstate(over="ignore", invalid="ignore"):
            losses = [probe.measure() for probe in self._probes]
        loss, held_out_loss, *_ = [x if math.isfinite(x) else None for x in [*losses, math.nan]]
        position, rate = self.trainer.position, self.trainer.rate
        measured = Measurement(position, self.epoch, rate, loss, held_out_loss, score)
        points, faithfulness = self._map.place(vectors.matrix[:RECORDED_WORDS])
        self.frames.append(Frame(measured, points.astype(np.float16), faithfulness))


def _frames_between_scores(questions: Questions | None, vectors: Vectors) -> int:
    """Scoring has to stay cheap next to training. 0 means that it can't."""
    if questions is None:
        return 0
    rows_read = len(vectors) + 4 * len(questions.rows)
    if questions.kind == "analogies":  # Each is compared with every word, in one fast product.
        rows_read += len(questions.rows) * len(vectors) // 50
    return 1 if rows_read < 5_000 else 5 if rows_read < 150_000 else 0
