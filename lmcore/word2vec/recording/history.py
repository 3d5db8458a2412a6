"""What was measured during a run, and what sets one run apart from others."""

from collections.abc import Sequence
from dataclasses import dataclass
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

    def curve(self, name: str) -> list[tuple[float, float]]:
        """(epoch, value) wherever `loss`, `held_out_loss` or `score` was measured."""
        points = ((row.epoch, getattr(row, name)) for row in self.measurements)
        return [(epoch, value) for epoch, value in points if value is not None]

    def last(self, name: str) -> float | None:
        curve = self.curve(name)
        return curve[-1][1] if curve else None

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


def differences(histories: Sequence[History]) -> list[str]:
    """For each run, the settings on which the runs disagree, such as "window 2, seed 7"."""
    values = [
        {
            rule.label.lower(): getattr(run.settings, name)
            for name, rule in run.settings.rules().items()
        }
        | {"holding out": run.held_out}
        for run in histories
    ]
    varied = [label for label in values[0] if len({run[label] for run in values}) > 1]
    return [", ".join(f"{label} {_shown(run[label])}" for label in varied) for run in values]


def _shown(value: float) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else f"{value:.10g}"
