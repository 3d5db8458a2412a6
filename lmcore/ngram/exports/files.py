"""A comparison's results as files in standard formats."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from lmcore.errors import LabError
from lmcore.ngram.analysis.block import MAX_WORDS, Block
from lmcore.ngram.comparison import Comparison
from lmcore.ngram.counts import Counts
from lmcore.ngram.exports.arpa import to_arpa
from lmcore.ngram.lookup import History
from lmcore.ngram.model import Model
from lmcore.output import check_destination, to_csv, write_whole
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
        if name != "mle":
            made[f"{name}.arpa"] = partial(to_arpa, model)
    return made


def export(
    comparison: Comparison,
    folder: str | Path,
    progress: Progress = silent,
    sources: Sequence[str | Path] = (),
) -> None:
    """Write all the files, unless one of them would replace one of `sources`."""
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise LabError(f"Can't make the folder {folder}: {error.strerror}.") from error
    to_write = files(comparison)
    for name in to_write:
        check_destination(Path(folder, name), sources)
    for done, (name, make) in enumerate(to_write.items()):
        progress(f"Writing {name}", done / len(to_write))
        write_whole(Path(folder, name), make())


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
    words, count = counts.lexicon.words, counts[1].rows.count.tolist()
    return [to_csv([("id", "word", "count"), *zip(range(len(words)), words, count, strict=True)])]


def _matrix(model: Model, block: Block) -> list[bytes]:
    rows = zip(block.row_labels, block.probabilities(model).tolist(), strict=True)
    return [to_csv([["history", *block.column_labels], *([label, *row] for label, row in rows)])]
