"""Two spaces: a word's neighbours in each, the aligned map, and the words that moved most."""

from collections.abc import Collection, Sequence

import numpy as np

from lmcore.plots.echarts import arrows, chart, grid, hidden_axis
from lmcore.plots.style import BLUE, GREY, ORANGE, Options
from lmcore.plots.tables import Bar, Bars, Matrices, Matrix, Scale
from lmcore.plots.word_points import word_series
from lmcore.word2vec.analysis.projection import Layout
from lmcore.word2vec.analysis.spaces import Move
from lmcore.word2vec.answers import Matches

COLOURS = BLUE, ORANGE  # of the first space and the second


def neighbour_bars(matches: Matches, shared: Collection[str], title: str, colour: str) -> Bars:
    """Neighbours that the other space has too are grey, so that the differences stand out."""
    bars = {
        word: Bar(word, [max(cosine, 0)], f"{cosine:.2f}", GREY if word in shared else colour)
        for word, cosine in matches
    }
    return Bars(bars, title, longest=1)


def aligned_map(first: Layout, second: Layout, marked: Collection[str] = ()) -> Options:
    """Each word is labelled where the first space has it. An arrow leads to its second place."""
    (words,) = word_series(first.words, first.points, dict.fromkeys(first.words, "First"), marked)
    words["label"] |= {"position": "left", "distance": 3}
    words["labelLayout"] = {"moveOverlap": "shiftY"}
    moves = arrows((*ends, COLOURS[1]) for ends in zip(first.points, second.points, strict=True))
    both = np.vstack([first.points, second.points])
    x, y = map(hidden_axis, both.min(axis=0) - 0.01, both.max(axis=0) + 0.01)
    return chart([moves, words], x, y, grid=grid(left=100, top=16, bottom=16))


def moves_matrix(moves: Sequence[Move], chosen: str | None = None) -> Matrices:
    """Each word's movement, beside that from a change of seed, on one scale."""
    words = [move.word for move in moves]
    table = np.array([(move.distance, move.by_seed) for move in moves], float)
    matrix = Matrix("1 − cosine", table, Scale.covering([table], palette="warm"), _two_places)
    marked = (words.index(chosen), 0) if chosen in words else None
    return Matrices(words, ["Here", "By seed"], {"moves": matrix}, "Moved most", marked)


def _two_places(value: float) -> str:
    return "–" if np.isnan(value) else f"{value:.2f}"
