"""Scoring vectors on rated pairs, analogies and triples.

Each word is looked up as a typed word is. As in gensim, a question with an unknown word is left
out. That flatters a small vocabulary, so every score carries its coverage.
"""

import csv
from collections import Counter
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from lmcore import display
from lmcore.arrays import Flags, Floats, Ints
from lmcore.paths import SAMPLE_CORPORA
from lmcore.progress import Progress, silent, tracked
from lmcore.word2vec.analysis.questions import Questions, parse_questions
from lmcore.word2vec.answers import warning_html
from lmcore.word2vec.vectors import Vectors
from lmcore.word2vec.word_index import fold

MEASURES = {
    "pairs": "Spearman correlation",
    "analogies": "Analogies right",
    "triples": "Triples right",
}
_COSINES_AT_ONCE = 4_000_000
_FEWEST_AT_ONCE = 32  # questions: each batch reads all the vectors


@dataclass(frozen=True, eq=False, repr=False)
class Score:
    questions: Questions
    asked: Ints  # the positions of the questions whose words all have vectors
    outcomes: Floats  # for each of those: a pair's cosine, or else 1 if right and 0 if wrong
    answers: list[str]  # for each analogy or triple asked, the word that the vectors chose
    diverged: bool = False

    @cached_property
    def value(self) -> float | None:
        """Spearman's correlation for pairs, else the share right. None if nothing can be said."""
        if self.questions.kind == "pairs":
            return spearman(np.array(self.questions.ratings)[self.asked], self.outcomes)
        return float(self.outcomes.mean()) if self.covered else None

    @property
    def covered(self) -> int:
        return len(self.asked)

    @property
    def total(self) -> int:
        return len(self.questions.rows)

    @property
    def coverage(self) -> float:
        return self.covered / self.total

    def sections(self) -> dict[str, tuple[int, int, int]]:
        """For each section of analogies or triples: how many were right, asked and in the file."""
        names = self.questions.sections
        asked = Counter(names[i] for i in self.asked.tolist())
        right = Counter(names[i] for i in self.asked[self.outcomes == 1].tolist())
        return {name: (right[name], asked[name], size) for name, size in Counter(names).items()}

    def mistakes(self) -> list[tuple[tuple[str, ...], str]]:
        """Each analogy or triple that went wrong, with the word that was chosen."""
        wrong = np.flatnonzero(self.outcomes == 0).tolist() if self.answers else []
        return [(self.questions.rows[self.asked[i]], self.answers[i]) for i in wrong]

    def __repr__(self) -> str:
        value = "none" if self.value is None else f"{self.value:.3f}"
        asked = f"{self.covered:,} of {self.total:,} {self.questions.kind}"
        return f"<Score: {value} on {asked}{', diverged' if self.diverged else ''}>"

    def _repr_html_(self) -> str:
        kind = self.questions.kind
        rows = [("All", format_score(kind, self.value), f"{self.covered:,} of {self.total:,}")]
        if kind != "pairs" and any(self.questions.sections):
            rows += [
                (
                    name,
                    format_score(kind, right / asked if asked else None),
                    f"{asked:,} of {size:,}",
                )
                for name, (right, asked, size) in self.sections().items()
            ]
        headings = ["Section", MEASURES[kind], f"{kind.title()} asked"]
        return warning_html(self.diverged) + display.table(headings, rows)


def format_score(kind: str, value: float | None) -> str:
    if value is None:
        return "none"
    return f"{value:.3f}" if kind == "pairs" else f"{value:.1%}"


def evaluate(vectors: Vectors, questions: Questions, progress: Progress = silent) -> Score:
    asked, rows = _answerable(vectors, questions, progress)
    if questions.kind == "pairs":
        cosines = _cosines(vectors, rows[:, 0], rows[:, 1])
        return Score(questions, asked, cosines, [], vectors.diverged)
    if questions.kind == "triples":
        word, closer, further = rows.T
        right = _cosines(vectors, word, closer) > _cosines(vectors, word, further)
        chosen = np.where(right, closer, further)
    else:
        chosen, right = _solve(vectors, rows, progress)
    answers = [vectors.words[row] if row >= 0 else "" for row in chosen.tolist()]
    return Score(questions, asked, right.astype(float), answers, vectors.diverged)


