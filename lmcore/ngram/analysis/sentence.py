"""A user's own sentence, scored token by token."""

from dataclasses import dataclass

import numpy as np

from lmcore import display
from lmcore.arrays import Flags, Floats, Ints
from lmcore.ngram.comparison import Comparison
from lmcore.ngram.model import Model
from lmcore.ngram.scoring import HeldOutText, Score
from lmcore.term import latex_number
from lmcore.text import Corpus
from lmcore.text.tokens.markers import BOUNDARIES, END

MOST_FACTORS = 12  # that a product writes out


@dataclass(frozen=True)
class ScoredSentence:
    tokens: list[str]  # as written, even where the model knows them only as <unk>
    histories: list[tuple[str, ...]]  # as the models saw them
    is_unknown: Flags
    skipped: list[str]  # the words that were not scored, where V has no <unk>
    titles: dict[str, str]
    probabilities: dict[str, Floats]
    scores: dict[str, Score]  # for the models whose numbers are probabilities
    matched: dict[str, Ints]  # the length of the longest seen n-gram used; 0 if none

    def product(self, name: str) -> str:
        """The probability of the whole, in LaTeX. It can be too small for a float."""
        with np.errstate(divide="ignore"):
            log10 = float(np.log10(self.probabilities[name]).sum())
        if not -np.inf < log10 < -300:
            return latex_number(10**log10)
        return rf"{10 ** (log10 % 1):.5g}{{\times}}10^{{{int(log10 // 1)}}}"

    def multiplication(self, name: str) -> str:
        """Each token's probability, and their product, in LaTeX."""
        factors = list(map(latex_number, self.probabilities[name]))
        if len(factors) > MOST_FACTORS:
            factors[MOST_FACTORS - 2 : -1] = [r"\ldots"]
        return r" \cdot ".join(factors) + f" = {self.product(name)}"

    def _repr_html_(self) -> str:
        printed = [[f"{p:.3g}" for p in column] for column in self.probabilities.values()]
        products = [display.Formula(self.product(name)) for name in self.probabilities]
        rows = [*zip(self.tokens, *printed, strict=True), ["Product", *products]]
        return display.table(["Token", *self.titles.values()], rows)


def example_sentence(corpus: Corpus, length: int = 9) -> Corpus:
    """The sentence nearest in length to `length`, cut short if they are all much longer."""
    nearest = int(np.argmin(abs(np.diff(corpus.offsets) - length)))
    return Corpus.from_sentences([corpus.sentence(nearest)[: 2 * length]])


def score_sentence(comparison: Comparison, sentence: Corpus | str) -> ScoredSentence:
    """`sentence` is a corpus, or typed text, which is read as the training text was."""
    lexicon, order, models = comparison.counts.lexicon, comparison.counts.order, comparison.models
    sentence = lexicon.read_sentences(sentence)
    text = HeldOutText.of(sentence, comparison.counts)
    rows = ([word for word in row if word not in BOUNDARIES] for row in sentence.sentences())
    ending = [END] * lexicon.settings.end_marker
    written = [token for words in rows if words for token in words + ending]
    is_scored = lexicon.number(written) < lexicon.start
    histories = (lexicon.history(row, order) for row in text.queries.histories(order - 1))
    probabilities = {name: model.answer(text.queries) for name, model in models.items()}
    return ScoredSentence(
        tokens=[token for token, scored in zip(written, is_scored, strict=True) if scored],
        histories=list(map(lexicon.spell, histories)),
        is_unknown=text.is_unknown,
        skipped=[token for token, scored in zip(written, is_scored, strict=True) if not scored],
        titles=comparison.titles,
        probabilities=probabilities,
        scores={name: text.score_of(probabilities[name]) for name in comparison.scores},
        matched={n: m.matched(text.queries) for n, m in models.items() if isinstance(m, Model)},
    )
