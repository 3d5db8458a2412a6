"""One thread's work: draw the windows for a stretch of the run, and hand them to the kernel."""

from dataclasses import dataclass

from lmcore.word2vec.model import Model, Schedule, Scratch
from lmcore.word2vec.sampling import Sampler

BATCH = 32_768  # tokens whose windows are drawn at once


@dataclass(frozen=True)
class Interval:
    """The loss over a stretch of training, on the pairs that were measured."""

    total_loss: float = 0.0
    pairs: int = 0
    diverged_at: int | None = None  # the position of the window that was not trained on

    @property
    def loss(self) -> float | None:
        """The mean per pair, or None if no pair was measured."""
        return self.total_loss / self.pairs if self.pairs else None

    def __add__(self, other: "Interval") -> "Interval":
        stops = [part.diverged_at for part in (self, other) if part.diverged_at is not None]
        return Interval(
            self.total_loss + other.total_loss, self.pairs + other.pairs, min(stops, default=None)
        )


class Learner:
    def __init__(self, model: Model, sampler: Sampler, schedule: Schedule) -> None:
        self.model, self.sampler, self.schedule = model, sampler, schedule
        self.scratch = Scratch.empty(sampler.settings)

    def learn(self, position: int, stop: int) -> Interval:
        """Train from `position` up to `stop`, both counted in tokens over all epochs."""
        from lmcore.word2vec import kernel  # numba is slow to import

        interval, tokens = Interval(), self.sampler.token_count
        while position < stop and interval.diverged_at is None:
            epoch, start = divmod(position, tokens)
            length = min(stop - position, tokens - start, BATCH)
            windows = self.sampler.windows(epoch, start, start + length)
            done, loss, pairs = kernel.learn(
                self.model, windows, self.schedule, epoch * tokens, self.scratch
            )
            left = windows.centres[done:]
            interval += Interval(loss, pairs, epoch * tokens + int(left[0]) if len(left) else None)
            position += length
        return interval
