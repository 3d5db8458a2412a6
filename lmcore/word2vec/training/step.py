"""One training step in full: what was drawn, what the kernel worked out, and what moved."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

import numpy as np

from lmcore.arrays import Flags, Floats, Ints
from lmcore.word2vec.training.sampling import Windows
from lmcore.word2vec.training.weights import Scratch

if TYPE_CHECKING:
    from lmcore.word2vec.training.trainer import Trainer

MARGIN = 40  # tokens of a long sentence that are shown on each side of the window

Role = Literal["centre", "neighbour", "outside", "subsampled", "rare"]


@dataclass(frozen=True)
class Token:
    word: str
    role: Role


@dataclass(frozen=True, eq=False)
class Step:
    """Each neighbour's word vector meets each target's context vector.

    The tables have a row for each neighbour and a column for each target. Target 0 is the centre
    word, and the others are the negatives.
    """

    position: int  # of the centre, in tokens over all epochs
    sentence: list[Token]  # of a very long sentence, the part round the window
    neighbours: list[str]
    targets: list[str]
    skipped: Flags  # for each target: a negative that is the centre word counts for nothing
    rate: float
    dots: Floats
    sigmoids: Floats
    steps: Floats  # rate * (label - sigmoid): each vector gains this multiple of the other
    words_before: Floats  # a row for each neighbour
    words_after: Floats
    contexts_before: Floats  # a row for each target
    contexts_after: Floats

    @property
    def centre(self) -> str:
        return self.targets[0]

    @property
    def negatives(self) -> list[str]:
        return self.targets[1:]

    @property
    def losses(self) -> Floats:
        """-log s(dot) for the centre, and -log s(-dot) for a negative."""
        return pair_losses(self.dots, self.skipped)

    @property
    def loss(self) -> float:
        """The mean per pair: a pair is one neighbour with the centre and all the negatives."""
        return float(self.losses.sum(axis=1).mean())

    @property
    def dots_after(self) -> Floats:
        return self.words_after @ self.contexts_after.T


def skipped_negatives(targets: Ints) -> Flags:
    """Which targets repeat the centre word, which comes first."""
    return (targets == targets[..., :1]) & (np.arange(targets.shape[-1]) > 0)


def pair_losses(dots: Floats, skipped: Flags) -> Floats:
    """Each term of the loss, from dot products whose first column is the true pair's."""
    signs = np.where(np.arange(dots.shape[1]) == 0, 1.0, -1.0)
    return np.logaddexp(0, -signs * dots) * ~skipped


def record_step(trainer: "Trainer", scratch: Scratch) -> Step | None:
    """Train on the window at the trainer's position, and read the kernel's working."""
    position, rate = trainer.position, trainer.rate
    epoch, centre = divmod(position, trainer.tokens_per_epoch)
    window = trainer.sampler.windows(epoch, centre, centre + 1)
    neighbours = window.neighbours[0, : window.sizes[0]]
    targets = window.targets[0, : 1 + trainer.settings.negatives]
    words, contexts = trainer.word_vectors[neighbours], trainer.context_vectors[targets]
    trainer.advance(1)
    if trainer.position == position:
        return None  # The kernel refused the window, because the run has diverged.
    table = np.ix_(range(len(neighbours)), range(len(targets)))
    return Step(
        position=position,
        sentence=_sentence(trainer, epoch, window),
        neighbours=[trainer.words[word] for word in neighbours],
        targets=[trainer.words[word] for word in targets],
        skipped=skipped_negatives(targets),
        rate=rate,
        dots=scratch.scores[table],
        sigmoids=scratch.sigmoids[table],
        steps=scratch.steps[table],
        words_before=words,
        words_after=trainer.word_vectors[neighbours],
        contexts_before=contexts,
        contexts_after=trainer.context_vectors[targets],
    )


def _sentence(trainer: "Trainer", epoch: int, window: Windows) -> list[Token]:
    corpus, centre, (first, last) = trainer.corpus, window.centres[0], window.spans[0]
    following = corpus.offsets.searchsorted(centre, side="right")
    begin = int(max(corpus.offsets[following - 1], min(first, centre) - MARGIN))
    end = int(min(corpus.offsets[following], max(last, centre) + MARGIN + 1))
    kept = set(trainer.sampler.windows(epoch, begin, end).centres.tolist())

    def role(place: int) -> Role:
        if place not in kept:
            return "subsampled" if corpus.ids[place] < len(trainer.words) else "rare"
        if place == centre:
            return "centre"
        return "neighbour" if first <= place <= last else "outside"

    words = corpus.vocabulary.words
    return [Token(words[corpus.ids[place]], role(place)) for place in range(begin, end)]
