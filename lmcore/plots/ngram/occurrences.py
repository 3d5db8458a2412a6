"""Counts beside the text that they came from."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

import numpy as np

from lmcore.ngram import Comparison
from lmcore.ngram.analysis.occurrences import Company, Occurrences, Passage
from lmcore.plots.ngram.smoother_marks import colours
from lmcore.plots.tables import Bar, Bars, Matrices, Matrix, Scale, TableFigure

LISTED = 3  # of the tokens before a word


@dataclass(frozen=True)
class MarkedSentences(TableFigure):
    found: Occurrences

    def html(self) -> str:
        found = self.found
        title = "The training text" if found.is_whole_text else "In the training text"
        lines = "".join(map(_line, found.passages)) or "<p>It never occurs.</p>"
        return f'<div class="lm-figure"><header><b>{title}</b></header>{lines}</div>'


def _line(passage: Passage) -> str:
    tokens = zip(map(escape, passage.tokens), passage.marked, strict=True)
    marked = " ".join(
        f"<mark>{token}</mark>" if is_marked else token for token, is_marked in tokens
    )
    return f"<p>{marked.replace('</mark> <mark>', ' ')}</p>"


def count_bars(words: Sequence[Company]) -> Bars:
    (colour,) = colours(["absolute"]).values()
    bars = {word.word: Bar(word.word, [word.count], f"{word.count:,}", colour) for word in words}
    return Bars(bars, "Count: how often it occurs")


def company_bars(words: Sequence[Company]) -> Bars:
    (colour,) = colours(["kneser_ney"]).values()

    def bar(word: Company) -> Bar:
        listed = ", ".join(word.before[:LISTED]) + ", …" * (len(word.before) > LISTED)
        title = f"{word.word} (after {listed or 'nothing'})"
        return Bar(title, [len(word.before)], f"{len(word.before):,}", colour)

    title = "Continuation count: how many different tokens it follows"
    return Bars({word.word: bar(word) for word in words}, title)


def word_table(comparison: Comparison, history: str, words: Sequence[str]) -> Matrices:
    """A row for each word after the history, and a column for each model."""
    models = comparison.models.values()
    values = np.array([[model.probability(word, history) for model in models] for word in words])
    matrix = Matrix("P(w | h)", values, Scale.covering([values], logarithmic=True))
    title = f"Each word's probability after “{history}”" if history else "Each word's probability"
    return Matrices(words, list(comparison.titles.values()), {"words": matrix}, title)
