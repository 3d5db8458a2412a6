"""Counting: a table of counts, its weights, and SVD. Any cell or cosine opens into its formula."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lmcore import LabError
from lmcore.plots.word2vec import counting as plots
from lmcore.word2vec import evaluate
from lmcore.word2vec.analysis.evaluation import MEASURES, format_score
from lmcore.word2vec.counting.counted import Counted
from lmcore.word2vec.counting.settings import WEIGHTINGS
from lmcore.word2vec.counting.table import CountTable, TablePart
from lmcore.word2vec.working import Working
from pages.parts import controls, panels
from pages.parts.messages import code
from pages.state import link
from pages.word2vec_panels import ready_made
from pages.word2vec_panels.lab import Word2vecLab
from pages.word2vec_panels.ready_made import COUNTING_RULES

MOST_WORDS = 8
WORD_COLUMNS, DOCUMENT_COLUMNS = 5, 4
EXAMPLE = ["king", "queen", "paris", "rome"]
STYLE = """<style>
.st-key-panel { --tallest-row: max(30px, (100vh - 520px) / 9) }
.st-key-count-working .base:has(.mfrac) { margin-block: 0.2em }
</style>"""


@dataclass(frozen=True)
class Opened:
    """The number whose formula is shown: a cell of the table, or one of the cosines."""

    is_cosine: bool
    row: int
    column: int


def show(lab: Word2vecLab) -> None:
    st.html(STYLE)
    slots = _controls()
    table = ready_made.table(lab.chosen)
    part = _typed_part(table, slots)
    opened = _opened(part)
    cell = None if opened.is_cosine else (opened.row, opened.column)
    pick = partial(_open, "cell")

    left, right = st.columns([2, 1], gap="medium")
    with left, st.container(gap=None):
        first, second = st.columns(2)
        with first:
            counts = plots.count_matrix(part, "1. Count", cell)
            panels.chart(counts, "Counts of words with their contexts.", on_pick=pick)
        with second:
            weights = plots.weight_matrix(part, f"2. Weight: {WEIGHTINGS[part.weighting]}", cell)
            panels.chart(weights, "The same cells, weighted.", on_pick=pick)
        below = st.container(key="count-working", gap="xsmall")
    if cell:  # It doesn't wait for the SVD.
        with below:
            word, context = part.words[opened.row], part.contexts[opened.column]
            working = table.cell_working(word, part.columns[opened.column])
            _working(f"*w* is {code(word)} and *c* is {code(context)}.", working)
    with right:
        counted = _svd(lab, table)
        _cosines(table, counted, part.words, opened, below)


def _controls() -> list[DeltaGenerator]:
    """Draws those that don't depend on the table, and leaves room for the two that do."""

    def draw(name: str, widget: controls.Widget | None = None, **options: object) -> None:
        controls.control(f"count_{name}", COUNTING_RULES[f"count_{name}"], widget, None, **options)

    settings = ready_made.counting_settings()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        slots = [st.container(width=200)]
        draw("contexts", width=135)
        slots.append(st.container(width=150))
        if settings.contexts == "words":
            draw("window", width=125)
        draw("weighting", st.segmented_control, required=True)
        more = st.toggle(
            "More", key="word2vec more counting", help="The settings that matter less."
        )
    if more:
        with st.container(horizontal=True):
            draw("min_count", width=170)
            draw("context_exponent", width=170, step=0.25, disabled=settings.weighting != "ppmi")
            draw("singular_power", width=170, step=0.25)
    return slots


