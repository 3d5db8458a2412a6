"""How well a model predicts a text."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lmcore.arrays import Flags, Floats, Ints
from lmcore.errors import LabError
from lmcore.ngram.counts import UNSEEN, Counts
from lmcore.ngram.language_model import LanguageModel
from lmcore.ngram.lookup import Lookup
from lmcore.ngram.queries import Queries
from lmcore.text import Corpus


@dataclass(frozen=True, eq=False, repr=False)
class HeldOutText:
    """A text to be scored, looked up once for all the models that share some counts."""

    counts: Counts
    queries: Queries

    @classmethod
    def of(cls, text: Corpus | str, counts: Counts) -> "HeldOutText":
        return cls.of_tokens(counts.lexicon.encode(counts.lexicon.read_sentences(text)), counts)

    @classmethod
    def of_tokens(cls, tokens: Ints, counts: Counts) -> "HeldOutText":
        queries = Queries.of_text(counts.lexicon, tokens)
        if not len(queries):
            raise LabError(
                "There is nothing to score: no word of the text is in V, and there is no unknown "
                "word or end marker."
            )
        queries.lookup(counts)
        return cls(counts, queries)

    def up_to(self, order: int) -> "HeldOutText":
        """The same text for a lower order, with nothing counted or looked up again."""
        counts = self.counts.up_to(order)
        lookups = {counts: self.lookup.up_to(order)}
        return HeldOutText(counts, replace(self.queries, lookups=lookups))

    @property
    def tokens(self) -> Ints:
        return self.queries.tokens

    @property
    def words(self) -> Ints:
        """The tokens that are scored: by default, the words and one `</s>` a sentence."""
        return self.queries.words

    @property
    def lookup(self) -> Lookup:
        return self.queries.lookup(self.counts)

    @cached_property
    def is_unknown(self) -> Flags:
        return self.words == self.counts.lexicon.unknown

    @cached_property
    def skipped(self) -> int:
        """How many words are not scored, because V has no `<unk>` to stand for them."""
        return int(np.count_nonzero(self.tokens > self.counts.lexicon.start))

    @cached_property
    def is_seen(self) -> Flags:
        """Whether each token followed the same full history in training."""
        seen = np.zeros(self.lookup.size, bool)
        for cells in self.lookup.cells:
            if cells.full:
                seen[cells.queries] = cells.ngram != UNSEEN
        return seen

    @property
    def unseen(self) -> int:
        return int((~self.is_seen).sum())

    @cached_property
    def sentence_starts(self) -> Ints:
        """Where each sentence begins among the scored tokens."""
        return np.flatnonzero(np.diff(self.queries.openings, prepend=-1))

    @cached_property
    def notes(self) -> list[str]:
        """What a reader must know about any perplexity on this text."""
        notes = []
        if np.array_equal(self.tokens, self.counts.text):
            notes.append(
                "This is scored on the training text itself, which flatters whichever model "
                "smooths least."
            )
        if self.skipped:
            notes.append(f"Unknown words are skipped, not scored ({self.skipped:,} of them).")
        return notes

    def score(self, model: LanguageModel) -> "Score":
        if not model.normalized:
            raise LabError(f"{model.title} gives scores, not probabilities, so has no perplexity.")
        return self.score_of(model.answer(self.queries))

    def score_of(self, probabilities: Floats) -> "Score":
        with np.errstate(divide="ignore", invalid="ignore"):
            bits = 0 - np.log2(probabilities)
        bits[~np.isfinite(bits)] = np.inf  # What is not a probability predicts nothing.
        return Score(bits, self.is_unknown, self.skipped)


@dataclass(frozen=True, eq=False)
class Score:
    bits: Floats  # each token's surprisal, −log2 P
    is_unknown: Flags
    skipped: int = 0

    @property
    def tokens(self) -> int:
        return len(self.bits)

    @property
    def unknown(self) -> int:
        """How many words were outside V, whether they were scored as `<unk>` or skipped."""
        return int(np.count_nonzero(self.is_unknown)) + self.skipped

    @cached_property
    def log2_probability(self) -> float:
        return -float(self.bits.sum())

    @property
    def cross_entropy(self) -> float:
        return -self.log2_probability / self.tokens

    @property
    def perplexity(self) -> float:
        return _two_to_the(self.cross_entropy)

    @cached_property
    def perplexity_known(self) -> float:
        """Perplexity without the tokens whose word is unknown; infinite if that leaves none."""
        known = self.bits[~self.is_unknown]
        return _two_to_the(known.mean() if len(known) else np.inf)

    @property
    def latex(self) -> str:
        """How the perplexity comes from the log probability."""
        if self.perplexity == np.inf:
            return r"2^{\infty} = \infty"
        exponent = f"{abs(self.log2_probability):.1f} / {self.tokens}"
        return f"2^{{{exponent}}} = 2^{{{self.cross_entropy:.4f}}} = {self.perplexity:.1f}"

    def __repr__(self) -> str:
        skipped = f", with {self.skipped:,} unknown skipped" if self.skipped else ""
        return f"<Score: perplexity {self.perplexity:,.2f} on {self.tokens:,} tokens{skipped}>"


def _two_to_the(bits: float) -> float:
    return 2 ** float(bits) if bits < 1024 else np.inf
