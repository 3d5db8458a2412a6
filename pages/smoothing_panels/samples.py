"""Sentences drawn from each smoother, side by side."""

import streamlit as st

from lmcore.ngram import SamplingSettings, generate
from lmcore.ngram.lexicon import END
from lmcore.ngram.typed import typed_words
from pages.parts import controls
from pages.smoothing_panels import cell
from pages.smoothing_panels.study import Study


def show(study: Study) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        typed = controls.text("prompt", "Prompt", "The opening words, if any.", width=260)
        controls.setting(SamplingSettings(), "temperature", step=0.1, width=140)
        for name in ("sample_seed", "samples", "longest"):
            controls.setting(SamplingSettings(), name, width=130)
    prompt, settings = typed_words(typed, study.train), controls.settings(SamplingSettings())
    cell.mention_unknown(study, prompt)

    models = study.comparison.models.values()
    with st.spinner("Drawing words"):
        drawn = study.cached(
            ("samples", *prompt, settings), lambda: [generate(m, prompt, settings) for m in models]
        )
    with st.grid(3, min_column_width=260):
        for model, sentences in zip(models, drawn, strict=True):
            with st.card(model.title):
                for words in sentences:
                    st.text(" ".join([*prompt, *words]) + ("" if END in words else " …"))
    st.markdown(
        "Every smoother rolls the same dice. The more one gives to unseen words, the sooner it "
        "wanders off. Try a lower temperature."
    )