def _typed_part(table: CountTable, slots: list[DeltaGenerator]) -> TablePart:
    index, by_words = table.index, table.settings.contexts == "words"
    example = EXAMPLE if all(word in index.rows for word in EXAMPLE) else table.example_words()
    with slots[0]:
        help_text = f"The table's rows: up to {MOST_WORDS} words of the text."
        words = index.split(controls.text("count_words", "Words", help_text, " ".join(example)))
    with slots[1]:
        kind = "Context words" if by_words else f"Numbers of {table.settings.contexts}, from 1,"
        help_text = f"{kind} to show: up to {MOST_WORDS}. Left empty, telling ones are chosen."
        typed = controls.text("count_columns", "Columns", help_text, placeholder="Automatic")
    contexts = index.split(typed)
    if max(len(words), len(contexts)) > MOST_WORDS:
        st.caption(f"Only the first {MOST_WORDS} rows and columns are shown.")
    words, contexts = words[:MOST_WORDS], contexts[:MOST_WORDS]
    if by_words or not contexts:
        return table.part(words, contexts or (WORD_COLUMNS if by_words else DOCUMENT_COLUMNS))
    size = table.counts.shape[1]
    if not all(number.isdecimal() and 1 <= int(number) <= size for number in contexts):
        raise LabError(f"For the columns, type numbers from 1 to {size:,}, or nothing.")
    return table.part(words, [int(number) - 1 for number in contexts])


def _open(kind: str, name: str, row: int, column: int) -> None:
    link.put("count_open", f"{kind},{row},{column}")


def _opened(part: TablePart) -> Opened:
    """What the link names, if it is on the screen; or else the first word's heaviest cell."""
    if named := re.fullmatch(r"(cell|cosine),(\d),(\d)", link.get("count_open") or "", re.ASCII):
        opened = Opened(named[1] == "cosine", int(named[2]), int(named[3]))
        rows, columns = (len(part.words) - 1, 3) if opened.is_cosine else part.counts.shape
        if opened.row < rows and opened.column < columns:
            return opened
    return Opened(False, 0, int(part.weights[0].argmax()))


def _svd(lab: Word2vecLab, table: CountTable) -> Counted:
    with st.container(key="count-svd", gap=None):
        rule = replace(COUNTING_RULES["count_dim"], label="**3. SVD**: dimensions to keep")
        controls.control("count_dim", rule, st.slider)
        counted = ready_made.counted(lab.chosen)
        notice = f"They keep **{counted.share_kept:.0%}** of the table's sum of squares."
        if key := lab.answer_key:
            score = format_score("analogies", evaluate(counted.vectors, key.analogies).value)
            notice += f"  \n{MEASURES['analogies']}: **{score}** of the answer key."
        panels.chart(
            plots.singular_values(counted),
            "Bar chart of the singular values.",
            " ".join([notice, *counted.notes]),
            key="singular values",
            height=90,
        )
    return counted


def _cosines(
    table: CountTable, counted: Counted, words: list[str], opened: Opened, below: DeltaGenerator
) -> None:
    word, *others = words
    if not others:
        st.markdown("Type a second word to see their cosine after each step.")
        return
    steps: dict[str, Callable[[str, str], Working]] = {
        "Count": partial(table.cosine_working, weighted=False),
        "Weight": table.cosine_working,
        "SVD": counted.vectors.cosine_working,
    }
    workings = {step: [work(word, other) for other in others] for step, work in steps.items()}
    values = {step: np.array([one.value for one in column]) for step, column in workings.items()}
    marked = (opened.row, opened.column) if opened.is_cosine else None
    figure = plots.cosine_matrix(word, others, values, marked)
    panels.chart(figure, "Cosines after each step.", on_pick=partial(_open, "cosine"))
    if marked:
        step = list(steps)[opened.column]
        with below:
            rows = f"*u* is {code(word)} and *v* is {code(others[opened.row])}"
            _working(f"{rows}, after step {opened.column + 1}.", workings[step][opened.row])


def _working(subject: str, working: Working) -> None:
    """The formula, over what was worked out on the way (left) and what was counted (right)."""
    st.markdown(f"{subject} :gray[Click any cell or cosine to open it.]")
    st.markdown(rf"$\displaystyle {' '.join(working.lines)}$")
    left = [rf"$\displaystyle {entry.latex}$" for entry in working.definitions if entry.working]
    right = [f"${e.latex}$ :gray[{e.meaning}]" for e in working.definitions if not e.working]
    if products := [part for entry in working.definitions for part in entry.parts]:
        left, right = right, [f"{code(part.label)} ${part.latex}$" for part in products]
    for column, lines in zip(st.columns(2), filter(None, [left, right]), strict=False):
        column.markdown("  \n".join(lines))
