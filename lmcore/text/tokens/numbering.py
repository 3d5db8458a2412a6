"""Splitting a text at white space and numbering the pieces, with no Python string for any."""

import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lmcore.arrays import Ints
from lmcore.parallel import side_by_side
from lmcore.text.tokens.limits import LONGEST_CHUNK, most_types, too_long, too_many_types

_OTHER_SPACES = [
    space for space in map(chr, range(0x3001)) if space.isspace() and space not in " \n"
]
_WHITE_SPACE = re.compile(rb"[ \n]")
_PAIR_OF_BLOCKS = 8_000_000  # bytes; the limits are checked after each pair


@dataclass(frozen=True, eq=False)
class Numbered:
    """Piece i is `types[ids[i]]`. Line j has `line_ends[j]` pieces before its end."""

    ids: Ints
    line_ends: Ints
    types: pa.Array


def number_pieces(text: str) -> Numbered:
    """The types are numbered in order of first appearance."""
    limit = most_types(len(text))
    for space in _OTHER_SPACES:
        text = text.replace(space, " ")
    content = text.encode(errors="replace")  # JSON can hold half of an emoji.
    if not content.endswith(b"\n"):
        content += b"\n"

    ids, line_ends, pieces = [], [], 0
    types = pa.array([], pa.string())
    for pair in _blocks(content):
        blocks = list(side_by_side(_number_block, pair, len(pair[0]) // 5))
        merged = _numbered(pa.concat_arrays([types, *(block.types for block in blocks)]))
        new_ids = merged.indices[len(types) :]
        types = merged.dictionary
        if len(types) > limit:
            raise too_many_types(limit)
        for block in blocks:
            ids.append(pc.take(new_ids, block.ids, memory_pool=pa.system_memory_pool()))
            line_ends.append(block.line_ends + pieces)
            new_ids, pieces = new_ids[len(block.types) :], pieces + len(block.ids)
    return Numbered(
        pa.concat_arrays(ids, pa.system_memory_pool()).to_numpy(), np.concatenate(line_ends), types
    )


def _blocks(content: bytes) -> list[list[memoryview]]:
    """The text in pairs of about equal blocks, one for each core. A block ends in white space."""
    count = 2 * (len(content) // _PAIR_OF_BLOCKS + 1)
    places = (len(content) * n // count for n in range(1, count))
    ends = (_WHITE_SPACE.search(content, place) for place in places)
    cuts = sorted({0, *(end.end() for end in ends if end), len(content)})
    blocks = [memoryview(content)[start:end] for start, end in pairwise(cuts)]
    return [blocks[first : first + 2] for first in range(0, len(blocks), 2)]


def _number_block(block: memoryview) -> Numbered:
    flat = np.frombuffer(block, np.uint8).copy()
    newlines = np.flatnonzero(flat == ord("\n"))
    flat[newlines] = ord(" ")

    # Each piece keeps the space after it, so the pieces can share the block's memory.
    ends = np.flatnonzero(flat == ord(" "))
    offsets = np.zeros(len(ends) + 1, np.int32)
    np.add(ends, 1, out=offsets[1:], casting="unsafe")
    lengths = np.diff(offsets)
    if lengths.max() > LONGEST_CHUNK + 1:
        start = bytes(block[offsets[lengths.argmax()] :][:80]).decode(errors="ignore")
        raise too_long(start, f"{LONGEST_CHUNK / 1e6:g} MB")
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(flat)]
    pieces = pa.Array.from_buffers(pa.string(), len(ends), buffers)

    line_ends = np.searchsorted(ends, newlines) + 1
    if len(empty := np.flatnonzero(lengths == 1)):  # between two spaces
        pieces = pieces.filter(lengths > 1)
        line_ends -= np.searchsorted(empty, line_ends)
    numbered = _numbered(pieces)
    return Numbered(
        numbered.indices.to_numpy(), line_ends, pc.ascii_rtrim(numbered.dictionary, " ")
    )


def _numbered(strings: pa.Array) -> pa.DictionaryArray:
    # Arrow's default pool would keep each passing thread's memory.
    return pc.dictionary_encode(strings, memory_pool=pa.system_memory_pool())