def _answerable(vectors: Vectors, questions: Questions, progress: Progress) -> tuple[Ints, Ints]:
    """The positions of the questions that can be asked, and the rows of their words."""
    words = dict.fromkeys(word for row in questions.rows for word in row)
    found = {
        w: vectors.index.find(w) for w in tracked(words, len(words), "Finding words", progress)
    }
    known = {word: -1 if row is None else row for word, row in found.items()}
    rows = np.array([[known[word] for word in row] for row in questions.rows])
    answerable = rows.min(axis=1) >= 0
    if questions.kind == "analogies":
        # Lemmas make one word of "eat" and "ate", which leaves nothing to ask about them.
        for merged in np.flatnonzero((rows[:, :3] == rows[:, 3:]).any(axis=1)).tolist():
            *given, expected = questions.rows[merged]
            answerable[merged] &= expected in given
    return np.flatnonzero(answerable), rows[answerable]


def _cosines(vectors: Vectors, first: Ints, second: Ints) -> Floats:
    return np.einsum("ij,ij->i", vectors.unit[first], vectors.unit[second])


def _solve(vectors: Vectors, rows: Ints, progress: Progress) -> tuple[Ints, Flags]:
    """For each (a, b, c, d), the word nearest to b - a + c (-1 if none), and whether it is d.

    The three given words can't be chosen, in any case, and d is right in any case.
    """
    unit, folded = vectors.unit, vectors.index.folded_rows
    stands_for = np.arange(len(vectors))
    if len(folded) < len(vectors):
        stands_for = np.array([folded[fold(word)] for word in vectors.words])
    variants = np.flatnonzero(stands_for != np.arange(len(vectors)))

    chosen = np.empty(len(rows), int)
    batch = max(_FEWEST_AT_ONCE, _COSINES_AT_ONCE // len(vectors))
    for start in range(0, len(rows), batch):
        progress("Solving analogies", start / len(rows))
        a, b, c, d = rows[start : start + batch].T
        each, given = np.arange(len(a)), stands_for[np.array([a, b, c])]
        cosines = (unit[b] - unit[a] + unit[c]) @ unit.T
        of_expected = np.where((d != a) & (d != b) & (d != c), cosines[each, d], -np.inf)
        cosines[each, given] = -np.inf
        question, variant = np.nonzero((given[:, :, None] == stands_for[variants]).any(axis=0))
        cosines[question, variants[variant]] = -np.inf
        cosines[each, d] = of_expected  # "essen is to Essen" may ask for a given word's capital
        best = cosines.argmax(axis=1)
        chosen[start : start + batch] = np.where(np.isfinite(cosines[each, best]), best, -1)
    return chosen, (chosen >= 0) & (stands_for[chosen] == stands_for[rows[:, 3]])


def pearson(first: Floats, second: Floats) -> float | None:
    return float(np.corrcoef(first, second)[0, 1]) if _both_vary(first, second) else None


def spearman(first: Floats, second: Floats) -> float | None:
    from scipy.stats import spearmanr  # slow to import

    return float(spearmanr(first, second).statistic) if _both_vary(first, second) else None


def _both_vary(first: Floats, second: Floats) -> bool:
    """If not, there is no correlation to speak of."""
    return len(first) > 1 and bool(np.ptp(first) > 0 and np.ptp(second) > 0)


@dataclass(frozen=True, eq=False)
class AnswerKey:
    """What a made-up corpus was built to teach."""

    analogies: Questions
    groups: dict[str, str]  # word -> group


@cache
def small_world_key() -> AnswerKey:
    analogies = (SAMPLE_CORPORA / "small_world_analogies.txt").read_text(encoding="utf-8")
    groups = (SAMPLE_CORPORA / "small_world_groups.csv").read_text(encoding="utf-8")
    rows = csv.DictReader(groups.splitlines())
    return AnswerKey(parse_questions(analogies), {row["word"]: row["group"] for row in rows})
