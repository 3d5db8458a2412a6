"""A text on its way to becoming a Corpus: numbered strings, in rows.

A book has far fewer distinct strings (types) than strings (tokens). So Python looks at each type
once, and numpy carries the answer to every token.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count, pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lmcore.arrays import Ints
from lmcore.parallel import side_by_side
from lmcore.text.tokens import arrow

_OTHER_SPACES = [
    space for space in map(chr, range(0x3001)) if space.isspace() and space not in " \n"
]


@dataclass(frozen=True, eq=False)
class Stream:
    """Row i is `types[ids[offsets[i]:offsets[i + 1]]]`. The types are distinct."""

    ids: Ints
    offsets: Ints
    types: pa.Array

    @classmethod
    def from_rows(cls, rows: Iterable[Sequence[str]]) -> "Stream":
        numbers: dict[str, int] = defaultdict(count().__next__)
        ids: list[int] = []
        offsets = [0]
        for row in rows:
            ids += map(numbers.__getitem__, row)
            offsets.append(len(ids))
        return cls(np.array(ids, np.int32), np.array(offsets), arrow.from_strings(list(numbers)))

    @classmethod
    def from_text(cls, text: str) -> "Stream":
        """A row for each line that isn't blank, split at white space."""
        for space in _OTHER_SPACES:
            text = text.replace(space, " ")
        content = f" {text}\n".encode(errors="replace")  # JSON can hold half of an emoji.
        flat = content.replace(b"\n", b" ")

        # Cutting after each space copies nothing. The first piece, a lone space, gets id 0.
        cuts = np.flatnonzero(np.frombuffer(flat, np.uint8) == ord(" "))
        pieces = _numbered(arrow.cut(flat, cuts + 1))
        ids = arrow.to_numpy(pieces.indices)
        types = pc.utf8_rtrim(pieces.dictionary[1:], " ")

        line_ends = np.flatnonzero(np.frombuffer(content, np.uint8)[cuts] == ord("\n")) + 1
        line_ends -= np.searchsorted(np.flatnonzero(ids == 0), line_ends)
        return cls(ids[ids > 0] - 1, _without_empty_rows(np.append(0, line_ends)), types)

    def rows(self) -> Iterator[list[str]]:
        types = self.types.to_pylist()
        for start, end in pairwise(self.offsets.tolist()):
            yield [types[number] for number in self.ids[start:end].tolist()]

    def without_first(self) -> "Stream":
        """Each row without its first item."""
        offsets = self.offsets - np.arange(len(self.offsets))
        return Stream(np.delete(self.ids, self.offsets[:-1]), offsets, self.types)

    def expand(self, parts: Iterable[Sequence[str]]) -> "Stream":
        """Replace each type by its parts, of which there may be none. Emptied rows are dropped."""
        table = Stream.from_rows(parts)
        positions, ends = row_positions(table.offsets, self.ids)
        return Stream(table.ids[positions], _without_empty_rows(ends[self.offsets]), table.types)


def row_positions(offsets: Ints, rows: Ints) -> tuple[Ints, Ints]:
    """Where the items of these rows lie, and the rows' offsets once they are laid end to end."""
    lengths = np.diff(offsets)[rows]
    packed = np.concatenate([[0], np.cumsum(lengths)])
    return np.arange(packed[-1]) + np.repeat(offsets[rows] - packed[:-1], lengths), packed


def _numbered(strings: pa.Array) -> pa.DictionaryArray:
    """Numbered in order of first appearance."""
    middle = len(strings) // 2
    number = partial(pc.dictionary_encode, memory_pool=pa.system_memory_pool())
    return pa.concat_arrays([*side_by_side(number, [strings[:middle], strings[middle:]], middle)])


def _without_empty_rows(offsets: Ints) -> Ints:
    return offsets[np.diff(offsets, prepend=-1) > 0]
