"""Sentences drawn from each smoother, side by side."""

from typing import Any

import streamlit as st

from lmcore.ngram import SamplingSettings, generate
from lmcore.progress import Progress, tracked
from lmcore.text.tokens.markers import END
from lmcore.text.tokens.words import SPACE
from pages.parts import controls, messages
from pages.smoothing_panels import cell
from pages.smoothing_panels.study import Study

OPTIONS: dict[str, dict[str, Any]] = {
    "temperature": {"step": 0.1},
    "top_k": {"placeholder": "All"},
    "top_p": {"step": 0.05},
    "longest": {},
    "samples": {},
    "sample_seed": {},
}


def show(study: Study) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        prompt = controls.text("prompt", "Prompt", "The opening words, if any.", width=240)
        for name, options in OPTIONS.items():
            controls.setting(SamplingSettings(), name, width=150, **options)
    settings, models = controls.settings(SamplingSettings()), study.comparison.models
    cell.mention_unknown(study, prompt)
    opening = study.lexicon.tokenizer.tokens(prompt)

    def draw(progress: Progress) -> list[list[tuple[str, ...]]]:
        each = tracked(models.values(), len(models), "Drawing tokens", progress)
        return [generate(model, prompt, settings) for model in each]

    with st.container(), messages.progress_bar() as progress:
        drawn = study.cached(("samples", prompt, settings), lambda: draw(progress))
    with st.grid(3, min_column_width=260, gap="xsmall"):
        for title, sentences in zip(study.titles.values(), drawn, strict=True):
            with st.card(title):
                for tokens in sentences:
                    written = cell.as_typed(study, [*opening, *(t for t in tokens if t != END)])
                    st.text(written.replace(SPACE, " ") + (" ∎" if END in tokens else " …"))
    st.markdown(
        "Every model rolls the same dice, and ∎ is where it chose to stop. The more one gives "
        "to unseen words, the sooner it wanders off. Try a lower temperature."
    )
