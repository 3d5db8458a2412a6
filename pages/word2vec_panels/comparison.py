"""Compare runs: the last few that finished, labelled by what differed."""

import pandas as pd
import streamlit as st

from lmcore.plots.training import runs_compared
from lmcore.word2vec.analysis.evaluation import MEASURES
from lmcore.word2vec.recording.history import differences
from pages.parts import panels
from pages.state.runs import KEPT_OWN, KeptRun
from pages.word2vec_panels import commentary
from pages.word2vec_panels.lab import Lab

# The settings that decide which pairs and negatives the loss is measured on.
TASK = ("window", "negatives", "min_count", "subsample", "noise_exponent", "one_context")


def show(lab: Lab) -> None:
    session = lab.runs
    if len(session.kept) < 2:
        st.info(f"The last {KEPT_OWN} finished runs are kept. Change a setting, and train again.")
    if not session.kept:
        return
    kept, labels = session.kept, _labels(session.kept, lab.player.run.corpus.digest)
    left, right = st.columns(2)
    with left:
        _losses(kept, labels)
    with right:
        _scores(kept, labels)
    st.dataframe(
        pd.DataFrame(map(_summary, kept, labels)),
        hide_index=True,
        placeholder="",
        alt="Each run's final figures",
    )
    st.button("Forget these runs", on_click=session.forget_kept)


def _labels(kept: list[KeptRun], current_text: str) -> list[str]:
    several_texts = any(run.result.history.corpus_digest != current_text for run in kept)
    labels = []
    for run, different in zip(kept, differences([run.result.history for run in kept]), strict=True):
        details = ", ".join(filter(None, [run.place.title if several_texts else "", different]))
        labels.append(f"Run {run.number}: {details}" if details else f"Run {run.number}")
    return labels


def _losses(kept: list[KeptRun], labels: list[str]) -> None:
    histories = [run.result.history for run in kept]
    tasks = {(h.corpus_digest, *(getattr(h.settings, name) for name in TASK)) for h in histories}
    panels.chart(
        runs_compared(histories, labels, "loss", "Training loss per pair"),
        "Line chart of each run's training loss against epochs.",
        "The task is the same for every run here, so a lower loss is a closer fit."
        if len(tasks) == 1
        else "These runs drew different pairs, so a lower loss need not mean better vectors.",
    )
    if any(history.held_out for history in histories):
        panels.chart(
            runs_compared(histories, labels, "held_out_loss", "Held-out loss per pair"),
            "Line chart of each run's held-out loss against epochs.",
            "If this turns upwards while the training loss falls, the run is overfitting.",
        )


def _scores(kept: list[KeptRun], labels: list[str]) -> None:
    histories = [run.result.history for run in kept]
    questions = next((run.questions for run in reversed(histories) if run.questions), None)
    if not questions:
        st.caption("To compare scores too, add a file of questions under Judge it, and train.")
        return
    panels.chart(
        runs_compared(histories, labels, "score", MEASURES[questions.kind], questions),
        "Line chart of each run's score against epochs.",
        f"Every curve is scored on the same {questions.kind}. The table gives the coverage.",
    )


def _summary(run: KeptRun, label: str) -> dict[str, object]:
    history = run.result.history
    questions = history.questions
    return {
        "Run": label + (" (diverged)" if history.diverged else ""),
        "Training loss": history.last("loss"),
        "Held-out loss": history.last("held_out_loss"),
        "Score": questions and commentary.formatted_score(questions.kind, history.last("score")),
        "Coverage": questions
        and f"{history.covered:,} of {len(questions.rows):,} {questions.kind}",
    }
