"""Documents as the models see them: one run of ids, and which document each is in."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lmcore.arrays import Flags, Ints
from lmcore.ngram.lexicon import Lexicon
from lmcore.text import Corpus
from lmcore.text.tokens.markers import BOUNDARIES


@dataclass(frozen=True, eq=False)
class EncodedDocuments:
    corpus: Corpus
    of_sentence: Ints  # ascending, from 0
    lexicon: Lexicon

    def __len__(self) -> int:
        return int(self.of_sentence[-1]) + 1

    @cached_property
    def tokens(self) -> Ints:
        return self.lexicon.encode(self.corpus)

    @cached_property
    def of_token(self) -> Ints:
        """The document of each of `tokens`. A sentence of nothing but markers is not encoded."""
        has_words = np.logical_or.reduceat(self._is_word, self.corpus.offsets[:-1])
        return self.of_sentence[has_words][np.cumsum(self.tokens == self.lexicon.start) - 1]

    @cached_property
    def written(self) -> Ints:
        """For each of `tokens`, its id in the corpus, which can spell unknown words; or −1."""
        ids = np.full(len(self.tokens), -1, np.int32)
        is_marker = (self.tokens == self.lexicon.start) | (self.tokens == self.lexicon.end)
        ids[~is_marker] = self.corpus.ids[self._is_word]
        return ids

    def spell(self, places: slice) -> list[str]:
        words, markers = self.corpus.vocabulary.words, self.lexicon.words
        pairs = zip(self.written[places].tolist(), self.tokens[places].tolist(), strict=True)
        return [markers[token] if word < 0 else words[word] for word, token in pairs]

    @cached_property
    def _is_word(self) -> Flags:
        is_word = [word not in BOUNDARIES for word in self.corpus.vocabulary.words]
        return np.array(is_word).take(self.corpus.ids)
