"""The sentences beside the live charts. Each is chosen to be true of the numbers on screen."""

from lmcore.word2vec import Run
from lmcore.word2vec.history import History
from lmcore.word2vec.player import Player


def on_progress(player: Player) -> str:
    run, trainer = player.run, player.run.trainer
    counter = _counter(run, run.epoch)
    if player.playing and not trainer.position:
        return f"{counter} · getting the trainer ready…"
    speed = [f"{_compact(player.speed)} words/s"] if player.speed else []
    if player.playing:
        return " · ".join([counter, *speed, f"{player.seconds_left or 0:,.0f} s left"])
    if trainer.finished:
        return " · ".join(
            [counter, ":red[**diverged**]" if trainer.diverged else "finished", *speed]
        )
    return f"{counter} · " + (
        f"paused at word {trainer.position:,}" if trainer.position else "untrained"
    )


def on_frame(run: Run, index: int) -> str:
    return f"{_counter(run, run.frames[index].measured.epoch)} · looking back"


def on_loss(history: History) -> str:
    loss, held_out = history.last("loss"), history.last("held_out_loss")
    chance, settings = history.chance_loss, history.settings
    if history.diverged:
        return f":red[**Training diverged: a learning rate of {settings.rate:g} is too high.**] Each step overshot by more than the last."
    if len(history.measurements) == 1:
        return f"Guessing fifty-fifty costs ({settings.negatives} + 1) ln 2 = {chance:.2f} a pair. Press Train to do better."
    if loss is None or history.measurements[-1].loss is None:
        return "No two words share a window, so there is no loss to measure."
    if loss > 1.01 * chance:
        cause = (
            "With one matrix, a word can't tell itself from its contexts."
            if settings.one_matrix
            else "Try a lower learning rate."
        )
        return f"The loss is {loss:.2f}, worse than the {chance:.2f} of guessing. {cause}"
    if held_out and (epoch := history.overfits_from()) is not None:
        return f"Overfitting: since epoch {epoch:.1f} the training loss has fallen to {loss:.2f}, but the held-out loss has risen to {held_out:.2f}."
    if history.held_out:
        rest = (
            f"and {held_out:.2f} on held-out text"
            if held_out
            else "and the held-out text has no known pair"
        )
        return f"The loss is {loss:.2f} on training text {rest}; guessing costs {chance:.2f}."
    return f"The loss is {loss:.2f}, against {chance:.2f} for guessing.{_on_score(history)}"


def on_map(run: Run, index: int) -> str:
    if index == 0:
        return "Every word starts at random. Watch for words that are used alike to gather."
    variance, dim = run.frames[index].variance, run.settings.dim
    return f"This flat view of {dim} dimensions shows {variance:.0%} of how these words differ."


def _on_score(history: History) -> str:
    score = history.last("score")
    if score is None or history.questions is None:
        return ""
    asked = f"{history.covered:,} of {len(history.questions.rows):,} {history.questions.kind}"
    return f" Score: {formatted_score(history.questions.kind, score)} on {asked}."


def formatted_score(kind: str, value: float | None) -> str:
    if value is None:
        return "none"
    return f"{value:.3f}" if kind == "pairs" else f"{value:.1%}"


def _counter(run: Run, epoch: float) -> str:
    return f"Epoch **{epoch:.2f}** of {run.trainer.settings.epochs:,}"


def _compact(number: float) -> str:
    return f"{number / 1e6:.1f}M" if number >= 1e6 else f"{number:,.0f}"
