"""Any smoothed model in ARPA format, which KenLM and SRILM read.

The format lists log10 P(w | h) for each seen n-gram, and for each history a back-off weight: what
an unseen word gets, as a multiple of its probability one level down.
"""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lmcore.arrays import Floats, Ints
from lmcore.errors import LabError
from lmcore.ngram.lookup import look_up_ngrams, look_up_unseen_words
from lmcore.ngram.model import Model

BATCH = 100_000  # n-grams
NEVER = 1e-99  # the format's stand-in for the probability of <s>


def to_arpa(model: Model) -> Iterator[bytes]:
    """The file, a piece at a time."""
    if not model.unseen_history().value:
        raise LabError("ARPA format can't hold a probability of zero. Export a smoothed model.")
    counts = model.counts
    words = pa.array(counts.lexicon.words, pa.large_string())
    sizes = "".join(f"ngram {length}={len(counts[length])}\n" for length in counts.lengths)
    yield f"\\data\\\n{sizes}".encode()
    for length in counts.lengths:
        yield f"\n\\{length}-grams:\n".encode()
        for start in range(0, len(counts[length]), BATCH):
            ngrams = np.arange(start, min(start + BATCH, len(counts[length])))
            spelled = _joined([words.take(ids) for ids in counts.tokens(length, ngrams).T], " ")
            columns = [_log10(_probabilities(model, length, ngrams)), spelled]
            if length < counts.order:
                columns.append(_log10(_back_off_weights(model, length, ngrams)))
            yield "\n".join(_joined(columns, "\t").to_pylist()).encode() + b"\n"
    yield b"\n\\end\\\n"


def _probabilities(model: Model, length: int, ngrams: Ints) -> Floats:
    probabilities = model.probabilities(look_up_ngrams(model.counts, length, ngrams))
    if length == 1:
        probabilities[ngrams == model.counts.lexicon.start] = NEVER
    return probabilities


def _back_off_weights(model: Model, length: int, histories: Ints) -> Floats:
    followers = model.counts[length + 1].rows.followers[histories]
    backs_off = (followers > 0) & (followers < model.V.value)
    strangers = look_up_unseen_words(model.counts, length + 1, histories[backs_off])
    weights = np.ones(len(histories))
    weights[backs_off] = model.probabilities(strangers) * model.V.value  # One level down was 1/V.
    return weights


def _log10(values: Floats) -> pa.Array:
    return pa.array(np.log10(values).astype(np.float32)).cast(pa.large_string())


def _joined(columns: list[pa.Array], separator: str) -> pa.Array:
    return pc.binary_join_element_wise(*columns, pa.scalar(separator, pa.large_string()))
