"""Random draws: which words are skipped, and which are drawn as negatives."""

import streamlit as st

from lmcore.plots.word2vec.inside.draws import keep_curve, noise_curve
from pages.parts import panels
from pages.parts.messages import code
from pages.word2vec_panels.inside import one_step
from pages.word2vec_panels.lab import Word2vecLab

HEIGHT = 360


def show(lab: Word2vecLab) -> None:
    trainer = lab.player.run.trainer
    top, keep = code(trainer.words[0]), trainer.keep_probability
    sentence = st.container()
    left, right = st.columns(2, gap="medium")
    with left.container(key="subsampling", gap="xsmall"):
        panels.chart(
            keep_curve(trainer),
            "Line chart of a word's chance of being kept against its count.",
            f"The commonest word, {top}, is kept **{keep[0]:.0%}** of the time. "
            f"Words that are always kept: {(keep == 1).sum():,} of {len(keep):,}.",
            key="keep",
            height=HEIGHT,
        )
    with right.container(gap="xsmall"):
        if trainer.settings.objective != "negatives" or not trainer.settings.negatives:
            st.info("This run draws no negatives.")
        else:
            panels.chart(
                noise_curve(trainer),
                "Line chart of a word's share of the negatives against its count.",
                f"{top} is {trainer.counts[0] / trainer.counts.sum():.1%} of the text, and "
                f"{trainer.noise_probability[0]:.1%} of the negatives at an exponent of "
                f"{trainer.settings.noise_exponent:g}.",
                key="noise",
                height=HEIGHT,
            )
    sentence.html(one_step.sentence(one_step.previewed(lab), 0))
