"""The network as a language model, and its mixture with modified Kneser-Ney."""

import math
import threading
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from lmcore import display
from lmcore.arrays import Floats, Ints
from lmcore.errors import LabError
from lmcore.neural.examples import Examples
from lmcore.neural.network.parameters import Dropout, Layers, Parameters
from lmcore.neural.network.passes import exact_log_totals, forward
from lmcore.ngram.language_model import LanguageModel
from lmcore.ngram.lexicon import History
from lmcore.ngram.queries import Queries
from lmcore.ngram.working import ExplanationStep
from lmcore.simd.alignment import aligned_zeros
from lmcore.term import named
from lmcore.text import Corpus
from lmcore.word2vec.vectors import Vectors

HISTORIES_AT_ONCE, WORDS_AT_ONCE = 240, 512  # So many scores stay in the processor's cache.


class NeuralModel(LanguageModel):
    """A network at one moment of its training. It is always scored with the exact softmax."""

    name = "neural"
    title = "Neural network"
    idea = "Words with similar vectors predict alike, so one n-gram teaches about many others."

    def __init__(self, examples: Examples, net: Parameters) -> None:
        super().__init__(examples.counts, examples.settings)
        self.examples, self.shortlist, self.net = examples, examples.shortlist, net
        # A mixture asks the same queries again, perhaps from another thread.
        self._answers: WeakKeyDictionary[Queries, Floats] = WeakKeyDictionary()
        self._answering = threading.Lock()

    def layers(self, histories: Ints) -> Layers:
        """The forward pass. Each history is a row of the shortlist's numbers."""
        at = Layers.of(self.net, len(histories))
        forward(self.net, np.ascontiguousarray(histories), Dropout(), at)
        return at

    def layers_after(self, history: History) -> Layers:
        query = Queries.of_block(self.lexicon, [history], [0])
        return self.layers(self.shortlist.histories(query, self.order))

    def scores(self, z: Floats) -> Floats:
        """z · C(w) + b(w) for all V words. A rare word's b includes the log of its share."""
        of_rows = np.einsum("wd,d->w", self.net.C, z) + self.net.b
        return of_rows[self.shortlist.output_row] + self.shortlist.log_share

    def distribution(self, history: History) -> Floats:
        scores = self.scores(self.layers_after(history).z[0])
        weights = np.exp(scores - scores.max())
        return weights / weights.sum()

    def probabilities(self, queries: Queries) -> Floats:
        with self._answering:
            if queries not in self._answers:
                histories = self.shortlist.histories(queries, self.order)
                logs = self.log_probabilities(histories, queries.words)
                self._answers[queries] = np.exp(logs)
            return self._answers[queries].copy()

    def log_probabilities(self, histories: Ints, words: Ints) -> Floats:
        """log P(word | history) for each pair. Each different history is worked out once."""
        distinct, which = distinct_rows(histories)
        by_history = np.argsort(which, kind="stable")
        firsts = range(0, len(distinct), HISTORIES_AT_ONCE)
        groups = np.split(by_history, np.searchsorted(which[by_history], firsts[1:]))

        net, rows, answers = self.net, self.shortlist.output_row[words], np.empty(len(words))
        room = aligned_zeros(HISTORIES_AT_ONCE, WORDS_AT_ONCE)
        log_totals = np.empty(HISTORIES_AT_ONCE)
        for first, asked in zip(firsts, groups, strict=False):
            z = self.layers(distinct[first : first + HISTORIES_AT_ONCE]).z
            exact_log_totals(net, z, room, log_totals)
            own, row = which[asked] - first, rows[asked]
            scores = np.einsum("nd,nd->n", z[own], net.C[row]) + net.b[row]
            answers[asked] = np.minimum(scores - log_totals[own], 0)  # whatever the rounding
        return answers + self.shortlist.log_share[words]

    def steps(self, history: History, word: int) -> list[ExplanationStep]:
        weights = np.exp(self.scores(self.layers_after(history).z[0]))
        own = named("e^{s(w)}", weights[word], "e to the power of w's score, z · C(w) + b(w)")
        term = own / named(r"\sum_v e^{s(v)}", weights.sum(), "the same for all V words, added up")
        return [ExplanationStep(self.lexicon.spell(history), term, term.item())]

    def vectors(self, corpus: Corpus | None = None, diverged: bool = False) -> Vectors:
        """The words' own vectors, less their mean. A corpus tells how to prepare typed words."""
        tokens = self.shortlist.tokens
        rows = np.flatnonzero(tokens >= self.lexicon.first_word)
        if not len(rows):
            raise LabError("No word occurs twice, so none has a vector of its own. Use more text.")
        matrix = np.nan_to_num(self.net.C[rows] - self.net.C[rows].mean(axis=0))
        return Vectors(self.lexicon.spell(tokens[rows].tolist()), matrix, corpus, diverged)

    def __reduce__(self) -> tuple[Any, ...]:
        """For `pickle`, which can't save the lock."""
        return type(self), (self.examples, self.net), {"notes": self.notes}

    def _repr_html_(self) -> str:
        meanings = (
            "the word vectors",
            "from the history to the hidden units",
            "the hidden units' biases",
            "from the hidden units to the expected vector",
            "from the history to the expected vector",
            "the words' biases",
        )
        rows = [
            (name, meaning, " × ".join(f"{n:,}" for n in array.shape))
            for name, meaning, array in zip(Parameters._fields, meanings, self.net, strict=True)
        ]
        caption = f"{repr(self)[1:-1]}: {self.net.size:,} parameters"
        table = display.table(["Parameter", "What it is", "Shape"], rows, caption)
        return table + display.formulas(
            r"a = \max(0, xH + d), \quad z = aU + xW",
            r"P(w \mid h) = \operatorname{softmax}(z \cdot C(w) + b(w))",
        )


