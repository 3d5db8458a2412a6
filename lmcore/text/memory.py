"""About the most memory that reading some files takes, so that a server can plan for it.

The costs were measured on prose, tables, and lists of distinct words, and then rounded up.
"""

import io
import math
import zipfile
from collections.abc import Sequence
from contextlib import suppress

from lmcore.errors import LabError
from lmcore.text.formats.archives import unpack
from lmcore.text.formats.recognition import binary_format, text_format
from lmcore.text.limits import SCRIPT_LIMIT
from lmcore.text.preparation import DEFAULT, Preparation
from lmcore.text.tokens.limits import most_types
from lmcore.text.upload import Upload

_PER_BYTE = {"pretokenized": 11, "words": 18, "characters": 28}
_PER_LINE, _PER_ROW, _PER_CELL, _PER_TYPE = 25, 200, 40, 300
_BUFFERS = 70_000_000  # which a small text doesn't fill
_PDF_GROWTH = 4  # Its text is compressed.
_SAMPLES, _SAMPLE_SIZE = 8, 30_000


def bytes_needed(
    uploads: Sequence[Upload], preparation: Preparation = DEFAULT, limit: int = SCRIPT_LIMIT
) -> int:
    """`limit` is the one that reading will have. Past it, reading stops before it needs much."""
    per_byte = _PER_BYTE["pretokenized" if preparation.pretokenized else preparation.unit]
    needed, size = 0.0, 0
    for upload in uploads:
        try:
            files = unpack(upload, limit, size)
        except LabError:
            return 3 * limit
        size += sum(len(file.content) for file in files)
        needed += sum(_for_file(file, per_byte, limit) for file in files)
    return int(needed + min(_BUFFERS, 4 * needed))


def _for_file(file: Upload, per_byte: int, limit: int) -> float:
    content = file.content
    if binary_format(file.name, content):
        size = _PDF_GROWTH * len(content)
        with suppress(zipfile.BadZipFile, ValueError, NotImplementedError):
            size = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist())
        return per_byte * min(size, limit)

    needed = per_byte * len(content) + _PER_LINE * content.count(b"\n")
    if len(content) < _SAMPLES * _SAMPLE_SIZE:
        return 2 * needed
    start = content[:_SAMPLE_SIZE].decode(errors="replace").replace("\r", "").rpartition("\n")[0]
    kind = file.options.format or text_format(file.name, start, file.options.column, False)
    if kind in ("table", "json"):
        # In prose a space follows a comma, and there it parts no cells.
        cells = sum(map(content.count, (b",", b";", b"\t", b'": "'))) - content.count(b", ")
        needed += _PER_ROW * content.count(b"\n") + _PER_CELL * cells
    return needed + _PER_TYPE * _types(content)


def _types(content: bytes) -> float:
    """By Heaps' law: what doubling a sample does to its distinct words, it goes on doing."""
    starts = range(0, len(content), len(content) // _SAMPLES)
    words = b" ".join(content[start : start + _SAMPLE_SIZE] for start in starts).split()
    half, whole = len(set(words[::2])), len(set(words))
    doublings = math.log2(len(content) / (_SAMPLES * _SAMPLE_SIZE))
    return min(whole * (whole / max(half, 1)) ** doublings, most_types(len(content)))
