"""The heatmaps, and the controls that choose their words and what they show."""

from functools import partial

import plotly.graph_objects as go
import streamlit as st

from lmcore.ngram import Block
from lmcore.ngram.analysis.block import DEFAULT_WORDS, MAX_WORDS, VIEWS
from lmcore.ngram.typed import typed_words
from lmcore.plots.heatmaps import Scale, colour_key, heatmap, least_width
from lmcore.settings import Rule
from pages.parts import controls, panels
from pages.smoothing_panels import cell
from pages.smoothing_panels.study import Study
from pages.state import link

SIZE = Rule(int, DEFAULT_WORDS, "Top words", "How many frequent words to show.", (2, MAX_WORDS))
WORDS = Rule(str, "", "Or these words", f"Up to {MAX_WORDS}, separated by spaces.")
NOTICES = {
    "probability": "Each row is a history and each column a next word. A 0 is a true zero.",
    "counts": "Probability × c(h): the counts that each smoother behaves as if it had seen.",
    "robbed": "Orange cells were robbed and purple ones paid; ∞ was paid from nothing.",
    "versus": "Purple cells get more than the other smoother gives them, and orange ones less.",
}


def show(study: Study) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        view = controls.choice("view", "Heatmaps", "What the colours show.", VIEWS, width=230)
        baseline = "mle"
        if view == "versus":
            baseline = controls.choice(
                "baseline", "Divided by", "The smoother to compare with.", study.titles, width=170
            )
        controls.control("size", SIZE, width=130)
        controls.control("words", WORDS, placeholder="king queen said", width=200)
        key_slot = st.container(width=340)
    typed = _typed(study)
    with st.container():
        cell.mention_unknown(study, typed[:MAX_WORDS])
        if len(typed) > MAX_WORDS:
            st.caption(f"Showing the first {MAX_WORDS} words.")
    block = chosen_block(study)
    marked = cell.labels(study)
    key, figures = study.cached(
        ("heatmaps", *block.histories, *block.words, view, baseline, marked),
        lambda: _figures(study, block, view, baseline, marked),
    )
    key_slot.plotly_chart(key, alt="The colour scale that all share", config={"staticPlot": True})
    with st.grid(4, min_column_width=least_width(block), gap="xsmall"):
        for name, figure in figures.items():
            st.plotly_chart(
                figure,
                key=f"heatmap.{name}",
                on_select=partial(
                    _choose_cell, f"heatmap.{name}", block.row_labels, block.column_labels
                ),
                selection_mode="points",
                alt=f"{figure.layout.title.text}: a row for each history, a column for each word",
                config=panels.NO_TOOLBAR,
            )
    st.markdown(f"{NOTICES[view]} Click any cell for [its working](#closer).")


def chosen_block(study: Study) -> Block:
    return Block.of(
        study.comparison.counts, _typed(study)[:MAX_WORDS], controls.value("size", SIZE)
    )


def _typed(study: Study) -> list[str]:
    return list(dict.fromkeys(typed_words(controls.value("words", WORDS), study.train)))


def _figures(
    study: Study, block: Block, view: str, baseline: str, marked: tuple[str, str]
) -> tuple[go.Figure, dict[str, go.Figure]]:
    matrices = block.view(view, study.comparison, baseline)
    scale = Scale.covering(matrices.values(), is_ratio=view in ("robbed", "versus"))
    titles = {"mle": "Unsmoothed"} | study.titles
    figures = {"counts": heatmap("Counts", block, block.observed[0], None, marked)}
    figures |= {
        name: heatmap(titles[name], block, m, scale, marked) for name, m in matrices.items()
    }
    return colour_key(scale), figures


def _choose_cell(chart: str, rows: list[str], columns: list[str]) -> None:
    """Takes labels, not the block: Streamlit keeps old callbacks, and all that they hold."""
    for point in st.session_state[chart].selection.points[:1]:
        link.put("history", rows[point["y"]])
        link.put("word", columns[point["x"]])
        if link.get("tab") != "mass":
            link.put("tab", None)