class Mixture(LanguageModel):
    name = "mixture"
    title = "Mixture"
    idea = "Average the network and modified Kneser-Ney: each is good where the other is weak."

    def __init__(self, network: NeuralModel, counting: LanguageModel, weight: float) -> None:
        super().__init__(network.counts, network.settings)
        self.network, self.counting, self.weight = network, counting, weight

    def distribution(self, history: History) -> Floats:
        parts = self.network.distribution(history), self.counting.distribution(history)
        return mixed(self.weight, *parts)

    def probabilities(self, queries: Queries) -> Floats:
        parts = self.network.probabilities(queries), self.counting.probabilities(queries)
        return mixed(self.weight, *parts)

    def steps(self, history: History, word: int) -> list[ExplanationStep]:
        cell = Queries.of_block(self.lexicon, [history], [word])
        term = mixed(
            named(r"\lambda", self.weight, "the network's weight"),
            named(r"P_{\mathrm{net}}", self.network.probabilities(cell), "the network's estimate"),
            named(r"P_{\mathrm{KN}}", self.counting.probabilities(cell), "modified Kneser-Ney's"),
        )
        return [ExplanationStep(self.lexicon.spell(history), term, term.item())]


def mixed(weight: Any, network: Any, counting: Any) -> Any:
    return weight * network + (1 - weight) * counting


def distinct_rows(rows: Ints) -> tuple[Ints, Ints]:
    """The different rows of a matrix, and which of them each row is."""
    whole_rows = np.ascontiguousarray(rows).view(f"V{rows.itemsize * rows.shape[1]}").ravel()
    _, firsts, which = np.unique(whole_rows, return_index=True, return_inverse=True)
    return rows[firsts], which


def perplexity(probabilities: Floats) -> float:
    """Infinite, if any of them is zero or not a number."""
    with np.errstate(divide="ignore", over="ignore", invalid="ignore"):
        value = float(np.exp(-np.log(probabilities).mean()))
    return math.inf if math.isnan(value) else value
