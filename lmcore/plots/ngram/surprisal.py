"""Where the probability goes, and where the bits are spent."""

import math

import numpy as np

from lmcore.display import printed_perplexity
from lmcore.ngram.analysis.mass import BitsSpent, NextWords
from lmcore.ngram.analysis.sentence import ScoredSentence
from lmcore.plots.ngram.smoother_marks import colours, printed
from lmcore.plots.tables import Bar, Bars, Matrices, Matrix, Scale, three_figures

MOST_BITS = 20


def next_word_table(next_words: NextWords) -> Matrices:
    """A row for each likely word, and a column for each model."""
    words = zip(next_words.words, next_words.is_seen, strict=True)
    rows = [word if is_seen else f"{word} (unseen)" for word, is_seen in words]
    values = np.transpose(list(next_words.probabilities.values()))
    matrix = Matrix("The likeliest next words", values, Scale.covering([values], logarithmic=True))
    columns = [next_words.titles[name] for name in next_words.probabilities]
    return Matrices(rows, columns, {"next words": matrix}, matrix.title)


def unseen_share_bars(next_words: NextWords) -> Bars:
    marks, really = colours(next_words.titles), next_words.test_unseen_share
    bars = {
        name: Bar(next_words.titles[name], [share], f"{share:.1%}", marks[name])
        for name, share in next_words.unseen_share.items()
    }
    line = None if really is None else (f"In the test text: {really:.1%}", really)
    return Bars(bars, "The share for words never seen there", line=line, longest=1)


def bits_bars(spent: BitsSpent) -> Bars:
    bars = {
        name: Bar(spent.titles[name], list(bits.values()), printed(sum(bits.values()), ".2f"))
        for name, bits in spent.bits.items()
    }
    kinds = [f"{kind.capitalize()}: {tokens:,}" for kind, tokens in spent.tokens.items()]
    return Bars(bars, "Bits a token, on the whole test text", kinds)


def sentence_table(sentence: ScoredSentence, in_bits: bool = False) -> Matrices:
    """A row for each token and a column for each model, over the product and the perplexity."""
    scores = [sentence.scores.get(name) for name in sentence.probabilities]
    values = np.transpose(list(sentence.probabilities.values()))
    with np.errstate(divide="ignore"):
        bits = 0 - np.log2(values)
    sums = bits.sum(axis=0).tolist()
    title, scale = "Each token's probability", Scale.covering([values], logarithmic=True)
    footer = {"Product": [power_of_two(-total) for total in sums]}
    totals = {}
    if in_bits:
        if sentence.matched:
            longest = np.max(list(sentence.matched.values()), axis=0)
            totals["Seen as"] = [f"{n}-gram" if n else "–" for n in longest]
        values = bits
        title, scale = "Each token's surprisal, −log₂ P", Scale(0, MOST_BITS, palette="warm")
        footer = {"Sum": list(map(three_figures, sums))}
    footer["Perplexity"] = [printed_perplexity(s.perplexity) if s else "none" for s in scores]
    tokens = zip(sentence.tokens, sentence.is_unknown, sentence.histories, strict=True)
    rows = [
        f"{token}{' (unknown)' * bool(is_unknown)}{_given(history)}"
        for token, is_unknown, history in tokens
    ]
    columns = [sentence.titles[name] for name in sentence.probabilities]
    matrix = Matrix(title, values, scale, totals=totals, footer=footer)
    return Matrices(rows, columns, {"sentence": matrix}, title)


def power_of_two(exponent: float) -> str:
    """A long sentence's probability is too small for a float.

    >>> power_of_two(-3), power_of_two(-2000), power_of_two(-math.inf)
    ('0.125', '8.71e-603', '0')
    """
    if exponent > -1000 or math.isinf(exponent):
        return three_figures(2**exponent)
    tens, fraction = divmod(exponent * math.log10(2), 1)
    return f"{10**fraction:.3g}e{tens:.0f}"


def _given(history: tuple[str, ...]) -> str:
    shown = history if len(history) <= 2 else ("…", history[-1])
    return f" | {' '.join(shown)}" if history else ""
