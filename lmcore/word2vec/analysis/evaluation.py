"""Scoring vectors on rated pairs, analogies and triples.

As in gensim, case is ignored and a question with an unknown word is left out. That flatters a
small vocabulary, so every score carries its coverage.
"""

import csv
from dataclasses import dataclass
from functools import cache

import numpy as np

from lmcore.arrays import Floats, Ints
from lmcore.paths import SAMPLE_CORPORA
from lmcore.progress import Progress, silent
from lmcore.word2vec.analysis.questions import Questions, parse_questions
from lmcore.word2vec.vectors import Vectors
from lmcore.word2vec.word_index import fold

MEASURES = {
    "pairs": "Spearman correlation",
    "analogies": "Analogies right",
    "triples": "Triples right",
}
_COSINES_AT_ONCE = 2_000_000


@dataclass(frozen=True, eq=False, repr=False)
class Score:
    questions: Questions
    asked: Ints  # the positions of the questions whose words all have vectors
    outcomes: Floats  # for each of those: a pair's cosine, or else 1 if right and 0 if wrong
    answers: list[str]  # for each analogy or triple asked, the word that the vectors chose

    @property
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
        names = np.array(self.questions.sections)
        return {
            name: (
                int(self.outcomes[names[self.asked] == name].sum()),
                int((names[self.asked] == name).sum()),
                int((names == name).sum()),
            )
            for name in dict.fromkeys(self.questions.sections)
        }

    def mistakes(self) -> list[tuple[tuple[str, ...], str]]:
        """Each analogy or triple that went wrong, with the word that was chosen."""
        wrong = np.flatnonzero(self.outcomes == 0).tolist() if self.answers else []
        return [(self.questions.rows[self.asked[i]], self.answers[i]) for i in wrong]

    def __repr__(self) -> str:
        value = "none" if self.value is None else f"{self.value:.3f}"
        return f"<Score: {value} on {self.covered:,} of {self.total:,} {self.questions.kind}>"


def evaluate(vectors: Vectors, questions: Questions, progress: Progress = silent) -> Score:
    known = vectors.lexicon.folded_rows
    rows = np.array([[known.get(word, -1) for word in row] for row in questions.rows])
    asked = np.flatnonzero((rows >= 0).all(axis=1))
    rows = rows[asked]
    if questions.kind == "pairs":
        return Score(questions, asked, _cosines(vectors, rows[:, 0], rows[:, 1]), [])
    if questions.kind == "triples":
        word, right, further = rows[:, 0], rows[:, 1], rows[:, 2]
        is_closer = _cosines(vectors, word, right) > _cosines(vectors, word, further)
        chosen = np.where(is_closer, right, further)
    else:
        right, chosen = rows[:, 3], _solve(vectors, rows[:, :3], progress)
    answers = [vectors.words[row] if row >= 0 else "" for row in chosen.tolist()]
    return Score(questions, asked, (chosen == right).astype(float), answers)


def _cosines(vectors: Vectors, first: Ints, second: Ints) -> Floats:
    return np.einsum("ij,ij->i", vectors.unit[first], vectors.unit[second])


def _solve(vectors: Vectors, given: Ints, progress: Progress) -> Ints:
    """For each row (a, b, c), the word nearest to b - a + c, other than those three; -1 if none."""
    unit, known = vectors.unit, vectors.lexicon.folded_rows
    stands_for = np.arange(len(vectors))
    if len(known) < len(vectors):
        stands_for = np.array([known[fold(word)] for word in vectors.words])
    variants = np.flatnonzero(stands_for != np.arange(len(vectors)))

    chosen = np.empty(len(given), int)
    batch = max(1, _COSINES_AT_ONCE // len(vectors))
    for start in range(0, len(given), batch):
        progress("Solving analogies", start / len(given))
        a, b, c = words = given[start : start + batch].T
        cosines = (unit[b] - unit[a] + unit[c]) @ unit.T
        cosines[np.arange(len(a)), words] = -np.inf
        question, variant = np.nonzero((words[:, :, None] == stands_for[variants]).any(axis=0))
        cosines[question, variants[variant]] = -np.inf
        best = cosines.argmax(axis=1)
        found = np.isfinite(cosines[np.arange(len(a)), best])
        chosen[start : start + batch] = np.where(found, stands_for[best], -1)
    return chosen


def pearson(first: Floats, second: Floats) -> float | None:
    """None where either side doesn't vary, so that there is no correlation to speak of."""
    if len(first) < 2 or np.ptp(first) == 0 or np.ptp(second) == 0:
        return None
    return float(np.corrcoef(first, second)[0, 1])


def spearman(first: Floats, second: Floats) -> float | None:
    return pearson(_ranks(first), _ranks(second))


def _ranks(values: Floats) -> Floats:
    """Tied values share the mean of their ranks."""
    _, tie, sizes = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(sizes) - (sizes - 1) / 2)[tie]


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
