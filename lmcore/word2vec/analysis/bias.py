"""Two measures of what a set of vectors associates with what.

A word's lean is its cosine with an axis between two sets of words (An et al. 2018). WEAT asks
whether the words X lean towards A, rather than B, more than the words Y do (Caliskan et al. 2017):

    s(w) = mean cos(w, a) − mean cos(w, b)
    d    = (mean s(x) − mean s(y)) / the standard deviation of s over X and Y together
"""

import math
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from lmcore import display
from lmcore.arrays import Floats
from lmcore.errors import LabError
from lmcore.term import named
from lmcore.word2vec.analysis.projection import on_axes
from lmcore.word2vec.answers import Match, Matches, warning_html
from lmcore.word2vec.vectors import Vectors, Words
from lmcore.word2vec.working import Working

SPLITS = 20_000  # If there are more ways than this to split the words, this many are drawn.
MAX_LIST = 500
LIMITS = (
    "This measures which words keep the same company in the training text, for these lists only. "
    "It says nothing of what is true of people, or of what anyone believes. Other lists or another "
    "seed can change it, and a value near 0 does not show that the vectors are fair."
)

_POLES = ("she her woman", "he his man")
_EXAMPLES = (
    (
        "nurse secretary librarian dancer florist teacher",
        "engineer pilot plumber carpenter judge farmer",
    ),
    ("home children kitchen garden wedding family", "work money office business trade war"),
    ("queen princess mother sister aunt witch", "king prince father brother uncle wizard"),
)


@dataclass(frozen=True, eq=False, repr=False)
class Weat:
    x: dict[str, float]  # word -> s(word)
    y: dict[str, float]
    p_value: (
        float  # the share of all splits of the words into X and Y that differ this much or more
    )
    exact: bool  # whether every split was tried
    missing: list[str]  # the listed words that have no vectors, and were left out
    diverged: bool

    @property
    def working(self) -> Working:
        x, y = (np.array(list(side.values())) for side in (self.x, self.y))
        first = named("m_X", x.mean(), "the mean of s over X")
        second = named("m_Y", y.mean(), "the same over Y")
        spread = named(r"\sigma", np.r_[x, y].std(ddof=1), "its standard deviation over both")
        return Working("d", (first - second) / spread)

    @property
    def effect_size(self) -> float:
        return self.working.value

    def __repr__(self) -> str:
        state = ", diverged" if self.diverged else ""
        return f"<Weat: effect size {self.effect_size:.2f}, p = {self.p_value:.2g}{state}>"

    def _repr_html_(self) -> str:
        sides = {"X": self.x, "Y": self.y}
        rows = [(w, name, f"{s:.3f}") for name, side in sides.items() for w, s in side.items()]
        caption = f"Effect size {self.effect_size:.2f}, p = {self.p_value:.2g}"
        missing = f"Left out: {', '.join(self.missing)}. " if self.missing else ""
        table = display.table(["Word", "List", "s(w)"], rows, caption)
        return warning_html(self.diverged) + table + display.paragraph(missing + LIMITS)


def lean(vectors: Vectors, words: Words, towards: Words, away_from: Words) -> Matches:
    """Each word's cosine with the axis between two poles, the highest first."""
    layout = on_axes(vectors, words, [(away_from, towards)])
    cosines = dict(zip(layout.words, layout.points[:, 0].tolist(), strict=True))
    ranked = sorted(map(Match._make, cosines.items()), key=lambda match: -match.cosine)
    return Matches(ranked, layout.axes[0], vectors.diverged)


def weat(vectors: Vectors, x: Words, y: Words, a: Words, b: Words, seed: int = 0) -> Weat:
    """A positive effect size says that X goes with A, and Y with B. The test is one-sided."""
    lists, missing = _found(vectors, {"X": x, "Y": y, "A": a, "B": b})
    targets = lists["X"] + lists["Y"]
    unit = {name: vectors.unit[vectors.rows(words)].astype(float) for name, words in lists.items()}
    s = np.vstack([unit["X"], unit["Y"]]) @ (unit["A"].mean(axis=0) - unit["B"].mean(axis=0))
    if not np.ptp(s):
        raise LabError("Every word of X and Y leans alike, so there is no effect size.")
    size, leans = len(lists["X"]), dict(zip(targets, s.tolist(), strict=True))
    return Weat(
        {word: leans[word] for word in lists["X"]},
        {word: leans[word] for word in lists["Y"]},
        *_permutation_test(s, size, seed),
        missing,
        vectors.diverged,
    )


def example_lists(vectors: Vectors) -> tuple[str, str, str, str]:
    """English lists X, Y, A and B to start from: those that these vectors know most of."""
    x, y = min(_EXAMPLES, key=lambda lists: len(vectors.find(" ".join(lists))[1]))
    return x, y, *_POLES


def _found(vectors: Vectors, typed: dict[str, Words]) -> tuple[dict[str, list[str]], list[str]]:
    lists, missing = {}, []
    for name, words in typed.items():
        if len(vectors.listed(words)) > MAX_LIST:
            raise LabError(f"List {name} has more than {MAX_LIST} words.")
        lists[name], absent = vectors.find(words)
        missing += absent
        if not lists[name]:
            raise LabError(
                f"No word of list {name} has a vector. Type words that these vectors have."
            )
    for first, second in ("XY", "AB"):
        if both := [word for word in lists[first] if word in lists[second]]:
            raise LabError(f"“{both[0]}” is in both {first} and {second}. Keep it in one of them.")
    return lists, list(dict.fromkeys(missing))


def _permutation_test(s: Floats, size: int, seed: int) -> tuple[float, bool]:
    """How often any `size` of the words add up to as much as the first `size` do."""
    bar = s[:size].sum() - 1e-12
    if math.comb(len(s), size) <= SPLITS:
        splits = np.array(list(combinations(range(len(s)), size)))
        return float((s[splits].sum(axis=1) >= bar).mean()), True
    shuffled = np.random.default_rng(seed).permuted(np.tile(s, (SPLITS, 1)), axis=1)
    # The split that was asked about counts too, so that p is never 0.
    return float((1 + (shuffled[:, :size].sum(axis=1) >= bar).sum()) / (1 + SPLITS)), False
