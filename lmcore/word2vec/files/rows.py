"""The rows of a vector file, written out or binary. The words stay bytes until all are known."""

import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice, takewhile

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lmcore.arrays import Floats
from lmcore.errors import LabError
from lmcore.word2vec.files.opening import BUFFER

FORMAT = "A word2vec file has a word and its numbers in each row."
NUMBER = re.compile(
    r"[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|nan|inf(inity)?)", re.IGNORECASE | re.ASCII
)
_NUMBERS_AT_ONCE = 200_000
_LONGEST_WORD = 40_000  # bytes
_LINES_JUDGED = 9

Line = tuple[int, str]


@dataclass(frozen=True, eq=False)
class RawRows:
    words: list[bytes]
    places: list[int]  # each row's line in the file; or, in a binary file, its number
    matrix: Floats


def binary_rows(stream: io.BufferedReader, dim: int, first: int) -> RawRows:
    words: list[bytes] = []
    numbers, data, at = bytearray(), b"", 0
    while len(words) < first:
        space = data.find(b" ", at, at + _LONGEST_WORD)
        end = space + 1 + 4 * dim
        if space >= 0 and end <= len(data):
            words.append(data[at:space].lstrip(b"\n"))
            numbers += data[space + 1 : end]
            at = end
        elif len(data) - at < BUFFER + 4 * dim and (more := stream.read(BUFFER)):
            data, at = data[at:] + more, 0
        elif data[at:].strip():
            raise LabError(
                f"The file ends in the middle of vector {len(words) + 1:,}. It is cut short, or "
                f"its first line is wrong about {dim:,} dimensions."
            )
        else:
            break
    matrix = np.frombuffer(numbers, "<f4").reshape(-1, dim)
    return RawRows(words, list(range(1, len(words) + 1)), matrix)


def text_rows(
    stream: io.BufferedReader, first_line: int, first: int, labelled: bool = True
) -> RawRows:
    """Each line has a word, if `labelled`, and as many numbers as the first few lines have."""
    lines: Iterator[Line] = islice(_lines(stream, first_line, "" if labelled else "_ "), first)
    judged = list(islice(lines, _LINES_JUDGED))
    if not judged:
        raise LabError(f"The file holds no vectors. {FORMAT}")
    dim = Counter(_numbers_at_end(line) for _, line in judged).most_common(1)[0][0]
    words: list[bytes] = []
    places: list[int] = []
    numbers, lines = bytearray(), chain(judged, lines)
    while batch := list(islice(lines, _NUMBERS_AT_ONCE // (dim + 10) + 1)):
        names, written = zip(*(_parted(line, dim) for line in batch), strict=True)
        numbers += _parsed(written, batch).data
        words += [name.encode("latin-1") for name in names]
        places += [place for place, _ in batch]
    return RawRows(words, places, np.frombuffer(numbers, np.float32).reshape(-1, dim))


def _lines(stream: io.BufferedReader, first_line: int, prefix: str) -> Iterator[Line]:
    text = io.TextIOWrapper(stream, "latin-1")  # Latin-1 keeps every byte as it is.
    for place, line in enumerate(iter(lambda: text.readline(BUFFER), ""), first_line):
        if len(line) == BUFFER:
            raise LabError(f"Line {place:,} is over {BUFFER // 10**6} MB long. {FORMAT}")
        if line := line.strip(" \t\n"):
            yield place, prefix + line


def _fields(line: str) -> list[str]:
    return [field for field in line.replace("\t", " ").split(" ") if field]


def _numbers_at_end(line: str) -> int:
    return len(list(takewhile(NUMBER.fullmatch, reversed(_fields(line)[1:]))))


def _parted(line: Line, dim: int) -> tuple[str, str]:
    """The word, which may have spaces in it, and its numbers with one space between each."""
    text = line[1]
    word, _, numbers = text.replace("\t", " ").partition(" ")
    if numbers and numbers.count(" ") == dim - 1:
        return word, numbers
    fields = _fields(text)
    name = fields[: max(len(fields) - dim, 0)]
    word = " ".join(name)
    # Unless a tab follows it, "windows 95" can't be told from a row with a number too many.
    unclear = len(name) > 1 and NUMBER.fullmatch(name[-1]) and not text.startswith(f"{word}\t")
    if not dim or not name or unclear:
        raise _fault(line, dim)
    return word, " ".join(fields[-dim:])


def _parsed(written: tuple[str, ...], lines: list[Line]) -> Floats:
    try:
        return pc.split_pattern(pa.array(written), " ").flatten().cast(pa.float32()).to_numpy()
    except pa.ArrowInvalid as error:
        is_sound = [all(map(NUMBER.fullmatch, row.split(" "))) for row in written]
        raise _fault(lines[np.argmin(is_sound)], written[0].count(" ") + 1) from error


def _fault(line: Line, dim: int) -> LabError:
    word, *rest = _fields(line[1])
    start = f"On line {line[0]:,}, “{word[:40].encode('latin-1').decode(errors='replace')}”"
    if not rest:
        return LabError(f"{start} is followed by no numbers. {FORMAT} Spaces or tabs part them.")
    if not all(map(NUMBER.fullmatch, rest)):
        return LabError(f"{start} is followed by more than numbers. {FORMAT}")
    return LabError(f"{start} has {len(rest):,} numbers, but the other words have {dim:,}.")
