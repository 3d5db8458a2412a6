"""Moving between Python, numpy and Arrow.

Arrow's own `array` and `to_numpy` import pandas, which takes longer than reading a million words.
These functions share memory buffers instead.
"""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from lmcore.arrays import Ints


def to_numpy(numbers: pa.Array) -> Ints:
    return np.from_dlpack(numbers)


def from_numpy(numbers: Ints) -> pa.Array:
    kind = pa.from_numpy_dtype(numbers.dtype)
    return pa.Array.from_buffers(kind, len(numbers), [None, pa.py_buffer(numbers)])


def from_strings(strings: Sequence[str]) -> pa.Array:
    encoded = [string.encode() for string in strings]
    return _cut(b"".join(encoded), np.cumsum([0, *map(len, encoded)]))


def from_lines(text: str) -> pa.Array:
    """The lines of a text. Each but the first begins with its line feed."""
    content = text.encode()
    feeds = np.flatnonzero(np.frombuffer(content, np.uint8) == ord("\n"))
    return _cut(content, np.concatenate([[0], feeds, [len(content)]]))


def _cut(content: bytes, offsets: Ints) -> pa.Array:
    buffers = [None, pa.py_buffer(offsets.astype(np.int32)), pa.py_buffer(content)]
    return pa.Array.from_buffers(pa.string(), len(offsets) - 1, buffers)
