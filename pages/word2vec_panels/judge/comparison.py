"""Compare runs: the last few that finished, each named by its preset and its changes."""

import streamlit as st

from lmcore.plots.style import PALETTE
from lmcore.plots.tables.listing import Listing
from lmcore.plots.word2vec.training import Compared, losses_compared, scores_compared
from lmcore.word2vec.analysis.evaluation import MEASURES, format_score
from pages.parts import messages, panels
from pages.state import link
from pages.state.runs import KEPT_OWN, KeptRun
from pages.word2vec_panels.judge import scores
from pages.word2vec_panels.lab import Plan, Result, Word2vecLab, run_title

# The settings that decide which pairs and which contexts the loss is measured on.
TASK = (
    "method",
    "objective",
    "window",
    "negatives",
    "min_count",
    "subsample",
    "noise_exponent",
    "one_context",
)
HEIGHT = 250


def show(lab: Word2vecLab) -> None:
    kept = lab.runs.kept
    if kept:
        runs = [Compared(f"Run {r.number}", PALETTE[r.colour], r.result.history) for r in kept]
        left, right = st.columns(2, gap="medium")
        with left.container(gap="xsmall"):
            _losses(runs)
        with right.container(gap="xsmall"):
            _scores(lab, runs)
        panels.chart(_table(lab, runs), "Each run's settings and final figures.")
    with st.container(horizontal=True, vertical_alignment="center"):
        advice = " Change a setting, and train again." if kept else " Press **Train**."
        st.markdown(f"Your last {KEPT_OWN} finished runs are kept.{advice * (len(kept) < 2)}")
        _tidying(lab)


def _losses(runs: list[Compared]) -> None:
    tasks = {
        (history.corpus_digest, *(getattr(history.settings, name) for name in TASK))
        for _, _, history in runs
    }
    notice = (
        "The task is the same for every run here, so a lower loss is a closer fit."
        if len(tasks) == 1
        else "These runs had different tasks, so a lower loss need not mean better vectors."
    )
    if any(history.held_out and not history.diverged for _, _, history in runs):
        notice += " Dashed lines are held-out losses."
    alt = "Line chart of each run's loss against epochs."
    panels.chart(losses_compared(runs), alt, notice, key="losses_compared", height=HEIGHT)


def _scores(lab: Word2vecLab, runs: list[Compared]) -> None:
    if not lab.questions:
        st.caption("To compare scores too, add a file of questions under Scores.")
        return
    _, title, questions = lab.questions
    notice = f"Every score here is on the {questions.kind} of {messages.plain(title)}."
    if others := [name for name, _, history in runs if history.questions != questions]:
        notice += f" Scored only at the end: {', '.join(others)}."
    alt = "Line chart of each run's score against epochs."
    panels.chart(scores_compared(runs, questions), alt, notice, key="scored", height=HEIGHT)


def _table(lab: Word2vecLab, runs: list[Compared]) -> Listing:
    rows = [_summary(lab, kept) for kept in lab.runs.kept]
    headings = [heading for heading in rows[0] if any(row[heading] for row in rows)]
    cells = [[row[heading] for heading in headings] for row in rows]
    return Listing(headings, cells, "The runs", [run.colour for run in runs], worded=2)


def _summary(lab: Word2vecLab, kept: KeptRun[Plan, Result]) -> dict[str, str]:
    history = kept.result.history
    losses = [history.last("loss"), history.last("held_out_loss")]
    loss, held_out = ("" if value is None else f"{value:.3f}" for value in losses)
    row = {
        "Run": run_title(kept),
        "Text": kept.place.title,
        "Training loss": "diverged" if history.diverged else loss,
        "Held-out loss": held_out,
    }
    if not lab.questions:
        return row
    questions = lab.questions.questions
    score = scores.scored(kept.result.vectors, questions)
    value = "diverged" if history.diverged else format_score(questions.kind, score.value)
    return row | {MEASURES[questions.kind]: value, "Asked": f"{score.covered:,} of {score.total:,}"}


def _tidying(lab: Word2vecLab) -> None:
    runs = lab.runs

    def forget() -> None:
        runs.forget_kept()
        if (link.get("vectors") or "").startswith("run"):
            link.put("vectors", None)

    if lab.runs.kept:
        st.button("Forget these runs", on_click=forget, size="small")
    lab.transport.discard_buttons()
