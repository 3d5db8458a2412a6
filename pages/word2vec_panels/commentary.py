"""The sentences beside the live charts. Each is chosen to be true of the numbers on screen."""

from lmcore.word2vec import Run, TrainingSettings
from lmcore.word2vec.analysis.evaluation import format_score
from lmcore.word2vec.recording.history import History
from lmcore.word2vec.recording.moving_map import NEAR

MODEL = ("method", "objective")


def on_model(run: Run) -> str:
    settings = run.settings
    names = [(settings.rules()[n].choices or {})[getattr(settings, n)] for n in MODEL]
    size = f"{len(run.trainer.words):,} words of {settings.dim} dimensions"
    return f":gray[{' · '.join([*names, size])}]"


def on_loss(history: History) -> str:
    latest, chance, settings = history.measurements[-1], history.chance_loss, history.settings
    if history.diverged:
        return f":red[**Training diverged: a learning rate of {settings.rate:g} is too high.**]"
    if latest.position == 0:
        return f"Guessing costs {_guessing(settings)} = {chance:.2f}. Train to beat it."
    if latest.loss is None:
        return "There is no loss to measure: no two words share a window."
    if latest.loss > 1.01 * chance:
        advice = "two matrices, or a lower rate" if settings.one_matrix else "a lower rate"
        return f"A loss of {latest.loss:.2f} is worse than guessing ({chance:.2f}). Try {advice}."
    if _only_says_yes(settings):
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
    if run.history().until(index).diverged:
        return ":red[**The run diverged. The map lags behind it, and can't be trusted.**]"
    if _only_says_yes(run.settings):
        return "With nothing pushing them apart, the vectors line up. The map magnifies the rest."
    if len(run.shown) <= 2 * NEAR:
        return "With so few words, read little into where they land."
    share = run.frames[index].faithfulness
    return (
        f"A flat map distorts: for {share:.0%} of these words, the most similar one is among the "
        f"{NEAR} closest here."
    )


def _guessing(settings: TrainingSettings) -> str:
    return {
        "negatives": f"({settings.negatives} + 1) ln 2",
        "hierarchical": "ln 2 at each fork of the tree, and the mean path's total",
        "softmax": "ln V",
    }[settings.objective]


def _only_says_yes(settings: TrainingSettings) -> bool:
    return settings.objective == "negatives" and not settings.negatives


def _on_score(history: History) -> str:
    if history.questions is None or not (curve := history.curve("score")):
        return ""
    (epoch, score), kind = curve[-1], history.questions.kind
    when = f" at epoch {epoch:.2f}" if epoch < history.measurements[-1].epoch else ""
    asked = f"{history.covered:,} of {len(history.questions.rows):,} {kind}"
    return f" Score {format_score(kind, score)}{when}, covering {asked}."
