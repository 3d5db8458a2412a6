"""The unit of work: draw the windows for a batch of tokens, and hand them to the kernel."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from lmcore.word2vec.training.sampling import Sampler
from lmcore.word2vec.training.weights import Recipe, Scratch, Weights
from lmcore.word2vec.training.windows import Windows

BATCH = 32_768  # tokens


class Batch(NamedTuple):
    """The tokens from `start` up to `stop`, in one epoch."""

    epoch: int
    start: int
    stop: int


def batches(position: int, end: int, tokens_per_epoch: int, size: int = BATCH) -> Iterator[Batch]:
    """Cut up a stretch of the run, whose ends are counted in tokens over all epochs.

    >>> list(batches(7, 13, tokens_per_epoch=10))
    [Batch(epoch=0, start=7, stop=10), Batch(epoch=1, start=0, stop=3)]
    """
    while position < end:
        epoch, start = divmod(position, tokens_per_epoch)
        length = min(end - position, tokens_per_epoch - start, size)
        yield Batch(epoch, start, start + length)
        position += length


@dataclass(frozen=True)
class SliceResult:
    """The loss over a stretch of training, on the pairs that were measured."""

    total_loss: float = 0.0
    pairs: int = 0

    @property
    def loss(self) -> float | None:
        """The mean per pair, or None if no pair was measured."""
        return self.total_loss / self.pairs if self.pairs else None

    def __add__(self, other: "SliceResult") -> "SliceResult":
        return SliceResult(self.total_loss + other.total_loss, self.pairs + other.pairs)


class Outcome(NamedTuple):
    batch: Batch
    reached: int  # `batch.stop`, unless the dot products ran away at this token
    interval: SliceResult


@dataclass(frozen=True, eq=False)
class Learner:
    model: Weights
    sampler: Sampler
    recipe: Recipe

    def learn(self, batch: Batch) -> Outcome:
        windows = self.sampler.windows(*batch)
        done, interval, _ = self.learn_windows(windows, batch.epoch)
        reached = int(windows.places[done]) if done < len(windows.places) else batch.stop
        return Outcome(batch, reached, interval)

    def learn_windows(self, windows: Windows, epoch: int) -> tuple[int, SliceResult, Scratch]:
        """Returns how many were done, their loss, and the kernel's working for the last."""
        from lmcore.word2vec.training import kernel  # numba is slow to import

        shapes = self.model.words.shape, windows.neighbours.shape, windows.contexts.signs.shape
        work = Scratch.empty(*(columns for _, columns in shapes))
        epoch_start = epoch * self.sampler.token_count
        done, loss, pairs = kernel.learn(self.model, windows, self.recipe, epoch_start, work)
        return done, SliceResult(loss, pairs), work

    def window_positions(self, position: int, end: int) -> Iterator[int]:
        """Where in a stretch of the run the tokens are that are kept and have a neighbour."""
        tokens = self.sampler.token_count
        for batch in batches(position, end, tokens, size=1024):
            windows = self.sampler.windows(*batch)
            yield from (batch.epoch * tokens + windows.places[windows.sizes > 0]).tolist()
