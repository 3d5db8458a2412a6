"""The sentences beside the live charts. Each is chosen to be true of the numbers on screen."""

from lmcore.word2vec import Run
from lmcore.word2vec.recording.history import History
from lmcore.word2vec.recording.moving_map import NEAR


def on_loss(history: History) -> str:
    latest, chance, settings = history.measurements[-1], history.chance_loss, history.settings
    if history.diverged:
        return f":red[**Training diverged: a learning rate of {settings.rate:g} is too high.**]"
    if latest.position == 0:
        return f"Guessing costs ({settings.negatives} + 1) ln 2 = {chance:.2f}. Train to beat it."
    if latest.loss is None:
        return "No two words share a window, so there is no loss to measure."
    if latest.loss > 1.01 * chance:
        advice = "two matrices, or a lower rate" if settings.one_matrix else "a lower rate"
        return f"A loss of {latest.loss:.2f} is worse than guessing ({chance:.2f}). Try {advice}."
    if not settings.negatives:
        return f"Loss {latest.loss:.2f}. With no negatives, answering yes to every pair is perfect."
    if not history.held_out:
        return f"Loss {latest.loss:.2f}, against {chance:.2f} for guessing.{_on_score(history)}"
    if latest.held_out_loss is None:
        return f"Loss {latest.loss:.2f}. The held-out sentences have no pair of known words."
    both = f"{latest.loss:.2f} on training text, {latest.held_out_loss:.2f} on held-out text"
    if (epoch := history.overfits_from()) is not None:
        return f"**Overfitting** since epoch {epoch:.1f}: the loss is {both}."
    return f"Loss {both}."


def on_map(run: Run, index: int) -> str:
    if index == 0:
        return "Every word starts at random. Watch for words that are used alike to gather."
    if not run.settings.negatives:
        return (
            "With nothing pushing them apart, the vectors line up. The map magnifies what is left."
        )
    if len(run.shown) <= 2 * NEAR:
        return "With so few words, read little into where they land."
    share = run.frames[index].faithfulness
    return (
        f"Words used alike gather. A flat map distorts, though: for {share:.0%} of these words, "
        f"the most similar one is among the {NEAR} closest here."
    )


def _on_score(history: History) -> str:
    score = history.last("score")
    if score is None or history.questions is None:
        return ""
    asked = f"{history.covered:,} of {len(history.questions.rows):,} {history.questions.kind}"
    return f" Score {formatted_score(history.questions.kind, score)}, covering {asked}."


def formatted_score(kind: str, value: float | None) -> str:
    if value is None:
        return "none"
    return f"{value:.3f}" if kind == "pairs" else f"{value:.1%}"
