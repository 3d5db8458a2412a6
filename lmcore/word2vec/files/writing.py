"""Each writer gives a file as chunks of bytes."""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lmcore.arrays import Floats
from lmcore.errors import LabError
from lmcore.output import write_whole
from lmcore.word2vec.vectors import Vectors

_ROWS_AT_ONCE = 2_000


def to_text(vectors: Vectors) -> Iterator[bytes]:
    yield _first_line(vectors)
    for word, numbers in zip(_names(vectors), _written_rows(vectors.matrix, " "), strict=True):
        yield b"%s %s\n" % (word, numbers)


def to_binary(vectors: Vectors) -> Iterator[bytes]:
    yield _first_line(vectors)
    for word, row in zip(_names(vectors), vectors.matrix.astype("<f4", copy=False), strict=True):
        yield b"%s %s\n" % (word, row.tobytes())


def to_projector_vectors(vectors: Vectors) -> Iterator[bytes]:
    _check(vectors)
    return (numbers + b"\n" for numbers in _written_rows(vectors.matrix, "\t"))


def to_projector_metadata(vectors: Vectors) -> Iterator[bytes]:
    """One column of words. The Projector wants no heading over a single column."""
    _check(vectors)
    return (word + b"\n" for word in _names(vectors))


def save_vectors(vectors: Vectors, path: str | Path, binary: bool = False) -> None:
    write_whole(path, to_binary(vectors) if binary else to_text(vectors))


def _check(vectors: Vectors) -> None:
    """A file has no way to say that its numbers are worthless."""
    if vectors.diverged:
        raise LabError("The run diverged, so its vectors are not worth saving. Lower the rate.")


def _first_line(vectors: Vectors) -> bytes:
    _check(vectors)
    return f"{len(vectors)} {vectors.dim}\n".encode()


def _names(vectors: Vectors) -> Iterator[bytes]:
    """White space inside a word would break its row."""
    return (re.sub(r"[ \t\r\n]", "␣", word).encode() for word in vectors.words)


def _written_rows(matrix: Floats, separator: str) -> Iterator[bytes]:
    """Arrow writes the fewest digits that read back as exactly the same float32."""
    for start in range(0, len(matrix), _ROWS_AT_ONCE):
        numbers = pa.array(matrix[start : start + _ROWS_AT_ONCE].ravel()).cast(pa.string())
        rows = pa.ListArray.from_arrays(np.arange(0, len(numbers) + 1, matrix.shape[1]), numbers)
        yield from pc.binary_join(rows, separator).cast(pa.binary()).to_pylist()
