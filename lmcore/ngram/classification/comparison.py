"""A classifier for each smoother, tried on documents whose classes are known."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import Any

import numpy as np

from lmcore import display
from lmcore.arrays import Floats, Ints
from lmcore.errors import LabError
from lmcore.ngram.classification.classes import (
    Classes,
    check_classes,
    document_count,
    document_numbers,
    in_documents,
)
from lmcore.ngram.classification.classifier import (
    Classifier,
    count_each,
    fit_each,
    log2_probabilities,
)
from lmcore.ngram.classification.encoded import EncodedDocuments
from lmcore.ngram.classification.priors import Priors, priors_for
from lmcore.ngram.classification.verdict import UNDECIDED, decide, with_priors
from lmcore.ngram.memory import peak_bytes
from lmcore.ngram.queries import Queries
from lmcore.ngram.settings import NgramSettings
from lmcore.ngram.smoothers import CLASSIC, Smoothers, resolved
from lmcore.progress import Progress, silent, tracked
from lmcore.text import Corpus

BYTES_PER_WORD = 100  # of the vocabulary, in each class


@dataclass(frozen=True, eq=False, repr=False)
class ClassifierComparison:
    """The test documents are numbered from 0, one class after another."""

    train: Classes
    test: Classes
    classifiers: dict[str, Classifier]  # by smoother
    log2_probabilities: dict[str, Floats]  # by smoother: documents × classes

    @property
    def classes(self) -> list[str]:
        return list(self.train)

    @cached_property
    def truth(self) -> Ints:
        """Each test document's class, as a position in `classes`."""
        numbers = [self.classes.index(name) for name in self.test]
        return np.repeat(numbers, [document_count(text) for text in self.test.values()])

    @cached_property
    def answers(self) -> dict[str, Ints]:
        """The class that each smoother gives to each document, or UNDECIDED."""
        return {
            name: decide(with_priors(self.log2_probabilities[name], classifier.priors))
            for name, classifier in self.classifiers.items()
        }

    @property
    def unit(self) -> str:
        """What the test documents are."""
        whole = any(text.documents is not None for text in self.test.values())
        return "documents" if whole else "sentences"

    @property
    def baseline(self) -> float:
        """The accuracy of always naming the commonest class."""
        return float(np.bincount(self.truth).max() / len(self.truth))

    @property
    def notes(self) -> list[str]:
        notes = [f"No test document is of the class {c}." for c in self.train if c not in self.test]
        if all(text.ids is self.train[name].ids for name, text in self.test.items()):
            notes.append("This is scored on the training text itself, which flatters every model.")
        if all(text.token_count == document_count(text) for text in self.test.values()):
            notes.append("Each document is a single token. Make the tokens characters instead.")
        return notes

    def accuracy(self, smoother: str) -> float:
        """A document that is undecided counts as wrong."""
        return float(np.mean(self.answers[smoother] == self.truth))

    @property
    def uncertainty(self) -> float:
        """Half the width of a 95% interval, for the least certain accuracy (Agresti and Coull)."""
        total = len(self.truth) + 4
        shares = [(np.sum(answers == self.truth) + 2) / total for answers in self.answers.values()]
        return max(2 * float(np.sqrt(share * (1 - share) / total)) for share in shares)

    def confusion(self, smoother: str) -> Ints:
        """A row for each true class, a column for each answer, and a last for the undecided."""
        counts = np.zeros((len(self.train), len(self.train) + 1), int)
        np.add.at(counts, (self.truth, self.answers[smoother]), 1)
        return counts

    def confusion_table(self, smoother: str) -> tuple[list[str], Ints]:
        """The same with its columns' names, and without the last if nothing is undecided."""
        counts = self.confusion(smoother)
        if counts[:, UNDECIDED].any():
            return [*self.classes, "undecided"], counts
        return self.classes, counts[:, :UNDECIDED]

    def cell_of(self, smoother: str, document: int) -> tuple[int, int]:
        """The row and column of the confusion matrix that count a document."""
        answer = int(self.answers[smoother][document])
        return int(self.truth[document]), len(self.train) if answer == UNDECIDED else answer

    def next_in_each_cell(self, smoother: str, after: int = -1) -> dict[tuple[int, int], int]:
        """For each cell that counts any, the next document, going round to the first."""
        in_turn = np.roll(np.arange(len(self.truth)), -after - 1)
        cells = self.truth * (len(self.train) + 1) + self.answers[smoother]
        firsts = in_turn[np.unique(cells[in_turn], return_index=True)[1]]
        return {self.cell_of(smoother, document): document for document in firsts.tolist()}

    def document(self, number: int) -> Corpus:
        text = self.test[self.classes[self.truth[number]]]
        within = np.count_nonzero(self.truth[:number] == self.truth[number])
        return text.select(np.flatnonzero(document_numbers(text) == within))

    def with_priors(self, priors: Priors) -> "ClassifierComparison":
        """Nothing is fitted or scored again."""
        chances = priors_for(self.train, priors)
        classifiers = {name: replace(c, priors=chances) for name, c in self.classifiers.items()}
        return replace(self, classifiers=classifiers)

    def results(self) -> list[dict[str, Any]]:
        return [
            {
                "smoother": name,
                "accuracy": self.accuracy(name),
                "right": int(np.trace(self.confusion(name))),
                "undecided": int(self.confusion(name)[:, UNDECIDED].sum()),
                "total": len(self.truth),
                "confusion": self.confusion(name)[:, :UNDECIDED].tolist(),
                "notes": self.notes + classifier.notes,
            }
            for name, classifier in self.classifiers.items()
        ]

    def tables(self) -> list[list[list[str]]]:
        """As they are printed, headings first: the accuracies, and each confusion matrix."""
        counted = ("right", "undecided", "total")
        rows = [
            [row["smoother"], f"{row['accuracy']:.1%}", *(f"{row[name]:,}" for name in counted)]
            for row in self.results()
        ]
        tables = [[["smoother", "accuracy", *counted], *rows]]
        for name in self.classifiers:
            columns, counts = self.confusion_table(name)
            cells = [[f"{count:,}" for count in row] for row in counts.tolist()]
            rows = [[f"is {c}", *row] for c, row in zip(self.classes, cells, strict=True)]
            tables.append([[f"{name} says", *columns], *rows])
        return tables

    def __repr__(self) -> str:
        return display.plain_table(self.tables()[0])

    def _repr_html_(self) -> str:
        tables = (display.table(headings, rows) for headings, *rows in self.tables())
        return "".join([*tables, *map(display.paragraph, self.notes)])


