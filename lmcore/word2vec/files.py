"""Vectors in and out: word2vec's text and binary formats, and the Embedding Projector's pair.

Both word2vec formats start with a line "WORDS DIMENSIONS". Each word is then followed by a space
and its numbers: written out, or as little-endian float32. Writers give chunks of bytes.
"""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lmcore.arrays import Floats
from lmcore.errors import LabError
from lmcore.output import write_whole
from lmcore.text import Upload, decode
from lmcore.word2vec.vectors import Vectors

_ROWS_AT_ONCE = 2_000
_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?\s*(\d{1,12})[ \t]+(\d{1,12})[ \t]*(?:\r\n?|\n)")
_FORMAT = "A word2vec file has a word and its numbers in each row."


def to_text(vectors: Vectors) -> Iterator[bytes]:
    yield f"{len(vectors)} {vectors.dim}\n".encode()
    for word, numbers in zip(_names(vectors), _written_rows(vectors.matrix, " "), strict=True):
        yield b"%s %s\n" % (word, numbers)


def to_binary(vectors: Vectors) -> Iterator[bytes]:
    yield f"{len(vectors)} {vectors.dim}\n".encode()
    for word, row in zip(_names(vectors), vectors.matrix.astype("<f4", copy=False), strict=True):
        yield b"%s %s\n" % (word, row.tobytes())


def to_projector_vectors(vectors: Vectors) -> Iterator[bytes]:
    return (numbers + b"\n" for numbers in _written_rows(vectors.matrix, "\t"))


def to_projector_metadata(vectors: Vectors) -> Iterator[bytes]:
    """One column of words. The Projector wants no heading over a single column."""
    return (word + b"\n" for word in _names(vectors))


def save_vectors(vectors: Vectors, path: str | Path, binary: bool = False) -> None:
    write_whole(path, to_binary(vectors) if binary else to_text(vectors))


def _names(vectors: Vectors) -> Iterator[bytes]:
    """White space inside a word would break its row."""
    return (re.sub(r"[ \t\r\n]", "␣", word).encode() for word in vectors.words)


def _written_rows(matrix: Floats, separator: str) -> Iterator[bytes]:
    """Arrow writes the fewest digits that read back as exactly the same float32."""
    for start in range(0, len(matrix), _ROWS_AT_ONCE):
        numbers = pa.array(matrix[start : start + _ROWS_AT_ONCE].ravel()).cast(pa.string())
        rows = pa.ListArray.from_arrays(np.arange(0, len(numbers) + 1, matrix.shape[1]), numbers)
        yield from pc.binary_join(rows, separator).cast(pa.binary()).to_pylist()


def load_vectors(source: str | Path | bytes) -> Vectors:
    """A text or binary word2vec file, by its path or its bytes. Text may lack the first line."""
    data = source if isinstance(source, bytes) else Upload.from_path(source).content
    header = _HEADER.match(data)
    if header and _is_binary(data[header.end() :], int(header[2])):
        words, matrix = _binary_rows(data, header.end(), int(header[2]))
        promised: tuple[int, ...] | None = (int(header[1]), int(header[2]))
    else:
        words, matrix, promised = _text_rows(decode(data))

    if promised and promised != matrix.shape:
        raise LabError(
            f"The file's first line promises {promised[0]:,} words of {promised[1]:,} numbers, "
            f"but it holds {len(words):,} of {matrix.shape[1]:,}. It may have been cut or edited."
        )
    if not (finite := np.isfinite(matrix).all(axis=1)).all():
        raise LabError(f"The vector of “{words[finite.argmin()]}” has a NaN or an infinity in it.")
    if len(set(words)) < len(words):
        raise LabError(
            f"The file has more than one vector for “{Counter(words).most_common(1)[0][0]}”."
        )
    return Vectors(words, matrix)


def _is_binary(body: bytes, dim: int) -> bool:
    """Whether the first word is followed by anything but a line of written-out numbers."""
    start = body[: 4096 + 40 * dim].lstrip()
    written = re.match(rb"\S+[ \t]+((?i:[-+.,\de \t]|nan|inf)+)([\r\n]|\Z)", start)
    if not written:
        return bool(start)
    # Raw bytes can look like a short line by chance.
    return len(written[1].split()) != dim and bool(re.search(rb"[\0-\x08\x0e-\x1f]", start))


def _binary_rows(data: bytes, position: int, dim: int) -> tuple[list[str], Floats]:
    words: list[str] = []
    rows = []
    while data[position : position + 2].strip():
        space = data.find(b" ", position)
        end = space + 1 + 4 * dim
        if space < 0 or end > len(data) or not dim:
            raise LabError(
                f"The file ends in the middle of vector {len(words) + 1:,}. It is cut short, or "
                f"its first line is wrong about {dim:,} dimensions."
            )
        # word2vec.c cuts long words at a byte limit, sometimes inside a character.
        words.append(data[position:space].lstrip(b"\n").decode(errors="replace"))
        rows.append(data[space + 1 : end])
        position = end
    return words, np.frombuffer(b"".join(rows), "<f4").reshape(-1, dim)


def _text_rows(text: str) -> tuple[list[str], Floats, tuple[int, ...] | None]:
    lines = [line.strip(" ") for line in re.split("[\r\n]+", text.replace("\t", " "))]
    rows = [line.partition(" ")[::2] for line in lines if line]
    promised = None
    if rows and rows[0][0].isdecimal() and rows[0][1].strip().isdecimal():
        promised = tuple(map(int, rows.pop(0)))
    if not rows:
        raise LabError(f"The file holds no vectors. {_FORMAT}")
    dim = len(rows[0][1].split())
    vectors = [_numbers(word, numbers, dim) for word, numbers in rows]
    return [word for word, _ in rows], np.array(vectors), promised


def _numbers(word: str, written: str, dim: int) -> Floats:
    try:
        with np.errstate(over="ignore"):
            numbers = np.array(written.split(), np.float32)
    except ValueError as error:
        raise LabError(f"“{word[:40]}” is followed by more than numbers. {_FORMAT}") from error
    if not len(numbers):
        raise LabError(f"“{word[:40]}” is followed by no numbers. {_FORMAT}")
    if len(numbers) != dim:
        raise LabError(f"“{word[:40]}” has {len(numbers)} numbers, but the first word has {dim}.")
    return numbers
