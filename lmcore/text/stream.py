"""A text on its way to becoming a Corpus: numbered strings, in rows.

A book has far fewer distinct strings (types) than strings (tokens). So Python looks at each type
once, and numpy carries the answer to every token.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lmcore.arrays import Ints
from lmcore.text import arrow


@dataclass(frozen=True, eq=False)
class Stream:
    """Row i is `types[ids[offsets[i]:offsets[i + 1]]]`. The types are distinct."""

    ids: Ints
    offsets: Ints
    types: pa.Array

    @classmethod
    def from_rows(cls, rows: Iterable[Sequence[str]]) -> "Stream":
        rows = list(rows)
        numbers: dict[str, int] = {}
        ids = [numbers.setdefault(string, len(numbers)) for string in chain.from_iterable(rows)]
        offsets = np.cumsum([0, *map(len, rows)])
        return cls(np.array(ids, np.int32), offsets, arrow.from_strings(list(numbers)))

    @classmethod
    def from_text(cls, text: str) -> "Stream":
        """A row for each line that isn't blank, split at white space."""
        lines = pc.utf8_trim_whitespace(arrow.from_lines(text))
        lines = lines.filter(pc.binary_length(lines).cast(pa.bool_()))
        split = pc.ascii_split_whitespace if text.isascii() else pc.utf8_split_whitespace
        rows = split(lines)
        encoded = rows.values.dictionary_encode()
        return cls(
            arrow.to_numpy(encoded.indices), arrow.to_numpy(rows.offsets), encoded.dictionary
        )

    def rows(self) -> list[list[str]]:
        types = self.types.to_pylist()
        strings = [types[number] for number in self.ids.tolist()]
        return [strings[start:end] for start, end in pairwise(self.offsets.tolist())]

    def expand(self, parts: Iterable[Sequence[str]]) -> "Stream":
        """Replace each type by its parts, of which there may be none. Emptied rows are dropped."""
        table = Stream.from_rows(parts)
        positions, ends = row_positions(table.offsets, self.ids)
        offsets = ends[self.offsets]
        return Stream(table.ids[positions], offsets[np.diff(offsets, prepend=-1) > 0], table.types)


def row_positions(offsets: Ints, rows: Ints) -> tuple[Ints, Ints]:
    """Where the items of these rows lie, and the rows' offsets once they are laid end to end."""
    lengths = np.diff(offsets)[rows]
    packed = np.concatenate([[0], np.cumsum(lengths)])
    return np.arange(packed[-1]) + np.repeat(offsets[rows] - packed[:-1], lengths), packed
