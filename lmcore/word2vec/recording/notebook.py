"""A run as a notebook shows it: a table, and a picture that needs no script to be drawn."""

from collections.abc import Sequence
from html import escape

from lmcore import display
from lmcore.arrays import Floats
from lmcore.word2vec.analysis.evaluation import MEASURES
from lmcore.word2vec.recording.history import History
from lmcore.word2vec.recording.moving_map import HEIGHT, WIDTH

ROWS = 6
LOSS_WIDTH, GAP = 240, 50  # pixels


def table(history: History, caption: str) -> str:
    """The losses and the score at a few frames, from the first to the latest."""
    columns = {"epoch": "Epoch", "loss": "Training loss"}
    if history.held_out:
        columns["held_out_loss"] = "Held-out loss"
    if history.questions:
        columns["score"] = MEASURES[history.questions.kind]
    last = len(history.measurements) - 1
    frames = sorted({round(row * last / (ROWS - 1)) for row in range(ROWS)})
    figures = ([getattr(history.measurements[i], name) for name in columns] for i in frames)
    rows = (["" if value is None else f"{value:.3f}" for value in row] for row in figures)
    return display.table(list(columns.values()), rows, caption)


def picture(history: History, words: Sequence[str], points: Floats) -> str:
    """The loss, and beside it the map."""
    centre = (LOSS_WIDTH + 2 * GAP + WIDTH / 2, HEIGHT / 2)
    places = (points * [WIDTH / 2, -HEIGHT / 2] + centre).tolist()
    labels = "".join(_text(x, y, word) for word, (x, y) in zip(words, places, strict=True))
    return (
        f'<svg role="img" aria-label="The loss, and a map of the words" fill="currentColor" '
        f'viewBox="-10 -20 {LOSS_WIDTH + 3 * GAP + WIDTH} {HEIGHT + 50}" font-size="14" '
        f'text-anchor="middle" class="tex2jax_ignore mathjax_ignore">{_loss(history)}{labels}</svg>'
    )


def _loss(history: History) -> str:
    curve, chance = history.curve("loss"), history.chance_loss
    epochs = history.measurements[-1].epoch
    highest = max([chance, *(loss for _, loss in curve)])

    def line(points: Sequence[tuple[float, float]], style: str) -> str:
        places = " ".join(f"{LOSS_WIDTH * x:.1f},{HEIGHT * (1 - y):.1f}" for x, y in points)
        return f'<polyline points="{places}" fill="none" {style}/>'

    losses = [(epoch / (epochs or 1), loss / highest) for epoch, loss in curve]
    level = chance / highest
    return (
        line([(0, 1), (0, 0), (1, 0)], 'stroke="grey"')
        + line([(0, level), (1, level)], 'stroke="grey" stroke-dasharray="5"')
        + line(losses, 'stroke="#0072b2" stroke-width="3"')
        + _text(LOSS_WIDTH / 2, HEIGHT * (1 - level) - 6, f"chance: {chance:.2f}")
        + _text(LOSS_WIDTH / 2, HEIGHT + 20, f"Loss, over {epochs:.3g} epochs")
    )


def _text(x: float, y: float, words: str) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}">{escape(words)}</text>'
