"""Any smoothed model in ARPA format, which KenLM and SRILM read.

The format lists log10 P(w | h) for each seen n-gram, and for each history a back-off weight: what
an unseen word gets, as a multiple of its probability one level down.
"""

from collections.abc import Iterator
from typing import cast

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lmcore.arrays import Floats, Ints
from lmcore.errors import LabError
from lmcore.ngram.language_model import LanguageModel
from lmcore.ngram.lookup import look_up_ngrams, look_up_unseen_words
from lmcore.ngram.model import Model
from lmcore.ngram.term import lower_order

BATCH = 100_000  # n-grams
ROWS_CHECKED = 100
NEVER = 1e-99  # the format's stand-in for the probability of <s>


def to_arpa(model: LanguageModel) -> Iterator[bytes]:
    """The file, a piece at a time."""
    if obstacle := arpa_obstacle(model):
        raise LabError(f"{model.title} can't be written in ARPA format: {obstacle}.")
    return _pieces(cast(Model, model))


def arpa_obstacle(model: LanguageModel) -> str | None:
    """Why the format can't express this model, if it can't."""
    if not model.normalized:
        return "its scores are not probabilities"
    if not isinstance(model, Model) or type(model).evaluate is not Model.evaluate:
        return "it is not a back-off model"
    if not model.unseen_history().value:
        return "the format can't hold a probability of zero"
    if not model.lexicon.settings.end_marker:
        return "the format needs the end marker"
    if not all(_is_proportional(model, length) for length in model.counts.lengths[1:]):
        return "what it gives an unseen word is no multiple of the shorter history's estimate"
    return None


def _is_proportional(model: Model, length: int) -> bool:
    rows = model.counts[length].rows
    histories = np.unique(rows.history[:ROWS_CHECKED])
    histories = histories[rows.followers[histories] < model.V.value]
    for cells in model.consulted(look_up_unseen_words(model.counts, length, histories)):
        small, double = (model.formula(cells, lower_order(p)).value for p in (0.1, 0.2))
        if not np.all(small > 0) or not np.allclose(double / small, 2 if model.backs_off else 1):
            return False
    return True


def _pieces(model: Model) -> Iterator[bytes]:
    counts = model.counts
    words = pa.array(counts.lexicon.words, pa.large_string())
    sizes = {length: len(counts[length]) for length in counts.lengths}
    sizes[1] = counts.lexicon.start + 1  # without a marker that is not in V
    header = "".join(f"ngram {length}={size}\n" for length, size in sizes.items())
    yield f"\\data\\\n{header}".encode()
    for length, size in sizes.items():
        yield f"\n\\{length}-grams:\n".encode()
        for start in range(0, size, BATCH):
            ngrams = np.arange(start, min(start + BATCH, size))
            spelled = _joined([words.take(ids) for ids in counts.tokens(length, ngrams).T], " ")
            columns = [_log10(_probabilities(model, length, ngrams)), spelled]
            if length < counts.order:
                columns.append(_log10(_back_off_weights(model, length, ngrams)))
            yield "\n".join(_joined(columns, "\t").to_pylist()).encode() + b"\n"
    yield b"\n\\end\\\n"


def _probabilities(model: Model, length: int, ngrams: Ints) -> Floats:
    probabilities = model.evaluate(look_up_ngrams(model.counts, length, ngrams))
    if length == 1 and not model.lexicon.settings.count_start:
        probabilities[ngrams == model.counts.lexicon.start] = NEVER
    return probabilities


def _back_off_weights(model: Model, length: int, histories: Ints) -> Floats:
    followers = model.counts[length + 1].rows.followers[histories]
    backs_off = (followers > 0) & (followers < model.V.value)
    unseen = look_up_unseen_words(model.counts, length + 1, histories[backs_off])
    weights = np.ones(len(histories))
    weights[backs_off] = model.evaluate(unseen) * model.V.value  # One level down was 1/V.
    return weights


def _log10(values: Floats) -> pa.Array:
    return pa.array(np.log10(values).astype(np.float32)).cast(pa.large_string())


def _joined(columns: list[pa.Array], separator: str) -> pa.Array:
    return pc.binary_join_element_wise(*columns, pa.scalar(separator, pa.large_string()))
