"""One training step in full: what was drawn, what the kernel worked out, and what moved."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

import numpy as np

from lmcore.arrays import Flags, Floats
from lmcore.word2vec.model import GROUP, LANES, Scratch
from lmcore.word2vec.sampling import Sampler

if TYPE_CHECKING:
    from lmcore.word2vec.trainer import Trainer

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


def pair_losses(dots: Floats, skipped: Flags) -> Floats:
    """Each term of the loss, from dot products whose first column is the true pair's."""
    signs = np.where(np.arange(dots.shape[1]) == 0, 1.0, -1.0)
    return np.logaddexp(0, -signs * dots) * ~skipped


def record_step(trainer: "Trainer", sampler: Sampler, scratch: Scratch) -> Step | None:
    """Train on the window at the trainer's position, and read the kernel's working."""
    position, rate, dim = trainer.position, trainer.rate, trainer.settings.dim
    epoch, centre = divmod(position, trainer.tokens_per_epoch)
    window = sampler.windows(epoch, centre, centre + 1)
    size, target_count = window.sizes[0], 1 + trainer.settings.negatives
    neighbours, targets = window.neighbours[0, :size], window.targets[0, :target_count]
    trainer.advance(1)
    if trainer.diverged:
        return None
    columns = [j // GROUP * LANES + j % GROUP for j in range(target_count)]
    return Step(
        position=position,
        sentence=_sentence(trainer, sampler, epoch, centre, int(window.firsts[0]), size),
        neighbours=[trainer.words[word] for word in neighbours],
        targets=[trainer.words[word] for word in targets],
        skipped=scratch.counted[0, columns] == 0,
        rate=rate,
        dots=scratch.scores[:size, columns],
        sigmoids=scratch.sigmoids[:size, columns],
        steps=scratch.steps[:size, columns],
        words_before=scratch.words[:size, :dim].copy(),
        words_after=trainer.word_vectors[neighbours],
        contexts_before=scratch.contexts[:target_count, :dim].copy(),
        contexts_after=trainer.context_vectors[targets],
    )


def _sentence(
    trainer: "Trainer", sampler: Sampler, epoch: int, centre: int, first: int, size: int
) -> list[Token]:
    corpus = trainer.corpus
    index = corpus.offsets.searchsorted(centre, side="right")
    begin, end = corpus.offsets[index - 1 : index + 1].tolist()
    begin = max(begin, min(first, centre) - MARGIN)
    kept = sampler.windows(epoch, begin, min(end, centre + 100 * MARGIN)).centres.tolist()
    neighbours = [token for token in kept if token >= first and token != centre][:size]
    end = min(end, max([centre, *neighbours]) + MARGIN + 1)

    roles: dict[int, Role] = dict.fromkeys(kept, "outside")
    roles.update(dict.fromkeys(neighbours, "neighbour"))
    roles[centre] = "centre"
    tokens = []
    for token, word in enumerate(corpus.ids[begin:end].tolist(), begin):
        dropped: Role = "subsampled" if word < len(trainer.words) else "rare"
        tokens.append(Token(corpus.vocabulary.words[word], roles.get(token, dropped)))
    return tokens
