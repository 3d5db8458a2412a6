"""A comparison's results as files in standard formats."""

import glob
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from lmcore.ngram.analysis.block import MAX_WORDS, Block
from lmcore.ngram.comparison import Comparison
from lmcore.ngram.counts import Counts
from lmcore.ngram.exports.arpa import arpa_obstacle, to_arpa
from lmcore.ngram.language_model import LanguageModel
from lmcore.ngram.lexicon import History
from lmcore.output import to_csv, write_folder
from lmcore.progress import Progress, silent

WHOLE_MATRIX_LIMIT = 1000  # words in the vocabulary, and histories

File = Callable[[], Iterable[bytes]]


def files(comparison: Comparison, block: Block | None = None) -> dict[str, File]:
    """Each file's name, and a function that makes it. `block` stands in for too large a matrix."""
    counts = comparison.counts
    matrix = whole_matrix(counts) or block or Block.of(counts, size=MAX_WORDS)
    made: dict[str, File] = {
        "results.csv": partial(_results, comparison),
        "vocabulary.csv": partial(_vocabulary, counts),
    }
    for name, model in comparison.models.items():
        made[f"{name}.csv"] = partial(_matrix, model, matrix)
        if not arpa_obstacle(model):
            made[f"{name}.arpa"] = partial(to_arpa, model)
    return made


def export(
    comparison: Comparison,
    folder: str | Path,
    progress: Progress = silent,
    sources: Sequence[str | Path] = (),
) -> None:
    """Write all the files or none, and never over one of `sources`."""
    # Where a model has no ARPA form now, an older file of that name would be taken for it.
    stale = [f"{glob.escape(name)}.arpa" for name in comparison.models]
    write_folder(folder, files(comparison), sources, stale, progress)


def whole_matrix(counts: Counts) -> Block | None:
    """Every word after every full history seen in training, unless that is over the limit."""
    if counts.lexicon.size > WHOLE_MATRIX_LIMIT:
        return None
    seen = {length: np.flatnonzero(rows.total) for length, rows in sorted(counts.full.items())}
    if sum(map(len, seen.values())) > WHOLE_MATRIX_LIMIT:
        return None
    histories: list[History] = []
    for length, rows in seen.items():
        histories += map(tuple, counts.tokens(length - 1, rows).tolist())
    return Block(counts, histories, list(range(counts.lexicon.size)))


def _results(comparison: Comparison) -> list[bytes]:
    rows = [row | {"notes": " ".join(row["notes"])} for row in comparison.results()]
    return [to_csv([list(rows[0]), *(list(row.values()) for row in rows)])]


def _vocabulary(counts: Counts) -> list[bytes]:
    ids, words = range(counts.lexicon.start + 1), counts.lexicon.words
    rows = zip(ids, words, counts[1].rows.count.tolist(), strict=False)
    return [to_csv([("id", "word", "count"), *rows])]


def _matrix(model: LanguageModel, block: Block) -> list[bytes]:
    rows = zip(block.row_labels, block.probabilities(model).tolist(), strict=True)
    return [to_csv([["history", *block.column_labels], *([label, *row] for label, row in rows)])]
