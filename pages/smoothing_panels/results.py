"""Perplexity, as a chart and a table."""

import streamlit as st

from lmcore.ngram import Comparison
from lmcore.ngram.analysis.significance import FEWEST_SENTENCES
from lmcore.plots.perplexity import perplexity_bars
from pages.parts import first_paint, messages, panels
from pages.smoothing_panels.study import Study

BY_HAND = 200  # Up to this many tokens, a student can check the counts.
COLUMNS = {
    "perplexity": ("Perplexity", "%,.1f", "2 to the power of the cross-entropy."),
    "perplexity_known": ("Known only", "%,.1f", "Perplexity without the unknown words."),
    "cross_entropy": ("Cross-entropy", "%.3f", "−log₂ probability ÷ tokens, in bits."),
    "log2_probability": ("log₂ P", "%,.1f", "The log probability of the whole test text."),
    "tokens": ("Tokens", "%,d", "The test words, and one end marker for each sentence."),
    "unknown": ("Unknown", "%,d", "Test words that are not in the training vocabulary."),
}
_CONFIG = {"smoother": st.column_config.TextColumn("Smoother")} | {
    name: st.column_config.NumberColumn(label, format=layout, help=meaning)
    for name, (label, layout, meaning) in COLUMNS.items()
}


def show(study: Study) -> None:
    comparison = study.comparison
    left, right = st.columns([3, 5])
    bars = study.cached("bars", lambda: perplexity_bars(comparison))
    left.plotly_chart(bars, alt="Each smoother's perplexity", config=panels.NO_TOOLBAR)
    first_paint.stop_here()
    rows = comparison.results()
    table = {"smoother": list(study.titles.values())}
    table |= {name: [row[name] for row in rows] for name in COLUMNS}
    right.dataframe(
        table,
        column_config=_CONFIG,
        hide_index=True,
        height="content",
        alt="Each smoother's scores",
    )
    st.markdown(f"{_verdict(study)} Thin bars leave out unknown words.")
    _working(comparison)
    if study.train.token_count + study.test.token_count <= BY_HAND:
        _texts(study)


def _verdict(study: Study) -> str:
    comparison, sentences = study.comparison, study.test.sentence_count
    winners, unseen = [study.titles[name] for name in comparison.winners], comparison.test.unseen
    verb = "has" if len(winners) == 1 else "tie for"
    verdict = f"**{' and '.join(winners)}** {verb} the lowest perplexity"
    if sentences < FEWEST_SENTENCES:
        verdict += ", on too little test text to trust"
    if not unseen:
        return f"{verdict}. Every test n-gram was seen in training, which is rare in real text."
    return (
        f"{verdict}. Of {comparison.test.lookup.size:,} test n-grams, {unseen:,} never occurred in "
        f"the {study.train.token_count:,} training tokens. One is enough to make unsmoothed "
        "perplexity infinite."
    )


def _texts(study: Study) -> None:
    with st.expander("The sentences", expanded=True, type="compact"), st.container(horizontal=True):
        for title, corpus in (("Training", study.train), ("Test", study.test)):
            with st.card(title):
                st.text("\n".join(map(" ".join, corpus.sentences())))


def _working(comparison: Comparison) -> None:
    lines = [r"For a test text of probability P, perplexity is $2^{-\log_2 P / \text{tokens}}$."]
    for name, model in comparison.models.items():
        notes = " ".join(map(messages.plain, model.notes))
        lines.append(f"- **{model.title}:** ${comparison.scores[name].latex}$. {notes}")
    noted = ", ".join(model.title for model in comparison.models.values() if model.notes)
    label = "The working" + (f", and fallbacks taken by {noted}" if noted else "")
    st.expander(label, type="compact").markdown("\n".join(lines))
