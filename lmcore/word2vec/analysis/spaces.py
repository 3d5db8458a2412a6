"""Two sets of vectors side by side: which words keep different company in each?

No two runs put their axes in the same place. So the second space is first turned to lie as near to
the first as it can, on the words that they share: orthogonal Procrustes, as in Hamilton et al.
(2016). What distance is left is the word's movement, 1 − cosine.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lmcore import display
from lmcore.arrays import Floats, Ints, largest
from lmcore.errors import LabError
from lmcore.word2vec.analysis.projection import Layout, principal_axes, words_to_map
from lmcore.word2vec.answers import warning_html
from lmcore.word2vec.vectors import Vectors, Words, unit_rows

MOST_WORDS = (
    5_000  # The commonest shared words are aligned and ranked: rarer ones are mostly noise.
)


class Move(NamedTuple):
    word: str
    distance: float
    by_seed: float | None  # its distance between two seeds of one run, if that is known


@dataclass(frozen=True, eq=False, repr=False)
class TwoSpaces:
    first: Vectors
    second: Vectors
    words: list[str]  # those that were aligned, as the first space spells them
    shared: int  # how many words the two have in common
    centres: tuple[Floats, Floats]  # each space's mean direction, which is taken away
    turn: Floats  # from the second space's axes to the first's

    @property
    def diverged(self) -> bool:
        return self.first.diverged or self.second.diverged

    @property
    def notes(self) -> list[str]:
        if len(self.words) >= 3 * len(self.turn):
            return []
        return [
            f"{len(self.words):,} shared words are few for {len(self.turn)} dimensions. The turn "
            "can fit almost anything to them, so the movements come out too small."
        ]

    def aligned(self, words: Words) -> tuple[Floats, Floats]:
        """The words' directions in the first space, and in the second once it has been turned."""
        rows = [[space.row(word) for word in self.first.listed(words)] for space in self._spaces]
        first, second = (
            _centred(space.matrix[at], centre, len(self.turn))
            for space, at, centre in zip(self._spaces, rows, self.centres, strict=True)
        )
        return first, second @ self.turn

    def distances(self, words: Words) -> Floats:
        """From 0 for a word that stayed, through 1 for no relation, to 2."""
        return (1 - np.einsum("ij,ij->i", *self.aligned(words))).clip(0, 2)

    @cached_property
    def _all_distances(self) -> Floats:
        return self.distances(self.words)

    @property
    def typical_distance(self) -> float:
        return float(np.median(self._all_distances))

    def moved_most(self, count: int = 10, seeds: "TwoSpaces | None" = None) -> list[Move]:
        """`seeds` compares two runs that differ only in their seed, and so measures noise."""
        ranked = largest(self._all_distances, count).tolist()
        return [self.move(self.words[row], seeds) for row in ranked]

    def move(self, word: str, seeds: "TwoSpaces | None" = None) -> Move:
        by_seed = seeds.move(word).distance if seeds is not None and seeds.has(word) else None
        return Move(self.first.spelling(word), float(self.distances([word])[0]), by_seed)

    def has(self, word: str) -> bool:
        return all(space.index.find(word) is not None for space in self._spaces)

    def map(self, word: str | None = None, count: int = 30) -> tuple[Layout, Layout]:
        """Each space on the same two axes: a word and its neighbours in both, or common words."""
        if word is None:
            shown = [word for word in words_to_map(self.first, 3 * count) if self.has(word)]
            shown = shown if len(shown) >= count else self.words
        else:
            both = zip(*(space.neighbours(word, 5 * count) for space in self._spaces), strict=False)
            shown = [word, *(match.word for pair in both for match in pair if self.has(match.word))]
        shown = self.first.find(shown)[0][:count]
        first, second = self.aligned(shown)
        centre = (first + second).mean(axis=0) / 2
        axes, shares = principal_axes(np.vstack([first, second]) - centre, 2)
        return (
            Layout(shown, (first - centre) @ axes, ["", ""], shares.tolist()),
            Layout(shown, (second - centre) @ axes, ["", ""], shares.tolist()),
        )

    @property
    def _spaces(self) -> tuple[Vectors, Vectors]:
        return self.first, self.second

    def __repr__(self) -> str:
        median, state = self.typical_distance, ", diverged" if self.diverged else ""
        return f"<TwoSpaces: {self.shared:,} shared words, median distance {median:.3f}{state}>"

    def _repr_html_(self) -> str:
        rows = [(move.word, f"{move.distance:.3f}") for move in self.moved_most()]
        caption = f"Moved most; the median is {self.typical_distance:.3f}"
        table = display.table(["Word", "1 − cosine"], rows, caption)
        return warning_html(self.diverged) + table + "".join(map(display.paragraph, self.notes))


def align(first: Vectors, second: Vectors) -> TwoSpaces:
    """The spaces may differ in their words and in their dimensions."""
    from scipy.linalg import orthogonal_procrustes

    # A space that knows its corpus is in order of frequency, so its words are gone through.
    led_by_second = first.index.corpus is None and second.index.corpus is not None
    pairs = _shared_rows(second, first)[:, ::-1] if led_by_second else _shared_rows(first, second)
    if len(pairs) < 3:
        raise LabError("The two spaces share fewer than three words, so they can't be aligned.")
    rows, dim = pairs[:MOST_WORDS].T, max(first.dim, second.dim)
    ours, theirs = first.matrix[rows[0]], second.matrix[rows[1]]
    centres = unit_rows(ours).mean(axis=0), unit_rows(theirs).mean(axis=0)
    turn, _ = orthogonal_procrustes(
        _centred(theirs, centres[1], dim), _centred(ours, centres[0], dim)
    )
    words = [first.words[row] for row in rows[0].tolist()]
    return TwoSpaces(first, second, words, len(pairs), centres, turn)


def _shared_rows(leader: Vectors, other: Vectors) -> Ints:
    """Each word's row in both. Words must be spelt alike, and a vector of zeros is no vector."""
    rows = other.index.rows
    pairs = np.array([(i, rows[w]) for i, w in enumerate(leader.words) if w in rows], int).reshape(
        -1, 2
    )
    return pairs[leader.matrix[pairs[:, 0]].any(axis=1) & other.matrix[pairs[:, 1]].any(axis=1)]


def _centred(matrix: Floats, centre: Floats, dim: int) -> Floats:
    """Directions from the centre, with zeros for the dimensions that only the other space has."""
    directions = unit_rows(unit_rows(matrix).astype(np.float64) - centre)
    return np.pad(directions, [(0, 0), (0, dim - matrix.shape[1])])
