"""What did it learn? Its dot products, against what the corpus's own counts predict."""

import numpy as np
import streamlit as st

from lmcore import LabError
from lmcore.plots.word2vec.vectors import pmi_scatter
from lmcore.word2vec import pmi
from pages.parts import controls, messages, panels
from pages.word2vec_panels.lab import Word2vecLab

COUNTS = {"trained": "As training sees the text", "plain": "Plain text"}


def show(lab: Word2vecLab) -> None:
    trainer = lab.player.run.trainer
    if (trainer.settings.method, trainer.settings.objective) != ("skipgram", "negatives"):
        st.info("This holds for skip-gram with negative sampling. Choose those under Settings.")
        return
    left, right = st.columns([7, 5], gap="medium")
    with right.container(gap="xsmall"):
        st.markdown(
            "word2vec never counts anything. Yet its loss is lowest when each dot product equals a "
            "figure made of counts: the pair's pointwise mutual information (PMI), less the log of "
            "the number of negatives, *k* (Levy and Goldberg, 2014)."
        )
        counts = controls.choice(
            "counts",
            "Count pairs in",
            "Training skips frequent words and flattens P(c). The plain text gives textbook PMI.",
            COUNTS,
            st.segmented_control,
            required=True,
        )
    with left.container(gap="xsmall"):
        with st.spinner("Counting pairs…"):
            pairs = lab.chosen.cache.get(
                ("word2vec pairs", trainer.corpus.digest, trainer.settings, counts),
                lambda: pmi.count_pairs(trainer, as_trained=counts == "trained"),
            )
        with lab.player.still() as run:
            comparison, epoch = pmi.compare_with_pmi(trainer, pairs), run.epoch
        panels.chart(
            pmi_scatter(comparison),
            "Scatter plot of learnt dot products against shifted PMI.",
            _notice(comparison, epoch, run.diverged),
            key="pmi",
            height=440,
        )
    with right.container(gap="xsmall"), messages.reported():
        best = int(comparison.shifted_pmi.argmax())
        _one_pair(lab, pairs, comparison.words[best], comparison.contexts[best])


def _notice(comparison: pmi.PmiComparison, epoch: float, diverged: bool) -> str:
    if diverged:
        return ":red[**This run diverged, so its dot products mean nothing.**]"
    if comparison.correlation is None:
        return "Nothing varies yet, so there is no correlation. Train, and look again."
    return (
        f"At epoch {epoch:.2f} the correlation is **{comparison.correlation:.2f}**, over "
        f"{len(comparison.dots):,} pairs. On the dashed line, learning and counting agree."
    )


def _one_pair(lab: Word2vecLab, pairs: pmi.Cooccurrence, word: str, context: str) -> None:
    with st.container(horizontal=True):
        word = controls.text("pmi_word", "Word, w", "Open one point's arithmetic.", word)
        context = controls.text("pmi_context", "Context, c", "A word that occurs near it.", context)
    with lab.player.still() as run:
        w, c = (np.array([run.vectors().row(typed)]) for typed in (word, context))
        dot = pmi.dot_products(run.trainer, w, c).item()
    if max(w.item(), c.item()) >= len(pairs.counts):
        raise LabError(f"Pairs are counted only among the {pmi.WORDS:,} commonest words.")
    if not (count := pairs.counts[w, c].item()):
        raise LabError(
            f"No window held both words, so their PMI is −∞. The dot product is {dot:z.2f}."
        )
    total, background = pairs.totals[w].item(), pairs.background[c].item()
    st.latex(
        r"\begin{aligned} \text{counted} &= \log \frac{\#(w, c) \,/\, \#(w)}{P(c)} - \log k \\[1ex]"
        rf"&= \log \frac{{{count:.2f} \,/\, {total:.1f}}}{{{background:.6f}}}"
        rf" - \log {pairs.negatives}"
        rf"\\[1ex] &= \mathbf{{{pairs.shifted_pmi(w, c).item():.2f}}} \\[1ex]"
        rf"\text{{learnt}} &= w \cdot c = \mathbf{{{dot:z.2f}}} \end{{aligned}}"
    )
    st.caption("Windows are drawn at random, so these counts are averages for one epoch.")
