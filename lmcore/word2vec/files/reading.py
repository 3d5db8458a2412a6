"""A file -> Vectors: which format it is, what its words say, and whether it is whole."""

import codecs
import io
import re
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np

from lmcore.arrays import Floats
from lmcore.errors import LabError
from lmcore.text import Upload, decode
from lmcore.text.formats.decoding import DamagedTextError, Decoded, decoded
from lmcore.word2vec.files.opening import BUFFER, opened
from lmcore.word2vec.files.rows import FORMAT, NUMBER, RawRows, binary_rows, text_rows
from lmcore.word2vec.vectors import Vectors

SIZE_LIMIT = 2_000_000_000  # bytes read, after unpacking
MAX_WORDS = 3_000_000
_HEADER = re.compile(rb"\s*(\d{1,12})[ \t]+(\d{1,12})[ \t]*(?:\r\n?|\n|\Z)")
_CONTROL_BYTES = re.compile(rb"[\0-\x08\x0e-\x1a\x1c-\x1f]")

Source = str | Path | bytes


def load_vectors(
    source: Source,
    first: int | None = None,
    encoding: str | None = None,
    metadata: Source | None = None,
    limit: int = SIZE_LIMIT,
) -> Vectors:
    """A word2vec file, by its path or its bytes: text or binary, and perhaps in a .gz or a .zip.

    Text may lack the first line, as GloVe's does. With `first`, only that many words are read.
    The Embedding Projector's `vectors.tsv` has no words, and needs its `metadata`.
    """
    if first is not None and first < 1:
        raise LabError(f"The number of words to open must be 1 or more, not {first:,}.")
    most = min(first or MAX_WORDS + 1, MAX_WORDS + 1)
    with opened(source, limit, whole=first is None) as stream:
        if metadata is None:
            words, matrix, notes = _labelled(stream, most, encoding)
        else:
            rows = text_rows(stream, 1, most, labelled=False)
            words, matrix, notes = _metadata(metadata, len(rows.words), most), rows.matrix, []

    if len(words) > MAX_WORDS:
        raise LabError(f"The file has over {MAX_WORDS:,} words. Open only the first of them.")
    if not (finite := np.isfinite(matrix).all(axis=1)).all():
        raise LabError(f"The vector of “{words[finite.argmin()]}” has a NaN or an infinity in it.")
    if len(set(words)) < len(words):
        repeated = Counter(words).most_common(1)[0][0]
        raise LabError(f"The file has more than one vector for “{repeated}”.")
    return Vectors(words, matrix, notes=notes)


def _labelled(
    stream: io.BufferedReader, most: int, encoding: str | None
) -> tuple[list[str], Floats, list[str]]:
    """The words, their numbers, and notes on what had to be guessed or mended."""
    if stream.peek(3).startswith(codecs.BOM_UTF8):
        stream.read(3)
    header = _HEADER.match(start := stream.peek(BUFFER))
    if not header and b"\0" in start[:100]:  # UTF-16 or UTF-32, or else no text at all
        whole = decoded(stream.read(), encoding)
        narrow: Any = io.BufferedReader(io.BytesIO(whole.text.replace("\0", "").encode()), BUFFER)
        return *_labelled(narrow, most, "utf-8")[:2], _notes([whole], encoding)

    lines_above = len(stream.read(header.end()).splitlines()) if header else 0
    if header and _is_binary(start[header.end() :], int(header[2])):
        rows = binary_rows(stream, int(header[2]), most)
        parts = [_binary_word(*row, encoding) for row in zip(rows.words, rows.places, strict=True)]
        words = [part.text for part in parts]
    else:
        rows = text_rows(stream, lines_above + 1, most)
        words, parts = _text_words(rows, encoding)

    if not header:
        _check_labelled(words, rows.matrix)
    elif (min(int(header[1]), most), int(header[2])) != rows.matrix.shape:
        raise LabError(
            f"The file's first line promises {int(header[1]):,} words of {int(header[2]):,} "
            f"numbers, but it holds {len(words):,} of {rows.matrix.shape[1]:,}. "
            "It may have been cut or edited."
        )
    return words, rows.matrix, _notes(parts, encoding)


def _notes(parts: list[Decoded], named: str | None) -> list[str]:
    notes = []
    if not named and not parts[0].encoding.startswith(("utf", "ascii")):
        notes.append(
            f"The file is not UTF-8, and was read as {parts[0].encoding}. "
            "If its accents look wrong, name its encoding."
        )
    if replaced := sum(part.replaced for part in parts):
        notes.append(f"Invalid bytes that were replaced by “\ufffd”: {replaced:,}.")
    return notes


def _is_binary(body: bytes, dim: int) -> bool:
    """Whether the first word is followed by anything but a line of written-out numbers."""
    start = body[: 4096 + 40 * dim].lstrip()
    if not start or not dim:
        return False
    fields = start.splitlines()[0].decode("latin-1").split()[1:]
    numbers = sum(bool(NUMBER.fullmatch(field)) for field in fields)
    # Raw bytes can look like a short line by chance, and a line of text can have a fault in it.
    return numbers < dim and (not numbers or bool(_CONTROL_BYTES.search(start)))


def _text_words(rows: RawRows, encoding: str | None) -> tuple[list[str], list[Decoded]]:
    """Only the words are decoded, since columns of numbers mislead the guess at an encoding.

    Each stays on its own line of the file, so that a refusal names the right one.
    """
    gaps = np.diff([1, *rows.places]).tolist()
    column = b"".join(b"\n" * gap + word for gap, word in zip(gaps, rows.words, strict=True))
    whole = decoded(b" " + column + b"\n", encoding)  # With the space, no word is taken for a BOM.
    lines = whole.text[1:].split("\n")
    if len(lines) <= rows.places[-1]:
        raise LabError(f"The file is not in {encoding or 'any usual encoding'}. {FORMAT}")
    return [lines[place - 1] for place in rows.places], [whole]


def _binary_word(word: bytes, place: int, encoding: str | None) -> Decoded:
    if encoding:
        return decoded(word, encoding)
    try:
        _, used = codecs.utf_8_decode(word, "strict", False)
    except UnicodeDecodeError:
        raise DamagedTextError(
            f"Word {place:,} is not valid UTF-8. Name the file's encoding to read it all the same."
        ) from None
    # word2vec.c cuts long words at a byte limit, so the last character may be incomplete.
    return Decoded(word.decode(errors="replace"), "utf-8", len(word) - used)


def _check_labelled(words: list[str], matrix: Floats) -> None:
    """Whole numbers beside fractions are labels, as of a graph's nodes. Other numbers are data."""
    if all(map(NUMBER.fullmatch, words)) and not (
        all(map(str.isdecimal, words))
        and len(set(words)) == len(words)
        and np.modf(matrix)[0].any()
    ):
        raise LabError(
            "The file has numbers but no words, like the Embedding Projector's vectors.tsv. "
            "Load vectors.txt or vectors.bin, which hold both, or give metadata.tsv with it."
        )


def _metadata(source: Source, size: int, most: int) -> list[str]:
    """A single column has no heading. Several have one, and the words come first."""
    content = source if isinstance(source, bytes) else Upload.from_path(source).content
    lines = decode(content).rstrip("\n").split("\n")
    words = [line.partition("\t")[0] for line in lines[1 if "\t" in lines[0] else 0 :]][:most]
    if len(words) != size:
        raise LabError(f"The metadata names {len(words):,} words, but there are {size:,} vectors.")
    return words
