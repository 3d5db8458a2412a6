"""From a word as someone typed it to its row of a matrix, or to the reason why it has none."""

import difflib
import unicodedata
from collections.abc import Sequence
from functools import cached_property

from lmcore.errors import LabError
from lmcore.text import Corpus

SUGGEST_AMONG = 30_000  # the most frequent words: comparing spellings is slow


def fold(word: str) -> str:
    """A word without the differences of case, accent encoding and apostrophe."""
    return unicodedata.normalize("NFC", word).replace("’", "'").casefold()


class WordIndex:
    """The words that have vectors, most frequent first, and the corpus they came from if known."""

    def __init__(self, words: Sequence[str], corpus: Corpus | None = None) -> None:
        self.words = words
        self.corpus = corpus

    @cached_property
    def rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    @cached_property
    def folded_rows(self) -> dict[str, int]:
        """Where words differ only in case, the most frequent stands for them all."""
        return {fold(self.words[row]): row for row in reversed(range(len(self.words)))}

    def row(self, typed: str) -> int:
        """The row of one typed word, which is prepared as the corpus was."""
        typed = typed.strip()
        if typed in self.rows:
            return self.rows[typed]
        tokens = self.corpus.prepare(typed) if self.corpus else typed.split()
        if len(tokens) == 1 and tokens[0] in self.rows:
            return self.rows[tokens[0]]
        if fold(typed) in self.folded_rows:
            return self.folded_rows[fold(typed)]
        raise LabError(self._why_missing(typed, tokens))

    def count(self, word: str) -> int | None:
        """How often the corpus has the word. None if there is no corpus."""
        if self.corpus is None:
            return None
        vocabulary = self.corpus.vocabulary
        return int(vocabulary.counts[vocabulary.ids[word]]) if word in vocabulary.ids else 0

    def _why_missing(self, typed: str, tokens: list[str]) -> str:
        if not tokens:
            return f"“{typed}” is not a word here. Type a word." if typed else "Type a word."
        if len(tokens) > 1:
            return f"“{typed}” is {len(tokens)} words here ({', '.join(tokens)}). Type one."
        word = tokens[0]
        if count := self.count(word):
            return (
                f"“{word}” occurs only {'once' if count == 1 else f'{count} times'}, too rarely "
                f"to get a vector. A min count of {count} would keep it."
            )
        close = difflib.get_close_matches(word, self.words[:SUGGEST_AMONG], n=3, cutoff=0.7)
        advice = f" Did you mean {' or '.join(f'“{other}”' for other in close)}?" if close else ""
        where = "the training text" if self.corpus else "these vectors"
        return f"“{word}” does not occur in {where}.{advice}"
