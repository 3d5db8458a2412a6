"""Two spaces: a word's neighbours in each, the aligned map, and the words that moved most."""

from collections.abc import Collection, Sequence

import numpy as np

from lmcore.arrays import Floats
from lmcore.plots.echarts import arrows, chart, grid, hidden_axis, label, labels, rounded
from lmcore.plots.style import BLUE, GREY, ORANGE, Options
from lmcore.plots.tables import Bar, Bars, Matrices, Matrix, Scale
from lmcore.word2vec.analysis.projection import Layout
from lmcore.word2vec.analysis.spaces import Move
from lmcore.word2vec.answers import Matches

COLOURS = BLUE, ORANGE  # of the first space and the second
LABEL_SIZE = 0.28, 0.075  # as shares of the map's width and height


def neighbour_bars(matches: Matches, shared: Collection[str], title: str, colour: str) -> Bars:
    """Neighbours that the other space has too are grey, so that the differences stand out."""
    bars = {
        word: Bar(word, [max(cosine, 0)], f"{cosine:.2f}", GREY if word in shared else colour)
        for word, cosine in matches
    }
    return Bars(bars, title, longest=1)


def aligned_map(first: Layout, second: Layout, marked: Collection[str] = ()) -> Options:
    """Each word is labelled where the first space has it. An arrow leads to its second place."""
    both = np.vstack([first.points, second.points])
    low, size = both.min(axis=0), np.ptp(both, axis=0) + 1e-9
    starts, ends = ((layout.points - low) / size for layout in (first, second))
    spots = _label_spots(starts)
    words = [label(w, spot, COLOURS[0], "left") for w, spot in zip(first.words, spots, strict=True)]
    for item in words:
        item["label"]["fontWeight"] = "bold" if item["name"] in marked else "normal"
    series = [
        arrows(((*line, GREY) for line in zip(spots, starts, strict=True)), width=1, head=0),
        arrows((*line, COLOURS[1]) for line in zip(starts, ends, strict=True)),
        {"type": "scatter", "data": rounded(starts), "color": COLOURS[0], "silent": True},
        labels(words),
    ]
    x, y = hidden_axis(0, 1), hidden_axis(spots[:, 1].min(initial=0), 1)
    return chart(series, x, y, grid=grid(left=100, top=16, bottom=16))


def _label_spots(points: Floats) -> Floats:
    """From the top down, each label is lowered until it is clear of those above it."""
    spots, downwards = points.copy(), np.argsort(-points[:, 1])
    for place, word in enumerate(downwards):
        above = spots[downwards[:place]]
        in_line = above[np.abs(above[:, 0] - spots[word, 0]) < LABEL_SIZE[0], 1]
        spots[word, 1] = min(spots[word, 1], in_line.min(initial=np.inf) - LABEL_SIZE[1])
    return spots


def moves_matrix(moves: Sequence[Move], chosen: str | None = None) -> Matrices:
    """Each word's movement, beside that from a change of seed, on one scale."""
    words = [move.word for move in moves]
    table = np.array([(move.distance, move.by_seed) for move in moves], float)
    matrix = Matrix("1 − cosine", table, Scale.covering([table], palette="warm"), _two_places)
    marked = (words.index(chosen), 0) if chosen in words else None
    return Matrices(words, ["Here", "By seed"], {"moves": matrix}, "Moved most", marked)


def _two_places(value: float) -> str:
    return "–" if np.isnan(value) else f"{value:.2f}"
