"""Flat pictures of word vectors: PCA, t-SNE, axes made of words, and the plane of an analogy.

All of them start from vectors of length 1, so that near on the map stands for a high cosine.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from lmcore.arrays import Floats
from lmcore.errors import LabError
from lmcore.word2vec.answers import Analogy
from lmcore.word2vec.vectors import Vectors, Words, unit_rows

MAX_TSNE_WORDS = 1_000
COMMONEST_LEFT_OUT = 200
POLE_WORDS_NAMED = 3


@dataclass(frozen=True, eq=False)
class Layout:
    words: list[str]
    points: Floats  # a row for each word
    axes: list[str]  # a title for each column
    variance: list[float]  # for PCA, the share of the words' variance along each axis


def words_to_map(vectors: Vectors, count: int, first: Collection[str] = ()) -> list[str]:
    """Those of `first` that have vectors, then frequent words.

    The very commonest come last: "the" and "of" keep company with everything.
    """
    skipped = min(COMMONEST_LEFT_OUT, len(vectors) // 8)
    frequent = [*vectors.words[skipped : skipped + count], *vectors.words[:skipped]]
    return list(dict.fromkeys([word for word in first if word in vectors] + frequent))[:count]


def principal_axes(centred: Floats, count: int) -> tuple[Floats, Floats]:
    """The `count` directions of most variance, as columns, and the share along each."""
    from scipy.linalg import svd

    _, singular, directions = svd(centred.astype(np.float64), full_matrices=False)
    found = min(count, len(singular))
    axes, shares = np.zeros((centred.shape[1], count)), np.zeros(count)
    axes[:, :found] = directions[:found].T
    shares[:found] = singular[:found] ** 2 / ((singular**2).sum() or 1)
    # An axis and its opposite are equally good. This choice is the same on every machine.
    return axes * np.sign(axes[np.abs(axes).argmax(axis=0), range(count)]), shares


def pca(vectors: Vectors, words: Words, dimensions: int = 2) -> Layout:
    words, unit = _selected(vectors, words)
    centred = unit - unit.mean(axis=0)
    axes, shares = principal_axes(centred, dimensions)
    titles = [f"Component {i} ({share:.0%} of the variance)" for i, share in enumerate(shares, 1)]
    return Layout(words, centred @ axes, titles, shares.tolist())


def tsne(vectors: Vectors, words: Words, perplexity: float = 15, seed: int = 0) -> Layout:
    """The perplexity is lowered if there are too few words for it."""
    words = vectors.listed(words)
    if not 3 <= len(words) <= MAX_TSNE_WORDS:
        raise LabError(f"t-SNE takes from 3 to {MAX_TSNE_WORDS:,} words, not {len(words):,}.")
    from sklearn.manifold import TSNE

    start = pca(vectors, words)
    spread = start.points[:, 0].std()
    if not spread:
        raise LabError("These words all have the same direction, so t-SNE has nothing to arrange.")
    model = TSNE(
        perplexity=min(perplexity, max((len(words) - 1) / 3, 1)),
        init=start.points * 1e-4 / spread,
        max_iter=500,
        random_state=seed,
    )
    return Layout(start.words, model.fit_transform(_selected(vectors, words)[1]), ["", ""], [])


def axis(vectors: Vectors, start: Words, end: Words) -> tuple[Floats, str]:
    """The direction from the mean of one pole's words to the other's, and a title for it."""
    poles = vectors.rows(start), vectors.rows(end)
    if not all(poles):
        raise LabError("An axis needs at least one word at each end.")
    names = [", ".join(vectors.words[row] for row in rows[:POLE_WORDS_NAMED]) for rows in poles]
    if set(poles[0]) == set(poles[1]):
        raise LabError(f"An axis needs different words at its two ends, not “{names[0]}” twice.")
    first, second = (unit_rows(vectors.matrix[rows]).mean(axis=0) for rows in poles)
    more = ["…" if len(rows) > POLE_WORDS_NAMED else "" for rows in poles]
    return unit_rows((second - first)[None])[0], f"{names[0]}{more[0]}  ⟷  {names[1]}{more[1]}"


def on_axes(vectors: Vectors, words: Words, ends: Sequence[tuple[Words, Words]]) -> Layout:
    """Each axis runs between two poles of one or more words. A word's place is its cosine."""
    words, unit = _selected(vectors, words)
    directions, titles = zip(*(axis(vectors, *poles) for poles in ends), strict=True)
    return Layout(words, unit @ np.array(directions).T, list(titles), [])


def analogy_plane(vectors: Vectors, analogy: Analogy) -> Layout:
    """a, b and c in the one plane that holds all three, and the answers' shadows on it.

    The first axis runs along b - a. The point b - a + c lies in the plane too.
    """
    found = [analogy.answers[0], *filter(None, [analogy.expected])]
    answers = dict.fromkeys(match.word for match in found)
    words, unit = _selected(vectors, [analogy.a, analogy.b, analogy.c, *answers])
    offsets = unit - unit[0]
    across = unit_rows(offsets[1:2])[0]
    up = unit_rows(offsets[2:3] - (offsets[2] @ across) * across)[0]
    return Layout(words, offsets @ np.array([across, up]).T, ["", ""], [])


def clusters(vectors: Vectors, words: Words, count: int = 8) -> dict[str, str]:
    """Word -> cluster, by Ward's method in the full space. Its most central words name each."""
    from sklearn.cluster import AgglomerativeClustering

    words, unit = _selected(vectors, words)
    labels = np.zeros(len(words), int)
    if len(words) > 3:
        labels = AgglomerativeClustering(min(count, len(words) // 2)).fit_predict(unit)
    names = {}
    for label in set(labels):
        members = np.flatnonzero(labels == label)
        central = members[np.argsort(-unit[members] @ unit[members].mean(axis=0))]
        names[label] = ", ".join(words[member] for member in central[:2]) + "…"
    return {word: names[label] for word, label in zip(words, labels, strict=True)}


def _selected(vectors: Vectors, typed: Words) -> tuple[list[str], Floats]:
    rows = [vectors.row(word) for word in vectors.listed(typed)]
    if not rows:
        raise LabError("A map needs at least one word.")
    return [vectors.words[row] for row in rows], unit_rows(vectors.matrix[rows])
