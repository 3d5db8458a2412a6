"""One language model for each class, and Bayes' rule."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from lmcore import display
from lmcore.arrays import Floats, Ints
from lmcore.errors import LabError
from lmcore.ngram.classification.classes import Classes, check_classes, document_numbers
from lmcore.ngram.classification.encoded import EncodedDocuments
from lmcore.ngram.classification.priors import Priors, priors_for
from lmcore.ngram.classification.verdict import Verdict
from lmcore.ngram.counts import Counts
from lmcore.ngram.fitting import count
from lmcore.ngram.language_model import LanguageModel
from lmcore.ngram.lexicon import Lexicon
from lmcore.ngram.queries import Queries
from lmcore.ngram.settings import NgramSettings
from lmcore.ngram.smoothers import Smoother, fitted
from lmcore.progress import Progress, silent, tracked
from lmcore.text import Corpus

DEFAULT_SMOOTHER = "kneser_ney"  # Add-one favours whichever class has the most text.


@dataclass(frozen=True, eq=False, repr=False)
class Classifier:
    models: dict[str, LanguageModel]  # by class
    priors: dict[str, float]

    @property
    def lexicon(self) -> Lexicon:
        return self._first.lexicon

    @property
    def title(self) -> str:
        return self._first.title

    @property
    def notes(self) -> list[str]:
        """The models' own. One that holds for every class is given once."""
        shared = [n for n in self._first.notes if all(n in m.notes for m in self.models.values())]
        return shared + [
            f"{name}: {note}"
            for name, model in self.models.items()
            for note in model.notes
            if note not in shared
        ]

    def classify(self, document: str | Corpus) -> Verdict:
        """One document: a text as it was typed, or the whole of a corpus."""
        corpus = self.lexicon.read_sentences(document)
        return self.classify_each(corpus, np.zeros(corpus.sentence_count, int))[0]

    def classify_each(self, corpus: Corpus, of_sentence: Ints | None = None) -> list[Verdict]:
        """Each file or table row of a corpus, unless `of_sentence` numbers other documents."""
        numbers = document_numbers(corpus) if of_sentence is None else of_sentence
        text = EncodedDocuments(corpus, numbers, self.lexicon)
        log2 = np.full((len(self.models), len(text.tokens)), np.nan)
        for row, model in zip(log2, self.models.values(), strict=True):
            queries = Queries.of_text(self.lexicon, text.tokens)  # They keep their lookups.
            row[queries.places] = log2_probabilities(model, queries)
        edges = np.searchsorted(text.of_token, np.arange(len(text) + 1)).tolist()
        spans = (slice(start, end) for start, end in pairwise(edges))
        return [
            Verdict(self.priors, log2[:, span], text, span, self._first.order) for span in spans
        ]

    @property
    def _first(self) -> LanguageModel:
        return next(iter(self.models.values()))

    def _table(self) -> Sequence[Sequence[str]]:
        rows = (
            [name, f"{self.priors[name]:.4g}", f"{model.counts[1].rows.count.sum():,}"]
            for name, model in self.models.items()
        )
        return [["class", "prior", "training tokens"], *rows]

    def __repr__(self) -> str:
        return f"<Classifier of {', '.join(self.models)}: {self.title}, order {self._first.order}>"

    def _repr_html_(self) -> str:
        headings, *rows = self._table()
        caption = f"{self.title}, order {self._first.order}; {self.lexicon.description}"
        return display.table(headings, rows, caption)


def fit_classifier(
    classes: Classes,
    smoother: Smoother = DEFAULT_SMOOTHER,
    settings: NgramSettings = NgramSettings(),
    priors: Priors = "equal",
    progress: Progress = silent,
) -> Classifier:
    """`smoother` is a name, or a class of your own."""
    check_classes(classes)
    chances = priors_for(classes, priors)
    return Classifier(
        fit_each(count_each(classes, settings, progress), smoother, settings), chances
    )


def count_each(classes: Classes, settings: NgramSettings, progress: Progress) -> dict[str, Counts]:
    """Over one vocabulary: with its own, a small class would find unknown words too likely."""
    lexicon, counts = Lexicon(list(classes.values()), settings), {}
    for name in tracked(classes, len(classes), "Counting each class", progress):
        try:
            counts[name] = count(classes[name], settings, lexicon=lexicon)
        except LabError as problem:
            raise LabError(f"{name}: {problem}") from problem
    return counts


def fit_each(
    counts: dict[str, Counts], smoother: Smoother, settings: NgramSettings
) -> dict[str, LanguageModel]:
    if isinstance(smoother, LanguageModel):
        raise LabError("Each class needs a model of its own. Pass the model's class, unfitted.")
    return {name: fitted(smoother, counts[name], settings) for name in counts}


def log2_probabilities(model: LanguageModel, queries: Queries) -> Floats:
    if not len(queries):
        return np.empty(0)
    with np.errstate(divide="ignore", invalid="ignore"):
        log2 = np.log2(model.answer(queries))
    return np.where(np.isfinite(log2), log2, -np.inf)  # What is not a probability predicts nothing.
