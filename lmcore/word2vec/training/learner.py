"""The unit of work: draw the windows for a batch of tokens, and hand them to the kernel."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from lmcore.word2vec.training.sampling import Sampler
from lmcore.word2vec.training.weights import Schedule, Scratch, Weights

BATCH = 32_768  # tokens


class Batch(NamedTuple):
    """The tokens from `start` up to `stop`, in one epoch."""

    epoch: int
    start: int
    stop: int


def batches(position: int, end: int, tokens_per_epoch: int) -> Iterator[Batch]:
    """Cut up a stretch of the run, whose ends are counted in tokens over all epochs.

    >>> list(batches(7, 13, tokens_per_epoch=10))
    [Batch(epoch=0, start=7, stop=10), Batch(epoch=1, start=0, stop=3)]
    """
    while position < end:
        epoch, start = divmod(position, tokens_per_epoch)
        length = min(end - position, tokens_per_epoch - start, BATCH)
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


class Learner:
    def __init__(self, model: Weights, sampler: Sampler, schedule: Schedule) -> None:
        self.model, self.sampler, self.schedule = model, sampler, schedule
        self.scratch = Scratch.empty(sampler.settings)

    def learn(self, batch: Batch) -> Outcome:
        from lmcore.word2vec.training import kernel  # numba is slow to import

        windows = self.sampler.windows(*batch)
        epoch_start = batch.epoch * self.sampler.token_count
        done, loss, pairs = kernel.learn(
            self.model, windows, self.schedule, epoch_start, self.scratch
        )
        reached = int(windows.centres[done]) if done < len(windows.centres) else batch.stop
        return Outcome(batch, reached, SliceResult(loss, pairs))
