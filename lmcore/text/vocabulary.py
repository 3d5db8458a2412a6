"""The distinct words of a text, numbered from the most frequent."""

from dataclasses import dataclass
from functools import cached_property

from lmcore.arrays import Ints


@dataclass(frozen=True, eq=False, repr=False)
class Vocabulary:
    """Words ordered by (-count, word). A word's id is its position."""

    words: list[str]
    counts: Ints

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def ids(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self)), strict=True))

    def size_at(self, min_count: int) -> int:
        """How many words occur at least `min_count` times. They have the lowest ids."""
        return int((self.counts >= min_count).sum())
