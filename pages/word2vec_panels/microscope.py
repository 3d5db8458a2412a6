"""One step under the microscope, and the two distributions behind its random draws."""

import html

import pandas as pd
import streamlit as st

from lmcore.plots import microscope as plots
from lmcore.word2vec import Step, Trainer
from pages.parts import panels
from pages.parts.messages import code
from pages.state import link
from pages.word2vec_panels.lab import Lab

_BOX = "padding: 0.1em 0.35em; border-radius: 0.3em;"
STYLES = {
    "centre": (f"{_BOX} background: {plots.PULL}; color: white; font-weight: bold", "the centre"),
    "neighbour": (f"{_BOX} border: 2px solid {plots.PULL}", "in the window"),
    "outside": ("", "outside it"),
    "subsampled": ("text-decoration: line-through 2px; opacity: 0.6", "subsampled away"),
    "rare": ("text-decoration: line-through wavy; opacity: 0.6", "below the minimum count"),
}


def show(lab: Lab) -> None:
    trainer, step = lab.player.run.trainer, st.session_state.get("step shown")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(
            "Next step",
            icon=":material/skip_next:",
            disabled=trainer.finished,
            on_click=take_step,
            args=(lab,),
        )
        if step:
            st.markdown(
                f"Word {step.position + 1:,} of {trainer.total:,}, at a rate of {step.rate:.4g}."
            )
        elif trainer.finished:
            st.markdown("This run is over. Reset it to step from the start, or pause the next one.")
        else:
            st.markdown("Train on the next window alone, and see all that the trainer works out.")
    if step:
        _sentence(step)
        _table(step)
        _arithmetic(step)
        _moves(step)
    _distributions(trainer)


def take_step(lab: Lab) -> None:
    lab.runs.pause()
    with lab.player.still() as run:
        st.session_state["step shown"] = run.step()
    link.put("tab", "step")


def _sentence(step: Step) -> None:
    st.subheader("1. Take a window, and draw negatives", anchor=False)
    tokens = " ".join(_span(token.word, STYLES[token.role][0]) for token in step.sentence)
    legend = " · ".join(_span(meaning, style) for style, meaning in STYLES.values())
    st.html(
        f'<p dir="auto" style="font-size: 1.4rem; line-height: 1.9">{tokens}</p>'
        f'<p style="font-size: 0.875rem; line-height: 1.9">{legend}</p>'
    )
    drawn = " ".join(map(code, step.negatives)) or "nothing, as this run has no negatives"
    st.markdown(f"Drawn from the noise distribution: {drawn}")


def _span(text: str, style: str) -> str:
    return f'<span style="{style}">{html.escape(text)}</span>'


def _table(step: Step) -> None:
    st.subheader("2. Score every pair: dot product → sigmoid", anchor=False)
    notice = (
        f"The sigmoid should be 1 under {code(step.centre)} and 0 elsewhere. Blue pairs are pulled "
        f"together, and orange ones pushed apart. The loss is {step.loss:.3f} a pair."
    )
    if not step.dots.any():
        notice += " Context vectors start at zero, so these are all 0.5: train a little, then step."
    panels.chart(plots.step_table(step), "Table of each pair's dot product and sigmoid.", notice)


def _arithmetic(step: Step) -> None:
    row = st.selectbox(
        "Open the arithmetic for",
        range(len(step.neighbours)),
        format_func=lambda row: f"{row + 1}. {step.neighbours[row]}",
        help="One row of the table above.",
        width=240,
    )
    dots, losses = step.dots[row], step.losses[row]
    terms = [rf"- \log \sigma({dots[0]:.3f})"] + [
        rf"- \log \sigma({0 - dot:.3f})"
        for dot, skipped in zip(dots[1:], step.skipped[1:], strict=True)
        if not skipped
    ]
    st.latex(r"L = -\log \sigma(w \cdot c) - \sum_n \log \sigma(-w \cdot n)")
    st.markdown(
        "= " + " ".join(f"${{}}{term}$" for term in terms) + f" = **{losses.sum():.3f}**",
        text_alignment="center",
    )
    roles = ["skipped" if skipped else "0" for skipped in step.skipped[1:]]
    table = pd.DataFrame({
        "Target": step.targets,
        "Label": ["1", *roles],
        "w · c": dots,
        "σ(w · c)": step.sigmoids[row],
        "Loss": losses,
        "Step = rate × (label − σ)": step.steps[row],
        "w · c afterwards": step.dots_after[row],
    })  # fmt: skip
    number = st.column_config.NumberColumn(format="%.4f")
    st.dataframe(
        table,
        hide_index=True,
        alt="The arithmetic for each target",
        column_config=dict.fromkeys(table.columns[2:], number),
    )


def _moves(step: Step) -> None:
    st.subheader("3. Move the vectors", anchor=False)
    before, after = step.dots[:, 0].mean(), step.dots_after[:, 0].mean()
    panels.chart(
        plots.step_moves(step),
        "Heatmap of the change in each number of each vector.",
        "Each word vector w gains step × c, and each context vector c gains step × w. The mean dot "
        f"product with {code(step.centre)} went from {before:.4f} to {after:.4f}.",
    )


def _distributions(trainer: Trainer) -> None:
    st.subheader("Where the draws come from", anchor=False)
    top, keep = code(trainer.words[0]), trainer.keep_probability
    share = trainer.counts[0] / trainer.counts.sum()
    left, right = st.columns(2)
    with left:
        panels.chart(
            plots.keep_curve(trainer),
            "Line chart of a word's chance of being kept against its count.",
            f"The commonest word, {top}, is kept {keep[0]:.0%} of the time; "
            f"{(keep == 1).sum():,} of {len(keep):,} words always are.",
        )
    with right:
        panels.chart(
            plots.noise_curve(trainer),
            "Line chart of a word's share of the negatives against its count.",
            f"{top} is {share:.1%} of the text, and {trainer.noise_probability[0]:.1%} of the "
            f"negatives at an exponent of {trainer.settings.noise_exponent:g}.",
        )
