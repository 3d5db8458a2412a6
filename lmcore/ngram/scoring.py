"""How well a model predicts a text."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lmcore.arrays import Flags, Floats, Ints
from lmcore.ngram.counts import UNSEEN, Counts
from lmcore.ngram.lookup import Lookup, look_up_text
from lmcore.ngram.model import Model
from lmcore.text import Corpus


@dataclass(frozen=True, eq=False, repr=False)
class HeldOutText:
    """A text to be scored, looked up once for all the models that share some counts."""

    counts: Counts
    tokens: Ints
    lookup: Lookup

    @classmethod
    def of(cls, corpus: Corpus, counts: Counts) -> "HeldOutText":
        tokens = counts.lexicon.encode(corpus)
        return cls(counts, tokens, look_up_text(counts, tokens))

    @cached_property
    def words(self) -> Ints:
        """The tokens that are scored: the words, and one `</s>` a sentence."""
        return self.tokens[self.tokens != self.counts.lexicon.start]

    @cached_property
    def is_unknown(self) -> Flags:
        return self.words == self.counts.lexicon.unknown

    @cached_property
    def is_seen(self) -> Flags:
        """Whether each token followed the same full history in training."""
        seen = np.zeros(self.lookup.size, bool)
        for cells in self.lookup.cells:
            if cells.full:
                seen[cells.questions] = cells.ngram != UNSEEN
        return seen

    @property
    def unseen(self) -> int:
        return int((~self.is_seen).sum())

    @cached_property
    def sentence_starts(self) -> Ints:
        """Where each sentence begins among the scored tokens."""
        return np.append(0, np.flatnonzero(self.words == self.counts.lexicon.end)[:-1] + 1)

    def score(self, model: Model) -> "Score":
        with np.errstate(divide="ignore"):
            return Score(0 - np.log2(model.probabilities(self.lookup)), self.is_unknown)


@dataclass(frozen=True, eq=False)
class Score:
    bits: Floats  # each token's surprisal, −log2 P
    is_unknown: Flags

    @property
    def tokens(self) -> int:
        return len(self.bits)

    @property
    def unknown(self) -> int:
        return int(self.is_unknown.sum())

    @cached_property
    def log2_probability(self) -> float:
        return -float(self.bits.sum())

    @property
    def cross_entropy(self) -> float:
        return -self.log2_probability / self.tokens

    @property
    def perplexity(self) -> float:
        return 2**self.cross_entropy

    @cached_property
    def perplexity_known(self) -> float:
        """Perplexity without the tokens whose word is unknown."""
        return 2 ** float(self.bits[~self.is_unknown].mean())

    @property
    def latex(self) -> str:
        """How the perplexity comes from the log probability."""
        if self.perplexity == np.inf:
            return r"2^{\infty} = \infty"
        exponent = f"{-self.log2_probability:.1f} / {self.tokens}"
        return f"2^{{{exponent}}} = 2^{{{self.cross_entropy:.4f}}} = {self.perplexity:.1f}"

    def __repr__(self) -> str:
        return f"<Score: perplexity {self.perplexity:,.2f} on {self.tokens:,} tokens>"
