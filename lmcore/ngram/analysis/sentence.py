"""A user's own sentence, scored token by token."""

from dataclasses import dataclass

import numpy as np

from lmcore.arrays import Flags, Ints
from lmcore.ngram.comparison import Comparison
from lmcore.ngram.lexicon import END, START
from lmcore.ngram.scoring import HeldOutText, Score
from lmcore.text import Corpus


@dataclass(frozen=True)
class ScoredSentence:
    tokens: list[str]  # as written, even where the model knows them only as <unk>
    is_unknown: Flags
    scores: dict[str, Score]
    matched: dict[str, Ints]  # the length of the longest seen n-gram used; 0 if none


def example_sentence(corpus: Corpus, length: int = 9) -> Corpus:
    """The sentence nearest in length to `length`, cut short if they are all much longer."""
    nearest = int(np.argmin(abs(np.diff(corpus.offsets) - length)))
    return Corpus.from_sentences([corpus.sentence(nearest)[: 2 * length]])


def score_sentence(comparison: Comparison, sentence: Corpus) -> ScoredSentence:
    text = HeldOutText.of(sentence, comparison.counts)
    rows = ([word for word in row if word not in (START, END)] for row in sentence.sentences())
    return ScoredSentence(
        tokens=[token for words in rows if words for token in (*words, END)],
        is_unknown=text.is_unknown,
        scores={name: text.score(model) for name, model in comparison.models.items()},
        matched={name: model.matched(text.lookup) for name, model in comparison.models.items()},
    )
