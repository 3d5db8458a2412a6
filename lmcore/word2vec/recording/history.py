"""What was measured during a run."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from lmcore.output import to_csv
from lmcore.word2vec.analysis.questions import Questions
from lmcore.word2vec.settings import TrainingSettings

OVERFITTING = 0.05  # how far the held-out loss must rise from its lowest to count


class Measurement(NamedTuple):
    """None stands for what was not, or could not be, measured."""

    position: int  # tokens read
    epoch: float
    rate: float
    loss: float | None
    held_out_loss: float | None
    score: float | None


@dataclass(frozen=True, eq=False)
class History:
    settings: TrainingSettings  # with the automatic ones filled in
    corpus_digest: str
    held_out: bool
    questions: Questions | None
    covered: int  # how many of the questions could be asked
    chance_loss: float
    diverged: bool
    measurements: list[Measurement]

    def until(self, frame: int) -> "History":
        """What was known when the run had got as far as this frame."""
        earlier = self.measurements[: frame + 1]
        is_last = len(earlier) == len(self.measurements)
        return replace(self, measurements=earlier, diverged=self.diverged and is_last)

    def curve(self, name: str) -> list[tuple[float, float]]:
        """(epoch, value) wherever `loss`, `held_out_loss` or `score` was measured."""
        points = ((row.epoch, getattr(row, name)) for row in self.measurements)
        return [(epoch, value) for epoch, value in points if value is not None]

    def last(self, name: str) -> float | None:
        """The latest figure. A diverged run has none: an earlier one would flatter it."""
        curve = self.curve(name)
        return curve[-1][1] if curve and not self.diverged else None

    def overfits_from(self) -> float | None:
        """The epoch after which the held-out loss rose while the training loss fell, if any."""
        rows = [(r.held_out_loss, r.loss, r.epoch) for r in self.measurements]
        known = [(held, loss, epoch) for held, loss, epoch in rows if held and loss]
        if not known:
            return None
        (lowest, loss_then, epoch), (latest, loss_now, _) = min(known), known[-1]
        return epoch if latest > lowest + OVERFITTING and loss_now < loss_then else None

    def to_csv(self) -> bytes:
        heading = ["tokens", "epoch", "rate", "training_loss", "held_out_loss", "score"]
        return to_csv([heading, *self.measurements])


def described(settings: TrainingSettings, base: TrainingSettings) -> list[str]:
    """Each setting that differs from `base`, in words.

    >>> described(TrainingSettings(window=2, one_matrix=True), TrainingSettings())
    ['window 2', 'one matrix']
    """
    phrases = []
    for name, rule in settings.rules().items():
        value, label = getattr(settings, name), rule.label.lower()
        if value == getattr(base, name):
            continue
        if rule.choices:
            phrases.append(rule.choices[value])
        elif rule.kind is bool:
            phrases.append(label if value else f"{label} off")
        else:
            phrases.append(f"automatic {label}" if value is None else f"{label} {value:.10g}")
    return phrases