def bytes_to_classify(corpus: Corpus, classes: int, order: int) -> int:
    """About the most that comparing classifiers needs. Each class lists the whole vocabulary."""
    return peak_bytes(corpus, order + 1) + classes * len(corpus.vocabulary) * BYTES_PER_WORD


def compare_classifiers(
    train: Classes,
    test: Classes,
    settings: NgramSettings = NgramSettings(),
    smoothers: Smoothers = CLASSIC,
    priors: Priors = "equal",
    progress: Progress = silent,
) -> ClassifierComparison:
    """`split_classes` gives a training and a test text from one."""
    check_classes(train)
    if stray := [name for name in test if name not in train]:
        raise LabError(f"The test text has the class {stray[0]!r}, and the training text has not.")
    if not test:
        raise LabError("There is no test document. Give some for at least one class.")
    chosen, chances = resolved(smoothers), priors_for(train, priors)
    counts = count_each(train, settings, progress)
    classifiers = {
        name: Classifier(fit_each(counts, chosen[name], settings), chances)
        for name in tracked(chosen, len(chosen), "Fitting the smoothers", progress)
    }
    if all(text.documents is None for text in in_documents(train).values()):
        test = in_documents(test)
    return ClassifierComparison(train, test, classifiers, _scored(classifiers, test, progress))


def _scored(
    classifiers: dict[str, Classifier], test: Classes, progress: Progress
) -> dict[str, Floats]:
    """Each class looks the test text up once, for all the smoothers."""
    first = next(iter(classifiers.values()))
    texts = [EncodedDocuments(t, document_numbers(t), first.lexicon) for t in test.values()]
    tokens = np.concatenate([text.tokens for text in texts])
    *earlier, total = accumulate(map(len, texts), initial=0)
    of_token = np.concatenate([t.of_token + n for t, n in zip(texts, earlier, strict=True)])

    sums: dict[str, Floats] = {name: np.empty((total, len(first.models))) for name in classifiers}
    labels = tracked(first.models, len(first.models), "Classifying", progress)
    for column, label in enumerate(labels):
        queries = Queries.of_text(first.lexicon, tokens)
        for name, classifier in classifiers.items():
            log2 = log2_probabilities(classifier.models[label], queries)
            sums[name][:, column] = np.bincount(of_token[queries.places], log2, total)
    return sums
