"""The usual ways to go wrong between the right probabilities and a perplexity."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from lmcore.ngram.scoring import HeldOutText, Score
from lmcore.term import Term, named

_BASES = {"2": 2.0, "e": np.e, "10": 10.0}


def perplexity_slips(text: HeldOutText, score: Score) -> Iterator[tuple[str, Term]]:
    """Each slip, and the sum that it leads to."""
    is_end, sentences = text.words == text.counts.lexicon.end, len(text.sentence_starts)
    bits, n = score.bits.sum(), score.tokens
    yield "<s> is counted in N, though it is not scored.", perplexity(bits, n + sentences)
    if 0 < is_end.sum() < n:
        words = n - is_end.sum()
        yield "</s> is scored, but is not counted in N.", perplexity(bits, words)
        yield (
            "</s> is in the model, but is not scored.",
            perplexity(score.bits[~is_end].sum(), words),
        )
    if 0 < (known := n - score.is_unknown.sum()) < n:
        yield (
            "Unknown words are not scored.",
            perplexity(score.bits[~score.is_unknown].sum(), known),
        )
    for log_base, base in product(_BASES, repeat=2):
        if log_base != base:
            slip = f"The bases are mixed: logarithms to base {log_base}, but a power of {base}."
            yield slip, perplexity(bits, n, log_base, base)
    yield "This is the cross-entropy, in bits. Perplexity is 2 to that power.", _mean(bits, n, "2")
    if sentences > 1:
        lengths = np.diff(text.sentence_starts, append=n)
        each = 2 ** np.minimum(np.add.reduceat(score.bits, text.sentence_starts) / lengths, 1000)
        total = named(r"\sum_s PP(s)", each.sum(), "the sentences' own perplexities, added up")
        yield (
            "The sentences' own perplexities are averaged.",
            total / named("S", sentences, "sentences"),
        )


def perplexity(bits: float, tokens: int, log_base: str = "2", base: str = "2") -> Term:
    with np.errstate(over="ignore"):
        return Term(_BASES[base], base, base) ** _mean(bits, tokens, log_base)


def _mean(bits: float, tokens: int, log_base: str) -> Term:
    total = named(rf"-\sum \log_{{{log_base}}} P", bits / np.log2(_BASES[log_base]), "surprisal")
    return total / named("N", tokens, "how many tokens were scored")
