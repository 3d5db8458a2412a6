"""A text on its way to becoming a Corpus: numbered strings, in rows.

A book has far fewer distinct strings (types) than strings (tokens). So Python looks at each type
once, and numpy carries the answer to every token.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lmcore.arrays import Flags, Ints
from lmcore.text.tokens.limits import too_many_types
from lmcore.text.tokens.numbering import number_pieces


@dataclass(frozen=True, eq=False)
class Stream:
    """Row i is `types[ids[offsets[i]:offsets[i + 1]]]`, and came from line `lines[i]` of the text.

    The types are distinct. Lines count from 0, and blank ones count too.
    """

    ids: Ints
    offsets: Ints
    types: pa.Array
    lines: Ints

    @classmethod
    def from_rows(cls, rows: Iterable[Sequence[str]], most_types: int | None = None) -> "Stream":
        numbers: dict[str, int] = defaultdict(count().__next__)
        ids, offsets = array("i"), array("q", [0])
        for row in rows:
            ids.extend(map(numbers.__getitem__, row))
            offsets.append(len(ids))
            if most_types and len(numbers) > most_types:
                raise too_many_types(most_types)
        types = pa.array(list(numbers), pa.string())
        return cls(np.asarray(ids), np.asarray(offsets), types, np.arange(len(offsets) - 1))

    @classmethod
    def from_text(cls, text: str) -> "Stream":
        """A row for each line that isn't blank, split at white space."""
        pieces = number_pieces(text)
        offsets, lines = np.append(0, pieces.line_ends), np.arange(len(pieces.line_ends))
        return cls(pieces.ids, offsets, pieces.types, lines)._without_empty_rows()

    def rows(self) -> Iterator[list[str]]:
        types = self.types.to_pylist()
        for start, end in pairwise(self.offsets.tolist()):
            yield [types[number] for number in self.ids[start:end].tolist()]

    def matches(self, expression: str) -> Flags:
        """For each item, whether the whole of it matches this regular expression."""
        matching = pc.match_substring_regex(self.types, f"^(?:{expression})$")
        return np.asarray(matching, bool).take(self.ids)

    def spread(self, of_rows: Flags) -> Flags:
        """A row's flag for each of its items."""
        return np.repeat(of_rows, np.diff(self.offsets))

    def cut_at(self, offsets: Ints) -> "Stream":
        """The same items in shorter rows."""
        old_rows = np.searchsorted(self.offsets, offsets[:-1], side="right") - 1
        return replace(self, offsets=offsets, lines=self.lines[old_rows])

    def without_first(self) -> "Stream":
        """Each row without its first item."""
        offsets = self.offsets - np.arange(len(self.offsets))
        return replace(self, ids=np.delete(self.ids, self.offsets[:-1]), offsets=offsets)

    def expand(self, parts: Iterable[Sequence[str]], most_types: int | None = None) -> "Stream":
        """Replace each type by its parts, of which there may be none. Emptied rows are dropped."""
        table = Stream.from_rows(parts, most_types)
        positions, ends = row_positions(table.offsets, self.ids)
        expanded = Stream(table.ids[positions], ends[self.offsets], table.types, self.lines)
        return expanded._without_empty_rows()

    def _without_empty_rows(self) -> "Stream":
        filled = np.diff(self.offsets) > 0
        offsets = np.append(0, self.offsets[1:][filled])
        return replace(self, offsets=offsets, lines=self.lines[filled])


def row_positions(offsets: Ints, rows: Ints) -> tuple[Ints, Ints]:
    """Where the items of these rows lie, and the rows' offsets once they are laid end to end."""
    lengths = np.diff(offsets)[rows]
    packed = np.concatenate([[0], np.cumsum(lengths)])
    return np.arange(packed[-1]) + np.repeat(offsets[rows] - packed[:-1], lengths), packed
