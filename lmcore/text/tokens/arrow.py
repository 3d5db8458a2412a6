"""Moving between Python, numpy and Arrow.

Arrow's own `array` and `to_numpy` import pandas, which takes longer than reading a million words.
These functions share memory buffers instead.
"""

from collections.abc import Sequence
from typing import cast

import numpy as np
import pyarrow as pa

from lmcore.arrays import Ints


def to_numpy(numbers: pa.Array) -> Ints:
    return cast(Ints, np.from_dlpack(numbers))


def from_numpy(numbers: Ints) -> pa.Array:
    kind = pa.from_numpy_dtype(numbers.dtype)
    return pa.Array.from_buffers(kind, len(numbers), [None, pa.py_buffer(numbers)])


def from_strings(strings: Sequence[str]) -> pa.Array:
    encoded = [string.encode() for string in strings]
    return cut(b"".join(encoded), np.cumsum(list(map(len, encoded))))


def cut(content: bytes, ends: Ints) -> pa.Array:
    """UTF-8 text as the strings that end at these positions."""
    offsets = np.zeros(len(ends) + 1, np.int32)
    offsets[1:] = ends
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(content)]
    return pa.Array.from_buffers(pa.string(), len(ends), buffers)
