"""One step, at any time: a window, the model's answers, and the vectors that they move."""

from collections import Counter

import streamlit as st

from lmcore import LabError
from lmcore.plots.word2vec.inside import step as plots
from lmcore.plots.word2vec.inside.arrows import step_arrows
from lmcore.plots.word2vec.inside.diagram import model_diagram
from lmcore.plots.word2vec.inside.pairs import marked_sentence
from lmcore.settings import Rule
from lmcore.word2vec import Step, memory_needed
from pages.parts import controls, messages, panels, transport
from pages.parts.messages import code
from pages.state import link
from pages.word2vec_panels.lab import Word2vecLab

AHEAD = Rule(int, 0, "Window", "How many windows to look past.", (0, 10_000))
ROW = Rule(int, None, "Target w", "Each outlined word makes a pair of its own.", (1, 100))
LEGEND = {
    "target": "target w",
    "other target": "other targets",
    "context": "positive context c",
    "subsampled": "skipped as frequent",
    "rare": "too rare",
}
MARGIN = 4  # words shown on each side of the window
HEIGHT = 380


def take(runs: transport.AnyRuns) -> None:
    """Open this panel, or else go on to the next window. Only a paused run really trains on it."""
    shows_a_still_run = link.get("tab") == "step" and runs.phase != "training"
    runs.pause()
    if shows_a_still_run:
        link.put("target", None)
        if runs.phase == "paused":
            with runs.current.player.still() as run:
                run.step()
        else:
            link.put("ahead", (controls.value("ahead", AHEAD) + 1) % 10_000)
    link.put("tab", "step")


def previewed(lab: Word2vecLab) -> Step:
    """A paused run shows its very next window, since that is the one that Step will train on."""
    ahead = 0 if lab.runs.phase == "paused" else controls.value("ahead", AHEAD)
    with st.spinner("Getting the trainer ready…"):
        lab.player.prepare()
        trainer = lab.player.run.trainer
        if lab.runs.phase == "untrained":  # This trains a copy first, so it is worth keeping.
            key = ("first step", trainer.corpus.digest, trainer.settings, ahead)
            needs = memory_needed(trainer.corpus, trainer.settings)
            step = lab.chosen.cache.get(key, lambda: trainer.preview(ahead), needs)
        else:
            with lab.player.still():
                step = trainer.preview(ahead)
    if step is None:
        raise LabError("No window is left with two words in it. Raise the subsampling threshold.")
    return step


def sentence(step: Step, row: int) -> str:
    """In CBOW every neighbour is part of the one target."""
    tokens, neighbours = [], 0
    for token in step.sentence:
        role = "context" if token.role == "centre" else str(token.role)
        if role == "neighbour":
            role = "target" if step.method == "cbow" or neighbours == row else "other target"
            neighbours += 1
        tokens.append((token.word, role))
    window = [i for i, token in enumerate(step.sentence) if token.role in ("centre", "neighbour")]
    start, end = max(window[0] - MARGIN, 0), window[-1] + MARGIN + 1
    cut = [("…", "outside")]
    shown = cut * (start > 0) + tokens[start:end] + cut * (end < len(tokens))
    return marked_sentence(shown, LEGEND)


def show(lab: Word2vecLab) -> None:
    step = previewed(lab)
    with st.container(horizontal=True, vertical_alignment="center"):
        sentence_slot = st.container(key="step-sentence")
        row = _target(step)
    sentence_slot.html(sentence(step, row))
    left, middle, right = st.container(key="one-step").columns([10, 13, 14])
    with left:
        alt = "Diagram of the model: the input, its vector, and each context's probability."
        panels.chart(model_diagram(step, row), alt, key="diagram", height=HEIGHT)
    with middle:
        alt = "The vectors as arrows in a plane, with the way that each moves."
        panels.chart(step_arrows(step, row), alt, key="arrows", height=HEIGHT)
    with right.container(gap="xsmall"):
        if step.objective == "softmax":
            alt = "The probability of every word."
            panels.chart(plots.distribution(step, row), alt, key="distribution", height=115)
        panels.chart(plots.step_table(step, row), "Each context's score, loss and step.")
        st.markdown(f"${plots.loss_working(step, row)}$")
    st.markdown(_notice(step, row))
    colour = "red" if lab.player.run.diverged else "gray"
    note = messages.plain(step.note) or f"This is word {step.position + 1:,} of the run."
    st.markdown(f":small[:{colour}[{note} Press **Step** for the next window.]]")


def _target(step: Step) -> int:
    row = min(controls.value("target", ROW) or step.clearest_row + 1, len(step.words))
    if len(step.words) > 1:
        seen = Counter(step.words)
        labels = {
            number: f"w: {word}" + f" ({number})" * (seen[word] > 1)
            for number, word in enumerate(step.words, 1)
        }
        rule = Rule(int, 1, ROW.label, ROW.help, choices=labels)
        options = controls.bound("target", row)
        controls.draw(rule, row, width=170, label_visibility="collapsed", **options)
    return row - 1


def _notice(step: Step, row: int) -> str:
    w = "the mean of the window" if step.method == "cbow" else code(step.words[row])
    action = {
        "negatives": f"pulls {w} and {code(step.centre)} together, and pushes the negatives away",
        "hierarchical": f"pulls {w} towards the blue forks on the path to {code(step.centre)}, and "
        "pushes it from the orange",
        "softmax": f"pulls {w} and {code(step.centre)} together, and pushes all other words away",
    }[step.objective]
    rule = f"Each vector gains *step* = {step.rate:.3g} × (goal − answer) times the other."
    if step.objective != "hierarchical" and not step.pull_wins[row]:
        fell = step.gains[row, step.labels.argmax()] < 0
        outcome = "the true pair's score falls" if fell else "w moves the other way"
        action += f". Here the other moves outweigh the pull, so {outcome}"
    return f"{rule} That {action}. A right answer moves nothing."
